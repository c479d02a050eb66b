"""Finding the cheapest line for an edge.

A line is straight or has one bend. If every straight line clashes, rays are cast in all directions
from both boxes, and wherever a ray from one meets a ray from the other, there could be a bend:

    [A]------+ . . .
             |
            [B]

`penalty` is the cost of one clash. `best` is the cost to beat: a function that finds a cheaper line
stores it in `Workspace.lines`, and returns the new cost to beat.
"""

from warroom.layout.annealing.clashes import (
    ADD,
    LOOK,
    UNDRAWN_CLASHES,
    occupy_arm,
    occupy_line,
    occupy_step,
    occupy_stroke,
    stroke_needs_space,
)
from warroom.layout.annealing.compiling import compiled, inlined
from warroom.layout.annealing.costs import (
    BEND_COST,
    DIAGONAL_COST,
    STEP_COSTS,
    TOLERANCE,
    cost_to_reach,
    joint_cost,
    shape_cost,
    steps_between,
)
from warroom.layout.annealing.workspace import (
    ACROSS,
    COLUMN,
    COMPACT_HEIGHT,
    DIRECTION,
    DIRECTIONS,
    DOWN,
    FIRST_END,
    HALF_TURN,
    LENGTH,
    PADDING,
    ROW,
    SECOND_DIRECTION,
    SECOND_END,
    SECOND_LENGTH,
    Ints,
    Workspace,
    is_drawn,
    is_horizontal,
)

# The angles at which two rays may meet in a bend, in eighths of a turn. At a sharper angle, the two
# arms would lie side by side.
_BEND_ANGLES = (2, 3, 5, 6)


@compiled
def route_edge(work: Workspace, edge: int, penalty: float, budget: float) -> float:
    """Draw the cheapest line for an edge, and return what the edge now costs.

    The edge is left undrawn if that is cheaper, or if no line costs less than `budget`. Its old
    line must already have been removed from the grid.
    """
    work.search_number[0] += 1
    work.lines[edge, LENGTH] = 0
    undrawn_cost = shape_cost(work, edge) + UNDRAWN_CLASHES * penalty
    best = _try_straight_lines(work, edge, penalty, min(undrawn_cost, budget))
    # A straight line with no clashes is good enough. Otherwise, try lines with a bend.
    if not is_drawn(work.lines, edge) or best > shape_cost(work, edge) + TOLERANCE:
        _cast_rays(work, edge, FIRST_END, penalty, best)
        _cast_rays(work, edge, SECOND_END, penalty, best)
    return shape_cost(work, edge) + penalty * occupy_line(work, edge, ADD)


@inlined
def _try_straight_lines(work: Workspace, edge: int, penalty: float, best: float) -> float:
    """Try each exit of an edge's first box that points at its second."""
    source = work.edge_ends[edge, FIRST_END]
    target = work.edge_ends[edge, SECOND_END]
    for exit_number in range(work.exits.shape[1]):
        box_exit = work.exits[source, exit_number]
        row = work.positions[source, ROW] + box_exit[ROW]
        column = work.positions[source, COLUMN] + box_exit[COLUMN]
        direction = box_exit[DIRECTION]
        length = _length_to_box(work, target, row, column, direction)
        if length <= 0 or not _accepts_line(work, target, row, direction):
            continue
        cost = length * STEP_COSTS[direction]
        cost += joint_cost(work, source, row, column, direction)
        cost += joint_cost(work, target, row, column, direction)
        if cost >= best:
            continue
        cost += penalty * occupy_arm(work, row, column, direction, length, LOOK)
        if cost < best:
            row += DOWN[direction] * length
            column += ACROSS[direction] * length
            _store_first_arm(work.lines[edge], row, column, direction, length)
            _store_second_arm(work.lines[edge], 0, 0)
            best = cost
    return best


@inlined
def _length_to_box(work: Workspace, box: int, row: int, column: int, direction: int) -> int:
    """How many strokes lead from a cell straight to a box. It is 0 if they would miss it."""
    top = work.positions[box, ROW]
    left = work.positions[box, COLUMN]
    rows = steps_between(row, 1, top, work.box_height)
    columns = steps_between(column, 1, left, work.box_widths[box])
    length = max(rows, columns)
    if _is_in_box(work, box, row + DOWN[direction] * length, column + ACROSS[direction] * length):
        return length
    return 0


