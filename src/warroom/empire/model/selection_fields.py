"""The words for fields in a selection, and the values that the game compares for each of them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from warroom.empire.model.dialects import WOLFPACK, Dialect
from warroom.empire.model.fields import (
    NO_DEFENDER,
    NO_DIRECTION,
    OTHER,
    Fields,
    direction_field,
    level_field,
    threshold_field,
    wolfpack_letter,
)
from warroom.empire.model.grid import Coordinates

# The end of the name of a field such as `ore_delivery`, which is worked out from two others.
_DELIVERY = "_delivery"
_DIRECTION_NUMBERS = {
    direction: number for number, direction in enumerate((NO_DIRECTION, *WOLFPACK.directions))
}
# The server's columns that a sector keeps in `other`.
_OTHER_COLUMNS = (
    "terr1", "terr2", "terr3", "dterr", "loyal", "elev", "mines", "che", "che_target", "access",
    "dfense", "timestamp",
)  # fmt: skip


def _server_words() -> dict[str, str]:
    words = {
        "xloc": "x", "yloc": "y", "terr0": "territory", "pstage": "plague_stage",
        "ptime": "plague_time", "dist_x": "distribution_x", "dist_y": "distribution_y",
    }  # fmt: skip
    for commodity in WOLFPACK.commodities:
        letter = wolfpack_letter(commodity)
        words[f"{letter}_dist"] = level_field(commodity)
        words[f"{letter}_del"] = commodity + _DELIVERY
        words[f"{letter}_cut"] = threshold_field(commodity)
    return words | {column: OTHER + column for column in _OTHER_COLUMNS}


def column_words(dialect: Dialect, dumped_fields: Collection[str]) -> Mapping[str, str]:
    """The field for each of Wolfpack's columns that is not among the dialect's `field_words`.

    Another version of the server may have further columns, so those that were dumped are added.
    """
    if dialect is not WOLFPACK:
        return {}
    others = [field for field in dumped_fields if field.startswith(OTHER)]
    return _server_words() | {field.removeprefix(OTHER).lower(): field for field in others}


def compared_values(
    field: str, coordinates: Sequence[Coordinates], fields: Fields
) -> Sequence[Any] | None:
    """What a condition compares for each sector, or None if the field was not dumped."""
    if field == "x":
        return [column for _, column in coordinates]
    if field == "y":
        return [row for row, _ in coordinates]
    if field.endswith(_DELIVERY) and not field.startswith(OTHER):
        return _delivery_numbers(field.removesuffix(_DELIVERY), fields)
    if field not in fields:
        return None
    if field == "defender":
        # The game's word is `defended`, which is 1 or 0.
        return [offset != NO_DEFENDER for offset in fields[field]]
    if field.startswith(OTHER):
        # Such a column may hold text, which cannot be compared with a number.
        return [None if isinstance(value, str) else value for value in fields[field]]
    return fields[field]


def _delivery_numbers(commodity: str, fields: Fields) -> list[int | None] | None:
    """Each delivery as the server keeps it: the threshold plus the number of the direction."""
    directions = fields.get(direction_field(commodity))
    thresholds = fields.get(threshold_field(commodity))
    if directions is None or thresholds is None:
        return None
    numbers: list[int | None] = []
    for direction, threshold in zip(directions, thresholds, strict=True):
        if direction in _DIRECTION_NUMBERS and threshold is not None:
            numbers.append(threshold + _DIRECTION_NUMBERS[direction])
        else:
            numbers.append(None)
    return numbers
