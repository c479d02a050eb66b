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
_MOST_FOR_AREA = 70.0
# For taking a cell that has no owner:
_UNCLAIMED_WEIGHT = 30.0
# Against each cell of a repelling owner within two steps, and each of a sample within six:
_TOO_NEAR_WEIGHT = 8.0
_FAIRLY_NEAR_WEIGHT = 4.0
# For land on high ground, and water on low ground, which makes headlands and bays:
_HEIGHT_WEIGHT = 4.5
# For a cell that is further from its owner's middle by the owner's radius, up to _FURTHEST radii:
_LAND_PULL = 5.0
_SEA_PULL = 2.5
_FURTHEST = 1.6
# For a border with 0, 1, 2 and so on shared sides of cells:
_CONTACT_VALUES = np.array([-500.0, -200, -130, -85, -52, -30, -16, -8, -3, -1, 0])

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
        steps, between_steps = grid.steps, grid.nearby[6:12]
        self._far = np.concatenate([3 * steps, 2 * between_steps, 5 * steps, 3 * between_steps])

    def spread(self, rounds: int, shaking: float) -> None:
        """Offer every cell `rounds` times. `shaking` is the most that chance adds to a reason."""
        self._areas = self._ground.areas()
        self._contacts = self._ground.contacts()
        self._repels = self._find_repulsions()
        for _ in range(rounds):
            self._find_middles()
            # A new order in each round keeps the regions from drifting one way.
            for offset in sorted(range(STRIDE), key=lambda _: self._chance.random()):
                self._turn += 1
                self._offer(self._first_cell + offset, shaking)

    def _find_repulsions(self) -> Mask:
        """True for each pair of owners that should stay well away from each other.

        That keeps the regions between them from becoming thin.
        """
        ground = self._ground
        touches = self._contacts > 0
        outside = [PADDING_OWNER, OUTER_LAND, OUTER_WATER]
        touches[outside] = touches[outside].any(axis=0)
        touches[:, outside] = touches[:, outside].any(axis=1, keepdims=True)
        repels: Mask = ~(touches | ground.borders)
        np.fill_diagonal(repels, False)
        repels[:FIRST_PLACE, :FIRST_PLACE] = False
        if not ground.has_seas:
            repels[ground.places, PADDING_OWNER] = True
        repels[UNCLAIMED] = repels[:, UNCLAIMED] = False
        return repels.ravel()

    def _find_middles(self) -> None:
        ground = self._ground
        areas = np.maximum(self._areas, 1)
        self._middle_x = np.bincount(ground.owners, ground.grid.x, len(areas)) / areas
        self._middle_y = np.bincount(ground.owners, ground.grid.y, len(areas)) / areas
        self._radii = np.sqrt(np.maximum(ground.wanted_areas, areas) / 3.6)
        self._pulls = np.where(ground.is_water, _SEA_PULL, _LAND_PULL) * (ground.wanted_areas > 0)

    def _remoteness(self, cells: Integers, owners: Integers) -> Floats:
        """The reason for an owner not to have a cell that is far from its middle."""
        across = self._ground.grid.x[cells] - self._middle_x[owners]
        down = self._ground.grid.y[cells] - self._middle_y[owners]
        radii = np.sqrt(across * across + down * down) / self._radii[owners]
        weights: Floats = self._pulls[owners] * (np.minimum(radii, _FURTHEST) - 1)
        return weights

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
        reasons += self._remoteness(cells, old) - self._remoteness(cells, new)
        is_land = 1.0 - ground.is_water
        reasons += self._heights[cells] * (is_land[new] - is_land[old])

        count = len(ground.keys)
        kept_apart = ground.kept_apart.ravel()
        far = owners[cells + self._far[:, None]]
        crowding = self._crowding(old, nearby, far) - self._crowding(new, nearby, far)
        reasons += crowding * (old != UNCLAIMED)
        reasons += self._contact_gains(old, new, nearby[:6])
        is_allowed = (new > UNCLAIMED) & ~kept_apart[new * count + nearby].any(axis=0)
        moves = np.flatnonzero(is_allowed & (reasons > 0))
        self._move(cells[moves], old[moves], new[moves], nearby[:6, moves])

    def _crowding(self, owners: Integers, nearby: Integers, far: Integers) -> Floats:
        """The reason for an owner not to have a cell that is near to owners which repel it."""
        rows = owners * len(self._areas)
        weights = _TOO_NEAR_WEIGHT * _count(self._repels[rows + nearby])
        weights += _FAIRLY_NEAR_WEIGHT * _count(self._repels[rows + far])
        # A place that is still very small stands its ground.
        fullness = np.minimum(2 * self._areas / np.maximum(self._ground.wanted_areas, 1), 1)
        crowding: Floats = weights * fullness[owners]
        return crowding

    def _pressures(self) -> Floats:
        """How much each owner wants another cell."""
        ground = self._ground
        wanted, areas = ground.wanted_areas, self._areas
        shortage = (wanted - areas) / np.maximum(areas, 1)
        pressures: Floats = np.minimum(_AREA_WEIGHT * shortage, _MOST_FOR_AREA)
        pressures[OUTER_LAND] = -3
        pressures[OUTER_WATER] = -9 if ground.has_seas else 0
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


def _count(mask: Mask) -> Integers:
    """How many are True in each column."""
    counts: Integers = mask.view(np.int8).sum(axis=0, dtype=np.int8).astype(np.intp)
    return counts
