"""The layout of the Amiga's line for a sector, which is hexadecimal except for the designation.

For example, `001Fu0C05...` is row 00, column 1F, an urban area, 0C bundles of civilians and
05 military.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.fields import NO_DIRECTION, direction_field, threshold_field

PLAYER_WIDTH = 54
DEITY_WIDTH = 68
# The game gives a threshold two digits, but its help page says one. These are the widths of a
# player's line and of the deity's if the help page is right.
HELP_PAGE_WIDTHS = (47, 61)
WIDTHS = (PLAYER_WIDTH, DEITY_WIDTH, *HELP_PAGE_WIDTHS)

# The designation follows two digits for the row and two for the column.
DESIGNATION_INDEX = 4

# The direction that each digit means.
DIRECTIONS = (*AMIGA.directions, NO_DIRECTION)
# The offset that each pair of digits means. They are its rows and its columns, each plus 8.
DEFENDERS = tuple((byte // 16 - 8, byte % 16 - 8) for byte in range(256))
# Some sectors store a commodity and its threshold in bundles. These are the sizes of the bundles,
# by commodity and then by designation.
BUNDLE_SIZES: Mapping[str, Mapping[str, int]] = {
    "civilians": {"u": 10},
    "shells": {"w": 10},
    "guns": {"w": 10},
    "ore": {"w": 10},
    "bars": {"b": 4},
}

# The name, the number of digits and the highest value of each field, in the order of the line.
_BEFORE_DELIVERIES = (
    ("row", 2, 255),
    ("col", 2, 255),
    ("civilians", 2, 127),
    ("military", 2, 127),
    ("production", 2, 127),
    ("mobility", 2, 127),
    ("efficiency", 2, 100),
    ("shells", 2, 127),
    ("guns", 2, 127),
    ("planes", 2, 127),
    ("ore", 2, 127),
    ("bars", 2, 127),
    ("defender", 2, 255),
    ("iron", 2, 255),
    ("gold", 2, 255),
)
_AFTER_DELIVERIES = (("contracted", 1, 1), ("checkpoint", 1, 1))
_DEITY_ONLY = (
    ("owner", 2, 255),
    ("plague_stage", 2, 3),
    ("plague_time", 2, 255),
    ("last_update", 8, 2**32 - 1),
)


class HexField(NamedTuple):
    """One number in a line. `start` is the index of its first digit."""

    name: str
    start: int
    digits: int
    highest: int

    @property
    def allows_any_digits(self) -> bool:
        """True if every number with this many digits is valid."""
        return self.highest == int("F" * self.digits, 16)

    def format(self, number: int) -> str:
        """A number as the game writes it in this field."""
        return f"{number:0{self.digits}X}"


def is_deity_width(width: int) -> bool:
    """True if lines of this width have the fields that only the deity sees."""
    return width > PLAYER_WIDTH


@cache
def hex_fields(width: int) -> tuple[HexField, ...]:
    """Every field but the designation, for lines of one of the WIDTHS."""
    layout: list[tuple[str, int, int]] = list(_BEFORE_DELIVERIES)
    for commodity in AMIGA.commodities:
        layout.append((direction_field(commodity), 1, len(DIRECTIONS) - 1))
        if width in HELP_PAGE_WIDTHS:
            layout.append((threshold_field(commodity), 1, 15))
        else:
            layout.append((threshold_field(commodity), 2, 255))
    layout += _AFTER_DELIVERIES
    if is_deity_width(width):
        layout += _DEITY_ONLY

    fields = []
    start = 0
    for name, digits, highest in layout:
        if start == DESIGNATION_INDEX:
            start += 1
        fields.append(HexField(name, start, digits, highest))
        start += digits
    return tuple(fields)
