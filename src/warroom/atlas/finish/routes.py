"""The ways that arrows take from one piece to another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import dist

import numpy as np
import shapely
from shapely.ops import substring

from warroom.atlas.finish.curves import clear_line, rounded, simplified
from warroom.atlas.finish.edges import Outlines, middle_of, points_of
from warroom.atlas.finish.shores import CoastEdges
from warroom.atlas.finish.space import Footprint, Placed
from warroom.atlas.geography import Border, Geography, border_of, place_of
from warroom.atlas.polylines import length
from warroom.atlas.regions import (
    OPEN_WATER,
    PIECE_RADIUS,
    SHORTEST_EDGE,
    Connector,
    Spots,
    piece_spot,
)
from warroom.canvas.shapes import Point, Polyline

# An arrow crosses an edge at least this far from its ends, besides its usual margin.
_END_OF_EDGE = 6
_NEARBY = 8
# An arrow keeps this much further from a label, a centre or a piece than from an outline.
_ROOMY_MARGIN = 4
_TIGHT_MARGIN = 1
# The roomy margin is not worth a line that is this many times as long.
_LONGEST_DETOUR = 1.5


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
            border = border_of(*map(place_of, pair))
            if border in self._connectors:
                self._found[pair] = self._along(self._connectors[border], *pair)
            else:
                self._found[pair] = (self._across(border, *pair),)
        return self._found[pair]

    def _across(self, border: Border, first: str, second: str) -> Polyline:
        """A route over the edge that two regions share."""
        start, end = piece_spot(self._spots, first), piece_spot(self._spots, second)
        stretches = self._outlines.stretches[border]
        crossable = stretches
        for location, other in ((first, second), (second, first)):
            key, _, coast = location.partition("/")
            if coast:
                crossable = self._coast_edges[key][coast][place_of(other)]
        enough = min(SHORTEST_EDGE, length(crossable[0]))
        openings = [line for line in crossable if length(line) >= enough]

        walls = self._walls(border, but=border)
        walls.extend(shapely.LineString(end) for opening in openings for end in _ends_of(opening))
        if openings != stretches:
            open_area = shapely.MultiLineString(openings).buffer(0.01, quad_segs=1)
            closed = shapely.MultiLineString(stretches).difference(open_area)
            walls.extend(part for part in shapely.get_parts(closed) if not part.is_empty)
        route = self._off_things(start, end, border, walls)
        if route is None:
            route = clear_line(start, end, _joined(walls))
        if route is not None:
            return route

        # One of the pieces is on an island, away from the edge.
        crossing = middle_of(openings[0])
        legs = [self._leg(start, crossing, border, []), self._leg(crossing, end, border, [])]
        return legs[0] + legs[1][1:]

    def _along(self, connector: Connector, first: str, second: str) -> tuple[Polyline, ...]:
        """A route that follows a connector."""
        lines = connector.lines
        if place_of(first) != connector.border[0]:
            lines = (lines[0][::-1],) if len(lines) == 1 else lines[::-1]
        outwards = self._from_piece(first, lines[0])
        if len(lines) == 1:
            return (self._from_piece(second, outwards[::-1])[::-1],)
        return outwards, self._from_piece(second, lines[1])[::-1]

    def _from_piece(self, location: str, line: Polyline) -> Polyline:
        """A line that begins in a region, extended back to a piece there."""
        piece = piece_spot(self._spots, location)
        if dist(piece, line[0]) < 1:
            return line
        keys = (place_of(location),)
        # The connector crosses open water, so the way to it may do so too.
        walls = self._walls(keys, but=border_of(keys[0], OPEN_WATER))
        leg = self._leg(piece, line[0], keys, walls)
        things = _joined(self._things(keys, _TIGHT_MARGIN))
        # Only the start of the line is rounded, so that the route still follows it.
        whole = shapely.LineString(line)
        rest = points_of(substring(whole, min(10, whole.length / 3), whole.length))
        joint = rounded([leg[-2], line[0], rest[0]], things, 1)
        return leg[:-2] + joint + rest[1:]

    def _leg(
        self, start: Point, end: Point, keys: Sequence[str], walls: list[shapely.LineString]
    ) -> Polyline:
        """A line that keeps off the labels and within the walls, as far as that is possible."""
        line = self._off_things(start, end, keys, walls)
        if line is None:
            line = self._off_things(start, end, keys, [])
        return line or (start, end)

    def _off_things(
        self, start: Point, end: Point, keys: Sequence[str], walls: list[shapely.LineString]
    ) -> Polyline | None:
        """A line within the walls that keeps well off the things in some regions, or just off."""
        obstacles = _joined([*walls, *self._things(keys, _ROOMY_MARGIN)])
        roomy = clear_line(start, end, obstacles, may_squeeze=False)
        if roomy and length(roomy) < _LONGEST_DETOUR * dist(start, end):
            return roomy
        tight = clear_line(start, end, _joined([*walls, *self._things(keys, _TIGHT_MARGIN)]))
        if roomy and (tight is None or length(roomy) < _LONGEST_DETOUR * length(tight)):
            return roomy
        return tight

    def _walls(self, keys: Sequence[str], but: Border | None = None) -> list[shapely.LineString]:
        """The outlines of some regions, which a route may not cross, without one border's edges."""
        return [line for key in keys for pair, line in self._sides[key] if pair != but]

    @cached_property
    def _sides(self) -> dict[str, list[tuple[Border | None, shapely.LineString]]]:
        """The parts of each region's outline, with the two regions that share each, if two do."""
        sides: dict[str, list[tuple[Border | None, shapely.LineString]]] = defaultdict(list)
        for key, lines in self._outlines.unshared.items():
            sides[key].extend((None, _wall(line)) for line in lines)
        for pair, lines in self._outlines.stretches.items():
            for wall in map(_wall, lines):
                for key in pair:
                    sides[key].append((pair, wall))
        return sides

    def _things(self, keys: Sequence[str], margin: float) -> list[shapely.LineString]:
        """The labels, centres and pieces in and near some regions, except for their own pieces."""
        own_pieces = set()
        for key in keys:
            own_pieces.add(self._spots[key].piece)
            own_pieces.update(coast.piece for coast in self._spots[key].coasts.values())
        bounds = shapely.total_bounds(np.array(self._walls(keys)))
        rows = self._placed.near(bounds, _NEARBY).tolist()
        return [
            _outline(thing, margin)
            for thing in map(Footprint._make, rows)
            if thing.radius != PIECE_RADIUS or thing.at not in own_pieces
        ]


