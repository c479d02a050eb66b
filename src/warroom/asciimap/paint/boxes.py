"""Painting the boxes and lines of a picture on a canvas."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from warroom.asciimap.picture import FULL_WIDTH, Picture
from warroom.canvas.canvas import FRAME, HEADING, LINE, Area, Canvas, Span


class BoxContents(NamedTuple):
    """What a game puts in a box."""

    symbols: Sequence[Span]
    name: Span


def paint_picture(picture: Picture, contents: Callable[[str], BoxContents], frame: str) -> Canvas:
    """Draw it. `frame` is the corner, top and side of a full box."""
    canvas = Canvas()
    corner, top, side = tuple(frame)
    edge, wall = Span(corner + top * (FULL_WIDTH - 2) + corner, FRAME), Span(side, FRAME)
    for cell, text in picture.captions:
        canvas.write(*cell, Span(text, HEADING))
    for line in picture.lines:
        for (row, column), mark in line.strokes.items():
            canvas.write(row, column, Span(mark, LINE))
    for key, box in picture.boxes.items():
        symbols, name = contents(key)
        canvas.areas[key] = Area(box.top, box.left, box.height, box.width)
        if box.shape == "full":
            name = Span(f"{name.text:^{FULL_WIDTH - 2}}", name.role)
            rows = [[edge], [wall, *symbols, wall], [wall, name, wall], [edge]]
        else:
            rows = [list(symbols), [name]]
        for offset, spans in enumerate(rows):
            canvas.write(box.top + offset, box.left, *spans)
    return canvas
