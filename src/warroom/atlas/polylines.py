"""Measuring, cutting and making lines."""

import math
from collections.abc import Sequence
from itertools import pairwise

from warroom.canvas.shapes import Point, Polyline

_CURVE_STEPS = 12


def moved(point: Point, across: float, down: float) -> Point:
    """A point at an offset from another."""
    return point[0] + across, point[1] + down


def towards(point: Point, angle: float, distance: float) -> Point:
    """The point at a distance in a direction. An angle is in radians, clockwise from the right."""
    return moved(point, distance * math.cos(angle), distance * math.sin(angle))


def direction(start: Point, end: Point) -> float:
    """The angle from one point to another."""
    return math.atan2(end[1] - start[1], end[0] - start[0])


def regular_ring(centre: Point, radius: float, corners: int, turn: float = 0) -> Polyline:
    """A regular polygon with a corner at the top, and then turned by this part of one side."""
    step = math.tau / corners
    first = -math.pi / 2 + turn * step
    return tuple(towards(centre, first + corner * step, radius) for corner in range(corners))


def star(centre: Point, outer_radius: float, inner_radius: float, tips: int) -> Polyline:
    """The outline of a star with a tip at the top."""
    outer = regular_ring(centre, outer_radius, tips)
    inner = regular_ring(centre, inner_radius, tips, turn=0.5)
    return tuple(point for pair in zip(outer, inner, strict=True) for point in pair)


def exact_distance(start: Point, end: Point) -> float:
    """Like `math.dist`, but the same to the last bit in every Python, so a grown map is too."""
    across, down = end[0] - start[0], end[1] - start[1]
    return math.sqrt(across * across + down * down)


def runs_backwards(points: Sequence[Point], start: Point, end: Point) -> bool:
    """True if some points lead from near `end` to near `start`, and not the other way."""
    if not points:
        return False
    forwards = exact_distance(start, points[0]) + exact_distance(points[-1], end)
    backwards = exact_distance(start, points[-1]) + exact_distance(points[0], end)
    return backwards < forwards


def length(line: Polyline) -> float:
    """The length of a line."""
    return sum(math.dist(start, end) for start, end in pairwise(line))


def first_part(line: Polyline, distance: float) -> Polyline:
    """A line up to this distance along it."""
    points = [line[0]]
    for start, end in pairwise(line):
        step = math.dist(start, end)
        if step >= distance:
            points.append(towards(start, direction(start, end), max(distance, 0)))
            break
        points.append(end)
        distance -= step
    return tuple(points)


def point_along(line: Polyline, distance: float) -> Point:
    """The point at this distance along a line."""
    return first_part(line, distance)[-1]


def trimmed(line: Polyline, at_start: float, at_end: float) -> Polyline:
    """A line with its ends cut off. A short line loses less, so that a quarter of it is left."""
    whole = length(line)
    if at_start + at_end > 0.75 * whole:
        scale = 0.75 * whole / (at_start + at_end)
        at_start, at_end = at_start * scale, at_end * scale
    without_end = first_part(line, whole - at_end)
    return first_part(without_end[::-1], whole - at_end - at_start)[::-1]


def shifted_right(line: Polyline, distance: float) -> Polyline:
    """A line that runs beside another, on its right."""
    points = []
    for index, point in enumerate(line):
        before = line[max(index - 1, 0)]
        after = line[min(index + 1, len(line) - 1)]
        points.append(towards(point, direction(before, after) + math.pi / 2, distance))
    return tuple(points)


def curve(start: Point, end: Point, bend: float) -> Polyline:
    """A curve that bulges to the right by this part of its length, or to the left if negative."""
    if bend == 0:
        return start, end
    angle = direction(start, end)
    span = math.dist(start, end)
    points = []
    for step in range(_CURVE_STEPS + 1):
        part = step / _CURVE_STEPS
        bulge = 4 * bend * span * part * (1 - part)
        points.append(towards(towards(start, angle, span * part), angle + math.pi / 2, bulge))
    return tuple(points)


def evenly_spaced(line: Polyline, spacing: float) -> list[Point]:
    """Points along a whole line, at most this far apart."""
    points = [line[0]]
    for start, end in pairwise(line):
        steps = max(math.ceil(math.dist(start, end) / spacing), 1)
        across, down = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        points += [moved(start, across * step, down * step) for step in range(1, steps + 1)]
    return points
