"""Choosing the units to remove when a power orders too few disbandments (DATC 4.D.8)."""

from collections.abc import Callable, Iterable
from math import inf

from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import FLEET, Unit, province_of


def in_order_of_removal(
    position: Position, power: str, units: Iterable[Unit], rules: Rules
) -> list[Unit]:
    """Sort a power's units so that the one farthest from its centres is first.

    Among units that are equally far, most editions put fleets first. Then the alphabetical order of
    the provinces' names decides.
    """
    board = position.board
    counts_from_home = rules.disorder_from == "home"
    centers = set(board.home_centers(power) if counts_from_home else position.centers_of(power))

    def fleet_moves(location: str) -> Iterable[str]:
        return board.destinations.get((FLEET, location), ())

    def sort_key(unit: Unit) -> tuple[float, bool, str]:
        is_army = unit.kind != FLEET
        if counts_from_home and not is_army:
            # The editions that count from the home centres let a fleet count only its own moves.
            distance = _distance(unit.location, centers, fleet_moves)
        else:
            distance = _distance(unit.province, centers, board.passable_neighbours.__getitem__)
        comes_later = is_army and rules.removes_fleets_first
        return -distance, comes_later, board.provinces[unit.province].name.casefold()

    return sorted(units, key=sort_key)


def _distance(start: str, centers: set[str], steps_from: Callable[[str], Iterable[str]]) -> float:
    """The fewest steps from a location to any of the centres, or infinity if there is no way."""
    distance = 0
    frontier = {start}
    seen = {start}
    while frontier:
        if not centers.isdisjoint(map(province_of, frontier)):
            return distance
        reached: set[str] = set()
        for location in frontier:
            reached.update(steps_from(location))
        frontier = reached - seen
        seen |= frontier
        distance += 1
    return inf
