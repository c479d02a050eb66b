"""Reducing what a player typed to lower-case ASCII, without turning decoration into words."""

import re
import unicodedata

from warroom.diplomacy.letters.names import Names
from warroom.text.characters import printable, to_ascii

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_RIGHT_ARROWS = "\u2192\u21d2\u2794\u279c\u27a1\u27f6"
_TO_HYPHEN = str.maketrans(dict.fromkeys(_DASHES + _RIGHT_ARROWS, "-"))
# Unicode's Latin letters. The gaps are the signs for multiplication and division.
_LATIN_WORD = "[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u02af]+"


def plain(text: str, names: Names) -> str:
    """Return the text in lower-case ASCII, with single spaces between its words.

    Accents are removed, and dashes and the usual arrows become hyphens. Any other character becomes
    `?`, which means nothing in an order. Transliterating it would make a name out of an emoji or a
    greeting in Cyrillic, and a move (`>>`) out of a `»`.

    The exception is a name in Latin letters that the board has. `F Øresund → Malmö ✔` becomes
    `f oresund - malmo ?`, because boards keep their names in ASCII.
    """
    text = printable(text)
    if not text.isascii():
        text = _without_accents(text.translate(_TO_HYPHEN))
        text = re.sub(_LATIN_WORD, lambda word: _as_on_the_board(word[0], names), text)
        text = text.encode("ascii", "replace").decode()
    return " ".join(text.lower().split())


def _without_accents(text: str) -> str:
    """Remove accents, and replace styled letters, such as full-width ones, with ordinary ones."""
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def _as_on_the_board(word: str, names: Names) -> str:
    """Transliterate a word if that makes it a name on the board, or the beginning of one."""
    if word.isascii():
        return word
    if not any(letter.isascii() for letter in word):
        # A lone `Ø` or `æ` is more likely a symbol than the beginning of a name.
        return word
    spelling = to_ascii(word).lower()
    return spelling if names.is_beginning_of_a_name(spelling) else word
