"""The inner loop of simulated annealing: moving boxes about a grid until their lines fit.

A move shifts one box by a few cells and redraws its lines. It is kept if the picture becomes
cheaper, or only a little more expensive, and is otherwise undone. The cost of a picture is the
length of its lines, plus a penalty for each clash: boxes and lines may overlap on the way to a
solution, but they pay for it.

A line is straight or has one bend. If every straight line clashes, rays are cast in all directions
from both boxes, and wherever a ray from one meets a ray from the other, there could be a bend:

    [A]------+ . . .
             |
            [B]

Plain Python is far too slow for this, so every function is compiled by Numba and works on arrays.
They are all in one file because Numba's cache does not notice when a function or a constant in
another file changes. A seed gives the same picture only as long as the floating-point operations
stay in the same order.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# A direction is a number from 0 to 7, clockwise from east. DOWN and ACROSS give the step for each.
DIRECTIONS = 8
DOWN = (0, 1, 1, 1, 0, -1, -1, -1)
ACROSS = (1, 1, 0, -1, -1, -1, 0, 1)
_HALF_TURN = 4
# The angles at which two rays may meet in a bend, in eighths of a turn. At a sharper angle, the two
# arms would lie side by side.
_BEND_ANGLES = (2, 3, 5, 6)

# The layers of `Workspace.occupancy`. Two things clash if they occupy the same place in a layer.
OCCUPANCY_LAYERS = 4
# The cell itself.
_CELL = 0
# The left side of the cell. Whatever needs a blank on each side occupies both of its sides.
_LEFT_SIDE = 1
# The top left corner of the cell. Two diagonal lines can cross there without sharing a cell.
_TOP_LEFT_CORNER = 2
# A box together with the row below it and the column to its right, which keeps boxes apart.
_BOX_AND_MARGIN = 3

# What to do to the occupancy while counting clashes.
ADD = 1
REMOVE = -1
_LOOK = 0

# The columns of `Workspace.lines`: a line's first cell, then the direction and the length of each
# of its two arms. The second length is 0 if the line is straight, and the first if it is not drawn.
LINE_FIELDS = 6
_ROW, _COLUMN, _DIRECTION, _LENGTH, _SECOND_DIRECTION, _SECOND_LENGTH = range(LINE_FIELDS)
# The columns of `Workspace.exits` are _ROW, _COLUMN and _DIRECTION too.
EXIT_FIELDS = 3
# The columns of `Workspace.edge_ends`.
_FIRST_END = 0
_SECOND_END = 1

# A row is taller than a column is wide, and a bend is harder to follow than a few more steps.
_COLUMN_COST = 0.6
_ROW_COST = 1.0
_DIAGONAL_COST = 1.2
# The cost of one step in each direction: east to south-west, and the same again for the opposites.
_STEP_COSTS = (_COLUMN_COST, _DIAGONAL_COST, _ROW_COST, _DIAGONAL_COST) * 2
_BEND_COST = 5.0
# A bent line has no stroke for two of its steps: those into the bend and into the second box.
_LEAST_BEND_COST = _BEND_COST - 2 * _DIAGONAL_COST
# A line that continues the top or bottom of a frame looks like part of that frame. One that
# continues a side is worse, because it looks like another box.
_ALONG_TOP_COST = 0.5
_ALONG_SIDE_COST = 3.0
# An edge that has no line counts as this many clashes. It also costs more for each row and column
# between its boxes than a line would, which draws the boxes together.
_UNDRAWN_CLASHES = 5
_UNDRAWN_ROW_COST = 1.5
_UNDRAWN_COLUMN_COST = 0.9
# Two diagonals that cross between cells count as this many clashes.
_DIAGONAL_CROSSING_CLASHES = 2
# An allowance for rounding, when costs are compared.
_TOLERANCE = 0.01

# The number of unused cells on every side of the grid, so that no index needs a bounds check.
PADDING = 2
_COMPACT_HEIGHT = 2
# This fills the unused end of a row of box numbers.
NO_BOX = -1


class Workspace(NamedTuple):
    """The arrays that hold a layout in progress. Boxes and edges are known by their numbers."""

    # [layer, row, column]: how many things occupy each place.
    occupancy: Ints
    # [box, _ROW or _COLUMN]: the top left cell of each box.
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


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of compiled code, except that a full or unreadable disk is not an error."""

    def load_overload(self, signature: object, context: object) -> object:
        with suppress(OSError):
            return super().load_overload(signature, context)
        return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, code)


