"""A problem with an input, as data."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from warroom.text.characters import display_width, printable

_EXCERPT_WIDTH = 100
_MOST_REPORTED = 100
# A page that was saved from Backstabbr may hold the key to the player's account.
_SESSION_ID = r"""(?i)(session_id["']?\s*[=:]\s*["']?)([^\s"']+)"""


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error or a warning, with its place and a line of help.

    `str()` gives the report that the command prints. `line` and `column` count from 1, and `path`
    is a JSON path. `excerpt` is the offending text, and `caret` is the index of the problem in it.
    """

    code: str
    message: str
    help: str | None = None
    severity: Literal["error", "warning"] = "error"
    file: str | None = None
    line: int | None = None
    column: int | None = None
    path: str | None = None
    excerpt: str | None = None
    caret: int = 0

    def __post_init__(self) -> None:
        # A message may quote a line of the input.
        object.__setattr__(self, "message", _without_session_id(self.message))

    def as_dict(self) -> dict[str, Any]:
        """The object that `check --format json` lists."""
        return {
            "code": self.code,
            "severity": self.severity,
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "path": self.path,
            "message": self.message,
            "excerpt": self.excerpt,
            "help": self.help,
        }

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        if place and self.path:
            lines.append(f"  --> {place} at {self.path}")
        elif place or self.path:
            lines.append(f"  --> {place or self.path}")
        if self.excerpt:
            # The caret may point past the end of the excerpt.
            before_caret = self.excerpt[: self.caret].ljust(self.caret)
            indent = " " * display_width(printable(before_caret))
            lines.append(f"   | {self.excerpt}")
            lines.append(f"   | {indent}^")
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join(printable(line) for line in lines)


def warning(code: str, message: str, help: str | None = None) -> Diagnostic:
    """A diagnostic that does not stop a file from being used."""
    return Diagnostic(code, message, help, "warning")


def _with_excerpt(diagnostic: Diagnostic, text: str, index: int) -> Diagnostic:
    start = 0
    if index >= _EXCERPT_WIDTH:
        start = index - _EXCERPT_WIDTH // 2
    shown = _without_session_id(text[: start + _EXCERPT_WIDTH])[start:]
    return replace(diagnostic, excerpt=printable(shown).rstrip(), caret=index - start)


def _without_session_id(text: str) -> str:
    """Replace the value of any `session_id` with as many stars, so that no column moves."""
    if "_" not in text:
        return text
    return re.sub(_SESSION_ID, lambda match: match[1] + "*" * len(match[2]), text)


def place_in_text(
    diagnostic: Diagnostic, file: str, line: int, text: str, index: int
) -> Diagnostic:
    """A copy that points at `text[index]`, where `text` is line number `line` of `file`."""
    index = max(index, 0)
    return replace(_with_excerpt(diagnostic, text, index), file=file, line=line, column=index + 1)


def place_in_json(
    diagnostic: Diagnostic, file: str, line: int | None, path: str, text: str
) -> Diagnostic:
    """A copy that points at a JSON path. `text` is the value there, as JSON."""
    return replace(_with_excerpt(diagnostic, text, 0), file=file, line=line, path=path)


def condensed(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The first hundred diagnostics, with an error among them if there is any at all.

    The last of them says how many more there are.
    """
    kept = list(diagnostics[:_MOST_REPORTED])
    more = len(diagnostics) - _MOST_REPORTED
    if more > 0:
        last = kept[-1]
        if not errors(kept):
            last = next(iter(errors(diagnostics)), last)
        kept[-1] = replace(last, message=f"{last.message} (and {more:,} more problems)")
    return kept


def errors(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The diagnostics that are not warnings."""
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
