"""Measuring the room in a region, and keeping track of what has been placed on the map."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from warroom.canvas.shapes import Point, text_width

Floats: TypeAlias = NDArray[np.float64]

# The least distance between two things, and between a label and the outline of its region.
LEAST_GAP = 1
# A fleet's bow and sails reach this far beyond the radius of a piece.
FLEET_OVERHANG = 3


class Footprint(NamedTuple):
    """The ground that a thing covers: every point within `radius` of an upright rectangle."""

    x: float
    y: float
    half_width: float
    half_height: float
    radius: float

    @property
    def at(self) -> Point:
        return self.x, self.y

    def rectangle(self, margin: float = 0) -> shapely.Polygon:
        """The rectangle, with a margin round it."""
        across = self.half_width + margin
        down = self.half_height + margin
        return shapely.box(self.x - across, self.y - down, self.x + across, self.y + down)

    def geometry(self, margin: float = 0) -> shapely.Polygon:
        """The ground as a polygon, with a margin round it."""
        core = self.rectangle() if self.half_height else shapely.Point(self.at)
        return core.buffer(self.radius + margin, quad_segs=3)


def disc(at: Sequence[float], radius: float) -> Footprint:
    """The footprint of a piece or a supply centre."""
    return Footprint(float(at[0]), float(at[1]), 0, 0, radius)


def text_box(at: Sequence[float], text: str, size: float) -> Footprint:
    """The footprint of a label."""
    return Footprint(float(at[0]), float(at[1]), text_width(text, size) / 2, size / 2, 0)


def count_tag(piece: Point) -> Footprint:
    """The footprint of the tag that names the owner of a count of armies."""
    x, y = piece
    return Footprint(x + 18, y - 11, 9, 6, 0)


def gaps(shape: Footprint, points: Floats, others: Sequence[Footprint] | Floats) -> Floats:
    """How far `shape` would be from the nearest of `others` if it stood at each of the points."""
    if len(others) == 0:
        return np.full(len(points), np.inf)
    x, y, half_width, half_height, radius = np.asarray(others).T
    across = np.maximum(np.abs(points[:, :1] - x) - half_width - shape.half_width, 0)
    down = np.maximum(np.abs(points[:, 1:] - y) - half_height - shape.half_height, 0)
    nearest: Floats = (np.hypot(across, down) - radius).min(axis=1)
    return nearest - shape.radius


def gap(thing: Footprint, others: Sequence[Footprint] | Floats) -> float:
    """How far a thing is from the nearest of `others`."""
    return float(gaps(thing, np.array([thing.at]), others)[0])


def boxes_at(shape: Footprint, points: Floats, margin: float) -> NDArray[np.object_]:
    """The rectangle that a label would have at each of the points, with a margin round it."""
    half_size = np.array([shape.half_width, shape.half_height]) + margin
    return np.asarray(shapely.box(*(points - half_size).T, *(points + half_size).T))


def grid(bounds: Sequence[float], step: float) -> Floats:
    """Points in rows and columns over `(left, top, right, bottom)`, indexed by row and column."""
    left, top, right, bottom = bounds
    xs = np.arange(left, right + step, step)
    ys = np.arange(top, bottom + step, step)
    points = np.empty((len(ys), len(xs), 2))
    points[..., 0] = xs
    points[..., 1] = ys[:, None]
    return points


def distances(points: Floats, target: Sequence[float] | Floats) -> Floats:
    """The distance from each point to a target."""
    offsets = points - target
    return np.hypot(offsets[..., 0], offsets[..., 1])


def directions(count: int) -> Floats:
    """Evenly spread vectors of length 1."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


class Room:
    """The space inside one region.

    Attributes:
        middle: The point that is furthest from the outline.
        radius: How far that is.
    """

    def __init__(self, polygon: shapely.Polygon | shapely.MultiPolygon) -> None:
        self.polygon = polygon
        shapely.prepare(polygon)
        simple = shapely.simplify(polygon, 0.7)
        tolerance = max(0.5, polygon.area**0.5 / 40)
        circle = shapely.maximum_inscribed_circle(simple, tolerance)
        self.middle: Floats = shapely.get_coordinates(circle)[0]
        self.radius: float = circle.length

        rings = shapely.get_rings(shapely.get_parts(simple))
        points, ring_numbers = shapely.get_coordinates(rings, return_index=True)
        is_segment = ring_numbers[1:] == ring_numbers[:-1]
        self._starts = points[:-1][is_segment].astype(np.float32)
        self._vectors = np.diff(points, axis=0)[is_segment].astype(np.float32)

    def depths(self, points: Floats) -> Floats:
        """Roughly how far inside the region each point is. It is negative for a point outside."""
        across, down = self._vectors[:, :1], self._vectors[:, 1:]
        x = points[:, 0].astype(np.float32) - self._starts[:, :1]
        y = points[:, 1].astype(np.float32) - self._starts[:, 1:]
        along = ((x * across + y * down) / (across**2 + down**2 + 1e-9)).clip(0, 1)
        x -= along * across
        y -= along * down
        nearest = np.sqrt((x * x + y * y).min(axis=0)).astype(np.float64)
        is_inside = shapely.contains_xy(self.polygon, points[:, 0], points[:, 1])
        depths: Floats = np.where(is_inside, nearest, -nearest)
        return depths

    def points_near(self, target: shapely.Geometry, reach: float, step: float) -> Floats:
        """The points of a grid that are in the region, and near the bounds of a target."""
        near = shapely.bounds(target) + np.array([-reach, -reach, reach, reach])
        bounds = self.polygon.bounds
        common = [*np.maximum(near[:2], bounds[:2]), *np.minimum(near[2:], bounds[2:])]
        points = grid(common, step).reshape(-1, 2)
        inside: Floats = points[shapely.contains_xy(self.polygon, points[:, 0], points[:, 1])]
        return inside

    def holds(self, label: Footprint) -> bool:
        """True if a label is wholly inside the region."""
        return self.polygon.contains(label.rectangle(LEAST_GAP))


class Placed:
    """The footprints of everything that is on the map so far."""

    def __init__(self) -> None:
        self._rows: Floats = np.empty((0, len(Footprint._fields)))

    def add(self, *footprints: Footprint) -> None:
        self._rows = np.vstack([self._rows, *footprints])

    def remove(self, *footprints: Footprint) -> None:
        is_same = (self._rows[:, None] == np.array(footprints)).all(axis=2)
        self._rows = self._rows[~is_same.any(axis=1)]

    def near(self, bounds: Sequence[float] | Floats, reach: float) -> Floats:
        """The footprints within `reach` of `(left, top, right, bottom)`, as rows of numbers."""
        left, top, right, bottom = bounds
        x, y, half_width, half_height, radius = self._rows.T
        across = np.maximum(left - x, x - right) - half_width
        down = np.maximum(top - y, y - bottom) - half_height
        rows: Floats = self._rows[np.maximum(across, down) - radius < reach]
        return rows

    def gaps(self, shape: Footprint, points: Floats) -> Floats:
        """How far `shape` would be from everything else at each point, if that is under 20."""
        if len(points) == 0:
            return np.empty(0)
        reach = max(shape.half_width, shape.half_height) + shape.radius + 20
        return gaps(shape, points, self.near([*points.min(axis=0), *points.max(axis=0)], reach))

    def is_free(self, footprint: Footprint) -> bool:
        """True if a footprint is clear of everything else."""
        return gap(footprint, self._rows) >= LEAST_GAP
