"""What differs between the two Empires, as data."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

# A row and a column, which Wolfpack calls y and x. An offset has the same form.
Place: TypeAlias = tuple[int, int]
NOWHERE = "none"
NO_DEFENDER = (0, 0)
SEA = "."


class Dialect(NamedTuple):
    """`directions` run clockwise. `words` are the game's own for the fields, in a selection."""

    name: Literal["amiga", "wolfpack"]
    title: str
    designations: Mapping[str, str]
    commodities: tuple[str, ...]
    directions: Mapping[str, Place]
    plague: tuple[str, ...]
    words: Mapping[str, str]


def _same(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


_WORDS = _same(
    "efficiency mobility military shells ore gold civilians guns bars designation owner"
) | {"minerals": "iron"}

AMIGA = Dialect(
    "amiga",
    "Amiga Empire",
    designations={
        ".": "sea", "^": "mountain", "-": "wilderness", "s": "sanctuary", "c": "capital",
        "u": "urban area", "d": "defense plant", "i": "shell industry", "m": "mine",
        "g": "gold mine", "h": "harbor", "w": "warehouse", "t": "technical center",
        "f": "fortress", "r": "research laboratory", "+": "highway", "*": "airport",
        ")": "radar station", "!": "weather station", "#": "bridge head", "=": "bridge span",
        "b": "bank", "x": "exchange", "a": "boot camp",
    },
    commodities=("civilians", "military", "shells", "guns", "planes", "ore", "bars"),
    directions={
        "up": (-1, 0), "up-right": (-1, 1), "right": (0, 1), "down-right": (1, 1),
        "down": (1, 0), "down-left": (1, -1), "left": (0, -1), "up-left": (-1, -1),
    },
    plague=("healthy", "incubating", "infectious", "dying"),
    words=_WORDS | _same("planes production contracted checkpoint iron") | {"defended": "defender"},
)  # fmt: skip

# The stored count of these is in bundles of so many.
BUNDLES: Mapping[str, Mapping[str, int]] = {
    "civilians": {"u": 10},
    "shells": {"w": 10},
    "guns": {"w": 10},
    "ore": {"w": 10},
    "bars": {"b": 4},
}

WOLFPACK = Dialect(
    "wolfpack",
    "Wolfpack Empire",
    # In the order of the server's default table, which an xdump gives by number.
    designations={
        ".": "sea", "^": "mountain", "s": "sanctuary", "\\": "wasteland", "-": "wilderness",
        "c": "capital", "u": "uranium mine", "p": "park", "d": "defense plant",
        "i": "shell industry", "m": "mine", "g": "gold mine", "h": "harbor", "w": "warehouse",
        "*": "airfield", "a": "agribusiness", "o": "oil field", "j": "light manufacturing",
        "k": "heavy manufacturing", "f": "fortress", "t": "technical center", "r": "research lab",
        "n": "nuclear plant", "l": "library/school", "+": "highway", ")": "radar installation",
        "!": "headquarters", "#": "bridge head", "=": "bridge span", "b": "bank", "%": "refinery",
        "e": "enlistment center", "~": "plains", "@": "bridge tower",
    },
    commodities=(
        "civilians", "military", "uw", "food", "shells", "guns", "petrol", "ore", "dust", "bars",
        "oil", "lcm", "hcm", "rad",
    ),
    directions={
        "up-right": (-1, 1), "right": (0, 2), "down-right": (1, 1),
        "down-left": (1, -1), "left": (0, -2), "up-left": (-1, -1),
    },
    plague=("healthy", "dying", "infectious", "incubating", "exposed"),
    words=_WORDS
    | _same("uw food petrol dust oil lcm hcm rad fertility uranium work avail territory coastal")
    | _same("fallout road rail defense")
    | {
        "iron": "ore", "min": "iron", "des": "designation", "ocontent": "oil_content",
        "newdes": "new_designation", "sdes": "new_designation", "oldown": "old_owner",
        "off": "stopped", "xdist": "distribution_x", "ydist": "distribution_y",
    },
)  # fmt: skip

DIALECTS: Mapping[str, Dialect] = {dialect.name: dialect for dialect in (AMIGA, WOLFPACK)}
_TITLES = {
    "iron": "iron deposit",
    "gold": "gold deposit",
    "uranium": "uranium deposit",
    "avail": "available work",
    "uw": "uncompensated workers",
}


def in_words(field: str) -> str:
    return _TITLES.get(field, field.replace("_", " "))
