"""The public protocols: what the records and positions of every game have in common."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, overload, runtime_checkable

from warroom.diagnostics.diagnostic import Diagnostic


@runtime_checkable
class Position(Protocol):
    """One moment of a game. It is immutable, comparable, hashable and picklable.

    `str()` gives its map.
    """

    def draw(self, style: str = "full", *, around: str | None = None) -> str:
        """Draw the map as text. A game may take more options."""

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""


@runtime_checkable
class Record(Protocol):
    """A game as it was read from a file: a sequence of at least one position."""

    @property
    def game(self) -> str:
        """Which game this is: `diplomacy`, `globalwar` or `empire`."""

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What was wrong with the file."""

    def at(self, when: str | int = "end") -> Position:
        """The position at `start`, at `end`, or at a moment in the game's own terms."""

    def check(self) -> tuple[Diagnostic, ...]:
        """Everything that `warroom check` reports: the diagnostics, and problems with the play."""

    def __len__(self) -> int: ...

    @overload
    def __getitem__(self, index: int, /) -> Position: ...
    @overload
    def __getitem__(self, index: slice, /) -> Sequence[Position]: ...

    def __iter__(self) -> Iterator[Position]: ...

    def __reversed__(self) -> Iterator[Position]: ...

    def __contains__(self, position: object, /) -> bool: ...
