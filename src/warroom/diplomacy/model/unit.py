"""Armies and fleets, and the places where they stand."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

ARMY, FLEET = "A", "F"
# The owner of a unit that belongs to no power.
NEUTRAL = "NEUTRAL"
COASTS = {"NC": "north", "SC": "south", "EC": "east", "WC": "west"}

_UNIT = re.compile(r"(A|F)(?:RMY|LEET)? (\w{1,5})(?: ?/ ?([NSEW]C))?", re.ASCII)


class Unit(NamedTuple):
    """An army or a fleet.

    `kind` is `A` or `F`. `location` is the code of a province, or of a coast such as `STP/SC`.
    """

    power: str
    kind: str
    location: str

    @property
    def province(self) -> str:
        """The code of the province, without any coast."""
        return province_of(self.location)

    def __str__(self) -> str:
        return f"{self.kind} {self.location}"


# Like `Unit`, but gives the same object each time, which is faster both to get and to compare.
shared_unit: Callable[[str, str, str], Unit] = lru_cache(maxsize=2**14)(Unit)


@lru_cache(maxsize=4096)
def province_of(location: str) -> str:
    """The province of a location: `STP` for `STP/SC`."""
    return location.partition("/")[0]


def noun(kind: str) -> Literal["army", "fleet"]:
    """`army` or `fleet`."""
    return "army" if kind == ARMY else "fleet"


def with_owner(unit: Unit) -> str:
    """A unit for a sentence, such as `France's army` or `a neutral fleet`."""
    owner = "a neutral" if unit.power == NEUTRAL else f"{unit.power.title()}'s"
    return f"{owner} {noun(unit.kind)}"


def describe_unit(unit: Unit) -> str:
    """A unit for a diagnostic, such as `France's army in PAR`."""
    return f"{with_owner(unit)} in {unit.location}"


@lru_cache(maxsize=4096)
def parse_unit(power: str, text: str) -> Unit | None:
    """Parse a unit that is written like `A PAR` or `F STP/SC`. Returns None for anything else."""
    match = _UNIT.fullmatch(" ".join(text.upper().split()))
    if match is None:
        return None
    kind, province, coast = match.groups()
    return Unit(power, kind, f"{province}/{coast}" if coast else province)
