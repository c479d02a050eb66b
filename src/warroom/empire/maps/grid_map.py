"""Drawing a layer on the world's grid, with coordinates along the edges as the game has them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from warroom.canvas.canvas import FRAME, Area, Canvas, Span
from warroom.diagnostics.limits import PICTURE_SIDE
from warroom.empire.maps.layer import Layer
from warroom.empire.model.grid import Coordinates, Grid, shortest_range, signed
from warroom.empire.model.position import Position

# The screen that the glance style must fit.
SCREEN_WIDTH = 80
_SCREEN_HEIGHT = 24
# The lines and the characters of that screen that are kept for the ruler and as a safety margin.
_RESERVED_LINES = 5
_RESERVED_CHARACTERS = 2
# The width of the row numbers, on each side of the map.
_MARGIN = 5


class GridMap(NamedTuple):
    """A drawn map, and the number of sectors that did not fit on it."""

    canvas: Canvas
    hidden_count: int


def draw_grid(
    position: Position,
    layer: Layer,
    known_marks: Mapping[Coordinates, Span],
    style: str,
    text_lines: int,
    extent: Collection[Coordinates],
) -> GridMap:
    """Draw a map that covers all the coordinates in `extent`, as far as there is room.

    `known_marks` are for sectors that were not dumped. `text_lines` is the number of lines above
    and below the map, for which a glance must leave room.
    """
    grid = position.grid
    mark_width = len(layer.marks[0].text) if layer.marks else 1
    column_width = _column_width(grid, mark_width, style)
    if style == "glance":
        most_columns = (SCREEN_WIDTH - 2 * _MARGIN - _RESERVED_CHARACTERS) // column_width
        most_rows = _SCREEN_HEIGHT - text_lines - _RESERVED_LINES
    else:
        most_columns = PICTURE_SIDE.most // column_width - 2 * _MARGIN
        most_rows = PICTURE_SIDE.most
    rows = visible_range((row for row, _ in extent), grid.height, most_rows)
    columns = visible_range((column for _, column in extent), grid.width, most_columns)

    canvas = Canvas()
    ruler = _ruler([signed(column, grid.width) for column in columns], column_width)
    ruler_left = _MARGIN + mark_width // 2
    _write_ruler(canvas, 0, ruler_left, ruler)
    if style != "glance":
        _write_ruler(canvas, len(ruler) + len(rows), ruler_left, ruler)

    right_edge = _MARGIN + (len(columns) - 1) * column_width + mark_width
    if any(len(mark.text) > mark_width for mark in known_marks.values()):
        right_edge += 1
    shown_count = 0
    for line, row in enumerate(rows, len(ruler)):
        row_number = str(signed(row, grid.height))
        canvas.write(line, 0, Span(row_number.rjust(_MARGIN - 1), FRAME))
        canvas.write(line, right_edge + 1, Span(row_number, FRAME))
        for step, column in enumerate(columns):
            coordinates = grid.wrap(row, column)
            left = _MARGIN + step * column_width
            if coordinates in extent:
                canvas.areas[grid.label(coordinates)] = Area(line, left, 1, mark_width)
            index = position.index_at.get(coordinates)
            if index is not None:
                canvas.write(line, left, layer.marks[index])
                shown_count += 1
            elif coordinates in known_marks:
                canvas.write(line, left + mark_width // 2, known_marks[coordinates])
    return GridMap(canvas, position.sector_count - shown_count)


def _column_width(grid: Grid, mark_width: int, style: str) -> int:
    """The number of characters from one column of the world to the next."""
    if grid.is_hex:
        # Hexagons stand in every other column, so they need no gap, and a wide mark can spill over.
        return 1 if mark_width == 1 else 2
    if mark_width == 1 and style == "full":
        return 2
    return mark_width


def visible_range(used: Iterable[int], world_size: int, room: int) -> range:
    """The rows or columns to draw: the used ones and one more at each end, or else their middle."""
    needed = shortest_range(used, world_size)
    if len(needed) + 2 <= min(world_size, room):
        return range(needed.start - 1, needed.stop + 1)
    excess = max(len(needed) - room, 0)
    start = excess // 2
    return needed[start : start + max(room, 1)]


def _ruler(columns: Sequence[int], column_width: int) -> list[str]:
    """The lines that number the columns. Each number is written downwards, one digit a line."""
    digit_count = max(2, *(len(str(abs(column))) for column in columns))
    labels = []
    for column in columns:
        label = str(abs(column)).zfill(digit_count)
        # A minus sign is shown only if a leading zero leaves room for it.
        if column < 0 and label.startswith("0"):
            label = "-" + label[1:]
        labels.append(label)
    gap = " " * (column_width - 1)
    return [gap.join(digits) for digits in zip(*labels, strict=True)]


def _write_ruler(canvas: Canvas, top: int, left: int, ruler: Sequence[str]) -> None:
    for line, digits in enumerate(ruler, top):
        canvas.write(line, left, Span(digits, FRAME))
