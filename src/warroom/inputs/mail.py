"""The text of saved mails, as a mail program would show it."""

import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from warroom.inputs.decoding import decode
from warroom.inputs.files import open_source
from warroom.inputs.source import Source, to_utf8
from warroom.text.lines import visible_lines

if TYPE_CHECKING:
    from email.message import EmailMessage

_FIRST_HEADER = rb"\s*(?:[\w-]+:|From )"
_ENCODING_HEADER = rb"(?im)^content-(?:type: *multipart|transfer-encoding: *(?:quoted|base64))"
# In an mbox, each mail begins with such a line. `mailbox` needs a path, and this may be a stream.
_ENVELOPE = rb"^(?=From \S.*\r?\n[\w-]+:)"
# A mail that was pasted below another begins with its headers.
_PASTED_HEADERS = (
    rb"(?:(?<=\n\n)|(?<=\n\r\n))(?=(?:From|To|Subject|Date|Received|Return-Path):.*\n"
    rb"(?:[\w-]+:.*\n|[ \t].*\n){0,99}?Content-)"
)
_START_OF_A_MAIL = b"(?m)" + _ENVELOPE + b"|" + _PASTED_HEADERS


class MailText(NamedTuple):
    """The lines of one mail, or of a whole file that needs no decoding.

    `first` is the number of its first line in the file. `is_decoded` is True if the lines came out
    of base64, quoted-printable or several parts, so that they are not lines of the file.
    """

    first: int
    lines: list[str]
    is_decoded: bool

    def number(self, index: int) -> int:
        """The line of the file to report for `lines[index]`."""
        if self.is_decoded:
            return self.first
        return self.first + index


class _Mail(NamedTuple):
    """One mail of a file. `charset` replaces the declared one if the file was decoded already."""

    data: bytes
    message: "EmailMessage | None"
    charset: str | None


def _has_encoding_header(data: bytes) -> bool:
    # Looking for the word is much faster than the pattern, on a long file that is not a mail.
    return b"content-" in data.lower() and re.search(_ENCODING_HEADER, data) is not None


def is_encoded(source: Source) -> bool:
    """True if the source holds a mail in base64, in quoted-printable, or in several parts."""
    return _has_encoding_header(to_utf8(source.text))


def _may_declare_charset(source: Source) -> bool:
    return not source.data.isascii() and b"charset=" in source.data.lower()


def _parse(data: bytes) -> "EmailMessage | None":
    from email import message_from_bytes, policy

    if not re.match(_FIRST_HEADER, data):
        return None
    try:
        return message_from_bytes(data.lstrip(), policy=policy.default)
    except (ValueError, LookupError, AttributeError, RecursionError):
        # The parser raises these on headers that are badly malformed.
        return None


def _split(source: Source) -> Iterator[_Mail]:
    data = source.data
    charset = None
    is_as_sent = isinstance(source.content, bytes) and data[:8] == to_utf8(source.text[:8])
    if not is_as_sent:
        # The caller gave text, or an editor saved the mail again as Unicode.
        data = to_utf8(source.text)
        charset = "utf-8"
    for mail_data in re.split(_START_OF_A_MAIL, data):
        if mail_data:
            yield _Mail(mail_data, _parse(mail_data), charset)


def _payload(part: "EmailMessage") -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _declared_charset(part: "EmailMessage | None") -> str | None:
    """The character set in a header, unless it is unknown or says nothing of bytes above 127."""
    charset = None if part is None else part.get_content_charset()
    if charset is None or charset == "us-ascii":
        return None
    try:
        b"\xff".decode(charset, "replace")
    except (LookupError, ValueError):
        return None
    return charset


def _part_text(mail: _Mail, part: "EmailMessage") -> str:
    transfer_encoding = str(part.get("content-transfer-encoding", "")).strip().lower()
    if mail.charset and transfer_encoding not in ("base64", "quoted-printable"):
        return _payload(part).decode(mail.charset, "replace")
    if _declared_charset(part):
        return str(part.get_content())
    return decode(_payload(part))


def _plain_text(mail: _Mail) -> str:
    """The whole of a mail that is not encoded, with its headers, so that lines keep their place."""
    charset = mail.charset or _declared_charset(mail.message)
    if charset and not mail.data.isascii():
        return mail.data.decode(charset, "replace")
    return decode(mail.data)


def _encoded_parts(mail: _Mail) -> "list[EmailMessage]":
    if mail.message is None or not _has_encoding_header(mail.data):
        return []
    return [part for part in mail.message.walk() if not part.is_multipart()]


def _mail_text(mail: _Mail, first: int) -> MailText:
    parts = [part for part in _encoded_parts(mail) if part.get_content_type() == "text/plain"]
    if mail.message is None or not parts:
        return MailText(first, visible_lines(_plain_text(mail)), is_decoded=False)
    paragraphs = [f"Subject: {mail.message.get('subject', '')}"]
    paragraphs += [_part_text(mail, part) for part in parts]
    return MailText(first, visible_lines("\n\n".join(paragraphs)), is_decoded=True)


def with_declared_charset(source: Source) -> Source:
    """Decode plain mails, such as 8-bit ones, by the character set that each declares."""
    if not _may_declare_charset(source):
        return source
    text = "".join(_plain_text(mail) for mail in _split(source))
    if text == source.text:
        return source
    return Source(source.file, text)


def texts(source: Source) -> Iterator[MailText]:
    """One text for each mail if any mail is encoded, or else one for the whole file."""
    if not is_encoded(source):
        yield MailText(1, with_declared_charset(source).lines, is_decoded=False)
        return
    first = 1
    for mail in _split(source):
        yield _mail_text(mail, first)
        first += len(mail.data.splitlines())


def lines(source: Source) -> list[str]:
    """The lines of all the mails in a source, one mail after another."""
    return [line for text in texts(source) for line in text.lines]


def contents(source: Source) -> Iterator[Source]:
    """What encoded mails hold: first all their text as one source, and then each attachment."""
    name = f"{source.file} (decoded)"
    yield Source(name, "\n".join(lines(source)) + "\n")
    for mail in _split(source):
        for part in _encoded_parts(mail):
            if part.get_content_type() not in ("text/plain", "text/html"):
                yield open_source(io.BytesIO(_payload(part)), name)
