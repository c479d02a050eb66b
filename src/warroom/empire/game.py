"""The dumps in a file, as a history."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from warroom.core.canvas import Canvas
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import NoSuchPositionError, WarroomError
from warroom.core.positions import Positions
from warroom.core.protocols import Statistics
from warroom.core.tables import Table
from warroom.core.words import count, quoted
from warroom.empire.dialects import Place
from warroom.empire.dump import Dump, moments
from warroom.empire.grid import Grid, likeliest, signed, sized
from warroom.empire.position import Position, Setting

WORLD = "world"


@dataclass(frozen=True, repr=False)
class Game(Positions[Position]):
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

        return (*self.diagnostics, *advice(self[-1], self._file))

    def with_sectors(self, sectors: str) -> "Game":
        """With just the sectors that the game's `<sectors>` language names."""
        return replace(self, _positions=tuple(p.select(sectors) for p in self), _saved=None)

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
        raise NoSuchPositionError(Diagnostic("EMP013", message, remedy))

    def _noting(self, diagnostic: Diagnostic) -> "Game":
        return replace(self, diagnostics=(*self.diagnostics, diagnostic))

    # Reports are built on games, so they are imported where they are called.
    def _story(self, moments: range, player: str | None, messages: bool) -> Canvas:
        from warroom.empire.reports.changes import story

        return story(self if player is None else self.with_sectors(f"*?owner={player}"), moments)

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
            raise WarroomError(Diagnostic("EMP012", message, f"it fits one of {old}"))
    assumptions = {key: text for key, text in position._setting.assumptions.items() if key != WORLD}
    setting = replace(position._setting, grid=grid, assumptions=assumptions)
    return replace(
        position, _setting=setting, _places=places if grid.is_hex else _signed(places, grid)
    )


def assumed_world(dialect: str, dumps: Iterable[Dump]) -> tuple[Grid, Mapping[str, str]]:
    grid = likeliest(dialect, [place for dump in dumps for place in dump.places])
    return grid, {WORLD: f"The world is assumed to be {grid}; if it is not, give --world."}


def positions_of(dumps: Iterable[Dump], setting: Setting) -> tuple[Position, ...]:
    return tuple(
        Position(
            moment.dumps[0].time,
            moment.dumps[0].is_deity,
            setting,
            moment.places if setting.grid.is_hex else _signed(moment.places, setting.grid),
            moment.columns,
            moment.dumps,
        )
        for moment in moments(dumps)
    )
