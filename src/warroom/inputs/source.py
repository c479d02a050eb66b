"""The content of one record, before its format is known."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from warroom.inputs.decoding import TEXT_ENCODINGS, decode
from warroom.text.lines import visible_lines

# An object, or a list of objects or lists. `[[Title]]` is a wiki's link, and not a list.
_JSON_START = re.compile(
    rb"""(?:\xef\xbb\xbf)?\s*+(\{\s*+(["'}]|$)|\[\s*+(\{|\[(?!\s*[A-Za-z])))"""
)
_MAIL_START = r"\s*+(?:From |[A-Za-z][\w-]*:\s)"
_SAMPLE_SIZE = 4096
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def starts_like_json(data: bytes) -> bool:
    """True if the bytes begin as JSON in UTF-8 does."""
    return _JSON_START.match(data) is not None


def to_utf8(text: str) -> bytes:
    """Encode any `str`, even one that holds half of a surrogate pair."""
    return text.encode("utf-8", "surrogatepass")


@dataclass(frozen=True)
class Source:
    """One record as it was saved: a whole file, or one line of a file with a record a line.

    `content` is a `str` if the caller gave text, and then it is never decoded. `line` is the line
    number in a file with a record a line. A record that is kept as several files in a folder has
    no content; `parts` has the paths of its files, and `folder_format` is their format's name.
    The first of the records on lines has any text that is `above` it in the file, in UTF-8.
    A game that was cut out of a text with several games has the `first_line` on which it began.
    """

    file: str
    content: bytes | str
    line: int | None = None
    parts: tuple[str, ...] = ()
    folder_format: str | None = None
    encodings: tuple[str, ...] = TEXT_ENCODINGS
    above: bytes = b""
    first_line: int | None = None

    @cached_property
    def data(self) -> bytes:
        """The bytes as they were saved, in any encoding. Text that was given is in UTF-8."""
        if isinstance(self.content, str):
            return to_utf8(self.content)
        return self.content

    @cached_property
    def text(self) -> str:
        """The decoded text, with its own line ends and any terminal codes."""
        if isinstance(self.content, str):
            return self.content.removeprefix("\ufeff")
        return decode(self.content, self.encodings)

    @cached_property
    def lines(self) -> list[str]:
        """The lines that a person would see. Do not change the list."""
        return visible_lines(self.text)

    @cached_property
    def is_json(self) -> bool:
        """True if the content begins like JSON. It may still be broken further on."""
        # JSON is UTF-8 by its standard, so it seldom has to be decoded.
        if self.line is not None or starts_like_json(self.data):
            return True
        return starts_like_json(to_utf8(self.text[:_SAMPLE_SIZE]))

    @property
    def is_png(self) -> bool:
        """True if the content begins as a PNG does."""
        return isinstance(self.content, bytes) and self.content.startswith(PNG_SIGNATURE)

    @property
    def may_be_mail(self) -> bool:
        """True if the text begins with something like a header."""
        if self.is_png or self.is_json:
            return False
        return re.match(_MAIL_START, self.text) is not None

    @property
    def is_text(self) -> bool:
        """False for a binary file. Text may have a stray NUL, or be padded with them."""
        sample = self.text[:_SAMPLE_SIZE]
        if "\0" not in sample:
            return True
        sample = sample.rstrip("\0")
        unusual = re.findall(r"[^\t\n\r -~]", sample)
        return len(unusual) < len(sample) / 5

    def with_encodings(self, encodings: tuple[str, ...]) -> "Source":
        """The same content, to be decoded as one of these encodings."""
        # ASCII reads the same in all of them, and decoding a long file again takes time.
        if encodings == self.encodings or self.text.isascii():
            return self
        return replace(self, encodings=encodings)

    def cleaned(self) -> "Source | None":
        """The text without terminal codes and no-break spaces, or None if it has neither."""
        if not self.is_text:
            return None
        if "\x1b" not in self.text and "\xa0" not in self.text:
            return None
        return Source(self.file, "\n".join(self.lines), self.line)
