"""Turning the cells that no place has claimed into open water and no man's land."""

import numpy as np

from warroom.atlas.grow.grid import Integers
from warroom.atlas.grow.ground import OUTER_LAND, OUTER_WATER, PADDING_HOLDER, UNCLAIMED, Ground
from warroom.atlas.grow.sketch import USUAL_AREA

_PATCH_AREA = USUAL_AREA / 4
_SCRAP_AREA = USUAL_AREA / 2


def fill_outside(ground: Ground) -> None:
    """Fill the unclaimed ground that reaches the frame, or that is large enough to be an ocean."""
    for cells in ground.grid.parts(ground.holders == UNCLAIMED):
        reaches_frame = PADDING_HOLDER in _holders_beside(ground, cells)
        if not ground.has_seas:
            if reaches_frame or len(cells) > _SCRAP_AREA:
                ground.holders[cells] = OUTER_WATER
        elif reaches_frame:
            _continue_terrain(ground, cells)


def _continue_terrain(ground: Ground, cells: Integers) -> None:
    """Give each cell the terrain of the nearest place, so that inland places get no coast."""
    # A passable place with no borders is an island, or a lake.
    is_alone = ~ground.borders.any(axis=0) & ground.is_passable
    terrains = np.where(ground.is_water ^ is_alone, OUTER_WATER, OUTER_LAND)
    terrains[[PADDING_HOLDER, UNCLAIMED]] = UNCLAIMED
    terrains[[OUTER_LAND, OUTER_WATER]] = OUTER_LAND, OUTER_WATER
    while len(cells):
        nearest = terrains[ground.holders[cells + ground.grid.steps[:, None]]].max(axis=0)
        ground.holders[cells] = nearest
        cells = cells[nearest == UNCLAIMED]


def release_scraps(ground: Ground) -> None:
    """Let the places take any piece of outer ground that is too small to be worth showing."""
    for holder in (OUTER_LAND, OUTER_WATER):
        for cells in ground.grid.parts(ground.holders == holder):
            if len(cells) < _SCRAP_AREA:
                ground.holders[cells] = UNCLAIMED


def fill_gaps(ground: Ground) -> None:
    """Make a patch of each gap that is left, which lies between places that do not border.

    Water next to a sea would look like a part of that sea, so such a gap is no man's land. So
    is a gap at the edge of a map with seas, where water would make a province look coastal.
    """
    for cells in ground.grid.parts(ground.holders == UNCLAIMED):
        beside = _holders_beside(ground, cells)
        places = beside[ground.is_place(beside)]
        if len(places) == 1 and not _is_forbidden(ground, cells, places[0]):
            ground.holders[cells] = places[0]
            continue
        is_by_sea = ground.is_water[places].any()
        is_at_edge = OUTER_LAND in beside or PADDING_HOLDER in beside
        is_lake = not ground.has_seas or not (is_by_sea or is_at_edge)
        ground.add_patch(cells, is_lake, max(_PATCH_AREA, len(cells)))


def _is_forbidden(ground: Ground, cells: Integers, place: int) -> bool:
    """True if any cell is within two steps of a place that the given place must keep away from."""
    return bool(ground.kept_apart[place, ground.holders[cells + ground.grid.nearby[:, None]]].any())


def _holders_beside(ground: Ground, cells: Integers) -> Integers:
    return np.flatnonzero(np.bincount(ground.holders[cells + ground.grid.steps[:, None]].ravel()))
