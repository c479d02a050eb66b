"""Making a grid for any board, from its picture of boxes and lines.

Each place claims room for its label where its box is, and then spreads into the space around it.
No claim makes a false border. If a true one does not come about, the grid is made again, and the
two neighbours first claim the line between their boxes. The legend lists any that is still missing.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from warroom.asciimap.picture import Box, Cell, Line
from warroom.atlas.geography import Geography
from warroom.atlas.polylines import runs_backwards
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER
from warroom.atlas.text.claiming import Claims
from warroom.atlas.text.grid import LEAST_WIDTH, Grid
from warroom.atlas.text.placing import LABEL_HEIGHT, label_width
from warroom.canvas.canvas import Area
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError

# The rows and columns that are added around the picture.
_MARGIN_ROWS = 1
_MARGIN_COLUMNS = 2
# If the labels do not fit, the picture is enlarged by this factor until they do.
_ENLARGEMENT = 1.25
_MOST_ATTEMPTS = 5
_MOST_TILES = 400_000
# How far land spreads on a board with no seas, where the rest is open water.
_ISLAND_REACH = 6


class _Scale(NamedTuple):
    """How many times larger than the board's picture the atlas is."""

    down: float
    across: float

    def apply(self, row: float, column: float) -> Cell:
        return int(row * self.down) + _MARGIN_ROWS, int(column * self.across) + _MARGIN_COLUMNS

    def middle(self, box: Box) -> Cell:
        return self.apply(box.top + box.height / 2, box.left + box.width / 2)


def grow_grid(geography: Geography) -> Grid:
    """Make the grid of a board. Raises WarroomError if its picture is too large."""
    scale = _least_scale(geography)
    while _claim_labels(geography, scale) is None:
        scale = _Scale(scale.down * _ENLARGEMENT, scale.across * _ENLARGEMENT)

    # Lines make regions ragged, so only those are claimed whose borders were missing last time.
    lines: list[Line] = []
    attempts = []
    for _ in range(_MOST_ATTEMPTS):
        grid = _grow(geography, scale, lines)
        attempts.append(grid)
        missing = [line for line in geography.picture.lines if line.ends not in grid.drawn_borders]
        if not missing:
            break
        lines = missing + [line for line in lines if line not in missing]
    return max(attempts, key=lambda grid: len(grid.drawn_borders & geography.borders))


def _grow(geography: Geography, scale: _Scale, lines: Sequence[Line]) -> Grid:
    claims = _claim_labels(geography, scale)
    assert claims is not None
    for line in lines:
        _claim_line(claims, geography, line, scale)

    if geography.has_seas:
        reach, filler = math.inf, NO_MANS_LAND
    else:
        reach, filler = _ISLAND_REACH, OPEN_WATER
    claims.spread(reach)
    claims.close_gaps()
    return Grid(claims.rows(filler))


def _least_scale(geography: Geography) -> _Scale:
    """The scale at which every box holds a label with a border around it."""
    down, across = 1.0, 1.0
    for key, place in geography.places.items():
        box = geography.picture.boxes[key]
        down = max(down, (LABEL_HEIGHT + 2) / box.height)
        across = max(across, (label_width(key, place) + 2) / box.width)
    return _Scale(down, across)


def _empty_claims(geography: Geography, scale: _Scale) -> Claims:
    picture = geography.picture
    cells = [(box.top + box.height, box.left + box.width) for box in picture.boxes.values()]
    cells += [(row + 1, column + 1) for line in picture.lines for row, column in line.strokes]
    bottom, right = scale.apply(max(row for row, _ in cells), max(column for _, column in cells))
    height, width = bottom + _MARGIN_ROWS, max(right + _MARGIN_COLUMNS, LEAST_WIDTH)
    if height * width > _MOST_TILES:
        message = "this board's picture is too large to draw as an atlas in text"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, "use --style full"))
    return Claims(geography, height, width)


def _claim_labels(geography: Geography, scale: _Scale) -> Claims | None:
    """Claim room for each label in the middle of its box. Returns None if two are too close."""
    claims = _empty_claims(geography, scale)
    for key, place in geography.places.items():
        row, column = scale.middle(geography.picture.boxes[key])
        width = label_width(key, place)
        if not claims.claim_area(Area(row - 1, column - width // 2, LABEL_HEIGHT, width), key):
            return None
    return claims


def _claim_line(claims: Claims, geography: Geography, line: Line, scale: _Scale) -> None:
    first, second = line.ends
    start = scale.middle(geography.picture.boxes[first])
    end = scale.middle(geography.picture.boxes[second])
    strokes = [scale.apply(row + 0.5, column + 0.5) for row, column in line.strokes]
    if runs_backwards(strokes, start, end):
        strokes.reverse()
    claims.join(first, second, [start, *strokes, end])
