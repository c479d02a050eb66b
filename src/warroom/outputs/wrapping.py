"""Breaking the long rows of a sheet of prose. Maps are never wrapped.

A row that has any double-width character, such as a Chinese one, is wrapped at half the width, so
that it fits even if all its characters are wide.
"""

import textwrap

from warroom.canvas.canvas import HEADING, TEXT, Span
from warroom.outputs.sheet import Sheet
from warroom.text.characters import display_width

_DEFAULT_WIDTH = 78
# The later parts of a wrapped row are indented by this much more than its first part.
_HANGING_INDENT = 2


def wrap_prose(sheet: Sheet, width: int = _DEFAULT_WIDTH) -> Sheet:
    """Wrap each row of a sheet so that it fits in this many columns."""
    rows = []
    for row, line in zip(sheet.rows, sheet.lines(), strict=True):
        max_length = width
        if not line.isascii() and any(display_width(character) > 1 for character in line):
            max_length = width // 2
        if len(line) <= max_length:
            rows.append(row)
        else:
            rows += _break_row(row, line, max_length)
    return Sheet(rows)


def _break_row(row: list[Span], line: str, max_length: int) -> list[list[Span]]:
    """Break one row into several. A heading stays a heading, and anything else becomes plain."""
    is_heading = all(span.role == HEADING for span in row)
    role = HEADING if is_heading else TEXT
    first_indent = len(line) - len(line.lstrip())
    later_indent = min(first_indent + _HANGING_INDENT, max_length // 2)
    parts = textwrap.wrap(line, max_length, subsequent_indent=" " * later_indent)
    return [[Span(part, role)] for part in parts]
