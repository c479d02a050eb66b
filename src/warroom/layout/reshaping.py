"""Redrawing a picture with another shape of box, such as a full map as a compact one.

The boxes keep their arrangement: their rows and columns are scaled to suit the new shape, and the
lines are routed afresh. If some do not fit, a roomier scale is tried. This is quick enough to do
whenever a map is shown, which a new layout is not.
"""

from collections.abc import Iterable
from typing import NamedTuple

from warroom.asciimap.picture import COMPACT_WIDTH, FULL_WIDTH, Box, Picture, Shape
from warroom.layout.routing import route_lines


class _Scale(NamedTuple):
    """The factors by which the boxes' rows and columns are multiplied."""

    rows: float
    columns: float


# The tightest scale is tried first. Each is large enough to keep the new boxes apart.
_SCALES_FROM_FULL = (_Scale(0.75, 0.86), _Scale(1.0, 1.0))
_SCALES_FROM_COMPACT = (_Scale(2.5, 2.25), _Scale(3.0, 3.0))
# A character is about twice as tall as it is wide.
_COLUMNS_PER_ROW = 2


def reshaped(
    picture: Picture,
    shape: Shape,
    borders: Iterable[tuple[str, str]],
    compact_width: int = COMPACT_WIDTH,
) -> Picture:
    """The picture with boxes of this shape, and a line for each of the borders that can have one.

    `compact_width` is the width of a compact box, unless its name is longer.
    """
    # Short borders get first choice of the free cells, and ties go in alphabetical order.
    shortest_first = sorted(borders, key=lambda border: (_length(picture, border), border))
    scales = _SCALES_FROM_FULL if picture.is_all("full") else _SCALES_FROM_COMPACT
    attempts = []
    for scale in scales:
        attempt = route_lines(_scaled_boxes(picture, scale, shape, compact_width), shortest_first)
        if len(attempt.lines) == len(shortest_first):
            return attempt
        attempts.append(attempt)
    return max(attempts, key=lambda attempt: len(attempt.lines))


def _length(picture: Picture, border: tuple[str, str]) -> int:
    """Roughly how far apart a border's two boxes look, in columns."""
    one, other = (picture.boxes[name] for name in border)
    return abs(one.top - other.top) * _COLUMNS_PER_ROW + abs(one.left - other.left)


def _scaled_boxes(
    picture: Picture, scale: _Scale, shape: Shape, compact_width: int
) -> dict[str, Box]:
    """The picture's boxes in their new shape and at their new places."""
    boxes = {}
    for name, box in picture.boxes.items():
        width = FULL_WIDTH if shape == "full" else max(compact_width, len(name))
        boxes[name] = Box(int(box.top * scale.rows), int(box.left * scale.columns), width, shape)
    return boxes
