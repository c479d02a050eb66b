"""Flaws: the places where a map breaks the notation.

A flaw is only a symptom. One wrapped row causes dozens of them, so the parsers collect flaws, and
`damage` decides what to tell the user.
"""

from typing import Literal, NamedTuple, TypeAlias

from warroom.asciimap.picture import Cell

FlawKind: TypeAlias = Literal[
    "missing_name",  # symbols with no name under them
    "broken_frame",  # a full box with a gap in its frame
    "stray_character",  # a character that is not part of a box, a line or a caption
    "invalid_word",  # a word in an inline map that is not a province
    "dead_end",  # a line that stops before it reaches a box
    "invalid_bend",  # a + that does not have exactly two strokes pointing at it
    "invalid_crossing",  # an X that is not on two lines
    "loop",  # a line from a box to itself
    "line_at_symbols",  # a horizontal line that meets the symbols of a compact box
    "detached_stroke",  # a stroke that no box leads to
]


class Flaw(NamedTuple):
    """One place where a map breaks the notation.

    `cell` is where the flaw is seen, and `gap` is where something else was expected. For a line
    that stops short, those are its last stroke and the cell after it. `subject` is what a message
    should mention: the name of a box, or the offending text.
    """

    kind: FlawKind
    cell: Cell
    gap: Cell
    subject: str

    @property
    def row(self) -> int:
        """The row in which the flaw is seen."""
        return self.cell[0]

    @property
    def gap_row(self) -> int:
        """The row in which something else was expected."""
        return self.gap[0]

    @property
    def gap_column(self) -> int:
        """The column in which something else was expected."""
        return self.gap[1]
