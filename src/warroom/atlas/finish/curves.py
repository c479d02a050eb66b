"""Finding a smooth line between two points that keeps clear of obstacles."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import product
from math import dist

import numpy as np
import shapely

from warroom.atlas.finish.edges import points_of
from warroom.atlas.finish.space import Floats, distances
from warroom.canvas.shapes import Point, Polyline

# A line is kept this far from obstacles if it can be, and otherwise as far as the next one.
_MARGINS = (4.5, 2, 0.6)
# A simplified curve is within this distance of the true one.
_TOLERANCE = 0.15
_WIDEST_SWING = 45


def _bezier(controls: Floats, count: int) -> Floats:
    """Points along cubic curves, whose four control points are on the last axis but one."""
    t = np.linspace(0, 1, count)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return weights @ controls


def _unit_arcs() -> Floats:
    """Curves from (0, 0) to (1, 0), from the straightest to the most bent."""
    angles = np.radians([0, 10, -10, 20, -20, 32, -32, 45, -45, 60, -60, 78, -78])

    def bending(pair: tuple[float, float]) -> float:
        # An even arc looks better than one that is lopsided or shaped like an S.
        first, last = pair
        return abs(first) + abs(last) + 0.7 * abs(first - last)

    first, last = np.array(sorted(product(angles, repeat=2), key=bending)).T
    controls = np.zeros((len(first), 4, 2))
    controls[:, 1] = 0.38 * np.column_stack([np.cos(first), np.sin(first)])
    controls[:, 2] = (1, 0) + 0.38 * np.column_stack([-np.cos(last), np.sin(last)])
    controls[:, 3] = (1, 0)
    return _bezier(controls, 21)


_UNIT_ARCS = _unit_arcs()
# Most lines need only a gentle arc, so the arcs are tried in batches.
_BATCHES = (slice(0, 15), slice(15, 60), slice(60, None))


def arcs(start: Point | Floats, end: Point | Floats, which: slice) -> Floats:
    """Some of the curves from `start` to `end`. The first of all is straight."""
    across, down = np.subtract(end, start)
    curves: Floats = start + _UNIT_ARCS[which] @ np.array([[across, down], [-down, across]])
    return curves


def simplified(points: Floats | Sequence[Point]) -> Polyline:
    """A line without the points that make no visible difference."""
    return points_of(shapely.LineString(np.asarray(points)).simplify(_TOLERANCE))


def clear_line(
    start: Point, end: Point, obstacles: shapely.Geometry, may_squeeze: bool = True
) -> Polyline | None:
    """A smooth line that crosses none of the lines in `obstacles`, or None if there is none.

    It uses the narrowest margin only if it `may_squeeze`.
    """
    shapely.prepare(obstacles)
    allowed = _MARGINS if may_squeeze else _MARGINS[:-1]
    ends = shapely.multipoints([start, end])
    margins = [margin for margin in allowed if not shapely.dwithin(obstacles, ends, margin)]
    if not margins:
        return None
    if not shapely.dwithin(obstacles, shapely.linestrings([start, end]), margins[0]):
        return start, end

    for batch in _BATCHES:
        curves = arcs(start, end, batch)
        lines = np.asarray(shapely.linestrings(curves))
        # Finding a crossing is much quicker than measuring a distance.
        (uncrossed,) = np.nonzero(~shapely.intersects(obstacles, lines))
        for margin in margins[:2]:
            for index in uncrossed:
                if not shapely.dwithin(obstacles, lines[index], margin):
                    return simplified(curves[index])

    for margin in margins:
        free = _free_area(start, end, obstacles, margin)
        if free is not None and (corners := _shortest_way(start, end, free)):
            curve = _curve_through(corners, obstacles, margin * 0.7)
            return curve or rounded(corners, obstacles, margin * 0.7)
    return None


def _free_area(
    start: Point, end: Point, obstacles: shapely.Geometry, margin: float
) -> shapely.Polygon | None:
    """The area that holds both points and keeps a margin from the obstacles, if there is one."""
    tolerance = margin / 6
    blocked = shapely.buffer(shapely.simplify(obstacles, tolerance), margin * 0.9, quad_segs=2)
    ends = shapely.MultiPoint([start, end])
    everywhere = shapely.union(shapely.envelope(obstacles), ends.envelope).envelope.buffer(30)
    for part in shapely.get_parts(everywhere.difference(blocked)):
        if part.contains(ends):
            area: shapely.Polygon = part
            return area
    return None


def _inward_corners(area: shapely.Geometry) -> Floats:
    """The corners that point into an area. A shortest line turns only at these."""
    found = [np.empty((0, 2))]
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area))):
        points = shapely.get_coordinates(ring)
        leaving = np.diff(points, axis=0)
        arriving = np.roll(leaving, 1, axis=0)
        turns_right = arriving[:, 0] * leaving[:, 1] < arriving[:, 1] * leaving[:, 0]
        found.append(points[:-1][turns_right])
    return np.vstack(found)


def _shortest_way(start: Point, end: Point, free: shapely.Polygon) -> list[Point] | None:
    """The corners of the shortest line within an area, found by an A* search."""
    near = _inward_corners(free.buffer(-0.05, join_style="mitre"))
    # A corner that is further out is preferred, because it leaves room for a wide curve.
    far = _inward_corners(free.simplify(1).buffer(-6, quad_segs=1).simplify(1.5))
    corner_costs = np.repeat([0, 8, 22], [2, len(far), len(near)])
    outline = free.boundary
    shapely.prepare(outline)
    points = np.vstack([start, end, far, near])
    to_end = distances(points, end)

    costs = np.full(len(points), np.inf)
    costs[0] = 0
    previous = np.zeros(len(points), dtype=int)
    queue = [(0.0, 0)]
    done = set()
    while queue:
        _, current = heappop(queue)
        if current == 1:
            way = [1]
            while way[-1] != 0:
                way.append(previous[way[-1]])
            return [(x, y) for x, y in points[way[::-1]].tolist()]
        if current in done:
            continue
        done.add(current)

        new_costs = costs[current] + distances(points, points[current]) + corner_costs
        (better,) = np.nonzero((new_costs < costs) & (new_costs + to_end <= costs[1]))
        steps = np.stack(np.broadcast_arrays(points[current], points[better]), axis=1)
        for index in better[~shapely.intersects(outline, shapely.linestrings(steps))]:
            costs[index] = new_costs[index]
            previous[index] = current
            heappush(queue, (costs[index] + to_end[index], index))
    return None


def _curve_through(
    corners: Sequence[Point], obstacles: shapely.Geometry, margin: float
) -> Polyline | None:
    """A curve that passes through each corner and swings wide between them, if there is room."""
    points = np.array(corners)
    lengths = distances(points[1:], points[:-1])
    headings = np.diff(points, axis=0) / lengths[:, None]
    # At a corner, the curve heads between the two legs. At an end, it follows the leg.
    tangents = np.vstack([headings[:1], headings[:-1] + headings[1:], headings[-1:]])
    tangents /= distances(tangents, (0, 0))[:, None]

    parts = []
    for index, length in enumerate(lengths):
        start, end = points[index : index + 2]
        reaches = min(length * 0.38, _WIDEST_SWING) * 0.65 ** np.arange(4)[:, None]
        controls = [
            start,
            start + reaches * tangents[index],
            end - reaches * tangents[index + 1],
            end,
        ]
        curves = _bezier(np.stack(np.broadcast_arrays(*controls), axis=1), 17)
        part = _first_clear(curves, obstacles, margin)
        if part is None:
            return None
        parts.append(part)
    return simplified(np.vstack(parts))


def _first_clear(curves: Floats, obstacles: shapely.Geometry, margin: float) -> Floats | None:
    for index, line in enumerate(np.asarray(shapely.linestrings(curves))):
        if not shapely.dwithin(obstacles, line, margin):
            curve: Floats = curves[index]
            return curve
    return None


def rounded(corners: Sequence[Point], obstacles: shapely.Geometry, margin: float) -> Polyline:
    """A line with each corner rounded as widely as the obstacles allow."""
    points = np.array(corners)
    parts = [points[:1]]
    for index in range(1, len(points) - 1):
        before, corner, after = points[index - 1 : index + 2]
        # A curve may use all of a leg at the end of the line, and half of any other.
        if index > 1:
            before = (before + corner) / 2
        if index < len(points) - 2:
            after = (after + corner) / 2
        longest = max(dist(before, corner), dist(after, corner))
        reaches = longest * 0.7 ** np.arange(10)[:, None]
        starts = corner + (before - corner) * np.minimum(reaches / dist(before, corner), 1)
        ends = corner + (after - corner) * np.minimum(reaches / dist(after, corner), 1)
        controls = [starts, (starts + 2 * corner) / 3, (ends + 2 * corner) / 3, ends]
        curves = _bezier(np.stack(controls, axis=1), 13)
        curve = _first_clear(curves, obstacles, margin)
        parts.append(corner[None] if curve is None else curve)
    return simplified(np.vstack([*parts, points[-1:]]))