def _compiled(function: _Function) -> _Function:
    """A decorator that compiles a function when it is first called, and caches it on disk."""
    # Nothing here allocates memory, so Numba's reference counting (NRT) would only slow it down.
    compiled = numba.njit(_nrt=False)(function)
    # This is what `cache=True` does. It raises RuntimeError if no folder for the cache is writable,
    # and then the function is compiled on every run.
    with suppress(RuntimeError):
        compiled._cache = _OptionalCache(function)
    return cast(_Function, compiled)


def _inlined(function: _Function) -> _Function:
    """A decorator for a helper that is compiled into its callers. Python must not call it.

    This saves the cost of passing a Workspace, and the time to compile a wrapper for Python.
    """
    inline = numba.njit(
        _nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True
    )
    return cast(_Function, inline(function))


# Counting clashes. Each `occupy` function takes a `change`, which is ADD, REMOVE or _LOOK, and
# returns the number of clashes that this makes, ends, or would make.


@_inlined
def _is_horizontal(direction: int) -> bool:
    return direction % _HALF_TURN == 0


@_inlined
def _is_diagonal(direction: int) -> bool:
    return direction % 2 != 0


@_inlined
def _needs_space(direction: int, box_height: int) -> bool:
    """True if a stroke needs a blank on each side. A compact box is too small to allow that."""
    return not _is_horizontal(direction) and box_height != _COMPACT_HEIGHT


@_inlined
def _occupy(occupancy: Ints, layer: int, row: int, column: int, change: int) -> int:
    """Occupy one place in one layer. Everything else that is there is a clash."""
    occupancy[layer, row, column] += change
    occupants = int(occupancy[layer, row, column])
    if change == ADD:
        return occupants - 1
    return occupants


@_inlined
def _occupy_stroke(occupancy: Ints, row: int, column: int, needs_space: bool, change: int) -> int:
    """Occupy one cell of a line."""
    clashes = _occupy(occupancy, _CELL, row, column, change)
    if needs_space:
        clashes += _occupy(occupancy, _LEFT_SIDE, row, column, change)
        clashes += _occupy(occupancy, _LEFT_SIDE, row, column + 1, change)
    return clashes


@_inlined
def _occupy_step(occupancy: Ints, row: int, column: int, direction: int, change: int) -> int:
    """Occupy the corner that a line passes through on its way into a cell, if it is diagonal."""
    if not _is_diagonal(direction):
        return 0
    corner_row = max(row, row - DOWN[direction])
    corner_column = max(column, column - ACROSS[direction])
    crossings = _occupy(occupancy, _TOP_LEFT_CORNER, corner_row, corner_column, change)
    return _DIAGONAL_CROSSING_CLASHES * crossings


@_inlined
def _occupy_arm(
    work: Workspace, row: int, column: int, direction: int, length: int, change: int
) -> int:
    """Occupy a straight run of strokes, with the steps into it and out of it."""
    needs_space = _needs_space(direction, work.box_height)
    clashes = _occupy_step(work.occupancy, row, column, direction, change)
    for _ in range(length):
        clashes += _occupy_stroke(work.occupancy, row, column, needs_space, change)
        row += DOWN[direction]
        column += ACROSS[direction]
        clashes += _occupy_step(work.occupancy, row, column, direction, change)
    return clashes


@_compiled
def is_drawn(lines: Ints, edge: int) -> bool:
    """True if an edge has a line."""
    return bool(lines[edge, _LENGTH] != 0)


@_compiled
def occupy_line(work: Workspace, edge: int, change: int) -> int:
    """Add an edge's line to the grid or remove it, and return its number of clashes."""
    if not is_drawn(work.lines, edge):
        return _UNDRAWN_CLASHES
    line = work.lines[edge]
    clashes = _occupy_arm(work, line[_ROW], line[_COLUMN], line[_DIRECTION], line[_LENGTH], change)
    if line[_SECOND_LENGTH] != 0:
        row, column = _end_of_first_arm(line)
        # A bend always needs a blank on each side.
        clashes += _occupy_stroke(work.occupancy, row, column, True, change)
        direction = line[_SECOND_DIRECTION]
        row += DOWN[direction]
        column += ACROSS[direction]
        clashes += _occupy_arm(work, row, column, direction, line[_SECOND_LENGTH], change)
    return clashes


