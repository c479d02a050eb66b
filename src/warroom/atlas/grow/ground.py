"""The grid while regions grow on it: who owns each cell, and what each owner is."""

import numpy as np

from warroom.atlas.geography import Geography
from warroom.atlas.grow.grid import Grid, Integers, Mask
from warroom.atlas.grow.sketch import wanted_area
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER

# Owners are numbered. These four come first, then the places, and then any patches: the lakes and
# pieces of no man's land that keep places apart.
PADDING_OWNER = 0
UNCLAIMED = 1
OUTER_LAND = 2
OUTER_WATER = 3
FIRST_PLACE = 4


class Ground:
    """The owner of each cell of a grid, and tables that are indexed by owner.

    Attributes:
        numbers: The owner's number for each place.
        keys: The key that each owner has in the partition.
        wanted_areas: How many cells each owner should have, or 0 if it does not matter.
        borders: True for each pair of places that border each other.
        kept_apart: True for each pair of places that must not come near each other.
    """

    def __init__(self, geography: Geography, grid: Grid) -> None:
        self.grid = grid
        self.owners: Integers = np.where(grid.inside, UNCLAIMED, PADDING_OWNER).astype(np.intp)
        self.keys = ["", NO_MANS_LAND, NO_MANS_LAND, OPEN_WATER, *sorted(geography.places)]
        count = len(self.keys)
        self.numbers = {self.keys[owner]: owner for owner in range(FIRST_PLACE, count)}

        self.borders = np.zeros((count, count), np.bool_)
        for first, second in geography.borders:
            self.borders[self.numbers[first], self.numbers[second]] = True
        self.borders |= self.borders.T

        self.wanted_areas = np.zeros(count)
        self.is_water = np.arange(count) == OUTER_WATER
        self.is_passable = np.zeros(count, np.bool_)
        for key, owner in self.numbers.items():
            place = geography.places[key]
            self.wanted_areas[owner] = wanted_area(place, int(self.borders[owner].sum()))
            self.is_water[owner] = place.terrain == "sea"
            self.is_passable[owner] = place.terrain != "impassable"
        self.kept_apart = self.is_passable & self.is_passable[:, None] & ~self.borders
        np.fill_diagonal(self.kept_apart, False)

    @property
    def places(self) -> slice:
        """The part of a table that is about places."""
        return slice(FIRST_PLACE, FIRST_PLACE + len(self.numbers))

    @property
    def has_seas(self) -> bool:
        """True if any place is a sea."""
        return bool(self.is_water[self.places].any())

    def is_place(self, owners: Integers) -> Mask:
        """True for each owner that is a place."""
        return (owners >= FIRST_PLACE) & (owners < FIRST_PLACE + len(self.numbers))

    def add_patch(self, cells: Integers, is_water: bool, wanted_area: float) -> None:
        """Give cells to a new owner that is not a place."""
        self.owners[cells] = len(self.keys)
        self.keys.append(OPEN_WATER if is_water else NO_MANS_LAND)
        self.is_water = np.append(self.is_water, is_water)
        self.is_passable = np.append(self.is_passable, False)
        self.wanted_areas = np.append(self.wanted_areas, wanted_area)
        self.borders = np.pad(self.borders, (0, 1))
        self.kept_apart = np.pad(self.kept_apart, (0, 1))

    def areas(self) -> Integers:
        """How many cells each owner has."""
        return np.bincount(self.owners, minlength=len(self.keys))

    def contacts(self) -> Integers:
        """For each pair of owners, how many sides of cells they share."""
        count = len(self.keys)
        pairs = []
        for step in self.grid.steps[:3]:
            first, second = self.owners[:-step], self.owners[step:]
            differs = first != second
            pairs.append(first[differs] * count + second[differs])
        one_way = np.bincount(np.concatenate(pairs), minlength=count * count).reshape(count, count)
        return one_way + one_way.T

    def missing_borders(self) -> int:
        """How many borders are between places that do not touch."""
        return int((self.borders & (self.contacts() == 0)).sum()) // 2

    def give_up_missing_borders(self) -> None:
        """Keep neighbours that do not touch well apart, so that a connector can be seen."""
        is_missing = self.borders & (self.contacts() == 0)
        self.borders &= ~is_missing
        self.kept_apart |= is_missing

    def depths(self) -> Integers:
        """For each owner, the most steps that any of its cells is from another owner's cell."""
        depths = np.zeros(len(self.keys), np.intp)
        is_deep = self.is_place(self.owners)
        cells = np.flatnonzero(is_deep)
        depths[self.owners[cells]] = 1
        around = self.grid.steps[:, None]
        cells = cells[(self.owners[cells + around] == self.owners[cells]).all(axis=0)]
        while len(cells):
            is_deep[:] = False
            is_deep[cells] = True
            depths[self.owners[cells]] += 1
            cells = cells[is_deep[cells + around].all(axis=0)]
        return depths
