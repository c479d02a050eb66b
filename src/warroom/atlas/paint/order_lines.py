"""Finding where the line of each order runs."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from warroom.atlas import polylines
from warroom.atlas.geography import Geography, place_of
from warroom.atlas.paint.obstacles import Obstacles
from warroom.atlas.paint.order_symbols import CROSS_RADIUS, HEAD_LENGTH, RING_RADIUS
from warroom.atlas.regions import DISLODGED_RADIUS, PIECE_RADIUS, Regions, piece_spot
from warroom.atlas.scene import OrderMark, Scene
from warroom.canvas.shapes import Point, Polyline

# Two lines that use one border in opposite directions keep this far apart.
_PASSING_DISTANCE = 9
# How far short of its spot an arrow stops, in a place that has no piece.
_GAP_IF_EMPTY = 6
# The same, where it would otherwise run under the tag of a count.
_GAP_AT_TAG = 31
# A cross is centred on the end of its line, so the line stops this much sooner.
_GAP_FOR_CROSS = 5
# A cross that lay on an octagon would say that the hold failed.
_GAP_AT_HOLD = 6
# A failed move stops sooner still by one of these, to keep its cross off the other marks.
_SETBACKS = (0, 4, 8, 12, 16, 22, 28)
_SHORTEST_FAILED_LINE = 22
# The directions in which a cross may lie from a unit, beginning at the upper right.
_CROSS_ANGLES = [math.radians(degrees) for degrees in (-45, -135, 45, 135, *range(0, 360, 20))]
# A support that curves to its move tries each of these bends, to keep off labels and pieces.
_BENDS = (0, 0.15, -0.15, 0.3, -0.3, 0.5, -0.5)
# How much longer a support may be, so as not to end where another does.
_COST_OF_SHARED_END = 15


class OrderLines:
    """The lines for the orders of a scene. An order has several if it follows a pair of stubs."""

    def __init__(self, geography: Geography, regions: Regions, scene: Scene) -> None:
        self._spots = regions.spots
        self._routes = regions.routes
        self._standing = {piece.location: piece for piece in scene.pieces if not piece.is_dislodged}
        self._holding = {one.location for one in scene.orders or () if one.kind == "hold"}
        self._obstacles = Obstacles(geography, regions, scene)
        # The pairs of places from which and to which some line runs.
        self._used_steps: set[tuple[str, str]] = set()
        for order in scene.orders or ():
            path = order.path
            if order.kind == "support" and len(path) == 1:
                path = (order.location, *path)
            self._used_steps.update(pairwise(map(place_of, path)))
        self._used_ends: list[Point] = []
        self._moves: dict[tuple[tuple[str, ...], bool], list[Polyline]] = {}

    def move(self, path: tuple[str, ...], has_failed: bool = False) -> list[Polyline]:
        """The line of a move or an attack through these locations. It is the same each time."""
        if (path, has_failed) not in self._moves:
            self._moves[path, has_failed] = self._new_move(path, has_failed)
        return self._moves[path, has_failed]

    def _new_move(self, path: Sequence[str], has_failed: bool) -> list[Polyline]:
        route = self._route(path)
        gap: float = _GAP_IF_EMPTY
        if piece := self._standing.get(path[-1]):
            gap = RING_RADIUS - 1
            if piece.kind == "count" and _arrives_at_tag(route[-1]):
                gap = _GAP_AT_TAG
        if has_failed:
            gap += _GAP_FOR_CROSS
            if path[-1] in self._holding:
                gap += _GAP_AT_HOLD
        return self._add_arrow(_cut_ends(route, PIECE_RADIUS - 3, gap), has_failed)

    def _add_arrow(self, lines: list[Polyline], has_failed: bool) -> list[Polyline]:
        """Make an arrow an obstacle. A failed one is first shortened until its cross is clear."""
        *earlier, last = lines
        to_head = HEAD_LENGTH / 2
        if has_failed:
            whole = polylines.length(last)
            lengths = [whole - one for one in _SETBACKS if whole - one >= _SHORTEST_FAILED_LINE]
            choices = [polylines.first_part(last, length) for length in lengths] or [last]
            last = min(choices, key=lambda line: self._obstacles.depth_in_marks(line[-1]))
            self._obstacles.add_mark(last[-1])
            to_head += CROSS_RADIUS
        self._obstacles.add_mark(polylines.point_along(last[::-1], to_head))
        self._obstacles.add_lines([*earlier, last])
        return [*earlier, last]

    def retreat(self, order: OrderMark) -> list[Polyline]:
        """The line of a retreat, which starts at the dislodged piece."""
        start = piece_spot(self._spots, order.location, is_dislodged=True)
        first, *others = self._route(order.path)
        whole = polylines.length(first)
        candidates = []
        for part in (0.4, 0.7, 1.0):
            rest = polylines.first_part(first[::-1], (1 - part) * whole)[::-1]
            for bend in _BENDS:
                candidates.append(polylines.curve(start, rest[0], bend) + rest[1:])
        line = min(
            candidates,
            key=lambda one: self._obstacles.cost(polylines.trimmed(one, PIECE_RADIUS, 0)),
        )
        has_failed = order.succeeds is False
        gap = _GAP_IF_EMPTY + (_GAP_FOR_CROSS if has_failed else 0)
        return self._add_arrow(_cut_ends([line, *others], DISLODGED_RADIUS + 3, gap), has_failed)

    def hold_support(self, order: OrderMark) -> list[Polyline]:
        """The line from a supporter to the unit that it supports in place."""
        route = self._route((order.location, order.path[0]))
        lines = _cut_ends(route, PIECE_RADIUS + 2, RING_RADIUS + 1)
        self._obstacles.add_lines(lines)
        self._obstacles.add_mark(lines[-1][-1])
        return lines

    def move_support(self, order: OrderMark, move: Polyline) -> list[Polyline]:
        """The line from a supporter to a point on the `move` that it supports.

        It sets out towards the place that is attacked, and then curves to the move.
        """
        *earlier, route = self._route((order.location, order.path[-1]))
        whole = polylines.length(route)
        start_gap = 0 if earlier else PIECE_RADIUS + 2
        candidates = []
        for part in (0, 0.45, 0.7):
            beginning = polylines.first_part(route, part * whole)
            for end in _support_ends(move):
                for bend in _BENDS:
                    line = beginning[:-1] + polylines.curve(beginning[-1], end, bend)
                    candidates.append(polylines.trimmed(line, start_gap, 0))

        def cost(line: Polyline) -> float:
            total = self._obstacles.cost(line) + _cost_of_overlap(line, move)
            if any(math.dist(line[-1], end) < 7 for end in self._used_ends):
                total += _COST_OF_SHARED_END
            return total

        best = _cheapest(candidates, cost)
        self._used_ends.append(best[-1])
        if earlier:
            earlier[0] = polylines.trimmed(earlier[0], PIECE_RADIUS + 2, 0)
        self._obstacles.add_lines([*earlier, best])
        self._obstacles.add_support_ring(best[-1])
        return [*earlier, best]

    def keep_clear(self, at: Point) -> None:
        """Keep the crosses off a small symbol, such as the plus of a build."""
        self._obstacles.add_mark(at)

    def cross_on_support(self, support: Polyline) -> Point:
        """Where to mark a support as failed: near its start, but clear of other marks."""
        furthest = 0.7 * polylines.length(support)
        distances = [min(distance, furthest) for distance in (8, 12, 16, 24, 34, 46, 60)]
        return self._add_cross([polylines.point_along(support, one) for one in distances])

    def cross_on_ring(self, at: Point, radius: float) -> Point:
        """Where to mark an order that is drawn round a unit as failed."""
        return self._add_cross([polylines.towards(at, one, radius + 3) for one in _CROSS_ANGLES])

    def _add_cross(self, spots: Sequence[Point]) -> Point:
        spot = self._obstacles.least_crowded(spots)
        self._obstacles.add_mark(spot)
        return spot

    def _route(self, path: Sequence[str]) -> list[Polyline]:
        """The board's routes through some locations, joined into as few lines as can be."""
        lines: list[Polyline] = []
        for start, end in pairwise(path):
            first, *others = self._route_across(start, end)
            if lines:
                first = lines.pop() + first[1:]
            lines += [first, *others]
        if (place_of(path[1]), place_of(path[0])) not in self._used_steps:
            return lines
        offset = self._passing_offset(path[0], path[1])
        return [polylines.shifted_right(line, offset) for line in lines]

    def _passing_offset(self, start: str, end: str) -> float:
        """How far to its right a line keeps, when another uses its border the other way.

        The two share the distance between them in whichever way keeps them best off the labels.
        """
        if start > end:
            return _PASSING_DISTANCE - self._passing_offset(end, start)
        line = polylines.trimmed(self._route_across(start, end)[0], RING_RADIUS, RING_RADIUS)

        def covered(offset: float) -> int:
            pair = (offset, offset - _PASSING_DISTANCE)
            return sum(
                self._obstacles.labels_under(polylines.shifted_right(line, one)) for one in pair
            )

        return min((_PASSING_DISTANCE / 2, 0, _PASSING_DISTANCE), key=covered)

    def _route_across(self, start: str, end: str) -> list[Polyline]:
        """The route across one border. A coast that does not reach it is left out."""
        routes = self._routes
        for one in (start, place_of(start)):
            for other in (end, place_of(end)):
                if (one, other) in routes:
                    return self._joined_to_spots(list(routes[one, other]), start, end)
                if (other, one) in routes:
                    backwards = [line[::-1] for line in reversed(routes[other, one])]
                    return self._joined_to_spots(backwards, start, end)
        return [(piece_spot(self._spots, start), piece_spot(self._spots, end))]

    def _joined_to_spots(self, lines: list[Polyline], start: str, end: str) -> list[Polyline]:
        """Move the ends of a route to two locations, which may be on coasts that it is not for."""
        lines[0] = (piece_spot(self._spots, start), *lines[0][1:])
        lines[-1] = (*lines[-1][:-1], piece_spot(self._spots, end))
        return lines


