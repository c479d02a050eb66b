"""Finding the frames of atlases in a text, and explaining what has happened to a broken one.

    +-- atlas ----------+
    |~~~~.---'  [@F] :  |
    |~~~~|      PAR*F:  |
    +-- end of atlas ---+

Every row of an intact frame is equally wide, so its labels are still above one another.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.asciimap.parse.text_grid import TextGrid, is_blank, margin
from warroom.asciimap.parse.truncation import RESEND_HELP
from warroom.asciimap.picture import ATLAS_BOTTOM, ATLAS_SIDE, ATLAS_TOP
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic

# Each edge goes on with dashes, unless it has been wrapped.
_TOP = re.compile(rf"{re.escape(ATLAS_TOP)}(?: -| *$)", re.IGNORECASE)
_BOTTOM = re.compile(rf"{re.escape(ATLAS_BOTTOM)}(?: -| *$)", re.IGNORECASE)
# What wrapping leaves of an edge on the next row.
_END_OF_EDGE = re.compile(r"-*\+")
# At most this many rows in a row may lack the side of the frame, as the ends of wrapped rows do.
_MOST_ROWS_WITHOUT_SIDE = 5
# With more rows of the wrong width than this, the damage is reported as a whole.
_MOST_SHIFTED_ROWS = 3


class AtlasFrame(NamedTuple):
    """The rows of one atlas. They include its top and bottom edges, if it has them."""

    rows: range
    has_top: bool
    has_bottom: bool


def _content(text: str) -> str:
    return text[margin(text) :].rstrip()


def _has_side(text: str) -> bool:
    return text.startswith(ATLAS_SIDE, margin(text))


def _furthest_row(rows: Sequence[str], edge_row: int, step: int, limit: int) -> int:
    """Follow the side of a frame up or down from an edge, to where it stops or to another edge."""
    furthest = edge_row
    for row in range(edge_row + step, limit, step):
        if abs(row - furthest) > _MOST_ROWS_WITHOUT_SIDE + 1 or _TOP.search(rows[row]):
            break
        if _BOTTOM.search(rows[row]):
            return row
        if _has_side(rows[row]):
            furthest = row
    return furthest


def find_frames(rows: Sequence[str]) -> Iterator[AtlasFrame]:
    """Yield each frame that still has its top or its bottom edge, from the top down."""
    previous_end = -1
    for row, text in enumerate(rows):
        if row <= previous_end:
            continue
        has_top = _TOP.search(text) is not None
        if has_top:
            first, last = row, _furthest_row(rows, row, 1, len(rows))
        elif _BOTTOM.search(text):
            first, last = _furthest_row(rows, row, -1, previous_end), row
        else:
            continue
        has_bottom = _BOTTOM.search(rows[last]) is not None
        if last + 1 < len(rows) and _END_OF_EDGE.fullmatch(_content(rows[last + 1])):
            last += 1
        yield AtlasFrame(range(first, last + 1), has_top, has_bottom)
        previous_end = last


def broken_rows(rows: Sequence[str], frame: AtlasFrame) -> list[int]:
    """The rows that do not reach from one side of the frame to the other, at its usual width."""
    contents = {row: _content(rows[row]) for row in frame.rows}
    widths = [len(content) for content in contents.values() if content]
    usual_width = sorted(widths)[len(widths) // 2]
    corners_and_sides = "+" + ATLAS_SIDE
    return [
        row
        for row, content in contents.items()
        if len(content) != usual_width
        or content[0] not in corners_and_sides
        or content[-1] != content[0]
    ]


def _first_tail(rows: Sequence[str], broken: list[int]) -> int | None:
    """The first row that is the end of the one above, which stops short of the frame's side."""
    for row in broken:
        if row + 1 not in broken or is_blank(rows[row]) or is_blank(rows[row + 1]):
            continue
        head, tail = _content(rows[row]), _content(rows[row + 1])
        begins_new_row = tail[0] in "+" + ATLAS_SIDE and len(tail) > 1
        if head[-1] != head[0] and not begins_new_row:
            return row + 1
    return None


def frame_damage(text_grid: TextGrid, frame: AtlasFrame) -> Diagnostic | None:
    """The error that names the likely cause of a frame's damage, or None if it is intact."""
    rows = text_grid.rows
    first, last = frame.rows[0], frame.rows[-1]

    def error(code: str, message: str, remedy: str, row: int, column: int = 0) -> Diagnostic:
        cell = (row, margin(rows[row]) + column)
        return text_grid.place(Diagnostic(code, message, remedy), cell)

    broken = broken_rows(rows, frame)
    tail = _first_tail(rows, broken)
    if tail is not None:
        message = "the map has been wrapped: this line is the end of the one above"
        return error(codes.WRAPPED_MAP, message, RESEND_HELP, tail)
    if not frame.has_top or not frame.has_bottom:
        side, row = ("bottom", last) if frame.has_top else ("top", first)
        message = f"the map is cut off at the {side}"
        return error(codes.TRUNCATED_MAP, message, "copy the whole map again", row)
    if not broken:
        return None

    top_edge = _content(rows[first])
    if not top_edge.endswith("+") and len(broken) > _MOST_SHIFTED_ROWS:
        message = f"the map is cut off after column {len(rows[first].rstrip())}"
        return error(codes.TRUNCATED_MAP, message, RESEND_HELP, first, len(top_edge) - 1)
    if len(broken) > _MOST_SHIFTED_ROWS:
        message = "the rows of the map do not line up, from here on"
        remedy = (
            "its spaces were changed on the way: send it in a fixed-width block or an attachment"
        )
        return error(codes.MISALIGNED_ROWS, message, remedy, broken[0])
    message = "this row of the map does not line up with its frame"
    remedy = "look for a space or a character that was lost or added here"
    return error(codes.MISALIGNED_ROWS, message, remedy, broken[0])
