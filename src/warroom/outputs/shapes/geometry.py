"""The measurements of shapes, dashes and hatches, on which all the renderers agree."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, pairwise
from typing import TypeAlias

from warroom.canvas.shapes import (
    Circle,
    Group,
    Hatch,
    Lines,
    Point,
    Polygon,
    Polyline,
    Rectangle,
    Shape,
    Text,
    bounds,
    text_width,
)

# Any shape but a group.
Primitive: TypeAlias = Polygon | Lines | Circle | Text

# How far a halo reaches beyond the letters, as a multiple of their size.
HALO_REACH = 0.14
# The share of a text's width that lies to the left of its point, for each alignment.
SHARE_ON_THE_LEFT = {"start": 0, "middle": 0.5, "end": 1}


def flatten(shapes: Iterable[Shape]) -> Iterator[Primitive]:
    """The shapes in the order in which they are drawn, with each group replaced by its members."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from flatten(shape.shapes)
        else:
            yield shape


def extent(shape: Primitive) -> Rectangle:
    """A rectangle that holds all of a shape."""
    if isinstance(shape, Text):
        width = text_width(shape.text, shape.size)
        left, y = shape.at[0] - width * SHARE_ON_THE_LEFT[shape.align], shape.at[1]
        return bounds([((left, y), (left + width, y))], shape.size)
    reach = shape.pen.width / 2 if shape.pen else 0
    if isinstance(shape, Circle):
        return bounds([(shape.centre,)], shape.radius + reach)
    return bounds(shape.rings if isinstance(shape, Polygon) else shape.lines, reach)


def split_into_dashes(line: Polyline, dashes: Sequence[float]) -> list[Polyline]:
    """The parts of a line that a pen with these dashes draws."""
    if sum(dashes) <= 0 or not line:
        return [line]
    lengths = cycle(dashes)
    parts = []
    part = [line[0]]
    is_dash = True
    distance_to_change = next(lengths)
    for start, end in pairwise(line):
        length = math.dist(start, end)
        while distance_to_change < length:
            fraction = distance_to_change / length
            x = start[0] + (end[0] - start[0]) * fraction
            y = start[1] + (end[1] - start[1]) * fraction
            if is_dash:
                parts.append((*part, (x, y)))
            part = [(x, y)]
            is_dash = not is_dash
            distance_to_change += next(lengths)
        distance_to_change -= length
        part.append(end)
    if is_dash:
        parts.append(tuple(part))
    return parts


def hatch_period(hatch: Hatch) -> float:
    """The distance along a hatch's lines after which their dashes repeat."""
    dashes = hatch.pen.dashes
    if len(dashes) % 2 == 1:
        # With an odd number of lengths, dashes and gaps change places each time round.
        return 2 * sum(dashes)
    return sum(dashes) or hatch.spacing


def hatch_start(hatch: Hatch) -> float:
    """How far along a hatch's line the first dash begins. A period starts in a gap's middle."""
    return hatch.pen.dashes[-1] / 2 if hatch.pen.dashes else 0


def hatch_lines(hatch: Hatch, area: Rectangle) -> list[Polyline]:
    """Enough lines of a hatch to cover an area, each starting with a whole dash.

    They are placed from the origin of the drawing, so a hatch continues from one area to the next.
    """
    cosine, sine = math.cos(math.radians(hatch.angle)), math.sin(math.radians(hatch.angle))

    def point(along: float, across: float) -> Point:
        return along * cosine + across * sine, across * cosine - along * sine

    corners = [(x * cosine - y * sine, x * sine + y * cosine) for x, y in area.corners]
    turned = bounds([corners], hatch.pen.width)
    period, first_dash = hatch_period(hatch), hatch_start(hatch)
    start = math.floor((turned.left - first_dash) / period) * period + first_dash

    lines: list[Polyline] = []
    for row in range(round(turned.top / hatch.spacing), round(turned.bottom / hatch.spacing)):
        across = (row + 0.5) * hatch.spacing
        lines.append((point(start, across), point(turned.right, across)))
    return lines


def circle_outline(centre: Point, radius: float) -> Polyline:
    """A line round a circle, clockwise from its right, which is where its dashes start."""
    x, y = centre
    angles = [math.radians(degrees) for degrees in range(0, 361, 10)]
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)
