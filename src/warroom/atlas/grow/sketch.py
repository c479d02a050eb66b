"""Where each place starts on the grid, and the way that each border takes."""

from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

import numpy as np

from warroom.asciimap.picture import BEND, Box, Picture
from warroom.atlas.geography import Border, Geography, Place, border_of
from warroom.atlas.polylines import runs_backwards
from warroom.atlas.regions import LABEL_SIZE
from warroom.canvas.shapes import Point, Polyline, text_width

# The size of a cell in points of the drawing, unless a region turns out to need more room.
CELL_SIZE = 7.0
# The area of a usual province, in cells.
USUAL_AREA = 195
# At this many cells to a column, two lines that are side by side in the picture do not touch.
_SMALLEST_COLUMN = 2.0
_ROW_TO_COLUMN = 1.2
# A longer run of rows or columns with no box and no bend is squeezed to this length.
_LONGEST_GAP = 7


class Sketch(NamedTuple):
    """The middle of each place, and a line from middle to middle for some borders, in cells."""

    middles: Mapping[str, Point]
    lines: Mapping[Border, Polyline]


def wanted_area(place: Place, neighbours: int) -> float:
    """How many cells a place should have. It needs more for many borders or a long label."""
    area = USUAL_AREA * (0.6 + 0.08 * min(neighbours, 14))
    if place.terrain == "sea":
        area *= 1.65
    if place.coasts:
        area *= 1.3
    width_for_label = (text_width(place.label, LABEL_SIZE) + 30) / CELL_SIZE
    return max(area, width_for_label * width_for_label)


def sketch_of_picture(geography: Geography, spacing: float) -> Sketch:
    """The boxes and lines of a board's picture, with its boxes about `spacing` apart."""
    picture = geography.picture
    boxes = {key: picture.boxes[key] for key in geography.places}
    rows, columns = _rows_and_columns_in_use(picture)
    y_of_row, x_of_column = _squeezed(rows), _squeezed(columns)

    def middle(box: Box) -> Point:
        x = (x_of_column[box.columns[0]] + x_of_column[box.columns[-1]]) / 2
        y = (y_of_row[box.rows[0]] + y_of_row[box.rows[-1]]) / 2
        return x, y * _ROW_TO_COLUMN

    middles = {key: middle(box) for key, box in boxes.items()}
    lines: dict[Border, Polyline] = {}
    for line in picture.lines:
        border = border_of(*line.ends)
        if border not in geography.borders:
            continue
        points = [
            (x_of_column[column], y_of_row[row] * _ROW_TO_COLUMN) for row, column in line.strokes
        ]
        # The strokes are in order, but may begin at either end.
        first, last = middles[border[0]], middles[border[1]]
        if runs_backwards(points, first, last):
            points.reverse()
        lines[border] = (first, *points, last)

    scale = max(_SMALLEST_COLUMN, spacing / _usual_distance(list(middles.values())))
    return Sketch(
        {key: (x * scale, y * scale) for key, (x, y) in middles.items()},
        {border: tuple((x * scale, y * scale) for x, y in line) for border, line in lines.items()},
    )


def _rows_and_columns_in_use(picture: Picture) -> tuple[set[int], set[int]]:
    """The rows and columns that hold a box, a bend, the end of a line, or a level run of one."""
    rows: set[int] = set()
    columns: set[int] = set()
    for box in picture.boxes.values():
        rows.update(box.rows)
        columns.update(box.columns)
    for line in picture.lines:
        for index, ((row, column), stroke) in enumerate(line.strokes.items()):
            is_fixed = stroke == BEND or index in (0, len(line.strokes) - 1)
            if is_fixed or stroke == "-":
                rows.add(row)
            if is_fixed or stroke == "|":
                columns.add(column)
    return rows, columns


def _squeezed(in_use: set[int]) -> dict[int, float]:
    """A position for each row or column, with the long gaps made shorter."""
    previous, *others = sorted(in_use)
    positions = {previous: 0.0}
    for number in others:
        gap = number - previous
        for step in range(1, gap + 1):
            positions[previous + step] = positions[previous] + min(gap, _LONGEST_GAP) * step / gap
        previous = number
    return positions


def _usual_distance(points: list[Point]) -> float:
    """How far it usually is from a point to the few points that are nearest to it."""
    if len(points) == 1:
        return float(_LONGEST_GAP)
    x, y = np.array(points).T
    squares = np.sort(np.square(x - x[:, None]) + np.square(y - y[:, None]))
    nearest: list[list[float]] = np.sqrt(squares[:, 1:4]).tolist()
    return median(median(distances) for distances in nearest)
