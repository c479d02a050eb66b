"""The exceptions that leave the library."""

from types import UnionType

from warroom.core.diagnostics import Diagnostic


class WarroomError(Exception):
    """Any error of warroom's. `diagnostics` holds what went wrong, as data."""

    diagnostics: tuple[Diagnostic, ...]

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class ReadError(WarroomError):
    """An input could not be read, or was read strictly and has faults."""


class UnrecognisedError(ReadError):
    """The input is no record of any game."""


class EmptyError(UnrecognisedError):
    """The input is a game's output, but has no position in it."""


class BrokenJsonError(ReadError):
    """The input sets out to be JSON and is not, so its format cannot be told."""


class DamagedError(ReadError):
    """The input is a record, but none of its positions is sound."""


class NoSuchPositionError(WarroomError, IndexError):
    """A record was asked for a moment that it does not have."""


class LimitError(ReadError):
    """The input is larger than warroom reads."""


def require(value: object, kind: type | UnionType, what: str) -> None:
    """For the arguments of public functions that are easily mixed up."""
    if not isinstance(value, kind):
        raise WarroomError(Diagnostic("WR010", f"this needs {what}, not a {type(value).__name__}"))
