"""Moving a box and redrawing its lines, and undoing that if it costs too much."""

from warroom.layout.annealing.clashes import ADD, REMOVE, occupy_box, occupy_line
from warroom.layout.annealing.compiling import compiled, inlined
from warroom.layout.annealing.costs import COLUMN_COST, TOLERANCE, least_cost, shape_cost
from warroom.layout.annealing.lines import route_edge
from warroom.layout.annealing.workspace import (
    COLUMN,
    LINE_FIELDS,
    NO_BOX,
    PADDING,
    ROW,
    Floats,
    Ints,
    Workspace,
)


@compiled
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
        old_top = work.positions[box, ROW]
        old_left = work.positions[box, COLUMN]
        top = _clamp(old_top + steps[move, ROW], work.box_height, rows)
        left = _clamp(old_left + steps[move, COLUMN], work.box_widths[box], columns)

        home_top = homes[box, ROW]
        home_left = homes[box, COLUMN]
        rows_closer = abs(old_top - home_top) - abs(top - home_top)
        columns_closer = abs(old_left - home_left) - abs(left - home_left)
        reward = pull * (rows_closer + COLUMN_COST * columns_closer)
        unfolded = _folded_area(work, box, old_top, old_left) - _folded_area(work, box, top, left)
        reward += stiffness * unfolded
        _try_move(work, box, top, left, penalty, allowances[move] + reward, saved_lines)


@inlined
def _folded_area(work: Workspace, box: int, top: int, left: int) -> float:
    """The area of those of a box's triangles that would be inside out if it were here."""
    folded = 0.0
    for index in range(work.triangles.shape[1]):
        second = work.triangles[box, index, 0]
        third = work.triangles[box, index, 1]
        if second == NO_BOX:
            break
        second_down = work.positions[second, ROW] - top
        second_across = work.positions[second, COLUMN] - left
        third_down = work.positions[third, ROW] - top
        third_across = work.positions[third, COLUMN] - left
        area = (second_down * third_across - second_across * third_down) / 2
        if area < 0:
            folded -= area
    return folded


@inlined
def _clamp(start: int, box_size: int, grid_size: int) -> int:
    """The nearest row or column to `start` at which a box is clear of the padding."""
    return min(max(start, PADDING), grid_size - box_size - PADDING)


@inlined
def _try_move(
    work: Workspace, box: int, top: int, left: int, penalty: float, budget: float, saved: Ints
) -> None:
    """Move a box and redraw its lines. Undo it all if the cost goes up by `budget` or more."""
    edges = work.edges_by_box[work.edge_offsets[box] : work.edge_offsets[box + 1]]
    old_top = work.positions[box, ROW]
    old_left = work.positions[box, COLUMN]

    # Take the box and its lines off the grid. What they cost can be spent again.
    for edge in edges:
        budget += shape_cost(work, edge) + penalty * occupy_line(work, edge, REMOVE)
        _copy_line(work.lines, saved, edge)
    budget += penalty * occupy_box(work, box, REMOVE)

    # Put them back at the new place, and give up as soon as the budget runs out. Earlier lines have
    # first choice of the free cells, so the edge to start with is varied.
    budget -= penalty * _place_box(work, box, top, left)
    # Each line's least cost is held back until its turn comes.
    for edge in edges:
        budget -= least_cost(work, edge)
    first = _scrambled(work.search_number[0])
    redrawn = 0
    while redrawn < len(edges) and budget > 0:
        edge = edges[(first + redrawn) % len(edges)]
        budget += least_cost(work, edge)
        budget -= route_edge(work, edge, penalty, budget + TOLERANCE)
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


@inlined
def _scrambled(counter: int) -> int:
    """A cheap stand-in for a random number. The two constants are arbitrary primes."""
    return counter * 7919 % 10007


@inlined
def _place_box(work: Workspace, box: int, top: int, left: int) -> int:
    """Put a box that is off the grid at this place, and return its number of clashes."""
    work.positions[box, ROW] = top
    work.positions[box, COLUMN] = left
    return occupy_box(work, box, ADD)


@inlined
def _copy_line(source: Ints, destination: Ints, edge: int) -> None:
    # Assigning the whole row at once would need the NRT.
    for field in range(LINE_FIELDS):
        destination[edge, field] = source[edge, field]
