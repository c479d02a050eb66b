"""The legend of a Diplomacy map: the keys that its lines may have, and what they state."""

import re
from typing import Generic, NamedTuple, TypeVar

from warroom.asciimap.picture import Cell
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.model.board import Border
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Counts
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.diplomacy.model.variant_rules import VariantRules
from warroom.text.characters import to_ascii

_T = TypeVar("_T")

# What the `Board` line says for a board that has no name.
UNNAMED_BOARD = "custom"
# A longer name on the `Board` line would be mistaken for a sentence.
MOST_WORDS_IN_BOARD_NAME = 3
# The keys that list exceptions to the usual rule of movement, and the units that each lets cross.
CROSSING_KEYS = {"Armies only": ARMY, "Fleets only": FLEET, "Armies and fleets": ARMY + FLEET}
# The keys whose value is a list of items, each with an example of an item.
ITEM_EXAMPLES = {
    "Powers": "1 Austria 3/3",
    "Dislodged": "Russia A GAL (may retreat to BOH SIL)",
    "Also adjacent": "AAA-BBB",
    "Home centres": "Austria (BUD TRI VIE)",
    "Names": "NWG Norwegian Sea (NRG, NWS)",
    "Coasts": "STP/NC (BAR NWY)",
    "Coastal": "POR",
    "Ports": "BAL",
    "First year": "1901",
    "Victory": "18 centres",
    "Builds in": "any centre",
    **dict.fromkeys(CROSSING_KEYS, "AAA-BBB"),
}

# The characters that separate the keys, items and details of a legend, or look as if they did.
_SEPARATOR = r"[:,;()\[\]]"


def legend_spelling(name: str) -> str:
    """Transliterate a name to ASCII without adding any of the legend's own punctuation.

    `Øresund` becomes `Oresund`. An emoji, which would be spelt like `:smile:`, becomes `?`, and so
    does a name that has no spelling at all.
    """
    if name.isascii():
        return to_ascii(name)
    spelling = ""
    for character in name:
        letters = to_ascii(character)
        if not character.isascii() and re.search(_SEPARATOR, letters):
            letters = "?"
        spelling += letters
    return " ".join(spelling.split()) or "?"


class Stated(NamedTuple, Generic[_T]):
    """A value that the legend states, and the cell where it is written."""

    value: _T
    cell: Cell


class Legend:
    """What a map's legend states. It has not yet been checked against the picture.

    Attributes:
        diagnostics: The problems with its lines.
        key_cells: Each key that it has, and where that key is first written.
        powers: The power for each symbol.
        counts: The number of units and centres of each power.
        dislodged: The retreats of each dislodged unit, or None if they are unknown.
        borders: The borders that have no line in the picture.
        homes: The power for each home centre.
        names: The full name of each province, followed by its other spellings.
        coasts: The locations that each split coast touches.
        crossers: The kinds of unit that can cross a border, where the usual rule is wrong.
        shores: The provinces that are coastal although they touch no sea.
    """

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.key_cells: dict[str, Cell] = {}
        self.board_name: str | None = None
        self.phase: Phase | None = None
        self.checksum: Stated[str] | None = None
        self.powers: dict[str, Stated[str]] = {}
        self.counts: dict[str, Stated[Counts]] = {}
        self.dislodged: dict[Unit, Stated[list[str] | None]] = {}
        self.borders: list[Stated[Border]] = []
        self.homes: dict[str, Stated[str]] = {}
        self.names: dict[str, Stated[tuple[str, ...]]] = {}
        self.coasts: dict[str, Stated[frozenset[str]]] = {}
        self.crossers: dict[Border, Stated[str]] = {}
        self.shores: list[Stated[str]] = []
        self.variant_rules = VariantRules()

    @property
    def own_board_name(self) -> str | None:
        """The name on the `Board` line, unless that line says that the board has none."""
        if self.board_name is None or self.board_name.lower() == UNNAMED_BOARD:
            return None
        return self.board_name
