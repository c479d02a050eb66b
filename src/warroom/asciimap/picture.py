"""The geometry of a map: where its boxes and lines are, without what is written in the boxes.

The games' models import this module, so it holds plain data and imports no canvas.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

# (row, column), counted from 0. It is a plain tuple because one map makes thousands of them.
Cell: TypeAlias = tuple[int, int]
# (down, across): the step from a cell to one of its eight neighbours.
Direction: TypeAlias = tuple[int, int]
Shape: TypeAlias = Literal["full", "compact", "inline", "atlas"]

FULL_WIDTH = 7
FULL_HEIGHT = 4
FULL_INNER_WIDTH = FULL_WIDTH - 2
COMPACT_WIDTH = 4
COMPACT_HEIGHT = 2

# The character that draws a line in each direction. It joins only the two cells on its own axis.
STROKES: Mapping[Direction, str] = {
    (0, 1): "-",
    (1, 1): "\\",
    (1, 0): "|",
    (1, -1): "/",
    (0, -1): "-",
    (-1, -1): "\\",
    (-1, 0): "|",
    (-1, 1): "/",
}
BEND = "+"
CROSSING = "X"

# The frame of an atlas: how its top and bottom edges begin, and its sides.
ATLAS_TOP = "+-- atlas"
ATLAS_BOTTOM = "+-- end of atlas"
ATLAS_SIDE = "|"

_GRID_BOXES_PER_ROW = 12
_GRID_COLUMNS_PER_BOX = 6


class Box(NamedTuple):
    """The rectangle that one province takes up. It has one of four shapes.

    full        compact     inline      atlas
    +-----+     @1*2        @1*2PAR     [@A]
    |@1 *2|     PAR                     PAR*E
    | PAR |
    +-----+
    """

    top: int
    left: int
    width: int
    shape: Shape

    @property
    def height(self) -> int:
        """The number of rows in a full or compact box."""
        if self.shape == "full":
            return FULL_HEIGHT
        return COMPACT_HEIGHT

    @property
    def inside(self) -> Cell:
        """The cell of the first symbol, which is inside the frame if there is one."""
        if self.shape == "full":
            return self.top + 1, self.left + 1
        return self.top, self.left

    @property
    def rows(self) -> range:
        """The rows that the box covers."""
        return range(self.top, self.top + self.height)

    @property
    def columns(self) -> range:
        """The columns that the box covers."""
        return range(self.left, self.left + self.width)

    def cells(self) -> Iterator[Cell]:
        """Every cell of the box, row by row."""
        return product(self.rows, self.columns)

    def accepts_line(self, row: int, direction: Direction) -> bool:
        """True if a line that runs in `direction` may join the box at this row.

        `-` is also one of the symbols, so a horizontal line may join a box that has no frame only
        at the row of its name.
        """
        if self.shape == "full":
            return True
        down, _ = direction
        is_horizontal = down == 0
        return not (is_horizontal and row == self.top)


class Line(NamedTuple):
    """A drawn border: the names of the two boxes that it joins, and the character in each cell."""

    ends: tuple[str, str]
    strokes: Mapping[Cell, str]


class Picture(NamedTuple):
    """A map's boxes by name, the lines between them, and any captions with their first cells."""

    boxes: Mapping[str, Box]
    lines: Sequence[Line]
    captions: Sequence[tuple[Cell, str]] = ()

    def is_all(self, shape: Shape) -> bool:
        """True if every box has this shape."""
        return all(box.shape == shape for box in self.boxes.values())

    def only(self, names: Collection[str]) -> "Picture":
        """An excerpt with just the named boxes and the lines between them."""
        boxes = {name: box for name, box in self.boxes.items() if name in names}
        lines = [line for line in self.lines if all(end in boxes for end in line.ends)]
        return Picture(boxes, lines).trimmed()

    def trimmed(self) -> "Picture":
        """A copy moved to the top left corner, with each run of empty rows reduced to one."""
        cells = self._used_cells()
        if not cells:
            return self
        new_rows = _close_up_rows({row for row, _ in cells})
        left = min(column for _, column in cells)

        boxes = {
            name: Box(new_rows[box.top], box.left - left, box.width, box.shape)
            for name, box in self.boxes.items()
        }
        lines = []
        for line in self.lines:
            strokes = {
                (new_rows[row], column - left): stroke
                for (row, column), stroke in line.strokes.items()
            }
            lines.append(Line(line.ends, strokes))
        captions = [((new_rows[row], column - left), text) for (row, column), text in self.captions]
        return Picture(boxes, lines, captions)

    def _used_cells(self) -> list[Cell]:
        """The cells of the boxes and lines, and the first cell of each caption."""
        cells = [cell for cell, _ in self.captions]
        for box in self.boxes.values():
            cells.extend(box.cells())
        for line in self.lines:
            cells.extend(line.strokes)
        return cells


def _close_up_rows(used_rows: set[int]) -> dict[int, int]:
    """Renumber rows from 0, leaving one empty row for each gap: 3, 4, 9 become 0, 1, 3."""
    new_rows: dict[int, int] = {}
    next_row = 0
    for row in sorted(used_rows):
        if new_rows and row - 1 not in used_rows:
            next_row += 1
        new_rows[row] = next_row
        next_row += 1
    return new_rows


def boxes_in_rows(names: Iterable[str]) -> Picture:
    """A picture of compact boxes in rows, with no lines, for a board that has no layout."""
    boxes = {}
    for index, name in enumerate(names):
        row, column = divmod(index, _GRID_BOXES_PER_ROW)
        top = row * COMPACT_HEIGHT
        left = column * _GRID_COLUMNS_PER_BOX
        boxes[name] = Box(top, left, COMPACT_WIDTH, "compact")
    return Picture(boxes, [])
