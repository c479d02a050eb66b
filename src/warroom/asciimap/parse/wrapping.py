"""Recognising a picture whose long rows have been wrapped by a mail program.

Wrapping splits a row into a head and a tail, and puts the tail on a row of its own:

    |@1 *2|---|-- -3|---    head
    |#2 $0|                 tail
    | PAR |   | BUR |       the row that belongs under the head

A tail gives itself away because the strokes of the head do not connect with it, while they do
connect with a row just below it.
"""

from collections.abc import Sequence

from warroom.asciimap.parse.flaws import Flaw
from warroom.asciimap.parse.text_grid import TextGrid, is_blank, margin
from warroom.asciimap.parse.truncation import RESEND_HELP, STEEP_STROKE, is_outside_picture
from warroom.asciimap.picture import COMPACT_WIDTH, FULL_HEIGHT, FULL_WIDTH
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic

# How many spaces may have been dropped at the place where a row was split.
_MOST_DROPPED_SPACES = 12
# How many columns to the right each stroke leads in the row below it.
_SLANTS = {"|": 0, "/": -1, "\\": 1}


def detect_wrapping(text_grid: TextGrid, flaws: Sequence[Flaw], rows: range) -> Diagnostic | None:
    """The error for a wrapped picture, pointing at its first tail, or None if it is not wrapped."""
    lines = [text.rstrip() for text in text_grid.rows[: rows.stop + FULL_HEIGHT]]
    picture_width = max((len(lines[row]) for row in rows), default=0)
    tail_rows = _find_tails(lines, flaws, picture_width)
    # A row that was doubled or shifted does not connect either, but is as long as its neighbours.
    if not any(_is_much_shorter_than_above(lines, row) for row in tail_rows):
        return None

    first_tail = tail_rows[0]
    # If the first row to be wrapped was the top edge of some boxes, it had no strokes to show it.
    earlier_tail = first_tail - 2
    earlier_head = earlier_tail - 1
    is_short = _is_much_shorter_than_above(lines, earlier_tail)
    if is_short and not is_outside_picture(text_grid, earlier_head):
        first_tail = earlier_tail

    message = "the map has been wrapped: this line is the end of the one above"
    diagnostic = Diagnostic(codes.WRAPPED_MAP, message, RESEND_HELP)
    return text_grid.place(diagnostic, (first_tail, margin(lines[first_tail])))


def _find_tails(lines: Sequence[str], flaws: Sequence[Flaw], picture_width: int) -> list[int]:
    """The rows at or next to a flaw that look like the tail of the row above, from the top down."""
    rows_near_flaws: set[int] = set()
    missing_name_columns: dict[int, list[int]] = {}
    for flaw in flaws:
        rows_near_flaws.update((flaw.gap_row - 1, flaw.gap_row, flaw.gap_row + 1))
        if flaw.kind == "missing_name":
            missing_name_columns.setdefault(flaw.gap_row, []).append(flaw.gap_column)

    tail_rows = []
    for row in sorted(rows_near_flaws):
        if not 0 < row < len(lines) or is_blank(lines[row]):
            continue
        head = lines[row - 1]
        tail = lines[row]
        longest_original = len(head) + _MOST_DROPPED_SPACES + len(tail) - margin(tail)
        if longest_original <= picture_width:
            # The row would have fitted, so nothing would have wrapped it.
            continue
        name_columns = missing_name_columns.get(row, [])
        # A very long row may have been split into three, so look at the next two rows.
        later_rows = lines[row + 1 : row + 3]
        if any(_fits_better(head, tail, later, name_columns) for later in later_rows):
            tail_rows.append(row)
    return tail_rows


def _fits_better(head: str, tail: str, later: str, name_columns: Sequence[int]) -> bool:
    """True if the row `later` fits under `head`, and `tail` does not.

    `name_columns` are the columns where `head` has symbols and `tail` has no name for them.
    """
    width = min(len(head), len(later)) - 1
    if width <= FULL_WIDTH:
        return False
    if _count_loose_strokes(head, later, width) > 0:
        return False
    if not all(later[column : column + COMPACT_WIDTH].strip() for column in name_columns):
        return False
    mismatches_with_tail = len(name_columns) + _count_loose_strokes(head, tail, width)
    return mismatches_with_tail > 1


def _count_loose_strokes(upper: str, lower: str, width: int) -> int:
    """How many strokes in the first `width` columns of two rows point at a blank in the other."""
    loose = 0
    for stroke in STEEP_STROKE.finditer(upper, 0, width):
        if _is_blank_at(lower, stroke.start() + _SLANTS[stroke.group()]):
            loose += 1
    for stroke in STEEP_STROKE.finditer(lower, 0, width):
        if _is_blank_at(upper, stroke.start() - _SLANTS[stroke.group()]):
            loose += 1
    return loose


def _is_blank_at(text: str, column: int) -> bool:
    column = max(column, 0)
    return column >= len(text) or text[column].isspace()


def _is_much_shorter_than_above(lines: Sequence[str], row: int) -> bool:
    """True if a row is not empty, and is under two thirds as long as the row above it."""
    if row < 1 or not lines[row]:
        return False
    return len(lines[row]) * 3 < len(lines[row - 1]) * 2
