"""Parsing the words of one order. This needs the board's names, but no position.

An order is reduced to its names and its *shape*, a string with one character for each part:

    N  a name, with any coast     S  support     R  retreat     W  waive
    U  a kind of unit             C  convoy      B  build       V  via, or by convoy
    -  move                       H  hold        D  disband     ~  nothing between two names

Filler words and nationalities leave no trace. For example:

    Text                                          Shape      Action
    A Par - Bur                                   UN-N       move
    Move the army in Paris to Burgundy            -UN-N      move
    par bur                                       N-N        move
    A Lon - Eng - Bel                             UN-N-N     move
    A Lon - Bel via Eng                           UN-NVN     move
    F Mid-Atlantic - Spain (south coast)          UN-N       move
    Hold Paris                                    HN         hold
    Lyons supports Marseilles                     NSN        support
    A Mar S French Army Paris -> Burgundy         UNSUN-N    support
    F Eng C Lon - Bel                             UNCN-N     convoy
    A Bur retreats to Gascony                     UNRN       retreat
    Build F Bre                                   BUN        build
    F Bre                                         UN         None
    Par-Bur Mar-Spa                               N-N~N-N    None

The grammar of orders is then a regular expression over shapes. To accept a new word, add it to
`_KEYWORDS_BY_PART`. To accept a new word order, add it to `_SHAPES_BY_ACTION`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.plain_text import plain
from warroom.diplomacy.model.orders import Action

_NAME = "N"
_UNIT = "U"
_MOVE = "-"
_VIA = "V"
_GAP = "~"
# These parts exist only while an order is being parsed, and never reach its shape.
_FILLER = ""
_COAST = "/"
_OPEN_NAME = "n"  # A name that the next word may continue.

_KEYWORDS_BY_PART = {
    "U": "a f army fleet armies fleets",
    "-": "- to into m move moves moving attack attacks attacking goes go sails marches",
    "S": "s sup supp sups support supports supporting",
    "C": "c convoy convoys convoying conv transports",
    "H": "h hold holds holding stand stands standing stay stays remains xxx",
    "R": "r retreat retreats retreating ret",
    "B": "b build builds built",
    "D": "d disband disbands remove removes destroy destroys otb",
    "W": "waive waives waived",
    "V": "via",
    _FILLER: "the an in at on of from my please unit place",
}
_PART_BY_KEYWORD = {
    keyword: part for part, keywords in _KEYWORDS_BY_PART.items() for keyword in keywords.split()
}

# The first action with a pattern that matches the whole shape wins.
_SHAPES_BY_ACTION: dict[Action, list[str]] = {
    "move": [
        "-?U?NV?(?:-N)+(?:VN*)?",  # A Par - Bur; A Lon - Eng - Bel; A Lon - Bel via Eng
        "U?N-VN",  # A Lon moves by convoy Bel
        "U?NC-?N",  # A Lon convoy to Bel
    ],
    "hold": [
        "U?NH",  # A Par H
        "HU?N",  # Hold Paris
    ],
    "support": [
        "U?N-?SU?NH?",  # A Mar S A Par; A Mar to support Paris to hold
        "U?N-?SU?NV?(?:-N)+V?",  # A Mar S A Par - Bur
    ],
    "convoy": [
        "U?N-?CU?N(?:-N)+V?",  # F Eng C A Lon - Bel
    ],
    "retreat": [
        "U?NRN",  # A Bur R Gas
        "RU?N-N",  # Retreat Bur to Gas
    ],
    "disband": [
        "U?NR?D",  # A Bur D; A Bur retreats off the board
        "DU?N",  # Remove F Ion
        "RU?N",  # R F Ion, where R stands for remove
        "U?NR",  # F Ion R
    ],
    "build": [
        "BU?N",  # Build F Bre
        "U?NB",  # F Bre B
    ],
    "waive": [
        "B?WB?U?N?",  # Waive; Build waived; Waive build A Par
    ],
}

_COMPASS_POINT = "(n|s|e|w)(?:orth|outh|ast|est)?"
_COAST_SPELLING = re.compile(
    # `(south coast)`, `(s.c.)` or `/sc`, but not the beginning of a remark such as `(s of it)`.
    rf"[(/] ?{_COMPASS_POINT}[ .]*(?:c|coast)?\.? ?(?:\)|\b(?![a-z ]*\)))"
    # `south coast`
    rf"|\b{_COMPASS_POINT}[ .-]+coast\b"
    # `sc` or `s.c`
    r"|\b([nsew])\.?c\b"
)
_COAST_SUFFIXES = ("nc", "sc", "ec", "wc")
_BY_CONVOY = re.compile(r"\b(?:via|by) (?:convoy|sea|c\b)|\bconvoyed\b")
# A coast such as `/s`, a word, or an arrow such as `-`, `->` or `==>`.
_TOKEN = re.compile(r"/[nsew]|[a-z0-9_]+|[-=>]+")
# A move word that adds nothing: all but the last in `moves to`, and `to hold` or `retreats to`.
_REDUNDANT_MOVE = re.compile(r"-+(?=[-HD])|(?<=R)-")
_MOST_TOKENS = 40
_MOST_TOKENS_IN_A_NAME = 6


class Name(NamedTuple):
    """A place as it is written, such as `st pete`.

    `coast` is the coast written after it, such as `SC`. `kind` is the kind of unit written before
    it, `A` or `F`. Each is empty if the order has none.
    """

    text: str
    coast: str = ""
    kind: str = ""


class Wording(NamedTuple):
    """The parsed words of an order: its shape, and a `Name` for each `N` in that shape."""

    shape: str
    names: list[Name]

    @property
    def action(self) -> Action | None:
        """The action that the shape stands for, or None if it is not the shape of an order."""
        return _action_of(self.shape)

    @property
    def by_convoy(self) -> bool:
        """True if a move asks for a convoy.

        A route is one way of asking for a convoy, and is otherwise ignored (DATC 4.A.6).
        """
        return len(self.names) > 2 or "V" in self.shape or "C" in self.shape

    def split_route(self) -> tuple[list[Name], list[Name]]:
        """Separate the names that an `Order` needs from those of a convoy's route.

        The first list has the unit, then any unit that it supports or convoys, then any
        destination. In `A Lon - Eng - Bel` and `A Lon - Bel via Eng`, the route is `Eng`.
        """
        before_via, after_via = self.names, []
        if "-NVN" in self.shape:
            via = self.shape.index("NVN") + 1
            number_before = self.shape[:via].count("N")
            before_via, after_via = self.names[:number_before], self.names[number_before:]

        number_of_units = 2 if self.action in ("support", "convoy") else 1
        units = before_via[:number_of_units]
        path = before_via[number_of_units:]
        return units + path[-1:], path[:-1] + after_via


@lru_cache(maxsize=1024)
def _action_of(shape: str) -> Action | None:
    for action, patterns in _SHAPES_BY_ACTION.items():
        if re.fullmatch("|".join(patterns), shape):
            return action
    return None


def wording(text: str, names: Names) -> Wording:
    """Parse the text of one order. Any text has a wording, though it may have no `action`."""
    builder = _WordingBuilder(names)
    for part, word in _parts(_tokens(text, names), names):
        builder.add(part, word)
    return builder.finish()


def _coast_token(coast: re.Match[str]) -> str:
    # Each spelling of a coast has its own group for the compass point.
    compass_point = coast[1] or coast[2] or coast[3]
    return f" /{compass_point} "


def _tokens(text: str, names: Names) -> list[str]:
    """Split `F MAO -> Spa (south)` into `f`, `mao`, `-`, `spa` and `/s`."""
    text = _COAST_SPELLING.sub(_coast_token, plain(text, names))
    text = _BY_CONVOY.sub(" via ", text)
    text = text.replace("off the board", "otb")
    tokens = _TOKEN.findall(text)[:_MOST_TOKENS]
    return [_MOVE if token[0] in "-=>" else token for token in tokens]


def _parts(tokens: list[str], names: Names) -> Iterator[tuple[str, str]]:
    """Yield each part of an order, with its text."""
    index = 0
    while index < len(tokens):
        length = 0
        if tokens[index] not in _PART_BY_KEYWORD:
            ahead = tokens[index : index + _MOST_TOKENS_IN_A_NAME]
            length = names.phrase_length(ahead, _PART_BY_KEYWORD)

        if length:
            words = [token for token in tokens[index : index + length] if token != "-"]
            yield _NAME, " ".join(words)
            index += length
        else:
            yield from _parts_of_token(tokens, index, names)
            index += 1


def _parts_of_token(tokens: list[str], index: int, names: Names) -> list[tuple[str, str]]:
    """List the parts that one token stands for, with their texts. Most stand for one."""
    token = tokens[index]
    # A name is expected at the start of an order, as it is after a move.
    previous = tokens[index - 1] if index > 0 else _MOVE
    following = tokens[index + 1] if index + 1 < len(tokens) else ""

    if token.startswith("/"):
        return [(_COAST, token.removeprefix("/"))]
    if token == "a" and following in ("army", "fleet"):
        # This is the article in `Build a fleet`.
        return []
    if token in _PART_BY_KEYWORD:
        if _is_keyword_used_as_name(token, previous, names):
            return [(_OPEN_NAME, token)]
        return [(_PART_BY_KEYWORD[token], token)]
    if token.endswith(_COAST_SUFFIXES) and names.has_split_coast(token[:-2]):
        # `spasc` is `spa` and `/s`.
        return [(_OPEN_NAME, token[:-2]), (_COAST, token[-2])]
    if names.is_nationality(token, before_unit=_PART_BY_KEYWORD.get(following) == _UNIT):
        return []
    return [(_OPEN_NAME, token)]


def _is_keyword_used_as_name(keyword: str, previous: str, names: Names) -> bool:
    """True if a keyword stands for a place, given the token before it."""
    if keyword == "xxx" and previous == _MOVE:
        # `A Par xxx` holds, but `A Par - xxx` is a move that was never filled in.
        return True
    # A board may have a province called `SUP` or `RET`. After another name, the word is a verb.
    return len(keyword) > 1 and previous in _PART_BY_KEYWORD and names.is_exact(keyword)


class _WordingBuilder:
    """Builds a Wording from the parts of an order, from left to right."""

    def __init__(self, names: Names) -> None:
        self._board_names = names
        self._shape = ""
        self._names: list[Name] = []
        self._kind_of_next_name = ""

    def add(self, part: str, word: str) -> None:
        """Take the next part, whose text is `word`."""
        if part == _COAST:
            self._add_coast(word)
        elif part in (_NAME, _OPEN_NAME):
            self._add_name(part, word)
        else:
            self._shape += part
            if part == _UNIT:
                self._kind_of_next_name = word[0].upper()

    def _is_after_name(self) -> bool:
        return self._shape.endswith((_NAME, _OPEN_NAME))

    def _add_coast(self, compass_point: str) -> None:
        """Give the last name a coast, which also ends it. A coast anywhere else is ignored."""
        if self._is_after_name():
            self._names[-1] = self._names[-1]._replace(coast=f"{compass_point.upper()}C")
            self._shape = self._shape[:-1] + _NAME

    def _add_name(self, part: str, word: str) -> None:
        if word in ("sea", "ocean") and self._shape.endswith(_NAME):
            # Players write `Western Mediterranean Sea` whether or not the board does.
            return
        if part == _OPEN_NAME and self._continues_last_name(word):
            last = self._names[-1]
            self._names[-1] = last._replace(text=f"{last.text} {word}")
            return

        # The seas after `via` are a list, which needs nothing between its names.
        if self._is_after_name() and _VIA not in self._shape:
            self._shape += _GAP
        self._shape += part
        self._names.append(Name(word, kind=self._kind_of_next_name))
        self._kind_of_next_name = ""

    def _continues_last_name(self, word: str) -> bool:
        """True for the second word of `norh sea`, but not of `par bur`, which is two names."""
        if not self._shape.endswith(_OPEN_NAME):
            return False
        is_exact = self._board_names.is_exact
        return not (is_exact(self._names[-1].text) and is_exact(word))

    def finish(self) -> Wording:
        """Return the wording of all the parts that were added."""
        shape = self._shape.replace(_OPEN_NAME, _NAME)
        shape = _REDUNDANT_MOVE.sub("", shape)
        # Two names side by side are a move. If the text has another move, it may be two orders.
        if shape.count(_GAP) == 1 and "N-N" not in shape:
            shape = shape.replace(_GAP, _MOVE)
        return Wording(shape, self._names)
