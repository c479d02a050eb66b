"""The columns of `dump` and `xdump sect`: the field that each one is, and its valid values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from warroom.empire.formats.wolfpack.tables import unquote
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.fields import (
    NO_DIRECTION,
    OTHER,
    direction_field,
    level_field,
    threshold_field,
    wolfpack_letter,
)

# The value of each word that may stand in a column. Looking up any other word raises KeyError.
# A mapping is used rather than a function, because a large dump has millions of words.
ValueLookup: TypeAlias = Mapping[str, Any]

# The columns whose fields have other names. Wolfpack's `iron` is the Amiga's ore, and its `min` is
# the Amiga's iron deposit.
_RENAMED_COLUMNS = {
    "own": "owner", "xloc": "x", "yloc": "y", "des": "designation", "sdes": "new_designation",
    "newdes": "new_designation", "eff": "efficiency", "effic": "efficiency", "mob": "mobility",
    "mobil": "mobility", "*": "occupied", "off": "stopped", "min": "iron", "iron": "ore",
    "fert": "fertility", "ocontent": "oil_content", "uran": "uranium", "terr": "territory",
    "terr0": "territory", "civ": "civilians", "civil": "civilians", "mil": "military",
    "milit": "military", "shell": "shells", "gun": "guns", "pet": "petrol", "bar": "bars",
    "coast": "coastal", "oldown": "old_owner", "dist_x": "distribution_x",
    "xdist": "distribution_x", "dist_y": "distribution_y", "ydist": "distribution_y",
    "pstage": "plague_stage", "ptime": "plague_time",
}  # fmt: skip
# The other fields that are not commodities.
_UNRENAMED_COLUMNS = ("gold", "work", "avail", "fallout", "road", "rail", "defense")

# A `dump` gives a direction as a letter, and an xdump as its index in this list.
_DIRECTIONS = (NO_DIRECTION, *WOLFPACK.directions)
_DIRECTION_LETTERS = ".ujnbgy"
# An xdump gives a delivery as one number: the threshold, a multiple of this, plus the direction.
_THRESHOLD_STEP = 8
_DELIVERY_RANGE = range(2**15)
# What a `dump` has as the new designation of a sector that is not being redesignated.
_SAME_DESIGNATION = "_"

_SIGNED_RANGE = range(-(2**15), 2**15)
_USUAL_RANGE = range(2**31)
_RANGES = {
    **dict.fromkeys(["x", "y", "distribution_x", "distribution_y"], _SIGNED_RANGE),
    **dict.fromkeys(["mobility", "avail", "plague_time"], _SIGNED_RANGE),
    **dict.fromkeys(["efficiency", "work", "road", "rail", "defense"], range(101)),
    "plague_stage": range(len(WOLFPACK.plague_stages)),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_DECIMAL = r"[-+]?[0-9]{1,18}\.[0-9]*"


def _fields_by_column() -> dict[str, str]:
    # A column may have its field's own name, unless the server uses that name for something else.
    all_fields = (*_UNRENAMED_COLUMNS, *WOLFPACK.commodities, *_RENAMED_COLUMNS.values())
    fields = {field: field for field in all_fields}
    fields |= _RENAMED_COLUMNS
    for commodity in WOLFPACK.commodities:
        letter = wolfpack_letter(commodity)
        fields[f"{letter}_del"] = direction_field(commodity)
        fields[f"{letter}_cut"] = threshold_field(commodity)
        fields[f"{letter}_dist"] = level_field(commodity)
    return fields


_FIELDS_BY_COLUMN = _fields_by_column()


def field_for_column(column: str) -> str:
    """The field that holds a column: `ore` for `iron`, or `other.terr1` for `terr1`."""
    return _FIELDS_BY_COLUMN.get(column, OTHER + column)


class NumberLookup(dict[str, int]):
    """The lookup for a column of whole numbers in a range. It parses each word only once."""

    def __init__(self, allowed: range) -> None:
        self._allowed = allowed

    def is_valid(self, number: int) -> bool:
        """True if the column may have this number."""
        return number in self._allowed

    def __missing__(self, word: str) -> int:
        if not _INTEGER.fullmatch(word) or not self.is_valid(int(word)):
            raise KeyError(word)
        self[word] = int(word)
        return self[word]


class _DeliveryLookup(NumberLookup):
    """The lookup for an xdump's deliveries, each of which is a threshold plus a direction."""

    def is_valid(self, number: int) -> bool:
        return super().is_valid(number) and number % _THRESHOLD_STEP < len(_DIRECTIONS)


class _AnyValueLookup(dict[str, Any]):
    """The lookup for an unknown column, which may have any number or text."""

    def __missing__(self, word: str) -> int | float | str:
        if _INTEGER.fullmatch(word):
            return int(word)
        if re.fullmatch(_DECIMAL, word):
            return float(word)
        return unquote(word)


def value_lookup(field: str, is_xdump: bool, designations: Mapping[str, str]) -> ValueLookup:
    """The lookup for one field. `designations` gives the letter for each number in an xdump."""
    if field.endswith("designation"):
        if is_xdump:
            return designations
        letters = {letter: letter for letter in designations.values()}
        if field != "designation":
            letters[_SAME_DESIGNATION] = _SAME_DESIGNATION
        return letters
    if field.endswith("_direction"):
        if is_xdump:
            return _DeliveryLookup(_DELIVERY_RANGE)
        return dict(zip(_DIRECTION_LETTERS, _DIRECTIONS, strict=True))
    if field == "occupied":
        return {".": False, "*": True}
    if field in ("stopped", "coastal"):
        return {"0": False, "1": True}
    if field.startswith(OTHER):
        return _AnyValueLookup()
    return NumberLookup(_RANGES.get(field, _USUAL_RANGE))


def normalise_xdump(fields: dict[str, Sequence[Any]]) -> None:
    """Split each delivery into a direction and a threshold, and work out what is occupied."""
    for field in [field for field in fields if field.endswith("_direction")]:
        deliveries = fields[field]
        commodity = field.removesuffix("_direction")
        fields[field] = [_DIRECTIONS[number % _THRESHOLD_STEP] for number in deliveries]
        fields[threshold_field(commodity)] = [
            number - number % _THRESHOLD_STEP for number in deliveries
        ]
    if "owner" in fields and "old_owner" in fields:
        owners = zip(fields["owner"], fields["old_owner"], strict=True)
        fields["occupied"] = [owner != old_owner for owner, old_owner in owners]


def normalise_dump(fields: dict[str, Sequence[Any]]) -> None:
    """Give a sector that is not being redesignated its own designation as the new one."""
    if "new_designation" not in fields:
        return
    planned = fields["new_designation"]
    current = fields.get("designation", [None] * len(planned))
    fields["new_designation"] = [
        old if new == _SAME_DESIGNATION else new for old, new in zip(current, planned, strict=True)
    ]
