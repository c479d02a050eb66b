"""The parts of one saved mail, and the lines of text in them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from warroom.inputs.decoding import decode
from warroom.inputs.flowed import unflowed
from warroom.inputs.html_text import has_struck_out_text, html_lines
from warroom.text.lines import visible_lines

if TYPE_CHECKING:
    from email.message import EmailMessage

# Lines of text, each after the number of the line of the file on which it begins.
NumberedLines: TypeAlias = list[tuple[int, str]]

_TRANSFER_ENCODINGS = ("base64", "quoted-printable")
_BODY_TYPES = ("text/plain", "text/html")


class SavedMail(NamedTuple):
    """One mail of a `file`, which begins on line `first`. Text outside a mail has no `message`.

    `charset` replaces the declared one if the file was decoded already.
    """

    file: str
    first: int
    data: bytes
    message: "EmailMessage | None"
    charset: str | None

    @property
    def is_in_mailbox(self) -> bool:
        """True if the mail begins with the `From` line of an mbox."""
        return self.data.startswith(b"From ")

    def header(self, name: str) -> str:
        """The decoded value of a header, which is empty if it is missing."""
        from email import policy

        for key, value in self.message.raw_items() if self.message else ():
            if key.lower() == name:
                # Any header is read as a subject is, because the parsers of addresses and dates
                # reject or change what is not standard.
                return str(policy.default.header_fetch_parse("subject", value)).strip()
        return ""

    def whole_text(self) -> str:
        """The mail with its headers, and with nothing decoded but its character set."""
        charset = self.charset or _declared_charset(self.message)
        if charset and not self.data.isascii():
            return self.data.decode(charset, "replace")
        return decode(self.data)

    def texts(self, types: tuple[str, ...] = _BODY_TYPES) -> list[NumberedLines]:
        """The lines of each part of one of these types. A mail that is attached is quoted."""
        if self.message is None:
            return []
        first_lines = self._first_lines(self.message)
        texts = []
        for part, is_attached_mail in _shown_parts(self.message):
            if _content_type(part) not in types:
                continue
            lines = self._lines(part, first_lines[id(part)])
            if is_attached_mail:
                lines = [(number, f"> {line}") for number, line in lines]
            texts.append(lines)
        return texts

    def names_of_other_parts(self, types: tuple[str, ...]) -> list[str]:
        """The file name, or else the type, of each part of another type. A signature is no part."""
        parts = [part for part, _ in _shown_parts(self.message)] if self.message else []
        return [
            part.get_filename() or part.get_content_type()
            for part in parts
            if _content_type(part) not in types and not _content_type(part).endswith("-signature")
        ]

    def attachments(self) -> list[bytes]:
        """The content of each part that is neither plain text nor HTML."""
        parts = _leaves(self.message) if self.message else []
        return [_payload(part) for part in parts if part.get_content_type() not in _BODY_TYPES]

    def _first_lines(self, message: "EmailMessage") -> dict[int, int]:
        """The line of the file on which the content of each part begins, by the part's `id`."""
        first_lines = {}
        number = self.first
        position = 0
        for part in _leaves(message):
            # The content follows the blank line below the headers.
            start = self.data.find(b"\n\n" + _as_saved(part), position)
            if start >= 0:
                number += self.data.count(b"\n", position, start + 2)
                position = start + 2
            first_lines[id(part)] = number
        return first_lines

    def _decoded(self, part: "EmailMessage") -> str:
        if self.charset and _transfer_encoding(part) not in _TRANSFER_ENCODINGS:
            return _payload(part).decode(self.charset, "replace")
        if charset := _declared_charset(part):
            return _payload(part).decode(charset, "replace")
        return decode(_payload(part))

    def _lines(self, part: "EmailMessage", first: int) -> NumberedLines:
        text = self._decoded(part)
        if part.get_content_type() == "text/html":
            lines = html_lines(text, self.file)
        else:
            lines = list(enumerate(visible_lines(text), 1))
        if _parameter(part, "format") == "flowed":
            lines = list(unflowed(lines, delete_space=_parameter(part, "delsp") == "yes"))

        offsets = _line_offsets(part)
        return [(first + offsets[min(number, len(offsets)) - 1], line) for number, line in lines]


def _leaves(message: "EmailMessage") -> "list[EmailMessage]":
    return [part for part in message.walk() if not part.is_multipart()]


def _payload(part: "EmailMessage") -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _transfer_encoding(part: "EmailMessage") -> str:
    return str(part.get("content-transfer-encoding", "")).strip().lower()


def _parameter(part: "EmailMessage", name: str) -> str:
    return str(part.get_param(name, "")).lower()


def _as_saved(part: "EmailMessage") -> bytes:
    if _transfer_encoding(part) in _TRANSFER_ENCODINGS:
        return str(part.get_payload()).encode("ascii", "replace")
    return _payload(part)


def _line_offsets(part: "EmailMessage") -> list[int]:
    """For each decoded line, how many lines of the part are above it. Base64 has no lines."""
    encoding = _transfer_encoding(part)
    if encoding == "base64":
        return [0]
    offsets = [0]
    for offset, line in enumerate(_as_saved(part).split(b"\n"), 1):
        if encoding != "quoted-printable" or not line.endswith(b"="):
            offsets.append(offset)
    return offsets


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


def _content_type(part: "EmailMessage") -> str:
    is_text_file = (part.get_filename() or "").lower().endswith(".txt")
    # A part that declares several parts, but lacks their boundary, is one text.
    if is_text_file or part.get_content_maintype() == "multipart":
        return "text/plain"
    return part.get_content_type()


def _shown_parts(part: "EmailMessage") -> "Iterator[tuple[EmailMessage, bool]]":
    """Yield the parts to read, each with True if it belongs to an attached mail."""
    if not part.is_multipart():
        yield part, False
        return

    children: list[EmailMessage] = part.get_payload()  # type: ignore[assignment]
    if part.get_content_type() == "multipart/alternative" and children:
        children = [max(children, key=_preference)]
    for child in children:
        for leaf, is_attached_mail in _shown_parts(child):
            yield leaf, is_attached_mail or part.get_content_maintype() == "message"


def _preference(version: "EmailMessage") -> int:
    """Rank a version of a body. Plain text is the most exact, but cannot show struck-out text."""
    parts = [part for part in _leaves(version) if part.get_content_type() in _BODY_TYPES]
    pages = [_payload(part) for part in parts if part.get_content_type() == "text/html"]
    if not any(_payload(part).strip() for part in parts):
        return 0
    if not pages:
        return 2
    return 3 if any(has_struck_out_text(page.decode("latin-1")) for page in pages) else 1
