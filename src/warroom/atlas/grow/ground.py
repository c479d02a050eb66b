"""The grid while regions grow on it: who holds each cell, and what each holder is."""

import numpy as np

from warroom.atlas.geography import Geography
from warroom.atlas.grow.grid import Grid, Integers, Mask
from warroom.atlas.grow.sketch import wanted_area
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER

# Holders are numbered. These four come first, then the places, and then any patches: the lakes and
# pieces of no man's land that keep places apart.
PADDING_HOLDER = 0
UNCLAIMED = 1
OUTER_LAND = 2
OUTER_WATER = 3
FIRST_PLACE = 4


class Ground:
    """The holder of each cell of a grid, and tables that are indexed by holder.

    Attributes:
        numbers: The holder's number for each place.
        keys: The key that each holder has in the partition.
        wanted_areas: How many cells each holder should have, or 0 if it does not matter.
        borders: True for each pair of places that border each other.
        kept_apart: True for each pair of places that must not come near each other.
    """

    def __init__(self, geography: Geography, grid: Grid) -> None:
        self.grid = grid
        self.has_seas = geography.has_seas
        self.holders: Integers = np.where(grid.inside, UNCLAIMED, PADDING_HOLDER).astype(np.intp)
        self.keys = ["", NO_MANS_LAND, NO_MANS_LAND, OPEN_WATER, *sorted(geography.places)]
        count = len(self.keys)
        self.numbers = {self.keys[holder]: holder for holder in range(FIRST_PLACE, count)}

        self.borders = np.zeros((count, count), np.bool_)
        for first, second in geography.borders:
            self.borders[self.numbers[first], self.numbers[second]] = True
        self.borders |= self.borders.T

        self.wanted_areas = np.zeros(count)
        self.is_water = np.arange(count) == OUTER_WATER
        self.is_passable = np.zeros(count, np.bool_)
        for key, holder in self.numbers.items():
            place = geography.places[key]
            self.wanted_areas[holder] = wanted_area(place, int(self.borders[holder].sum()))
            self.is_water[holder] = place.terrain == "sea"
            self.is_passable[holder] = place.terrain != "impassable"
        self.kept_apart = self.is_passable & self.is_passable[:, None] & ~self.borders
        np.fill_diagonal(self.kept_apart, False)

    @property
    def places(self) -> slice:
        """The part of a table that is about places."""
        return slice(FIRST_PLACE, FIRST_PLACE + len(self.numbers))

    def is_place(self, holders: Integers) -> Mask:
        """True for each holder that is a place."""
        return (holders >= FIRST_PLACE) & (holders < FIRST_PLACE + len(self.numbers))

    def add_patch(self, cells: Integers, is_water: bool, wanted_area: float) -> None:
        """Give cells to a new holder that is not a place."""
        self.holders[cells] = len(self.keys)
        self.keys.append(OPEN_WATER if is_water else NO_MANS_LAND)
        self.is_water = np.append(self.is_water, is_water)
        self.is_passable = np.append(self.is_passable, False)
        self.wanted_areas = np.append(self.wanted_areas, wanted_area)
        self.borders = np.pad(self.borders, (0, 1))
        self.kept_apart = np.pad(self.kept_apart, (0, 1))

    def areas(self) -> Integers:
        """How many cells each holder has."""
        return np.bincount(self.holders, minlength=len(self.keys))

    def contacts(self) -> Integers:
        """For each pair of holders, how many sides of cells they share."""
        count = len(self.keys)
        pairs = []
        for step in self.grid.steps[:3]:
            first, second = self.holders[:-step], self.holders[step:]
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
        """For each holder, the most steps that any of its cells is from another holder's cell."""
        depths = np.zeros(len(self.keys), np.intp)
        is_deep = self.is_place(self.holders)
        cells = np.flatnonzero(is_deep)
        depths[self.holders[cells]] = 1
        around = self.grid.steps[:, None]
        cells = cells[(self.holders[cells + around] == self.holders[cells]).all(axis=0)]
        while len(cells):
            is_deep[:] = False
            is_deep[cells] = True
            depths[self.holders[cells]] += 1
            cells = cells[is_deep[cells + around].all(axis=0)]
        return depths
