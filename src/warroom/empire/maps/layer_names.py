"""Finding the layer that a user names with `--layer`, and listing those that are worth showing."""

import re
from typing import NamedTuple

from warroom.empire.maps.distribution_layer import distribution_layer
from warroom.empire.maps.field_layers import (
    designation_layer,
    number_layer,
    owner_layer,
    plague_layer,
)
from warroom.empire.maps.fort_layer import fort_layer
from warroom.empire.maps.layer import Layer, layer_error, require_field
from warroom.empire.maps.route_layer import route_layer
from warroom.empire.model.dialects import AMIGA, FORTRESS
from warroom.empire.model.fields import OTHER
from warroom.empire.model.position import Position
from warroom.empire.model.selection_fields import column_words
from warroom.text.words import quoted, series, suggestion

# routes, routes:ore, ore-routes or ore deliveries
_ROUTES = r"(?:(?P<before>\w+)[-: ])?(?:routes?|deliver(?:y|ies))(?:[-: ](?P<after>\w+))?"
# The names of the layers that are not a scale of numbers, by the field that each one shows.
_LAYER_NAMES = {
    "designation": ("des", "designation", "designations"),
    "owner": ("own", "owner", "owners"),
    "plague_stage": ("plague", "plague_stage"),
    "distribution": ("dist", "distribute", "distribution", "centres", "centers"),
    "defender": (
        "fort", "forts", "fortress", "fortresses", "defence", "defences", "defense", "defenses",
        "defended", "defender", "defenders",
    ),
}  # fmt: skip


class LayerChoice(NamedTuple):
    """What a layer's name asks for: one field, or the routes if `field` is None.

    `commodity_word` names the only commodity whose routes are wanted.
    """

    field: str | None
    commodity_word: str | None = None


def choose_layer(position: Position, name: str | None) -> LayerChoice:
    """What a name means. No name means the designations, and a wrong one raises WarroomError."""
    wanted = (name or "designations").strip().lower()
    if routes := re.fullmatch(_ROUTES, wanted):
        return LayerChoice(None, routes["before"] or routes["after"])
    return LayerChoice(_find_field(position, wanted))


def make_layer(position: Position, name: str | None) -> Layer:
    """The layer with this name, or the designations. Raises WarroomError if there is none."""
    field, commodity_word = choose_layer(position, name)
    if field is None:
        return route_layer(position, commodity_word)
    if field == "designation":
        return designation_layer(position)
    if field == "new_designation":
        require_field(position, field)
        return designation_layer(position, field)
    if field == "owner":
        return owner_layer(position)
    if field == "plague_stage":
        return plague_layer(position)
    if field == "defender":
        return fort_layer(position)
    if field == "distribution":
        return distribution_layer(position)
    return number_layer(position, field)


def _find_field(position: Position, name: str) -> str:
    """The field that a layer's name means. The name may be the game's word, or the key in JSON."""
    dialect = position.dialect
    if dialect is not AMIGA and name in _LAYER_NAMES["defender"]:
        # Wolfpack has no defenders, but it has a number that is called `defense`.
        if name == "defense":
            return "defense"
        raise layer_error("a Wolfpack sector has no defender", "try --layer defense")
    for field, names in _LAYER_NAMES.items():
        if name in names:
            return field
    if name in dialect.field_words:
        return dialect.field_words[name]

    dumped = _drawable_fields(position)
    if name in dumped:
        return dumped[name]
    columns = column_words(dialect, ())
    if columns.get(name) in dumped.values():
        return columns[name]

    fields = dialect.match_fields(name)
    if len(fields) == 1:
        return fields[0]
    if fields:
        message = f"{quoted(name)} could be {series(dialect.expansions(name), 'or')}"
        raise layer_error(message, "write more of the name")

    known = ["designations", "owners", "plague", "routes"]
    known.append("forts" if dialect is AMIGA else "distribution")
    remedy = suggestion(name, dict.fromkeys([*known, *dialect.field_words, *dumped]))
    raise layer_error(f"{quoted(name)} is not a valid layer", remedy)


def _drawable_fields(position: Position) -> dict[str, str]:
    """The dumped fields that are whole numbers or new designations, by their keys in JSON."""
    fields = {}
    for field, values in position.whole.fields.items():
        if field == "new_designation" or all(isinstance(value, int | None) for value in values):
            fields[field.removeprefix(OTHER)] = field
    return fields


def useful_layers(position: Position) -> list[str]:
    """The names of the common layers on which this position has something to show."""
    field_of_layer = {"designations": "designation"}
    if position.is_deity:
        field_of_layer |= {"owners": "owner", "plague": "plague_stage"}
    for field in ("efficiency", "mobility", *position.dialect.commodities, "iron", "gold"):
        field_of_layer[field] = field

    fields = position.whole.fields
    names = [name for name, field in field_of_layer.items() if any(fields.get(field, ()))]
    if any(any(position.deliveries(index)) for index in range(position.sector_count)):
        names.append("routes")
    sectors = enumerate(position.coordinates)
    if any(position.distribution_centre(index) not in (None, here) for index, here in sectors):
        names.append("distribution")
    if position.dialect is AMIGA and FORTRESS in fields.get("designation", ()):
        names.append("forts")
    return names
