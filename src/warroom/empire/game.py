"""The dumps in a file, as a history."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.canvas.tables import Table
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import NoSuchPositionError, WarroomError
from warroom.empire.dialects import Place
from warroom.empire.dump import Dump, moments
from warroom.empire.grid import Grid, likeliest, signed, sized
from warroom.empire.position import Position, Setting
from warroom.interfaces.presenter import Statistics
from warroom.interfaces.sequence import PositionSequence
from warroom.text.words import count, quoted

WORLD = "world"


@dataclass(frozen=True, repr=False)
class Game(PositionSequence[Position]):
    """A position for each moment that was dumped. Games come from `warroom.load`."""

    game: ClassVar[str] = "empire"

    _positions: tuple[Position, ...]
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False)
    _file: str | None = field(default=None, compare=False)
    # The file itself, for as long as this holds just what that does.
    _saved: bytes | None = field(default=None, compare=False)

    def at(self, when: str | int = "end") -> Position:
        """The position at `start`, at `end`, or the Nth in the file, from 1."""
        return self[self._index(when)]

    def check(self) -> tuple[Diagnostic, ...]:
        """All that `warroom check` reports: the diagnostics, then advice on the last position."""
        from warroom.empire.advice import advice

        last, notes = self[-1], []
        if last._is_partial and not any(fault.severity == "error" for fault in self.diagnostics):
            message = "the last position has under half the sectors of an earlier one"
            remedy = "advice is for those sectors alone: dump the whole country for all of it"
            notes.append(replace(warning(codes.PARTIAL_POSITION, message, remedy), file=self._file))
        return (*self.diagnostics, *notes, *advice(last, self._file))

    def with_sectors(self, sectors: str) -> "Game":
        """With just the sectors that the game's `<sectors>` language names."""
        names = {name for position in self for name in position._columns}

        def selected(position: Position) -> Position:
            try:
                return position.select(sectors)
            except WarroomError:
                # A column that only other positions have is unknown in this one.
                unknown = dict.fromkeys(names, (None,) * len(position._places))
                return replace(position, _columns={**unknown, **position._columns}).select(sectors)

        return replace(self, _positions=tuple(map(selected, self)), _saved=None)

    def with_world(self, size: str | int) -> "Game":
        """In a world of this size: `64` on the Amiga, or `128x64` on Wolfpack."""
        grid = sized(self[0].dialect, size)
        return replace(self, _positions=tuple(_resized(position, grid) for position in self))

    def __len__(self) -> int:
        return len(self._positions)

    def __repr__(self) -> str:
        return f"<Game of {self[0]._dialect.title}: {count(len(self), 'position')}>"

    def _position(self, index: int) -> Position:
        return self._positions[index]

    def _index(self, when: str | int) -> int:
        word = str(when).strip().lower()
        if word in ("start", "end"):
            return 0 if word == "start" else len(self) - 1
        if re.fullmatch("[0-9]{1,9}", word) and 1 <= int(word) <= len(self):
            return int(word) - 1
        message = f"the file has no position {quoted(str(when))}"
        remedy = f"it has {len(self):,}: use start, end, or a number from 1"
        raise NoSuchPositionError(Diagnostic(codes.POSITION_NOT_IN_FILE, message, remedy))

    def _when(self, index: int) -> str:
        return str(index + 1)

    @cached_property
    def _places(self) -> set[Place]:
        return {place for position in self for place in position._places}

    def _canvas(self, index: int, view: DrawOptions) -> Canvas:
        return replace(self[index], _room=self._places)._canvas(view)

    def _changed(self, index: int) -> list[str]:
        from warroom.empire.reports.changes import changed

        return changed(self[index - 1], self[index])

    def _player(self, name: str) -> int:
        number = re.fullmatch("(?i)(?:country )?([0-9]{1,3})", name.strip())
        if number is None:
            message = f"a dump knows no country {quoted(name)}"
            raise WarroomError(Diagnostic(codes.INVALID_SELECTION, message, "give its number"))
        return int(number[1])

    def _of(self, player: int | None) -> "Game":
        return self if player is None else self.with_sectors(f"*?owner={player}")

    def with_diagnostic(self, diagnostic: Diagnostic) -> "Game":
        return replace(self, diagnostics=(*self.diagnostics, diagnostic))

    # Reports are built on games, so they are imported where they are called.
    def _story(self, moments: range, player: int | None, messages: bool) -> Canvas:
        from warroom.empire.reports.changes import story

        return story(self._of(player), moments)

    def _events(self, index: int, player: int | None, messages: bool) -> Canvas:
        from warroom.empire.reports.changes import events

        pair = replace(self, _positions=self._positions[max(index - 1, 0) : index + 1])
        return events(pair._of(player if any(p._players() for p in pair) else None))

    def _statistics(self) -> Statistics:
        from warroom.empire.reports.figures import statistics

        return statistics(self)

    def _table(self) -> Table:
        from warroom.empire.reports.figures import sectors_table

        return sectors_table(self)


