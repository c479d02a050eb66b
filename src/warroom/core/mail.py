"""The text of saved mails, as a mailer would show it."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from warroom.core.decoding import file_text, visible_lines
from warroom.core.sources import Source, sources

_ENCODED = re.compile(rb"(?im)^content-(?:type: *multipart|transfer-encoding: *(?:quoted|base64))")
# In an mbox, each mail begins so. `mailbox` would want a path, and this may be a stream.
_ENVELOPE = rb"^(?=From \S.*\r?\n[\w-]+:)"
# One that was pasted below another begins with its headers.
_HEADERS = (
    rb"(?:(?<=\n\n)|(?<=\n\r\n))(?=(?:From|To|Subject|Date|Received|Return-Path):.*\n"
    rb"(?:[\w-]+:.*\n|[ \t].*\n){0,99}?Content-)"
)
_START = re.compile(_ENVELOPE + b"|" + _HEADERS, re.MULTILINE)


class Text(NamedTuple):
    """`first` is its first line in the file. Decoded lines have no numbers of their own."""

    first: int
    lines: list[str]
    is_decoded: bool

    def number(self, index: int) -> int:
        return self.first + index * (not self.is_decoded)


def is_encoded(data: bytes) -> bool:
    return b"ontent-" in data.lower() and _ENCODED.search(data) is not None


def _opened(data: bytes) -> tuple[str, list[bytes], list[bytes]] | None:
    """An encoded mail's subject, its plain texts, and its other attachments."""
    from email import message_from_bytes, policy

    if not re.match(rb"\s*(?:[\w-]+:|From )", data) or not is_encoded(data):
        return None
    plain: list[bytes] = []
    others: list[bytes] = []
    try:
        mail = message_from_bytes(data.lstrip(), policy=policy.default)
        for part in mail.walk():
            kind, payload = part.get_content_type(), part.get_payload(decode=True)
            if isinstance(payload, bytes) and kind != "text/html":
                (plain if kind == "text/plain" else others).append(payload)
        return str(mail.get("subject", "")), plain, others
    except (ValueError, LookupError, AttributeError, RecursionError):
        return None


def _decoded(data: bytes) -> list[str] | None:
    subject, plain, _ = _opened(data) or ("", [], [])
    parts = (file_text(part, is_from_dos=False) for part in plain)
    return visible_lines("\n\n".join([f"Subject: {subject}", *parts])) if plain else None


def lines(source: Source) -> list[str]:
    """Those of all its texts."""
    return [line for text in texts(source) for line in text.lines]


def contents(source: Source) -> Iterator[Source]:
    """What encoded mails hold: all their text as one, and then each other attachment."""
    name = f"{source.file} (decoded)"
    yield Source(name, "\n".join([*lines(source), ""]).encode("utf-8", "surrogatepass"))
    for _, _, others in filter(None, map(_opened, _START.split(source.data))):
        yield from (next(sources(io.BytesIO(data), name)) for data in others)


def texts(source: Source) -> Iterator[Text]:
    """One for each mail of a file that has encoded mails, or else one for the whole file."""
    if not is_encoded(source.data):
        yield Text(1, source.lines, False)
        return
    first = 1
    for data in filter(None, _START.split(source.data)):
        decoded = _decoded(data)
        yield Text(first, decoded or Source(source.file, data).lines, decoded is not None)
        first += len(data.splitlines())
