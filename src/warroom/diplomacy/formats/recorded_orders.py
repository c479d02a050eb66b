"""Orders with the results that a site or a judge recorded, and what they do to the units."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.unit import ARMY, Unit, noun, province_of
from warroom.diplomacy.rules.legality import Referee

# A function that returns a copy of a diagnostic, pointing at one line or JSON value of a file.
Locator: TypeAlias = Callable[[Diagnostic], Diagnostic]


class RecordedOrder(NamedTuple):
    """An order and its recorded result.

    `locate` points a diagnostic at the order. `tags` are the result in the words of saved games,
    such as `bounce` and `cut`.
    """

    order: Order
    succeeds: bool
    locate: Locator
    tags: tuple[str, ...] = ()


class UnitsAfterOrders(NamedTuple):
    """The units that stand on the board after a phase, and those that it dislodged."""

    standing: list[Unit]
    dislodged: list[Unit]


def fill_in(recorded: RecordedOrder, referee: Referee) -> RecordedOrder:
    """Add the kinds of unit and the coasts that a record leaves out, from the position.

    An illegal order is kept. Raises DamagedError if the order needs a unit that is not there.
    """
    order = recorded.order
    if order.action in ("build", "waive"):
        return recorded

    written = order.unit
    unit = referee.orderable_units.get(written.province)
    if unit is not None and unit.power == written.power and written.kind in ("", unit.kind):
        return recorded._replace(order=_with_actual_units(order, unit, referee))

    # A player may well order a unit that is not there, as long as the order fails.
    if written.kind and not recorded.succeeds:
        return recorded
    missing = noun(written.kind) if unit and unit.power == written.power else "unit"
    message = (
        f"{written.power.title()} has no {missing} in {written.province} to give this order to"
    )
    remedy = "the phase is left out; it may be repeated, misnamed or from another game"
    raise DamagedError(recorded.locate(Diagnostic(codes.ORDER_FOR_ABSENT_UNIT, message, remedy)))


def _with_actual_units(order: Order, unit: Unit, referee: Referee) -> Order:
    order = order._replace(unit=unit)

    # The unit that goes to the order's target.
    mover: Unit | None = unit
    if order.aided:
        mover = referee.units.get(province_of(order.aided))
        if mover is not None:
            order = order._replace(aided=mover.location, aided_kind=mover.kind)
    if order.target and mover is not None and mover.kind == ARMY:
        # Coasts mean nothing to an army.
        order = order._replace(target=province_of(order.target))

    verdict = referee.judge(order)
    return verdict if isinstance(verdict, Order) else order


def require_one_order_each(orders: Sequence[RecordedOrder]) -> None:
    """Raise DamagedError if a unit has two orders, as when two seasons have run together."""
    ordered: set[Unit] = set()
    for recorded in orders:
        unit = recorded.order.unit
        if unit in ordered:
            message = f"{unit.power.title()}'s {unit} has two orders in one phase"
            remedy = "the phase is left out; the heading of a season may be missing above this"
            raise DamagedError(recorded.locate(Diagnostic(codes.DUPLICATE_PHASE, message, remedy)))
        ordered.add(unit)


def move_units(
    referee: Referee, orders: Sequence[RecordedOrder], recorded_as_dislodged: Collection[Unit]
) -> UnitsAfterOrders:
    """Carry out the orders that succeeded, without asking whether the rules agree.

    A unit whose province is entered is dislodged, whether or not the record says so.
    """
    phase = referee.position.phase
    staying = dict(referee.units)
    arriving = []
    for recorded in orders:
        if not recorded.succeeds:
            continue
        order = recorded.order
        # In a retreat phase, the unit that stands in the ordered unit's province is its attacker.
        if order.action in ("move", "disband") and not phase.is_retreat:
            staying.pop(order.unit.province, None)
        if order.action in ("move", "retreat", "build"):
            arriving.append(order.unit._replace(location=order.target or order.unit.location))

    dislodged = []
    if phase.is_movement:
        lost_provinces = {unit.province for unit in (*arriving, *recorded_as_dislodged)}
        for code in sorted(lost_provinces & staying.keys()):
            dislodged.append(staying.pop(code))
    return UnitsAfterOrders([*staying.values(), *arriving], dislodged)
