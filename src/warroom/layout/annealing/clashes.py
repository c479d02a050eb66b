"""Putting boxes and lines on the grid, taking them off it, and counting their clashes.

Each `occupy` function takes a `change`, which is ADD, REMOVE or LOOK, and returns the number of
clashes that this makes, ends, or would make.
"""

from warroom.layout.annealing.compiling import compiled, inlined
from warroom.layout.annealing.workspace import (
    ACROSS,
    BOX_AND_MARGIN,
    CELL_ITSELF,
    COLUMN,
    COMPACT_HEIGHT,
    DIRECTION,
    DOWN,
    LEFT_SIDE,
    LENGTH,
    ROW,
    SECOND_DIRECTION,
    SECOND_LENGTH,
    TOP_LEFT_CORNER,
    Ints,
    Workspace,
    end_of_first_arm,
    is_diagonal,
    is_drawn,
    is_horizontal,
)

# What to do to the occupancy while counting clashes.
ADD = 1
REMOVE = -1
LOOK = 0

# An edge that has no line counts as this many clashes.
UNDRAWN_CLASHES = 5
# Two diagonals that cross between cells count as this many.
_DIAGONAL_CROSSING_CLASHES = 2


@inlined
def stroke_needs_space(direction: int, box_height: int) -> bool:
    """True if a stroke needs a blank on each side. A compact box is too small to allow that."""
    return not is_horizontal(direction) and box_height != COMPACT_HEIGHT


@inlined
def _occupy(occupancy: Ints, layer: int, row: int, column: int, change: int) -> int:
    """Occupy one place in one layer. Everything else that is there is a clash."""
    occupancy[layer, row, column] += change
    occupants = int(occupancy[layer, row, column])
    if change == ADD:
        return occupants - 1
    return occupants


@inlined
def occupy_stroke(occupancy: Ints, row: int, column: int, needs_space: bool, change: int) -> int:
    """Occupy one cell of a line."""
    clashes = _occupy(occupancy, CELL_ITSELF, row, column, change)
    if needs_space:
        clashes += _occupy(occupancy, LEFT_SIDE, row, column, change)
        clashes += _occupy(occupancy, LEFT_SIDE, row, column + 1, change)
    return clashes


@inlined
def occupy_step(occupancy: Ints, row: int, column: int, direction: int, change: int) -> int:
    """Occupy the corner that a line passes through on its way into a cell, if it is diagonal."""
    if not is_diagonal(direction):
        return 0
    corner_row = max(row, row - DOWN[direction])
    corner_column = max(column, column - ACROSS[direction])
    crossings = _occupy(occupancy, TOP_LEFT_CORNER, corner_row, corner_column, change)
    return _DIAGONAL_CROSSING_CLASHES * crossings


@inlined
def occupy_arm(
    work: Workspace, row: int, column: int, direction: int, length: int, change: int
) -> int:
    """Occupy a straight run of strokes, with the steps into it and out of it."""
    needs_space = stroke_needs_space(direction, work.box_height)
    clashes = occupy_step(work.occupancy, row, column, direction, change)
    for _ in range(length):
        clashes += occupy_stroke(work.occupancy, row, column, needs_space, change)
        row += DOWN[direction]
        column += ACROSS[direction]
        clashes += occupy_step(work.occupancy, row, column, direction, change)
    return clashes


@compiled
def occupy_line(work: Workspace, edge: int, change: int) -> int:
    """Add an edge's line to the grid or remove it, and return its number of clashes."""
    if not is_drawn(work.lines, edge):
        return UNDRAWN_CLASHES
    line = work.lines[edge]
    clashes = occupy_arm(work, line[ROW], line[COLUMN], line[DIRECTION], line[LENGTH], change)
    if line[SECOND_LENGTH] != 0:
        row, column = end_of_first_arm(line)
        # A bend always needs a blank on each side.
        clashes += occupy_stroke(work.occupancy, row, column, True, change)
        direction = line[SECOND_DIRECTION]
        row += DOWN[direction]
        column += ACROSS[direction]
        clashes += occupy_arm(work, row, column, direction, line[SECOND_LENGTH], change)
    return clashes


@compiled
def occupy_box(work: Workspace, box: int, change: int) -> int:
    """Add a box to the grid or remove it, and return its number of clashes."""
    top = work.positions[box, ROW]
    left = work.positions[box, COLUMN]
    row_below = top + work.box_height
    column_after = left + work.box_widths[box]
    clashes = 0
    for row in range(top, row_below + 1):
        for column in range(left, column_after + 1):
            clashes += _occupy(work.occupancy, BOX_AND_MARGIN, row, column, change)
            if row < row_below:
                clashes += _occupy(work.occupancy, LEFT_SIDE, row, column, change)
                if column < column_after:
                    clashes += _occupy(work.occupancy, CELL_ITSELF, row, column, change)
    return clashes


@compiled
def count_clashes(work: Workspace, box_clashes: Ints, line_clashes: Ints) -> None:
    """Fill in the clashes of each box and line, by taking it off the grid and putting it back."""
    for box in range(len(box_clashes)):
        occupy_box(work, box, REMOVE)
        box_clashes[box] = occupy_box(work, box, ADD)
    for edge in range(len(line_clashes)):
        occupy_line(work, edge, REMOVE)
        line_clashes[edge] = occupy_line(work, edge, ADD)


def erase_line(work: Workspace, edge: int) -> None:
    """Remove an edge's line from the grid, and leave the edge undrawn."""
    occupy_line(work, edge, REMOVE)
    work.lines[edge, LENGTH] = 0
