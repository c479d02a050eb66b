"""Removing the marks of orders from a map, which leaves the position."""

import re
from collections.abc import Sequence

from warroom.asciimap.marks import MARK_CHARACTERS
from warroom.asciimap.parse.boxes import TAKEN, BoxGrammar

_MARK = f"[{re.escape(MARK_CHARACTERS)}]"
# The beginning of MARKS_KEY, which may have been rewrapped.
_KEY = r"(?i)\^[\s>]+succeeded"


def has_marks(lines: Sequence[str]) -> bool:
    """True if a text has the key to the marks. Without it, they are stray characters."""
    return any("^" in line for line in lines) and re.search(_KEY, "\n".join(lines)) is not None


def _touches_box(rows: Sequence[str], row: int, column: int) -> bool:
    nearby_rows = rows[max(row - 1, 0) : row + 2]
    return any(TAKEN in text[max(column - 1, 0) : column + 2] for text in nearby_rows)


def without_marks(rows: Sequence[str], grammar: BoxGrammar) -> list[str]:
    """Blank out each mark that touches a box or ends an inline word. The boxes must be `TAKEN`."""
    cleaned = []
    for row, text in enumerate(rows):
        characters = list(text)
        word_ends = {word.end() for word in grammar.word.finditer(text)}
        for mark in re.finditer(_MARK, text):
            if mark.start() in word_ends or _touches_box(rows, row, mark.start()):
                characters[mark.start()] = " "
        cleaned.append("".join(characters))
    return cleaned
