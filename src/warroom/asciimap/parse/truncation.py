"""Recognising a picture that has been cut off at the right, the top or the bottom.

Nothing points out of a complete picture. One that was cut has lines and frames that stop at its
edge:

    +-----+   +-----+
    |@1 *2|---|-- -3|
    | PAR |   | BUR |     <- the text ends here, and four `|` point at nothing
"""

import re
from collections.abc import Sequence

from warroom.asciimap.parse.flaws import Flaw
from warroom.asciimap.parse.text_grid import TextGrid, is_blank
from warroom.asciimap.picture import FULL_HEIGHT, FULL_WIDTH, Cell
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic

RESEND_HELP = (
    "ask for the map again, as an attachment or in the inline style, which survives wrapping"
)
# A stroke that continues in the rows above and below it: any but `-`.
STEEP_STROKE = re.compile(r"[|/\\]")

# A row that begins with a Markdown fence or an ordinary word: `> Regards,`.
_PROSE = re.compile(r"[ >]*(```|[A-Za-z][a-z]{2})")
# A cut at the right is blamed if at least this percentage of the flaws are at that edge.
_LEAST_PERCENT_AT_EDGE = 80
_DOWN = 1
_UP = -1


def is_outside_picture(text_grid: TextGrid, row: int) -> bool:
    """True if a row is blank, is prose, or is beyond either end of the text."""
    if not 0 <= row < len(text_grid.rows):
        return True
    text = text_grid.rows[row]
    return is_blank(text) or _PROSE.match(text) is not None


def detect_cut_at_right(
    text_grid: TextGrid, flaws: Sequence[Flaw], rows: range
) -> Diagnostic | None:
    """The error for a picture whose flaws are mostly spread along its right edge, or None."""
    width = max((len(text_grid.rows[row].rstrip()) for row in rows), default=0)
    at_edge = [flaw for flaw in flaws if flaw.gap_column >= width - FULL_WIDTH]
    if len(at_edge) * 100 < len(flaws) * _LEAST_PERCENT_AT_EDGE:
        return None
    damaged_rows = [flaw.gap_row for flaw in at_edge]
    if max(damaged_rows) - min(damaged_rows) <= FULL_HEIGHT:
        # This may be just one damaged box that happens to be at the edge.
        return None
    message = f"the map is cut off after column {width}"
    first_row = min(flaw.row for flaw in at_edge)
    diagnostic = Diagnostic(codes.TRUNCATED_MAP, message, RESEND_HELP)
    return text_grid.place(diagnostic, (first_row, width - 1))


def detect_cut_at_top_or_bottom(
    text_grid: TextGrid, flaws: Sequence[Flaw], rows: range
) -> Diagnostic | None:
    """The error for a picture with strokes that point out of its first or last row, or None."""
    sides = (("bottom", rows.stop - 1, _DOWN), ("top", rows.start, _UP))
    for side, end_row, outwards in sides:
        if cell := _find_cut(text_grid, flaws, end_row, outwards):
            message = f"the map is cut off at the {side}"
            diagnostic = Diagnostic(codes.TRUNCATED_MAP, message, "copy the whole map again")
            return text_grid.place(diagnostic, cell)
    return None


def _find_cut(
    text_grid: TextGrid, flaws: Sequence[Flaw], end_row: int, outwards: int
) -> Cell | None:
    """The first open end of a cut near the first or last traced row, or None if there is no cut.

    `outwards` is the step from that row away from the picture.
    """
    if all(abs(flaw.row - end_row) > FULL_HEIGHT for flaw in flaws):
        return None
    has_broken_frame = any(flaw.kind == "broken_frame" for flaw in flaws)
    # A box that was cut through may not have been recognised, so its remains can lie a few rows
    # beyond the traced ones.
    for row in range(end_row - outwards, end_row + outwards * FULL_HEIGHT, outwards):
        next_row = row + outwards
        if is_outside_picture(text_grid, row) or not is_outside_picture(text_grid, next_row):
            continue
        open_columns = {match.start() for match in STEEP_STROKE.finditer(text_grid.rows[row])}
        open_columns.update(flaw.gap_column for flaw in flaws if flaw.gap_row == next_row)
        # One open end with no other sign of a cut is just a line that leads nowhere.
        if len(open_columns) > 1 or (open_columns and has_broken_frame):
            return row, min(open_columns)
    return None
