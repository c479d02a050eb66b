"""The patterns by which the boxes and the legend of a map are found in a text."""

import re

from warroom.asciimap.marks import MARK_CHARACTERS
from warroom.asciimap.parse.boxes import BoxGrammar, LabelGrammar
from warroom.asciimap.parse.legend import LegendKeys
from warroom.globalwar.maps.notation import COMPACT_WIDTH

# Owner and armies are separated by `=`, since with a colon every time of day would look like a box.
_OWNER = "[1-6?]"
GRAMMAR = BoxGrammar(
    # `3= 12`, `?=  ?` or `3=***`
    full=re.compile(rf"{_OWNER}=(?:  [0-9?]| [0-9]{{2}}|[0-9]{{3}}|\*\*\*)"),
    # `3=12`, `?=?` or `3=**`
    compact=re.compile(rf"(?<![0-9]){_OWNER}=(?:[0-9]{{1,2}}|\?|\*\*)(?![\w=])"),
    # A compact box with a typo on one side of the `=`, such as `7=12` or `3=1x`
    near_compact=re.compile(r"(?<!\w)(?:[^\s\0]=(?:[0-9]{1,2}|\?)|[1-6?]=[^\s\0]{1,3})(?![\w=])"),
    # A word of the inline style, such as `3=12BRAZI`
    word=re.compile(rf"({_OWNER}=(?:[0-9]{{1,9}}|\?))([A-Za-z]{{3}}\w{{0,2}})", re.ASCII),
    # An inline word with a typo, such as `7=12BRAZI`
    near_word=re.compile(r"(\S=\S+?)([A-Z]{3}\w{0,2})", re.ASCII),
    # The symbols may have a typo, and may end with the mark of an attack.
    label=LabelGrammar(
        symbols=rf"[\w?]=(?:\w+|\?|\*+)[{re.escape(MARK_CHARACTERS)}]?",
        name=r"\w+",
        example="3=12 directly above BRAZI",
    ),
    compact_width=COMPACT_WIDTH,
)

_KEYS = (
    "Board", "Campaign", "Around", "Players", "Teams", "Winner", "Held", "Armies",
    "Also adjacent", "Countries", "Continents", "Borders", "Checksum", "Note", "Key",
)  # fmt: skip
KEYS = LegendKeys({key.lower(): key for key in _KEYS}, headings=frozenset({"Board", "Campaign"}))
