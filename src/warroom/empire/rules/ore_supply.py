"""Which of the Amiga's sectors can expect a delivery of ore."""

from warroom.empire.model.dialects import MINE
from warroom.empire.model.fields import threshold_field
from warroom.empire.model.position import Position
from warroom.empire.rules.routes import delivery_routes, is_foreign

LEAST_PRODUCTIVE_EFFICIENCY = 60
# The most that a sector stores of anything. Some sectors count in bundles.
FULL_STOCK = 127
BUNDLE = 10

_LEAST_WORKING_MILITARY = 5
_WAREHOUSE = "w"


def has_no_workers(position: Position, sector: int) -> bool:
    """True if nobody works in a sector, so that it makes nothing and delivers nothing."""
    military: int | None = position.value(sector, "military")
    if military is None or military >= _LEAST_WORKING_MILITARY:
        return False
    return bool(position.value(sector, "civilians") == 0)


def supplied_with_ore(position: Position) -> set[int]:
    """The sectors that a working route leads to, from a mine or from a sector with ore to spare."""
    routes = {
        sender: receiver
        for sender, receiver in delivery_routes(position, "ore").items()
        if receiver is not None and _can_deliver(position, sender, receiver)
    }
    supplied = set()
    for sender in routes:
        if _mines_ore(position, sender) or _has_spare_ore(position, sender):
            receiver = routes.get(sender)
            while receiver is not None and receiver not in supplied:
                supplied.add(receiver)
                receiver = routes.get(receiver)
    return supplied


def _threshold(position: Position, sector: int) -> int:
    return position.value(sector, threshold_field("ore")) or 0


def _can_deliver(position: Position, sender: int, receiver: int) -> bool:
    """False if no ore would move along this step of a route, however much the sender had."""
    if has_no_workers(position, sender):
        return False
    if is_foreign(position, sender, receiver) and not position.value(receiver, "checkpoint"):
        return False
    is_warehouse = position.value(sender, "designation") == _WAREHOUSE
    capacity = FULL_STOCK * BUNDLE if is_warehouse else FULL_STOCK
    return _threshold(position, sender) < capacity


def _mines_ore(position: Position, sector: int) -> bool:
    """True for a mine that adds to its stock. A contracted one sells what it makes instead."""
    if position.value(sector, "designation") != MINE or position.value(sector, "contracted"):
        return False
    efficiency = position.value(sector, "efficiency")
    if efficiency is not None and efficiency < LEAST_PRODUCTIVE_EFFICIENCY:
        return False
    return bool(position.value(sector, "iron") != 0)


def _has_spare_ore(position: Position, sector: int) -> bool:
    ore: int | None = position.value(sector, "ore")
    return ore is None or ore > _threshold(position, sector)
