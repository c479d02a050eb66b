"""A sector and its neighbours in boxes, with their numbers."""

from warroom.canvas.canvas import FRAME, HEADING, TEXT, Area, Canvas, Span
from warroom.empire.dialects import Place
from warroom.empire.position import Position
from warroom.empire.reports.facts import facts

_INSIDE = 23
_PITCH = _INSIDE + 3


def _lines(position: Position, place: Place) -> list[str]:
    row, label = position._rows.get(place), position._grid.label(place)
    if row is None:
        return [label, "not in the dump"]
    title = f"{label} {position._value(row, 'designation') or '?'} {position._noun(row)}"
    lines = [title[:_INSIDE], ""]
    for fact in facts(position, row, is_brief=True):
        if len(lines[-1]) + len(fact) + 2 > _INSIDE and lines[-1]:
            lines.append("")
        lines[-1] += "  " * bool(lines[-1]) + fact[:_INSIDE]
    return lines


def neighbourhood(position: Position, middle: Place, frame: str) -> Canvas:
    corner, top, side = tuple(frame)
    edge, wall = Span(corner + top * _INSIDE + corner, FRAME), Span(side, FRAME)
    offsets = [(0, 0), *position._dialect.directions.values()]
    # A hexagon's neighbours in its own row are two columns away.
    reach = max(across for _, across in offsets)
    canvas, first = Canvas(), 0
    for down in (-1, 0, 1):
        boxes = {
            across: _lines(position, position._grid.moved(middle, (down, across)))
            for row, across in offsets
            if row == down
        }
        height = max(map(len, boxes.values()))
        for across, lines in boxes.items():
            left = (across + reach) * _PITCH // reach
            label = position._grid.label(position._grid.moved(middle, (down, across)))
            canvas.areas[label] = Area(first, left, height + 2, _INSIDE + 2)
            canvas.write(first, left, edge)
            for index, line in enumerate(lines + [""] * (height - len(lines))):
                text = Span(line.ljust(_INSIDE), TEXT if index else HEADING)
                canvas.write(first + 1 + index, left, wall, text, wall)
            canvas.write(first + height + 1, left, edge)
        first += height + 2
    return canvas
