"""What stands in the boxes and the legend of a world map: owner and armies, above the name."""

import re

from warroom.asciimap.parse.boxes import BoxGrammar
from warroom.asciimap.parse.legend import LegendKeys

UNKNOWN = "?"
# Stars stand for a count that is too long for its box, and is in the legend.
TOO_MANY = "*"
COMPACT_WIDTH = 5
# The name under which a board with no name is written.
UNNAMED = "custom"

# A colon would make every time of day in a letter look like a box.
_OWNER = "[1-6?]"
_WORD = re.compile(rf"({_OWNER}=(?:[0-9]{{1,9}}|\?))([A-Za-z]{{3}}\w{{0,2}})", re.ASCII)
GRAMMAR = BoxGrammar(
    full=re.compile(rf"{_OWNER}=(?:  [0-9?]| [0-9]{{2}}|[0-9]{{3}}|\*\*\*)"),
    compact=re.compile(rf"(?<![0-9]){_OWNER}=(?:[0-9]{{1,2}}|\?|\*\*)(?![\w=])"),
    near_compact=re.compile(r"(?<!\w)(?:[^\s\0]=(?:[0-9]{1,2}|\?)|[1-6?]=[^\s\0]{1,3})(?![\w=])"),
    word=_WORD,
    near_word=re.compile(r"(\S=\S+?)([A-Z]{3}\w{0,2})", re.ASCII),
    compact_width=COMPACT_WIDTH,
)
_KEYS = (
    "Board", "Campaign", "Around", "Players", "Teams", "Winner", "Held", "Armies",
    "Also adjacent", "Countries", "Continents", "Borders", "Note", "Key",
)  # fmt: skip
KEYS = LegendKeys({key.lower(): key for key in _KEYS}, headings=frozenset({"Board", "Campaign"}))
