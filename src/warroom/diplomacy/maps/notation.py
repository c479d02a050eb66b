"""The symbols of Alan Downing's 'ASCII diplomacy' proposal, and our additions.

A box has four symbols above its name. `@1*2` is an army (`@`) of power 1, in a supply centre (`*`)
that power 2 owns. The third symbol is called the *ground*. A full box has a spare cell in the
middle, as in `@1 *2`, which may hold the mark for a coastal province. An atlas writes the same
unit and centre as `[@A]` above `PAR*E`.
"""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from warroom.asciimap.marks import MARK_CHARACTERS
from warroom.asciimap.parse.boxes import BoxGrammar, LabelGrammar
from warroom.diplomacy.model.board import Terrain
from warroom.diplomacy.model.unit import ARMY, FLEET

# The index of each symbol in a box. The last two count from the end, to allow for the spare cell.
UNIT_INDEX = 0
UNIT_OWNER_INDEX = 1
SPARE_INDEX = 2
GROUND_INDEX = -2
OWNER_INDEX = -1

UNITS = {"@": ARMY, "#": FLEET}
NO_UNIT = "-"
COASTAL_MARK = "~"

CENTER = "*"
LAND = "-"
SEA = "$"
IMPASSABLE = "!"
TERRAINS: dict[str, Terrain] = {CENTER: "land", LAND: "land", SEA: "sea", IMPASSABLE: "impassable"}
TERRAIN_SYMBOLS: dict[Terrain, str] = {"land": LAND, "sea": SEA, "impassable": IMPASSABLE}

# Powers are numbered from 1 to 9, and then from A to Z.
POWER_SYMBOLS = "123456789" + ascii_uppercase
NO_OWNER = "0"
UNKNOWN_OWNER = "?"
# The powers that the numbers stand for if the legend does not name them.
USUAL_POWERS = ("AUSTRIA", "ENGLAND", "FRANCE", "GERMANY", "ITALY", "RUSSIA", "TURKEY")

# Patterns for the parts of a box. `_UNIT` matches two symbols, such as `@1` or `--`.
_UNIT = "(?:--|[@#][0-9A-Za-z])"
_GROUND = "[-*$!]"
_OWNER = "[0-9A-Za-z?]"
_VALID_SYMBOLS = _UNIT + _GROUND + _OWNER

# Four symbols of which one is wrong. Hyphens and letters are common in ordinary text, so the
# alternatives that allow them are stricter about the other symbols.
_TYPO = r"[^\s\0]"
_SYMBOLS_WITH_TYPO = "|".join(
    [
        # In the unit, as in `%1*2`, or on plain land as in `%1-2`.
        f"(?:{_TYPO}[-0-9A-Za-z]|[-@#]{_TYPO})[*$!]{_OWNER}",
        f"(?:{_TYPO}[-0-9]|[-@#]{_TYPO})-[0-9]",
        # In the ground or its owner, as in `--%2` and `--*%`, or as in `@F%F` and `@F-%`.
        f"{_UNIT}(?:{_TYPO}[0-9]|[*$!]{_TYPO})",
        f"[@#][0-9A-Za-z](?:{_TYPO}[A-Z]|-{_TYPO})",
    ]
)

_MARK = f"[{re.escape(MARK_CHARACTERS)}]?"
_PIECE = "[@#][0-9A-Za-z]"
_LABEL = LabelGrammar(
    # `[@F]`, `@F` or `[#R]sc`, perhaps with the mark of its order
    symbols=rf"(?:\[{_PIECE}\]|{_PIECE})(?i:[nsew]c)?{_MARK}",
    # `BUR`, `BEL*` or `PAR*F`
    name=rf"\w+(?:\*{_OWNER}?)?",
    dislodged=rf"\({_PIECE}\){_MARK}",
    example="[@F] directly above PAR*F",
)

GRAMMAR = BoxGrammar(
    full=re.compile(f"{_UNIT}[ ~]{_GROUND}{_OWNER}"),
    compact=re.compile(rf"{_VALID_SYMBOLS}(?!\w)"),
    near_compact=re.compile(rf"(?:{_SYMBOLS_WITH_TYPO})(?!\w)"),
    # A signature such as `---Bob` must not be read as empty land in the country of power B.
    word=re.compile(rf"(?!---[A-Za-z])({_VALID_SYMBOLS})(\w{{1,5}})", re.ASCII),
    near_word=re.compile(rf"({_VALID_SYMBOLS}|{_SYMBOLS_WITH_TYPO})([A-Z]\w{{1,4}})", re.ASCII),
    label=_LABEL,
)


def owner_symbols(powers: Sequence[str], use_letters: bool) -> dict[str, str]:
    """The symbol of each power: its number, or with `use_letters` its initial.

    A power whose initial is taken gets a later letter of its name, or else the first free letter.
    """
    if not use_letters or len(powers) > len(ascii_uppercase):
        return dict(zip(powers, POWER_SYMBOLS, strict=False))

    symbols: dict[str, str] = {}
    free_letters = set(ascii_uppercase)
    for power in powers:
        initial = power[0]
        if initial in free_letters:
            symbols[power] = initial
            free_letters.remove(initial)
    for power in powers:
        if power not in symbols:
            letter = next(one for one in power + ascii_uppercase if one in free_letters)
            symbols[power] = letter
            free_letters.remove(letter)
    return symbols
