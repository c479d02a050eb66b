"""Moving boxes about a grid until their lines fit. Plain Python is far too slow for this.

Boxes and lines may overlap, at a cost for each clash. `counts` has a layer for each kind of clash.
A line is a row of `lines`: its first cell, then the direction and length of each of its two arms.
It has no second arm if it is straight, and no first if it found no way.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
_F = TypeVar("_F", bound=Callable[..., Any])

# What is in a cell; what is in it or just to its left, but for level strokes, so that nothing
# grazes; the diagonals through its top left corner; and boxes with a margin.
CELL, SIDE, CORNER, ROOM = range(4)
DOWN = (0, 1, 1, 1, 0, -1, -1, -1)
ACROSS = (1, 1, 0, -1, -1, -1, 0, 1)
# A row is taller than a column is wide, and a bend is harder to follow than a few steps.
_STEP = (0.6, 1.2, 1.0, 1.2, 0.6, 1.2, 1.0, 1.2)
_BEND = 5.0
# A line that prolongs a frame looks like a part of it, and one that prolongs a side like a box.
_ALONG_TOP, _ALONG_SIDE = 0.5, 3.0
# What a border with no line costs, in clashes.
_UNDRAWN = 5
# Cells around the boxes' area in which lines are never drawn, so that no index needs a check.
RIM = 2


class Sheet(NamedTuple):
    """`places` has each box's top left cell. `exits` are its lines' first cells and ways."""

    counts: Ints
    places: Ints
    lines: Ints
    ends: Ints
    starts: Ints
    incident: Ints
    exits: Ints
    height: int
    widths: Ints
    # The cheapest ray that has reached each cell in each direction: its mark, length and cost.
    marks: Ints
    lengths: Ints
    costs: Floats
    clock: Ints


def _compiled(function: _F) -> _F:
    try:
        return cast(_F, numba.njit(cache=True, _nrt=False)(function))
    except RuntimeError:
        # No folder can be written to, so it is compiled at each run.
        return cast(_F, numba.njit(_nrt=False)(function))


@_compiled
def _touch(counts: Ints, layer: int, row: int, column: int, sign: int) -> int:
    """Add to a count, take from it, or only look. The clashes that this makes or ends."""
    counts[layer, row, column] += sign
    return int(counts[layer, row, column]) - (sign > 0)


@_compiled
def _may_graze(sheet: Sheet, way: int) -> bool:
    """A compact box is too small for all its lines to keep apart."""
    return way % 4 == 0 or sheet.height == 2


@_compiled
def _stroke(counts: Ints, row: int, column: int, may_graze: bool, sign: int) -> int:
    clashes = _touch(counts, CELL, row, column, sign)
    if not may_graze:
        clashes += _touch(counts, SIDE, row, column, sign)
        clashes += _touch(counts, SIDE, row, column + 1, sign)
    return clashes


@_compiled
def _step(counts: Ints, row: int, column: int, way: int, sign: int) -> int:
    """The step that arrives at this cell."""
    if way % 2 == 0:
        return 0
    return 2 * _touch(counts, CORNER, row + (DOWN[way] < 0), column + (ACROSS[way] < 0), sign)


@_compiled
def box(sheet: Sheet, index: int, sign: int) -> int:
    top, left, clashes = sheet.places[index, 0], sheet.places[index, 1], 0
    width = sheet.widths[index]
    for row in range(top, top + sheet.height + 1):
        for column in range(left, left + width + 1):
            clashes += _touch(sheet.counts, ROOM, row, column, sign)
            if row < top + sheet.height:
                clashes += _stroke_of_box(sheet.counts, row, column, column - left < width, sign)
    return clashes


@_compiled
def _stroke_of_box(counts: Ints, row: int, column: int, is_inside: bool, sign: int) -> int:
    clashes = _touch(counts, SIDE, row, column, sign)
    return clashes + (_touch(counts, CELL, row, column, sign) if is_inside else 0)


@_compiled
def line(sheet: Sheet, index: int, sign: int) -> int:
    """Draw a line or rub it out, and count its clashes."""
    counts, arms = sheet.counts, sheet.lines
    row, column, way, clashes = arms[index, 0], arms[index, 1], arms[index, 2], 0
    if arms[index, 3] == 0:
        return _UNDRAWN
    for arm in (2, 4):
        way = arms[index, arm] if arms[index, arm + 1] else way
        if arm == 4 and arms[index, 5]:
            clashes += _stroke(counts, row, column, False, sign)
            row, column = row + DOWN[way], column + ACROSS[way]
        for _ in range(arms[index, arm + 1]):
            clashes += _step(counts, row, column, way, sign)
            clashes += _stroke(counts, row, column, _may_graze(sheet, way), sign)
            row, column = row + DOWN[way], column + ACROSS[way]
        if arms[index, arm + 1]:
            clashes += _step(counts, row, column, way, sign)
    return clashes


@_compiled
def _joint(sheet: Sheet, index: int, row: int, column: int, way: int) -> float:
    """What it costs to join a box by a straight arm that passes through this cell."""
    if sheet.height == 2 or way % 2:
        return 0.0
    if way % 4 == 0:
        return _ALONG_TOP * int(row - sheet.places[index, 0] in (0, sheet.height - 1))
    return _ALONG_SIDE * int(column - sheet.places[index, 1] in (0, sheet.widths[index] - 1))


@_compiled
def _length(sheet: Sheet, index: int) -> float:
    arms, places = sheet.lines, sheet.places
    one, other = sheet.ends[index, 0], sheet.ends[index, 1]
    if arms[index, 3] == 0:
        rows, columns = (
            abs(places[one, 0] - places[other, 0]),
            abs(places[one, 1] - places[other, 1]),
        )
        return float(_BEND + 1.5 * rows + 0.9 * columns)
    row, column, way, length = arms[index, 0], arms[index, 1], arms[index, 2], arms[index, 3]
    cost = length * _STEP[way] + _joint(sheet, one, row, column, way)
    if arms[index, 5]:
        row, column, way = row + DOWN[way] * length, column + ACROSS[way] * length, arms[index, 4]
        cost += arms[index, 5] * _STEP[way] + _BEND
    return float(cost + _joint(sheet, other, row, column, way))


@_compiled
def _keep(arms: Ints, index: int, first: tuple[int, int, int, int], way: int, length: int) -> None:
    arms[index, 0], arms[index, 1], arms[index, 2], arms[index, 3] = first
    arms[index, 4], arms[index, 5] = way, length


@_compiled
def _cast(sheet: Sheet, index: int, end: int, penalty: float, best: float) -> float:
    """Cast rays from one end of a border, and keep any way that costs less than `best`.

    Those from the first end find straight lines. Those from the second meet them at a bend.
    """
    counts, places, mark = sheet.counts, sheet.places, sheet.clock[0]
    one, other = sheet.ends[index, end], sheet.ends[index, 1 - end]
    top, left, exits = places[other, 0], places[other, 1], sheet.exits
    right = left + sheet.widths[other]
    down, across = top - places[one, 0], left - places[one, 1]
    reach = max(abs(down), abs(across)) + 2
    for ray in range(exits.shape[1]):
        way = exits[one, ray, 2]
        if 3 * DOWN[way] * down + ACROSS[way] * across < -4:
            continue
        row, column = places[one, 0] + exits[one, ray, 0], places[one, 1] + exits[one, ray, 1]
        cost = penalty * _step(counts, row, column, way, 0) + _BEND * end
        cost += _joint(sheet, one, row, column, way)
        for length in range(1, reach):
            if not (RIM <= row < counts.shape[1] - RIM and RIM <= column < counts.shape[2] - RIM):
                break
            cost += _STEP[way] + penalty * _stroke(counts, row, column, _may_graze(sheet, way), 0)
            row, column = row + DOWN[way], column + ACROSS[way]
            cost += penalty * _step(counts, row, column, way, 0)
            if cost >= best:
                break
            if top <= row < top + sheet.height and left <= column < right:
                # A level line joins only the lower row of a box that has no frame.
                cost += _joint(sheet, other, row, column, way)
                if end == 0 and cost < best and (way % 4 != 0 or sheet.height > 2 or row > top):
                    best = cost
                    first = row - DOWN[way] * length, column - ACROSS[way] * length, way, length
                    _keep(sheet.lines, index, first, 0, 0)
                break
            if end == 0:
                sheet.marks[row, column, way] = mark
                sheet.lengths[row, column, way], sheet.costs[row, column, way] = length, cost
                continue
            # A sharp bend would lay its arms side by side.
            for turn in (2, 3, 5, 6):
                come = (way + turn) % 8
                if sheet.marks[row, column, come] == mark:
                    total = cost + sheet.costs[row, column, come]
                    total += penalty * _stroke(counts, row, column, False, 0)
                    if total < best:
                        best, steps = total, sheet.lengths[row, column, come]
                        first = row - DOWN[come] * steps, column - ACROSS[come] * steps, come, steps
                        _keep(sheet.lines, index, first, (way + 4) % 8, length)
    return best


@_compiled
def route(sheet: Sheet, index: int, penalty: float, most: float) -> float:
    """Draw the cheapest line for a border, if one costs less than `most`. What the border costs."""
    sheet.clock[0] += 1
    sheet.lines[index, 3] = 0
    undrawn = _length(sheet, index) + _UNDRAWN * penalty
    best = _cast(sheet, index, 0, penalty, min(undrawn, most))
    if sheet.lines[index, 3] == 0 or best > _length(sheet, index) + 0.01:
        _cast(sheet, index, 1, penalty, best)
    return _length(sheet, index) + penalty * line(sheet, index, 1)


@_compiled
def _try(
    sheet: Sheet, moved: int, top: int, left: int, penalty: float, slack: float, old: Ints
) -> None:
    """Move a box and draw its lines anew, unless that costs over `slack` more than before."""
    first, number = sheet.starts[moved], sheet.starts[moved + 1] - sheet.starts[moved]
    for nth in range(number):
        index = sheet.incident[first + nth]
        slack += _length(sheet, index) + penalty * line(sheet, index, -1)
        for field in range(6):
            old[index, field] = sheet.lines[index, field]
    slack += penalty * box(sheet, moved, -1)
    old_top, old_left = sheet.places[moved, 0], sheet.places[moved, 1]
    sheet.places[moved, 0], sheet.places[moved, 1] = top, left
    slack -= penalty * box(sheet, moved, 1)
    drawn, start = 0, sheet.clock[0] * 7919 % 10007
    while drawn < number and slack > 0:
        slack -= route(
            sheet, sheet.incident[first + (start + drawn) % number], penalty, slack + 0.01
        )
        drawn += 1
    if slack > 0:
        return
    for nth in range(drawn):
        line(sheet, sheet.incident[first + (start + nth) % number], -1)
    box(sheet, moved, -1)
    sheet.places[moved, 0], sheet.places[moved, 1] = old_top, old_left
    box(sheet, moved, 1)
    for nth in range(number):
        index = sheet.incident[first + nth]
        for field in range(6):
            sheet.lines[index, field] = old[index, field]
        line(sheet, index, 1)


@_compiled
def anneal(
    sheet: Sheet, chosen: Ints, dice: Floats, homes: Floats, pull: float, penalty: float, old: Ints
) -> None:
    """Try a move for each chosen box. Its `dice` are the rows, the columns and the slack."""
    rows, columns = sheet.counts.shape[1] - sheet.height, sheet.counts.shape[2]
    for move in range(len(chosen)):
        moved = chosen[move]
        was_top, was_left = sheet.places[moved, 0], sheet.places[moved, 1]
        top = min(max(was_top + int(dice[move, 0]), RIM), rows - RIM)
        left = min(max(was_left + int(dice[move, 1]), RIM), columns - sheet.widths[moved] - RIM)
        nearer = abs(was_top - homes[moved, 0]) - abs(top - homes[moved, 0])
        nearer += 0.6 * (abs(was_left - homes[moved, 1]) - abs(left - homes[moved, 1]))
        _try(sheet, moved, top, left, penalty, dice[move, 2] + pull * nearer, old)
