"""The atlas in 7-bit text: hexagons or squares, with deliveries as arrows in their sides."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

from warroom.asciimap.paint.legend import legend_lines
from warroom.canvas.canvas import FRAME, HEADING, LINE, Area, Canvas, Span
from warroom.canvas.canvas import SEA as SEA_ROLE
from warroom.empire.maps.atlas.deliveries import (
    Arrow,
    commodities_with_arrows,
    find_arrows,
    unknown_delivery_notes,
)
from warroom.empire.maps.atlas.lattice import Cell, Window
from warroom.empire.maps.atlas.layout import window_over
from warroom.empire.maps.field_layers import designation_layer
from warroom.empire.maps.known_map import known_marks, merged_key
from warroom.empire.maps.layer import Layer
from warroom.empire.maps.layer_names import LayerChoice
from warroom.empire.maps.route_layer import Routes
from warroom.empire.model.dialects import SEA, Offset
from warroom.empire.model.fields import DESIGNATION_FIELDS
from warroom.empire.model.grid import Coordinates, signed
from warroom.empire.model.position import Position

_WIDTH = 78
_MOST_ROWS = 64
# The width of the row numbers, on each side of the map.
_MARGIN = 4
_SECTOR_WIDTH = 4
_WAVES = "~~~"
_BOTH_WAYS = "x"
_CROSSED_DIAGONALS = "X"
_BLANK_MEANING = "blank not in the dump"

# Characters by their lines below and their columns to the right of a sector's middle.
_Stamp: TypeAlias = dict[tuple[int, int], str]

_HEXAGON: _Stamp = {
    (-1, -1): "/", (-1, 1): "\\", (0, -2): "|", (0, 2): "|", (1, -1): "\\", (1, 1): "/",
}  # fmt: skip
_SQUARE: _Stamp = {
    **{(line, column): "-" for line in (-1, 1) for column in (-1, 0, 1)},
    **{(line, column): "+" for line in (-1, 1) for column in (-2, 2)},
    (0, -2): "|",
    (0, 2): "|",
}
_HEXAGON_ARROWS: dict[Offset, _Stamp] = {
    (-1, 1): {(-1, 1): "^"},
    (0, 2): {(0, 2): ">"},
    (1, 1): {(1, 1): "v"},
    (1, -1): {(1, -1): "v"},
    (0, -2): {(0, -2): "<"},
    (-1, -1): {(-1, -1): "^"},
}
# A diagonal arrow has a stroke through the corner, and its head beside the neighbour.
_SQUARE_ARROWS: dict[Offset, _Stamp] = {
    (-1, 0): {(-1, 0): "^"},
    (-1, 1): {(-1, 2): "/", (-1, 3): "^"},
    (0, 1): {(0, 2): ">"},
    (1, 1): {(1, 2): "\\", (1, 3): "v"},
    (1, 0): {(1, 0): "v"},
    (1, -1): {(1, -2): "/", (1, -3): "v"},
    (0, -1): {(0, -2): "<"},
    (-1, -1): {(-1, -2): "\\", (-1, -3): "^"},
}
_DIAGONAL_ARROWS_KEY = "/^ \\v v/ ^\\ across a corner"


class DrawnMap(NamedTuple):
    """A drawn map, and the lines of its key and its notes."""

    canvas: Canvas
    notes: list[str]


def draw_text_atlas(
    position: Position,
    choice: LayerChoice,
    layer: Layer,
    with_orders: bool,
    extent: Collection[Coordinates],
) -> DrawnMap | None:
    """Draw a map that covers the coordinates in `extent`, or return None if it is too large."""
    window = _without_margin(window_over(position.grid, extent), extent)
    if _right_edge(window) + _MARGIN > _WIDTH or len(window.rows) > _MOST_ROWS:
        return None

    commodities = commodities_with_arrows(position, choice, with_orders)
    if isinstance(choice, Routes):
        # The arrows show the routes, so the sectors show their designations.
        choice = "designation"
        layer = designation_layer(position)

    places = window.place(extent)
    indexes = {
        cell: position.index_at[at] for cell, at in places.items() if at in position.index_at
    }
    has_owners = len(position.whole.owners()) > 1 and choice == "designation"
    arrows = find_arrows(position, indexes, commodities)

    canvas = Canvas()
    _draw_rulers(canvas, window)
    for cell, coordinates in places.items():
        line, column = _middle(window, cell)
        canvas.areas[position.grid.label(coordinates)] = Area(line, column - 1, 1, 3)
    for cell, index in indexes.items():
        _draw_sector(canvas, window, cell, position, index, layer.marks[index], has_owners)
    known = known_marks(position, with_letters=choice in DESIGNATION_FIELDS)
    for cell, coordinates in window.place(known.marks).items():
        line, column = _middle(window, cell)
        mark = known.marks[coordinates]
        if mark.text == SEA:
            canvas.write(line, column - 1, Span(_WAVES, SEA_ROLE))
        else:
            _draw_outline(canvas, window, cell)
            canvas.write(line, column, mark)
    arrow_key = _draw_arrows(canvas, window, arrows)

    layer = layer._replace(key=merged_key(layer.key, known))
    notes = legend_lines("Key", [*_key(position, layer, has_owners), *arrow_key])
    notes += legend_lines("Sends", _delivery_phrases(position, arrows))
    notes += unknown_delivery_notes(position, indexes.values(), commodities)
    return DrawnMap(canvas, [*notes, *layer.notes])


def _without_margin(window: Window, extent: Collection[Coordinates]) -> Window:
    cells = window.place(extent)
    rows = [row for row, _ in cells] or window.rows
    columns = [column for _, column in cells] or window.columns
    return Window(
        window.grid, range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)
    )


def _middle(window: Window, cell: Cell) -> tuple[int, int]:
    """The line and the column of a cell's middle. The ruler starts on line 0."""
    column_width = _SECTOR_WIDTH // 2 if window.grid.is_hex else _SECTOR_WIDTH
    line = _ruler_height(window) + 1 + 2 * (cell[0] - window.rows.start)
    return line, _MARGIN + 3 + column_width * (cell[1] - window.columns.start)


