"""Bytes to text, as people's editors, mailers and terminals save it."""

import codecs
import re

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ASCII = bytes(range(128))
_DOS_ART = bytes([*range(0xB0, 0xE0), 0xFF])
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_UNSEEN = re.compile("\x1b\\[[0-9;?]*[A-Za-z]|[\x0c\x1a\u200b-\u200f\u2060\ufeff]")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, if a file that begins with `head` is in one of them."""
    for mark, encoding in _WIDE_MARKS:
        if head.startswith(mark):
            return encoding
    # With no mark, mostly Latin text has a zero in every other byte.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) * 0.4 and min(even, odd) < len(head) * 0.05:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """UTF-8 if it is that; else code page 437 if it has DOS box art; else Windows-1252."""
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        high = data.translate(None, _ASCII)
    if len(high.translate(None, _DOS_ART)) * 4 > len(high):
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            pass
    return data.decode("cp437")


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def visible_lines(text: str) -> list[str]:
    """The lines as a reader sees them: no colour codes, unseen marks or special spaces."""
    return split_lines(_WIDE_SPACE.sub(" ", _UNSEEN.sub("", text)))
