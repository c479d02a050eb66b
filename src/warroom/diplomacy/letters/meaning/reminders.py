"""Warnings about orders that were set aside, so that none is lost in silence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import warning
from warroom.diagnostics.limits import LETTER_LINE_LENGTH, LETTER_LINES
from warroom.diplomacy.letters.grammar.parsing import parse_line
from warroom.diplomacy.letters.meaning.interpreter import Interpreter
from warroom.diplomacy.letters.sections.labels import split_labels
from warroom.diplomacy.letters.sections.scopes import Passage
from warroom.diplomacy.letters.written import WrittenOrder, only_warning
from warroom.diplomacy.model.orders import OTHER_PHASE, Order
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import quoted, series

_MOST_ORDERS_LISTED = 12


class Skipped(NamedTuple):
    """The text of one message that gives no orders.

    `quotes` were set aside by the envelope. `asides` are press, private notes and remarks.
    `template` has the message's file and sender.
    """

    template: WrittenOrder
    quotes: Sequence[Passage]
    asides: Sequence[Passage]
    writer: str | None


def skipped_order_warnings(
    skipped: Sequence[Skipped], found: Sequence[WrittenOrder], referee: Referee
) -> Iterator[WrittenOrder]:
    """Warn of skipped text that has a legal order for a unit that was given no other."""
    interpreter = Interpreter(referee)
    ordered = {one.meaning.order.unit.province for one in found if one.meaning.order}
    for message in skipped:
        kinds = [
            (message.quotes, None, "a quote, an old mail, a signature or struck-out text"),
            (message.asides, message.writer, "press, a private note or a remark"),
        ]
        for passages, power, where in kinds:
            orders = dict(_legal_orders(passages, power, interpreter, ordered))
            if not orders:
                continue
            listed = series(map(str, orders), most=_MOST_ORDERS_LISTED)
            text = f"what is in {where} is not followed: {listed}"
            remedy = "if it is meant as an order, put it in a letter of its own"
            remark = only_warning(codes.ORDER_NOT_FOLLOWED, text, remedy)
            line = next(iter(orders.values())).line
            yield message.template._replace(meaning=remark, line=line.number, text=line.text)


def _legal_orders(
    passages: Sequence[Passage], power: str | None, interpreter: Interpreter, ordered: set[str]
) -> Iterator[tuple[Order, Passage]]:
    """Yield each legal order for a province that is not in `ordered`, and add the province."""
    for passage in passages[: LETTER_LINES.most]:
        text = passage.text[: LETTER_LINE_LENGTH.most]
        for part in split_labels(text, interpreter.names):
            for statement in parse_line(text[part.start : part.end], interpreter.names):
                if statement.flaw or statement.wordings[0].order_action in (None, "waive"):
                    continue
                order = interpreter.meaning(
                    statement.wordings[0], passage.scope.power or power
                ).order
                if order and order.unit.province not in ordered and interpreter.is_legal(order):
                    ordered.add(order.unit.province)
                    yield order, passage


def with_other_phase_warnings(orders: Sequence[WrittenOrder]) -> list[WrittenOrder]:
    """Add one warning for each other phase that a message has orders for, at the first of them."""
    by_cause: dict[str, list[int]] = {}
    for index, written in enumerate(orders):
        failure = written.meaning.failure
        if failure and failure.cause.startswith(OTHER_PHASE):
            by_cause.setdefault(failure.cause, []).append(index)

    with_warnings = list(orders)
    for cause, indexes in by_cause.items():
        phase = cause.removeprefix(f"{OTHER_PHASE}: ")
        listed = series([_spelling(orders[index]) for index in indexes], most=_MOST_ORDERS_LISTED)
        message = f"not played now, because meant for {phase}: {listed}"
        remedy = (
            "if that is wrong, correct the letter; otherwise give it again when that time comes"
        )
        first = orders[indexes[0]]
        remark = warning(codes.LETTER_FOR_OTHER_SEASON, message, remedy)
        meaning = first.meaning._replace(diagnostics=(remark,))
        with_warnings[indexes[0]] = first._replace(meaning=meaning)
    return with_warnings


def _spelling(written: WrittenOrder) -> str:
    failure = written.meaning.failure
    if failure and failure.order:
        return failure.order
    return quoted(written.text[written.start : written.end].strip())


def without_repeated_assumptions(orders: Sequence[WrittenOrder]) -> list[WrittenOrder]:
    """Keep the warning about an unknown heading only at the first order below that heading."""
    seen = set()
    kept = []
    for written in orders:
        diagnostics = tuple(one for one in written.meaning.diagnostics if one.message not in seen)
        seen |= {one.message for one in diagnostics if one.code == codes.UNKNOWN_HEADING}
        kept.append(written._replace(meaning=written.meaning._replace(diagnostics=diagnostics)))
    return kept
