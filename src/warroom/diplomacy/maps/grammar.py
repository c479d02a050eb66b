"""The patterns by which the boxes and the legend of a map are found in a text."""

import re

from warroom.asciimap.marks import MARK_CHARACTERS
from warroom.asciimap.parse.boxes import BoxGrammar, LabelGrammar
from warroom.asciimap.parse.legend import LegendKeys
from warroom.diplomacy.maps.legend import ITEM_EXAMPLES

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

_ALL_KEYS = ("Board", "Phase", "Around", "Borders", "Checksum", "Key", *ITEM_EXAMPLES)
KEYS = LegendKeys(
    {key.lower(): key for key in _ALL_KEYS} | {"home centers": "Home centres"},
    headings=frozenset({"Board", "Phase"}),
)