@_inlined
def _end_of_first_arm(line: Ints) -> tuple[int, int]:
    """The cell after a line's first arm, which is where it bends if it does."""
    direction = line[_DIRECTION]
    row = line[_ROW] + DOWN[direction] * line[_LENGTH]
    column = line[_COLUMN] + ACROSS[direction] * line[_LENGTH]
    return row, column


@_compiled
def occupy_box(work: Workspace, box: int, change: int) -> int:
    """Add a box to the grid or remove it, and return its number of clashes."""
    top = work.positions[box, _ROW]
    left = work.positions[box, _COLUMN]
    row_below = top + work.box_height
    column_after = left + work.box_widths[box]
    clashes = 0
    for row in range(top, row_below + 1):
        for column in range(left, column_after + 1):
            clashes += _occupy(work.occupancy, _BOX_AND_MARGIN, row, column, change)
            if row < row_below:
                clashes += _occupy(work.occupancy, _LEFT_SIDE, row, column, change)
                if column < column_after:
                    clashes += _occupy(work.occupancy, _CELL, row, column, change)
    return clashes


@_compiled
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
    work.lines[edge, _LENGTH] = 0


# The cost of a line, apart from its clashes.


@_inlined
def _joint_cost(work: Workspace, box: int, row: int, column: int, direction: int) -> float:
    """The extra cost of joining a box by a straight arm that passes through this cell."""
    if work.box_height == _COMPACT_HEIGHT or _is_diagonal(direction):
        return 0.0
    if _is_horizontal(direction):
        top = work.positions[box, _ROW]
        if row == top or row == top + work.box_height - 1:
            return _ALONG_TOP_COST
    else:
        left = work.positions[box, _COLUMN]
        if column == left or column == left + work.box_widths[box] - 1:
            return _ALONG_SIDE_COST
    return 0.0


@_compiled
def _shape_cost(work: Workspace, edge: int) -> float:
    """The cost of a line's length, bend and joints, or else of the distance between its boxes."""
    first_box = work.edge_ends[edge, _FIRST_END]
    second_box = work.edge_ends[edge, _SECOND_END]
    if not is_drawn(work.lines, edge):
        rows = abs(work.positions[first_box, _ROW] - work.positions[second_box, _ROW])
        columns = abs(work.positions[first_box, _COLUMN] - work.positions[second_box, _COLUMN])
        return float(_BEND_COST + _UNDRAWN_ROW_COST * rows + _UNDRAWN_COLUMN_COST * columns)

    line = work.lines[edge]
    row = line[_ROW]
    column = line[_COLUMN]
    direction = line[_DIRECTION]
    cost = line[_LENGTH] * _STEP_COSTS[direction]
    cost += _joint_cost(work, first_box, row, column, direction)
    if line[_SECOND_LENGTH] != 0:
        row, column = _end_of_first_arm(line)
        direction = line[_SECOND_DIRECTION]
        cost += line[_SECOND_LENGTH] * _STEP_COSTS[direction] + _BEND_COST
    return float(cost + _joint_cost(work, second_box, row, column, direction))


# The least that a line could cost, given only where its boxes are. Most moves and most rays are
# hopeless, and these bounds show it early.


@_inlined
def _steps_between(start: int, size: int, other_start: int, other_size: int) -> int:
    """The fewest steps from one run of rows or columns to another. It is 0 if they overlap."""
    return max(0, other_start - (start + size - 1), start - (other_start + other_size - 1))


@_inlined
def _travel_cost(rows: int, columns: int) -> float:
    """The cost of the cheapest steps that cover these rows and columns."""
    diagonals = min(rows, columns)
    straight_cost = (rows - diagonals) * _ROW_COST + (columns - diagonals) * _COLUMN_COST
    return diagonals * _DIAGONAL_COST + straight_cost


@_inlined
def _cost_to_reach(work: Workspace, box: int, row: int, column: int) -> float:
    """The cost of the cheapest steps from a cell into a box."""
    rows = _steps_between(row, 1, work.positions[box, _ROW], work.box_height)
    columns = _steps_between(column, 1, work.positions[box, _COLUMN], work.box_widths[box])
    return _travel_cost(rows, columns)


