"""One part of a map, such as its coasts or its arrows, with what the legend says about it."""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.atlas.paint.frame import LegendEntry
from warroom.canvas.shapes import Lines, Pen, Point, Shape


class Part(NamedTuple):
    """Some shapes, the legend's entries for them, and any notes."""

    shapes: Sequence[Shape] = ()
    legend: Sequence[LegendEntry] = ()
    notes: Sequence[str] = ()


def line_entry(pen: Pen, text: str) -> LegendEntry:
    """The legend's entry for the lines that are drawn with a pen."""

    def draw(at: Point) -> list[Shape]:
        x, y = at
        return [Lines((((x - 13, y), (x + 13, y)),), pen)]

    return LegendEntry(draw, text)
