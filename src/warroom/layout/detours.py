"""Drawing the borders that annealing left out, as lines with any number of bends.

The boxes stay where they are. A* search finds the cheapest way from one box to the other. That way
may push other lines aside, as long as each of them can then be drawn again:

    +-----------+
    |           |
   [A]---[B]---[C]
"""

import heapq
import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeAlias

from warroom.asciimap.picture import BEND, STROKES, Box, Cell, Direction, Line, Picture
from warroom.layout.routing import BEND_COST, STROKE_COSTS, exits

_Border: TypeAlias = tuple[str, str]
# Something that only one box or line may have: a cell, or its left side, or its top left corner.
# These are the layers of `annealing`, and the same rules apply.
_Spot: TypeAlias = tuple[str, int, int]

# Only this many of the shortest missing borders are tried, which limits the time for a dense graph.
_MOST_BORDERS = 40
# A line may cost this much more than the distance between its boxes. A longer detour would be
# harder to follow than an entry in the legend.
_MOST_EXTRA_COST = 45
# The cost of each cell in which another line has to give way.
_PUSH_COST = 8
# A line that is pushed aside may push others, in a chain of up to this length.
_MOST_PUSHES = 2
# A line that continues the side of a frame looks like another box.
_ALONG_SIDE_COST = 3
# How far a line may go outside the picture.
_MARGIN = 2


class _Step(NamedTuple):
    """One character of a line, and the direction in which the line goes on from it."""

    cell: Cell
    direction: Direction
    character: str

    def next_cell(self) -> Cell:
        row, column = self.cell
        down, across = self.direction
        return row + down, column + across


def with_detours(picture: Picture, borders: Iterable[_Border], width: int | None) -> Picture:
    """The picture with lines for as many of its missing borders as have a route.

    The picture must be trimmed, and a border's names must be in the same order as its line's ends.
    `width` is the most columns to use.
    """
    sheet = _Sheet(picture, width)
    missing = [border for border in borders if border not in sheet.lines]
    missing.sort(key=lambda border: _gap(*(picture.boxes[name] for name in border)))
    for border in missing[:_MOST_BORDERS]:
        sheet.try_to_draw(border)
    return Picture(picture.boxes, list(sheet.lines.values())).trimmed()


