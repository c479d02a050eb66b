"""A sector and its neighbours in boxes, with their numbers."""

from warroom.canvas.canvas import FRAME, HEADING, TEXT, Area, Canvas, Span
from warroom.empire.maps.facts import facts
from warroom.empire.model.grid import (
    Coordinates,
)
from warroom.empire.model.position import Position

_INSIDE = 23
_PITCH = _INSIDE + 3


def _lines(position: Position, place: Coordinates) -> list[str]:
    row, label = position.index_at.get(place), position.grid.label(place)
    if row is None:
        return [label, "not in the dump"]
    title = f"{label} {position.value(row, 'designation') or '?'} {position.designation_name(row)}"
    lines = [title[:_INSIDE], ""]
    for fact in facts(position, row, is_brief=True):
        if len(lines[-1]) + len(fact) + 2 > _INSIDE and lines[-1]:
            lines.append("")
        lines[-1] += "  " * bool(lines[-1]) + fact[:_INSIDE]
    return lines


def neighbourhood(position: Position, middle: Coordinates, frame: str) -> Canvas:
    corner, top, side = tuple(frame)
    edge, wall = Span(corner + top * _INSIDE + corner, FRAME), Span(side, FRAME)
    offsets = [(0, 0), *position.dialect.directions.values()]
    # A hexagon's neighbours in its own row are two columns away.
    reach = max(across for _, across in offsets)
    canvas, first = Canvas(), 0
    for down in (-1, 0, 1):
        boxes = {
            across: _lines(position, position.grid.move(middle, (down, across)))
            for row, across in offsets
            if row == down
        }
        height = max(map(len, boxes.values()))
        for across, lines in boxes.items():
            left = (across + reach) * _PITCH // reach
            label = position.grid.label(position.grid.move(middle, (down, across)))
            canvas.areas[label] = Area(first, left, height + 2, _INSIDE + 2)
            canvas.write(first, left, edge)
            for index, line in enumerate(lines + [""] * (height - len(lines))):
                text = Span(line.ljust(_INSIDE), TEXT if index else HEADING)
                canvas.write(first + 1 + index, left, wall, text, wall)
            canvas.write(first + height + 1, left, edge)
        first += height + 2
    return canvas
