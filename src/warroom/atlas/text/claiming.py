"""Handing out the tiles of a grid to regions, so that only neighbours ever touch."""

import heapq
from collections.abc import Mapping
from itertools import product

from warroom.asciimap.picture import Cell
from warroom.atlas.geography import Geography

# The cost of a step in each direction. A row is about as tall as two columns are wide.
_STEPS = {(0, -1): 1, (0, 1): 1, (-1, 0): 2, (1, 0): 2}


def _tiles_at(cell: Cell) -> list[Cell]:
    """The four tiles that meet at a cell of the picture."""
    row, column = cell
    return [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)]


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
        # Impassable land may touch anything.
        places = geography.places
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

    def _may_take(self, tile: Cell, key: str) -> bool:
        if tile in self._tiles:
            return self._tiles[tile] == key
        row, column = tile
        if not (0 <= row < self._height and 0 <= column < self._width):
            return False
        around = product((row - 1, row, row + 1), (column - 1, column, column + 1))
        return self._may_touch[key].issuperset(filter(None, map(self._tiles.get, around)))

    def spread(self, slowness: Mapping[str, int], most_cost: float) -> None:
        """Let every region grow from its cells, with each step costing `slowness` times as much."""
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
                if (cell, key) not in tried:
                    tried.add((cell, key))
                    heapq.heappush(queue, (cost + step_cost * slowness[key], cell, key))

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