def _location_pairs(geography: Geography) -> Iterator[tuple[str, str]]:
    """Each border, and the same again from each coast that touches it."""

    def locations(key: str, other: str) -> list[str]:
        coasts = geography.places[key].coasts
        return [key, *(f"{key}/{name}" for name, reached in coasts.items() if other in reached)]

    for one, other in geography.borders:
        for first in locations(one, other):
            for second in locations(other, one):
                yield border_of(first, second)


def _ends_of(edge: Polyline) -> list[Polyline]:
    """The parts of an edge that an arrow may not cross, because they are near a third region."""
    reach = min(_END_OF_EDGE, (length(edge) - 2 * SHORTEST_EDGE) / 4)
    if edge[0] == edge[-1] or reach <= 0:
        return []
    return [_beginning(edge, reach), _beginning(edge[::-1], reach)]


def _beginning(line: Polyline, reach: float) -> Polyline:
    """A straight line from the start of a line to the point that is `reach` along it."""
    return line[0], points_of(shapely.line_interpolate_point(shapely.linestrings(line), reach))[0]


def _wall(line: Polyline) -> shapely.LineString:
    return shapely.LineString(simplified(line))


@lru_cache(maxsize=1024)
def _outline(thing: Footprint, margin: float) -> shapely.LineString:
    return shapely.LineString(shapely.get_coordinates(thing.geometry(margin)))


def _joined(lines: list[shapely.LineString]) -> shapely.Geometry:
    return shapely.multilinestrings(lines) if lines else shapely.MultiLineString()
