"""Finding the lines where regions meet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from typing import NamedTuple

import shapely

from warroom.atlas.geography import Border
from warroom.atlas.partition import Partition
from warroom.atlas.polylines import length
from warroom.atlas.regions import Edge
from warroom.canvas.shapes import Point, Polyline


class Outlines(NamedTuple):
    """The outlines of all regions.

    Attributes:
        rings: Each region's rings. An outer ring runs the opposite way to a hole.
        stretches: The lines that each two regions share, longest first.
        unshared: The lines that a region shares with no other, which should be the map's frame.
    """

    rings: Mapping[str, tuple[Polyline, ...]]
    stretches: Mapping[Border, list[Polyline]]
    unshared: Mapping[str, list[Polyline]]

    @property
    def edges(self) -> tuple[Edge, ...]:
        """Every line that two regions share."""
        return tuple(Edge(keys, line) for keys, lines in self.stretches.items() for line in lines)


def points_of(geometry: shapely.Geometry) -> Polyline:
    """The points of a geometry as plain tuples."""
    return tuple(map(tuple, shapely.get_coordinates(geometry).tolist()))


def middle_of(line: Polyline) -> Point:
    """The point that is half way along a line."""
    return points_of(shapely.LineString(line).interpolate(0.5, normalized=True))[0]


def outlines_of(partition: Partition) -> Outlines:
    """Cut each ring wherever the region on its other side changes."""
    rings = {key: _rings(partition.polygons[key]) for key in sorted(partition.polygons)}
    # Two neighbours run along their common segments in opposite directions.
    key_of_segment = {
        segment: key
        for key, its_rings in rings.items()
        for ring in its_rings
        for segment in pairwise((*ring, ring[0]))
    }

    stretches = defaultdict(list)
    unshared = defaultdict(list)
    for key, its_rings in rings.items():
        for ring in its_rings:
            for other, line in _cut(ring, key_of_segment):
                if other is None:
                    unshared[key].append(line)
                elif key < other:
                    stretches[key, other].append(line)
    longest_first = {
        keys: sorted(stretches[keys], key=length, reverse=True) for keys in sorted(stretches)
    }
    return Outlines(rings, longest_first, dict(unshared))


def _rings(polygon: shapely.Geometry) -> tuple[Polyline, ...]:
    oriented = shapely.orient_polygons(shapely.remove_repeated_points(polygon))
    return tuple(points_of(ring)[:-1] for ring in shapely.get_rings(shapely.get_parts(oriented)))


def _cut(
    ring: Polyline, key_of_segment: Mapping[tuple[Point, Point], str]
) -> Iterator[tuple[str | None, Polyline]]:
    """The parts of a ring, each with the region that is on its other side, if there is one."""
    others = [key_of_segment.get((end, start)) for start, end in pairwise((*ring, ring[0]))]
    # The ring may begin in the middle of a part.
    first = next((index for index, other in enumerate(others) if other != others[index - 1]), 0)
    points = ring[first:] + ring[: first + 1]
    start = 0
    for other, segments in groupby(others[first:] + others[:first]):
        end = start + len(list(segments))
        yield other, points[start : end + 1]
        start = end