@compiled
def _cast_rays(work: Workspace, edge: int, end: int, penalty: float, best: float) -> None:
    """Cast a ray from each exit of the box at one end of an edge, to look for a bent line."""
    source = work.edge_ends[edge, end]
    target = work.edge_ends[edge, 1 - end]
    rows_to_target = work.positions[target, ROW] - work.positions[source, ROW]
    columns_to_target = work.positions[target, COLUMN] - work.positions[source, COLUMN]
    longest = max(abs(rows_to_target), abs(columns_to_target)) + 1
    for exit_number in range(work.exits.shape[1]):
        box_exit = work.exits[source, exit_number]
        if not _leads_away(box_exit[DIRECTION], rows_to_target, columns_to_target):
            best = _follow_ray(work, edge, end, source, target, box_exit, longest, penalty, best)


@inlined
def _leads_away(direction: int, rows_to_target: int, columns_to_target: int) -> bool:
    """True if a direction points so far away from a target that it is not worth trying."""
    # This is a dot product in which a row counts as three columns.
    progress = 3 * DOWN[direction] * rows_to_target + ACROSS[direction] * columns_to_target
    return progress < -4


@inlined
def _follow_ray(
    work: Workspace,
    edge: int,
    end: int,
    source: int,
    target: int,
    box_exit: Ints,
    longest: int,
    penalty: float,
    best: float,
) -> float:
    """Extend one ray from the box `source` until it hits `target`, or costs too much."""
    occupancy = work.occupancy
    row = work.positions[source, ROW] + box_exit[ROW]
    column = work.positions[source, COLUMN] + box_exit[COLUMN]
    direction = box_exit[DIRECTION]
    needs_space = stroke_needs_space(direction, work.box_height)

    cost = penalty * occupy_step(occupancy, row, column, direction, LOOK)
    cost += joint_cost(work, source, row, column, direction)

    for length in range(1, longest + 1):
        if not _is_on_grid(occupancy, row, column):
            break
        clashes = occupy_stroke(occupancy, row, column, needs_space, LOOK)
        cost += STEP_COSTS[direction] + penalty * clashes
        row += DOWN[direction]
        column += ACROSS[direction]
        cost += penalty * occupy_step(occupancy, row, column, direction, LOOK)
        least_to_finish = cost_to_reach(work, target, row, column) - DIAGONAL_COST
        if cost + least_to_finish + BEND_COST >= best or _is_in_box(work, target, row, column):
            break

        if end == FIRST_END:
            work.ray_stamps[row, column, direction] = work.search_number[0]
            work.ray_lengths[row, column, direction] = length
            work.ray_costs[row, column, direction] = cost
        else:
            best = _try_bends(work, edge, row, column, direction, length, cost, penalty, best)
    return best


@inlined
def _try_bends(
    work: Workspace,
    edge: int,
    row: int,
    column: int,
    direction: int,
    length: int,
    cost: float,
    penalty: float,
    best: float,
) -> float:
    """Try joining a ray from the second end to each ray from the first that reached this cell."""
    for angle in _BEND_ANGLES:
        first_direction = (direction + angle) % DIRECTIONS
        if work.ray_stamps[row, column, first_direction] != work.search_number[0]:
            continue
        total = cost + BEND_COST + work.ray_costs[row, column, first_direction]
        total += penalty * occupy_stroke(work.occupancy, row, column, True, LOOK)
        if total < best:
            first_length = work.ray_lengths[row, column, first_direction]
            _store_first_arm(work.lines[edge], row, column, first_direction, first_length)
            # The line runs towards the second end, which is the opposite way to the ray.
            _store_second_arm(work.lines[edge], (direction + HALF_TURN) % DIRECTIONS, length)
            best = total
    return best


@inlined
def _is_on_grid(occupancy: Ints, row: int, column: int) -> bool:
    """True if a cell is not in the padding."""
    _, rows, columns = occupancy.shape
    return bool(PADDING <= row < rows - PADDING and PADDING <= column < columns - PADDING)


@inlined
def _is_in_box(work: Workspace, box: int, row: int, column: int) -> bool:
    top = work.positions[box, ROW]
    left = work.positions[box, COLUMN]
    return bool(top <= row < top + work.box_height and left <= column < left + work.box_widths[box])


@inlined
def _accepts_line(work: Workspace, box: int, row: int, direction: int) -> bool:
    """The rule of `Box.accepts_line`: a horizontal line joins only a compact box's lower row."""
    if work.box_height == COMPACT_HEIGHT and is_horizontal(direction):
        return bool(row > work.positions[box, ROW])
    return True


@inlined
def _store_first_arm(line: Ints, row: int, column: int, direction: int, length: int) -> None:
    """Set a line's first arm to the ray that has arrived at this cell."""
    line[ROW] = row - DOWN[direction] * length
    line[COLUMN] = column - ACROSS[direction] * length
    line[DIRECTION] = direction
    line[LENGTH] = length


@inlined
def _store_second_arm(line: Ints, direction: int, length: int) -> None:
    line[SECOND_DIRECTION] = direction
    line[SECOND_LENGTH] = length
