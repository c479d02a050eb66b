"""Making users' text safe to print, and measuring it."""

import re

# Control characters, characters that XML cannot hold, and marks that reorder or break a line.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def _replacement(unsafe: re.Match[str]) -> str:
    return " " if unsafe[0].isspace() else "?"


def printable(text: str) -> str:
    """Replace each character that is unsafe in a terminal. The length stays the same."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, _replacement, text)


def to_ascii(text: str) -> str:
    """Transliterate text to printable ASCII, so that `Øresund` becomes `Oresund`."""
    text = printable(text)
    if text.isascii():
        # Most text is, and importing the library would delay every map.
        return text
    from anyascii import anyascii

    return anyascii(text)


def display_width(text: str) -> int:
    """The number of terminal columns that printable text takes. A Chinese character takes two."""
    if text.isascii():
        # Most text is, and importing the library would delay every table.
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)
