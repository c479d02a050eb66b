"""Getting the regions of any board."""

from collections import deque

from warroom.atlas import stored
from warroom.atlas.geography import Geography
from warroom.atlas.regions import Regions

# A geography cannot be hashed. Comparing two of them also compares their pictures.
_recent: deque[tuple[Geography, Regions]] = deque(maxlen=4)


def regions_of(geography: Geography) -> Regions:
    """A built-in board's stored regions, or else regions that are grown from the board's picture.

    It raises WarroomError if the board cannot be drawn exactly.
    """
    if geography.stored_name is not None:
        regions = stored.read(geography.stored_name)
        if regions is not None:
            return regions

    for known, regions in tuple(_recent):
        if known == geography:
            return regions

    # These load Shapely and NumPy, which a built-in board does not need.
    from warroom.atlas.finish.finishing import finish
    from warroom.atlas.grow.growing import grow

    regions = finish(geography, grow(geography))
    _recent.append((geography, regions))
    return regions
