"""Opening the files that players sent, and splitting them into messages.

This stage knows no board and no orders. It finds who wrote what and when, and which text is new.
"""

import re
from collections.abc import Iterator, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import ReadError
from warroom.diagnostics.limits import LETTER_FILE_BYTES, LETTER_FILE_LINES
from warroom.diplomacy.letters.envelope import chat, quotes
from warroom.diplomacy.letters.envelope.json_orders import without_json
from warroom.diplomacy.letters.envelope.mail_headers import (
    Headers,
    headers_at,
    headers_at_top,
    headers_like,
    is_next_mail,
    person,
)
from warroom.diplomacy.letters.envelope.markup import without_entities, without_markup
from warroom.diplomacy.letters.envelope.times import oldest_first, parse_time
from warroom.diplomacy.letters.message import Line, Message
from warroom.inputs.html_text import html_lines, is_html
from warroom.inputs.json_lines import whole_files
from warroom.inputs.mail import saved_mails
from warroom.inputs.mail_parts import SavedMail
from warroom.inputs.pictures import is_picture
from warroom.inputs.source import Source
from warroom.text.lines import visible_lines

# RTF and PDF files may be made of printable characters, and begin with these.
_DOCUMENT_SIGNATURES = ("{\\rtf", "%PDF-")
_ATTACHMENT = rb"\n(?i:content-type: *(?:image|audio|video|application)/)"
_TEXT_TYPES = ("text/plain", "text/html", "text/markdown", "application/json")


def open_messages(sources: Sequence[Source]) -> list[Message]:
    """List the messages in some files, oldest first. Every file gives at least one.

    Raises ReadError if a file is not text, or is over a limit.
    """
    messages = []
    for source in whole_files(sources):
        if not _is_mailbox_with_attachments(source):
            LETTER_FILE_BYTES.enforce(len(source.content), source.file)
        _require_text(source)
        messages += _messages_in_file(source) or [Message(source.file, "text", [], [])]
    return oldest_first(messages)


def _is_mailbox_with_attachments(source: Source) -> bool:
    """True for a file that may be long because of its photos and the like, which are not read."""
    return source.data.startswith(b"From ") and re.search(_ATTACHMENT, source.data) is not None


def _require_text(source: Source) -> None:
    if not source.is_text or is_picture(source) or source.text.startswith(_DOCUMENT_SIGNATURES):
        message = "this letter is not plain text"
        remedy = "save it as a .txt file"
        raise ReadError(Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file))


def _messages_in_file(source: Source) -> list[Message]:
    if is_html(source.text):
        page = html_lines(source.text, source.file)
        return list(_messages_in_text(source.file, [Line(*line) for line in page]))

    messages: list[Message] = []
    is_forwarded = False
    line_count = 0
    for mail in saved_mails(source):
        parts = _parts(mail)
        line_count += sum(len(part) for part in parts)
        LETTER_FILE_LINES.enforce(line_count, source.file)

        if mail.message is None:
            messages += _messages_in_text(source.file, parts[0])
        elif is_forwarded and not mail.is_in_mailbox:
            for part in parts:
                messages[-1].set_aside.extend(quotes.unquoted(line) for line in part)
        else:
            messages.append(_saved_mail(mail, parts))
        last_line = mail.data.rstrip().rpartition(b"\n")[2].decode("utf-8", "replace")
        is_forwarded = quotes.is_old_mail_marker(Line(0, last_line))
    return messages


def _parts(mail: SavedMail) -> list[list[Line]]:
    """The lines of the body and of each attached text. Text outside a mail is one part."""
    if mail.message is None:
        texts = visible_lines(mail.whole_text().removesuffix("\n"))
        return [[Line(*line) for line in enumerate(texts, mail.first)]]
    return [[Line(*line) for line in part] for part in mail.texts(_TEXT_TYPES)]


def _saved_mail(mail: SavedMail, parts: list[list[Line]]) -> Message:
    sender = person(mail.header("from"))
    time = parse_time(mail.header("date"))
    unread = tuple(mail.names_of_other_parts(_TEXT_TYPES))
    message = Message(mail.file, "mail", [], [], sender, time, mail.header("subject"), unread)
    for lines in parts:
        if mail.is_in_mailbox:
            # An mbox puts `>` in front of a line that would look like the start of a mail.
            lines = [Line(number, re.sub("^>(?=From )", "", text)) for number, text in lines]
        _add_text(message, lines)
    return message


def _messages_in_text(file: str, lines: list[Line]) -> Iterator[Message]:
    """Yield the messages in a text, which may have been copied from a mail program or a chat."""
    starts = _pasted_mails(lines)
    ends = [*starts, len(lines)]
    yield from _posts(file, lines[: ends[0]])
    for (start, headers), end in zip(starts.items(), ends[1:], strict=True):
        message = Message(file, "mail", [], [], headers.sender, headers.time, headers.subject)
        _add_text(message, lines[start + headers.length : end])
        yield message


def _pasted_mails(lines: Sequence[Line]) -> dict[int, Headers]:
    """The headers of each mail that is not an old one, by the index of their first line."""
    top = quotes.next_text(lines, 0)
    first = headers_at_top(lines, top) if top < len(lines) else None

    blocks = []
    is_below_marker = False
    index = top + first.length if first else top
    while index < len(lines):
        headers = headers_like(first, lines, index) if first else headers_at(lines, index)
        if headers and not is_below_marker:
            blocks.append((index, headers))
        if lines[index].text.strip():
            is_below_marker = quotes.is_old_mail_marker(lines[index])
        index += headers.length if headers else 1

    if first is None:
        # Headers below other text begin an old mail, unless several people wrote to one person.
        senders = {headers.sender for _, headers in blocks}
        recipients = {headers.recipient for _, headers in blocks}
        if len(senders) < 2 or len(recipients) > 1:
            return {}
        top, first = blocks.pop(0)

    starts = {top: first}
    above = first
    for index, headers in blocks:
        if is_next_mail(above, headers):
            starts[index] = above = headers
    return starts


def _posts(file: str, lines: list[Line]) -> Iterator[Message]:
    """Yield any text above the first post of a chat, and then each post."""
    above, posts = chat.split_posts(lines, quotes.inside_tags(lines))
    if posts and quotes.has_old_mail(above):
        above, posts = lines, []

    if any(line.text.strip() for line in above):
        message = Message(file, "text", [], [])
        _add_text(message, chat.without_chat_marks(above))
        yield message
    for post in posts:
        message = Message(file, "chat", [], list(post.header), post.sender, post.time)
        if post.is_forwarded:
            message.set_aside.extend(post.lines)
        else:
            _add_text(message, chat.without_chat_marks(post.lines))
        yield message


def _add_text(message: Message, lines: Sequence[Line]) -> None:
    """Add a body or an attachment to a message, as new text and as text that is set aside."""
    lines = without_entities(lines)
    lines, tagged = quotes.without_tagged_quotes(lines)
    lines, quoted = quotes.without_quotes(lines, is_mail=message.medium == "mail")
    lines, other_values = without_json(lines)
    lines, struck_out = without_markup(lines)

    # A quoted order may have markup too.
    old, old_values = without_json(sorted(tagged + quoted, key=_number))
    old, old_struck_out = without_markup(old)
    set_aside = old + old_values + old_struck_out + other_values + struck_out
    message.lines.extend(lines)
    message.set_aside.extend(line for line in sorted(set_aside, key=_number) if line.text.strip())


def _number(line: Line) -> int:
    return line.number
