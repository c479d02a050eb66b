"""Telling the words beside a picture from the picture's own strokes."""

import re
from typing import TypeAlias

from warroom.asciimap.parse.text_grid import MARGIN_CHARACTERS, margin

# The columns that a caption covers.
Caption: TypeAlias = range

_LETTER = r"[^\W\d_]"
_LETTER_BUT_X = r"[^\W\d_xX]"
# Two letters together. `XX` does not count, because it may be two crossings.
_WORD = re.compile(f"{_LETTER_BUT_X}{_LETTER}|{_LETTER}{_LETTER_BUT_X}")

# Words with single spaces between them: `North America (5) - held`. `\0` is a cell of a box.
# The pattern is left uncompiled because most pictures have no captions.
_CAPTION = r"""(?x)
    (?<![^ ])                       # at the start of the row or after a space,
    [\w("'] [^ \0]*                 # a first word,
    (?:
        [ ] (?:-[ ])?               # then a space or a spaced dash
        [^ \0|/\\+-] [^ \0]*        # and a word that does not begin like a stroke,
    )*
    (?![^ ])                        # up to a space or the end of the row
"""


def has_word(text: str) -> bool:
    """True if the text has two letters together, which no line of a picture does."""
    return _WORD.search(text) is not None


def find_captions(text: str) -> list[Caption]:
    """Find the captions in a row from which the boxes have been taken."""
    if not has_word(text):
        return []
    unquoted = " " * margin(text) + text.lstrip(MARGIN_CHARACTERS)
    return [
        range(match.start(), match.end())
        for match in re.finditer(_CAPTION, unquoted)
        if has_word(match.group())
    ]


def is_in_caption(column: int, captions: list[Caption]) -> bool:
    """True if one of a row's captions covers this column."""
    return any(column in caption for caption in captions)


def only_captions(text: str, captions: list[Caption]) -> str:
    """A row with its margin and its captions in their columns, and everything else blanked out."""
    kept = text[: margin(text)]
    for caption in captions:
        kept = kept.ljust(caption.start) + text[caption.start : caption.stop]
    return kept
