"""Playing a phase straight from the text of its orders, when none of them needs a second look.

Orders are *routine* if each is in the notation of saved games, is legal as it is written, and is
the only one for its unit. Nearly all that programs give are. They are judged and played by the same
code as any others, but nothing is kept about where each was written, since none is reported.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, province_of
from warroom.diplomacy.rules.adjustments import Adjustments
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.movement import Movement
from warroom.diplomacy.rules.order_table import MovementOrder, order_table
from warroom.diplomacy.rules.retreats import Retreats
from warroom.diplomacy.rules.step import PlayedPhase

# The texts of each power's orders, or None where they are unknown.
OrderLists: TypeAlias = Mapping[str, Sequence[str] | None]


def play_routine(position: Position, orders: OrderLists, rules: Rules) -> PlayedPhase | None:
    """Play a phase with these orders. Returns None unless all of them are routine."""
    if NEUTRAL in orders:
        # The table would take a neutral unit for one that can be ordered.
        return None
    if position.phase.is_movement:
        return _play_movement(position, orders, rules)
    if position.phase.is_retreat:
        return _play_retreats(position, orders)
    return _play_adjustments(position, orders, rules)


def legal_as_written(referee: Referee, power: str, text: str) -> Order | None:
    """The order in a text, if it is legal and the referee has nothing to correct in it."""
    order = parse_order(power, text)
    if order is None:
        return None
    verdict = referee.judge(order)
    if isinstance(verdict, Illegal):
        return None
    if verdict == order:
        return verdict
    # Saved games often leave out the coast on which a supported fleet stands.
    if verdict.aided and verdict._replace(aided=province_of(verdict.aided)) == order:
        return verdict
    return None


def _play_movement(position: Position, orders: OrderLists, rules: Rules) -> Movement | None:
    table = order_table(position.board)
    known_orders = table.by_text
    units = position.by_province
    referee = None
    by_province: dict[str, MovementOrder] = {}
    number_given = 0
    for power, texts in orders.items():
        if not texts:
            continue
        number_given += len(texts)
        for text in texts:
            order = known_orders.get(text)
            if (
                order is None
                or (order.depends_on_fleets and not order.has_ferry(units))
                or units.get(order.province) != (power, order.kind, order.location)
                or (order.aided and units.get(order.aided, ())[1:] != order.aided_unit)
            ):
                # The table alone does not show that this order is legal.
                referee = referee or Referee(position)
                verdict = legal_as_written(referee, power, text)
                if verdict is None:
                    return None
                if order is None or (order.aided and order.aided_unit[1] != verdict.aided):
                    order = table.entry(verdict)
            by_province[order.province] = order
    if len(by_province) != number_given:
        # A unit has more than one order.
        return None
    return Movement(position, by_province, rules)


def _play_retreats(position: Position, orders: OrderLists) -> Retreats | None:
    referee = Referee(position)
    by_province: dict[str, Order] = {}
    for power, texts in orders.items():
        for text in texts or ():
            order = legal_as_written(referee, power, text)
            if order is None:
                return None
            code = province_of(order.unit.location)
            # A retreat that the position neither lists nor rules out deserves a warning.
            if code in by_province or position.dislodged[order.unit] is None:
                return None
            by_province[code] = order
    return Retreats(referee, by_province)


def _play_adjustments(position: Position, orders: OrderLists, rules: Rules) -> Adjustments | None:
    referee = Referee(position)
    adjustments = Adjustments(referee, rules)
    for power, texts in orders.items():
        for text in texts or ():
            order = legal_as_written(referee, power, text)
            if order is None or isinstance(adjustments.carry_out(order), Illegal):
                return None
    adjustments.finish()
    return adjustments
