"""The layer that shows deliveries, with the arrows of the game's `route` command."""

from typing import NamedTuple

from warroom.empire.maps.layer import UNKNOWN, Layer, coloured, layer_error, require_field
from warroom.empire.model.dialects import Dialect
from warroom.empire.model.fields import direction_field
from warroom.empire.model.position import Position
from warroom.text.words import quoted, series, suggestion


class _Arrow(NamedTuple):
    """The characters to the left and to the right of a sector's designation."""

    left: str
    right: str

    def around(self, designation: str) -> str:
        """The whole mark, three characters wide."""
        return self.left + designation + self.right


_ARROWS = {
    "up": _Arrow("^", "^"),
    "up-right": _Arrow(" ", "/"),
    "right": _Arrow(" ", ">"),
    "down-right": _Arrow(" ", "\\"),
    "down": _Arrow("v", "v"),
    "down-left": _Arrow("/", " "),
    "left": _Arrow("<", " "),
    "up-left": _Arrow("\\", " "),
}
_NO_DELIVERY = _Arrow(" ", " ")
_UNKNOWN_DELIVERY = _Arrow(" ", UNKNOWN)
_SEVERAL_DIRECTIONS = _Arrow("*", "*")


class Routes(NamedTuple):
    """The title of a layer of routes, and the commodities whose deliveries it shows."""

    title: str
    commodities: tuple[str, ...]


def find_routes(position: Position, commodity_word: str | None) -> Routes:
    """The routes of the commodity that a word names, or of all if the word is None."""
    if commodity_word is None:
        commodities = position.dialect.commodities
        title = "routes of all deliveries"
    else:
        commodities = (_find_commodity(commodity_word, position.dialect),)
        title = f"routes of {commodities[0]}"
    fields = [direction_field(commodity) for commodity in commodities]
    if not any(field in position.whole.fields for field in fields):
        require_field(position, fields[0])
    return Routes(title, commodities)


def route_layer(position: Position, routes: Routes) -> Layer:
    """The deliveries of some commodities."""
    title, commodities = routes
    fields = [direction_field(commodity) for commodity in commodities]

    marks = []
    notes = []
    arrows_used = set()
    for index, designation in enumerate(position.field_values("designation")):
        sent = {name: way for name, way in position.deliveries(index) if name in commodities}
        directions = set(sent.values())
        if len(directions) == 1:
            arrow = _ARROWS[directions.pop()]
        elif directions:
            arrow = _SEVERAL_DIRECTIONS
            phrases = [f"{commodity} {direction}" for commodity, direction in sent.items()]
            notes.append(f"{position.label(index)} sends {series(phrases)}.")
        elif any(position.value(index, field) is None for field in fields):
            arrow = _UNKNOWN_DELIVERY
        else:
            arrow = _NO_DELIVERY
        arrows_used.add(arrow)
        marks.append(arrow.around(designation or UNKNOWN))
    key = _key(position.dialect, arrows_used)
    return Layer(title, coloured(position, marks), key, notes, "(d is the designation)")


def _find_commodity(word: str, dialect: Dialect) -> str:
    commodities = [field for field in dialect.match_fields(word) if field in dialect.commodities]
    if len(commodities) != 1:
        message = f"{quoted(word)} is not a valid commodity"
        raise layer_error(message, suggestion(word, dialect.commodities))
    return commodities[0]


def _key(dialect: Dialect, arrows_used: set[_Arrow]) -> dict[str, str]:
    meanings = {_ARROWS[direction]: direction for direction in dialect.directions}
    if _SEVERAL_DIRECTIONS in arrows_used:
        meanings[_SEVERAL_DIRECTIONS] = "several ways"
    if _UNKNOWN_DELIVERY in arrows_used:
        meanings[_UNKNOWN_DELIVERY] = "unknown"
    return {arrow.around("d").strip(): meaning for arrow, meaning in meanings.items()}
