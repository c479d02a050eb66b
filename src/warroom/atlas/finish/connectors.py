"""Drawing the borders between regions that do not touch."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product

import numpy as np
import shapely

from warroom.atlas.finish.curves import arcs, simplified
from warroom.atlas.finish.edges import points_of
from warroom.atlas.finish.problems import no_room
from warroom.atlas.finish.sites import Site
from warroom.atlas.finish.space import (
    FLEET_OVERHANG,
    LEAST_GAP,
    Floats,
    Footprint,
    Placed,
    Room,
    boxes_at,
    count_tag,
    directions,
    disc,
    distances,
    gaps,
    text_box,
)
from warroom.atlas.geography import Border, Geography
from warroom.atlas.partition import Partition
from warroom.atlas.regions import (
    COAST_LABEL_SIZE,
    DISLODGED_RADIUS,
    OPEN_WATER,
    PIECE_RADIUS,
    Connector,
    Spots,
)
from warroom.canvas.shapes import Point, Polyline

# Regions that are further apart than this get stubs.
_LONGEST_GAP = 260
# How far inside its region a connector ends.
_END_DEPTH = 9
_STUB_LENGTH = 24
_MOST_COMPARED = 30
_CURVES = slice(0, 9)
_AROUND = directions(32)


class ConnectorMaker:
    """Makes connectors one at a time, each clear of the labels, the pieces and the earlier ones."""

    def __init__(
        self,
        geography: Geography,
        partition: Partition,
        rooms: Mapping[str, Room],
        sites: Mapping[str, Site],
        spots: Mapping[str, Spots],
        placed: Placed,
    ) -> None:
        self._places = geography.places
        self._partition = partition
        self._rooms = rooms
        self._sites = sites
        self._spots = spots
        self._placed = placed
        self._frame = shapely.box(3, 3, partition.width - 3, partition.height - 3)
        self._keys = np.array([key for key in partition.polygons if key != OPEN_WATER])
        self._regions = shapely.STRtree([partition.polygons[key] for key in self._keys])
        lanes = [line for lines in partition.lanes.values() for line in lines]
        self._lines = shapely.MultiLineString(lanes)

    def connector(self, border: Border) -> Connector:
        """The partition's lane, or else one line, or else two stubs."""
        one, other = border
        if border in self._partition.lanes:
            lines = self._lane(border)
        elif line := self._whole_line(border):
            lines = (line,)
        else:
            lines = (self._stub(one, other), self._stub(other, one))
        self._lines = shapely.MultiLineString([*self._lines.geoms, *lines])

        if len(lines) == 1:
            return Connector(border, lines)
        labels = (self._stub_label(lines[0], one, other), self._stub_label(lines[1], other, one))
        return Connector(border, lines, labels)

    def _lane(self, border: Border) -> tuple[Polyline, ...]:
        """The partition's lines, put in order and turned so that they begin in their regions."""
        lines = self._partition.lanes[border]
        turned = [*lines, *(line[::-1] for line in lines)]
        ordered = []
        for key in border[: len(lines)]:
            region = self._rooms[key].polygon
            ordered.append(next(line for line in turned if shapely.contains_xy(region, *line[0])))
        return tuple(ordered)

    def _whole_line(self, border: Border) -> Polyline | None:
        """The best line between two regions, or None if any would be hard to follow."""
        one, other = border
        if self._rooms[one].polygon.distance(self._rooms[other].polygon) > _LONGEST_GAP:
            return None
        ends = list(product(self._ends(one, other), self._ends(other, one)))
        if not ends:
            return None
        curves = np.vstack([arcs(start, end, _CURVES) for start, end in ends])
        lines = np.asarray(shapely.linestrings(curves))
        pieces = [self._spots[key].piece for key in border]

        # An arrow goes on to the pieces, so the way there counts too.
        costs = 1.5 * shapely.length(lines) + np.tile(np.arange(_CURVES.stop), len(ends))
        costs += distances(curves[:, 0], pieces[0]) + distances(curves[:, -1], pieces[1])
        points = curves.reshape(-1, 2)
        low, high = points.min(axis=0), points.max(axis=0)
        nearby = [Footprint(*row).geometry() for row in self._placed.near([*low, *high], 8)]
        things = shapely.GeometryCollection(nearby)
        shapely.prepare([things, self._lines])
        costs[shapely.dwithin(things, lines, 2)] = np.inf
        costs[~shapely.contains(self._frame, lines)] = np.inf
        costs += 30 * shapely.dwithin(things, lines, 6)
        costs += 60 * shapely.dwithin(self._lines, lines, 5)
        # Where one connector ends beside another, they would seem to be joined.
        other_ends = shapely.MultiPoint(
            [line.coords[end] for line in self._lines.geoms for end in (0, -1)]
        )
        shapely.prepare(other_ends)
        costs += 200 * shapely.dwithin(other_ends, lines, 12)

        line_numbers, region_numbers = self._regions.query(lines, "intersects")
        is_other = ~np.isin(self._keys[region_numbers], border)
        crossed = np.bincount(line_numbers[is_other], minlength=len(lines))
        costs += 40 * crossed
        costs[crossed > 3] = np.inf
        if costs.min() == np.inf:
            return None

        # A line that runs along an edge would be taken for a part of it.
        best = costs.argsort(kind="stable")[:_MOST_COMPARED]
        is_on_edge = shapely.dwithin(self._edges, shapely.points(curves[best]), 4)
        along_edges = np.mean(is_on_edge, axis=1) * shapely.length(lines[best])
        return simplified(curves[best[(costs[best] + 2 * along_edges).argmin()]])

    @cached_property
    def _edges(self) -> shapely.Geometry:
        outlines = shapely.boundary(self._regions.geometries)
        lines = shapely.MultiLineString(list(shapely.get_parts(outlines)))
        shapely.prepare(lines)
        return lines

    @cached_property
    def _likely_arrows(self) -> shapely.Geometry:
        """A straight line from each piece to each exit of its region."""
        lines = shapely.MultiLineString(
            [
                (self._spots[key].piece, way_out)
                for key, site in self._sites.items()
                for way_out in site.exits
                if self._rooms[key].polygon.dwithin(shapely.Point(way_out), 1)
            ]
        )
        shapely.prepare(lines)
        return lines

    @cached_property
    def _beside_pieces(self) -> list[Footprint]:
        """The tags of counts, or else the spots of dislodged units."""
        found = []
        for key, spots in self._spots.items():
            if self._places[key].group:
                found.append(count_tag(spots.piece))
            else:
                found.append(disc(spots.dislodged, DISLODGED_RADIUS))
                found += [disc(one.dislodged, DISLODGED_RADIUS) for one in spots.coasts.values()]
        return found

    def _ends(self, key: str, other: str) -> list[Floats]:
        """A few free points that are well inside a region, on the side that faces another."""
        room = self._rooms[key]
        inner = room.polygon.simplify(1).buffer(-min(_END_DEPTH, room.radius / 2), quad_segs=2)
        points = shapely.get_coordinates(inner.segmentize(6))
        points = points[self._placed.gaps(disc((0, 0), 4), points) >= LEAST_GAP]
        candidates = shapely.points(points)
        costs = shapely.distance(self._rooms[other].polygon.simplify(2), candidates)
        costs += 0.5 * distances(points, self._spots[key].piece)
        costs += 200 * shapely.dwithin(self._lines, candidates, 12)

        ends: list[Floats] = []
        while len(ends) < 5 and np.isfinite(costs).any():
            ends.append(points[costs.argmin()])
            costs[distances(points, ends[-1]) < 14] = np.inf
        return ends

    def _stub(self, key: str, other: str) -> Polyline:
        """A short line in a region that points away from its piece and towards another region."""
        room = self._rooms[key]
        piece = np.array(self._spots[key].piece)
        heading = self._spots[other].piece - piece
        if abs(heading[0]) > 0.6 * self._partition.width:
            # The shorter way is round the back of the world.
            heading[0] -= np.sign(heading[0]) * self._partition.width

        # Follow a ray in each direction until it leaves the region.
        steps = np.arange(PIECE_RADIUS + 4, PIECE_RADIUS + 150, 3.0)
        rays = piece + _AROUND[:, None] * steps[:, None]
        points = rays.reshape(-1, 2)
        # A stub that reached the outline would seem to lead into the next region.
        is_inside = (room.depths(points) > min(7, room.radius / 5)).reshape(rays.shape[:2])
        is_free = (self._placed.gaps(disc((0, 0), 3), points) > 0).reshape(rays.shape[:2])
        counts = np.cumprod(is_inside & is_free, axis=1).sum(axis=1)
        if not counts.any():
            raise no_room(key, self._spots[key].piece, f"a connector to {other}")

        last = np.maximum(counts - 1, 2)
        first = np.maximum(last - _STUB_LENGTH // 3, 0)
        rows = np.arange(len(rays))
        stubs = shapely.linestrings(np.stack([rays[rows, first], rays[rows, last]], axis=1))
        costs = -20 * _AROUND @ heading / np.hypot(*heading) - 2 * shapely.length(stubs)
        costs += 40 * shapely.dwithin(self._lines, stubs, 14)
        costs += 100 * shapely.dwithin(self._lines, stubs, 3)
        costs[counts == 0] = np.inf
        return points_of(np.asarray(stubs)[costs.argmin()])

    def _stub_label(self, stub: Polyline, key: str, other: str) -> Point:
        """A free spot beside a stub for the name of the place that it leads to."""
        text = self._places[other].label
        shape = text_box((0, 0), text, COAST_LABEL_SIZE)
        line = shapely.LineString(stub)
        reach = shape.half_width + 30
        points = Room(self._frame).points_near(shapely.Point(stub[-1]), reach, step=3)
        points = points[self._placed.gaps(shape, points) >= LEAST_GAP + FLEET_OVERHANG]
        points = points[gaps(shape, points, self._beside_pieces) >= LEAST_GAP]
        boxes = boxes_at(shape, points, LEAST_GAP)

        costs = 4 * shapely.distance(line, boxes) + distances(points, stub[-1]) / 4
        costs += 200 * shapely.dwithin(self._lines, boxes, 1.5)
        costs += 40 * shapely.dwithin(self._likely_arrows, boxes, 3)
        # In another place's region, the name could be taken for that of the region.
        is_well_placed = shapely.contains(self._rooms[key].polygon, boxes)
        if OPEN_WATER in self._partition.polygons:
            is_well_placed |= shapely.contains(self._partition.polygons[OPEN_WATER], boxes)
        costs += 50 * ~is_well_placed
        costs[~shapely.contains(self._frame, boxes)] = np.inf
        if not np.isfinite(costs).any():
            raise no_room(key, stub[0], f"the name of {other} beside a connector")
        label = text_box(points[costs.argmin()], text, COAST_LABEL_SIZE)
        self._placed.add(label)
        return label.at
