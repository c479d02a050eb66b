"""Diagnostics for what is not read at all, and for letters in which nothing is found."""

from collections.abc import Iterator, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import LETTER_LINE_LENGTH
from warroom.diplomacy.letters.message import Line, Message
from warroom.diplomacy.letters.written import Meaning, WrittenOrder, only_warning
from warroom.text.words import quoted


def is_too_long(line: Line) -> bool:
    """True if a line is past the limit, so that it is not read."""
    return len(line.text) > LETTER_LINE_LENGTH.most


def unread_parts(message: Message) -> Iterator[tuple[Meaning, Line]]:
    """Yield a diagnostic for each line that is too long, and each attachment that is not text."""
    for line in filter(is_too_long, message.lines):
        text = f"this line is not read, because it is past a limit: {LETTER_LINE_LENGTH.rule}"
        error = Diagnostic(codes.OVER_LIMIT, text, "break it into shorter lines")
        yield Meaning(None, (error,)), line
    for name in message.unread_attachments:
        text = f"the attachment {quoted(name)} is not read, because it is not text"
        remedy = "if it has orders, save them as text"
        yield only_warning(codes.ORDER_NOT_FOLLOWED, text, remedy), _first_line(message)


def files_without_orders(
    messages: Sequence[Message], found: Sequence[WrittenOrder]
) -> Iterator[WrittenOrder]:
    """Yield a warning for each file or mail in which nothing at all was found."""
    with_findings = {written.message for written in found}
    files_with_findings = {written.file for written in found}
    for index, message in enumerate(messages):
        is_empty_mail = message.medium == "mail" and index not in with_findings
        if is_empty_mail or message.file not in files_with_findings:
            files_with_findings.add(message.file)
            text = "no orders were found in this letter"
            remedy = "press, quoted lines, old mails and signatures are skipped"
            first = _first_line(message)
            remark = only_warning(codes.LETTER_WITHOUT_ORDERS, text, remedy)
            yield WrittenOrder(remark, message.file, first.number, first.text, message=index)


def _first_line(message: Message) -> Line:
    return message.lines[0] if message.lines else Line(1, "")
