"""The differences between the two versions of Empire, Amiga and Wolfpack, as data."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from warroom.names import match_name
from warroom.text.words import with_article

# A number of rows down and a number of columns to the right.
Offset: TypeAlias = tuple[int, int]

# The designations that have rules of their own. A designation is a sector's type, as one character.
SEA = "."
MINE = "m"
CAPITAL = "c"
SANCTUARY = "s"
MOUNTAIN = "^"
HARBOR = "h"
AIRFIELD = "*"
BANK = "b"
# These two are Wolfpack's.
HEADQUARTERS = "!"
ENLISTMENT_CENTRE = "e"
FORTRESS = "f"
EXCHANGE = "x"

# Names such as `sea` and `light manufacturing` take no article.
_UNCOUNTABLE_NAMES = ("sea", "wilderness", "wasteland", "plains")
_UNCOUNTABLE_ENDINGS = ("ing", "designation")

# In a selection, a single letter is a designation.
_SHORTEST_ABBREVIATION = 2


class Dialect(NamedTuple):
    """One version of Empire.

    `designations` gives the name of each designation, and `directions` the offset of each
    neighbour, clockwise. `plague_stages` are in the order of the game's numbers for them.
    `field_words` gives the field that each of the game's own words means in a selection.
    """

    name: Literal["amiga", "wolfpack"]
    title: str
    designations: Mapping[str, str]
    commodities: tuple[str, ...]
    directions: Mapping[str, Offset]
    plague_stages: tuple[str, ...]
    field_words: Mapping[str, str]

    def match_fields(self, word: str) -> list[str]:
        """The field that one of the game's words means, or all those that it may abbreviate."""
        wanted = word.lower()
        if len(wanted) < _SHORTEST_ABBREVIATION:
            return []
        return match_name(wanted, self.field_words)

    def expansions(self, abbreviation: str) -> list[str]:
        """The words that an abbreviation may stand for, sorted, with one word for each field."""
        word_of_field: dict[str, str] = {}
        for word, field in self.field_words.items():
            if word.startswith(abbreviation.lower()):
                word_of_field.setdefault(field, word)
        return sorted(word_of_field.values())


def designation_with_article(name: str) -> str:
    """A designation's name as it follows `is`: `a mine`, but `wilderness`."""
    if name in _UNCOUNTABLE_NAMES or name.endswith(_UNCOUNTABLE_ENDINGS):
        return name
    return with_article(name)


def _same_as_field(words: str) -> dict[str, str]:
    """Entries for `field_words` whose fields are named just as the game's words are."""
    return {word: word for word in words.split()}


_COMMON_WORDS = {
    **_same_as_field("efficiency mobility military shells ore gold civilians guns bars"),
    **_same_as_field("designation owner"),
    "minerals": "iron",
}

AMIGA = Dialect(
    name="amiga",
    title="Amiga Empire",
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
    plague_stages=("healthy", "incubating", "infectious", "dying"),
    field_words={
        **_COMMON_WORDS,
        **_same_as_field("planes production contracted checkpoint iron"),
        "defended": "defender",
    },
)  # fmt: skip

WOLFPACK = Dialect(
    name="wolfpack",
    title="Wolfpack Empire",
    # These are in the order of the server's default table, because an xdump gives them by number.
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
    plague_stages=("healthy", "dying", "infectious", "incubating", "exposed"),
    field_words={
        **_COMMON_WORDS,
        **_same_as_field("uw food petrol dust oil lcm hcm rad fertility uranium work avail"),
        **_same_as_field("territory coastal fallout road rail defense"),
        "iron": "ore", "min": "iron", "des": "designation", "ocontent": "oil_content",
        "newdes": "new_designation", "sdes": "new_designation", "oldown": "old_owner",
        "off": "stopped", "xdist": "distribution_x", "ydist": "distribution_y",
    },
)  # fmt: skip

DIALECTS: Mapping[str, Dialect] = {dialect.name: dialect for dialect in (AMIGA, WOLFPACK)}
