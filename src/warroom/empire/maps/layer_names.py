"""Finding the layer that a user names with `--layer`, and listing those that are worth showing."""

import re
from typing import TypeAlias

from warroom.empire.maps.distribution_layer import distribution_layer, require_centres
from warroom.empire.maps.field_layers import (
    designation_layer,
    number_layer,
    owner_layer,
    plague_layer,
)
from warroom.empire.maps.fort_layer import fort_layer
from warroom.empire.maps.layer import Layer, layer_error, require_field
from warroom.empire.maps.route_layer import Routes, find_routes, route_layer
from warroom.empire.model.dialects import AMIGA, FORTRESS
from warroom.empire.model.fields import DESIGNATION_FIELDS, OTHER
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

# What a layer's name asks for: a field, `distribution`, or the routes of some commodities.
LayerChoice: TypeAlias = str | Routes


def choose_layer(position: Position, name: str | None) -> LayerChoice:
    """What a name means. No name means the designations.

    Raises WarroomError if there is no such layer, or the dump does not hold it.
    """
    wanted = (name or "designations").strip().lower()
    if routes := re.fullmatch(_ROUTES, wanted):
        return find_routes(position, routes["before"] or routes["after"])
    field = _find_field(position, wanted)
    if field == "distribution":
        require_centres(position.whole)
    elif field not in ("designation", "defender"):
        require_field(position, field)
    return field


def make_layer(position: Position, choice: LayerChoice) -> Layer:
    """The layer that `choose_layer` chose."""
    if isinstance(choice, Routes):
        return route_layer(position, choice)
    if choice in DESIGNATION_FIELDS:
        return designation_layer(position, choice)
    if choice == "owner":
        return owner_layer(position)
    if choice == "plague_stage":
        return plague_layer(position)
    if choice == "defender":
        return fort_layer(position)
    if choice == "distribution":
        return distribution_layer(position)
    return number_layer(position, choice)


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

    dumped = {field.removeprefix(OTHER): field for field in position.whole.fields}
    for column in (dumped.get(name), column_words(dialect, ()).get(name)):
        if column is not None and _is_drawable(position, column):
            return column

    fields = dialect.match_fields(name)
    if len(fields) == 1:
        return fields[0]
    if fields:
        message = f"{quoted(name)} could be {series(dialect.expansions(name), 'or')}"
        raise layer_error(message, "write more of the name")

    known = ["designations", "owners", "plague", "routes"]
    known.append("forts" if dialect is AMIGA else "distribution")
    known += dialect.field_words
    known += [key for key, field in dumped.items() if _is_drawable(position, field)]
    remedy = suggestion(name, dict.fromkeys(known))
    raise layer_error(f"{quoted(name)} is not a valid layer", remedy)


def _is_drawable(position: Position, field: str) -> bool:
    """True if a field was dumped, and has whole numbers or new designations."""
    values = position.whole.fields.get(field)
    if values is None:
        return False
    return field == "new_designation" or all(isinstance(value, int | None) for value in values)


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
