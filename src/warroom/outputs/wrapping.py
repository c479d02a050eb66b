"""Breaking the long rows of a sheet of prose. Maps are never wrapped.

A row that has any double-width character, such as a Chinese one, is wrapped at half the width, so
that it fits even if all its characters are wide.
"""

import textwrap
import unicodedata
from collections.abc import Callable

from warroom.canvas.canvas import HEADING, TEXT, Span
from warroom.outputs.sheet import Sheet
from warroom.text.characters import display_width

_DEFAULT_WIDTH = 78
# The later parts of a wrapped row are indented by this much more than its first part.
_HANGING_INDENT = 2


def wrap_for_terminal(sheet: Sheet, width: int = _DEFAULT_WIDTH) -> Sheet:
    """Wrap prose so that it fits in this many columns of a terminal."""
    return _wrap(sheet, width, _is_wide_in_terminal)


def wrap_for_file(sheet: Sheet, width: int = _DEFAULT_WIDTH) -> Sheet:
    """Wrap prose for a picture, a PDF or an `.ans` file that is this many characters wide."""
    return _wrap(sheet, width, _is_wide_in_unicode)


def _is_wide_in_terminal(character: str) -> bool:
    return display_width(character) > 1


def _is_wide_in_unicode(character: str) -> bool:
    # Terminals widen more characters than these, such as flags, but a file is not laid out by one.
    return unicodedata.east_asian_width(character) == "W"


def _wrap(sheet: Sheet, width: int, is_wide: Callable[[str], bool]) -> Sheet:
    rows = []
    for row, line in zip(sheet.rows, sheet.lines(), strict=True):
        max_length = width
        if not line.isascii() and any(map(is_wide, line)):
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
