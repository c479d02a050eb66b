"""The text around a map as a grid, and the ways in which travel may have moved its cells."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.asciimap.picture import Cell
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text

_MARGIN = re.compile(r"[ >]*")
_QUOTES = re.compile(r"(?: *> ?)*")
_INITIALS = re.compile(r"^(?: *(?:[A-Za-z]{2,4})?>)+")
_BOLD_KEY = re.compile(r"^([ >]*)\*\*([A-Za-z][A-Za-z ]*)(?::\*\*|\*\*:)")


def margin(row: str) -> int:
    """How many characters of indentation and `>` quoting the row begins with."""
    return len(row) - len(row.lstrip(" >"))


def is_blank(row: str) -> bool:
    return _MARGIN.fullmatch(row) is not None


def quote_depth(row: str) -> int:
    return row.count(">", 0, margin(row))


class TextGrid(NamedTuple):
    """Rows of text, with the line of the file that each one is."""

    file: str
    rows: Sequence[str]
    numbers: Sequence[int]

    def place(self, fault: Diagnostic, cell: Cell) -> Diagnostic:
        row = max(0, min(cell[0], len(self.rows) - 1))
        return place_in_text(fault, self.file, self.numbers[row], self.rows[row], cell[1])


def _expand_after_quotes(row: str, size: int) -> str:
    quotes = _QUOTES.match(row)
    start = quotes.end() if quotes else 0
    return row[:start] + row[start:].expandtabs(size)


def _tab_readings(lines: Sequence[str]) -> Iterator[list[str]]:
    yield [line.expandtabs(8) for line in lines]
    if not any("\t" in line for line in lines):
        return
    yield [line.expandtabs(4) for line in lines]
    for size in (8, 4):
        # The map may have been quoted or indented after it got its tabs.
        yield [_expand_after_quotes(line, size) for line in lines]
        for indent in range(1, size):
            yield [line[:indent].expandtabs(8) + line[indent:].expandtabs(size) for line in lines]


def _unadorned(line: str) -> str:
    """With blanks for the initials that a BBS quotes with, and for the stars of a bold key."""
    if ">" in line:
        line = _INITIALS.sub(lambda quotes: re.sub("[A-Za-z]", " ", quotes[0]), line)
    return _BOLD_KEY.sub(r"\1  \2:  ", line)


def readings(file: str, lines: Sequence[str]) -> Iterator[TextGrid]:
    """The text as it stands, then as it may have been before it was saved or sent."""
    numbers = range(1, len(lines) + 1)
    spellings = (TextGrid(file, rows, numbers) for rows in _tab_readings([*map(_unadorned, lines)]))
    plain = next(spellings)
    yield plain
    yield from spellings
    # No line runs through a blank row, so dropping them all undoes double spacing.
    kept = [index for index, row in enumerate(plain.rows) if not is_blank(row)]
    if kept:
        yield TextGrid(file, [plain.rows[index] for index in kept], [index + 1 for index in kept])
    # Flowed mail (RFC 3676) adds a space to each line that begins with one.
    yield TextGrid(file, [row.removeprefix(" ") for row in plain.rows], numbers)
