"""Seeded random games, played both by warroom and by the `diplomacy` package.

The package is not always right. The orders that it is known to get wrong are left out, and each
kind of them has a case in cases.txt. The two must agree on all the others.
"""

import random

import pytest
from diplomacy import Game as PeerGame

from warroom import diplomacy
from warroom.diplomacy.model.orders import parse_order
from warroom.diplomacy.model.unit import province_of

from support import random_orders


def set_peer_position(peer, position):
    peer.clear_units()
    peer.clear_centers()
    peer.set_current_phase(str(position.phase))
    for power in position.board.powers:
        units = [str(unit) for unit in position.units if unit.power == power]
        centers = [code for code, owner in position.centers.items() if owner == power]
        peer.set_units(power, units)
        peer.set_centers(power, centers)


def peer_units_and_retreats(peer):
    """The package's units as pairs of a power and a text, and each dislodged unit's retreats."""
    units = set()
    occupied = set()
    for power in peer.powers.values():
        for unit in power.units:
            units.add((power.name, unit))
            _kind, location = unit.split()
            occupied.add(province_of(location))

    retreats = {}
    for power in peer.powers.values():
        for unit, places in power.retreats.items():
            # After a convoyed attack, the package offers retreats to occupied provinces.
            if empty := sorted(place for place in places if province_of(place) not in occupied):
                retreats[power.name, unit] = empty
    return units, retreats


def our_units_and_retreats(position):
    """The same as `peer_units_and_retreats`, for one of our positions."""
    units = {(unit.power, str(unit)) for unit in position.units}
    retreats = {(unit.power, str(unit)): list(to) for unit, to in position.dislodged.items()}
    return units, retreats


def orders_that_the_peer_gets_wrong(position, results):
    """Yield the text of each order that would run into a known bug of the package."""
    played = [(parse_order(one.power, one.order), one) for one in results if one.is_given]
    owners = {unit.province: unit.power for unit in position.units}
    convoyed_armies = set()
    convoying_fleets = set()
    moves = set()
    for order, result in played:
        if order.by_convoy or "by convoy" in result.cause:
            convoyed_armies.add(order.unit.location)
        if order.action == "convoy":
            convoyed_armies.add(order.aided)
            convoying_fleets.add(order.unit.location)
        if order.action == "move":
            moves.add((order.unit.province, province_of(order.target)))

    for order, result in played:
        if order.target is None:
            continue
        destination = province_of(order.target)
        if order.action == "move":
            # It lets an army go by land when its convoy is missing (DATC 6.G.6, 6.G.8).
            is_adjacent = destination in position.board.neighbours(order.unit.province)
            if is_adjacent and result.cause.startswith(("no convoy", "convoy broken")):
                yield result.order
        elif order.action == "convoy":
            # It lets a fleet in a port convoy alone, but refuses a chain of a sea and a port.
            is_in_port = position.board.find(order.unit.location).terrain == "land"
            fleets = [
                one for one, _ in played if (one.action, one.aided) == ("convoy", order.aided)
            ]
            if is_in_port and len(fleets) > 1:
                yield result.order
        elif order.action == "support" and owners.get(destination) == result.power:
            # It counts a power's support against its own unit when a convoy is involved (6.D.12).
            # In a head-to-head battle it does not count that support even for defence (5.B.6).
            involves_convoy = order.aided in convoyed_armies or destination in convoying_fleets
            is_head_to_head = (destination, province_of(order.aided)) in moves
            if involves_convoy or is_head_to_head:
                yield result.order


def play_avoiding_peer_bugs(position, orders):
    """Drop orders until none runs into a known bug. Returns the rest, and our next position."""
    # The package does not count a waiver among the builds (4.D.4), so waivers go last.
    orders = {
        power: sorted(texts, key=lambda text: text == "WAIVE") for power, texts in orders.items()
    }
    while True:
        outcome = diplomacy.adjudicate(position, orders)
        wrong = set(orders_that_the_peer_gets_wrong(position, outcome.results))
        if not wrong:
            return orders, outcome.position
        for power, texts in orders.items():
            orders[power] = [text for text in texts if text not in wrong]


@pytest.mark.parametrize(
    ("board", "games", "years"), [("standard", 200, 3), ("modern", 3, 8), ("ancmed", 6, 12)]
)
def test_random_games(board, games, years):
    peer = PeerGame(map_name=board, rules=["NO_PRESS", "POWER_CHOICE", "IGNORE_ERRORS"])
    phases_compared = 0
    for seed in range(games):
        rng = random.Random(seed)
        position = diplomacy.start(board)
        end_year = position.phase.year + years
        set_peer_position(peer, position)
        while not position.phase.is_completed and position.phase.year < end_year:
            orders, after = play_avoiding_peer_bugs(position, random_orders(rng, position))
            if peer.get_current_phase() == position.phase:
                for power, texts in orders.items():
                    peer.set_orders(power, texts)
                peer.process()
                where = f"seed {seed}, {position.phase}"
                assert peer_units_and_retreats(peer) == our_units_and_retreats(after), where
                phases_compared += 1
            if after.phase.is_movement:
                set_peer_position(peer, after)
            position = after
    assert phases_compared > games * years * 2
