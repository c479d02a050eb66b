"""Moving cells from holder to holder, until the regions are even in size and rounded in shape.

This is a cellular Potts model. Each cell at the edge of a region is offered to one of the holders
next to it, and changes hands if that improves the map. Two rules are never broken: a place stays
in one piece, and takes no cell within two steps of a place that it does not border. Cells that
are STRIDE apart are too far from each other to affect those rules, so they are decided together.
"""

import random

import numpy as np
from numpy.typing import NDArray

from warroom.atlas.grow.grid import STRIDE, Integers, Mask, random_bytes
from warroom.atlas.grow.ground import FIRST_PLACE, PADDING_HOLDER, UNCLAIMED, Ground
from warroom.atlas.grow.reasons import Offers, Reasons, heights_of

_SIDE_BITS = (1 << np.arange(6)).astype(np.uint8)[:, None]


def _side_tables() -> tuple[Mask, Integers]:
    """Tables whose index has one bit for each side of a cell that faces another holder.

    The first is True if those sides are in one run, and are not all six. The holder then stays in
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
        self._heights = heights_of(ground)
        self._chance = random.Random(4)
        self._random_pool = random_bytes(3, 2 * ground.grid.size)
        on_map = np.flatnonzero(ground.grid.inside)
        self._first_cell, self._last_cell = int(on_map[0]), int(on_map[-1])

    def spread(self, rounds: int, randomness: float) -> None:
        """Offer every cell `rounds` times. Chance adds up to `randomness` to each reason."""
        reasons = Reasons(self._ground, self._heights)
        for _ in range(rounds):
            reasons.find_middles()
            # A new order in each round keeps the regions from drifting one way.
            for offset in sorted(range(STRIDE), key=lambda _: self._chance.random()):
                self._decide(self._offers(self._first_cell + offset), reasons, randomness)

    def _offers(self, first_cell: int) -> Offers:
        """Offer a cell, and every STRIDE-th cell after it, each to one of its neighbours."""
        holders, grid = self._ground.holders, self._ground.grid
        end = self._last_cell + 1
        old = holders[first_cell:end:STRIDE]
        beside = np.array([holders[first_cell + step : end + step : STRIDE] for step in grid.steps])
        foreign = ((beside != old) * _SIDE_BITS).sum(axis=0, dtype=np.uint8)
        # Unclaimed and outer ground may be cut in two.
        may_go = _IS_ONE_RUN[foreign] | ((old < FIRST_PLACE) & (foreign != 0))
        chosen = np.flatnonzero(may_go & (old != PADDING_HOLDER))

        cells = first_cell + STRIDE * chosen
        sides = _FOREIGN_SIDES[foreign[chosen], self._random_bytes(len(cells))]
        nearby = holders[cells + grid.nearby[:, None]]
        return Offers(cells, old[chosen], beside[sides, chosen], nearby)

    def _decide(self, offers: Offers, reasons: Reasons, randomness: float) -> None:
        """Make the moves that are allowed, and that have more reasons for them than against."""
        ground = self._ground
        cells, old, new, nearby = offers
        is_too_near = ground.kept_apart.ravel()[new * len(ground.keys) + nearby].any(axis=0)
        totals = reasons.weigh(offers) + randomness * (self._random_bytes(len(cells)) / 127.5 - 1)
        moves = np.flatnonzero((new > UNCLAIMED) & ~is_too_near & (totals > 0))
        ground.holders[cells[moves]] = new[moves]
        reasons.note_moves(old[moves], new[moves], nearby[:6, moves])

    def _random_bytes(self, count: int) -> NDArray[np.uint8]:
        start = int(self._chance.random() * self._ground.grid.size)
        return self._random_pool[start : start + count]
