"""The names of a sector's fields.

A dump can have 262,144 sectors, so they are not kept as one object each. Instead there is one
sequence of values for each field, and a sector is an index into all of those sequences.

The fields have the same names as the attributes of the classes in `sector.py`. Each commodity also
has a delivery direction, a delivery threshold and, on Wolfpack, a distribution level.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

# The values of each field, by its name. None is a value that the dump does not give.
Fields: TypeAlias = Mapping[str, Sequence[Any]]

# The prefix of a Wolfpack field that has no attribute of its own, as in `other.terr1`.
OTHER = "other."
# The direction of a commodity that is not delivered.
NO_DIRECTION = "none"
# The defender of a sector that has none. Any other value is the offset of a fortress.
NO_DEFENDER = (0, 0)
# The fields whose values are designations.
DESIGNATION_FIELDS = ("designation", "new_designation")
# The fields that are deposits in the ground. The Amiga has only the first two.
DEPOSITS = ("iron", "gold", "fertility", "oil_content", "uranium")

_LONG_NAMES = {
    "iron": "iron deposit",
    "gold": "gold deposit",
    "uranium": "uranium deposit",
    "avail": "available work",
    "uw": "uncompensated workers",
}
_SHORT_NAMES = {
    "efficiency": "eff", "mobility": "mob", "production": "prod", "civilians": "civ",
    "military": "mil", "shells": "sh", "guns": "gun", "planes": "pl", "petrol": "pet",
    "bars": "bar", "iron": "min", "fertility": "fert", "oil_content": "ocont", "uranium": "uran",
}  # fmt: skip


def direction_field(commodity: str) -> str:
    """The field that holds the direction in which a commodity is delivered."""
    return f"{commodity}_direction"


def threshold_field(commodity: str) -> str:
    """The field that holds the amount above which a commodity is delivered."""
    return f"{commodity}_threshold"


def level_field(commodity: str) -> str:
    """The field that holds a commodity's distribution level, on Wolfpack."""
    return f"{commodity}_level"


def wolfpack_letter(commodity: str) -> str:
    """The server's letter for a commodity, as in `c_dist`. It is the initial, but ore is iron."""
    return "i" if commodity == "ore" else commodity[0]


def long_name(field: str) -> str:
    """A field's name in a sentence, such as `iron deposit`."""
    if field.endswith("_level"):
        return f"{field.removesuffix('_level')} distribution threshold"
    return _LONG_NAMES.get(field, field.replace("_", " "))


def short_name(field: str) -> str:
    """A field's name as the heading of a census has it, such as `eff`."""
    return _SHORT_NAMES.get(field, field)


def pick_sectors(fields: Fields, indexes: Sequence[int]) -> Fields:
    """The same fields, with only the values of the sectors at these indexes."""
    return {field: [values[index] for index in indexes] for field, values in fields.items()}
