"""Moving cells from owner to owner, until the regions are even in size and rounded in shape.

This is a cellular Potts model. Each cell at the edge of a region is offered to one of the owners
next to it, and changes hands if that improves the map. Two rules are never broken: a place stays
in one piece, and takes no cell within two steps of a place that it does not border. Cells that
are STRIDE apart are too far from each other to affect those rules, so they are decided together.
"""

import random

import numpy as np

from warroom.atlas.grow.grid import STRIDE, Floats, Integers, Mask, noise, random_bytes
from warroom.atlas.grow.ground import (
    FIRST_PLACE,
    OUTER_LAND,
    OUTER_WATER,
    PADDING_OWNER,
    UNCLAIMED,
    Ground,
)

# The reasons to move a cell are added up. Their unit is one nearby cell of the new owner.
# For a region that is too small, by its whole area:
_AREA_WEIGHT = 26.0
_MOST_FOR_AREA = 16.0
# For taking a cell that has no owner:
_UNCLAIMED_WEIGHT = 30.0
# For a region that is 1, 2, 3, 4 or more cells thick at this point:
_THINNESS_WEIGHTS = np.array([10.0, 7.0, 4.0, 2.0, 0.0])
# For taking a cell that is too near to a place which its owner does not border:
_TOO_NEAR_WEIGHT = 25.0
# For land on high ground, and water on low ground, which makes headlands and bays:
_HEIGHT_WEIGHT = 3.0
# For a border with 0, 1, 2 and so on shared sides of cells:
_CONTACT_VALUES = np.array([-400.0, -150, -105, -72, -48, -31, -19, -11, -6, -3, -1, 0])

_SIDES = np.arange(6)
_SIDE_BITS = (1 << _SIDES).astype(np.uint8)[:, None]


def _side_tables() -> tuple[Mask, Integers]:
    """Tables whose index has one bit for each side of a cell that faces another owner.

    The first is True if those sides are in one run, and are not all six. The owner then stays in
    one piece without the cell. The second lists the sides, repeated to fill a row of 256.
    """
    is_one_run = np.zeros(64, np.bool_)
    sides = np.zeros((64, 256), np.intp)
    for bits in range(1, 64):
        foreign = [side for side in range(6) if bits >> side & 1]
        is_one_run[bits] = sum((side + 1) % 6 not in foreign for side in foreign) == 1
        sides[bits] = np.resize(foreign, 256)
    return is_one_run, sides


_IS_ONE_RUN, _FOREIGN_SIDES = _side_tables()