class _Sheet:
    """A picture whose lines can be changed, with a record of what has each spot."""

    def __init__(self, picture: Picture, width: int | None) -> None:
        self.lines: dict[_Border, Line] = {}
        self._boxes = picture.boxes
        self._has_full_boxes = picture.is_all("full")
        self._box_spots = {spot for box in picture.boxes.values() for spot in _spots_of_box(box)}
        self._line_at: dict[_Spot, _Border] = {}
        for line in picture.lines:
            self._add(line)

        cells = [spot[1:] for spot in (*self._box_spots, *self._line_at) if spot[0] == "cell"]
        rows = max(row for row, _ in cells) + 1
        columns = max(column for _, column in cells) + 1
        side_margin = min(_MARGIN, (width - columns) // 2) if width else _MARGIN
        self._rows = range(-_MARGIN, rows + _MARGIN)
        self._columns = range(-side_margin, columns + side_margin)

    def try_to_draw(self, border: _Border) -> None:
        """Draw a line for a border, or else leave everything as it was."""
        for pushes in (0, _MOST_PUSHES):
            saved = dict(self.lines), dict(self._line_at)
            if self._draw(border, pushes, set()):
                return
            self.lines, self._line_at = saved

    def _draw(self, border: _Border, pushes: int, settled: set[_Border]) -> bool:
        """Draw a border and whatever it pushes aside. Returns False if any of them has no route.

        `settled` collects the borders that are drawn, so that they are not pushed in their turn.
        """
        line = self._cheapest_line(border, settled if pushes else self.lines)
        if line is None:
            return False
        spots = self._spots_of_line(line)
        if len(set(spots)) < len(spots):
            # The line touches itself, which the search does not notice.
            return False
        pushed = sorted({self._line_at[spot] for spot in spots if spot in self._line_at})
        for other in pushed:
            for spot in self._spots_of_line(self.lines.pop(other)):
                del self._line_at[spot]
        self._add(line)
        settled.add(border)
        return all(self._draw(other, pushes - 1, settled) for other in pushed)

    def _add(self, line: Line) -> None:
        self.lines[line.ends] = line
        self._line_at.update(dict.fromkeys(self._spots_of_line(line), line.ends))

    def _spots_of_line(self, line: Line) -> list[_Spot]:
        spots = []
        for cell, character in line.strokes.items():
            spots += _spots_of_character(cell, character, self._has_full_boxes)
        # Each diagonal stroke shares a corner with the next.
        corners = {spot for spot in spots if spot[0] == "corner"}
        return [*(spot for spot in spots if spot not in corners), *corners]

    def _cheapest_line(self, border: _Border, fixed: Collection[_Border]) -> Line | None:
        """The best line for a border that keeps clear of the `fixed` ones, if there is any."""
        source, target = (self._boxes[name] for name in border)

        @cache
        def cost_of(cell: Cell, character: str) -> float:
            return self._character_cost(cell, character, fixed)

        # The queue has the estimated total, the cost so far, a step and the step before it.
        queue: list[tuple[float, float, _Step, _Step]] = []
        most_cost = _gap(source, target) + _MOST_EXTRA_COST

        def consider(step: _Step, previous: _Step, cost: float) -> None:
            cost += cost_of(step.cell, step.character)
            if cost > most_cost:
                return
            ahead = step.next_cell()
            distance = _distance(ahead, target)
            if distance == 0:
                cost += _joint_cost(target, step)
            if cost + distance <= most_cost:
                heapq.heappush(queue, (cost + distance, cost, step, previous))

        for cell, direction in exits(source):
            first = _Step(cell, direction, STROKES[direction])
            consider(first, first, _joint_cost(source, first))

        came_from: dict[_Step, _Step] = {}
        while queue:
            _, cost, step, previous = heapq.heappop(queue)
            if step in came_from:
                continue
            came_from[step] = previous
            if _joins(step, target):
                return Line(border, _strokes_up_to(step, came_from))
            for following in _steps_after(step):
                if following not in came_from:
                    consider(following, step, cost)
        return None

    def _character_cost(self, cell: Cell, character: str, fixed: Collection[_Border]) -> float:
        """The cost of drawing a stroke or a bend in a cell. It is infinite if that is forbidden."""
        row, column = cell
        if row not in self._rows or column not in self._columns:
            return math.inf
        pushed = set()
        for spot in _spots_of_character(cell, character, self._has_full_boxes):
            if spot in self._box_spots or self._line_at.get(spot) in fixed:
                return math.inf
            if spot in self._line_at:
                pushed.add(self._line_at[spot])
        own_cost = BEND_COST if character == BEND else STROKE_COSTS[character]
        return own_cost + _PUSH_COST * len(pushed)


def _spots_of_box(box: Box) -> Iterator[_Spot]:
    for row, column in box.cells():
        yield from (("cell", row, column), ("side", row, column), ("side", row, column + 1))


def _spots_of_character(cell: Cell, character: str, has_full_boxes: bool) -> list[_Spot]:
    """The spots that a stroke or a bend takes. Having both sides keeps a blank on each."""
    row, column = cell
    spots = [("cell", row, column)]
    if character == BEND or (has_full_boxes and character != "-"):
        spots += [("side", row, column), ("side", row, column + 1)]
    if character == "\\":
        spots += [("corner", row, column), ("corner", row + 1, column + 1)]
    elif character == "/":
        spots += [("corner", row, column + 1), ("corner", row + 1, column)]
    return spots


def _steps_after(step: _Step) -> Iterator[_Step]:
    """Yield each way to go on: a stroke, or after a stroke a bend of up to a right angle."""
    cell = step.next_cell()
    yield _Step(cell, step.direction, STROKES[step.direction])
    if step.character != BEND:
        down, across = step.direction
        for turned in STROKES:
            if turned != step.direction and down * turned[0] + across * turned[1] >= 0:
                yield _Step(cell, turned, BEND)


def _distance(cell: Cell, box: Box) -> float:
    """The least that the strokes from a cell to a box could cost."""
    row, column = cell
    rows = max(0, box.top - row, row - (box.top + box.height - 1))
    columns = max(0, box.left - column, column - (box.left + box.width - 1))
    diagonals = min(rows, columns)
    straight_cost = (rows - diagonals) * STROKE_COSTS["|"]
    straight_cost += (columns - diagonals) * STROKE_COSTS["-"]
    return diagonals * STROKE_COSTS["/"] + straight_cost


def _gap(one: Box, other: Box) -> float:
    """The distance from the nearest cell of one box to another box."""
    return min(_distance(cell, other) for cell in one.cells())


def _joins(step: _Step, box: Box) -> bool:
    """True if a step is the last stroke of a line into a box."""
    row, column = step.next_cell()
    if step.character == BEND or row not in box.rows or column not in box.columns:
        return False
    return box.accepts_line(row, step.direction)


def _joint_cost(box: Box, step: _Step) -> float:
    """The extra cost of joining a box with this stroke."""
    _, column = step.cell
    is_at_side = column in (box.columns[0], box.columns[-1])
    if box.shape == "full" and step.character == "|" and is_at_side:
        return _ALONG_SIDE_COST
    return 0


def _strokes_up_to(step: _Step, came_from: Mapping[_Step, _Step]) -> dict[Cell, str]:
    """The characters of the line that ends with this step. Its first step came from itself."""
    strokes = {step.cell: step.character}
    while came_from[step] != step:
        step = came_from[step]
        strokes[step.cell] = step.character
    return strokes
