"""The headers that a mail program shows above a mail, and the mails that were pasted with them."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from warroom.diplomacy.letters.envelope.times import parse_time
from warroom.diplomacy.letters.message import Line

# In each language, the names of the fields below. mail-parser-reply has patterns for these, but
# they do not tell the fields apart, and take `A: Con - Bul` for the Italian `To:`.
_FIELDS = ("from", "sent", "to", "subject", "date", "other")
_LANGUAGES = (
    "from, sent, to, subject, date, cc|bcc|reply-to|importance|attachments|organization",
    "von, gesendet, an, betreff, datum, cc|kopie|organisation",
    "od, odesláno, komu, předmět, datum, kopie",
    "fra, sendt, til, emne, dato, cc|kopi|vedhæftet",
    "de, enviado|enviado el|enviada em, para, asunto|assunto, fecha|data, cc",
    "de, envoyé, à|pour, objet|sujet, date, cc",
    "da, inviato, a, oggetto, data, cc",
    "van, verzonden, aan, onderwerp, datum, cc",
    "od, wysłano|wysłane, do, temat, data, dw",
    "från, skickat, till, ämne, datum, kopia",
    "差出人, 送信日時, 宛先, 件名, 日付, cc",
    "보낸 사람|보낸사람, 보낸 날짜|보낸날짜, 받는 사람|받는사람, 제목, 날짜, 참조",
    "发件人, 发送时间, 收件人, 主题, 日期, 抄送",
)
_FIELDS_BY_NAME = [
    {
        name: field
        for field, names in zip(_FIELDS, language.split(", "), strict=True)
        for name in names.split("|")
    }
    for language in _LANGUAGES
]
_ENGLISH = _FIELDS_BY_NAME[0]
# `From: Cleo`, `*From:* Cleo` or `De : Cleo`
_HEADER = re.compile(r"[\s*]{0,20}([^:\uff1a*]{1,14})\*{0,2}[:\uff1a]\*{0,2}(.*)")
_ADDRESS = r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)*"
_REPLY_PREFIX = r"(?i)(?:(?:re|fwd?|aw|wg|sv|vs|tr|rv|odp|antw) ?: *)+"
_LONGEST_HEADER = 500


class Headers(NamedTuple):
    """The value of each field in a block of headers, and the number of lines in the block."""

    fields: dict[str, str]
    length: int

    @property
    def sender(self) -> str | None:
        return person(self.fields.get("from", ""))

    @property
    def recipient(self) -> str | None:
        return person(self.fields.get("to", ""))

    @property
    def subject(self) -> str:
        return self.fields.get("subject", "")

    @property
    def time(self) -> datetime | None:
        return parse_time(self.fields.get("date") or self.fields.get("sent", ""))

    @property
    def is_certain(self) -> bool:
        """False for `From: England` and `To: France` alone, which may be the heading of press."""
        if "from" not in self.fields or len(self.fields) < 2:
            return False
        return "@" in self.fields["from"] or not self.fields.keys() <= {"from", "to"}


def person(header: str) -> str | None:
    """The lower-case address in a header such as `From`, or else the name."""
    header = header[:_LONGEST_HEADER]
    # The address follows the name, which may look like one.
    addresses: list[str] = re.findall(_ADDRESS, header)
    if addresses:
        return addresses[-1].lower().strip("'")
    return header.strip(' "') or None


def _split_header(line: Line) -> tuple[str, str]:
    header = _HEADER.match(line.text)
    return (header[1].strip().lower(), header[2].strip()) if header else ("", "")


def _block(lines: Sequence[Line], start: int, language: dict[str, str]) -> Headers:
    fields: dict[str, str] = {}
    names = set()
    end = start
    while end < len(lines):
        name, value = _split_header(lines[end])
        if name not in language or name in names:
            break
        names.add(name)
        end += 1
        # A list of addresses may be wrapped.
        while end < len(lines) and value.endswith((",", ";", "<")) and "@" in lines[end].text:
            if _split_header(lines[end])[0] in language or len(value) > _LONGEST_HEADER:
                break
            value += lines[end].text.strip()
            end += 1
        fields[language[name]] = value
    return Headers(fields, end - start)


def headers_at(lines: Sequence[Line], index: int) -> Headers | None:
    """The block of a mail's headers that begins at `lines[index]`, if one does."""
    name, _ = _split_header(lines[index])
    if not name:
        return None
    blocks = [_block(lines, index, language) for language in _FIELDS_BY_NAME if name in language]
    blocks += _double_spaced_blocks(lines, index, name)
    certain = [block for block in blocks if block.is_certain]
    return max(certain, key=lambda block: block.length, default=None)


def _double_spaced_blocks(lines: Sequence[Line], index: int, name: str) -> Iterator[Headers]:
    """Yield the blocks with a blank line after each header, as pasting from Outlook leaves them."""
    end = index + 1
    while end < min(index + 2 * len(_FIELDS), len(lines)) and not lines[end].text.strip():
        end += 2
    for language in _FIELDS_BY_NAME:
        if name in language:
            block = _block(lines[index:end:2], 0, language)
            # Two such lines may be a mail's only header and the first line of its text.
            if len(block.fields) > 2:
                yield Headers(block.fields, 2 * block.length - 1)


def headers_at_top(lines: Sequence[Line], index: int) -> Headers | None:
    """Like `headers_at`, for the first line of a file, where a subject or an address is enough."""
    block = _block(lines, index, _ENGLISH)
    has_address = "@" in block.fields.get("from", "")
    if has_address or "subject" in block.fields or block.fields.keys() >= {"from", "to"}:
        return headers_at(lines, index) or block
    return headers_at(lines, index)


def headers_like(first: Headers, lines: Sequence[Line], index: int) -> Headers | None:
    """Like `headers_at`, in a file whose `first` mail shows how few headers the others need."""
    block = _block(lines, index, _ENGLISH)
    is_alike = block.fields.keys() == first.fields.keys() and block.recipient == first.recipient
    return block if is_alike and block.sender else headers_at(lines, index)


def is_next_mail(above: Headers, below: Headers) -> bool:
    """True if `below` begins another mail that was pasted, and not the old mail under a reply."""
    is_later = above.time and below.time and below.time > above.time
    if is_later and below.sender == above.sender:
        return True
    if below.sender == above.recipient or below.recipient == above.sender:
        return False
    if "sent" in below.fields and "date" in above.fields:
        # The two were written by different programs.
        return False

    is_reply = re.match(_REPLY_PREFIX, above.subject)
    if below.sender == above.sender:
        is_alike = below.fields.keys() == above.fields.keys() and below.recipient == above.recipient
        return is_alike and not is_reply
    return not (is_reply and above.subject[is_reply.end() :] == below.subject)
