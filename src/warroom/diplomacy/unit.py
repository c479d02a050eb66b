"""Armies and fleets, and the places where they stand."""

import re
from functools import lru_cache
from typing import NamedTuple

ARMY, FLEET = "A", "F"
# The owner of a unit that belongs to no power.
NEUTRAL = "NEUTRAL"
COASTS = {"NC": "north", "SC": "south", "EC": "east", "WC": "west"}

_UNIT = re.compile(r"(A|F)(?:RMY|LEET)? (\w{1,5})(?: ?/ ?([NSEW]C))?", re.ASCII)


class Unit(NamedTuple):
    """`kind` is `A` or `F`. `location` is a province, or one of its coasts, as in `STP/SC`."""

    power: str
    kind: str
    location: str

    @property
    def province(self) -> str:
        return province_of(self.location)

    def __str__(self) -> str:
        return f"{self.kind} {self.location}"


@lru_cache(maxsize=4096)
def province_of(location: str) -> str:
    return location.partition("/")[0]


def noun(kind: str) -> str:
    return "army" if kind == ARMY else "fleet"


@lru_cache(maxsize=4096)
def parse_unit(power: str, text: str) -> Unit | None:
    """The unit that is written as `A PAR` or `F STP/SC`."""
    if match := _UNIT.fullmatch(" ".join(text.upper().split())):
        return Unit(power, match[1], "/".join(filter(None, match.groups()[1:])))
    return None
