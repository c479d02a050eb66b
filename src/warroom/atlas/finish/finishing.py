"""Turning a partition into finished regions."""

from collections.abc import Mapping

import numpy as np
import shapely

from warroom.atlas.finish.captions import find_captions
from warroom.atlas.finish.checking import outline_problems, polygon_problems
from warroom.atlas.finish.connectors import ConnectorMaker
from warroom.atlas.finish.edges import Outlines, outlines_of
from warroom.atlas.finish.problems import refusal
from warroom.atlas.finish.routes import Routes
from warroom.atlas.finish.shores import coast_edges
from warroom.atlas.finish.space import Placed, Room, distances
from warroom.atlas.finish.spots import find_spots
from warroom.atlas.geography import Geography
from warroom.atlas.partition import Partition
from warroom.atlas.regions import Regions
from warroom.canvas.shapes import Point


def finish(geography: Geography, partition: Partition) -> Regions:
    """Check a partition, and find its edges, connectors, spots and routes.

    It raises WarroomError if the map would not show exactly the borders of the board, or if a
    region has no room for its label.
    """
    if problems := polygon_problems(geography, partition):
        raise refusal(problems)
    outlines = outlines_of(partition)
    if problems := outline_problems(geography, partition, outlines):
        raise refusal(problems)

    rooms = {key: Room(partition.polygons[key]) for key in geography.places}
    coasts = {
        key: coast_edges(key, place, outlines)
        for key, place in geography.places.items()
        if place.coasts
    }
    placed = Placed()
    exits = _exits(geography, partition, outlines, rooms)
    spots = find_spots(geography, partition, rooms, exits, coasts, placed)

    maker = ConnectorMaker(geography, partition, rooms, spots, placed)
    apart = sorted(geography.borders - outlines.stretches.keys())
    connectors = tuple(maker.connector(border) for border in apart)

    return Regions(
        partition.width,
        partition.height,
        outlines.rings,
        outlines.edges,
        connectors,
        spots,
        find_captions(geography, partition, connectors, placed),
        Routes(geography, outlines, coasts, connectors, spots, placed),
    )


def _exits(
    geography: Geography, partition: Partition, outlines: Outlines, rooms: Mapping[str, Room]
) -> dict[str, list[Point]]:
    """Roughly where arrows will leave each region, so that its label can keep out of their way."""
    exits: dict[str, list[Point]] = {key: [] for key in geography.places}
    touching = sorted(geography.borders & outlines.stretches.keys())
    if touching:
        edges = np.array([shapely.LineString(outlines.stretches[pair][0]) for pair in touching])
        shares = np.linspace(0.25, 0.75, 5)
        along = shapely.line_interpolate_point(edges[:, None], shares, normalized=True)
        crossings = shapely.get_coordinates(along).reshape(len(touching), len(shares), 2)
        for (one, other), points in zip(touching, crossings, strict=True):
            lengths = distances(points, rooms[one].middle) + distances(points, rooms[other].middle)
            x, y = points[lengths.argmin()].tolist()
            exits[one].append((x, y))
            exits[other].append((x, y))

    for border in sorted(geography.borders - outlines.stretches.keys()):
        ends = [end for line in partition.lanes.get(border, ()) for end in (line[0], line[-1])]
        for key, other in (border, border[::-1]):
            inside = (end for end in ends if shapely.contains_xy(rooms[key].polygon, *end))
            x, y = next(inside, rooms[other].middle)
            exits[key].append((x, y))
    return exits
