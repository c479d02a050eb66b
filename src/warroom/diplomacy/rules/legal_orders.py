"""Every order that can be given in a position."""

from collections.abc import Iterator

from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, Unit
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.adjustments import due
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.validity import require_playable


def _crossings(referee: Referee) -> dict[Unit, tuple[set[str], list[str]]]:
    """For each army that could be convoyed, the fleets within its reach and the coasts."""
    board, found = referee.position.board, {}
    for code, unit in referee.units.items():
        if unit.kind == ARMY and (
            seas := convoys.reached(board.seas_touching, code, referee.fleets)
        ):
            near = {place for sea in seas for place in board.landings["F", sea]}
            found[unit] = seas, sorted(near - board.convoy_provinces - {code})
    return found


def _movement(
    referee: Referee, unit: Unit, crossings: dict[Unit, tuple[set[str], list[str]]]
) -> Iterator[Order]:
    landings = referee.position.board.landings
    own = landings[unit.kind, unit.location]
    yield Order(unit, "hold")
    yield from (Order(unit, "move", place) for places in own.values() for place in places)
    yield from (
        Order(unit, "move", goal, by_convoy=True) for goal in crossings.get(unit, ((), ()))[1]
    )
    for code, other in referee.units.items():
        if other == unit:
            continue
        aid = Order(unit, "support", None, other.location, False, other.kind)
        theirs = landings[other.kind, other.location]
        seas, coasts = crossings.get(other, (set(), []))
        if code in own:
            yield aid
        for goal in own:
            if goal in theirs:
                yield from (aid._replace(target=p) for p in dict.fromkeys([goal, *theirs[goal]]))
            elif goal in coasts and referee.can_be_convoyed(other, goal, without=unit.location):
                yield aid._replace(target=goal)
        if unit.location in seas:
            offers = (aid._replace(action="convoy", target=goal) for goal in coasts)
            yield from (order for order in offers if referee.judge(order) == order)


def _by_province(position: Position, powers: list[str]) -> Iterator[tuple[str, list[Order]]]:
    referee, kind = Referee(position), position.phase.kind
    units = {code: unit for code, unit in referee.actors.items() if unit.power in powers}
    if kind == "Movement":
        crossings = _crossings(referee)
        yield from ((code, [*_movement(referee, unit, crossings)]) for code, unit in units.items())
    for code, unit in units.items() if kind == "Retreats" else ():
        tries = [
            Order(unit, "retreat", place) for place in position.board.destinations.get(unit[1:], ())
        ]
        yield code, [*(o for o in tries if referee.judge(o) == o), Order(unit, "disband")]
    for power, number in due(referee).items() if kind == "Adjustments" else ():
        if number < 0:
            yield from ((c, [Order(u, "disband")]) for c, u in units.items() if u.power == power)
        for code in referee.sites(power) if number > 0 and power in powers else ():
            builds = [Order(unit, "build") for unit in referee.buildable(power, code)]
            yield code, [*builds, Order(Unit(power, "", ""), "waive")]


def legal_orders(position: Position, power: str | None = None) -> dict[str, tuple[str, ...]]:
    """The orders for each unit or building site of a power, or of all, by its province.

    A move by convoy is listed with `VIA`. A support for a move to a split coast is listed both with
    the coast and without.
    """
    require_playable(position)
    powers = list(position.board.powers) if power is None else [position.board.find_power(power)]
    return {
        code: tuple(map(str, orders)) for code, orders in sorted(_by_province(position, powers))
    }
