"""Handing out the tiles of a grid to regions, so that only neighbours ever touch."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

from warroom.asciimap.picture import Cell
from warroom.atlas.geography import Geography
from warroom.canvas.canvas import Area

# The cost of a step in each direction. A row is about as tall as two columns are wide.
_STEPS = {(0, -1): 1, (0, 1): 1, (-1, 0): 2, (1, 0): 2}
# Seas spread faster than land, so that they fill the edges of the map.
_SLOWNESS = {"sea": 1, "land": 2, "impassable": 6}


def _tiles_at(cell: Cell) -> list[Cell]:
    """The four tiles that meet at a cell of the picture."""
    row, column = cell
    return [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)]


def _steps(points: Sequence[Cell]) -> Iterator[Cell]:
    """Yield a path through the points, in which each cell is beside, above or below the last."""
    yield points[0]
    for (row, column), (last_row, last_column) in pairwise(points):
        while (row, column) != (last_row, last_column):
            if abs(last_column - column) > abs(last_row - row):
                column += 1 if last_column > column else -1
            else:
                row += 1 if last_row > row else -1
            yield row, column


class Claims:
    """A grid of tiles that is being filled. `inside` has the key for each cell that is claimed.

    A region claims a cell of the picture by taking the four tiles around it. So it is never too
    narrow to be seen.
    """

    def __init__(self, geography: Geography, height: int, width: int) -> None:
        self.inside: dict[Cell, str] = {}
        self._height = height
        self._width = width
        self._tiles: dict[Cell, str] = {}
        places = geography.places
        self._slowness = {key: _SLOWNESS[place.terrain] for key, place in places.items()}
        # Impassable land may touch anything.
        impassable = {key for key, place in places.items() if place.terrain == "impassable"}
        self._may_touch = {key: {key, *impassable} for key in places}
        self._may_touch.update({key: set(places) for key in impassable})
        for one, other in geography.borders:
            self._may_touch[one].add(other)
            self._may_touch[other].add(one)

    def claim(self, cell: Cell, key: str) -> bool:
        """Put a cell inside a region, if that is allowed. Returns True if it is now inside."""
        tiles = _tiles_at(cell)
        if not all(self._may_take(tile, key) for tile in tiles):
            return False
        self._tiles.update(dict.fromkeys(tiles, key))
        self.inside[cell] = key
        return True

    def claim_area(self, area: Area, key: str) -> bool:
        """Claim every cell of a rectangle, or none of them."""
        rows = range(area.top, area.top + area.height)
        cells = list(product(rows, range(area.left, area.left + area.width)))
        if not all(self._may_take(tile, key) for cell in cells for tile in _tiles_at(cell)):
            return False
        for cell in cells:
            self.claim(cell, key)
        return True

    def join(self, first: str, second: str, points: Sequence[Cell]) -> None:
        """Let two regions claim a path from its ends until they meet. The faster one takes more."""
        path = list(_steps(points))
        total_slowness = self._slowness[first] + self._slowness[second]
        share = len(path) * self._slowness[second] // total_slowness
        tips = {}
        # If either is stopped early, the other goes on as far as it can.
        for key, cells in ((first, path[:share]), (second, path[::-1]), (first, path)):
            for cell in cells:
                if not self.claim(cell, key):
                    break
                tips[key] = cell
        # Both tips are widened, so that the border between them is long enough to see.
        for down, across in _STEPS:
            for key, (row, column) in tips.items():
                self.claim((row + down, column + across), key)

    def _may_take(self, tile: Cell, key: str) -> bool:
        if tile in self._tiles:
            return self._tiles[tile] == key
        row, column = tile
        if not (0 <= row < self._height and 0 <= column < self._width):
            return False
        around = product((row - 1, row, row + 1), (column - 1, column, column + 1))
        return self._may_touch[key].issuperset(filter(None, map(self._tiles.get, around)))

    def spread(
        self, most_cost: float, may_enter: Callable[[Cell, str], bool] | None = None
    ) -> None:
        """Let all the regions grow at the same time, until their steps cost too much."""
        queue = [(0, cell, key) for cell, key in self.inside.items()]
        heapq.heapify(queue)
        tried = set(self.inside.items())
        while queue:
            cost, (row, column), key = heapq.heappop(queue)
            if cost > most_cost:
                break
            if not self.claim((row, column), key):
                continue
            for (down, across), step_cost in _STEPS.items():
                cell = (row + down, column + across)
                if (cell, key) not in tried and (may_enter is None or may_enter(cell, key)):
                    tried.add((cell, key))
                    heapq.heappush(queue, (cost + step_cost * self._slowness[key], cell, key))

    def close_gaps(self) -> None:
        """Give away the tiles between two regions where there was no room to claim a cell."""
        for row, column in product(range(self._height), range(self._width)):
            if (row, column) in self._tiles:
                continue
            for down, across in _STEPS:
                key = self._tiles.get((row + down, column + across))
                if key is None or self._is_free((row - down, column - across)):
                    continue
                if self._may_take((row, column), key):
                    self._tiles[row, column] = key
                    break

    def _is_free(self, tile: Cell) -> bool:
        row, column = tile
        return 0 <= row < self._height and 0 <= column < self._width and tile not in self._tiles

    def rows(self, filler: str) -> list[list[str]]:
        """The key of each tile, with `filler` for those that no region has."""
        return [
            [self._tiles.get((row, column), filler) for column in range(self._width)]
            for row in range(self._height)
        ]
