"""The answers to single commands, and how they join into moments."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Literal, TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.empire.dialects import Place

Columns: TypeAlias = Mapping[str, Sequence[Any]]
_ONE_MOMENT = timedelta(minutes=1)


@dataclass
class Dump:
    """The sound rows of one `dump` or `xdump`. `lines` are their numbers, and `texts` as written.

    `head` is what the game printed above them.
    """

    form: Literal["amiga", "dump", "xdump"]
    time: datetime | None
    is_deity: bool
    head: Sequence[str]
    places: Sequence[Place]
    columns: Columns
    lines: Sequence[int]
    texts: Sequence[str]
    has_lost_rows: bool = False

    def keep(self, rows: Sequence[int]) -> None:
        self.places = [self.places[row] for row in rows]
        self.lines = [self.lines[row] for row in rows]
        self.texts = [self.texts[row] for row in rows]
        self.columns = {
            name: [values[row] for row in rows] for name, values in self.columns.items()
        }

    def drop_repeats(self, file: str) -> list[Diagnostic]:
        """A request that is wider than the world repeats sectors, but never with other values."""
        if len(set(self.places)) == len(self.places):
            return []
        firsts: dict[Place, int] = {}
        faults = []
        for row, place in enumerate(self.places):
            first = firsts.setdefault(place, row)
            if any(values[first] != values[row] for values in self.columns.values()):
                message = f"this sector is also on line {self.lines[first]}, with other values"
                remedy = (
                    "the first is kept; if these are two dumps, the second has lost its date line"
                )
                fault = Diagnostic(codes.DUPLICATE_SECTOR, message, remedy)
                faults.append(place_in_text(fault, file, self.lines[row], self.texts[row], 0))
        self.keep(list(firsts.values()))
        return faults


@dataclass
class Moment:
    """Dumps that are one position. A column has None for the sectors whose dumps lack it."""

    dumps: list[Dump]
    places: list[Place] = field(default_factory=list)
    columns: dict[str, Sequence[Any]] = field(default_factory=dict)

    @cached_property
    def _rows(self) -> dict[Place, int]:
        return {place: row for row, place in enumerate(self.places)}

    def _agrees(self, dump: Dump) -> bool:
        last = next((one for one in reversed(self.dumps) if one.time), self.dumps[-1])
        if dump.is_deity != last.is_deity:
            return False
        if dump.time and last.time and abs(dump.time - last.time) > _ONE_MOMENT:
            return False
        shared = [(self._rows[p], row) for row, p in enumerate(dump.places) if p in self._rows]
        return all(
            ours[old] == theirs[new] or None in (ours[old], theirs[new])
            for name, theirs in dump.columns.items()
            if (ours := self.columns.get(name))
            for old, new in shared
        )

    def absorb(self, dump: Dump) -> bool:
        if not self._agrees(dump):
            return False
        # The first dump's columns are borrowed until there is a second.
        columns: dict[str, Any] = self.columns
        if len(self.dumps) == 1:
            columns.update({name: list(values) for name, values in columns.items()})
        self.dumps.append(dump)
        rows = [self._rows.setdefault(place, len(self._rows)) for place in dump.places]
        self.places += [
            p for p, row in zip(dump.places, rows, strict=True) if row >= len(self.places)
        ]
        for name in {**columns, **dump.columns}:
            values = columns.setdefault(name, [])
            values += [None] * (len(self.places) - len(values))
            for row, value in zip(rows, dump.columns.get(name, ()), strict=False):
                if value is not None:
                    values[row] = value
        return True


def moments(dumps: Iterable[Dump]) -> Iterator[Moment]:
    """Dumps in a row are one moment if they are within a minute, and agree where they overlap."""
    moment = None
    for dump in dumps:
        if dump.places and not (moment and moment.absorb(dump)):
            if moment:
                yield moment
            moment = Moment([dump], list(dump.places), dict(dump.columns))
    if moment:
        yield moment
