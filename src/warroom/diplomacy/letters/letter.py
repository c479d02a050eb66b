"""Reading all the messages for one phase, and deciding whose orders each holds."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import LETTER_LINE_LENGTH, LETTER_LINES
from warroom.diplomacy.letters import pasted
from warroom.diplomacy.letters.message import Line, Message
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.letters.passages import PassageReader
from warroom.diplomacy.letters.pasted_maps import without_maps
from warroom.diplomacy.letters.reminders import (
    Skipped,
    skipped_order_warnings,
    with_other_phase_warnings,
    without_repeated_assumptions,
)
from warroom.diplomacy.letters.sections import Passage, Scope, SectionReader, heading_in_subject
from warroom.diplomacy.letters.wrapping import unwrapped
from warroom.diplomacy.letters.written import Meaning, WrittenOrder, only_warning
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import quoted, series


def read_messages(referee: Referee, messages: Sequence[Message]) -> list[WrittenOrder]:
    """List the orders of some messages, oldest first, and the warnings about them."""
    reader = _MessageReader(referee)
    found: list[WrittenOrder] = []
    for index, message in enumerate(messages):
        found += reader.read(message, index)
    found += skipped_order_warnings(reader.skipped, found, referee)
    return found + list(_files_without_orders(messages, found))


class _Sender(NamedTuple):
    """What a sender's earlier messages say about the next one.

    `power` is the first that the sender ordered for. `last_units` are those that the last line
    ordered. `scope` is that of a heading which was posted in a chat with nothing after it.
    """

    power: str | None = None
    last_units: Sequence[Unit] = ()
    scope: Scope | None = None


class _MessageReader:
    """Reads messages one after another. `skipped` collects the text that gives no orders."""

    def __init__(self, referee: Referee) -> None:
        self.skipped: list[Skipped] = []
        self._referee = referee
        self._names = names_of(referee.position.board)
        self._senders: dict[str | None, _Sender] = {}

    def read(self, message: Message, index: int) -> list[WrittenOrder]:
        """List the orders of a message, which is number `index` of those that are read."""

        def written(
            meaning: Meaning, line: Line, start: int = 0, end: int | None = None
        ) -> WrittenOrder:
            place = (message.file, line.number, line.text, start, end)
            return WrittenOrder(meaning, *place, index, message.sender)

        LETTER_LINES.enforce(len(message.lines), message.file)
        sender = self._senders.get(message.sender, _Sender())
        subject = heading_in_subject(message.subject, self._names)
        # In a game's chat, players often go by the names of their powers.
        power = self._names.power(message.sender or "") or self._power_in_file_name(message.file)
        first_scope = sender.scope or Scope(power)
        sections = SectionReader(self._names, first_scope.under(subject._replace(power=None)))
        passages = list(sections.read(self._lines_to_read(message)))

        reader = PassageReader(self._referee, passages)
        found = reader.read(None, sender.last_units)
        powers = _powers_of([one.meaning for one in found])
        writer = _only(powers) or _only(sections.powers) or subject.power or sender.power
        if len(powers) <= 1 and any(passage.scope.power is None for passage in passages):
            # The writer may be known now, so read again for orders with no unit, such as `Waive`.
            found = reader.read(writer, sender.last_units)

        orders = [written(one.meaning, one.passage.line, one.start, one.end) for one in found]
        orders = without_repeated_assumptions(with_other_phase_warnings(orders))
        if message.sender or message.medium == "mail":
            orders = _with_foreign_orders_marked(orders, sender.power)
        elif len(powers) > 1 and not sections.powers:
            orders = _with_no_power_warning(orders, powers)

        other_text = [one for one in passages if one.scope.purpose in ("press", "private")]
        set_aside = [Passage(line, 0, len(line.text), Scope()) for line in message.set_aside]
        template = written(Meaning(None), Line(0, ""))
        self.skipped.append(Skipped(template, set_aside, [*other_text, *reader.remarks()], writer))

        if message.sender:
            last_line = passages[-1].line.number if passages else None
            last_orders = [one.meaning.order for one in orders if one.line == last_line]
            is_heading_open = message.medium == "chat" and sections.is_after_heading
            self._senders[message.sender] = _Sender(
                sender.power or (powers[0] if powers else writer),
                [order.unit for order in last_orders if order],
                sections.scope if is_heading_open else None,
            )
        too_long = [written(_too_long(), line) for line in message.lines if _is_too_long(line)]
        unread = [
            written(_unread(name), _first_line(message)) for name in message.unread_attachments
        ]
        return too_long + unread + orders

    def _lines_to_read(self, message: Message) -> list[Line]:
        lines = [line for line in message.lines if not _is_too_long(line)]
        texts = pasted.for_phase(
            [line.text for line in lines], self._referee.position.phase.is_retreat
        )
        lines = [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]
        return unwrapped(list(without_maps(lines)), self._names)

    def _power_in_file_name(self, file: str) -> str | None:
        """Return the power in a name such as `orders/france-2.txt`, if it has exactly one."""
        words = re.findall(r"[a-z]+", os.path.basename(file).lower())
        powers = {self._names.power(word) for word in words} - {None}
        return powers.pop() if len(powers) == 1 else None


def _only(powers: Sequence[str]) -> str | None:
    return powers[0] if len(powers) == 1 else None


def _is_too_long(line: Line) -> bool:
    return len(line.text) > LETTER_LINE_LENGTH.most


def _too_long() -> Meaning:
    message = f"this line is not read, because it is past a limit: {LETTER_LINE_LENGTH.rule}"
    return Meaning(None, (Diagnostic(codes.OVER_LIMIT, message, "break it into shorter lines"),))


def _unread(attachment: str) -> Meaning:
    message = f"the attachment {quoted(attachment)} is not read, because it is not text"
    return only_warning(codes.ORDER_NOT_FOLLOWED, message, "if it has orders, save them as text")


def _first_line(message: Message) -> Line:
    return message.lines[0] if message.lines else Line(1, "")


def _powers_of(meanings: Sequence[Meaning]) -> list[str]:
    """List the powers that give orders, in the order of their first ones."""
    powers = [meaning.power for meaning in meanings if meaning.order]
    if not any(powers):
        powers = [meaning.power for meaning in meanings]
    return [power for power in dict.fromkeys(powers) if power]


def _with_foreign_orders_marked(
    orders: Sequence[WrittenOrder], own_power: str | None
) -> list[WrittenOrder]:
    """Mark a sender's orders for any power but the first, and warn of each such power once."""
    marked = []
    warned = set()
    for written in orders:
        meaning = written.meaning
        power = meaning.power if meaning.order or meaning.withdrawal else None
        own_power = own_power or power
        if power and own_power and power != own_power:
            if power not in warned:
                warned.add(power)
                message = f"one sender gives orders for {own_power.title()} and {power.title()}"
                remedy = f"check that the sender may order for {power.title()}"
                remark = only_warning(codes.LETTER_FOR_TWO_POWERS, message, remedy)
                marked.append(written._replace(meaning=remark))
            written = written._replace(meaning=meaning._replace(standing="foreign"))
        marked.append(written)
    return marked


def _with_no_power_warning(
    orders: Sequence[WrittenOrder], powers: Sequence[str]
) -> list[WrittenOrder]:
    """Warn, at its first order, of a letter with no heading that orders several powers' units."""
    owners = series(power.title() for power in powers)
    message = f"the letter names no power, and orders units of {owners}"
    remedy = "each is followed as an order of its owner; if that is wrong, add a power as a heading"
    first = next(written for written in orders if written.meaning.power)
    remark = only_warning(codes.LETTER_WITHOUT_POWER, message, remedy)
    return [first._replace(meaning=remark), *orders]


def _files_without_orders(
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
            yield WrittenOrder(remark, message.file, first.number, first.text)
