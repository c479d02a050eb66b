"""The exceptions that the library raises."""

from types import UnionType

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic


class WarroomError(Exception):
    """The base class of warroom's errors. `diagnostics` holds what went wrong, as data."""

    diagnostics: tuple[Diagnostic, ...]

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(str(diagnostic) for diagnostic in self.diagnostics)


class ReadError(WarroomError):
    """An input could not be read, or it was read with `strict` and has diagnostics."""


class UnrecognisedError(ReadError):
    """The input is not in the format that was tried, or not in any known format."""


class EmptyError(UnrecognisedError):
    """The input is a game's output, but has no position in it."""


class BrokenJsonError(ReadError):
    """The input begins like JSON but is not valid JSON, so its format is unknown."""


class DamagedError(ReadError):
    """The input is a record, but none of its positions is valid."""


class LimitError(ReadError):
    """The input is larger than warroom reads."""


class NoSuchPositionError(WarroomError, IndexError):
    """A record was asked for a position that it does not have."""


class ArgumentTypeError(WarroomError, TypeError):
    """A public function was given an argument of the wrong type."""


def require_type(value: object, kind: type | UnionType, expected: str) -> None:
    """Raise ArgumentTypeError unless `value` is a `kind`. `expected` says in words what is."""
    if not isinstance(value, kind):
        message = f"this needs {expected}, but was given {type(value).__name__}"
        raise ArgumentTypeError(Diagnostic(codes.INVALID_REQUEST, message))
