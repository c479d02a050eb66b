"""What every game offers, so that no command or output has to ask which game it has."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

from warroom.core.canvas import Canvas
from warroom.core.diagnostics import Diagnostic
from warroom.core.tables import Table
from warroom.core.view import View


class Difference(NamedTuple):
    """What changed between two positions, for people and for programs."""

    text: Canvas
    data: dict[str, Any]


class Statistics(NamedTuple):
    """A record's figures, for people and for programs. `details` are more keys for JSON.

    A game that ranks its players over many records gives each one's `entry` to its `league`.
    """

    text: Canvas
    table: Table
    details: dict[str, Any] | None = None
    entry: Any = None
    league: "League | None" = None


# From entries by file, to their league table if they make one.
League: TypeAlias = Callable[[Sequence[tuple[str, Any]]], Statistics | None]


class Detail(NamedTuple):
    """One place: its full name, and all that is known of it."""

    name: str
    text: str


class Figure(NamedTuple):
    """One point of a chart. `player` 0 is the whole position. `value` is None if unknown."""

    measure: str
    player: int
    value: int | None
    is_exact: bool = True


@runtime_checkable
class Position(Protocol):
    """One moment of a game: immutable, comparable, hashable and picklable.

    `str()` gives its map. Methods with a leading underscore serve warroom's own commands.
    """

    def draw(self, style: str = "full", *, around: str | None = None) -> str:
        """The map as text. A game may take more options."""

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""

    def _canvas(self, view: View) -> Canvas: ...

    def _difference(self, later: Any) -> Difference:
        """What changed from here to a later position of the same game."""

    def _caption(self) -> str:
        """Which moment this is, in words."""

    def _details(self) -> dict[str, Detail]:
        """Every place, by the key of its area on a canvas."""

    def _find(self, place: str) -> str:
        """The key of the place that somebody means."""

    def _players(self) -> dict[int, str]:
        """Their names, by their numbers in a canvas's roles."""

    def _figures(self) -> list[Figure]: ...

    def _layers(self) -> list[str]:
        """The most useful of a map's layers, if it has several, the usual one first."""


@runtime_checkable
class Record(Protocol):
    """A game as a file tells it: a sequence of at least one position.

    Methods with a leading underscore serve warroom's own commands.
    """

    @property
    def game(self) -> str:
        """Which game this is, such as `diplomacy`."""

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What was wrong with the file."""

    def at(self, when: str | int = "end") -> Position:
        """The position at `start`, `end`, or a moment in the game's own terms."""

    def check(self) -> tuple[Diagnostic, ...]:
        """The diagnostics, and what a closer look at the play finds."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Position: ...

    def __iter__(self) -> Iterator[Position]: ...

    def _index(self, when: str | int) -> int:
        """Where in the sequence a moment is."""

    def _when(self, index: int) -> str:
        """The word that `at` takes for a place in the sequence."""

    def _canvas(self, index: int, view: View) -> Canvas:
        """One position, drawn so that each place is where it is at the other moments."""

    def _changed(self, index: int) -> list[str]:
        """The keys of the places that differ from the position before. Not for the first."""

    def _player(self, name: str) -> int:
        """The number of the player that somebody means."""

    def _noting(self, diagnostic: Diagnostic) -> "Record":
        """The same record with one more diagnostic."""

    def _story(self, moments: range, player: int | None, messages: bool) -> Canvas:
        """What happened at these places in the sequence, in words."""

    def _events(self, index: int, player: int | None, messages: bool) -> Canvas:
        """The part of the story that stands beside one position's map."""

    def _statistics(self) -> Statistics: ...

    def _table(self) -> Table:
        """The orders or events, one a row."""
