"""The routes by which fleets can convoy an army.

A fleet is identified by the code of its sea. `start` and `end` are the codes of two coastal
provinces.
"""

from collections import deque
from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeAlias

# The seas that each province touches, as in `Board.seas_touching`.
SeasTouching: TypeAlias = Mapping[str, frozenset[str]]

# The most rounds that the search for a route which needs a given fleet may take.
_MOST_ROUNDS = 1000
# The most routes from one province that are worth listing, before each fleet is searched for.
_MOST_ROUTES = 1000


def reachable_fleets(seas_touching: SeasTouching, start: str, fleets: Collection[str]) -> set[str]:
    """Those of `fleets` that are linked to `start` by an unbroken chain of them."""
    reached: set[str] = set()
    to_visit = [start]
    while to_visit:
        new = seas_touching[to_visit.pop()].intersection(fleets) - reached
        reached |= new
        to_visit += new
    return reached


def has_route(seas_touching: SeasTouching, start: str, end: str, fleets: Collection[str]) -> bool:
    """True if these fleets can carry an army from `start` to `end`."""
    if not (seas_touching[start] & seas_touching[end]).isdisjoint(fleets):
        # Most convoys need only one fleet.
        return True
    return not seas_touching[end].isdisjoint(reachable_fleets(seas_touching, start, fleets))


def shortest_route(
    seas_touching: SeasTouching, start: str, end: str, fleets: Collection[str]
) -> list[str]:
    """The fewest of `fleets` that make a chain from `start` to `end`, or none if there is none."""
    routes = deque([[start]])
    reached = set()
    while routes:
        route = routes.popleft()
        for sea in sorted(seas_touching[route[-1]].intersection(fleets)):
            if sea in seas_touching[end]:
                return [*route[1:], sea]
            if sea not in reached:
                reached.add(sea)
                routes.append([*route, sea])
    return []


def ends_by_fleet(
    seas_touching: SeasTouching, start: str, ends: Collection[str], fleets: Collection[str]
) -> dict[str, set[str]]:
    """For each fleet, those of `ends` for which it `is_needed_on_some_route` from `start`.

    Real boards have few routes without a short cut, so it is quickest to list them all at once.
    """
    ends_touched: dict[str, set[str]] = {fleet: set() for fleet in fleets}
    for end in ends:
        for sea in seas_touching[end].intersection(fleets):
            ends_touched[sea].add(end)

    found: dict[str, set[str]] = {fleet: set() for fleet in fleets}
    # Each route has its places, and the seas and the ends that a shorter part of it reaches.
    routes = deque([([start], frozenset[str](), set[str]())])
    for _ in range(_MOST_ROUTES):
        route, passed_seas, passed_ends = routes.popleft()
        next_seas = seas_touching[route[-1]].intersection(fleets) - passed_seas
        for sea in next_seas:
            longer = [*route, sea]
            if new_ends := ends_touched[sea] - passed_ends:
                for fleet in longer[1:]:
                    found[fleet] |= new_ends
            routes.append((longer, passed_seas | next_seas, passed_ends | new_ends))
        if not routes:
            return found

    for fleet, needed_for in found.items():
        for end in set(ends) - needed_for:
            if is_needed_on_some_route(seas_touching, start, end, fleets, fleet):
                needed_for.add(end)
    return found


def is_needed_on_some_route(
    seas_touching: SeasTouching, start: str, end: str, fleets: Collection[str], fleet: str
) -> bool:
    """True if some route through `fleets` cannot do without `fleet` (DATC 6.G.19).

    Such a route has two legs, from `fleet` to `start` and from `fleet` to `end`. Neither leg
    touches the other leg or the other shore, for then the army could bypass the fleet.
    """
    if fleet not in fleets:
        return False
    by_start, by_end = seas_touching[start], seas_touching[end]
    if fleet in by_start and fleet in by_end:
        return True

    others = frozenset(fleets) - {fleet}
    to_start = _Leg(seas_touching, fleet, start, others - by_end)
    to_end = _Leg(seas_touching, fleet, end, others - by_start)
    if fleet in by_start:
        return bool(to_end.shortest())
    if fleet in by_end:
        return bool(to_start.shortest())
    return _can_keep_apart(to_start, to_end)


class _Leg(NamedTuple):
    """The part of a route that lies between one fleet and a shore, and the seas that it may use."""

    seas_touching: SeasTouching
    fleet: str
    shore: str
    seas: frozenset[str]

    def shortest(self) -> list[str]:
        return shortest_route(self.seas_touching, self.fleet, self.shore, self.seas)

    def without(self, seas: Collection[str]) -> "_Leg":
        return _Leg(self.seas_touching, self.fleet, self.shore, self.seas.difference(seas))

    def clear_of(self, seas: Collection[str]) -> "_Leg":
        """This leg, kept out of some seas and out of all that touch them."""
        touching = [self.seas_touching[sea] for sea in seas]
        return _Leg(
            self.seas_touching, self.fleet, self.shore, self.seas.difference(seas, *touching)
        )


def _can_keep_apart(first: _Leg, second: _Leg) -> bool:
    """True if both legs can be laid so that they do not touch.

    On an arbitrary board this is the NP-complete problem of an induced path through a given vertex.
    Each round takes polynomial time, and either settles a case or takes seas away from a leg. If
    the rounds run out, the answer is True, so a legal order is never refused.
    """
    cases = deque([(first, second)])
    for _ in range(_MOST_ROUNDS):
        leg, other = cases.popleft()
        route = leg.shortest()
        other_route = other.shortest()
        if route and other_route:
            if other.clear_of(route).shortest() or leg.clear_of(other_route).shortest():
                return True
            cases += _narrower_cases(leg, route, other, other_route)
        if not cases:
            return False
    return True


def _narrower_cases(
    leg: _Leg, route: list[str], other: _Leg, other_route: list[str]
) -> list[tuple[_Leg, _Leg]]:
    """Cases that rule out two routes which touch, but keep every way to lay the legs apart."""
    clashes = _clashes(leg.seas_touching, route, other_route)
    other_clashes = _clashes(leg.seas_touching, other_route, route)

    # A leg cannot use a sea from which it would cut the other leg off.
    blocking = [sea for sea in clashes if not other.clear_of([sea]).shortest()]
    other_blocking = [sea for sea in other_clashes if not leg.clear_of([sea]).shortest()]
    if blocking or other_blocking:
        return [(leg.without(blocking), other.without(other_blocking))]

    # Either this leg does without a sea, or the other leg keeps clear of it.
    disputed = [clashes[len(clashes) // 2]]
    return [(other, leg.without(disputed)), (other.clear_of(disputed), leg)]


def _clashes(seas_touching: SeasTouching, route: list[str], other_route: list[str]) -> list[str]:
    """The seas of a route that are on another route, or touch it."""
    near_other = set(other_route).union(*(seas_touching[sea] for sea in other_route))
    return [sea for sea in route if sea in near_other]
