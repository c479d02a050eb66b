"""Showing who owns each sector: by number, by pattern and with borders."""

from collections import Counter
from functools import partial

from warroom.atlas.paint import colours
from warroom.atlas.paint.frame import LegendEntry
from warroom.canvas.shapes import Circle, Lines, Pen, Point, Polygon, Shape, Text
from warroom.empire.maps.atlas.colouring import Colouring
from warroom.empire.maps.atlas.ground import MOST_TERRITORIES, Ground
from warroom.empire.maps.atlas.lattice import Cell
from warroom.empire.maps.atlas.layout import Detail
from warroom.empire.maps.atlas.part import Part, line_entry
from warroom.empire.maps.atlas.pins import find_pins
from warroom.text.words import count, series

_BADGE_RADIUS = 8
_LEAST_BADGE_SCALE = 0.68
_PIN_BADGE_SCALE = 1.4
_PIN_PEN = Pen(colours.INK, 2)
_MOST_COUNTRIES_NAMED = 12
_BADGE_DIRECTIONS = (
    "up-left", "up-right", "down-left", "down-right", "up", "down", "left", "right",
)  # fmt: skip


def _has_patterns(ground: Ground, colouring: Colouring) -> bool:
    # A pattern would change how dark a shade looks.
    if colouring.field == "owner":
        return True
    return colouring.shows_designations and ground.has_several_countries


def patterns(ground: Ground, colouring: Colouring) -> list[Shape]:
    """Each country's pattern, over all its sectors."""
    if not _has_patterns(ground, colouring):
        return []
    return [
        Polygon(rings, hatches=colours.owned_hatches(owner), tags=(("country", str(owner)),))
        for owner, _, rings in ground.territories
    ]


def borders(ground: Ground, player: int | None) -> Part:
    """A line round each country, and a heavier one round the country to emphasise."""
    scale = max(ground.layout.scale, 0.4)
    shapes: list[Shape] = []
    legend = []
    notes = []
    if ground.owners and not ground.territories:
        notes.append(
            "Not shown: the countries' borders and patterns, because they are in over "
            f"{MOST_TERRITORIES:,} pieces; choose a part with --sectors."
        )
    elif ground.owners and ground.has_several_countries:
        pen = Pen(colours.FRONTIER_PEN.colour, round(2.2 * scale, 2))
        rings = tuple(ring for territory in ground.territories for ring in territory.outline)
        shapes.append(Lines(rings, pen))

    own_cells = [cell for cell, owner in ground.owners.items() if owner == player]
    if own_cells:
        pen = Pen(colours.INK, round(6 * scale, 2))
        shapes.append(Lines(ground.lattice.outline(own_cells), pen, (("line", "player"),)))
        legend.append(line_entry(pen, f"country {player}"))
    return Part(shapes, legend, notes)


def badges(ground: Ground, colouring: Colouring) -> Part:
    """The owner's number in each sector that has room for it, and the legend of the countries."""
    # The layer of owners has their numbers as its marks.
    if not ground.has_several_countries or not ground.owners or colouring.field == "owner":
        return Part()
    layout = ground.layout
    has_patterns = _has_patterns(ground, colouring) and bool(ground.territories)

    shapes: list[Shape] = []
    notes = []
    if layout.detail is Detail.SMALL:
        notes.append("To see each sector's country, use --layer owners.")
        if not ground.territories:
            return Part(notes=notes)
        pins = _pins(ground, colouring)
        shapes += pins.shapes
        notes += pins.notes
    else:
        scale = max(layout.scale, _LEAST_BADGE_SCALE)
        for cell, owner in ground.owners.items():
            shapes += _badge(_badge_centre(ground, cell), owner, scale)

    sector_counts = sorted(Counter(ground.owners.values()).items())
    legend = []
    for owner, sector_count in sector_counts:
        draw = partial(_legend_symbol, ground, owner, has_patterns)
        legend.append(LegendEntry(draw, f"Country {owner}", count(sector_count, "sector"), 46))
    return Part(shapes, legend, notes)


def _pins(ground: Ground, colouring: Colouring) -> Part:
    """One badge for each country, where it hides nothing, with a line to one of its sectors."""
    pins = find_pins(ground, colouring, _BADGE_RADIUS * _PIN_BADGE_SCALE)
    shapes: list[Shape] = []
    for owner, (head, tip) in sorted(pins.items()):
        shapes.append(Lines(((head, tip),), _PIN_PEN, (("pin", str(owner)),)))
        shapes += _badge(head, owner, _PIN_BADGE_SCALE)

    left_out = sorted(set(ground.owners.values()) - pins.keys())
    if not left_out:
        return Part(shapes)
    numbers = series(map(str, left_out), "or", most=_MOST_COUNTRIES_NAMED)
    return Part(shapes, notes=[f"There is no room on the map for the number of country {numbers}."])


def _badge_centre(ground: Ground, cell: Cell) -> Point:
    """A place in a sector where no arrow passes."""
    x, y = ground.lattice.centre(cell)
    pitch, scale = ground.lattice.pitch, ground.layout.scale
    if ground.lattice.is_hex:
        _, top = ground.lattice.ring(cell)[0]
        return x, top + 11 * max(scale, _LEAST_BADGE_SCALE)

    # A square has eight directions and only seven commodities, so one direction is always free.
    used = {direction for _, direction in ground.position.deliveries(ground.indexes[cell])}
    free = next(direction for direction in _BADGE_DIRECTIONS if direction not in used)
    down, across = ground.position.dialect.directions[free]
    reach = pitch / 2 - (20 if down and across else 25) * scale
    if ground.layout.detail is Detail.MEDIUM:
        # The text fills most of the sector, so the badge goes right against the side.
        reach = pitch / 2 - _BADGE_RADIUS * _LEAST_BADGE_SCALE
    return x + across * reach, y + down * reach


def _badge(at: Point, owner: int, scale: float) -> list[Shape]:
    look = colours.player_colours(owner)
    number = str(owner)
    size = scale * min(11, 20 / len(number))
    return [
        Circle(at, _BADGE_RADIUS * scale, look.background, Pen(colours.INK, 0.8)),
        Text(at, number, size, look.foreground, is_bold=True),
    ]


def _legend_symbol(ground: Ground, owner: int, has_pattern: bool, at: Point) -> list[Shape]:
    if not has_pattern:
        return _badge(at, owner, 1.2)
    x, y = at
    ring = ground.lattice.ring_around((x + 7, y), 29)
    swatch = Polygon((ring,), colours.LAND, colours.LAND_BORDER_PEN, colours.owned_hatches(owner))
    return [swatch, *_badge((x - 13, y), owner, 1.2)]
