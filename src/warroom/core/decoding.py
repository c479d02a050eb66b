"""Bytes to text, as people's editors, mailers and terminals save it."""

import codecs
import re
from typing import NamedTuple

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, None),
)
_ASCII = bytes(range(128))
_PLAIN = bytes([*b"\t\n\r", *range(32, 127)])
# An apostrophe and small accented letters on Windows; mostly Greek and mathematics on DOS.
_WINDOWS_LETTERS = bytes([0x92, 0xE0, *range(0xE2, 0xF7), 0xFC])
_DOS_ART = bytes([*range(0xB0, 0xE0), 0xFF])
# A terminal's codes for colour and the cursor, for its title, and for its character set.
_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[()][0-9A-Z]|[=>78])"
_UNSEEN = re.compile(_ESCAPES + "|[\0\x0c\x1a\u200b-\u200f\u2060\ufeff]")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")


class Wrapping(NamedTuple):
    """A file's byte-order mark, and its encoding if that is UTF-16 or UTF-32."""

    mark: bytes = b""
    wide: str | None = None

    def around(self, data: bytes) -> bytes:
        """The bytes of the file again, from those that it was unwrapped to."""
        return self.mark + (data.decode().encode(self.wide) if self.wide else data)


def wrapping(head: bytes) -> Wrapping:
    """That of the file that begins with `head`."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return Wrapping(mark, encoding)
    # With no mark, mostly Latin text has a zero in every other byte.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) * 0.4 and min(even, odd) < len(head) * 0.05:
        return Wrapping(wide="utf-16-be" if even > odd else "utf-16-le")
    return Wrapping()


def is_text(head: bytes) -> bool:
    """Text may have a stray zero, or be padded with them."""
    body = head.rstrip(b"\0")
    return b"\0" not in head or len(body.translate(None, _PLAIN)) * 5 < len(body)


def decode(data: bytes, is_from_dos: bool = False) -> str:
    """UTF-8 if it is that; else code page 437 or Windows-1252, by the characters that it uses."""
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        high = data.translate(None, _ASCII)
    if is_from_dos:
        is_windows = len(high.translate(None, _WINDOWS_LETTERS)) * 2 < len(high)
    else:
        is_windows = len(high.translate(None, _DOS_ART)) * 4 > len(high)
    if is_windows:
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            pass
    return data.decode("cp437")


def file_text(data: bytes, is_from_dos: bool = True) -> str:
    """The text of a whole file, however it was saved."""
    mark, wide = wrapping(data[:4096])
    data = data.removeprefix(mark)
    return data.decode(wide, "replace") if wide else decode(data, is_from_dos)


def without_escapes(data: bytes) -> bytes:
    return re.sub(_ESCAPES.encode(), b"", data) if b"\x1b" in data else data


def split_lines(text: str) -> list[str]:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def visible_lines(text: str) -> list[str]:
    """The lines as a reader sees them: no colour codes, unseen marks or special spaces."""
    if not text.isascii():
        text = _WIDE_SPACE.sub(" ", _UNSEEN.sub("", text)).replace("\u2028", "\n")
    elif any(control in text for control in "\0\x0c\x1a\x1b"):
        text = _UNSEEN.sub("", text)
    # A word processor's soft line end.
    text = text.replace("\v", "\n")
    return split_lines(text)
