"""Where a map's boxes and lines are, apart from what stands in them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import Literal, NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]
Shape: TypeAlias = Literal["full", "compact", "inline"]

FULL_WIDTH, COMPACT_WIDTH = 7, 4
# Each stroke joins only the two cells along its own axis.
STROKES: Mapping[Cell, str] = {
    (0, 1): "-", (1, 1): "\\", (1, 0): "|", (1, -1): "/",
    (0, -1): "-", (-1, -1): "\\", (-1, 0): "|", (-1, 1): "/",
}  # fmt: skip
BEND, CROSSING = "+", "X"
_IN_A_ROW = 12


class Box(NamedTuple):
    """The cells of one province. A full box has a frame around its two rows."""

    top: int
    left: int
    width: int
    shape: Shape

    @property
    def height(self) -> int:
        return 4 if self.shape == "full" else 2

    @property
    def inside(self) -> Cell:
        """The cell of the first symbol."""
        inset = self.shape == "full"
        return self.top + inset, self.left + inset

    @property
    def rows(self) -> range:
        return range(self.top, self.top + self.height)

    @property
    def columns(self) -> range:
        return range(self.left, self.left + self.width)

    def cells(self) -> Iterator[Cell]:
        return product(self.rows, self.columns)

    def admits(self, row: int, direction: Cell) -> bool:
        """As `-` is also data in a compact box, a horizontal line joins only its name row."""
        return self.shape == "full" or direction[0] != 0 or row != self.top


class Line(NamedTuple):
    ends: tuple[str, str]
    strokes: Mapping[Cell, str]


class Picture(NamedTuple):
    boxes: Mapping[str, Box]
    lines: Sequence[Line]
    captions: Sequence[tuple[Cell, str]] = ()

    def is_all(self, shape: Shape) -> bool:
        return all(box.shape == shape for box in self.boxes.values())

    def only(self, names: Collection[str]) -> "Picture":
        """These boxes and the lines between them."""
        boxes = {name: box for name, box in self.boxes.items() if name in names}
        lines = [line for line in self.lines if all(end in boxes for end in line.ends)]
        return Picture(boxes, lines).trimmed()

    def trimmed(self) -> "Picture":
        """Moved to the top left corner, with never two empty rows together."""
        cells = [cell for box in self.boxes.values() for cell in box.cells()]
        cells += [cell for line in self.lines for cell in line.strokes]
        cells += [cell for cell, _ in self.captions]
        if not cells:
            return self
        used = {row for row, _ in cells}
        rows = range(min(used), max(used) + 1)
        kept = accumulate(row in used or row - 1 in used for row in rows)
        down = {row: index - 1 for row, index in zip(rows, kept, strict=True)}
        left = min(column for _, column in cells)
        boxes = {
            name: Box(down[box.top], box.left - left, box.width, box.shape)
            for name, box in self.boxes.items()
        }
        lines = [
            Line(ends, {(down[row], column - left): mark for (row, column), mark in marks.items()})
            for ends, marks in self.lines
        ]
        captions = [((down[row], column - left), text) for (row, column), text in self.captions]
        return Picture(boxes, lines, captions)


def grid(names: Iterable[str]) -> Picture:
    """Compact boxes in rows, for names that have no places."""
    boxes = {
        name: Box(n // _IN_A_ROW * 2, n % _IN_A_ROW * 6, COMPACT_WIDTH, "compact")
        for n, name in enumerate(names)
    }
    return Picture(boxes, [])
