"""Joining placed boxes with lines that are straight or have one bend."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from warroom.asciimap.picture import BEND, STROKES, Box, Cell, Line, Picture

# A row is taller than a column is wide, and a bend is harder to follow than any few steps.
_STEP_COSTS = {"-": 0.6, "|": 1.0, "/": 1.2, "\\": 1.2}
_BEND_COST = 5.0
_LONGEST = 40
# How far outside the boxes a line may go.
_MARGIN = 2


class _Ray(NamedTuple):
    """The strokes that lead from a box to a cell, in one direction."""

    cost: float
    start: Cell
    direction: Cell
    length: int

    def strokes(self) -> dict[Cell, str]:
        (row, column), (down, across) = self.start, self.direction
        mark = STROKES[self.direction]
        return {(row + down * step, column + across * step): mark for step in range(self.length)}


def _exits(box: Box) -> Iterator[tuple[Cell, Cell]]:
    """Each cell just outside the box, with each direction in which a line may leave by it."""
    for (row, column), (down, across) in product(box.cells(), STROKES):
        is_outside = row + down not in box.rows or column + across not in box.columns
        if is_outside and box.admits(row, (down, across)):
            yield (row + down, column + across), (down, across)


class _Router:
    def __init__(self, boxes: Mapping[str, Box]) -> None:
        self._boxes = boxes
        self._owners = {cell: name for name, box in boxes.items() for cell in box.cells()}
        self._marks: dict[Cell, str] = {}
        rows, columns = zip(*self._owners, strict=True)
        self._rows = range(min(rows) - _MARGIN, max(rows) + _MARGIN + 1)
        self._columns = range(min(columns) - _MARGIN, max(columns) + _MARGIN + 1)
        # Beside full boxes nothing grazes: a stroke that is not level has a blank on both sides.
        self._spaced = all(box.shape == "full" for box in boxes.values())

    def _is_free(self, cell: Cell, mark: str) -> bool:
        if cell in self._owners or cell in self._marks:
            return False
        if cell[0] not in self._rows or cell[1] not in self._columns:
            return False
        for beside in ((cell[0], cell[1] - 1), (cell[0], cell[1] + 1)):
            other = self._marks.get(beside, "-" if beside in self._owners else None)
            if other and (mark, other) != ("-", "-") and (self._spaced or mark == BEND):
                return False
        return True

    def _slips_through(self, cell: Cell, direction: Cell) -> bool:
        """Whether a diagonal step into `cell` would cross another line between cells."""
        sides = (cell[0] - direction[0], cell[1]), (cell[0], cell[1] - direction[1])
        return all(direction) and all(side in self._marks for side in sides)

    def _rays(self, name: str, reach: int) -> Iterator[tuple[Cell, _Ray]]:
        """Each cell that a straight line from the box can arrive at."""
        for start, direction in _exits(self._boxes[name]):
            cell, mark = start, STROKES[direction]
            for length in range(1, reach + 1):
                if not self._is_free(cell, mark):
                    break
                cell = cell[0] + direction[0], cell[1] + direction[1]
                if self._slips_through(cell, direction):
                    break
                yield cell, _Ray(length * _STEP_COSTS[mark], start, direction, length)

    def _ways(self, one: str, other: str) -> Iterator[tuple[float, Cell | None, list[_Ray]]]:
        a, b = self._boxes[one], self._boxes[other]
        reach = min(max(abs(a.top - b.top), abs(a.left - b.left)) + 4, _LONGEST)
        arrivals: dict[Cell, list[_Ray]] = {}
        is_straight = False
        for cell, ray in self._rays(one, reach):
            if self._owners.get(cell) == other and b.admits(cell[0], ray.direction):
                is_straight = True
                yield ray.cost, None, [ray]
            arrivals.setdefault(cell, []).append(ray)
        for cell, second in () if is_straight else self._rays(other, reach):
            for first in arrivals.get(cell, ()):
                (down, across), (far_down, far_across) = first.direction, second.direction
                # A sharp bend would lay its two arms side by side.
                if down * far_down + across * far_across <= 0 and self._is_free(cell, BEND):
                    yield first.cost + second.cost + _BEND_COST, cell, [first, second]

    def join(self, one: str, other: str) -> Line | None:
        way = min(self._ways(one, other), key=lambda way: way[0], default=None)
        if way is None:
            return None
        _, bend, rays = way
        strokes = {cell: mark for ray in rays for cell, mark in ray.strokes().items()}
        if bend:
            strokes[bend] = BEND
        self._marks.update(strokes)
        return Line((one, other), strokes)


def route(boxes: Mapping[str, Box], borders: Iterable[tuple[str, str]]) -> Picture:
    """A picture of as many of the borders as find a way. The earlier ones have first choice."""
    router = _Router(boxes)
    lines = (router.join(one, other) for one, other in borders)
    return Picture(boxes, [line for line in lines if line]).trimmed()
