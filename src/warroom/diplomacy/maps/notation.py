"""The symbols of Alan Downing's 'ASCII diplomacy' proposal, and our additions.

A box has four symbols above its name. `@1*2` is an army (`@`) of power 1, in a supply centre (`*`)
that power 2 owns. The third symbol is called the *ground*. A full box has a spare cell in the
middle, as in `@1 *2`, which may hold the mark for a coastal province. An atlas writes the same
unit and centre as `[@A]` above `PAR*E`.
"""

from collections.abc import Sequence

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

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# Powers are numbered from 1 to 9, and then from A to Z.
POWER_SYMBOLS = "123456789" + _LETTERS
NO_OWNER = "0"
UNKNOWN_OWNER = "?"
# The powers that the numbers stand for if the legend does not name them.
USUAL_POWERS = ("AUSTRIA", "ENGLAND", "FRANCE", "GERMANY", "ITALY", "RUSSIA", "TURKEY")


def owner_symbols(powers: Sequence[str], use_letters: bool) -> dict[str, str]:
    """The symbol of each power: its number, or with `use_letters` its initial.

    A power whose initial is taken gets a later letter of its name, or else the first free letter.
    """
    if not use_letters or len(powers) > len(_LETTERS):
        return dict(zip(powers, POWER_SYMBOLS, strict=False))

    symbols: dict[str, str] = {}
    free_letters = set(_LETTERS)
    for power in powers:
        initial = power[0]
        if initial in free_letters:
            symbols[power] = initial
            free_letters.remove(initial)
    for power in powers:
        if power not in symbols:
            letter = next(one for one in power + _LETTERS if one in free_letters)
            symbols[power] = letter
            free_letters.remove(letter)
    return symbols
