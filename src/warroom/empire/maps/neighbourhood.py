"""Drawing a sector and its neighbours as boxes with their numbers in them, for `--around`."""

from collections.abc import Sequence

from warroom.canvas.canvas import FRAME, HEADING, TEXT, Area, Canvas, Span
from warroom.empire.maps.known_map import known_ground
from warroom.empire.maps.sector_facts import pack_facts, sector_facts, threshold_notes
from warroom.empire.maps.unit_facts import unit_facts
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position

_TEXT_WIDTH = 23
_BOX_WIDTH = _TEXT_WIDTH + 2
# The distance from the left of one box to the left of the next.
_BOX_SPACING = _BOX_WIDTH + 1


def draw_neighbourhood(position: Position, centre: Coordinates, frame: str) -> Canvas:
    """Draw three rows of boxes. `frame` has the characters for a corner, the top and a side."""
    grid = position.grid
    offsets = [(0, 0), *position.dialect.directions.values()]
    # A hexagon's neighbours in its own row are two columns away, so a column is half a box.
    columns_per_box = 2 if grid.is_hex else 1

    canvas = Canvas()
    top = 0
    for down in (-1, 0, 1):
        in_this_row = [across for offset_down, across in offsets if offset_down == down]
        sectors = {across: grid.move(centre, (down, across)) for across in in_this_row}
        texts = {across: _box_text(position, sector) for across, sector in sectors.items()}
        box_height = max(map(len, texts.values())) + 2
        for across, sector in sectors.items():
            left = _BOX_SPACING + across * _BOX_SPACING // columns_per_box
            area = Area(top, left, box_height, _BOX_WIDTH)
            canvas.areas[grid.label(sector)] = area
            _draw_box(canvas, area, texts[across], frame)
        top += box_height
    return canvas


def neighbourhood_notes(position: Position, centre: Coordinates) -> list[str]:
    """The notes that explain what the boxes around a sector have in them."""
    neighbours = [position.grid.neighbour(centre, name) for name in position.dialect.directions]
    return threshold_notes(position, [centre, *neighbours])


def _box_text(position: Position, coordinates: Coordinates) -> list[str]:
    """A sector's title, and then its facts, with as many on each line as fit."""
    label = position.grid.label(coordinates)
    index = position.index_at.get(coordinates)
    if index is None:
        units = list(unit_facts(position, coordinates, is_brief=True))
        lines = [label, "not in the dump"]
        if known := known_ground(position, coordinates):
            lines.append(known[:_TEXT_WIDTH])
        return lines + pack_facts(units, _TEXT_WIDTH) if units else lines

    designation = position.value(index, "designation") or "?"
    title = f"{label} {designation} {position.designation_name(index)}"
    facts = sector_facts(position, index, is_brief=True)
    return [title[:_TEXT_WIDTH], *pack_facts(facts, _TEXT_WIDTH)]


def _draw_box(canvas: Canvas, area: Area, lines: Sequence[str], frame: str) -> None:
    corner, horizontal, vertical = tuple(frame)
    edge = Span(corner + horizontal * _TEXT_WIDTH + corner, FRAME)
    side = Span(vertical, FRAME)

    canvas.write(area.top, area.left, edge)
    for number in range(area.height - 2):
        text = lines[number] if number < len(lines) else ""
        role = HEADING if number == 0 else TEXT
        canvas.write(
            area.top + 1 + number, area.left, side, Span(text.ljust(_TEXT_WIDTH), role), side
        )
    canvas.write(area.top + area.height - 1, area.left, edge)
