"""The symbol for each kind of order. A failed order is red, and its caller adds a cross.

`succeeds` is None if the result is unknown. A line is already cut to its final length.
"""

import math
from collections.abc import Sequence

from warroom.atlas.paint.colours import FAILURE, FAINT_INK, INK
from warroom.atlas.polylines import (
    direction,
    first_part,
    length,
    moved,
    point_along,
    regular_ring,
    towards,
)
from warroom.atlas.regions import PIECE_RADIUS
from warroom.canvas.palette import WHITE
from warroom.canvas.shapes import Circle, Lines, Pen, Point, Polygon, Polyline, Shape

# The radius of the rings that go round a piece.
RING_RADIUS = PIECE_RADIUS + 4.5
HEAD_LENGTH = 12
CROSS_RADIUS = 7.2

_MOVE_WIDTH = 3.0
_RETREAT_DASHES = (7, 6)
_SUPPORT_WIDTH = 2.6
_SUPPORT_DASHES = (0, 5)
# The white that is added round a line, which keeps it clear of borders and patterns.
_CASING = 2.6
# A line that is too short for a whole head gets a smaller one.
_SHORTEST_HEAD = 8
_WAVE_LENGTH = 10


def arrow(
    lines: Sequence[Polyline], succeeds: bool | None, is_retreat: bool = False
) -> list[Shape]:
    """A move, an attack or a retreat. Its head is solid, or hollow if the result is unknown.

    If it failed, it leaves room for a cross on the end of its line.
    """
    pen = Pen(_colour(succeeds), _MOVE_WIDTH, _RETREAT_DASHES if is_retreat else ())
    if succeeds is not False:
        return _headed(lines, pen, INK if succeeds else WHITE)

    *earlier, last = lines
    before_cross = length(last) - CROSS_RADIUS + 1
    return _headed([*earlier, first_part(last, max(before_cross, 1))], pen, FAILURE)


def move_support(lines: Sequence[Polyline], succeeds: bool | None) -> list[Shape]:
    """A dotted line that ends in a small ring, on the move that it supports."""
    ring = Circle(lines[-1][-1], 3.6, WHITE, Pen(_colour(succeeds), 1.8))
    return [*_dotted(lines, succeeds), ring]


def hold_support(lines: Sequence[Polyline], succeeds: bool | None) -> list[Shape]:
    """A dotted line that ends in a bar, against the unit that it supports."""
    end = lines[-1][-1]
    across = _final_direction(lines[-1]) + math.pi / 2
    bar = (towards(end, across, -6.5), towards(end, across, 6.5))
    return [
        *_dotted(lines, succeeds),
        *_cased([bar], Pen(_colour(succeeds), _MOVE_WIDTH)),
    ]


def unordered_move(lines: Sequence[Polyline]) -> list[Shape]:
    """A thin line for a move that is supported or convoyed, but is not drawn itself."""
    last = lines[-1]
    backwards = _final_direction(last) + math.pi
    head = (towards(last[-1], backwards - 0.5, 7), last[-1], towards(last[-1], backwards + 0.5, 7))
    return _cased([*lines, head], Pen(FAINT_INK, 1.1))


def hold(at: Point, succeeds: bool | None, radius: float = RING_RADIUS) -> list[Shape]:
    """An octagon round a unit."""
    outline = regular_ring(at, radius + 0.3, 8, turn=0.5)
    return _cased([(*outline, outline[0])], Pen(_colour(succeeds), 1.8))


def convoy(at: Point, succeeds: bool | None, fleet_radius: float = PIECE_RADIUS) -> list[Shape]:
    """Waves under a fleet. They do not go round it, so that they look nothing like a hold."""
    scale = fleet_radius / PIECE_RADIUS
    waves = []
    for depth, reach in ((4.5, 25), (10, 25), (15.5, 20)):
        points = []
        for across in range(-reach, reach + 1):
            swell = 1.5 * math.cos(math.tau * across / _WAVE_LENGTH)
            points.append(moved(at, scale * across, scale * (depth + swell)))
        waves.append(tuple(points))
    return _cased(waves, Pen(_colour(succeeds), 1.8 * scale))


def adjustment(
    at: Point, is_build: bool, succeeds: bool | None, radius: float = RING_RADIUS
) -> list[Shape]:
    """A ring with a plus for a build, or a broken ring with a minus for a disbandment."""
    pen = Pen(_colour(succeeds), 2, () if is_build else (4, 4.5))
    badge = badge_spot(at, radius)
    strokes = [(moved(badge, -4, 0), moved(badge, 4, 0))]
    if is_build:
        strokes.append((moved(badge, 0, -4), moved(badge, 0, 4)))
    return [
        Circle(at, radius, pen=Pen(WHITE, 2 + _CASING)),
        Circle(at, radius, pen=pen),
        Circle(badge, 7.5, INK, Pen(WHITE, 1.2)),
        Lines(tuple(strokes), Pen(WHITE, 2.2)),
    ]


def badge_spot(at: Point, radius: float) -> Point:
    """Where the ring of a build or a disbandment has its plus or its minus."""
    return towards(at, -0.75 * math.pi, radius + 1)


def cross(at: Point) -> list[Shape]:
    """The mark of failure. It is on a disc, so that no line can be taken for one of its strokes."""
    arm = 0.44 * CROSS_RADIUS
    strokes = (
        (moved(at, -arm, -arm), moved(at, arm, arm)),
        (moved(at, -arm, arm), moved(at, arm, -arm)),
    )
    return [Circle(at, CROSS_RADIUS, FAILURE, Pen(WHITE, 1.2)), Lines(strokes, Pen(WHITE, 2.1))]


def _colour(succeeds: bool | None) -> str:
    return FAILURE if succeeds is False else INK


def _final_direction(line: Polyline) -> float:
    return direction(point_along(line[::-1], HEAD_LENGTH), line[-1])


def _cased(lines: Sequence[Polyline], pen: Pen) -> list[Shape]:
    return [Lines(tuple(lines), Pen(WHITE, pen.width + _CASING)), Lines(tuple(lines), pen)]


def _headed(lines: Sequence[Polyline], pen: Pen, head_fill: str) -> list[Shape]:
    *earlier, last = lines
    tip = last[-1]
    head_length = min(max(length(last) - 5, _SHORTEST_HEAD), HEAD_LENGTH)
    shaft = first_part(last, max(length(last) - head_length + 2, 0))
    backwards = _final_direction(last) + math.pi
    barbs = [towards(tip, backwards + turn, head_length + 1) for turn in (-0.48, 0.48)]
    head = ((tip, *barbs),)
    return [
        Polygon(head, WHITE, Pen(WHITE, 1.4 + _CASING)),
        *_cased([*earlier, shaft], pen),
        Polygon(head, head_fill, Pen(pen.colour, 1.4)),
    ]


def _dotted(lines: Sequence[Polyline], succeeds: bool | None) -> list[Shape]:
    return _cased(lines, Pen(_colour(succeeds), _SUPPORT_WIDTH, _SUPPORT_DASHES))
