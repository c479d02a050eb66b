"""The frame around a full box, and how to tell that part of it is missing.

A frame may be drawn with any characters, including spaces. But every frame is symmetrical, so a
blank that is opposite a drawn cell must be damage.
"""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.asciimap.picture import FULL_HEIGHT, FULL_INNER_WIDTH, FULL_WIDTH, Cell
from warroom.canvas.options import DrawOptions

_TOP_ROW, _SYMBOL_ROW, _NAME_ROW, _BOTTOM_ROW = range(FULL_HEIGHT)
_LEFT_COLUMN = 0
_RIGHT_COLUMN = FULL_WIDTH - 1


class BoxFrame(NamedTuple):
    """The characters of a frame, row by row.

    o~~~~~o     top_edge      "o~~~~~o"
    |@1 *2|     symbol_sides  "||"
    | PAR |     name_sides    "||"
    o~~~~~o     bottom_edge   "o~~~~~o"
    """

    top_edge: str
    symbol_sides: str
    name_sides: str
    bottom_edge: str

    def is_solid(self) -> bool:
        """True if there are no blanks in the top edge or beside the symbols."""
        return " " not in self.top_edge and " " not in self.symbol_sides

    def find_gap(self) -> Cell | None:
        """A blank cell whose opposite is drawn, counted from the top left corner, or None."""
        for row, text in enumerate(self):
            is_left_blank = text[0] == " "
            is_right_blank = text[-1] == " "
            if is_left_blank and not is_right_blank:
                return row, _LEFT_COLUMN
            if is_right_blank and not is_left_blank:
                return row, _RIGHT_COLUMN

        if self.symbol_sides.isspace() != self.name_sides.isspace():
            row = _SYMBOL_ROW if self.symbol_sides.isspace() else _NAME_ROW
            return row, _LEFT_COLUMN

        for column in range(_LEFT_COLUMN + 1, _RIGHT_COLUMN):
            is_top_blank = self.top_edge[column] == " "
            is_bottom_blank = self.bottom_edge[column] == " "
            if is_top_blank and not is_bottom_blank:
                return _TOP_ROW, column
            if is_bottom_blank and not is_top_blank:
                return _BOTTOM_ROW, column
        return None


def frame_of(box_rows: Sequence[str]) -> BoxFrame:
    """The frame of a full box, given the box's four rows of text."""
    top_edge, symbols, name, bottom_edge = box_rows
    return BoxFrame(top_edge, symbols[0] + symbols[-1], name[0] + name[-1], bottom_edge)


def default_frame() -> BoxFrame:
    """The frame that warroom draws unless it is asked for another."""
    corner, top, side = tuple(DrawOptions().frame)
    edge = corner + top * FULL_INNER_WIDTH + corner
    return BoxFrame(edge, side + side, side + side, edge)
