"""Placing a region's piece, label and supply centre together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from warroom.atlas.finish.arrangements import Arrangements, arrangements, turn
from warroom.atlas.finish.sites import Site
from warroom.atlas.finish.space import (
    Floats,
    Footprint,
    Placed,
    Room,
    disc,
    distances,
    gap,
    gaps,
    grid,
    text_box,
)
from warroom.atlas.geography import Place
from warroom.atlas.regions import CENTRE_RADIUS, LABEL_SIZE, PIECE_RADIUS
from warroom.canvas.shapes import Point, text_width


class _Attempt(NamedTuple):
    """What a cluster has to achieve.

    Attributes:
        size: The size of the label.
        overhang: How far the piece and the centre may stick out of the region.
        passage: The width that is left beside the label for an arrow, on the way to each exit.
    """

    size: float
    overhang: float
    passage: float


_ATTEMPTS = (
    _Attempt(LABEL_SIZE, 1, 9),
    _Attempt(LABEL_SIZE, 4, 9),
    _Attempt(LABEL_SIZE, 4, 3.5),
    _Attempt(11, 4, 3.5),
    _Attempt(9.5, 4, 3.5),
    _Attempt(11, 7, 3.5),
    _Attempt(9.5, 7, 3.5),
    _Attempt(8, 7, 3.5),
    _Attempt(8, PIECE_RADIUS, 0),
    _Attempt(6.5, PIECE_RADIUS, 0),
)
_PLENTY_OF_ROOM = 50
# Neighbouring pieces should be at least this far apart.
SHORTEST_ROUTE = 62
# An arrow may cross an edge this far from its exit.
_EXIT_REACH = 8
# This keeps the middle of a centre over twice as far from any other label as from its own.
_GAP_TO_OTHER_LABEL = 13
_MOST_POSITIONS = 90
_MOST_TRIED = 40

# The costs below are added to those of the arrangements.
_COST_OF_DISTANCE = 0.3
_COST_OF_BENDING = 15
# Things look cramped if they are closer than this to the outline.
_COMFORTABLE_GAP = 9


class Cluster(NamedTuple):
    """A piece with its label and its centre."""

    piece: Footprint
    label: Footprint
    centre: Footprint | None

    @property
    def footprints(self) -> list[Footprint]:
        return [footprint for footprint in self if footprint is not None]


class _Depths:
    """A region's depths on a grid round a point. Looking one up is quicker than measuring it."""

    def __init__(self, room: Room, around: Floats, reach: float, step: float) -> None:
        bounds = np.array(room.polygon.bounds)
        low = np.maximum(bounds[:2] - step, around - reach)
        high = np.minimum(bounds[2:] + step, around + reach)
        # The grid passes through `around`.
        low = around - np.ceil((around - low) / step) * step
        points = grid([*low, *high], step)
        self._low = low
        self._step = step
        self._rows, self._columns, _ = points.shape
        self.points = points.reshape(-1, 2)
        self.values = room.depths(self.points)

    def beside(self, positions: Floats, offsets: Floats) -> Floats:
        """The depth at each offset from each position. The positions are on the last axis."""
        cells = np.rint((positions - self._low) / self._step).astype(np.intp)
        shifts = np.rint(offsets / self._step).astype(np.intp)
        columns = (shifts[..., :1] + cells[:, 0]).clip(0, self._columns - 1)
        rows = (shifts[..., 1:] + cells[:, 1]).clip(0, self._rows - 1)
        depths: Floats = self.values[rows * self._columns + columns]
        return depths


def clusters(place: Place, room: Room, site: Site, placed: Placed) -> Iterator[Cluster]:
    """The ways to place a region's things clear of those of other regions, best first."""
    around = room.middle if site.piece is None else np.array(site.piece, dtype=float)
    reach = 2 * room.radius + text_width(place.label, LABEL_SIZE) + 50
    depths = _Depths(room, around, reach, step=max(2, room.radius / 7))
    if site.piece is None:
        target = _visual_middle(room, depths, site.exits)
        positions = _positions(depths, target)
        piece_room = room.depths(positions) - PIECE_RADIUS
    else:
        target = around
        positions = around[None]
        piece_room = np.zeros(1)
    piece_costs = _cramping(piece_room) + _crowding(positions, site.neighbours)

    for size, overhang, passage in _ATTEMPTS:
        width = text_width(place.label, size)
        # A board that has continents has counts of armies for pieces.
        options = arrangements(width, size, place.has_centre, has_tag=bool(place.group))

        # These arrays have a row for each arrangement, and a column for each position.
        label_room = depths.beside(positions, options.probes).min(axis=1) - size / 2
        costs = piece_costs + _cramping(label_room)
        costs[(label_room < 0) | (piece_room < -overhang)] = np.inf
        if place.has_centre:
            centre_room = depths.beside(positions, options.centres) - CENTRE_RADIUS
            costs += _cramping(centre_room) / 2
            costs[centre_room < -overhang] = np.inf
        costs += _COST_OF_DISTANCE * distances(positions + options.middles[:, None], target)
        costs += _hiding(options, positions, text_box((0, 0), place.label, size), site.fixed)
        bending = _bending(options, positions[costs.argmin(axis=1)], site.exits)
        # The way round a long label is longer.
        costs += (options.costs + bending * max(1, width / 55))[:, None]

        for option, position in _cheapest(costs):
            at = positions[position]
            label = text_box(at + options.labels[option], place.label, size)
            centre = None
            if place.has_centre:
                centre = disc(at + options.centres[option], CENTRE_RADIUS)
            cluster = Cluster(disc(at, PIECE_RADIUS), label, centre)
            if _fits(cluster, room, site, placed) and _lets_out(cluster, room, site, passage):
                yield cluster


