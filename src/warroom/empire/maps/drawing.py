"""A layer on the world's grid, with coordinates on its edges as the game draws them."""

import textwrap
from collections.abc import Collection, Iterable, Sequence

from warroom.asciimap.paint.boxes import BoxContents
from warroom.asciimap.paint.inline import paragraph
from warroom.asciimap.paint.legend import legend_lines
from warroom.canvas.canvas import FRAME, HEADING, Area, Canvas, Span
from warroom.canvas.options import DrawOptions
from warroom.diagnostics.limits import PICTURE_SIDE
from warroom.empire.maps.layers import Layer, layer_of
from warroom.empire.maps.neighbourhood import neighbourhood
from warroom.empire.model.grid import (
    Coordinates,
    shortest_range,
    signed,
)
from warroom.empire.model.position import Position
from warroom.text.characters import to_ascii
from warroom.text.words import count

_SCREEN_COLUMNS, _SCREEN_ROWS = 80, 24
_MARGIN = 5


def _window(coordinates: Iterable[int], size: int, room: int) -> range:
    """The country's stretch of an axis with a sector to spare at each end, or its middle."""
    stretch = shortest_range(coordinates, size)
    if len(stretch) + 2 <= min(size, room):
        return range(stretch.start - 1, stretch.stop + 1)
    cut = max(len(stretch) - room, 0)
    return stretch[cut // 2 :][: max(room, 1)]


def _ruler(columns: Sequence[int]) -> list[str]:
    """Each column's number, written downwards. A minus sign shows where there is room for it."""
    digits = max(2, *(len(str(abs(column))) for column in columns))
    numbers = [f"{abs(column):0{digits}}" for column in columns]
    labels = (
        f"-{number[1:]}" if column < 0 and number[0] == "0" else number
        for column, number in zip(columns, numbers, strict=True)
    )
    return ["".join(row) for row in zip(*labels, strict=True)]


def _grid(
    position: Position, layer: Layer, style: str, legend_rows: int, extent: Collection[Coordinates]
) -> tuple[Canvas, int]:
    """The map, and how many sectors did not fit on it."""
    grid, wide = position.grid, len(layer.marks[0].text) > 1
    # Hexagons stand in every other column, so they need no gap of their own.
    pitch = (1 + wide) + (not grid.is_hex and (wide or style == "full"))
    across, down = PICTURE_SIDE.most // pitch - 2 * _MARGIN, PICTURE_SIDE.most
    if style == "glance":
        across, down = (_SCREEN_COLUMNS - 2 * _MARGIN - 2) // pitch, _SCREEN_ROWS - legend_rows - 5
    places = extent or position.index_at
    rows = _window((row for row, _ in places), grid.height, down)
    columns = _window((column for _, column in places), grid.width, across)
    ruler = _ruler([signed(column, grid.width) for column in columns])
    canvas, shown = Canvas(), 0
    edge = _MARGIN + (len(columns) - 1) * pitch + (3 if wide else 1)
    edges = (0,) if style == "glance" else (0, len(ruler) + len(rows))
    for top in edges:
        for offset, digits in enumerate(ruler):
            canvas.write(
                top + offset, _MARGIN + wide, Span((" " * (pitch - 1)).join(digits), FRAME)
            )
    for offset, row in enumerate(rows, len(ruler)):
        number = signed(row, grid.height)
        canvas.write(offset, 0, Span(f"{number:{_MARGIN - 1}}", FRAME))
        canvas.write(offset, edge + 1, Span(str(number), FRAME))
        for step, column in enumerate(columns):
            place, left = grid.wrap(row, column), _MARGIN + step * pitch
            if place in places:
                canvas.areas[grid.label(place)] = Area(offset, left, 1, 3 if wide else 1)
            if (index := position.index_at.get(place)) is not None:
                canvas.write(offset, left, layer.marks[index])
                shown += 1
    return canvas, len(position.coordinates) - shown


def _words(position: Position, layer: Layer) -> Canvas:
    marks = {position.label(row): layer.marks[row] for row in position.sorted_indexes()}

    def contents(label: str) -> BoxContents:
        return BoxContents([Span(f"{label}=")], Span(marks[label].text.strip(), marks[label].role))

    return paragraph(marks, contents)


def draw(position: Position, view: DrawOptions, extent: Collection[Coordinates]) -> Canvas:
    canvas, style = Canvas(), view.style
    layer = layer_of(position, view.layer)
    canvas.add_line(Span(to_ascii(position.title), HEADING))
    notes = [*position.setup.assumptions.values()]
    if view.around is not None:
        body = neighbourhood(position.whole, position.grid.parse_label(view.around), view.frame)
    elif not position.coordinates:
        body, notes = Canvas(), ["No sector is selected."]
    else:
        axes = "x across, y down" if position.grid.is_hex else "rows down, columns across"
        canvas.add_line(f"Layer: {to_ascii(layer.title)} ({axes})")
        key = legend_lines("Key", layer.key)
        notes = [*layer.notes, *notes] if style != "glance" else notes
        if style == "inline":
            body = _words(position, layer)
        else:
            body, left_out = _grid(position, layer, style, 2 + len(key) + len(notes), extent)
            if left_out:
                notes.append(
                    f"Not shown: {count(left_out, 'sector')}; choose a part with --sectors."
                )
        notes = [*key, *notes]
    gap = Canvas()
    if style != "glance":
        gap.add_line()
    for part in (gap, body, gap) if notes else (gap, body):
        canvas.add(part)
    for note in notes:
        for line in textwrap.wrap(note, _SCREEN_COLUMNS - 2, subsequent_indent="  "):
            canvas.add_line(line)
    return canvas
