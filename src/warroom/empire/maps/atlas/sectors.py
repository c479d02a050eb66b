"""Filling each sector, and the legend of the fills."""

from collections.abc import Mapping
from functools import partial

from warroom.atlas.paint import colours
from warroom.atlas.paint.frame import LegendEntry
from warroom.canvas.palette import blend
from warroom.canvas.shapes import Hatch, Point, Polygon, Shape
from warroom.empire.maps.atlas import kinds
from warroom.empire.maps.atlas.colouring import Colouring, Look
from warroom.empire.maps.atlas.ground import UNKNOWN_GROUND, Ground
from warroom.empire.maps.atlas.labels import mark_symbol
from warroom.empire.maps.atlas.lattice import Cell
from warroom.empire.maps.atlas.layout import Detail
from warroom.empire.maps.atlas.part import Part
from warroom.empire.maps.field_layers import OTHER_COUNTRIES

# When one country is emphasised, the others are made this much paler.
_FADING = 0.7
_SWATCH_WIDTH = 28


def sector_fills(ground: Ground, colouring: Colouring, player: int | None) -> dict[Cell, str]:
    """The fill of each sector of the position."""
    fill_of = {mark: look.fill for mark, look in colouring.looks.items()}
    fills = {cell: fill_of[colouring.marks[index]] for cell, index in ground.indexes.items()}
    # A paler shade would stand for a smaller number.
    if player is not None and (colouring.shows_designations or colouring.field == "owner"):
        faded = {fill: blend(fill, colours.PAPER, _FADING) for fill in fill_of.values()}
        for cell, owner in ground.owners.items():
            if owner != player:
                fills[cell] = faded[fills[cell]]
    return fills


def sectors(ground: Ground, colouring: Colouring, fills: Mapping[Cell, str]) -> Part:
    """One polygon for each place, and a legend of the marks that are on the map."""
    lattice = ground.lattice
    shapes: list[Shape] = [
        Polygon((lattice.ring(cell),), fills.get(cell, UNKNOWN_GROUND), tags=(("place", key),))
        for cell, key in ground.layout.keys.items()
    ]

    # Each mark that is on the map, with one sector that has it.
    examples = {colouring.marks[index]: index for index in ground.indexes.values()}
    legend = []
    for mark, look in colouring.looks.items():
        if mark not in examples:
            continue
        if look.kind is kinds.WASTELAND:
            cells = [cell for cell, i in ground.indexes.items() if colouring.marks[i] == mark]
            shapes.append(Polygon(lattice.outline(cells), hatches=colours.IMPASSABLE_HATCHES))
        draw = partial(_swatch, ground, colouring, look, examples[mark])
        legend.append(LegendEntry(draw, look.meaning))
    return Part(shapes, legend)


def _swatch(ground: Ground, colouring: Colouring, look: Look, index: int, at: Point) -> list[Shape]:
    """A small sector that looks like the one at an index."""
    text = colouring.marks[index]
    is_small = ground.layout.detail is Detail.SMALL
    hatches: tuple[Hatch, ...] = ()
    if look.kind is kinds.WASTELAND:
        hatches = colours.IMPASSABLE_HATCHES
    value = None if colouring.values is None else colouring.values[index]
    if colouring.field == "owner" and value and text != OTHER_COUNTRIES:
        hatches = colours.owned_hatches(value) if ground.territories else ()
        text = text if is_small else str(value)
    elif is_small and look.is_blank:
        text = ""
    elif colouring.is_scale and value is not None and look.kind is None and not is_small:
        # The sectors have their own values, and not the digits of the scale.
        text = ""

    ring = ground.lattice.ring_around(at, _SWATCH_WIDTH)
    swatch = Polygon((ring,), look.fill, colours.LAND_BORDER_PEN, hatches)
    kind = None if is_small else look.kind
    return [swatch, *mark_symbol(at, text, kind, look.fill, 14, has_halo=bool(hatches))]
