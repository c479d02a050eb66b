"""Getting the regions of any board."""

from functools import lru_cache

from warroom.atlas import stored
from warroom.atlas.geography import Geography
from warroom.atlas.regions import Regions


def regions_of(geography: Geography) -> Regions:
    """A built-in board's stored regions, or else regions that are grown from the board's picture.

    It raises WarroomError if the board cannot be drawn exactly.
    """
    if geography.stored_name is not None:
        return stored.read(geography.stored_name)
    return _grown_regions(geography)


@lru_cache(maxsize=4)
def _grown_regions(geography: Geography) -> Regions:
    # These load Shapely and NumPy, which a built-in board does not need.
    from warroom.atlas.finish.finishing import finish
    from warroom.atlas.grow.growing import grow

    return finish(geography, grow(geography))
