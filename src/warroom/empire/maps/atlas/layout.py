"""Choosing the part of the world that a map shows, and how large its sectors are."""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import NamedTuple

from warroom.diagnostics.limits import PICTURE_SIDE
from warroom.empire.maps.atlas.lattice import Cell, Lattice, Window
from warroom.empire.maps.grid_map import visible_range
from warroom.empire.model.dialects import DIALECTS
from warroom.empire.model.grid import Coordinates, Grid

# The sizes of the symbols on a map are given for sectors of this width.
_USUAL_PITCH = 104
_CLOSE_UP_PITCH = 330
_CLOSE_UP_SCALE = 1.2
# Sectors shrink to keep a map this wide, until their text would become too small.
_WANTED_SIDE = 1600
_LEAST_FULL_PITCH = 78
_MEDIUM_PITCH = 36
_SMALL_PITCH = 14
_TINY_PITCH = 4
# The most sectors along either side of a map, for each size.
_MOST_IN_FULL = 40
_MOST_IN_MEDIUM = 80
_MOST_IN_SMALL = 300


class Detail(Enum):
    """How much there is room for in a sector."""

    CLOSE_UP = auto()  # all its numbers
    FULL = auto()  # two lines of text, badges, and arrows with labels
    MEDIUM = auto()  # one short line of text, badges, and plain arrows
    SMALL = auto()  # one character, and plain arrows


class Layout(NamedTuple):
    """What all the layers and frames of a map have in common.

    `places` has the coordinates of each cell that is drawn as a sector, and `keys` has their names.
    """

    lattice: Lattice
    detail: Detail
    places: Mapping[Cell, Coordinates]
    keys: Mapping[Cell, str]

    @property
    def is_roomy(self) -> bool:
        """True if the sectors have room for the labels of arrows."""
        return self.detail in (Detail.CLOSE_UP, Detail.FULL)

    @property
    def scale(self) -> float:
        """The size of symbols, as a multiple of their usual size."""
        if self.detail is Detail.CLOSE_UP:
            return _CLOSE_UP_SCALE
        return self.lattice.pitch / _USUAL_PITCH


def window_over(grid: Grid, extent: Collection[Coordinates]) -> Window:
    """The rows and columns that cover some sectors, with a margin if the world has room for one."""
    rows = visible_range((row for row, _ in extent), grid.height, PICTURE_SIDE.most)
    columns = visible_range((column for _, column in extent), grid.width, PICTURE_SIDE.most)
    return Window(grid, rows, columns)


def lay_out(grid: Grid, extent: Collection[Coordinates]) -> Layout:
    """The layout of a map that covers some sectors, or the origin if there are none."""
    window = window_over(grid, extent or [(0, 0)])
    side = max(window.sectors_across, len(window.rows))
    if side <= _MOST_IN_FULL:
        detail = Detail.FULL
        pitch = max(min(int(_WANTED_SIDE / side), _USUAL_PITCH), _LEAST_FULL_PITCH)
    elif side <= _MOST_IN_MEDIUM:
        detail, pitch = Detail.MEDIUM, _MEDIUM_PITCH
    else:
        detail = Detail.SMALL
        pitch = max(min(int(_SMALL_PITCH * _MOST_IN_SMALL / side), _SMALL_PITCH), _TINY_PITCH)
    return _layout(Lattice(window, pitch), detail, window.place(extent))


def lay_out_close_up(grid: Grid, centre: Coordinates) -> Layout:
    """The layout of one sector and its neighbours."""
    row, column = centre
    offsets = [(0, 0), *DIALECTS[grid.dialect].directions.values()]
    reach = max(across for _, across in offsets)
    window = Window(grid, range(row - 1, row + 2), range(column - reach, column + reach + 1))
    cells = sorted((row + down, column + across) for down, across in offsets)
    places = {cell: grid.wrap(*cell) for cell in cells}
    return _layout(Lattice(window, _CLOSE_UP_PITCH), Detail.CLOSE_UP, places)


def _layout(lattice: Lattice, detail: Detail, places: Mapping[Cell, Coordinates]) -> Layout:
    grid = lattice.window.grid
    keys = {cell: grid.label(coordinates) for cell, coordinates in places.items()}
    return Layout(lattice, detail, places, keys)
