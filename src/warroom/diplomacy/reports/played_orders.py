"""The orders of a recorded turn as data, with what came of each, for maps and for stories.

If the record follows the rules, the turn is played again to find the results. If it does not, or
if it ends here, an order has whatever result the record shows, which may be none.
"""

from typing import NamedTuple

from warroom.diplomacy.audit import SavedOrder, check_turn, read_orders
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.orders import UNREADABLE, Order, Result, parse_order
from warroom.diplomacy.model.unit import ARMY, Unit, province_of
from warroom.diplomacy.reports.recorded_results import next_recorded_position, recorded_failures
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.step import illegal_result, replaced_result
from warroom.diplomacy.rules.validity import without_unknown_coasts
from warroom.text.characters import printable
from warroom.text.words import series

_LONGEST_UNREADABLE_ORDER = 60


class PlayedOrder(NamedTuple):
    """One order of a turn.

    Attributes:
        saved: The order as the record has it. Its text is empty for what a unit did by default.
        name: The order as `adjudicate` spells it. It is safe to print.
        order: The order as it was played. It is None if it was unreadable, illegal or replaced.
        succeeds: None if the record does not show that.
        cause: Why it succeeded or failed, as in a Result. It is empty if that is unknown.
    """

    saved: SavedOrder
    name: str
    order: Order | None
    succeeds: bool | None
    cause: str
    goes_by_convoy: bool = False

    @property
    def power(self) -> str:
        """The power whose order this is."""
        return self.saved.power


class PlayedTurn:
    """One turn of a record, with what came of its orders.

    Attributes:
        turn: The turn as it was recorded.
        after: The position that it led to, or None if the record ends or has a gap there.
        follows_rules: Whether the turn has orders, and the rules lead from them to the next turn.
        orders: The orders in the record's order, and then any disbandments by default.
        defaults: The result for each unit that had no legal order, if the turn follows the rules.
    """

    def __init__(self, game: Game, index: int) -> None:
        self.turn = game.turns[index]
        self.after = next_recorded_position(game, index)
        referee = Referee(without_unknown_coasts(self.turn.position))
        saved = read_orders(self.turn, referee)
        self._readable = [one.order for one in saved if one.order is not None]

        check = check_turn(game, index) if saved else None
        self._step = check.step if check is not None and check.agrees else None
        self.follows_rules = self._step is not None
        self._results: dict[tuple[str, str], Result] = {}
        if self._step is None:
            verdicts = [referee.judge(order) for order in self._readable]
        else:
            verdicts = self._step.verdicts
            self._results = {(one.power, one.order): one for one in self._step.results(brief=True)}

        self.orders = self._with_results(saved, verdicts)
        self.defaults: dict[Unit, Result] = {}
        for result in self._results.values():
            if not result.is_given and (order := parse_order(result.power, result.order)):
                self.defaults[order.unit] = result
                if order.action == "disband":
                    self.orders.append(self._followed(SavedOrder(result.power, "", order), order))

    def failures_in_record(self, order: Order) -> list[str] | None:
        """What the record itself says went wrong with an order, or None if it does not say."""
        return recorded_failures(self.turn, order, self._readable, self.after)

    def _with_results(
        self, saved_orders: list[SavedOrder], verdicts: list[Order | Illegal]
    ) -> list[PlayedOrder]:
        """`verdicts` correspond to the orders that can be read."""
        # If a unit has several legal orders, the last one counts.
        last_orders = {one.unit: one for one in verdicts if isinstance(one, Order)}
        remaining_verdicts = iter(verdicts)
        played = []
        for saved in saved_orders:
            if saved.order is None:
                name = printable(saved.text.strip())[:_LONGEST_UNREADABLE_ORDER]
                played.append(PlayedOrder(saved, name, None, False, UNREADABLE))
                continue
            verdict = next(remaining_verdicts)
            if isinstance(verdict, Illegal):
                played.append(_ignored(saved, illegal_result(saved.order, verdict)))
            elif verdict != last_orders[verdict.unit]:
                played.append(_ignored(saved, replaced_result(verdict)))
            else:
                played.append(self._followed(saved, verdict))
        return played

    def _followed(self, saved: SavedOrder, order: Order) -> PlayedOrder:
        name = str(order)
        if self._step is not None:
            result = self._results[saved.power, name]
            by_convoy = self._step.goes_by_convoy(order.unit.province)
            return PlayedOrder(saved, name, order, result.succeeds, result.cause, by_convoy)

        failures = self.failures_in_record(order)
        succeeds = None if failures is None else not failures
        cause = printable(series(failures or ()))
        return PlayedOrder(saved, name, order, succeeds, cause, self._needs_convoy(order))

    def _needs_convoy(self, order: Order) -> bool:
        """True for a move that asks for a convoy, or that cannot be made by land."""
        if order.action != "move" or order.unit.kind != ARMY or order.target is None:
            return False
        by_land = self.turn.position.board.destinations.get((ARMY, order.unit.location), ())
        return order.by_convoy or province_of(order.target) not in by_land


def _ignored(saved: SavedOrder, result: Result) -> PlayedOrder:
    return PlayedOrder(saved, result.order, None, False, printable(result.cause))
