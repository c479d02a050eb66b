"""Turning a partition into finished regions."""

from warroom.atlas.finish.captions import find_captions
from warroom.atlas.finish.checking import outline_problems, polygon_problems
from warroom.atlas.finish.connectors import ConnectorMaker
from warroom.atlas.finish.edges import outlines_of
from warroom.atlas.finish.problems import refusal
from warroom.atlas.finish.routes import Routes
from warroom.atlas.finish.shores import coast_edges
from warroom.atlas.finish.sites import sites_of
from warroom.atlas.finish.space import Placed, Room
from warroom.atlas.finish.spots import find_spots
from warroom.atlas.geography import Geography
from warroom.atlas.partition import Partition
from warroom.atlas.regions import Regions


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
    sites = sites_of(geography, partition, outlines, rooms)
    spots = find_spots(geography, partition, rooms, sites, coasts, placed)

    maker = ConnectorMaker(geography, partition, rooms, sites, spots, placed)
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
