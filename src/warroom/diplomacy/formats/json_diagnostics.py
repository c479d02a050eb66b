"""Collecting the diagnostics of one saved game while it is read."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import DamagedError
from warroom.inputs.documents import Document, JsonPath

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")


class DiagnosticLog:
    """The diagnostics of one JSON document.

    Each message is kept only once, so a problem that lasts for many phases is reported where it
    first appears.
    """

    def __init__(self, document: Document) -> None:
        self._document = document
        self._diagnostics: dict[str, Diagnostic] = {}
        self._doubts: dict[str, Diagnostic] = {}

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The errors and warnings, in the order in which they were found."""
        return tuple(self._diagnostics.values())

    @property
    def doubts(self) -> tuple[Diagnostic, ...]:
        """The warnings about unlikely positions, which only `check` reports."""
        return tuple(self._doubts.values())

    def report(self, diagnostic: Diagnostic, path: JsonPath) -> None:
        """Note a problem with the value at `path`."""
        if diagnostic.message not in self._diagnostics:
            self._diagnostics[diagnostic.message] = self._document.place(diagnostic, path)

    def report_doubt(self, diagnostic: Diagnostic, path: JsonPath) -> None:
        """Note that a position is unlikely, unless an earlier error may be the reason for it."""
        if diagnostic.message not in self._doubts and not errors(self._diagnostics.values()):
            self._doubts[diagnostic.message] = self._document.place(diagnostic, path)

    def attempt(self, read: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T | None:
        """Call `read`. If it raises DamagedError, note that and return None, so reading goes on."""
        try:
            return read(*arguments)
        except DamagedError as error:
            for diagnostic in error.diagnostics:
                self._diagnostics.setdefault(diagnostic.message, diagnostic)
            return None


def no_phases_error(document: Document) -> DamagedError:
    """The error for a game whose list of `phases` has nothing to read."""
    remedy = "save it again once it has begun"
    diagnostic = Diagnostic(codes.WRONG_JSON_SHAPE, "the game has no phases", remedy)
    return DamagedError(document.place(diagnostic, ["phases"]))
