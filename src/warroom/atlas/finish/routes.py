"""The ways that arrows take from one piece to another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import dist

import numpy as np
import shapely
from shapely.ops import substring

from warroom.atlas.finish.curves import clear_line, rounded
from warroom.atlas.finish.edges import Outlines, border_of, length, points_of
from warroom.atlas.finish.shores import CoastEdges
from warroom.atlas.finish.space import Footprint, Placed
from warroom.atlas.geography import Border, Geography
from warroom.atlas.regions import PIECE_RADIUS, SHORTEST_EDGE, Connector, Spots
from warroom.canvas.shapes import Point, Polyline

# An arrow crosses an edge at least this far from its ends, besides its usual margin.
_END_OF_EDGE = 6


class Routes(Mapping[tuple[str, str], tuple[Polyline, ...]]):
    """The routes of a board. Each is worked out when it is first used, as most maps need few."""

    def __init__(
        self,
        geography: Geography,
        outlines: Outlines,
        coast_edges: Mapping[str, CoastEdges],
        connectors: Sequence[Connector],
        spots: Mapping[str, Spots],
        placed: Placed,
    ) -> None:
        self._outlines = outlines
        self._coast_edges = coast_edges
        self._connectors = {connector.border: connector for connector in connectors}
        self._spots = spots
        self._placed = placed
        self._found: dict[tuple[str, str], tuple[Polyline, ...]] = {}
        self._pairs = dict.fromkeys(sorted(_location_pairs(geography)))
        self._pairs_of_region: dict[str, list[Border]] = defaultdict(list)
        for pair in outlines.stretches:
            for key in pair:
                self._pairs_of_region[key].append(pair)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __contains__(self, pair: object) -> bool:
        return pair in self._pairs

    def __getitem__(self, pair: tuple[str, str]) -> tuple[Polyline, ...]:
        if pair not in self._pairs:
            raise KeyError(pair)
        if pair not in self._found:
            border = border_of(*map(_place_of, pair))
            if border in self._connectors:
                self._found[pair] = self._along(self._connectors[border], *pair)
            else:
                self._found[pair] = (self._across(border, *pair),)
        return self._found[pair]

    def _piece(self, location: str) -> Point:
        if location in self._spots:
            return self._spots[location].piece
        key, _, coast = location.rpartition("/")
        return self._spots[key].coasts[coast].piece

    def _across(self, border: Border, first: str, second: str) -> Polyline:
        """A route over the edge that two regions share."""
        start, end = self._piece(first), self._piece(second)
        stretches = self._outlines.stretches[border]
        crossable = stretches
        for location, other in ((first, second), (second, first)):
            key, _, coast = location.partition("/")
            if coast:
                crossable = self._coast_edges[key][coast][_place_of(other)]
        enough = min(SHORTEST_EDGE, length(crossable[0]))
        gates = [_gate(line) for line in crossable if length(line) >= enough]

        shared = shapely.MultiLineString(stretches)
        closed = shared.difference(shapely.MultiLineString(gates).buffer(0.01, quad_segs=1))
        walls = [*self._walls(border, but=border), *shapely.get_parts(closed)]
        things = self._things(border, walls)
        route = clear_line(start, end, shapely.GeometryCollection([*walls, *things]))
        route = route or clear_line(start, end, shapely.GeometryCollection(walls))
        if route is not None:
            return route

        # One of the pieces is on an island, away from the edge.
        crossing = points_of(shapely.LineString(gates[0]).interpolate(0.5, normalized=True))[0]
        legs = [self._leg(start, crossing, border, []), self._leg(crossing, end, border, [])]
        return legs[0] + legs[1][1:]

    def _along(self, connector: Connector, first: str, second: str) -> tuple[Polyline, ...]:
        """A route that follows a connector."""
        lines = connector.lines
        if _place_of(first) != connector.border[0]:
            lines = (lines[0][::-1],) if len(lines) == 1 else lines[::-1]
        outwards = self._from_piece(first, lines[0])
        if len(lines) == 1:
            return (self._from_piece(second, outwards[::-1])[::-1],)
        return outwards, self._from_piece(second, lines[1])[::-1]

    def _from_piece(self, location: str, line: Polyline) -> Polyline:
        """A line that begins in a region, extended back to a piece there."""
        piece = self._piece(location)
        if dist(piece, line[0]) < 1:
            return line
        keys = (_place_of(location),)
        walls = self._walls(keys)
        leg = self._leg(piece, line[0], keys, walls)
        things = shapely.GeometryCollection(self._things(keys, walls))
        # Only the start of the line is rounded, so that the route still follows it.
        whole = shapely.LineString(line)
        rest = points_of(substring(whole, min(10, whole.length / 3), whole.length))
        joint = rounded([leg[-2], line[0], rest[0]], things, 1)
        return leg[:-2] + joint + rest[1:]

    def _leg(
        self, start: Point, end: Point, keys: Sequence[str], walls: list[shapely.LineString]
    ) -> Polyline:
        """A line that keeps off the labels and within the walls, as far as that is possible."""
        things = self._things(keys, self._walls(keys))
        return (
            clear_line(start, end, shapely.GeometryCollection([*walls, *things]))
            or clear_line(start, end, shapely.GeometryCollection(things))
            or (start, end)
        )

    def _walls(self, keys: Sequence[str], but: Border | None = None) -> list[shapely.LineString]:
        """The outlines of some regions, without the edges of one border."""
        lines = []
        for key in keys:
            lines.extend(self._outlines.unshared.get(key, []))
            for pair in self._pairs_of_region[key]:
                if pair != but:
                    lines.extend(self._outlines.stretches[pair])
        return [shapely.LineString(line) for line in lines]

    def _things(
        self, keys: Sequence[str], walls: list[shapely.LineString]
    ) -> list[shapely.Polygon]:
        """The labels, centres and pieces near some walls, except for the pieces of `keys`."""
        own_pieces = set()
        for key in keys:
            own_pieces.add(self._spots[key].piece)
            own_pieces.update(coast.piece for coast in self._spots[key].coasts.values())
        rows = self._placed.near(shapely.total_bounds(np.array(walls)), 0).tolist()
        return [
            thing.geometry()
            for thing in map(Footprint._make, rows)
            if thing.radius != PIECE_RADIUS or thing.at not in own_pieces
        ]


def _place_of(location: str) -> str:
    key, _, _ = location.partition("/")
    return key


def _location_pairs(geography: Geography) -> Iterator[tuple[str, str]]:
    """Each border, and the same again from each coast that touches it."""

    def locations(key: str, other: str) -> list[str]:
        coasts = geography.places[key].coasts
        return [key, *(f"{key}/{name}" for name, reached in coasts.items() if other in reached)]

    for one, other in geography.borders:
        for first in locations(one, other):
            for second in locations(other, one):
                yield border_of(first, second)


def _gate(edge: Polyline) -> Polyline:
    """The part of an edge that an arrow may cross."""
    line = shapely.LineString(edge)
    end = min(_END_OF_EDGE, max(line.length - 2 * SHORTEST_EDGE, 0) / 4)
    if line.is_closed or end == 0:
        return edge
    return points_of(substring(line, end, line.length - end))
