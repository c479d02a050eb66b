"""Drawing lines between boxes that are already in place, one line at a time.

For each border, rays are cast in all directions from the first box, through free cells. The
shortest ray that reaches the second box becomes the line. If none does, rays are cast from the
second box too, and the line bends where two rays meet:

    [A]------+ . . .
             |
            [B]

A line is never moved once it is drawn, so a later border may find no route. `annealing` searches in
the same way, but this module is plain Python, so that showing a map does not have to load Numba.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from warroom.asciimap.picture import BEND, STROKES, Box, Cell, Direction, Line, Picture

_HORIZONTAL = "-"
# The cost of each stroke. A row is taller than a column is wide.
STROKE_COSTS = {"-": 0.6, "|": 1.0, "/": 1.2, "\\": 1.2}
BEND_COST = 5.0
# A ray may be this much longer than the distance between its two boxes, up to a limit.
_EXTRA_REACH = 4
_LONGEST_RAY = 40
# How far a line may go outside the rectangle that holds all the boxes.
_MARGIN = 2


class _Ray(NamedTuple):
    """A straight run of strokes that leads away from a box. `start` is its first cell."""

    cost: float
    start: Cell
    direction: Direction
    length: int

    def strokes(self) -> dict[Cell, str]:
        """The character in each cell of the ray."""
        row, column = self.start
        down, across = self.direction
        stroke = STROKES[self.direction]
        return {(row + down * step, column + across * step): stroke for step in range(self.length)}


def route_lines(boxes: Mapping[str, Box], borders: Iterable[tuple[str, str]]) -> Picture:
    """A picture with a line for each border that has a route. Earlier borders get first choice."""
    router = _Router(boxes)
    lines = []
    for one, other in borders:
        if line := router.draw_line(one, other):
            lines.append(line)
    return Picture(boxes, lines).trimmed()


class _Router:
    """Finds routes between boxes, and remembers the cells that earlier lines have taken."""

    def __init__(self, boxes: Mapping[str, Box]) -> None:
        self._boxes = boxes
        self._name_at: dict[Cell, str] = {}
        for name, box in boxes.items():
            self._name_at.update(dict.fromkeys(box.cells(), name))
        self._drawn: dict[Cell, str] = {}

        rows, columns = zip(*self._name_at, strict=True)
        self._rows = range(min(rows) - _MARGIN, max(rows) + _MARGIN + 1)
        self._columns = range(min(columns) - _MARGIN, max(columns) + _MARGIN + 1)
        self._has_full_boxes = all(box.shape == "full" for box in boxes.values())

    def draw_line(self, one: str, other: str) -> Line | None:
        """Draw the best line between two boxes and return it, or None if there is no route."""
        reach = _reach(self._boxes[one], self._boxes[other])
        rays_by_arrival: dict[Cell, list[_Ray]] = {}
        direct_rays = []
        for cell, ray in self._cast_rays(one, reach):
            rays_by_arrival.setdefault(cell, []).append(ray)
            if self._name_at.get(cell) == other:
                row, _ = cell
                if self._boxes[other].accepts_line(row, ray.direction):
                    direct_rays.append(ray)

        strokes: dict[Cell, str] | None
        if direct_rays:
            strokes = min(direct_rays, key=lambda ray: ray.cost).strokes()
        else:
            strokes = self._best_bent_line(rays_by_arrival, other, reach)
        if strokes is None:
            return None
        self._drawn.update(strokes)
        return Line((one, other), strokes)

    def _best_bent_line(
        self, rays_by_arrival: Mapping[Cell, list[_Ray]], name: str, reach: int
    ) -> dict[Cell, str] | None:
        """The cheapest line made of one of these rays and a ray from the named box, or None."""
        best_strokes = None
        best_cost = float("inf")
        for bend, second in self._cast_rays(name, reach):
            for first in rays_by_arrival.get(bend, ()):
                cost = first.cost + second.cost + BEND_COST
                if cost >= best_cost or _is_sharp_bend(first.direction, second.direction):
                    continue
                if self._is_free(bend, BEND):
                    best_strokes = {**first.strokes(), **second.strokes(), bend: BEND}
                    best_cost = cost
        return best_strokes

    def _cast_rays(self, name: str, reach: int) -> Iterator[tuple[Cell, _Ray]]:
        """Yield every unobstructed ray from a box, with the cell just beyond its last stroke."""
        for start, direction in exits(self._boxes[name]):
            stroke = STROKES[direction]
            down, across = direction
            is_diagonal = down != 0 and across != 0
            cell = start
            for length in range(1, reach + 1):
                if not self._is_free(cell, stroke):
                    break
                row, column = cell
                next_cell = (row + down, column + across)
                if is_diagonal and self._crosses_between(cell, next_cell):
                    break
                cell = next_cell
                yield cell, _Ray(length * STROKE_COSTS[stroke], start, direction, length)

    def _is_free(self, cell: Cell, character: str) -> bool:
        """True if this stroke or bend may be drawn in a cell."""
        if cell in self._name_at or cell in self._drawn:
            return False
        row, column = cell
        if row not in self._rows or column not in self._columns:
            return False
        # A bend always needs a blank on each side. Strokes do too, except among compact boxes,
        # where there is not enough room. Horizontal strokes may touch each other and boxes.
        if not self._has_full_boxes and character != BEND:
            return True
        for beside in ((row, column - 1), (row, column + 1)):
            if beside in self._drawn:
                if character != _HORIZONTAL or self._drawn[beside] != _HORIZONTAL:
                    return False
            elif beside in self._name_at and character != _HORIZONTAL:
                return False
        return True

    def _crosses_between(self, cell: Cell, next_cell: Cell) -> bool:
        """True if a diagonal step would pass between two strokes, and so might cross their line."""
        row, column = cell
        next_row, next_column = next_cell
        return (row, next_column) in self._drawn and (next_row, column) in self._drawn


def _reach(one: Box, other: Box) -> int:
    """The longest ray that is worth casting between two boxes."""
    distance = max(abs(one.top - other.top), abs(one.left - other.left))
    return min(distance + _EXTRA_REACH, _LONGEST_RAY)


def exits(box: Box) -> Iterator[tuple[Cell, Direction]]:
    """Yield the first cell and the direction of each line that may leave a box."""
    rows = box.rows
    columns = box.columns
    for (row, column), (down, across) in product(box.cells(), STROKES):
        is_outside = row + down not in rows or column + across not in columns
        if is_outside and box.accepts_line(row, (down, across)):
            yield (row + down, column + across), (down, across)


def _is_sharp_bend(first: Direction, second: Direction) -> bool:
    """True if two rays meet at less than a right angle, so that they would lie side by side."""
    first_down, first_across = first
    second_down, second_across = second
    return first_down * second_down + first_across * second_across > 0
