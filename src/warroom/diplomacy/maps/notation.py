"""The symbols of Alan Downing's 'ASCII diplomacy' proposal, and our additions."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from warroom.asciimap.parse.boxes import BoxGrammar
from warroom.diplomacy.model.board import Terrain
from warroom.diplomacy.model.unit import ARMY, FLEET

NONE, NOBODY, UNKNOWN, COASTAL = "-", "0", "?", "~"
UNITS = {"@": ARMY, "#": FLEET}
# Terrain, and whether it is a centre.
GROUNDS: dict[str, tuple[Terrain, bool]] = {
    "*": ("land", True),
    "-": ("land", False),
    "$": ("sea", False),
    "!": ("impassable", False),
}
NUMBERS = "123456789" + ascii_uppercase
# Who the numbers are when no legend says.
USUAL_POWERS = ("AUSTRIA", "ENGLAND", "FRANCE", "GERMANY", "ITALY", "RUSSIA", "TURKEY")

_UNIT, _GROUND, _OWNER = "(?:--|[@#][0-9A-Za-z])", "[-*$!]", "[0-9A-Za-z?]"
_SLIP = r"[^\s\0]"
_EXACT = _UNIT + _GROUND + _OWNER
_NEAR = "|".join([
    f"(?:{_SLIP}[-0-9A-Za-z]|[-@#]{_SLIP})[*$!]{_OWNER}",
    f"(?:{_SLIP}[-0-9]|[-@#]{_SLIP})-[0-9]",
    f"{_UNIT}(?:{_SLIP}[0-9]|[*$!]{_SLIP})",
    f"[@#][0-9A-Za-z](?:{_SLIP}[A-Z]|-{_SLIP})",
])  # fmt: skip

GRAMMAR = BoxGrammar(
    full=re.compile(f"{_UNIT}[ ~]{_GROUND}{_OWNER}"),
    compact=re.compile(rf"{_EXACT}(?!\w)"),
    near_compact=re.compile(rf"(?:{_NEAR})(?!\w)"),
    # A signature such as `---Bob` would pass for empty land in B's country.
    word=re.compile(rf"(?!---[A-Za-z])({_EXACT})(\w{{1,5}})", re.ASCII),
    near_word=re.compile(rf"({_EXACT}|{_NEAR})([A-Z]\w{{1,4}})", re.ASCII),
)


def owner_symbols(powers: Sequence[str], letters: bool) -> dict[str, str]:
    """Each power's number, or its initial; where that is taken, a later letter of its name."""
    if not letters or len(powers) > len(ascii_uppercase):
        return dict(zip(powers, NUMBERS, strict=False))
    holders: dict[str, str] = {}
    for power in powers:
        if power[0] in ascii_uppercase:
            holders.setdefault(power[0], power)
    for power in powers:
        if power not in holders.values():
            free = (c for c in power + ascii_uppercase if c in ascii_uppercase and c not in holders)
            holders[next(free)] = power
    return {power: letter for letter, power in holders.items()}
