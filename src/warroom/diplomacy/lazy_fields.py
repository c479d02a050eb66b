"""Letting a named tuple work out a field when it is first read."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type[tuple[Any, ...]])

# Every method of a tuple that looks at its items.
_METHODS_THAT_READ = (
    "__iter__", "__getitem__", "__contains__", "__hash__", "count", "index",
    "__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__add__", "__mul__", "__rmul__",
)  # fmt: skip


class Pending:
    """Stands in a tuple for the value that `work_out` returns."""

    def __init__(self, work_out: Callable[[], object]) -> None:
        self._work_out = work_out

    @property
    def value(self) -> object:
        """The value, which is worked out only once."""
        value = self._work_out()
        # This also frees whatever the value was worked out from.
        self._work_out = lambda: value
        return value

    def __repr__(self) -> str:
        # The `%` operator, with which a named tuple prints itself, takes the items as they are.
        return repr(self.value)


def with_lazy_fields(cls: _Class) -> _Class:
    """Make a named tuple behave as if each `Pending` item were its value."""

    def as_plain_tuple(value: object) -> object:
        if isinstance(value, cls):
            return tuple(map(_value_of, tuple.__iter__(value)))
        return value

    def on_plain_tuples(method: Callable[..., object]) -> Callable[..., object]:
        return wraps(method)(lambda *arguments: method(*map(as_plain_tuple, arguments)))

    for name in _METHODS_THAT_READ:
        setattr(cls, name, on_plain_tuples(getattr(tuple, name)))
    cls.__radd__ = on_plain_tuples(lambda self, other: other + self)  # type: ignore[attr-defined]
    for index, name in enumerate(cls._fields):  # type: ignore[attr-defined]
        setattr(cls, name, _field(index))
    return cls


def _value_of(item: object) -> object:
    return item.value if isinstance(item, Pending) else item


def _field(index: int) -> property:
    return property(lambda self: _value_of(tuple.__getitem__(self, index)))
