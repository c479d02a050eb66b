"""From a board's picture to its regions."""

from math import sqrt
from statistics import fmean

from warroom.atlas.geography import Geography
from warroom.atlas.grow.filling import fill_gaps, fill_outside
from warroom.atlas.grow.outlines import Outlines
from warroom.atlas.grow.seeding import seeded_ground
from warroom.atlas.grow.sketch import CELL_SIZE, sketch_of_picture, wanted_area
from warroom.atlas.grow.spreading import Spreader
from warroom.atlas.partition import Partition


def grow(geography: Geography) -> Partition:
    """Cut a rectangle into one region for each place of a board."""
    spacing = sqrt(fmean(wanted_area(place, 5) for place in geography.places.values())) * 0.93
    ground = seeded_ground(geography, sketch_of_picture(geography, spacing), spacing)
    spreader = Spreader(ground)
    spreader.spread(rounds=4, shaking=3)
    fill_outside(ground)
    spreader.spread(rounds=20, shaking=5)
    fill_gaps(ground)
    spreader.spread(rounds=24, shaking=4)
    spreader.spread(rounds=3, shaking=0)
    scale = CELL_SIZE
    polygons = Outlines(ground).polygons(scale, {})
    return Partition(
        round(ground.grid.width * scale, 2), round(ground.grid.height * scale, 2), polygons
    )
