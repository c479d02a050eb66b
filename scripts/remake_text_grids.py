"""Remake the stored text grids of the built-in boards that are not drawn tile by tile.

Each is sampled from the board's stored regions, in such a way that no false border appears.

Usage: python scripts/remake_text_grids.py
"""

import math
import random
from collections import Counter
from itertools import groupby, product
from pathlib import Path

import shapely

from warroom.asciimap.picture import Cell
from warroom.atlas.geography import Border
from warroom.atlas.lookup import regions_of
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER
from warroom.atlas.text.claiming import Claims
from warroom.atlas.text.grid import Grid
from warroom.atlas.text.placing import LABEL_HEIGHT, label_areas, label_width
from warroom.canvas.canvas import Area
from warroom.canvas.shapes import Point
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.geography import geography

FOLDER = Path(__file__).parent.parent / "src" / "warroom" / "atlas" / "text" / "boards"
# The rows and columns of tiles.
SIZES = {"ancmed": (54, 129), "modern": (92, 159), "pure": (24, 59)}
ATTEMPTS = 60
# How far a region may spread beyond its outline.
OVERFLOW = 8
# How far a label may move from its spot, in rows.
LABEL_REACH = 4


class Sampler:
    """Makes the grid of one board."""

    def __init__(self, name: str) -> None:
        self.board = geography(built_in.board(name))
        self.regions = regions_of(self.board)
        self.height, self.width = SIZES[name]
        self.sample = self.keys_at_cells()

    def cell_at(self, point: Point) -> Cell:
        x, y = point
        row = round(y / self.regions.height * self.height)
        return row, round(x / self.regions.width * self.width)

    def keys_at_cells(self) -> dict[Cell, str]:
        cells = list(product(range(self.height + 1), range(self.width + 1)))
        xs = [column / self.width * self.regions.width for _, column in cells]
        ys = [row / self.height * self.regions.height for row, _ in cells]
        sample = {}
        for key, rings in self.regions.rings.items():
            ground = shapely.Polygon()
            for ring in rings:
                ground = ground.symmetric_difference(shapely.make_valid(shapely.Polygon(ring)))
            for cell, is_inside in zip(cells, shapely.intersects_xy(ground, xs, ys), strict=True):
                if is_inside:
                    sample[cell] = key
        return sample

    def claim_label(self, claims: Claims, key: str) -> Cell:
        """Claim the free area that lies most within the region's outline, and return its middle."""
        width = label_width(key, self.board.places[key])
        row, column = self.cell_at(self.regions.spots[key].piece)

        def cost(area: Area) -> tuple[int, int]:
            rows = range(area.top - 1, area.top + area.height + 1)
            cells = product(rows, range(area.left - 1, area.left + width + 1))
            outside = sum(self.sample.get(cell) != key for cell in cells)
            return outside, abs(area.top - row) * 2 + abs(area.left + width // 2 - column)

        tops = range(row - LABEL_REACH, row + LABEL_REACH)
        lefts = range(column - width - 2 * LABEL_REACH, column + 2 * LABEL_REACH)
        areas = [Area(top, left, LABEL_HEIGHT, width) for top, left in product(tops, lefts)]
        for area in sorted(areas, key=cost):
            if claims.claim_area(area, key):
                return area.top, area.left + width // 2
        raise SystemExit(f"there is no room for {key}: give the board a larger size")

    def attempt(self, joined: dict[Border, Cell]) -> Grid:
        """Make a grid. `joined` has the borders to claim first, each with a cell to cross at."""
        claims = Claims(self.board, self.height, self.width)
        sizes = Counter(self.sample.values())
        smallest_first = sorted(self.board.places, key=lambda key: (sizes[key], key))
        middles = {key: self.claim_label(claims, key) for key in smallest_first}
        for (first, second), crossing in joined.items():
            claims.join(first, second, [middles[first], crossing, middles[second]])
        claims.spread(math.inf, lambda cell, key: self.sample.get(cell) == key)
        claims.spread(OVERFLOW, lambda cell, _: self.sample.get(cell) in self.board.places)
        claims.close_gaps()

        tiles = claims.rows(NO_MANS_LAND)
        for row, column in product(range(self.height), range(self.width)):
            if tiles[row][column] == NO_MANS_LAND and self.sample.get((row, column)) == OPEN_WATER:
                tiles[row][column] = OPEN_WATER
        return Grid(tiles)

    def crossing(self, border: Border, chance: random.Random) -> Cell:
        """A random cell on the line where two regions meet."""
        lines = [edge.line for edge in self.regions.edges if set(edge.keys) == set(border)]
        point = shapely.MultiLineString(lines).interpolate(chance.random(), normalized=True)
        return self.cell_at((point.x, point.y))

    def best_grid(self) -> Grid:
        """Try again and again, each time joining the borders that were missing."""
        wanted = self.board.borders - {one.border for one in self.regions.connectors}
        chance = random.Random(0)
        joined = {}
        attempts = []
        for _ in range(ATTEMPTS):
            attempts.append(self.attempt(joined))
            missing = sorted(wanted - attempts[-1].drawn_borders)
            if not missing:
                break
            older = {border: cell for border, cell in joined.items() if border not in missing}
            joined = {border: self.crossing(border, chance) for border in missing} | older
        grid = max(attempts, key=lambda grid: len(grid.drawn_borders & wanted))
        return Grid(grid.tiles, captions=self.coast_captions(grid))

    def coast_captions(self, grid: Grid) -> list[tuple[Cell, str]]:
        """The name of each split coast, at the free cells that are nearest to its spot."""
        areas = label_areas(grid, self.board)
        captions = []
        for key, spots in self.regions.spots.items():
            top, _, height, _ = areas[key]
            inside = grid.cells[key]
            free = [
                (row, column)
                for row, column in sorted(inside)
                if (row, column + 1) in inside and not top <= row <= top + height
            ]
            for name, coast in spots.coasts.items():
                spot = self.cell_at(coast.piece)
                captions.append((min(free, key=lambda cell: math.dist(cell, spot)), name.lower()))
        return captions


def file_text(name: str, grid: Grid) -> str:
    lines = [f"# The {name} board, made by scripts/remake_text_grids.py.", ""]
    for row in grid.tiles:
        words = []
        end = 0
        for key, run in groupby(row):
            end += len(list(run))
            words.append(f"{key} {end}")
        lines.append(" ".join(words))
    lines += [f"caption {row},{column} {text}" for (row, column), text in grid.captions]
    return "\n".join(lines) + "\n"


def main() -> None:
    for name in SIZES:
        grid = Sampler(name).best_grid()
        (FOLDER / f"{name}.txt").write_text(file_text(name, grid))


if __name__ == "__main__":
    main()
