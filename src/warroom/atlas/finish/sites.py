"""Foreseeing where arrows and lanes will run, so that labels can keep out of their way."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from warroom.atlas.finish.edges import Outlines
from warroom.atlas.finish.space import Footprint, Room, disc, distances
from warroom.atlas.geography import Border, Geography
from warroom.atlas.partition import Partition
from warroom.atlas.regions import PIECE_RADIUS
from warroom.canvas.shapes import Point


class Site(NamedTuple):
    """What a region's cluster has to allow for.

    Attributes:
        exits: Roughly where arrows will leave the region.
        fixed: What the partition has put in it: the ends of lanes, and the fleets' spots on coasts.
        piece: Where the piece must stand, if the partition says so.
        neighbours: Where the pieces of its neighbours stand, as far as that is known.
        labels: The labels of the other regions, as far as they are known.
        centres: The same for their supply centres.
    """

    exits: Sequence[Point]
    fixed: Sequence[Footprint]
    piece: Point | None
    neighbours: Sequence[Point] = ()
    labels: Sequence[Footprint] = ()
    centres: Sequence[Footprint] = ()


def sites_of(
    geography: Geography, partition: Partition, outlines: Outlines, rooms: Mapping[str, Room]
) -> dict[str, Site]:
    """The site of each place."""
    exits: dict[str, list[Point]] = {key: [] for key in geography.places}
    fixed: dict[str, list[Footprint]] = {key: [] for key in geography.places}
    for location, at in partition.pieces.items():
        key, _, coast = location.partition("/")
        if coast:
            fixed[key].append(disc(at, PIECE_RADIUS))

    touching = sorted(geography.borders & outlines.stretches.keys())
    for border, crossing in zip(touching, _crossings(touching, outlines, rooms), strict=True):
        for key in border:
            exits[key].append(crossing)

    for border in sorted(geography.borders - outlines.stretches.keys()):
        ends = [end for line in partition.lanes.get(border, ()) for end in (line[0], line[-1])]
        for key, other in (border, border[::-1]):
            inside = [end for end in ends if shapely.contains_xy(rooms[key].polygon, *end)]
            fixed[key].extend(disc(end, 0) for end in inside)
            exits[key].extend(inside or [tuple(rooms[other].middle)])
    return {key: Site(exits[key], fixed[key], partition.pieces.get(key)) for key in exits}


def _crossings(
    borders: Sequence[Border], outlines: Outlines, rooms: Mapping[str, Room]
) -> Iterator[Point]:
    """The point in the middle half of each edge that is on the shortest way across it."""
    edges = np.array([shapely.linestrings(outlines.stretches[pair][0]) for pair in borders], object)
    shares = np.linspace(0.25, 0.75, 5)
    along = shapely.line_interpolate_point(edges[:, None], shares, normalized=True)
    candidates = shapely.get_coordinates(along).reshape(len(borders), len(shares), 2)
    for (one, other), points in zip(borders, candidates, strict=True):
        lengths = distances(points, rooms[one].middle) + distances(points, rooms[other].middle)
        yield tuple(points[lengths.argmin()])
