"""The reasons for a cell to change hands, which decide how the map looks."""

from typing import NamedTuple

import numpy as np

from warroom.atlas.grow.grid import Floats, Integers, Mask, noise
from warroom.atlas.grow.ground import (
    FIRST_PLACE,
    OUTER_LAND,
    OUTER_WATER,
    PADDING_HOLDER,
    UNCLAIMED,
    Ground,
)

# The reasons are added up. Each cell of the new holder within two steps counts 1, and each of the
# old holder counts -1, which keeps borders short. These are the weights of the other reasons.
# For a region that wants to be twice as large as it is, and the most for any:
_AREA_WEIGHT = 26.0
_MOST_FOR_AREA = 70.0
# For taking a cell that belongs to no place. Seas may spread far out, and continents may not.
_UNCLAIMED_WEIGHT = 30.0
_OUTER_LAND_WEIGHT = 3.0
_OUTER_WATER_WEIGHT = 12.0
# Against each cell of a repelling holder within two steps, and each of a sample within six:
_VERY_NEAR_WEIGHT = 8.0
_FAIRLY_NEAR_WEIGHT = 4.0
# For land on high ground and water on low ground, which makes headlands and bays:
_HEIGHT_WEIGHT = 4.5
# Against each radius that a cell is from the middle of its region, up to _FURTHEST radii:
_LAND_PULL = 5.0
_SEA_PULL = 2.5
_FURTHEST = 1.6
# For a border with 0, 1, 2 and so on shared sides of cells:
_CONTACT_VALUES = np.array([-500.0, -200, -130, -85, -52, -30, -16, -8, -3, -1, 0])


class Offers(NamedTuple):
    """Cells that might go from an old holder to a new one.

    `nearby` has a column for each cell, with the holder at each of `Grid.nearby`.
    """

    cells: Integers
    old: Integers
    new: Integers
    nearby: Integers


