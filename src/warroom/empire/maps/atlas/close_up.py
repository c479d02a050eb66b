"""What is written in the large sectors of a close-up, for `--around`."""

from collections.abc import Mapping, Sequence

from warroom.atlas.paint import colours
from warroom.canvas.shapes import CHARACTER_WIDTH, Point, Polygon, Shape, Text, text_width
from warroom.empire.maps.atlas.colouring import Colouring, ink_on
from warroom.empire.maps.atlas.ground import UNKNOWN_GROUND, Ground
from warroom.empire.maps.atlas.labels import mark_symbol
from warroom.empire.maps.atlas.lattice import Cell
from warroom.empire.maps.atlas.part import Part
from warroom.empire.maps.known_map import known_ground
from warroom.empire.maps.sector_facts import pack_facts, sector_facts, threshold_notes
from warroom.empire.maps.unit_facts import unit_facts
from warroom.text.characters import printable

# The room for a sector's facts. It leaves the sides free for arrows.
_WIDTH = 236
_HEIGHT = 132
_LARGEST_SIZE = 15.0
_LINE_SPACING = 1.3
_RIM = 24


def close_up_panels(ground: Ground, fills: Mapping[Cell, str]) -> list[Shape]:
    """A plain middle for each sector, so that any pattern is only a rim round its text."""
    lattice = ground.lattice
    return [
        Polygon((lattice.ring_around(lattice.centre(cell), lattice.pitch - 2 * _RIM),), fill)
        for cell, fill in fills.items()
    ]


def close_up_labels(ground: Ground, colouring: Colouring, fills: Mapping[Cell, str]) -> Part:
    """Each sector's mark, its name and its facts."""
    position = ground.position
    shapes: list[Shape] = []
    for cell, key in ground.layout.keys.items():
        x, y = ground.lattice.centre(cell)
        index = ground.indexes.get(cell)
        if index is None:
            place = ground.layout.places[cell]
            known = known_ground(position, place)
            ink = colours.INK if known else colours.FAINT_INK
            shapes.append(_heading((x, y - 11), f"{key} {known}" if known else key, UNKNOWN_GROUND))
            shapes.append(Text((x, y + 11), "not in the dump", 13, ink))
            if units := list(unit_facts(position, place, is_brief=True)):
                shapes += _facts((x, y + 22), units, UNKNOWN_GROUND)
            continue

        fill = fills[cell]
        mark = colouring.marks[index]
        if colouring.values is None:
            shapes += mark_symbol((x, y - 92), mark, colouring.looks[mark].kind, fill, 34)
        elif colouring.values[index] is not None:
            shapes += mark_symbol((x, y - 92), str(colouring.values[index]), None, fill, 26)
        shapes.append(_heading((x, y - 56), f"{key} {position.designation_name(index)}", fill))
        facts = list(sector_facts(position, index, is_brief=True))
        shapes += _facts((x, y - 40), facts, fill)
    return Part(shapes, notes=threshold_notes(position, ground.layout.places.values()))


def _heading(at: Point, text: str, fill: str) -> Text:
    text = printable(text)
    size = min(18, _WIDTH / text_width(text, 1))
    return Text(at, text, size, ink_on(fill), is_bold=True)


def _facts(top: Point, facts: Sequence[str], fill: str) -> list[Shape]:
    """Lines of facts, in the largest size at which they all fit."""
    size = _LARGEST_SIZE
    while True:
        lines = pack_facts(facts, int(_WIDTH / (size * CHARACTER_WIDTH)))
        if len(lines) * size * _LINE_SPACING <= _HEIGHT:
            break
        size *= 0.95

    x, y = top
    return [
        Text((x, y + (number + 0.5) * size * _LINE_SPACING), line, size, ink_on(fill))
        for number, line in enumerate(lines)
    ]