def _right_edge(window: Window) -> int:
    """The column at which the row numbers on the right start."""
    return _middle(window, (0, window.columns[-1]))[1] + _SECTOR_WIDTH


def _ruler_height(window: Window) -> int:
    """Hexagons stand in every other column, so odd and even columns each have a line."""
    return 2 if window.grid.is_hex else 1


def _draw_rulers(canvas: Canvas, window: Window) -> None:
    grid, rows, columns = window
    right_edge = _right_edge(window)
    for row in rows:
        line, _ = _middle(window, (row, 0))
        number = str(signed(row, grid.height))
        canvas.write(line, 0, Span(number.rjust(_MARGIN), FRAME))
        canvas.write(line, right_edge, Span(number, FRAME))

    below = _middle(window, (rows[-1], 0))[0] + 2
    used_until = [0, 0]
    for column in columns:
        number = str(signed(column, grid.width))
        left = _middle(window, (0, column))[1] - len(number) // 2
        line = column % _ruler_height(window)
        # A long number leaves no room for the next.
        if left > used_until[line]:
            used_until[line] = left + len(number)
            canvas.write(line, left, Span(number, FRAME))
            canvas.write(below + line, left, Span(number, FRAME))


def _draw_sector(
    canvas: Canvas,
    window: Window,
    cell: Cell,
    position: Position,
    index: int,
    mark: Span,
    has_owners: bool,
) -> None:
    """Land has an outline. The sea has none, so the outlines of the land are its coast."""
    line, column = _middle(window, cell)
    if position.value(index, "designation") == SEA:
        text = _WAVES if mark.text == SEA else f"~{mark.text}~"
        canvas.write(line, column - 1, Span(text, SEA_ROLE))
        return

    _draw_outline(canvas, window, cell)
    owner = position.value(index, "owner") if has_owners else None
    text = f" {mark.text} "
    if owner:
        text = f"{mark.text}{owner:2}" if owner < 100 else f"{mark.text}**"
    canvas.write(line, column - 1, Span(text, mark.role))


def _draw_outline(canvas: Canvas, window: Window, cell: Cell) -> None:
    line, column = _middle(window, cell)
    for (down, across), character in (_HEXAGON if window.grid.is_hex else _SQUARE).items():
        canvas.write(line + down, column + across, Span(character, LINE))


def _draw_arrows(canvas: Canvas, window: Window, arrows: Sequence[Arrow]) -> list[str]:
    """Draw arrows over the sides that they cross, and return the key's entries for them."""
    stamps = _HEXAGON_ARROWS if window.grid.is_hex else _SQUARE_ARROWS
    drawn: dict[tuple[int, int], str] = {}
    for arrow in arrows:
        line, column = _middle(window, arrow.cell)
        for (down, across), character in stamps[arrow.offset].items():
            place = (line + down, column + across)
            if drawn.setdefault(place, character) != character:
                drawn[place] = _CROSSED_DIAGONALS if character in "/\\" else _BOTH_WAYS
    for (line, column), character in drawn.items():
        canvas.write(line, column, Span(character, HEADING))

    entries = []
    if arrows:
        entries.append("< > ^ v in a side: a delivery across it")
    if not window.grid.is_hex and any(0 not in arrow.offset for arrow in arrows):
        entries.append(_DIAGONAL_ARROWS_KEY)
    if _BOTH_WAYS in drawn.values():
        entries.append(f"{_BOTH_WAYS} in a side: both ways")
    if _CROSSED_DIAGONALS in drawn.values():
        entries.append(f"{_CROSSED_DIAGONALS} at a corner: both diagonals")
    return entries


def _key(position: Position, layer: Layer, has_owners: bool) -> list[str]:
    entries = [f"{mark} {meaning}" for mark, meaning in layer.key.items() if mark != SEA]
    if SEA in position.field_values("designation") or SEA in position.extras.known_map.values():
        entries.append(f"{_WAVES} sea")
    if position.selected_from is None:
        entries.append(_BLANK_MEANING)
    else:
        entries.append(f"{_BLANK_MEANING} or not selected")
    if has_owners:
        entries.append("a number is the sector's country")
        if max(position.owners(), default=0) >= 100:
            entries.append("** a country above 99")
    return entries


def _delivery_phrases(position: Position, arrows: Sequence[Arrow]) -> list[str]:
    """What each arrow carries, such as `1,-1 food+ore right`."""
    grid = position.grid
    directions = {offset: name for name, offset in position.dialect.directions.items()}
    phrases = []
    for cell, offset, commodities in arrows:
        phrases.append(
            f"{grid.label(grid.wrap(*cell))} {'+'.join(commodities)} {directions[offset]}"
        )
    return phrases
