"""Painting the boxes and lines of a picture on a canvas."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from warroom.asciimap.picture import FULL_INNER_WIDTH, Picture
from warroom.canvas.canvas import FRAME, HEADING, LINE, Area, Canvas, Span


class BoxContents(NamedTuple):
    """What a game writes in a box: a row of symbols, and the name that goes under them."""

    symbols: Sequence[Span]
    name: Span


def paint_picture(picture: Picture, contents: Callable[[str], BoxContents], frame: str) -> Canvas:
    """Draw a picture on a new canvas.

    `contents` is called with each key of `picture.boxes`, and returns what goes in that box.
    `frame` is three characters, such as `+-|`: the corner, top and side of a full box.
    """
    canvas = Canvas()
    for (row, column), text in picture.captions:
        canvas.write(row, column, Span(text, HEADING))
    for line in picture.lines:
        for (row, column), stroke in line.strokes.items():
            canvas.write(row, column, Span(stroke, LINE))
    _paint_boxes(canvas, picture, contents, frame)
    return canvas


def _paint_boxes(
    canvas: Canvas, picture: Picture, contents: Callable[[str], BoxContents], frame: str
) -> None:
    """Draw every box, and record its area so that an output can find it again."""
    corner, top, side = tuple(frame)
    edge = Span(corner + top * FULL_INNER_WIDTH + corner, FRAME)
    wall = Span(side, FRAME)
    for key, box in picture.boxes.items():
        symbols, name = contents(key)
        if box.shape == "full":
            centred_name = Span(f"{name.text:^{FULL_INNER_WIDTH}}", name.role)
            rows = [
                [edge],
                [wall, *symbols, wall],
                [wall, centred_name, wall],
                [edge],
            ]
        else:
            rows = [list(symbols), [name]]
        for row, spans in enumerate(rows, start=box.top):
            canvas.write(row, box.left, *spans)
        canvas.areas[key] = Area(box.top, box.left, box.height, box.width)
