"""A sketch made from the borders alone, for a picture that has few of them as lines."""

from itertools import product

import numpy as np

from warroom.atlas.geography import Geography
from warroom.atlas.grow.grid import Floats, Integers, random_bytes
from warroom.atlas.grow.sketch import Sketch

# Seas round the land must be much larger than it, and seas within it must not. Both are tried.
_SEA_SIZES = (1.0, 2.2)
_SCALING_ROUNDS = 40
_SETTLING_ROUNDS = 80
_TINY = 0.001
_UNTANGLING_ROUNDS = 3
# The middles are put on a lattice with this many points to the distance between neighbours.
_LATTICE = 3
# A place may move this many points of the lattice to untangle its borders.
_REACH = 4


def sketch_of_borders(geography: Geography, spacing: float) -> Sketch:
    """Middles that are about `spacing` from their neighbours, with few borders that cross."""
    keys = sorted(geography.places)
    numbers = {key: number for number, key in enumerate(keys)}
    borders = np.array([[numbers[key] for key in border] for border in sorted(geography.borders)])
    # A place with many neighbours needs them to be further away.
    radii = np.sqrt(np.bincount(borders.ravel(), minlength=len(keys)).clip(3, 14) / 22)
    is_sea = np.array([geography.places[key].terrain == "sea" for key in keys])
    choices = []
    for sea_size in _SEA_SIZES:
        lengths = np.where(is_sea, radii * sea_size, radii)[borders].sum(axis=1)
        choices.append(_on_lattice(_settled(_distances(len(keys), borders, lengths)) * _LATTICE))
    points = min(choices, key=lambda choice: _all_crossings(choice, borders))
    for _ in range(_UNTANGLING_ROUNDS):
        for place in range(len(keys)):
            _untangle(points, borders, place)
    middles = (points * (spacing / _LATTICE)).tolist()
    return Sketch({key: (x, y) for key, (x, y) in zip(keys, middles, strict=True)}, {})


def _distances(count: int, borders: Integers, lengths: Floats) -> Floats:
    """How far it is, along borders of the given lengths, from each place to each other one."""
    distances = np.full((count, count), np.inf)
    first, second = borders.T
    distances[first, second] = distances[second, first] = lengths
    np.fill_diagonal(distances, 0)
    for via in range(count):
        np.minimum(distances, distances[via] + distances[via, :, None], out=distances)
    is_cut_off = np.isinf(distances)
    distances[is_cut_off] = distances[~is_cut_off].max() / 2 + 2
    return distances


def _settled(distances: Floats) -> Floats:
    """Points that are about the given distances apart, found by stress majorisation."""
    x, y = _main_axes(distances)
    weights = 1 / np.maximum(distances * distances, 1)
    totals = weights.sum(axis=0)
    for _ in range(_SETTLING_ROUNDS):
        across, down = x - x[:, None], y - y[:, None]
        lengths = np.maximum(np.sqrt(across * across + down * down), _TINY)
        pushes = weights * (distances / lengths - 1)
        # Places that are too close push each other away harder.
        pushes += 3 * np.maximum(0.8 / lengths - 1, 0)
        x = x + (pushes * across).sum(axis=0) / totals
        y = y + (pushes * down).sum(axis=0) / totals
    return np.column_stack([x, y])


def _main_axes(distances: Floats) -> list[Floats]:
    """A first guess at x and y, by classical scaling.

    It uses power iteration, because NumPy's linear algebra differs from machine to machine.
    """
    squares = distances * distances
    means = squares.mean(axis=0)
    products = (means + means[:, None] - squares - means.mean()) / 2
    axes = []
    for seed in range(2):
        axis = random_bytes(seed, len(distances)) - 127.5
        for _ in range(_SCALING_ROUNDS):
            axis = (products * axis[:, None]).sum(axis=0) + _TINY
            length = np.sqrt((axis * axis).sum())
            axis = axis / length
        axis *= np.sqrt(length)
        products = products - axis * axis[:, None]
        # Two places with the same neighbours must not start at the same point.
        axes.append(axis + random_bytes(2 + seed, len(distances)) / 1000)
    return axes


def _on_lattice(points: Floats) -> Integers:
    """Each point rounded to whole numbers, and moved to the right if another is already there."""
    taken: dict[tuple[int, int], None] = {}
    for x, y in np.round(points).astype(np.intp).tolist():
        while (x, y) in taken:
            x += 1
        taken[x, y] = None
    return np.array(list(taken))


def _untangle(points: Integers, borders: Integers, place: int) -> None:
    """Move one place a little, if fewer borders would then cross its own."""
    is_own = (borders == place).any(axis=1)
    neighbours = borders[is_own].sum(axis=1) - place
    is_close = np.abs(points - points[place]).max(axis=1) <= 3 * _REACH
    others = borders[~is_own & is_close[borders].any(axis=1)]
    if not _crossings(points[[place]], neighbours, others, points).any():
        return

    moves = np.array(list(product(range(-_REACH, _REACH + 1), repeat=2)))
    spots = points[place] + moves
    gaps = np.square(spots[:, None] - np.delete(points, place, axis=0)).sum(axis=2).min(axis=1)
    costs = 100 * _crossings(spots, neighbours, others, points) + np.square(moves).sum(axis=1)
    costs += 150 * (gaps < 4)
    is_free = gaps > 0
    points[place] = spots[is_free][costs[is_free].argmin()]


def _all_crossings(points: Integers, borders: Integers) -> int:
    """How many pairs of borders cross, counting each pair twice."""
    first, second = points[borders[:, 0]], points[borders[:, 1]]
    start, end = first[:, None], second[:, None]
    straddles = _side(start, end, first) * _side(start, end, second) < 0
    return int((straddles & straddles.T).sum())


def _crossings(
    spots: Integers, neighbours: Integers, others: Integers, points: Integers
) -> Integers:
    """For each spot, how many times the lines from it to the neighbours meet the other borders."""
    start, end = spots[:, None, None], points[neighbours][None, :, None]
    first, second = points[others[:, 0]], points[others[:, 1]]
    meets = (_side(start, end, first) * _side(start, end, second) <= 0) & (
        _side(first, second, start) * _side(first, second, end) <= 0
    )
    shares_an_end = (others == neighbours[:, None, None]).any(axis=2)
    counts: Integers = (meets & ~shares_an_end).sum(axis=(1, 2))
    return counts


def _side(start: Integers, end: Integers, point: Integers) -> Integers:
    """A number whose sign tells which side of a line a point is on."""
    along, towards = end - start, point - start
    return along[..., 0] * towards[..., 1] - along[..., 1] * towards[..., 0]
