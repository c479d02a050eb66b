"""Deciding which of the orders that were written are in force."""

from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diplomacy.letters.written import Failure, Withdrawal, WrittenOrder
from warroom.diplomacy.model.orders import WITHDRAWN, Order, Result
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.step import illegal_result, replaced_result
from warroom.text.characters import printable
from warroom.text.words import series

# The Result of an unreadable order repeats at most this many characters of it.
_LONGEST_REPEATED_ORDER = 60


class AcceptedOrder(NamedTuple):
    """A legal order as the referee understood it, and where it was written."""

    order: Order
    written: WrittenOrder


class OrderCollector:
    """Takes written orders as they arrive, and keeps those that are to be played.

    Any other order gets an entry in `results` and in `diagnostics` instead.

    Attributes:
        accepted: The orders to play. If there are too many adjustments, the first ones count.
    """

    def __init__(self, referee: Referee) -> None:
        self.accepted: list[AcceptedOrder] = []
        self.results: list[Result] = []
        self.diagnostics: list[Diagnostic] = []
        self._referee = referee
        self._is_adjustment_phase = referee.position.phase.is_adjustment

    def add(self, written: WrittenOrder) -> None:
        """Take the next order, which replaces any earlier one for its unit if it is legal."""
        meaning = written.meaning
        for diagnostic in meaning.diagnostics:
            self.diagnostics.append(written.place(diagnostic))
        if meaning.failure:
            self._add_failure(meaning.failure, written)
        if meaning.withdrawal:
            self._withdraw(meaning.withdrawal, written)
        if meaning.order is None:
            return

        verdict = self._judge(meaning.order)
        if isinstance(verdict, Illegal):
            self.report_illegal(meaning.order, verdict, written)
        elif self._is_adjustment_phase:
            self._add_adjustment(AcceptedOrder(verdict, written))
        else:
            self._add_unit_order(AcceptedOrder(verdict, written))

    def report_illegal(self, order: Order, verdict: Illegal, written: WrittenOrder) -> None:
        """Record the result and the warning for an illegal order."""
        self.results.append(illegal_result(order, verdict))
        message = f"{order} is illegal: {verdict.reason}"
        self._warn(written, codes.ILLEGAL_ORDER, message, "it is ignored")

    def _warn(self, written: WrittenOrder, code: str, message: str, remedy: str) -> None:
        self.diagnostics.append(written.place(warning(code, message, remedy)))

    def _judge(self, order: Order) -> Order | Illegal:
        """Judge an order, which has no power if neither the letter nor a unit gave it one."""
        if order.unit.power:
            return self._referee.judge(order)
        if order.unit.location:
            return Illegal(f"there is no unit in {order.unit.province}")
        return Illegal("it does not say whose it is")

    def _add_failure(self, failure: Failure, written: WrittenOrder) -> None:
        if failure.unit and not self._is_adjustment_phase:
            for earlier in [one for one in self.accepted if one.order.unit == failure.unit]:
                self.accepted.remove(earlier)
                self.results.append(replaced_result(earlier.order))

        as_written = printable(written.text[written.start : written.end].strip())
        order = failure.order or as_written[:_LONGEST_REPEATED_ORDER]
        self.results.append(Result(written.meaning.power or "", order, False, failure.cause))

    def _withdraw(self, request: Withdrawal, written: WrittenOrder) -> None:
        withdrawn = []
        for earlier in self.accepted:
            unit = earlier.order.unit
            is_spared = request.spares_own_message and earlier.written.message == written.message
            is_meant = unit.power == request.power and request.province in (None, unit.province)
            if is_meant and not is_spared and _may_replace(written, earlier.written):
                withdrawn.append(earlier)

        for earlier in withdrawn:
            self.accepted.remove(earlier)
            self.results.append(Result(request.power, str(earlier.order), False, WITHDRAWN))
        if withdrawn:
            message = f"this cancels {series(str(one.order) for one in withdrawn)}"
            self._warn(written, codes.WITHDRAWN_ORDER, message, "only later orders are followed")
        elif request.province:
            message = f"there is no order for {request.province} to cancel"
            self._warn(written, codes.ORDER_NOT_FOLLOWED, message, "this line changes nothing")

    def _add_unit_order(self, new: AcceptedOrder) -> None:
        earlier = next((one for one in self.accepted if one.order.unit == new.order.unit), None)
        if earlier is None or self._replace(earlier, new):
            self.accepted.append(new)

    def _add_adjustment(self, new: AcceptedOrder) -> None:
        """Put an adjustment after those of its own message, and before those of earlier ones.

        So within one letter the first orders count (DATC 4.D.4), but a later letter overrides it.
        """
        unit, message = new.order.unit, new.written.message
        own = [one for one in self.accepted if one.order.unit.power == unit.power]
        if new.written.meaning.standing == "filler":
            if len(own) < adjustments_due(self._referee).get(unit.power, 0):
                self.accepted.append(new)
            return

        for earlier in own:
            is_same_place = earlier.order.unit.province == unit.province
            is_rival = is_same_place and earlier.written.message != message
            if is_rival and not self._replace(earlier, new):
                return
        if new.written.meaning.standing == "foreign":
            self.accepted.append(new)
        else:
            same_message = [one for one in self.accepted if one.written.message == message]
            others = [one for one in self.accepted if one.written.message != message]
            self.accepted = [*same_message, new, *others]

    def _replace(self, earlier: AcceptedOrder, new: AcceptedOrder) -> bool:
        """Take out an earlier order and return True, unless the new one must give way to it."""
        if new.written.meaning.standing == "filler":
            return False
        # A receipt shows a player the messages, so only the help names the game master's file.
        place = f"{earlier.written.file}:{earlier.written.line}"
        is_repeated = earlier.order == new.order
        if not _may_replace(new.written, earlier.written):
            if not is_repeated:
                message = f"{new.order} does not replace {earlier.order}"
                remedy = f"to replace the order at {place}, put this one in a letter of its own"
                self._warn(new.written, codes.ORDER_NOT_FOLLOWED, message, remedy)
            return False

        self.accepted.remove(earlier)
        if not is_repeated and earlier.written.meaning.standing != "filler":
            message = f"{new.order} replaces {earlier.order}"
            remedy = f"the later order is followed, and not the one at {place}"
            self._warn(new.written, codes.REPLACED_ORDER, message, remedy)
            self.results.append(replaced_result(earlier.order))
        return True


def _may_replace(new: WrittenOrder, earlier: WrittenOrder) -> bool:
    if new.meaning.standing == "unsure":
        return earlier.message != new.message or earlier.meaning.standing != "full"
    if new.meaning.standing == "foreign":
        return earlier.message == new.message or (
            new.sender is not None and earlier.sender == new.sender
        )
    return True
