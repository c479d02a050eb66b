"""A text as a grid of characters, and the margin of quoting at the start of each row."""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.asciimap.picture import Cell
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text

MARGIN_CHARACTERS = " >"


class TextGrid(NamedTuple):
    """The rows of a text. `line_numbers` has each row's line number in `file`."""

    file: str
    rows: Sequence[str]
    line_numbers: Sequence[int]

    def place(self, diagnostic: Diagnostic, cell: Cell) -> Diagnostic:
        """A copy of the diagnostic that points at this cell, or at the nearest row to it."""
        row, column = cell
        row = max(0, min(row, len(self.rows) - 1))
        return place_in_text(diagnostic, self.file, self.line_numbers[row], self.rows[row], column)


def margin(text: str) -> int:
    """The number of characters of indentation and `>` quoting at the start of a row."""
    return len(text) - len(text.lstrip(MARGIN_CHARACTERS))


def is_blank(text: str) -> bool:
    """True if a row holds nothing but indentation and quoting."""
    return not text.lstrip(MARGIN_CHARACTERS)


def quote_depth(text: str) -> int:
    """How many times a row has been quoted."""
    return text.count(">", 0, margin(text))
