"""The arrays that hold a layout in progress, and the meanings of their rows and columns."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from warroom.layout.annealing.compiling import compiled, inlined

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

# A direction is a number from 0 to 7, clockwise from east. DOWN and ACROSS give the step for each.
DIRECTIONS = 8
DOWN = (0, 1, 1, 1, 0, -1, -1, -1)
ACROSS = (1, 1, 0, -1, -1, -1, 0, 1)
HALF_TURN = 4

# The layers of `Workspace.occupancy`. Two things clash if they occupy the same place in a layer.
OCCUPANCY_LAYERS = 4
# The cell itself.
CELL_ITSELF = 0
# The left side of the cell. Whatever needs a blank on each side occupies both of its sides.
LEFT_SIDE = 1
# The top left corner of the cell. Two diagonal lines can cross there without sharing a cell.
TOP_LEFT_CORNER = 2
# A box together with the row below it and the column to its right, which keeps boxes apart.
BOX_AND_MARGIN = 3

# The columns of `Workspace.lines`: a line's first cell, then the direction and the length of each
# of its two arms. The second length is 0 if the line is straight, and the first if it is not drawn.
LINE_FIELDS = 6
ROW, COLUMN, DIRECTION, LENGTH, SECOND_DIRECTION, SECOND_LENGTH = range(LINE_FIELDS)
# The columns of `Workspace.exits` are ROW, COLUMN and DIRECTION too.
EXIT_FIELDS = 3
# The columns of `Workspace.edge_ends`.
FIRST_END = 0
SECOND_END = 1

# The number of unused cells on every side of the grid, so that no index needs a bounds check.
PADDING = 2
COMPACT_HEIGHT = 2
# This fills the unused end of a row of box numbers.
NO_BOX = -1


class Workspace(NamedTuple):
    """The arrays that hold a layout in progress. Boxes and edges are known by their numbers."""

    # [layer, row, column]: how many things occupy each place.
    occupancy: Ints
    # [box, ROW or COLUMN]: the top left cell of each box.
    positions: Ints
    # [edge, field]: the line that is drawn for each edge.
    lines: Ints
    # [edge, end]: the two boxes that each edge joins.
    edge_ends: Ints
    # The edges of box `n` are `edges_by_box[edge_offsets[n] : edge_offsets[n + 1]]`.
    edge_offsets: Ints
    edges_by_box: Ints
    # [box, exit, field]: the ways for a line to leave each box, relative to its top left cell.
    exits: Ints
    # [box, triangle, corner]: the other two corners of each triangular face that a box is in, in
    # the order that gives a positive area unless the triangle is inside out.
    triangles: Ints
    box_height: int
    box_widths: Ints
    # [row, column, direction]: the last ray from a first end that arrived at each cell in each
    # direction. It is stamped with the number of its search, so the arrays never need clearing.
    ray_stamps: Ints
    ray_lengths: Ints
    ray_costs: Floats
    # The number of the current search for a line. It is in an array so that it can be changed.
    search_number: Ints


@inlined
def is_horizontal(direction: int) -> bool:
    return direction % HALF_TURN == 0


@inlined
def is_diagonal(direction: int) -> bool:
    return direction % 2 != 0


@compiled
def is_drawn(lines: Ints, edge: int) -> bool:
    """True if an edge has a line."""
    return bool(lines[edge, LENGTH] != 0)


@inlined
def end_of_first_arm(line: Ints) -> tuple[int, int]:
    """The cell after a line's first arm, which is where it bends if it does."""
    direction = line[DIRECTION]
    row = line[ROW] + DOWN[direction] * line[LENGTH]
    column = line[COLUMN] + ACROSS[direction] * line[LENGTH]
    return row, column