@_inlined
def _least_cost(work: Workspace, edge: int) -> float:
    """The least that an edge's line could cost if nothing were in its way."""
    one = work.edge_ends[edge, _FIRST_END]
    other = work.edge_ends[edge, _SECOND_END]
    height = work.box_height
    width = work.box_widths[one]
    other_width = work.box_widths[other]
    positions = work.positions
    rows = _steps_between(positions[one, _ROW], height, positions[other, _ROW], height)
    columns = _steps_between(positions[one, _COLUMN], width, positions[other, _COLUMN], other_width)

    # These are the steps between the nearest corners. A diagonal may join any others.
    most_rows = rows + 2 * (height - 1)
    most_columns = columns + (width - 1) + (other_width - 1)
    if rows == 0 or columns == 0 or (rows <= most_columns and columns <= most_rows):
        # The last step is into the box, so it has no stroke to pay for.
        return _travel_cost(rows, columns) - _DIAGONAL_COST
    return _travel_cost(rows, columns) + _LEAST_BEND_COST


# Finding the cheapest line for an edge. `penalty` is the cost of one clash. `best` is the cost to
# beat: a function that finds a cheaper line stores it in `lines`, and returns the new cost to beat.


@_compiled
def route_edge(work: Workspace, edge: int, penalty: float, budget: float) -> float:
    """Draw the cheapest line for an edge, and return what the edge now costs.

    The edge is left undrawn if that is cheaper, or if no line costs less than `budget`. Its old
    line must already have been removed from the grid.
    """
    work.search_number[0] += 1
    work.lines[edge, _LENGTH] = 0
    undrawn_cost = _shape_cost(work, edge) + _UNDRAWN_CLASHES * penalty
    best = _try_straight_lines(work, edge, penalty, min(undrawn_cost, budget))
    # A straight line with no clashes is good enough. Otherwise, try lines with a bend.
    if not is_drawn(work.lines, edge) or best > _shape_cost(work, edge) + _TOLERANCE:
        _cast_rays(work, edge, _FIRST_END, penalty, best)
        _cast_rays(work, edge, _SECOND_END, penalty, best)
    return _shape_cost(work, edge) + penalty * occupy_line(work, edge, ADD)


@_inlined
def _try_straight_lines(work: Workspace, edge: int, penalty: float, best: float) -> float:
    """Try each exit of an edge's first box that points at its second."""
    source = work.edge_ends[edge, _FIRST_END]
    target = work.edge_ends[edge, _SECOND_END]
    for exit_number in range(work.exits.shape[1]):
        box_exit = work.exits[source, exit_number]
        row = work.positions[source, _ROW] + box_exit[_ROW]
        column = work.positions[source, _COLUMN] + box_exit[_COLUMN]
        direction = box_exit[_DIRECTION]
        length = _length_to_box(work, target, row, column, direction)
        if length <= 0 or not _accepts_line(work, target, row, direction):
            continue
        cost = length * _STEP_COSTS[direction]
        cost += _joint_cost(work, source, row, column, direction)
        cost += _joint_cost(work, target, row, column, direction)
        if cost >= best:
            continue
        cost += penalty * _occupy_arm(work, row, column, direction, length, _LOOK)
        if cost < best:
            row += DOWN[direction] * length
            column += ACROSS[direction] * length
            _store_first_arm(work.lines[edge], row, column, direction, length)
            _store_second_arm(work.lines[edge], 0, 0)
            best = cost
    return best


@_inlined
def _length_to_box(work: Workspace, box: int, row: int, column: int, direction: int) -> int:
    """How many strokes lead from a cell straight to a box. It is 0 if they would miss it."""
    top = work.positions[box, _ROW]
    left = work.positions[box, _COLUMN]
    rows = _steps_between(row, 1, top, work.box_height)
    columns = _steps_between(column, 1, left, work.box_widths[box])
    length = max(rows, columns)
    if _is_in_box(work, box, row + DOWN[direction] * length, column + ACROSS[direction] * length):
        return length
    return 0


@_compiled
def _cast_rays(work: Workspace, edge: int, end: int, penalty: float, best: float) -> None:
    """Cast a ray from each exit of the box at one end of an edge, to look for a bent line."""
    source = work.edge_ends[edge, end]
    target = work.edge_ends[edge, 1 - end]
    rows_to_target = work.positions[target, _ROW] - work.positions[source, _ROW]
    columns_to_target = work.positions[target, _COLUMN] - work.positions[source, _COLUMN]
    longest = max(abs(rows_to_target), abs(columns_to_target)) + 1
    for exit_number in range(work.exits.shape[1]):
        box_exit = work.exits[source, exit_number]
        if not _leads_away(box_exit[_DIRECTION], rows_to_target, columns_to_target):
            best = _follow_ray(work, edge, end, source, target, box_exit, longest, penalty, best)