class Reasons:
    """Weighs offers on one piece of ground. It must be told of every move."""

    def __init__(self, ground: Ground, heights: Floats) -> None:
        self._ground = ground
        self._heights = heights
        self._count = len(ground.keys)
        self._areas = ground.areas()
        contacts = ground.contacts()
        self._repels = _repulsions(ground, contacts > 0).ravel()
        self._contacts = contacts.ravel()
        self._pulls = np.where(ground.is_water, _SEA_PULL, _LAND_PULL) * (ground.wanted_areas > 0)
        self._middle_x = self._middle_y = np.zeros(self._count)

    def find_middles(self) -> None:
        """Find the middle of each region. They move slowly, so once in a round is enough."""
        holders, grid = self._ground.holders, self._ground.grid
        areas = np.maximum(self._areas, 1)
        self._middle_x = np.bincount(holders, grid.x, self._count) / areas
        self._middle_y = np.bincount(holders, grid.y, self._count) / areas

    def weigh(self, offers: Offers) -> Floats:
        """How much each move would improve the map."""
        cells, old, new, nearby = offers
        ground = self._ground
        demands = self._demands()
        far = ground.holders[cells + ground.grid.far[:, None]]
        crowding = self._crowding(old, nearby, far) - self._crowding(new, nearby, far)
        is_land = 1.0 - ground.is_water

        # Outer land and outer water give way to places, but not to each other.
        are_both_outer = (old > UNCLAIMED) & (np.maximum(old, new) < FIRST_PLACE)
        total: Floats = np.where(are_both_outer, 0, demands[new] - demands[old])
        total += _count(nearby == new) - _count(nearby == old)
        total += self._remoteness(cells, old) - self._remoteness(cells, new)
        total += self._heights[cells] * (is_land[new] - is_land[old])
        total += crowding * (old != UNCLAIMED)
        total += self._contact_gains(old, new, nearby[:6])
        return total

    def note_moves(self, old: Integers, new: Integers, beside: Integers) -> None:
        """Update the areas and contacts. `beside` has the holders next to each cell that moved."""
        for holders, change in ((old, -1), (new, 1)):
            self._areas += change * np.bincount(holders, minlength=self._count)
            np.add.at(self._contacts, (holders * self._count + beside).ravel(), change)
            np.add.at(self._contacts, (beside * self._count + holders).ravel(), change)

    def _demands(self) -> Floats:
        """How much each holder wants another cell."""
        shortage = (self._ground.wanted_areas - self._areas) / np.maximum(self._areas, 1)
        demands: Floats = np.minimum(_AREA_WEIGHT * shortage, _MOST_FOR_AREA)
        demands[UNCLAIMED] = -_UNCLAIMED_WEIGHT
        demands[OUTER_LAND] = -_OUTER_LAND_WEIGHT
        demands[OUTER_WATER] = -_OUTER_WATER_WEIGHT if self._ground.has_seas else 0
        return demands

    def _remoteness(self, cells: Integers, holders: Integers) -> Floats:
        """The reason for a holder not to have a cell that is far from its middle."""
        ground = self._ground
        radii = np.sqrt(np.maximum(ground.wanted_areas, self._areas + 1) / 3.6)
        across = ground.grid.x[cells] - self._middle_x[holders]
        down = ground.grid.y[cells] - self._middle_y[holders]
        distances = np.sqrt(across * across + down * down) / radii[holders]
        weights: Floats = self._pulls[holders] * (np.minimum(distances, _FURTHEST) - 1)
        return weights

    def _crowding(self, holders: Integers, nearby: Integers, far: Integers) -> Floats:
        """The reason for a holder not to have a cell that is near to holders which repel it."""
        rows = holders * self._count
        weights = _VERY_NEAR_WEIGHT * _count(self._repels[rows + nearby])
        weights += _FAIRLY_NEAR_WEIGHT * _count(self._repels[rows + far])
        # Without this, a place that is still very small could be squeezed to one cell.
        fullness = np.minimum(2 * self._areas / np.maximum(self._ground.wanted_areas, 1), 1)
        crowding: Floats = weights * fullness[holders]
        return crowding

    def _contact_gains(self, old: Integers, new: Integers, beside: Integers) -> Floats:
        """How much each move would do for the borders that are short."""
        gains = self._gain(old, new, _count(beside == old) - _count(beside == new))
        # The sides that face a third holder go from the old holder's border to the new one's.
        sides, moves = np.nonzero((beside != old) & (beside != new))
        third = beside[sides, moves]
        shared = _count(beside[:, moves] == third)
        with_third = self._gain(old[moves], third, -shared) + self._gain(new[moves], third, shared)
        return gains + np.bincount(moves, with_third / shared, len(old))

    def _gain(self, first: Integers, second: Integers, change: Integers) -> Floats:
        """The value of changing the number of sides that two holders share."""
        pairs = first * self._count + second
        before = self._contacts[pairs]
        values = _CONTACT_VALUES.take([before, before + change], mode="clip")
        gains: Floats = (values[1] - values[0]) * self._ground.borders.ravel()[pairs]
        return gains


def heights_of(ground: Ground) -> Floats:
    """For each cell, the reason for it to be land rather than water."""
    x, y = ground.grid.x, ground.grid.y
    return _HEIGHT_WEIGHT * (noise(x, y, 7, seed=1) + 0.6 * noise(x, y, 3.5, seed=2))


def _repulsions(ground: Ground, touches: Mask) -> Mask:
    """True for each pair of holders that do not touch, and should stay well away from each other.

    That keeps the regions between them from becoming thin.
    """
    outside = [PADDING_HOLDER, OUTER_LAND, OUTER_WATER]
    touches[outside] = touches[outside].any(axis=0)
    touches[:, outside] = touches[:, outside].any(axis=1, keepdims=True)
    repels: Mask = ~(touches | ground.borders)
    np.fill_diagonal(repels, False)
    is_place = ground.is_place(np.arange(len(repels)))
    repels &= is_place | is_place[:, None]
    repels[UNCLAIMED] = repels[:, UNCLAIMED] = False
    if not ground.has_seas:
        repels[ground.places, PADDING_HOLDER] = True
    return repels


def _count(mask: Mask) -> Integers:
    """How many are True in each column. Adding them as bytes is several times as fast."""
    counts: Integers = mask.view(np.int8).sum(axis=0, dtype=np.int8).astype(np.intp)
    return counts
