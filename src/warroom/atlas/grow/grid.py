"""A rectangle of hexagonal cells, numbered row by row so that it fits in one flat array.

Only three hexagons meet at a corner, so two regions can never touch at just a point.
"""

import random
from collections.abc import Iterable
from itertools import pairwise
from math import ceil, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from warroom.canvas.shapes import Point

Integers: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

# Lengths on the grid are in cells: 1 is the distance between the middles of two neighbours.
ROW_HEIGHT = sqrt(3) / 2
# The cells round the rectangle, which let code look this far from any cell with no range check.
PADDING = 6
# Two cells whose numbers differ by a multiple of this are at least three steps apart.
STRIDE = 7


class Grid:
    """The cells of a rectangle from (0, 0), and of the padding round it.

    Attributes:
        steps: What to add to a cell's number to get each of its neighbours, clockwise from east.
        nearby: The same for all cells within two steps. It begins with `steps`.
        far: The same for a sample of the cells that are three to six steps away.
        x, y: The middle of each cell.
        inside: True for each cell that is not padding.
    """

    def __init__(self, width: float, height: float) -> None:
        self.width = ceil(width) + 0.5
        self._last_row = ceil(height / ROW_HEIGHT)
        self.height = self._last_row * ROW_HEIGHT

        row_length = ceil(self.width) + 2 * PADDING
        while row_length % STRIDE != 2:
            row_length += 1
        # Each row holds a whole number of cells and a half, which shifts the next row by a half.
        self._halves_in_row = 2 * row_length + 1
        self.size = (self._last_row + 1 + 2 * PADDING) * self._halves_in_row // 2

        self.steps = np.array([1, row_length + 1, row_length, -1, -row_length - 1, -row_length])
        between_steps = self.steps + np.roll(self.steps, 1)
        self.nearby = np.concatenate([self.steps, between_steps, 2 * self.steps])
        self.far = np.concatenate(
            [3 * self.steps, 5 * self.steps, 2 * between_steps, 3 * between_steps]
        )

        rows, halves = np.divmod(2 * np.arange(self.size), self._halves_in_row)
        self.x: Floats = halves / 2 - PADDING
        self.y: Floats = (rows - PADDING) * ROW_HEIGHT
        self.inside: Mask = (
            (self.x >= 0) & (self.x <= self.width) & (self.y >= 0) & (self.y <= self.height)
        )

    def cell_at(self, point: Point) -> int:
        """The cell whose middle is nearest to a point, within the nearest row."""
        x, y = point
        row = round(y / ROW_HEIGHT) + PADDING
        return round(row * self._halves_in_row / 2 + x + PADDING)

    def cells_along(self, points: Iterable[Point]) -> list[int]:
        """An unbroken chain of cells that follows a line."""
        stops = [self.cell_at(point) for point in points]
        chain = stops[:1]
        for start, end in pairwise(stops):
            chain += self._chain(start, end)
        return chain

    def _chain(self, start: int, end: int) -> list[int]:
        """The cells of a straight line after `start`, up to and including `end`."""
        start_row, start_half = divmod(2 * start, self._halves_in_row)
        end_row, end_half = divmod(2 * end, self._halves_in_row)
        rows, halves = end_row - start_row, end_half - start_half
        # Any straight line is a mixture of two kinds of step.
        down = self._halves_in_row if rows > 0 else -self._halves_in_row
        across = 1 if halves > 0 else -1
        first_step = (down + across) // 2
        if abs(halves) >= abs(rows):
            second_step, second_count = across, (abs(halves) - abs(rows)) // 2
            count = abs(rows) + second_count
        else:
            second_step, second_count = (down - across) // 2, (abs(rows) - abs(halves)) // 2
            count = abs(rows)
        chain = []
        for taken in range(1, count + 1):
            seconds = (taken * second_count + count // 2) // count
            chain.append(start + (taken - seconds) * first_step + seconds * second_step)
        return chain

    def parts(self, mask: Mask) -> list[Integers]:
        """The cells of each connected part of a mask, which must leave out the padding."""
        steps = self.steps.tolist()
        is_waiting = mask.tolist()
        parts = []
        for first in np.flatnonzero(mask).tolist():
            if not is_waiting[first]:
                continue
            is_waiting[first] = False
            part = [first]
            for cell in part:
                for step in steps:
                    if is_waiting[cell + step]:
                        is_waiting[cell + step] = False
                        part.append(cell + step)
            parts.append(np.array(part))
        return parts


def random_bytes(seed: int, count: int) -> NDArray[np.uint8]:
    """Random numbers from 0 to 255, which are the same on every machine."""
    return np.frombuffer(random.Random(seed).randbytes(count), np.uint8)


def noise(x: Floats, y: Floats, wavelength: float, seed: int) -> Floats:
    """A value from -1 to 1 for each point, which changes smoothly over about `wavelength`."""
    side = 64
    heights = random_bytes(seed, side * side).reshape(side, side) / 127.5 - 1
    # The squares of the pattern are turned, so that they do not line up with the frame.
    across, down = (0.8 * x + 0.6 * y) / wavelength, (0.8 * y - 0.6 * x) / wavelength
    left, top = np.floor(across).astype(np.intp), np.floor(down).astype(np.intp)
    right_share, bottom_share = _ease(across - left), _ease(down - top)
    left, right, top, bottom = left % side, (left + 1) % side, top % side, (top + 1) % side
    upper = heights[top, left] * (1 - right_share) + heights[top, right] * right_share
    lower = heights[bottom, left] * (1 - right_share) + heights[bottom, right] * right_share
    values: Floats = upper * (1 - bottom_share) + lower * bottom_share
    return values


def _ease(share: Floats) -> Floats:
    return share * share * (3 - 2 * share)
