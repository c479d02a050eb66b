"""Synthetic boards for the atlas, made quickly from a seed without the layout engine."""

import random
from itertools import combinations, product

from warroom.asciimap.picture import CROSSING, STROKES, Box, Line, Picture
from warroom.atlas.geography import Geography, Place

LONG_LABELS = ("Siam", "Ukraine", "E. Africa", "Madagascar", "W. Australia")
BOX_SIZES = {"full": (7, 4), "compact": (4, 2)}


def random_geography(seed, rows=None, columns=None, seas=None):
    """A board whose boxes are on a grid, with some places and some lines left out.

    The seed also decides whether it has compact boxes, crossing lines, borders that are only
    listed, and impassable land. A board without seas has continents and long labels.
    """
    chance = random.Random(seed)
    rows = rows or chance.randint(2, 6)
    columns = columns or chance.randint(2, 7)
    if seas is None:
        seas = chance.random() < 0.75
    shape = chance.choice(["full", "full", "compact"])
    gap = chance.choice([1, 3, 3])

    slots = [slot for slot in product(range(rows), range(columns)) if chance.random() < 0.93]
    keys = {slot: _key(index) for index, slot in enumerate(slots or [(0, 0)])}
    width, height = BOX_SIZES[shape]
    boxes = {
        key: Box(row * (height + gap), column * (width + gap), width, shape)
        for (row, column), key in keys.items()
    }
    places = {key: _place(chance, key, slot, seas) for slot, key in keys.items()}
    passable = {slot: key for slot, key in keys.items() if places[key].terrain != "impassable"}

    lines = _lines(chance, passable, boxes, gap)
    borders = {tuple(sorted(line.ends)) for line in lines}
    if chance.random() < 0.4:
        lines = [line for line in lines if chance.random() < 0.9]
        pairs = list(combinations(sorted(passable.values()), 2))
        borders.update(chance.sample(pairs, min(2, len(pairs))))
    return Geography(places, frozenset(borders), Picture(boxes, _mark_crossings(lines)))


def _key(index):
    return "".join(chr(ord("A") + index // 26**power % 26) for power in (2, 1, 0))


def _place(chance, key, slot, seas):
    row, column = slot
    if not seas:
        return Place(chance.choice(LONG_LABELS), group=f"Continent {row // 3}{column // 3}")
    (terrain,) = chance.choices(["land", "sea", "impassable"], [68, 30, 2])
    return Place(key, terrain, has_centre=terrain == "land" and chance.random() < 0.5)


def _lines(chance, keys, boxes, gap):
    """Straight lines between boxes that are next to each other on the grid."""
    crossing_chance = chance.choice([0, 0, 0.1])
    steps = []
    for row, column in keys:
        steps += [((row, column), (0, 1)), ((row, column), (1, 0))]
        diagonals = [((row, column), (1, 1)), ((row, column + 1), (1, -1))]
        steps += chance.sample(diagonals, 2 if chance.random() < crossing_chance else 1)

    lines = []
    for (row, column), (down, across) in steps:
        start, end = keys.get((row, column)), keys.get((row + down, column + across))
        if start is None or end is None or chance.random() < 0.05:
            continue
        box = boxes[start]
        top = box.rows[-1] + 1 if down else box.top + 1
        left = {1: box.columns[-1] + 1, 0: box.left + 2, -1: box.left - 1}[across]
        cells = [(top + down * step, left + across * step) for step in range(gap)]
        lines.append(Line((start, end), dict.fromkeys(cells, STROKES[down, across])))
    return lines


def _mark_crossings(lines):
    for first, second in combinations(lines, 2):
        for cell in first.strokes.keys() & second.strokes.keys():
            first.strokes[cell] = second.strokes[cell] = CROSSING
    return lines
