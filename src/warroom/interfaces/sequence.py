"""Indexing and slicing, which are the same for the records of every game."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import SupportsIndex, TypeVar, overload

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import NoSuchPositionError, require_type

_P = TypeVar("_P")


class PositionSequence(Sequence[_P]):
    """The base class of public records. A subclass defines `__len__` and `_position`."""

    @abstractmethod
    def _position(self, index: int) -> _P:
        """The position at an index from 0, which is known to be in range."""

    @overload
    def __getitem__(self, index: int) -> _P: ...
    @overload
    def __getitem__(self, index: slice) -> list[_P]: ...
    def __getitem__(self, index: int | slice) -> _P | list[_P]:
        if isinstance(index, slice):
            return [self._position(number) for number in range(len(self))[index]]
        if not isinstance(index, int):
            require_type(index, SupportsIndex, "a number or a slice (for a moment, use at)")
        if not -len(self) <= index < len(self):
            message = f"the game has no position {index}: it has {len(self)}"
            raise NoSuchPositionError(Diagnostic(codes.INVALID_REQUEST, message))
        return self._position(index % len(self))

    def __iter__(self) -> Iterator[_P]:
        for index in range(len(self)):
            yield self._position(index)


def start_or_end(when: str | int, length: int) -> int | None:
    """The index that `start` or `end` means in a record of this length, or else None."""
    word = str(when).strip().lower()
    if word == "start":
        return 0
    if word == "end":
        return length - 1
    return None
