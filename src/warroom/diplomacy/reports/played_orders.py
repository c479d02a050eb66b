"""The orders of a recorded turn as data, with what came of each, for drawing on a map.

If the record follows the rules, the turn is played again to find the results. If it does not, or
if it ends here, an order has whatever result the record shows, which may be none.
"""

from typing import NamedTuple

from warroom.diplomacy.audit import check_turn, read_recorded_order
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.orders import Order, Result, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, province_of
from warroom.diplomacy.reports.recorded_results import (
    has_evidently_failed,
    position_after,
    recorded_results,
)
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.step import Step, illegal_result, replaced_result
from warroom.text.characters import printable
from warroom.text.words import series

_LONGEST_UNREADABLE_ORDER = 60


class PlayedOrder(NamedTuple):
    """One order of a turn.

    Attributes:
        written: The order as the record has it. It is empty for what a unit did by default.
        name: The order as `adjudicate` spells it. It is safe to print.
        order: The order as it was played. It is None if it was unreadable, illegal or replaced.
        succeeds: None if the record does not show that.
        cause: Why it succeeded or failed, as in a Result. It is empty if that is unknown.
    """

    power: str
    written: str
    name: str
    order: Order | None
    succeeds: bool | None
    cause: str
    goes_by_convoy: bool = False


class _RecordedOrder(NamedTuple):
    power: str
    text: str
    order: Order | None


def played_orders(game: Game, index: int) -> list[PlayedOrder]:
    """The orders of a turn in the record's order, and then any disbandments by default."""
    turn = game.turns[index]
    referee = Referee(turn.position)
    recorded = _read_orders(turn, referee)
    if not recorded:
        return []
    orders = [entry.order for entry in recorded if entry.order is not None]

    check = check_turn(game, index)
    outcomes: _PlayedOutcomes | _RecordedOutcomes
    if check is not None and check.agrees:
        outcomes = _PlayedOutcomes(check.step)
        verdicts = check.step.verdicts
    else:
        outcomes = _RecordedOutcomes(turn, orders, position_after(game, index))
        verdicts = [referee.judge(order) for order in orders]

    # If a unit has several legal orders, the last one counts.
    last_orders = {one.unit: one for one in verdicts if isinstance(one, Order)}
    remaining_verdicts = iter(verdicts)
    played = []
    for power, text, order in recorded:
        if order is None:
            name = printable(text.strip())[:_LONGEST_UNREADABLE_ORDER]
            played.append(PlayedOrder(power, text, name, None, False, "cannot be read"))
            continue
        verdict = next(remaining_verdicts)
        if isinstance(verdict, Illegal):
            played.append(_ignored(text, illegal_result(order, verdict)))
        elif verdict != last_orders[verdict.unit]:
            played.append(_ignored(text, replaced_result(verdict)))
        else:
            played.append(outcomes.of(text, verdict))
    return played + outcomes.default_disbandments()


def _read_orders(turn: Turn, referee: Referee) -> list[_RecordedOrder]:
    recorded = []
    for power, texts in turn.orders.items():
        for text in texts or ():
            if text.strip():
                order = read_recorded_order(referee, power, text)
                recorded.append(_RecordedOrder(power, text, order))
    return recorded


def _ignored(text: str, result: Result) -> PlayedOrder:
    return PlayedOrder(result.power, text, result.order, None, False, printable(result.cause))


class _PlayedOutcomes:
    """What came of the legal orders, found by playing them."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._results = {(one.power, one.order): one for one in step.results(brief=True)}

    def of(self, text: str, order: Order) -> PlayedOrder:
        power = order.unit.power
        result = self._results[power, str(order)]
        by_convoy = self._step.goes_by_convoy(order.unit.province)
        return PlayedOrder(power, text, str(order), order, result.succeeds, result.cause, by_convoy)

    def default_disbandments(self) -> list[PlayedOrder]:
        played = []
        for result in self._results.values():
            order = parse_order(result.power, result.order)
            if not result.is_given and order is not None and order.action == "disband":
                played.append(self.of("", order))
        return played


class _RecordedOutcomes:
    """What came of the legal orders, as far as the record shows it."""

    def __init__(self, turn: Turn, orders: list[Order], after: Position | None) -> None:
        self._turn = turn
        self._orders = orders
        self._after = after

    def of(self, text: str, order: Order) -> PlayedOrder:
        succeeds, cause = self._outcome(order)
        by_convoy = self._goes_by_convoy(order)
        return PlayedOrder(order.unit.power, text, str(order), order, succeeds, cause, by_convoy)

    def default_disbandments(self) -> list[PlayedOrder]:
        return []

    def _outcome(self, order: Order) -> tuple[bool | None, str]:
        if self._turn.results:
            words = recorded_results(self._turn, order)
            if order.action == "disband":
                words = [word for word in words if word != "disband"]
            return not words, printable(series(words)) if words else ""
        if self._after is not None:
            own_orders = [one for one in self._orders if one.unit.power == order.unit.power]
            if has_evidently_failed(order, own_orders, self._after):
                return False, "failed"
        return None, ""

    def _goes_by_convoy(self, order: Order) -> bool:
        if order.action != "move" or order.unit.kind != ARMY or order.target is None:
            return False
        by_land = self._turn.position.board.destinations.get((ARMY, order.unit.location), ())
        return order.by_convoy or province_of(order.target) not in by_land