@_inlined
def _leads_away(direction: int, rows_to_target: int, columns_to_target: int) -> bool:
    """True if a direction points so far away from a target that it is not worth trying."""
    # This is a dot product in which a row counts as three columns.
    progress = 3 * DOWN[direction] * rows_to_target + ACROSS[direction] * columns_to_target
    return progress < -4


@_inlined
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
    row = work.positions[source, _ROW] + box_exit[_ROW]
    column = work.positions[source, _COLUMN] + box_exit[_COLUMN]
    direction = box_exit[_DIRECTION]
    needs_space = _needs_space(direction, work.box_height)

    cost = penalty * _occupy_step(occupancy, row, column, direction, _LOOK)
    cost += _joint_cost(work, source, row, column, direction)

    for length in range(1, longest + 1):
        if not _is_on_grid(occupancy, row, column):
            break
        clashes = _occupy_stroke(occupancy, row, column, needs_space, _LOOK)
        cost += _STEP_COSTS[direction] + penalty * clashes
        row += DOWN[direction]
        column += ACROSS[direction]
        cost += penalty * _occupy_step(occupancy, row, column, direction, _LOOK)
        least_to_finish = _cost_to_reach(work, target, row, column) - _DIAGONAL_COST
        if cost + least_to_finish + _BEND_COST >= best or _is_in_box(work, target, row, column):
            break

        if end == _FIRST_END:
            work.ray_stamps[row, column, direction] = work.search_number[0]
            work.ray_lengths[row, column, direction] = length
            work.ray_costs[row, column, direction] = cost
        else:
            best = _try_bends(work, edge, row, column, direction, length, cost, penalty, best)
    return best


@_inlined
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
        total = cost + _BEND_COST + work.ray_costs[row, column, first_direction]
        total += penalty * _occupy_stroke(work.occupancy, row, column, True, _LOOK)
        if total < best:
            first_length = work.ray_lengths[row, column, first_direction]
            _store_first_arm(work.lines[edge], row, column, first_direction, first_length)
            # The line runs towards the second end, which is the opposite way to the ray.
            _store_second_arm(work.lines[edge], (direction + _HALF_TURN) % DIRECTIONS, length)
            best = total
    return best


@_inlined
def _is_on_grid(occupancy: Ints, row: int, column: int) -> bool:
    """True if a cell is not in the padding."""
    _, rows, columns = occupancy.shape
    return bool(PADDING <= row < rows - PADDING and PADDING <= column < columns - PADDING)


@_inlined
def _is_in_box(work: Workspace, box: int, row: int, column: int) -> bool:
    top = work.positions[box, _ROW]
    left = work.positions[box, _COLUMN]
    return bool(top <= row < top + work.box_height and left <= column < left + work.box_widths[box])


@_inlined
def _accepts_line(work: Workspace, box: int, row: int, direction: int) -> bool:
    """The rule of `Box.accepts_line`: a horizontal line joins only a compact box's lower row."""
    if work.box_height == _COMPACT_HEIGHT and _is_horizontal(direction):
        return bool(row > work.positions[box, _ROW])
    return True


@_inlined
def _store_first_arm(line: Ints, row: int, column: int, direction: int, length: int) -> None:
    """Set a line's first arm to the ray that has arrived at this cell."""
    line[_ROW] = row - DOWN[direction] * length
    line[_COLUMN] = column - ACROSS[direction] * length
    line[_DIRECTION] = direction
    line[_LENGTH] = length


@_inlined
def _store_second_arm(line: Ints, direction: int, length: int) -> None:
    line[_SECOND_DIRECTION] = direction
    line[_SECOND_LENGTH] = length


# Moving boxes.


