"""The first cells of each place: a spot at its middle, and an arm towards each neighbour."""

from collections import Counter
from itertools import pairwise

import numpy as np

from warroom.atlas.geography import Border, Geography
from warroom.atlas.grow.grid import Grid
from warroom.atlas.grow.ground import PADDING_HOLDER, UNCLAIMED, Ground
from warroom.atlas.grow.sketch import Sketch
from warroom.atlas.polylines import exact_distance
from warroom.canvas.shapes import Point, Polyline

# These lengths are in multiples of the usual distance between neighbours. The first two are the
# room between the frame and the nearest middle.
_MARGIN = 0.95
_MARGIN_WITHOUT_SEAS = 1.25
# A border is left to a connector if it is longer than this and has no line in the picture,
_LONGEST_NEW_WAY = 4.5
# or if it is longer than this and is the only one between two continents.
_LONGEST_ISTHMUS = 2.0
# Where land borders a sea, the land's arm is no longer than this.
_LONGEST_HEADLAND = 0.5

# In cells.
_ARM_WIDTH = 4.5
_SEVERAL_HOLDERS = -1


def seeded_ground(geography: Geography, sketch: Sketch, spacing: float) -> Ground:
    """Ground on which every place is in one piece, and touches only places that it borders."""
    margin = spacing * (_MARGIN if geography.has_seas else _MARGIN_WITHOUT_SEAS)
    grid, sketch = _framed(sketch, margin)
    ground = Ground(geography, grid)
    seeds = _Seeds(ground, spacing)
    for key, point in sketch.middles.items():
        seeds.add_middle(ground.numbers[key], grid.cell_at(point))

    def line_of(border: Border) -> Polyline:
        first, second = border
        return sketch.lines.get(border) or (sketch.middles[first], sketch.middles[second])

    def continents(border: Border) -> frozenset[str]:
        return frozenset(geography.places[key].group for key in border)

    def is_sea_lane(border: Border) -> bool:
        is_only_link = len(continents(border)) == 2 and links[continents(border)] == 1
        return is_only_link and lengths[border] > _LONGEST_ISTHMUS * spacing

    links = Counter(map(continents, geography.borders))
    lengths = {border: _length(line_of(border)) for border in geography.borders}
    shortest_first = sorted(lengths, key=lambda border: (lengths[border], border))
    wanted = [border for border in shortest_first if not is_sea_lane(border)]
    longest = _LONGEST_NEW_WAY * spacing
    drawn = [border for border in wanted if border in sketch.lines]
    listed = [one for one in wanted if one not in sketch.lines and lengths[one] <= longest]
    for borders in (drawn, listed):
        blocked = []
        for border in borders:
            first, second = (ground.numbers[key] for key in border)
            if not seeds.join(first, second, grid.cells_along(line_of(border))):
                blocked.append((first, second, int(max(longest, lengths[border]))))
        for first, second, most_steps in blocked:
            seeds.join(first, second, seeds.find_way(first, second, most_steps))
    ground.holders[:] = seeds.holders
    # Long arms need room of their own, or else they would stay thin.
    for_arms = _ARM_WIDTH * ground.areas()[ground.places]
    ground.wanted_areas[ground.places] = np.maximum(ground.wanted_areas[ground.places], for_arms)
    return ground


def _length(line: Polyline) -> float:
    # `sum` rounds differently from Python 3.12 on.
    length = 0.0
    for start, end in pairwise(line):
        length += exact_distance(start, end)
    return length


def _framed(sketch: Sketch, margin: float) -> tuple[Grid, Sketch]:
    """A grid that has room for a sketch, and the sketch moved onto it."""
    middles = np.array(list(sketch.middles.values()))
    on_lines = np.array([*middles, *(point for line in sketch.lines.values() for point in line)])
    left, top = np.minimum(middles.min(axis=0) - margin, on_lines.min(axis=0) - 8).tolist()
    right, bottom = np.maximum(middles.max(axis=0) + margin, on_lines.max(axis=0) + 8).tolist()

    def moved(point: Point) -> Point:
        return point[0] - left, point[1] - top

    return Grid(right - left, bottom - top), Sketch(
        {key: moved(point) for key, point in sketch.middles.items()},
        {border: tuple(map(moved, line)) for border, line in sketch.lines.items()},
    )


class _Seeds:
    """The cells that have been given out so far. Lists are faster than arrays for single cells."""

    def __init__(self, ground: Ground, spacing: float) -> None:
        self.holders: list[int] = ground.holders.tolist()
        # For each cell, who holds it or a cell next to it.
        self._near = list(self.holders)
        self._cells_of: dict[int, list[int]] = {}
        self._steps: list[int] = ground.grid.steps.tolist()
        self._is_water = ground.is_water
        self._longest_headland = round(_LONGEST_HEADLAND * spacing)

    def add_middle(self, holder: int, cell: int) -> None:
        """Give a place its first cells."""
        self._cells_of[holder] = []
        self._claim(holder, [cell, *(cell + step for step in self._steps)])

    def join(self, first: int, second: int, way: list[int]) -> bool:
        """Share out a chain of cells from one place to another, unless a third place is near it."""
        if not way:
            return False
        start = max(index for index, cell in enumerate(way) if self.holders[cell] == first)
        end = next((i for i in range(start, len(way)) if self.holders[way[i]] == second), None)
        if end is None:
            return False
        between = way[start + 1 : end]
        if not all(self._is_clear(cell, first, second) for cell in between):
            return False

        split = len(way) // 2
        if self._is_water[second] and not self._is_water[first]:
            split = min(split, self._longest_headland)
        elif self._is_water[first] and not self._is_water[second]:
            split = max(split, len(way) - self._longest_headland)
        split = min(max(split, start + 1), end)
        self._claim(first, way[start + 1 : split])
        self._claim(second, [cell for cell in way[split:end] if self.holders[cell] == UNCLAIMED])
        return True

    def find_way(self, first: int, second: int, most_steps: int) -> list[int]:
        """The shortest clear chain of cells from one place to another, or none."""
        front = self._cells_of[first]
        came_from: dict[int, int | None] = dict.fromkeys(front)
        for _ in range(most_steps):
            next_front = []
            for cell in front:
                for step in self._steps:
                    onward = cell + step
                    if onward in came_from:
                        continue
                    came_from[onward] = cell
                    if self.holders[onward] == second:
                        return _way_to(onward, came_from)
                    if self._is_clear(onward, first, second):
                        next_front.append(onward)
            front = next_front
        return []

    def _is_clear(self, cell: int, first: int, second: int) -> bool:
        """True if a cell is on the map, and no place but these two has it or a cell next to it."""
        near = self._near[cell]
        if near != _SEVERAL_HOLDERS:
            return near in (UNCLAIMED, first, second)
        allowed = (UNCLAIMED, PADDING_HOLDER, first, second)
        return all(self.holders[cell + step] in allowed for step in (0, *self._steps))

    def _claim(self, holder: int, cells: list[int]) -> None:
        self._cells_of[holder] += cells
        for cell in cells:
            self.holders[cell] = holder
            for step in (0, *self._steps):
                near = self._near[cell + step]
                if near == UNCLAIMED:
                    self._near[cell + step] = holder
                elif near not in (holder, PADDING_HOLDER):
                    self._near[cell + step] = _SEVERAL_HOLDERS


def _way_to(end: int, came_from: dict[int, int | None]) -> list[int]:
    way = [end]
    while (previous := came_from[way[-1]]) is not None:
        way.append(previous)
    return way[::-1]
