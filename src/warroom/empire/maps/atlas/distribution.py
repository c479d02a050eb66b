"""Wolfpack's distribution centres, and the sectors that use each of them."""

from collections import defaultdict
from functools import partial

from warroom.atlas.paint import colours
from warroom.atlas.paint.frame import LegendEntry
from warroom.canvas.palette import WHITE
from warroom.canvas.shapes import Lines, Pen, Point, Polygon, Shape, Text
from warroom.empire.maps.atlas.ground import Ground
from warroom.empire.maps.atlas.lattice import Cell
from warroom.empire.maps.atlas.layout import Detail
from warroom.empire.maps.atlas.part import Part
from warroom.empire.model.grid import Coordinates
from warroom.text.words import count

_COLOUR = "#0b5d56"
_MOST_IN_LEGEND = 26


def distribution(ground: Ground, player: int | None) -> Part:
    """A ring in each centre. Where there is room, it and its sectors also share a letter."""
    users = _users_by_centre(ground, player)
    lattice, layout = ground.lattice, ground.layout
    cell_of = {layout.places[cell]: cell for cell in ground.indexes if users}
    centres = [lattice.centre(cell_of[centre]) for centre in users if centre in cell_of]
    rings = [lattice.ring_around(at, lattice.pitch - 9 * layout.scale) for at in centres]
    pen = Pen(_COLOUR, round(3 * max(layout.scale, 0.4), 2))
    shapes: list[Shape] = []
    if rings:
        closed = tuple((*ring, ring[0]) for ring in rings)
        shapes.append(Lines(closed, pen, (("line", "distribution-centres"),)))

    if layout.detail is not Detail.FULL or len(users) > _MOST_IN_LEGEND:
        legend = [LegendEntry(partial(_centre_symbol, ground, ""), "distribution centre")]
        return Part(shapes, legend if rings else [], _notes_without_letters(ground, len(users)))

    legend = []
    for number, (centre, cells) in enumerate(users.items()):
        letter = chr(ord("A") + number)
        detail = f"for the {count(len(cells), 'sector')} marked {letter}"
        if len(cells) == len(ground.indexes) - 1 and centre in cell_of and len(users) == 1:
            detail = "for every sector"
        else:
            for cell in cells:
                shapes += _user_mark(_foot(ground, cell), letter, layout.scale)
        if centre in cell_of:
            shapes += _centre_mark(_foot(ground, cell_of[centre]), letter, layout.scale)
        text = f"distribution centre {lattice.window.grid.label(centre)}"
        if centre not in ground.position.whole.index_at:
            text += " (not in the dump)"
        legend.append(LegendEntry(partial(_centre_symbol, ground, letter), text, detail))
    return Part(shapes, legend)


def _notes_without_letters(ground: Ground, centre_count: int) -> list[str]:
    # A close-up has each sector's centre among its facts.
    if centre_count == 0 or ground.layout.detail is Detail.CLOSE_UP:
        return []
    return ["To see which distribution centre each sector uses, choose a part with --sectors."]


def _users_by_centre(ground: Ground, player: int | None) -> dict[Coordinates, list[Cell]]:
    """The sectors that distribute to each centre. A sector with no centre names itself."""
    position = ground.position
    if "distribution_x" not in position.fields:
        return {}
    users = defaultdict(list)
    for cell, index in ground.indexes.items():
        centre = position.distribution_centre(index)
        if centre is None or (player is not None and ground.owners.get(cell) != player):
            continue
        centre = position.grid.wrap(*centre)
        if centre != position.coordinates[index]:
            users[centre].append(cell)
    return dict(sorted(users.items()))


def _foot(ground: Ground, cell: Cell) -> Point:
    """The place just inside a hexagon's lowest corner, where no arrow passes."""
    x, y = ground.lattice.centre(cell)
    return x, y + 48 * ground.layout.scale


def _user_mark(at: Point, letter: str, scale: float) -> list[Shape]:
    return [Text(at, letter, 11 * scale, _COLOUR, is_bold=True, halo=colours.PAPER)]


def _centre_mark(at: Point, letter: str, scale: float) -> list[Shape]:
    x, y = at
    reach = 11 * scale
    diamond = ((x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y))
    return [Polygon((diamond,), _COLOUR), Text(at, letter, 11 * scale, WHITE, is_bold=True)]


def _centre_symbol(ground: Ground, letter: str, at: Point) -> list[Shape]:
    ring = Polygon((ground.lattice.ring_around(at, 26),), pen=Pen(_COLOUR, 2))
    return [ring, *_centre_mark(at, letter, 0.9)] if letter else [ring]