@_compiled
def try_moves(
    work: Workspace,
    boxes: Ints,
    steps: Ints,
    allowances: Floats,
    homes: Floats,
    pull: float,
    stiffness: float,
    penalty: float,
    saved_lines: Ints,
) -> None:
    """Try a series of moves, keeping each one that does not raise the cost too much.

    Move `n` shifts `boxes[n]` by the rows and columns in `steps[n]`, and may raise the cost by less
    than `allowances[n]`. A box earns `pull` for each row that it comes closer to its place in
    `homes`, and `stiffness` for each cell by which its triangles are less inside out. `saved_lines`
    is scratch space of the same size as `work.lines`.
    """
    _, rows, columns = work.occupancy.shape
    for move in range(len(boxes)):
        box = boxes[move]
        old_top = work.positions[box, _ROW]
        old_left = work.positions[box, _COLUMN]
        top = _clamp(old_top + steps[move, _ROW], work.box_height, rows)
        left = _clamp(old_left + steps[move, _COLUMN], work.box_widths[box], columns)

        home_top = homes[box, _ROW]
        home_left = homes[box, _COLUMN]
        rows_closer = abs(old_top - home_top) - abs(top - home_top)
        columns_closer = abs(old_left - home_left) - abs(left - home_left)
        reward = pull * (rows_closer + _COLUMN_COST * columns_closer)
        unfolded = _folded_area(work, box, old_top, old_left) - _folded_area(work, box, top, left)
        reward += stiffness * unfolded
        _try_move(work, box, top, left, penalty, allowances[move] + reward, saved_lines)


@_inlined
def _folded_area(work: Workspace, box: int, top: int, left: int) -> float:
    """The area of those of a box's triangles that would be inside out if it were here."""
    folded = 0.0
    for index in range(work.triangles.shape[1]):
        second = work.triangles[box, index, 0]
        third = work.triangles[box, index, 1]
        if second == NO_BOX:
            break
        second_down = work.positions[second, _ROW] - top
        second_across = work.positions[second, _COLUMN] - left
        third_down = work.positions[third, _ROW] - top
        third_across = work.positions[third, _COLUMN] - left
        area = (second_down * third_across - second_across * third_down) / 2
        if area < 0:
            folded -= area
    return folded


@_inlined
def _clamp(start: int, box_size: int, grid_size: int) -> int:
    """The nearest row or column to `start` at which a box is clear of the padding."""
    return min(max(start, PADDING), grid_size - box_size - PADDING)


@_inlined
def _try_move(
    work: Workspace, box: int, top: int, left: int, penalty: float, budget: float, saved: Ints
) -> None:
    """Move a box and redraw its lines. Undo it all if the cost goes up by `budget` or more."""
    edges = work.edges_by_box[work.edge_offsets[box] : work.edge_offsets[box + 1]]
    old_top = work.positions[box, _ROW]
    old_left = work.positions[box, _COLUMN]

    # Take the box and its lines off the grid. What they cost can be spent again.
    for edge in edges:
        budget += _shape_cost(work, edge) + penalty * occupy_line(work, edge, REMOVE)
        _copy_line(work.lines, saved, edge)
    budget += penalty * occupy_box(work, box, REMOVE)

    # Put them back at the new place, and give up as soon as the budget runs out. Earlier lines have
    # first choice of the free cells, so the edge to start with is varied.
    budget -= penalty * _place_box(work, box, top, left)
    # Each line's least cost is held back until its turn comes.
    for edge in edges:
        budget -= _least_cost(work, edge)
    first = _scrambled(work.search_number[0])
    redrawn = 0
    while redrawn < len(edges) and budget > 0:
        edge = edges[(first + redrawn) % len(edges)]
        budget += _least_cost(work, edge)
        budget -= route_edge(work, edge, penalty, budget + _TOLERANCE)
        redrawn += 1
    if budget > 0:
        return

    # The move costs too much, so put everything back as it was.
    for index in range(redrawn):
        occupy_line(work, edges[(first + index) % len(edges)], REMOVE)
    occupy_box(work, box, REMOVE)
    _place_box(work, box, old_top, old_left)
    for edge in edges:
        _copy_line(saved, work.lines, edge)
        occupy_line(work, edge, ADD)


@_inlined
def _scrambled(counter: int) -> int:
    """A cheap stand-in for a random number. The two constants are arbitrary primes."""
    return counter * 7919 % 10007


@_inlined
def _place_box(work: Workspace, box: int, top: int, left: int) -> int:
    """Put a box that is off the grid at this place, and return its number of clashes."""
    work.positions[box, _ROW] = top
    work.positions[box, _COLUMN] = left
    return occupy_box(work, box, ADD)


@_inlined
def _copy_line(source: Ints, destination: Ints, edge: int) -> None:
    # Assigning the whole row at once would need the NRT.
    for field in range(LINE_FIELDS):
        destination[edge, field] = source[edge, field]
