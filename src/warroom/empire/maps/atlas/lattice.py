"""Where the hexagons or squares of a map lie, and the lines along their sides."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from warroom.canvas.shapes import Point, Polyline, Rectangle
from warroom.empire.model.dialects import WOLFPACK, Offset
from warroom.empire.model.grid import Coordinates, Grid

# A row and a column of a map. Unlike coordinates, they do not wrap at the world's edge.
Cell: TypeAlias = tuple[int, int]
# One side of a cell, going clockwise round that cell.
Side: TypeAlias = tuple[Point, Point]

# Corners are in steps across and down from the centre. The neighbours are in the same clockwise
# order: the first lies beyond the side from the first corner to the second.
_HEXAGON_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_HEXAGON_NEIGHBOURS = tuple(WOLFPACK.directions.values())
_SQUARE_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_SQUARE_NEIGHBOURS = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Window(NamedTuple):
    """The rows and columns that a map shows. They may run across the world's edge."""

    grid: Grid
    rows: range
    columns: range

    @property
    def sectors_across(self) -> float:
        """The width in sectors. Hexagons stand in every other column."""
        return (len(self.columns) + 1) / 2 if self.grid.is_hex else len(self.columns)

    def has(self, cell: Cell) -> bool:
        """True if a cell is on the map."""
        return cell[0] in self.rows and cell[1] in self.columns

    def cells(self) -> list[Cell]:
        """Every cell of the map, row by row."""
        cells = ((row, column) for row in self.rows for column in self.columns)
        return [cell for cell in cells if self.grid.has_sector(*cell)]

    def cell_of(self, coordinates: Coordinates) -> Cell | None:
        """Where a sector is on the map, or None if it is not there."""
        row = self.rows.start + (coordinates[0] - self.rows.start) % self.grid.height
        column = self.columns.start + (coordinates[1] - self.columns.start) % self.grid.width
        if row < self.rows.stop and column < self.columns.stop:
            return row, column
        return None

    def place(self, sectors: Iterable[Coordinates]) -> dict[Cell, Coordinates]:
        """Those of some sectors that are on the map, by cell and row by row."""
        placed = {}
        for coordinates in sectors:
            cell = self.cell_of(coordinates)
            if cell is not None:
                placed[cell] = coordinates
        return dict(sorted(placed.items()))


class Lattice:
    """The geometry of a window. `pitch` is the distance between the centres of two neighbours."""

    def __init__(self, window: Window, pitch: int) -> None:
        self.window = window
        self.pitch = pitch
        self.is_hex = window.grid.is_hex
        self._step_across = pitch / 2
        corners: tuple[tuple[int, int], ...]
        self._neighbours: tuple[Offset, ...]
        if self.is_hex:
            # Quarters are exact as floats, so that neighbours have exactly the same corners.
            self._step_down = round(4 * pitch / math.sqrt(12)) / 4
            self.column_width = self._step_across
            self.row_height = 3 * self._step_down
            corners, self._neighbours = _HEXAGON_CORNERS, _HEXAGON_NEIGHBOURS
        else:
            self._step_down = pitch / 2
            self.column_width = self.row_height = pitch
            corners, self._neighbours = _SQUARE_CORNERS, _SQUARE_NEIGHBOURS
        self._corners = [(x * self._step_across, y * self._step_down) for x, y in corners]
        self._half_height = max(y for _, y in self._corners)
        self._rings: dict[Cell, Polyline] = {}

    @property
    def bounds(self) -> Rectangle:
        """The smallest rectangle that holds every cell."""
        width = (len(self.window.columns) - 1) * self.column_width + self.pitch
        height = (len(self.window.rows) - 1) * self.row_height + 2 * self._half_height
        return Rectangle(0, 0, width, height)

    def centre(self, cell: Cell) -> Point:
        """The middle of a cell."""
        x = (cell[1] - self.window.columns.start) * self.column_width + self._step_across
        y = (cell[0] - self.window.rows.start) * self.row_height + self._half_height
        return x, y

    def ring(self, cell: Cell) -> Polyline:
        """The corners of a cell, clockwise."""
        if cell not in self._rings:
            x, y = self.centre(cell)
            self._rings[cell] = tuple([(x + right, y + down) for right, down in self._corners])
        return self._rings[cell]

    def ring_around(self, centre: Point, width: float) -> Polyline:
        """The shape of a cell at any place and size."""
        x, y = centre
        scale = width / self.pitch
        return tuple((x + right * scale, y + down * scale) for right, down in self._corners)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that share a side with a cell. Some may be off the map."""
        row, column = cell
        return [(row + down, column + across) for down, across in self._neighbours]

    def sides(self, cells: Iterable[Cell]) -> Iterator[tuple[Cell, Cell, Side]]:
        """Yield each side of some cells, with its cell and the neighbour that lies beyond it."""
        for cell in cells:
            ring = self.ring(cell)
            sides = zip(ring, ring[1:] + ring[:1], strict=True)
            for neighbour, side in zip(self.neighbours(cell), sides, strict=True):
                yield cell, neighbour, side

    def pieces(self, cells: Collection[Cell]) -> list[list[Cell]]:
        """Split some cells into the groups that are joined by their sides."""
        pieces = []
        unvisited = set(cells)
        for start in cells:
            if start not in unvisited:
                continue
            unvisited.remove(start)
            piece = [start]
            # The piece grows while it is being read.
            for cell in piece:
                joined = [other for other in self.neighbours(cell) if other in unvisited]
                unvisited.difference_update(joined)
                piece += joined
            pieces.append(piece)
        return pieces

    def outline(self, cells: Iterable[Cell]) -> tuple[Polyline, ...]:
        """The rings that enclose some cells. Each ends where it starts."""
        inside = set(cells)
        sides = self.sides(sorted(inside))
        return join(side for _, neighbour, side in sides if neighbour not in inside)


def join(sides: Iterable[Side]) -> tuple[Polyline, ...]:
    """Join sides into long lines, wherever one starts at the end of another."""
    ends_from: dict[Point, list[Point]] = defaultdict(list)
    all_ends = set()
    for start, end in sides:
        ends_from[start].append(end)
        all_ends.add(end)

    lines = []
    # A line that is not a ring must be followed from its start, so those points are taken first.
    for start in sorted(ends_from, key=all_ends.__contains__):
        while ends_from[start]:
            line = [start]
            while ends := ends_from.get(line[-1]):
                line.append(ends.pop())
            lines.append(tuple(line))
    return tuple(lines)