def lone_labels(place: Place, room: Room, site: Site, placed: Placed) -> Iterator[Cluster]:
    """The ways to label a region that no piece can enter, best first."""
    points = room.points_near(room.polygon, 0, step=max(2, room.radius / 4))
    points = np.vstack([room.middle, points])
    best_first = points[distances(points, room.middle).argsort(kind="stable")]
    for size in sorted({attempt.size for attempt in _ATTEMPTS}, reverse=True):
        for at in best_first[:_MOST_POSITIONS]:
            cluster = Cluster(disc(at, 0), text_box(at, place.label, size), None)
            if _fits(cluster, room, site, placed):
                yield cluster


def _visual_middle(room: Room, depths: _Depths, exits: Sequence[Point]) -> Floats:
    """A point with plenty of room near the region's centre of gravity, and near its neighbours."""
    deepest = depths.values.max()
    roomy = depths.points[depths.values >= min(0.8 * deepest, deepest, _PLENTY_OF_ROOM)]
    ideal = shapely.get_coordinates(room.polygon.centroid)[0]
    if len(exits) > 2:
        # This shortens the arrows of a large region at the side of the map.
        ideal = 0.6 * ideal + 0.4 * np.mean(exits, axis=0)
    middle: Floats = roomy[distances(roomy, ideal).argmin()]
    return middle


def _positions(depths: _Depths, target: Floats) -> Floats:
    """The points where a piece might stand."""
    enough = min(PIECE_RADIUS - 3, depths.values.max() / 2)
    points = depths.points[depths.values >= enough]
    nearest_first = points[distances(points, target).argsort(kind="stable")]
    # Further from the target, fewer points are needed.
    return np.vstack([nearest_first[:_MOST_POSITIONS], nearest_first[_MOST_POSITIONS::3]])


def _cramping(room: Floats) -> Floats:
    """The cost of having only this much room."""
    costs: Floats = np.maximum(_COMFORTABLE_GAP - room, 0) ** 2 / 7
    return costs


def _crowding(positions: Floats, neighbours: Sequence[Point]) -> Floats:
    """The cost of standing so near to other pieces that an arrow between them has no shaft."""
    apart = distances(positions[:, None], np.reshape(neighbours, (-1, 2)))
    costs: Floats = (np.maximum(SHORTEST_ROUTE + 4 - apart, 0) ** 2).sum(axis=1) / 8
    return costs


def _hiding(
    options: Arrangements, positions: Floats, label: Footprint, fixed: Sequence[Footprint]
) -> Floats | float:
    """The cost of having the label or the centre over something fixed, or next to it."""
    if not fixed:
        return 0
    centre = disc((0, 0), CENTRE_RADIUS)
    labels = (positions + options.labels[:, None]).reshape(-1, 2)
    centres = (positions + options.centres[:, None]).reshape(-1, 2)
    room = np.minimum(gaps(label, labels, fixed), gaps(centre, centres, fixed))
    return 3 * _cramping(room).reshape(-1, len(positions))


def _bending(options: Arrangements, pieces: Floats, exits: Sequence[Point]) -> Floats:
    """The cost of the bends that arrows need in order to avoid the label and the centre."""
    if not exits:
        return np.zeros(len(options.costs))
    offsets = np.array(exits) - pieces[:, None]
    angles = np.arctan2(offsets[..., 1], offsets[..., 0])[:, None]
    towards, half_angle = options.blocked[..., :1], options.blocked[..., 1:]
    bends = np.maximum(half_angle - np.abs(turn(angles - towards)), 0)
    total: Floats = (bends.sum(axis=1) ** 2).sum(axis=1)
    return _COST_OF_BENDING * total


def _cheapest(costs: Floats) -> Iterator[tuple[int, int]]:
    """The rows and columns of the lowest finite costs, in order. It overwrites them as it goes.

    A row gets dearer each time that it is used, so that other arrangements are tried too.
    """
    for _ in range(_MOST_TRIED):
        row, column = divmod(int(costs.argmin()), costs.shape[1])
        if costs[row, column] == np.inf:
            return
        costs[row, column] = np.inf
        costs[row] += 4
        yield row, column


def _is_ambiguous(cluster: Cluster, site: Site) -> bool:
    """True if a centre would be so near another region's label that it might belong to that."""
    pairs = [(cluster.label, site.centres)]
    if cluster.centre is not None:
        pairs.append((cluster.centre, site.labels))
    return any(gap(own, others) < _GAP_TO_OTHER_LABEL for own, others in pairs)


def _fits(cluster: Cluster, room: Room, site: Site, placed: Placed) -> bool:
    if cluster.centre is not None and not shapely.contains_xy(room.polygon, *cluster.centre.at):
        return False
    if _is_ambiguous(cluster, site):
        return False
    return room.holds(cluster.label) and all(map(placed.is_free, cluster.footprints))


def _lets_out(cluster: Cluster, room: Room, site: Site, passage: float) -> bool:
    """False if the label and the centre would cut the piece off from one of the region's exits."""
    marks = cluster.footprints[1:]
    boxes = (mark.rectangle(mark.radius + passage) for mark in marks)
    if passage == 0 or all(map(room.polygon.contains, boxes)):
        return True
    piece = shapely.Point(cluster.piece.at)
    exits = shapely.points(np.reshape(site.exits, (-1, 2)))

    def count_reached(area: shapely.Geometry) -> int:
        part = min(shapely.get_parts(area), key=piece.distance)
        return int(shapely.dwithin(part, exits, _EXIT_REACH).sum())

    blocked = shapely.union_all([mark.geometry(passage) for mark in marks])
    left_over = room.polygon.difference(blocked)
    return not left_over.is_empty and count_reached(left_over) == count_reached(room.polygon)
