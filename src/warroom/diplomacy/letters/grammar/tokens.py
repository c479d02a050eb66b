"""Splitting a line into lower-case words and signs, without turning decoration into words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from warroom.diplomacy.letters.names import Names
from warroom.text.characters import to_ascii

# Any run of dashes and arrows becomes this token.
DASH = "-"
# A cross, a backward arrow or a question mark in any form becomes this token.
QUERY = "?"
# `#` or `//` after a space becomes this token.
COMMENT = "#"

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_RIGHT_ARROWS = "\u2192\u21d2\u2794\u279c\u27a1\u27f6"
_SIGNS_OF_DOUBT = (
    "\N{CROSS MARK}\N{NEGATIVE SQUARED CROSS MARK}\N{BALLOT X}\N{HEAVY BALLOT X}\N{NO ENTRY}"
    "\N{NO ENTRY SIGN}\N{BLACK QUESTION MARK ORNAMENT}\N{WHITE QUESTION MARK ORNAMENT}"
    "\N{THINKING FACE}\N{THUMBS DOWN SIGN}\N{INVERTED QUESTION MARK}\N{NOT EQUAL TO}"
    "\N{LEFTWARDS ARROW}\N{LEFTWARDS BLACK ARROW}\N{RIGHTWARDS ARROW WITH STROKE}"
)
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys(_DASHES + _RIGHT_ARROWS, DASH)
    | dict.fromkeys(_SIGNS_OF_DOUBT, QUERY)
    | {"\N{RIGHT SINGLE QUOTATION MARK}": "'", "[": "(", "]": ")"}
)
# Whatever this does not match is decoration.
_TOKEN = re.compile(
    r"""
      (?P<initials> (?<![\w.]) (?:[A-Z]\.){1,3} [A-Z] (?!\w) )
    | (?P<word>    [^\W_]+ (?:['_][^\W_]+)* )
    | (?P<smiley>  (?<!\S) [:;]-?[()DPp] (?!\S) )
    | (?P<query>   <[-=]+>? | != | \?+ )
    | (?P<dash>    [-=>]+ )
    | (?P<comment> (?<!\S) (?:\#(?!\d)|//) )
    | (?P<stop>    (?<!!) !+ (?=\s+\w) )
    | (?P<sign>    [,;:.()/&+|] )
    """,
    re.VERBOSE,
)
_TOKEN_OF_GROUP = {"query": QUERY, "dash": DASH, "comment": COMMENT, "stop": "."}
# Unicode's Latin letters. The gaps are the signs for multiplication and division.
_LATIN_WORD = "[a-z0-9\xdf-\xf6\xf8-\u02af]+"


class Token(NamedTuple):
    """A word in lower-case ASCII, or a sign. `start` is its index in the line."""

    text: str
    start: int


# Several stages look at the same line.
@lru_cache(maxsize=256)
def split_tokens(line: str, names: Names) -> tuple[Token, ...]:
    """Split `F Øresund → Malmö ✔` into `f`, `oresund`, `-` and `malmo`.

    Emoji, quotation marks and words in other alphabets are left out. Transliterating them would
    make a name out of a greeting in Cyrillic, and a move out of a `»`.
    """
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line)
    tokens = []
    for match in _TOKEN.finditer(line.translate(_PLAIN_SIGNS)):
        if match.lastgroup == "initials":
            tokens += _initials(match, names)
        elif match.lastgroup == "word":
            for word in _plain_words(match[0], names):
                tokens.append(Token(word, match.start()))
        elif match.lastgroup != "smiley":
            tokens.append(Token(_TOKEN_OF_GROUP.get(str(match.lastgroup), match[0]), match.start()))
    return tuple(tokens)


def _initials(match: re.Match[str], names: Names) -> list[Token]:
    """Return one token for a name such as `M.A.O`, or else one for each letter and full stop."""
    written = match[0].lower()
    if names.is_exact(word := written.replace(".", "")):
        return [Token(word, match.start())]
    return [Token(sign, index) for index, sign in enumerate(written, match.start())]


def _plain_words(written: str, names: Names) -> list[str]:
    """Reduce a word to ASCII. Letters that have no place in ASCII divide it."""
    word = written.lower().removesuffix("'s").replace("'", "")
    if word.isascii():
        return [word]

    decomposed = unicodedata.normalize("NFKD", word)
    word = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    word = re.sub(_LATIN_WORD, lambda latin: _as_on_the_board(latin[0], names), word)
    return re.findall("[a-z0-9]+", word)


def _as_on_the_board(word: str, names: Names) -> str:
    """Transliterate a word if that makes it a name on the board, or the beginning of one."""
    if not any(letter.isascii() for letter in word):
        # A lone `ø` or `æ` is more likely a symbol than the beginning of a name.
        return word
    spelling = to_ascii(word).lower()
    return spelling if names.is_beginning_of_a_name(spelling) else word
