"""From a board's picture to its regions."""

from math import sqrt
from statistics import fmean

import numpy as np

from warroom.atlas.finish.checking import problems
from warroom.atlas.finish.problems import Problem
from warroom.atlas.geography import Geography
from warroom.atlas.grow.filling import fill_gaps, fill_outside, release_scraps
from warroom.atlas.grow.grid import ROW_HEIGHT
from warroom.atlas.grow.ground import Ground
from warroom.atlas.grow.placing import sketch_of_borders
from warroom.atlas.grow.seeding import seeded_ground
from warroom.atlas.grow.sketch import CELL_SIZE, sketch_of_picture, wanted_area
from warroom.atlas.grow.spreading import Spreader
from warroom.atlas.grow.tracing import Tracer
from warroom.atlas.partition import Partition

# A picture's places are arranged afresh if that saves more than this share of all borders from
# being connectors.
_WORTH_REARRANGING = 0.15
# A region should have a cell that is this many steps from every other region.
_WANTED_DEPTH = 7
# The smallest region is drawn large enough to hold a circle of this radius, in points.
_SMALLEST_RADIUS = 29
_SMALLEST_CELL_SIZE = 6.0
# If a place is left no deeper than this, growing starts again with the places further apart.
_CRAMPED_DEPTH = 3
_ENLARGEMENTS = (1.0, 1.3, 1.7)
_USUAL_NEIGHBOURS = 5


def grow(geography: Geography) -> Partition:
    """Cut a rectangle into one region for each place. The same board always gives the same map.

    The result passes the checks of `finish`. A border that is not an edge needs a connector.
    """
    while True:
        ground, scale = _grown_ground(geography)
        partition, found = _smoothest_partition(geography, ground, scale)
        # The cells themselves are exact, so all that can be wrong is an edge that is too short.
        too_short = {problem.keys for problem in found if problem.kind == "short edge"}
        if not too_short:
            return partition
        borders = frozenset(border for border in geography.borders if border not in too_short)
        geography = geography._replace(borders=borders)


def _grown_ground(geography: Geography) -> tuple[Ground, float]:
    """Ground with a holder for every cell, and how many points of the drawing a cell should be."""
    places = geography.places.values()
    spacing = sqrt(fmean(wanted_area(place, _USUAL_NEIGHBOURS) for place in places))
    for enlargement in _ENLARGEMENTS:
        ground = _best_start(geography, spacing * enlargement)
        spare_room = _grow_cells(ground)
        depth = int(ground.depths()[ground.places].min())
        if depth > _CRAMPED_DEPTH:
            break
    scale_for_room = _SMALLEST_RADIUS / ((depth - 0.2) * ROW_HEIGHT)
    return ground, max(CELL_SIZE / sqrt(spare_room), _SMALLEST_CELL_SIZE, scale_for_room)


def _grow_cells(ground: Ground) -> float:
    """Grow the seeds into regions. Return how many times its usual area each place was given."""
    spreader = Spreader(ground)
    spreader.spread(rounds=4, randomness=3)
    fill_outside(ground)
    ground.give_up_missing_borders()
    spare_room = _share_spare_room(ground)
    spreader.spread(rounds=12, randomness=5)
    for _ in range(2):
        _favour_narrow_places(ground)
        release_scraps(ground)
        spreader.spread(rounds=5, randomness=4)
        fill_gaps(ground)
        _favour_narrow_places(ground)
        spreader.spread(rounds=7, randomness=4)
    spreader.spread(rounds=2, randomness=0)
    return spare_room


def _smoothest_partition(
    geography: Geography, ground: Ground, scale: float
) -> tuple[Partition, list[Problem]]:
    """The best-looking partition that is exact, with any edges in it that are too short."""
    tracer = Tracer(ground)
    # A region with a problem is bent half as much, and then not at all.
    bending: dict[str, float] = {}
    for reduced in (0.5, 0.0, 0.0):
        partition = tracer.natural(scale, bending)
        found = problems(geography, partition)
        if not found:
            return partition, []
        for problem in found:
            bending.update(dict.fromkeys(problem.keys, reduced))

    partition = tracer.natural(scale, dict.fromkeys(ground.keys, 0.0))
    found = problems(geography, partition)
    if any(problem.kind != "short edge" for problem in found):
        partition = tracer.plain(scale)
        found = problems(geography, partition)
    return partition, found


def _best_start(geography: Geography, spacing: float) -> Ground:
    """Seeds that follow the picture, unless it would leave far too many borders to connectors."""
    ground = seeded_ground(geography, sketch_of_picture(geography, spacing), spacing)
    worthwhile = max(_WORTH_REARRANGING * len(geography.borders), 2)
    listed = len(geography.borders) - len(geography.picture.lines)
    if listed <= worthwhile or ground.missing_borders() <= worthwhile:
        return ground
    rearranged = seeded_ground(geography, sketch_of_borders(geography, spacing), spacing)
    if ground.missing_borders() - rearranged.missing_borders() > worthwhile:
        return rearranged
    return ground


def _share_spare_room(ground: Ground) -> float:
    """If a picture is roomy, let every place be larger. Return by what factor."""
    area = int(ground.areas()[ground.places].sum())
    factor = max(1.0, area / int(ground.wanted_areas.astype(np.intp).sum()))
    ground.wanted_areas *= factor
    return factor


def _favour_narrow_places(ground: Ground) -> None:
    """Let the places that have no room for a piece and a label become larger."""
    places = ground.places
    shortfall = np.maximum(_WANTED_DEPTH - ground.depths()[places], 0)
    larger = np.maximum(ground.wanted_areas, ground.areas())[places] * (1 + 0.09 * shortfall)
    ground.wanted_areas[places] = np.where(shortfall > 0, larger, ground.wanted_areas[places])
