"""A record as a sequence."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar, overload

from warroom.core.canvas import Canvas
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import NoSuchPositionError
from warroom.core.protocols import Position
from warroom.core.view import View

_P = TypeVar("_P", bound=Position)


class Positions(ABC, Generic[_P]):
    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _position(self, index: int) -> _P:
        """The position at an index from 0 that is known to be in range."""

    @overload
    def __getitem__(self, index: int) -> _P: ...
    @overload
    def __getitem__(self, index: slice) -> list[_P]: ...
    def __getitem__(self, index: int | slice) -> _P | list[_P]:
        if isinstance(index, slice):
            return [*map(self._position, range(len(self))[index])]
        if not -len(self) <= index < len(self):
            message = f"the game has no position {index}: it has {len(self)}"
            raise NoSuchPositionError(Diagnostic("WR010", message))
        return self._position(index % len(self))

    def __iter__(self) -> Iterator[_P]:
        return map(self._position, range(len(self)))

    def _canvas(self, index: int, view: View) -> Canvas:
        return self[index]._canvas(view)

    def _changed(self, index: int) -> list[str]:
        before, after = self[index - 1]._details(), self[index]._details()
        return [key for key, detail in after.items() if before.get(key) != detail]
