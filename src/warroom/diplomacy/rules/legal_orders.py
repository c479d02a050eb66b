"""Listing every order that can be given in a position."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from warroom.diplomacy.model.orders import Order, waiver
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.validity import require_playable


class _ConvoyReach(NamedTuple):
    """The fleets that a unit is linked to by sea, and the provinces that they could carry it to."""

    fleets: Collection[str]
    destinations: Collection[str]


_NO_CONVOY = _ConvoyReach((), ())


def legal_orders(position: Position, power: str | None = None) -> dict[str, tuple[str, ...]]:
    """The legal orders of one power, or of all, by the province of each unit or empty centre.

    A move by convoy is listed with `VIA`. A support for a move to a split coast is listed both with
    the coast and without it.
    """
    require_playable(position)
    board = position.board
    powers = board.powers if power is None else (board.find_power(power),)
    referee = Referee(position)
    units = {code: unit for code, unit in referee.orderable_units.items() if unit.power in powers}

    if position.phase.is_movement:
        reaches = {unit: _convoy_reach(referee, unit) for unit in referee.units.values()}
        orders = {code: _movement_orders(referee, unit, reaches) for code, unit in units.items()}
    elif position.phase.is_retreat:
        orders = {code: _retreat_orders(referee, unit) for code, unit in units.items()}
    elif position.phase.is_adjustment:
        orders = _adjustment_orders(referee, powers)
    else:
        orders = {}
    return {code: tuple(map(str, orders[code])) for code in sorted(orders)}


def _convoy_reach(referee: Referee, unit: Unit) -> _ConvoyReach:
    if unit.kind != ARMY:
        return _NO_CONVOY
    board = referee.position.board
    fleets = convoys.reachable_fleets(board.seas_touching, unit.province, referee.fleets_at_sea)
    touched: set[str] = set()
    for sea in fleets:
        touched.update(board.landings[FLEET, sea])
    return _ConvoyReach(fleets, sorted(touched - board.convoy_provinces - {unit.province}))


def _movement_orders(
    referee: Referee, unit: Unit, reaches: Mapping[Unit, _ConvoyReach]
) -> list[Order]:
    """A unit's hold and its moves, and then its supports and convoys for each other unit."""
    orders = [Order(unit, "hold")]
    for locations in referee.position.board.landings[unit.kind, unit.location].values():
        orders += [Order(unit, "move", location) for location in locations]
    for destination in reaches[unit].destinations:
        orders.append(Order(unit, "move", destination, by_convoy=True))

    for other in referee.units.values():
        if other == unit:
            continue
        reach = reaches[other]
        for target in _support_targets(referee, unit, other, reach):
            orders.append(Order(unit, "support", target, other.location, aided_kind=other.kind))
        if unit.location in reach.fleets:
            orders += _convoy_orders(referee, unit, other, reach)
    return orders


def _support_targets(
    referee: Referee, supporter: Unit, supported: Unit, reach: _ConvoyReach
) -> Iterator[str | None]:
    """Yield each place to which one unit can support another, and None for a support to hold."""
    landings = referee.position.board.landings
    supporter_moves = landings[supporter.kind, supporter.location]
    supported_moves = landings[supported.kind, supported.location]
    if supported.province in supporter_moves:
        yield None
    for province in supporter_moves:
        if province in supported_moves:
            yield province
            yield from (coast for coast in supported_moves[province] if coast != province)
        elif province in reach.destinations and referee.can_be_convoyed(
            supported, province, without=supporter.location
        ):
            yield province


def _convoy_orders(
    referee: Referee, fleet: Unit, army: Unit, reach: _ConvoyReach
) -> Iterator[Order]:
    """Yield a fleet's convoys for an army, except to places for which no route needs the fleet."""
    for destination in reach.destinations:
        order = Order(fleet, "convoy", destination, army.location, aided_kind=army.kind)
        if referee.judge(order) == order:
            yield order


def _retreat_orders(referee: Referee, unit: Unit) -> list[Order]:
    """A dislodged unit's retreats, and its disbandment."""
    neighbours = referee.position.board.destinations.get((unit.kind, unit.location), ())
    candidates = [Order(unit, "retreat", location) for location in neighbours]
    retreats = [order for order in candidates if referee.judge(order) == order]
    return [*retreats, Order(unit, "disband")]


def _adjustment_orders(referee: Referee, powers: Collection[str]) -> dict[str, list[Order]]:
    """The builds and disbandments that these powers can order, by province."""
    orders = {}
    for power, number in adjustments_due(referee).items():
        if power not in powers:
            continue
        if number < 0:
            for code, unit in referee.units.items():
                if unit.power == power:
                    orders[code] = [Order(unit, "disband")]
        else:
            for code in referee.build_sites(power):
                builds = [Order(unit, "build") for unit in referee.buildable_units(power, code)]
                orders[code] = [*builds, waiver(power)]
    return orders
