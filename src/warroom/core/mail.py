"""The text of saved mails, as a mailer would show it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from warroom.core.decoding import visible_lines
from warroom.core.sources import Source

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


def _decoded(file: str, data: bytes) -> list[str] | None:
    from email import message_from_bytes, policy

    if not re.match(rb"\s*(?:[\w-]+:|From )", data) or not is_encoded(data):
        return None
    try:
        mail = message_from_bytes(data.lstrip(), policy=policy.default)
        body, subject = mail.get_body(("plain",)), str(mail.get("subject", ""))
    except (ValueError, LookupError, AttributeError, RecursionError):
        return None
    payload = body.get_payload(decode=True) if body else None
    if not isinstance(payload, bytes):
        return None
    return visible_lines(f"Subject: {subject}\n\n{Source(file, payload).text}")


def texts(source: Source) -> Iterator[Text]:
    """One for each mail of a file that has encoded mails, or else one for the whole file."""
    if not is_encoded(source.data):
        yield Text(1, source.lines, False)
        return
    first = 1
    for data in filter(None, _START.split(source.data)):
        lines = _decoded(source.file, data)
        yield Text(first, lines or Source(source.file, data).lines, lines is not None)
        first += len(data.splitlines())
