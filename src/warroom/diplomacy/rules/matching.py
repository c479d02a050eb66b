"""Matching the supports and convoys of a movement phase with the orders that they help.

This is also where the editions' different rules for convoys are applied. A unit is identified by
the code of its province.
"""

from collections.abc import Mapping

from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.order_table import MovementOrder
from warroom.diplomacy.rules.resolver import MatchedOrders


def match_orders(
    position: Position, orders: Mapping[str, MovementOrder], rules: Rules
) -> MatchedOrders:
    """Prepare legal orders for the resolver. A support or convoy that matches nothing is void."""
    moves = {}
    helpers = []
    may_have_convoy = False
    for code, order in orders.items():
        if order.aided:
            helpers.append(order)
        elif order.destination:
            moves[code] = order.destination
            if order.depends_on_fleets:
                may_have_convoy = True
    matched = MatchedOrders(position.board.seas_touching, position.by_province, moves)

    # The fleets that are ordered to convoy each army, whether or not it wants them to.
    offers: dict[str, list[str]] = {}
    for order in helpers:
        aided = order.aided
        assert aided
        matches = moves.get(aided) == order.destination
        if order.action == "convoy":
            matched.other_helpers.append(order.province)
            if matches:
                offers.setdefault(aided, []).append(order.province)
        # A support need not name a coast, but a coast that it does name must match.
        elif matches and (
            order.target == order.destination or order.target == orders[aided].target
        ):
            matched.supporters.setdefault(aided, []).append(order.province)
            matched.support_targets[order.province] = order.destination or aided
        else:
            matched.other_helpers.append(order.province)

    if may_have_convoy or offers:
        _match_convoys(matched, orders, offers, rules)
    return matched


def _match_convoys(
    matched: MatchedOrders,
    orders: Mapping[str, MovementOrder],
    offers: Mapping[str, list[str]],
    rules: Rules,
) -> None:
    """Decide which armies go by convoy, and note the fleets that convoy each."""
    for code in matched.moves:
        order = orders[code]
        if order.depends_on_fleets or code in offers:
            fleets = offers.get(code, [])
            if order.is_overseas or _takes_adjacent_convoy(order, fleets, matched, rules):
                matched.convoy_fleets[code] = fleets
    if matched.convoy_fleets:
        apply_convoy_rules(matched, orders, rules)


def _takes_adjacent_convoy(
    order: MovementOrder, fleets: list[str], matched: MatchedOrders, rules: Rules
) -> bool:
    """True if an army that could move by land goes by convoy instead (DATC 4.A.3)."""
    if rules.adjacent_convoy == "asked":
        return order.by_convoy

    army = order.province
    power = matched.units[army].power
    has_own_fleet = any(matched.units[fleet].power == power for fleet in fleets)
    if rules.adjacent_convoy == "own or asked":
        return has_own_fleet or order.by_convoy

    destination = matched.moves[army]
    is_offered = convoys.has_route(matched.seas_touching, army, destination, fleets)
    if rules.adjacent_convoy == "own or offered":
        return has_own_fleet or (order.by_convoy and is_offered)

    is_swap = matched.moves.get(destination) == army
    return is_offered and is_swap


def apply_convoy_rules(
    matched: MatchedOrders, orders: Mapping[str, MovementOrder], rules: Rules
) -> None:
    """Update `matched` with the edition's rules for convoys. Call it whenever those change."""
    matched.needs_every_route = rules.needs_every_route
    if rules.needs_every_route:
        # Dislodging a fleet that is on no route must not break the convoy.
        for army in matched.convoy_fleets:
            matched.convoy_fleets[army] = _fleets_on_a_route(army, matched)

    matched.spared_supports = set()
    if rules.spared_support is not None:
        for army in matched.convoy_fleets:
            if _spares_support(army, matched, orders, rules):
                matched.spared_supports.add((army, matched.moves[army]))


def _fleets_on_a_route(army: str, matched: MatchedOrders) -> list[str]:
    """Those of the fleets that convoy an army which some route needs."""
    fleets = matched.convoy_fleets[army]
    destination = matched.moves[army]
    return [
        fleet
        for fleet in fleets
        if convoys.is_needed_on_some_route(matched.seas_touching, army, destination, fleets, fleet)
    ]


def _spares_support(
    army: str, matched: MatchedOrders, orders: Mapping[str, MovementOrder], rules: Rules
) -> bool:
    """True if a convoyed army does not cut the support of the unit that it attacks (DATC 4.A.2)."""
    supporter = matched.moves[army]
    target = matched.support_targets.get(supporter)
    if rules.spared_support == "waters":
        return any(target in fleets for fleets in matched.convoy_fleets.values())

    fleets = matched.convoy_fleets[army]
    supports_attack_on_convoy = target in fleets and orders[supporter].target is not None
    if not supports_attack_on_convoy:
        return False
    if rules.spared_support == "convoying":
        return True

    # The remaining rule, "necessary", applies only if there is no route without the attacked fleet.
    other_fleets = [fleet for fleet in fleets if fleet != target]
    return not convoys.has_route(matched.seas_touching, army, supporter, other_fleets)
