"""The cost of a line apart from its clashes, and the least that it could cost."""

from warroom.layout.annealing.compiling import compiled, inlined
from warroom.layout.annealing.workspace import (
    COLUMN,
    COMPACT_HEIGHT,
    DIRECTION,
    FIRST_END,
    LENGTH,
    ROW,
    SECOND_DIRECTION,
    SECOND_END,
    SECOND_LENGTH,
    Workspace,
    end_of_first_arm,
    is_diagonal,
    is_drawn,
    is_horizontal,
)

# A row is taller than a column is wide, and a bend is harder to follow than a few more steps.
COLUMN_COST = 0.6
_ROW_COST = 1.0
DIAGONAL_COST = 1.2
# The cost of one step in each direction: east to south-west, and the same again for the opposites.
STEP_COSTS = (COLUMN_COST, DIAGONAL_COST, _ROW_COST, DIAGONAL_COST) * 2
BEND_COST = 5.0
# A bent line has no stroke for two of its steps: those into the bend and into the second box.
_LEAST_BEND_COST = BEND_COST - 2 * DIAGONAL_COST
# A line that continues the top or bottom of a frame looks like part of that frame. One that
# continues a side is worse, because it looks like another box.
_ALONG_TOP_COST = 0.5
_ALONG_SIDE_COST = 3.0
# An edge that has no line costs more for each row and column between its boxes than a line would,
# which draws the boxes together.
_UNDRAWN_ROW_COST = 1.5
_UNDRAWN_COLUMN_COST = 0.9
# An allowance for rounding, when costs are compared.
TOLERANCE = 0.01


@inlined
def joint_cost(work: Workspace, box: int, row: int, column: int, direction: int) -> float:
    """The extra cost of joining a box by a straight arm that passes through this cell."""
    if work.box_height == COMPACT_HEIGHT or is_diagonal(direction):
        return 0.0
    if is_horizontal(direction):
        top = work.positions[box, ROW]
        if row == top or row == top + work.box_height - 1:
            return _ALONG_TOP_COST
    else:
        left = work.positions[box, COLUMN]
        if column == left or column == left + work.box_widths[box] - 1:
            return _ALONG_SIDE_COST
    return 0.0


@compiled
def shape_cost(work: Workspace, edge: int) -> float:
    """The cost of a line's length, bend and joints, or else of the distance between its boxes."""
    first_box = work.edge_ends[edge, FIRST_END]
    second_box = work.edge_ends[edge, SECOND_END]
    if not is_drawn(work.lines, edge):
        rows = abs(work.positions[first_box, ROW] - work.positions[second_box, ROW])
        columns = abs(work.positions[first_box, COLUMN] - work.positions[second_box, COLUMN])
        return float(BEND_COST + _UNDRAWN_ROW_COST * rows + _UNDRAWN_COLUMN_COST * columns)

    line = work.lines[edge]
    row = line[ROW]
    column = line[COLUMN]
    direction = line[DIRECTION]
    cost = line[LENGTH] * STEP_COSTS[direction]
    cost += joint_cost(work, first_box, row, column, direction)
    if line[SECOND_LENGTH] != 0:
        row, column = end_of_first_arm(line)
        direction = line[SECOND_DIRECTION]
        cost += line[SECOND_LENGTH] * STEP_COSTS[direction] + BEND_COST
    return float(cost + joint_cost(work, second_box, row, column, direction))


# The least that a line could cost, given only where its boxes are. Most moves and most rays are
# hopeless, and these bounds show it early.


@inlined
def steps_between(start: int, size: int, other_start: int, other_size: int) -> int:
    """The fewest steps from one run of rows or columns to another. It is 0 if they overlap."""
    return max(0, other_start - (start + size - 1), start - (other_start + other_size - 1))


@inlined
def _travel_cost(rows: int, columns: int) -> float:
    """The cost of the cheapest steps that cover these rows and columns."""
    diagonals = min(rows, columns)
    straight_cost = (rows - diagonals) * _ROW_COST + (columns - diagonals) * COLUMN_COST
    return diagonals * DIAGONAL_COST + straight_cost


@inlined
def cost_to_reach(work: Workspace, box: int, row: int, column: int) -> float:
    """The cost of the cheapest steps from a cell into a box."""
    rows = steps_between(row, 1, work.positions[box, ROW], work.box_height)
    columns = steps_between(column, 1, work.positions[box, COLUMN], work.box_widths[box])
    return _travel_cost(rows, columns)


@inlined
def least_cost(work: Workspace, edge: int) -> float:
    """The least that an edge's line could cost if nothing were in its way."""
    one = work.edge_ends[edge, FIRST_END]
    other = work.edge_ends[edge, SECOND_END]
    height = work.box_height
    width = work.box_widths[one]
    other_width = work.box_widths[other]
    positions = work.positions
    rows = steps_between(positions[one, ROW], height, positions[other, ROW], height)
    columns = steps_between(positions[one, COLUMN], width, positions[other, COLUMN], other_width)

    # These are the steps between the nearest corners. A diagonal may join any others.
    most_rows = rows + 2 * (height - 1)
    most_columns = columns + (width - 1) + (other_width - 1)
    if rows == 0 or columns == 0 or (rows <= most_columns and columns <= most_rows):
        # The last step is into the box, so it has no stroke to pay for.
        return _travel_cost(rows, columns) - DIAGONAL_COST
    return _travel_cost(rows, columns) + _LEAST_BEND_COST