def _cheapest(lines: Sequence[Polyline], cost_of: Callable[[Polyline], float]) -> Polyline:
    """The first of the cheapest lines. A line costs at least its length, so few need costing."""
    best, least_cost = lines[0], math.inf
    for line in lines:
        if polylines.length(line) < least_cost and (cost := cost_of(line)) < least_cost:
            best, least_cost = line, cost
    return best


def _arrives_at_tag(line: Polyline) -> bool:
    """True if a line comes to its end from the upper right, where a count has its tag."""
    angle = polylines.direction(line[-1], polylines.point_along(line[::-1], RING_RADIUS))
    return -65 < math.degrees(angle) < -3


def _cut_ends(lines: list[Polyline], at_start: float, at_end: float) -> list[Polyline]:
    if len(lines) == 1:
        return [polylines.trimmed(lines[0], at_start, at_end)]
    first, *between, last = lines
    return [polylines.trimmed(first, at_start, 0), *between, polylines.trimmed(last, 0, at_end)]


def _support_ends(move: Polyline) -> list[Point]:
    """The points on a move where a support may end. They are behind its head, and not far."""
    whole = polylines.length(move)
    nearest = min(HEAD_LENGTH + 12, max(whole - 7, 0.6 * whole))
    farthest = max(min(whole - 8, 45), nearest)
    distances = dict.fromkeys((nearest, (nearest + farthest) / 2, farthest))
    return [polylines.point_along(move[::-1], distance) for distance in distances]


def _cost_of_overlap(support: Polyline, move: Polyline) -> float:
    """A support that comes in along its move would be hidden by it."""
    approach = polylines.point_along(support[::-1], 12)
    gap = min(math.dist(approach, point) for point in polylines.evenly_spaced(move, 8))
    return 8 * max(9 - gap, 0)
