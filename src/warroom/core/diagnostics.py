"""What is wrong with an input, as data. Every code is listed in docs/diagnostics.md."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from warroom.core.words import printable

_EXCERPT_WIDTH = _MOST_REPORTS = 100


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault, with its place and its remedy. `str()` gives the report that the command prints.

    `line` and `column` count from 1, and `path` is a JSON path. `excerpt` is the offending text,
    and `caret` the index of the fault in it.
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

    def as_dict(self) -> dict[str, Any]:
        """The object that `check --format json` lists."""
        keys = ("code", "severity", "file", "line", "column", "path", "message", "excerpt", "help")
        return {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        lines = [f"{self.severity}[{self.code}]: {self.message}"]
        if place or self.path:
            lines.append("  --> " + " at ".join(filter(None, (place, self.path))))
        if self.excerpt:
            lines += [f"   | {self.excerpt}", f"   | {' ' * self.caret}^"]
        if self.help:
            lines.append(f"  help: {self.help}")
        return "\n".join(map(printable, lines))


def warning(code: str, message: str, help: str | None = None) -> Diagnostic:
    return Diagnostic(code, message, help, "warning")


def _quoting(fault: Diagnostic, text: str, index: int = 0) -> Diagnostic:
    start = 0 if index < _EXCERPT_WIDTH else index - _EXCERPT_WIDTH // 2
    excerpt = printable(text[start : start + _EXCERPT_WIDTH]).rstrip()
    return replace(fault, excerpt=excerpt, caret=index - start)


def in_text(fault: Diagnostic, file: str, line: int, text: str, index: int) -> Diagnostic:
    """`fault`, placed at `text[index]`, where `text` is the file's line number `line`."""
    index = max(index, 0)
    return replace(_quoting(fault, text, index), file=file, line=line, column=index + 1)


def in_json(fault: Diagnostic, file: str, line: int | None, path: str, text: str) -> Diagnostic:
    """`fault`, placed at a JSON path whose value is spelled `text`."""
    return replace(_quoting(fault, text), file=file, line=line, path=path)


def condensed(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The first hundred, with the last of them saying how many more there are."""
    kept, more = list(diagnostics[:_MOST_REPORTS]), len(diagnostics) - _MOST_REPORTS
    if more > 0:
        kept[-1] = replace(kept[-1], message=f"{kept[-1].message} (and {more:,} more faults below)")
    return kept


def errors(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [found for found in diagnostics if found.severity == "error"]