def _signed(places: Iterable[Place], grid: Grid) -> list[Place]:
    """The Amiga writes a negative coordinate with the world's size added."""
    shown = [signed(coordinate, grid.width) for coordinate in range(grid.width)]
    return [(shown[row], shown[column]) for row, column in places]


def _resized(position: Position, grid: Grid) -> Position:
    if position._source:
        return _resized(position._source[0], grid).select(position._source[1].text)
    old, places = position._grid, position._places
    if not grid.is_hex:
        places = [(row % old.height, column % old.width) for row, column in places]
    for row, place in enumerate(places):
        if grid.wrapped(*place) != place if grid.is_hex else max(place) >= grid.width:
            message = f"a world of {grid} has no room for the sector at {position._label(row)}"
            raise WarroomError(
                Diagnostic(codes.INVALID_WORLD_SIZE, message, f"it fits one of {old}")
            )
    assumptions = {key: text for key, text in position._setting.assumptions.items() if key != WORLD}
    setting = replace(position._setting, grid=grid, assumptions=assumptions)
    return replace(
        position, _setting=setting, _places=places if grid.is_hex else _signed(places, grid)
    )


def assumed_world(dialect: str, dumps: Iterable[Dump]) -> tuple[Grid, Mapping[str, str]]:
    grid = likeliest(dialect, [place for dump in dumps for place in dump.places])
    return grid, {WORLD: f"The world is assumed to be {grid}; if it is not, give --world."}


def in_one_world(*positions: Position) -> list[Position]:
    """Two files of one Amiga game may each have been given another size."""
    grids = {p._grid for p in positions}
    if len(grids) == 1 or positions[0]._grid.is_hex:
        return list(positions)
    stated = [p._grid for p in positions if WORLD not in p._setting.assumptions]
    places = [
        (row % p._grid.height, column % p._grid.width)
        for p in positions
        for row, column in p._whole._places
    ]
    grid = stated[-1] if stated else likeliest(positions[0].dialect, places)
    return [_resized(position, grid) for position in positions]


def is_a_part(later: int, earlier: int) -> bool:
    """A dump with under half the sectors of an earlier one may be of just one area."""
    return later * 2 < earlier


def positions_of(dumps: Iterable[Dump], setting: Setting) -> tuple[Position, ...]:
    positions, most = [], 0
    for moment in moments(dumps):
        first, size = moment.dumps[0], len(moment.places)
        places = moment.places if setting.grid.is_hex else _signed(moment.places, setting.grid)
        is_partial = is_a_part(size, most) or any(dump.has_lost_rows for dump in moment.dumps)
        parts = setting, places, moment.columns, moment.dumps, is_partial
        positions.append(Position(first.time, first.is_deity, *parts))
        most = most if first.is_deity else max(most, size)
    return tuple(positions)
