"""Painting the boxes and lines of a picture on a canvas."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from warroom.asciimap.paint.orders import mark_span
from warroom.asciimap.picture import FULL_INNER_WIDTH, Box, Cell, Picture
from warroom.canvas.canvas import FRAME, HEADING, LINE, Area, Canvas, Span
from warroom.canvas.options import BORDERS


class BoxContents(NamedTuple):
    """What a game writes in a box: a row of symbols, and the name that goes under them.

    `mark` shows what came of an order. A full box that `is_emphasised` has a heavier frame.
    """

    symbols: Sequence[Span]
    name: Span
    mark: str = ""
    is_emphasised: bool = False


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
    boxes = {key: contents(key) for key in picture.boxes}
    for key, box in picture.boxes.items():
        rows = _full_rows(boxes[key], frame) if box.shape == "full" else _compact_rows(boxes[key])
        for row, spans in enumerate(rows, start=box.top):
            canvas.write(row, box.left, *spans)
        canvas.areas[key] = Area(box.top, box.left, box.height, box.width)
    _mark_compact_boxes(canvas, picture, boxes)
    return canvas


def _compact_rows(contents: BoxContents) -> list[list[Span]]:
    return [list(contents.symbols), [contents.name]]


def _full_rows(contents: BoxContents, frame: str) -> list[list[Span]]:
    if contents.is_emphasised:
        frame = "%%%" if frame == BORDERS["double"] else BORDERS["double"]
    corner, top, side = tuple(frame)
    wall = Span(side, FRAME)
    top_edge = bottom_edge = [Span(corner + top * FULL_INNER_WIDTH + corner, FRAME)]
    if contents.mark:
        top_edge = [
            Span(f"{corner}{top}[", FRAME),
            mark_span(contents.mark),
            Span(f"]{top}{corner}", FRAME),
        ]
        if top == " ":
            # A blank that is opposite a drawn cell would be read as a gap in the frame.
            bottom_edge = top_edge
    centred_name = Span(f"{contents.name.text:^{FULL_INNER_WIDTH}}", contents.name.role)
    return [top_edge, [wall, *contents.symbols, wall], [wall, centred_name, wall], bottom_edge]


def _cells_for_mark(box: Box, contents: BoxContents) -> Iterator[Cell]:
    """The cells where a compact box's mark may go, best first. Each touches the box."""
    yield box.top + 1, box.left + len(contents.name.text)
    yield box.top, box.left + sum(len(span.text) for span in contents.symbols)
    for row in (box.top + 1, box.top):
        yield row, box.left + box.width
        yield row, box.left - 1
    for row in (box.top + box.height, box.top - 1):
        for column in reversed(box.columns):
            yield row, column


def _mark_compact_boxes(canvas: Canvas, picture: Picture, boxes: Mapping[str, BoxContents]) -> None:
    for key, box in picture.boxes.items():
        if box.shape == "full" or not boxes[key].mark:
            continue
        # Another box's own cells are left alone, even if they are blank.
        others = [other for other in picture.boxes.values() if other != box]
        rows = str(canvas).split("\n")
        for row, column in _cells_for_mark(box, boxes[key]):
            if row < 0 or column < 0:
                continue
            is_blank = row >= len(rows) or not rows[row][column : column + 1].strip()
            if is_blank and not any(row in one.rows and column in one.columns for one in others):
                canvas.write(row, column, mark_span(boxes[key].mark))
                break
