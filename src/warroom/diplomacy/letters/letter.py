"""Reading all the messages for one phase, by taking each through the stages."""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.diagnostics.limits import LETTER_LINES
from warroom.diplomacy.letters import pasted
from warroom.diplomacy.letters.meaning.ownership import (
    power_in_file_name,
    powers_of,
    with_foreign_orders_marked,
    with_no_power_warning,
)
from warroom.diplomacy.letters.meaning.passages import PassageReader
from warroom.diplomacy.letters.meaning.reminders import (
    Skipped,
    skipped_order_warnings,
    with_other_phase_warnings,
    without_repeated_assumptions,
)
from warroom.diplomacy.letters.meaning.unread import files_without_orders, is_too_long, unread_parts
from warroom.diplomacy.letters.message import Line, Message
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.letters.sections.pasted_maps import without_maps
from warroom.diplomacy.letters.sections.scopes import (
    Passage,
    Scope,
    SectionReader,
    heading_in_subject,
)
from warroom.diplomacy.letters.sections.wrapping import unwrapped
from warroom.diplomacy.letters.written import Meaning, WrittenOrder
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.legality import Referee


def read_messages(referee: Referee, messages: Sequence[Message]) -> list[WrittenOrder]:
    """List the orders of some messages, oldest first, and the warnings about them."""
    reader = _MessageReader(referee)
    found: list[WrittenOrder] = []
    for index, message in enumerate(messages):
        found += reader.read(message, index)
    found += skipped_order_warnings(reader.skipped, found, referee)
    return found + list(files_without_orders(messages, found))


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
        first_scope = sender.scope or Scope(self._power_in_names(message))
        sections = SectionReader(self._names, first_scope.under(subject._replace(power=None)))
        passages = list(sections.read(self._lines_to_read(message)))

        reader = PassageReader(self._referee, passages)
        found = reader.read(None, sender.last_units)
        powers = powers_of([one.meaning for one in found])
        writer = _only(powers) or _only(sections.powers) or subject.power or sender.power
        if len(powers) <= 1 and any(passage.scope.power is None for passage in passages):
            # The writer may be known now, so read again for orders with no unit, such as `Waive`.
            found = reader.read(writer, sender.last_units)

        orders = [written(one.meaning, one.passage.line, one.start, one.end) for one in found]
        orders = without_repeated_assumptions(with_other_phase_warnings(orders))
        if message.sender or message.medium == "mail":
            orders = with_foreign_orders_marked(orders, sender.power)
        elif len(powers) > 1 and not sections.powers:
            orders = with_no_power_warning(orders, powers)

        quotes = [Passage(line, 0, len(line.text), Scope()) for line in message.set_aside]
        template = written(Meaning(None), Line(0, ""))
        self.skipped.append(Skipped(template, quotes, list(reader.asides()), writer))
        if message.sender:
            is_heading_open = message.medium == "chat" and sections.is_after_heading
            self._senders[message.sender] = _Sender(
                sender.power or (powers[0] if powers else writer),
                _units_in_last_line(passages, orders),
                sections.scope if is_heading_open else None,
            )
        return [written(meaning, line) for meaning, line in unread_parts(message)] + orders

    def _power_in_names(self, message: Message) -> str | None:
        """The power in the name of the sender, as is usual in a game's chat, or of the file."""
        return self._names.power(message.sender or "") or power_in_file_name(
            message.file, self._names
        )

    def _lines_to_read(self, message: Message) -> list[Line]:
        lines = [line for line in message.lines if not is_too_long(line)]
        texts = pasted.for_phase(
            [line.text for line in lines], self._referee.position.phase.is_retreat
        )
        lines = [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]
        return unwrapped(list(without_maps(lines)), self._names)


def _only(powers: Sequence[str]) -> str | None:
    return powers[0] if len(powers) == 1 else None


def _units_in_last_line(passages: Sequence[Passage], orders: Sequence[WrittenOrder]) -> list[Unit]:
    last_line = passages[-1].line.number if passages else None
    return [one.meaning.order.unit for one in orders if one.meaning.order and one.line == last_line]
