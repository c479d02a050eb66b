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
_MARGINS = (5, 2.5, 0.6)
# A simplified curve is within this distance of the true one.
_TOLERANCE = 0.15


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
_BATCHES = (slice(0, 1), slice(1, 15), slice(15, 60), slice(60, None))


def arcs(start: Point | Floats, end: Point | Floats, which: slice) -> Floats:
    """Some of the curves from `start` to `end`. The first of all is straight."""
    across, down = np.subtract(end, start)
    curves: Floats = start + _UNIT_ARCS[which] @ np.array([[across, down], [-down, across]])
    return curves


def simplified(points: Floats | Sequence[Point]) -> Polyline:
    """A line without the points that make no visible difference."""
    return points_of(shapely.LineString(points).simplify(_TOLERANCE))


def clear_line(start: Point, end: Point, obstacles: shapely.Geometry) -> Polyline | None:
    """A smooth line that touches no obstacle, or None if there is none."""
    shapely.prepare(obstacles)
    room_at_ends = shapely.distance(obstacles, shapely.MultiPoint([start, end]))
    margins = [margin for margin in _MARGINS if not room_at_ends <= margin]
    for batch in _BATCHES:
        curves = arcs(start, end, batch)
        lines = shapely.linestrings(curves)
        # A straight line is not worth a narrow margin, but a gentle arc is.
        for margin in margins[: 1 if batch.stop == 1 else 2]:
            is_clear = ~shapely.dwithin(obstacles, lines, margin)
            if is_clear.any():
                return simplified(curves[is_clear.argmax()])

    for margin in margins:
        corners = _shortest_way(start, end, obstacles, margin)
        if corners is not None:
            return rounded(corners, obstacles, margin * 0.7)
    return None


def _shortest_way(
    start: Point, end: Point, obstacles: shapely.Geometry, margin: float
) -> list[Point] | None:
    """Search for the shortest line whose corners are beside the obstacles, by A*."""
    # Corners that are further out than the margin leave room to round them.
    outlines = [
        shapely.buffer(shapely.simplify(obstacles, margin / 5), wider, quad_segs=2).simplify(
            margin / 5
        )
        for wider in (margin * 1.6, margin * 1.6 + 7)
    ]
    corners = np.unique(shapely.get_coordinates(outlines), axis=0)
    corners = corners[~shapely.dwithin(obstacles, shapely.points(corners), margin)]
    points = np.vstack([start, end, corners])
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

        # Each corner costs as much as a short detour.
        new_costs = costs[current] + distances(points, points[current]) + 12
        (better,) = np.nonzero((new_costs < costs) & (new_costs + to_end <= costs[1]))
        steps = np.stack(np.broadcast_arrays(points[current], points[better]), axis=1)
        for index in better[~shapely.dwithin(obstacles, shapely.linestrings(steps), margin)]:
            costs[index] = new_costs[index]
            previous[index] = current
            heappush(queue, (costs[index] + to_end[index], index))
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
        is_clear = ~shapely.dwithin(obstacles, shapely.linestrings(curves), margin)
        parts.append(curves[is_clear.argmax()] if is_clear.any() else corner[None])
    return simplified(np.vstack([*parts, points[-1:]]))
