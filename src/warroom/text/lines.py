"""Splitting text into the lines that a person would see."""

import re

# The codes with which a program sets a terminal's colour, cursor, title or character set.
TERMINAL_CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[()][0-9A-Z]|[=>78])"
# Also NUL, form feed, DOS's end-of-file mark, zero-width characters and byte-order marks.
_INVISIBLE = TERMINAL_CODE + "|[\0\x0c\x1a\u200b-\u200f\u2060\ufeff]"
_INVISIBLE_ASCII = "\0\x0c\x1a\x1b"
_SPECIAL_SPACE = "[\xa0\u2000-\u200a\u202f]"


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF or CR, and at the CR CR LF of a file that was converted twice."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def visible_lines(text: str) -> list[str]:
    """The lines of a text without terminal codes, invisible characters or special spaces."""
    if not text.isascii():
        text = re.sub(_INVISIBLE, "", text)
        text = re.sub(_SPECIAL_SPACE, " ", text)
        text = text.replace("\u2028", "\n")
    elif any(character in text for character in _INVISIBLE_ASCII):
        text = re.sub(_INVISIBLE, "", text)
    # Word processors write a soft line break as a vertical tab.
    return split_lines(text.replace("\v", "\n"))
