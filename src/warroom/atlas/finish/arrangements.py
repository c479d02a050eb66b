"""The tidy ways to set a label and a supply centre beside a piece."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from warroom.atlas.finish.space import (
    FLEET_OVERHANG,
    LEAST_GAP,
    Floats,
    Footprint,
    count_tag,
    disc,
    gaps,
)
from warroom.atlas.regions import CENTRE_RADIUS, PIECE_RADIUS
from warroom.canvas.shapes import Point

# The gaps between the piece and the label, with their costs. The first leaves room for a hold ring.
_GAPS = ((6, 0), (4, 5), (2, 12))
_CENTRE_GAP = 2
# The room that an arrow needs beside a label.
_ARROW_MARGIN = 4


class Arrangements(NamedTuple):
    """Arrays with one row for each arrangement. Points are measured from the middle of the piece.

    Attributes:
        costs: How untidy each one is.
        probes: Points along the middle of the label. It fits if there is room round all of them.
        middles: The middle of all three things together.
        blocked: For the label and for the centre, the angle at which it lies and half the angle
            that it covers. An arrow that leaves the piece in between has to bend.
    """

    labels: Floats
    centres: Floats
    costs: Floats
    probes: Floats
    middles: Floats
    blocked: Floats


@lru_cache(maxsize=64)
def arrangements(width: float, height: float, has_centre: bool, has_tag: bool) -> Arrangements:
    """Every arrangement for a label of this size. Without a centre, `centres` are the labels."""
    label_shape = Footprint(0, 0, width / 2, height / 2, 0)
    if has_centre:
        options = list(_with_centre(width, height))
    else:
        options = [(label, label, cost) for label, cost in _rows(width, height)]
    labels, centres, costs = map(np.array, zip(*options, strict=True))

    reach = max(width - height, 0) / 2
    along = np.linspace(-reach, reach, max(2, ceil(width / height)))
    probes = labels[:, None] + np.column_stack([along, np.zeros_like(along)])

    half_label = np.array([width / 2, height / 2])
    centre_radius = CENTRE_RADIUS if has_centre else 0
    lows = np.minimum(np.minimum(labels - half_label, centres - centre_radius), -PIECE_RADIUS)
    highs = np.maximum(np.maximum(labels + half_label, centres + centre_radius), PIECE_RADIUS)

    blocked = [_angles(labels, half_label), _angles(centres, np.full(2, centre_radius * 0.8))]
    all_of_them = (labels, centres, costs, probes, (lows + highs) / 2, np.stack(blocked, axis=1))

    piece = [disc((0, 0), PIECE_RADIUS)]
    if has_tag:
        piece.append(count_tag((0, 0)))
    is_clear = gaps(label_shape, labels, piece) >= LEAST_GAP
    if has_centre:
        is_clear &= gaps(disc((0, 0), CENTRE_RADIUS), centres, piece) >= LEAST_GAP
    return Arrangements(*(array[is_clear] for array in all_of_them))


def _rows(width: float, height: float) -> Iterator[tuple[Point, float]]:
    """Where the middle of a row of this size may be, and the cost of each place."""
    for gap, gap_cost in _GAPS:
        clear = PIECE_RADIUS + gap
        across = clear + FLEET_OVERHANG + width / 2
        for side, side_cost, extra in ((1, 0, 0), (-1, 9, FLEET_OVERHANG)):
            down = clear + extra + height / 2
            yield (0, side * down), gap_cost + side_cost
            for shift in (-1, 1):
                yield (shift * width / 3, side * down), gap_cost + side_cost + 5
                corner = (width / 2 + clear * 0.6, height / 2 + clear * 0.8)
                yield (shift * corner[0], side * corner[1]), gap_cost + side_cost + 8
        yield (across, 0), gap_cost + 9
        yield (-across, 0), gap_cost + 11


def _with_centre(width: float, height: float) -> Iterator[tuple[Point, Point, float]]:
    """Where the label and the centre may be, and the cost of each pair of places."""
    extra = 2 * CENTRE_RADIUS + _CENTRE_GAP
    for (x, y), cost in _rows(width + extra, max(height, 2 * CENTRE_RADIUS - 2)):
        to_centre = (width + _CENTRE_GAP) / 2
        yield (x - extra / 2, y), (x + to_centre, y), cost
        yield (x + extra / 2, y), (x - to_centre, y), cost + 4

    # In a narrow region the centre goes above or below the label. It never goes by itself, where
    # it could be taken for a neighbour's.
    stacked = height / 2 + _CENTRE_GAP + CENTRE_RADIUS
    to_end = max(width / 2 - CENTRE_RADIUS / 2, 0)
    for (x, y), cost in _rows(width, height):
        if y == 0:
            yield (x, -stacked / 2), (x, stacked / 2), cost + 6
            yield (x, stacked / 2), (x, -stacked / 2), cost + 10
            continue
        for shift, shift_cost in ((0, 10), (-to_end, 16), (to_end, 16)):
            yield (x, y), (x + shift, y + np.sign(y) * stacked), cost + shift_cost
            if x * shift > 0:
                yield (x, y), (x + shift, y - np.sign(y) * stacked), cost + shift_cost


def _angles(middles: Floats, half_size: Floats) -> Floats:
    """The angle at which each rectangle lies from the piece, and half the angle that it covers."""
    signs = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    corners = middles[:, None] + signs * (half_size + _ARROW_MARGIN)
    towards = np.arctan2(middles[:, 1], middles[:, 0])
    turns = turn(np.arctan2(corners[..., 1], corners[..., 0]) - towards[:, None])
    least, most = turns.min(axis=1), turns.max(axis=1)
    return np.column_stack([towards + (least + most) / 2, (most - least) / 2])


def turn(angles: Floats) -> Floats:
    """The same angles, between minus and plus half a circle."""
    return (angles + np.pi) % (2 * np.pi) - np.pi
