"""Seeded random games, played by us and by the `diplomacy` package.

The package is no oracle. The orders that it is known to get wrong are left out, and each kind has a
case in cases.txt. On all the others the two must agree.
"""

import random
import re

import pytest
from diplomacy import Game as PeerGame

from warroom import diplomacy
from warroom.diplomacy.model.orders import parse_order

from support import random_orders


def set_peer(peer, position):
    peer.clear_units()
    peer.clear_centers()
    peer.set_current_phase(str(position.phase))
    for power in position.board.powers:
        peer.set_units(power, [str(unit) for unit in position.units if unit.power == power])
        peer.set_centers(power, [c for c, owner in position.centers.items() if owner == power])


def theirs(peer):
    held = {(p.name, unit) for p in peer.powers.values() for unit in p.units}
    taken = {unit[2:5] for _, unit in held}
    # After a convoyed attack it offers retreats to held provinces.
    retreats = {
        (p.name, unit): free
        for p in peer.powers.values()
        for unit, places in p.retreats.items()
        if (free := sorted(place for place in places if place[:3] not in taken))
    }
    return held, retreats


def ours(position):
    retreats = {(unit.power, str(unit)): list(to) for unit, to in position.dislodged.items()}
    return {(unit.power, str(unit)) for unit in position.units}, retreats


def known_faults(position, results):
    """The orders that the package gets wrong."""
    board, units = position.board, {unit.province: unit for unit in position.units}
    played = [(parse_order(r.power, r.order), r) for r in results if r.is_given]
    by_sea = {o.unit.location for o, r in played if o.by_convoy or "by convoy" in r.cause}
    by_sea |= {o.aided for o, _ in played if o.action == "convoy"}
    convoys = {o.unit.location for o, _ in played if o.action == "convoy"}
    moves = {(o.unit.province, o.target[:3]) for o, _ in played if o.action == "move"}
    for order, result in played:
        goal = (order.target or "")[:3]
        # It lets an army walk when its convoy is missing (DATC 6.G.6, 6.G.8).
        if order.action == "move" and goal in board.neighbours(order.unit.province):
            if re.match("no convoy|convoy broken", result.cause):
                yield result.order
        # It counts a power's support against its own unit where a convoy has a part (6.D.12), and
        # not even for defence in a head-to-head battle (5.B.6).
        elif order.action == "support" and goal in units and units[goal].power == result.power:
            is_head_to_head = (goal, order.aided[:3]) in moves
            if order.aided in by_sea or goal in convoys or is_head_to_head:
                yield result.order


def without_known_faults(position, orders):
    # It does not count a waiver among the builds (4.D.4).
    orders = {power: sorted(texts, key="WAIVE".__eq__) for power, texts in orders.items()}
    while True:
        outcome = diplomacy.adjudicate(position, orders)
        if not (faulty := set(known_faults(position, outcome.results))):
            return orders, outcome
        orders = {power: [t for t in texts if t not in faulty] for power, texts in orders.items()}


@pytest.mark.parametrize(
    ("board", "games", "years"), [("standard", 200, 3), ("modern", 3, 8), ("ancmed", 6, 12)]
)
def test_random_games(board, games, years):
    peer, agreed = PeerGame(map_name=board, rules=["NO_PRESS", "POWER_CHOICE", "IGNORE_ERRORS"]), 0
    for seed in range(games):
        rng, position = random.Random(seed), diplomacy.start(board)
        last = position.phase.year + years
        set_peer(peer, position)
        while position.phase.year and position.phase.year < last:
            orders, (after, _, _) = without_known_faults(position, random_orders(rng, position))
            if peer.get_current_phase() == position.phase:
                for power, texts in orders.items():
                    peer.set_orders(power, texts)
                peer.process()
                assert theirs(peer) == ours(after), (seed, position.phase)
                agreed += 1
            if after.phase.kind == "Movement":
                set_peer(peer, after)
            position = after
    assert agreed > games * years * 2
