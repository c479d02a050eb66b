"""Splitting a file into its saved mails, and their text as a mail program would show it."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from warroom.inputs.files import open_source
from warroom.inputs.mail_parts import SavedMail
from warroom.inputs.source import Source, to_utf8
from warroom.text.lines import visible_lines

if TYPE_CHECKING:
    from email.message import EmailMessage

_ENCODING_HEADER = (
    rb"(?im)^content-(?:type: *(?:multipart|text/html|text/plain;[^:]{0,200}format=\"?flowed)"
    rb"|transfer-encoding: *(?:quoted|base64))"
)
# A mail program does not show these headers, so a mail that has one was saved and not copied.
_HIDDEN_HEADER = (
    rb"(?:Content-[\w-]+|MIME-Version|Message-ID|Received|Return-Path|Delivered-To|In-Reply-To"
    rb"|DKIM-Signature|X-[\w-]{4,}):"
)
_SHOWN_HEADER = rb"(?:From|To|Cc|Reply-To|Subject|Date):"
# In an mbox, each mail begins with a `From` line. `mailbox` needs a path, and this may be a stream.
_HEADERS = (
    rb"(?im)^(?P<envelope>From [^\s:].*\n)?(?:" + _SHOWN_HEADER + b"|" + _HIDDEN_HEADER + rb").*\n"
    rb"(?:[\w-]+:.*\n|[ \t]+\S.*\n)*"
)
_BOUNDARY = rb'(?i)boundary="?([^"\s;]+)'
# Far more than a real mail has, and few enough for the recursion of the `email` package.
_MOST_MULTIPARTS = 200


class MailText(NamedTuple):
    """The lines of one mail, or of a whole file that needs no decoding.

    `first` is the number of its first line in the file. `is_decoded` is True if the lines came out
    of an encoding or several parts, so that they are not lines of the file.
    """

    first: int
    lines: list[str]
    is_decoded: bool

    def number(self, index: int) -> int:
        """The line of the file to report for `lines[index]`."""
        if self.is_decoded:
            return self.first
        return self.first + index


class _Decoded(NamedTuple):
    texts: list[MailText]
    attachments: list[bytes]


# Decoding is slow, and both a recogniser and a reader may ask for it.
_DECODED: WeakKeyDictionary[Source, _Decoded] = WeakKeyDictionary()


def has_encoding_header(data: bytes) -> bool:
    """True if the bytes have a header of a mail that needs decoding."""
    # Looking for the word is much faster than the pattern, on a long file that is not a mail.
    return b"content-" in data.lower() and re.search(_ENCODING_HEADER, data) is not None


def is_encoded(source: Source) -> bool:
    """True if the source holds a mail in base64, quoted-printable, HTML, flowed text or parts."""
    return has_encoding_header(to_utf8(source.text))


def _may_declare_charset(source: Source) -> bool:
    return not source.data.isascii() and b"charset=" in source.data.lower()


def _parse(data: bytes) -> "EmailMessage | None":
    from email import message_from_bytes, policy

    if data.lower().count(b"multipart/") > _MOST_MULTIPARTS:
        return None
    try:
        return message_from_bytes(data, policy=policy.default)
    except (ValueError, LookupError, AttributeError, RecursionError):
        # The parser raises these on headers that are badly malformed.
        return None


def _starts(data: bytes) -> Iterator[int]:
    """Yield the offset at which each saved mail begins."""
    end_of_parts = 0
    for headers in re.finditer(_HEADERS, data):
        has_hidden = re.search(b"(?im)^" + _HIDDEN_HEADER, headers[0])
        has_shown = re.search(b"(?im)^" + _SHOWN_HEADER, headers[0])
        if headers["envelope"]:
            is_start = True
        elif headers.start() < end_of_parts:
            # These are the headers of a part, or of a mail that is attached.
            is_start = False
        else:
            is_start = bool(has_hidden and (has_shown or headers.start() == 0))

        if is_start:
            yield headers.start()
            if boundary := re.search(_BOUNDARY, headers[0]):
                end_of_parts = data.find(b"\n--" + boundary[1] + b"--", headers.end())


def saved_mails(source: Source) -> Iterator[SavedMail]:
    """Yield any text above the first saved mail, and then each mail."""
    data = source.data
    charset = None
    is_as_sent = isinstance(source.content, bytes) and data[:8] == to_utf8(source.text[:8])
    if not is_as_sent:
        # The caller gave text, or an editor saved the mail again as Unicode.
        data = to_utf8(source.text)
        charset = "utf-8"
    data = re.sub(rb"\r\r?\n|\r", b"\n", data)

    starts = [*_starts(data), len(data)]
    above = data[: starts[0]]
    if above:
        yield SavedMail(source.file, 1, above, None, charset)
    first = above.count(b"\n") + 1
    for start, end in pairwise(starts):
        mail_data = data[start:end]
        yield SavedMail(source.file, first, mail_data, _parse(mail_data), charset)
        first += mail_data.count(b"\n")


def _mail_text(mail: SavedMail) -> MailText:
    parts = mail.texts() if has_encoding_header(mail.data) else []
    if not parts:
        return MailText(mail.first, visible_lines(mail.whole_text()), is_decoded=False)
    lines = [f"Subject: {mail.header('subject')}"]
    for part in parts:
        lines += ["", *(line for _, line in part)]
    return MailText(mail.first, lines, is_decoded=True)


def with_declared_charset(source: Source) -> Source:
    """Decode plain mails, such as 8-bit ones, by the character set that each declares."""
    if not _may_declare_charset(source):
        return source
    text = "".join(mail.whole_text() for mail in saved_mails(source))
    if text == source.text:
        return source
    return Source(source.file, text)


def _decoded(source: Source) -> _Decoded:
    if source not in _DECODED:
        decoded = _Decoded([], [])
        for mail in saved_mails(source):
            decoded.texts.append(_mail_text(mail))
            decoded.attachments.extend(mail.attachments())
        _DECODED[source] = decoded
    return _DECODED[source]


def texts(source: Source) -> list[MailText]:
    """One text for each mail if any mail is encoded, or else one for the whole file."""
    if is_encoded(source):
        return _decoded(source).texts
    return [MailText(1, with_declared_charset(source).lines, is_decoded=False)]


def lines(source: Source) -> list[str]:
    """The lines of all the mails in a source, one mail after another."""
    return [line for text in texts(source) for line in text.lines]


def contents(source: Source) -> Iterator[Source]:
    """What encoded mails hold: first all their text as one source, and then each attachment."""
    name = f"{source.file} (decoded)"
    yield Source(name, "\n".join(lines(source)) + "\n")
    for attachment in _decoded(source).attachments:
        yield open_source(io.BytesIO(attachment), name)