class Spreader:
    """Moves the cells of one piece of ground."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        grid = ground.grid
        self._heights = _HEIGHT_WEIGHT * (
            noise(grid.x, grid.y, 7, seed=1) + 0.6 * noise(grid.x, grid.y, 3.5, seed=2)
        )
        self._random = random_bytes(3, grid.size + 1)
        self._chance = random.Random(4)
        self._turn = 0
        on_map = np.flatnonzero(grid.inside)
        self._first_cell, self._last_cell = int(on_map[0]), int(on_map[-1])
        thickest = len(_THINNESS_WEIGHTS)
        self._ahead = np.arange(2, thickest + 1)[:, None]
        self._behind = -np.arange(1, thickest)[:, None]

    def spread(self, rounds: int, shaking: float) -> None:
        """Offer every cell `rounds` times. `shaking` is the most that chance adds to a reason."""
        self._areas = self._ground.areas()
        self._contacts = self._ground.contacts()
        for _ in range(rounds):
            # A new order in each round keeps the regions from drifting one way.
            for offset in sorted(range(STRIDE), key=lambda _: self._chance.random()):
                self._turn += 1
                self._offer(self._first_cell + offset, shaking)

    def _offer(self, first_cell: int, shaking: float) -> None:
        """Offer a cell, and every STRIDE-th cell after it, each to one of its neighbours."""
        ground = self._ground
        owners, steps = ground.owners, ground.grid.steps
        end = self._last_cell + 1
        old = owners[first_cell:end:STRIDE]
        beside = np.array([owners[first_cell + step : end + step : STRIDE] for step in steps])
        foreign = ((beside != old) * _SIDE_BITS).sum(axis=0, dtype=np.uint8)
        # Unclaimed and outer ground may be cut in two.
        may_go = _IS_ONE_RUN[foreign] | ((old < FIRST_PLACE) & (foreign != 0))
        chosen = np.flatnonzero(may_go & (old != PADDING_OWNER))
        cells, old = first_cell + STRIDE * chosen, old[chosen]

        luck = self._random[(cells + self._turn * 7919) % ground.grid.size]
        towards = steps[_FOREIGN_SIDES[foreign[chosen], luck]]
        new = owners[cells + towards]
        nearby = owners[cells + ground.grid.nearby[:, None]]

        reasons = shaking * (luck / 127.5 - 1)
        reasons += _count(nearby == new) - _count(nearby == old)
        pressures = self._pressures()
        reasons += pressures[new] - pressures[old]
        reasons += _thinness(owners[cells + towards * self._ahead], new, old)
        reasons -= _thinness(owners[cells + towards * self._behind], old, new)
        is_land = 1.0 - ground.is_water
        reasons += self._heights[cells] * (is_land[new] - is_land[old])

        count = len(ground.keys)
        kept_apart = ground.kept_apart.ravel()
        reasons += _TOO_NEAR_WEIGHT * kept_apart[old * count + nearby].any(axis=0)
        reasons += self._contact_gains(old, new, nearby[:6])
        is_allowed = (new > UNCLAIMED) & ~kept_apart[new * count + nearby].any(axis=0)
        moves = np.flatnonzero(is_allowed & (reasons > 0))
        self._move(cells[moves], old[moves], new[moves], nearby[:6, moves])

    def _pressures(self) -> Floats:
        """How much each owner wants another cell."""
        ground = self._ground
        wanted, areas = ground.wanted_areas, self._areas
        shortage = (wanted - areas) / np.maximum(np.maximum(wanted, areas), 1)
        pressures: Floats = np.clip(_AREA_WEIGHT * shortage, -_MOST_FOR_AREA, _MOST_FOR_AREA)
        # Outer ground gives way to places that are smaller than the others.
        usual = np.sort(pressures[ground.places])[len(ground.numbers) // 2]
        pressures[OUTER_LAND] = min(usual, 0) - 3
        pressures[OUTER_WATER] = min(usual, 0) - (9 if ground.has_seas else 0)
        pressures[UNCLAIMED] = -_UNCLAIMED_WEIGHT
        return pressures

    def _contact_gains(self, old: Integers, new: Integers, beside: Integers) -> Floats:
        """How much each move would do for the borders that are short."""
        ground = self._ground
        count, longest = len(ground.keys), len(_CONTACT_VALUES) - 1
        contacts, borders = self._contacts.ravel(), ground.borders.ravel()
        gains = np.zeros(len(old))
        is_third = (beside != old) & (beside != new)
        # Between the two owners, the sides that faced the new one go, and the others appear.
        pairs = old * count + new
        before = contacts[pairs]
        after = before + _count(beside == old) - _count(beside == new)
        gains += borders[pairs] * (
            _CONTACT_VALUES[np.minimum(after, longest)]
            - _CONTACT_VALUES[np.minimum(before, longest)]
        )
        sides, moves = np.nonzero(is_third)
        third = beside[sides, moves]
        shared = _count(beside[:, moves] == third)
        for owner, change in ((old, -shared), (new, shared)):
            pairs = owner[moves] * count + third
            before = contacts[pairs]
            gain = (
                _CONTACT_VALUES[np.minimum(before + change, longest)]
                - _CONTACT_VALUES[np.minimum(before, longest)]
            )
            gains += np.bincount(moves, gain * borders[pairs] / shared, len(old))
        return gains

    def _move(self, cells: Integers, old: Integers, new: Integers, beside: Integers) -> None:
        """Give cells to their new owners, and update the areas and contacts."""
        self._ground.owners[cells] = new
        count = len(self._areas)
        self._areas += np.bincount(new, minlength=count) - np.bincount(old, minlength=count)
        contacts = self._contacts.ravel()
        for owner, change in ((old, -1), (new, 1)):
            np.add.at(contacts, (owner * count + beside).ravel(), change)
            np.add.at(contacts, (beside * count + owner).ravel(), change)
        np.fill_diagonal(self._contacts, 0)


def _thinness(lines: Integers, owner: Integers, rival: Integers) -> Floats:
    """How hard a region is squeezed between its rival and a third owner.

    Each column of `lines` has the owners along a straight line, from the rival into the region.
    """
    thickness = _count(np.logical_and.accumulate(lines == owner))
    beyond = lines[np.minimum(thickness, len(lines) - 1), np.arange(len(owner))]
    weights: Floats = _THINNESS_WEIGHTS[thickness] * ((beyond != rival) & (owner > UNCLAIMED))
    return weights


def _count(mask: Mask) -> Integers:
    """How many are True in each column."""
    counts: Integers = mask.view(np.int8).sum(axis=0, dtype=np.int8).astype(np.intp)
    return counts
