"""The sea and the land that a country knows from its map alone."""

from warroom.atlas.paint import colours
from warroom.atlas.paint.frame import LegendEntry
from warroom.canvas.shapes import Point, Polygon, Shape, Text
from warroom.empire.maps.atlas import kinds
from warroom.empire.maps.atlas.colouring import Colouring
from warroom.empire.maps.atlas.ground import Ground
from warroom.empire.maps.atlas.labels import mark_symbol, named_designations
from warroom.empire.maps.atlas.layout import Detail
from warroom.empire.maps.atlas.part import Part
from warroom.empire.maps.known_map import foreign_meaning
from warroom.empire.maps.layer import UNKNOWN
from warroom.empire.model.dialects import SEA

# This is darker than the sea, so that they differ in grey too.
_FOREIGN_LAND = "#9b988f"
_FOREIGN_INK = "#1f1e1b"
_SWATCH_WIDTH = 28


def known_sectors(ground: Ground, colouring: Colouring) -> Part:
    """The sea with its waves, and grey land with the letter that it was last seen to have."""
    lattice = ground.lattice
    sea = [cell for cell, designation in ground.known.items() if designation == SEA]
    land = [cell for cell, designation in ground.known.items() if designation != SEA]
    shapes: list[Shape] = []
    legend = []
    if sea:
        shapes.append(Polygon(lattice.outline(sea), colours.SEA, tags=(("known", "sea"),)))
        if SEA not in colouring.looks:
            legend.append(LegendEntry(lambda at: _swatch(ground, at, SEA), "sea"))
    if land:
        shapes.append(Polygon(lattice.outline(land), _FOREIGN_LAND, tags=(("known", "land"),)))
        meaning = foreign_meaning(ground.position)
        legend.append(LegendEntry(lambda at: _swatch(ground, at, UNKNOWN), meaning))

    # A close-up has words instead, and small sectors have no room.
    if ground.layout.detail not in (Detail.FULL, Detail.MEDIUM):
        return Part(shapes, legend)
    size = 24 * ground.layout.scale if ground.layout.detail is Detail.FULL else 14
    letters = set()
    for cell, designation in ground.known.items():
        if cell in ground.layout.places:
            mark = designation if designation == SEA or colouring.shows_designations else None
            shapes += _symbol(lattice.centre(cell), mark or UNKNOWN, size)
            letters.add(mark)
    entries = named_designations(ground, letters - {SEA})
    notes = [f"Grey land is shown as it was last seen: {entries}."] if entries else []
    return Part(shapes, legend, notes)


def _symbol(at: Point, mark: str, size: float) -> list[Shape]:
    if mark == SEA:
        return mark_symbol(at, SEA, kinds.SEA, colours.SEA, size)
    return [Text(at, mark, size, _FOREIGN_INK)]


def _swatch(ground: Ground, at: Point, mark: str) -> list[Shape]:
    ring = ground.lattice.ring_around(at, _SWATCH_WIDTH)
    fill = colours.SEA if mark == SEA else _FOREIGN_LAND
    return [Polygon((ring,), fill, colours.LAND_BORDER_PEN), *_symbol(at, mark, 14)]
