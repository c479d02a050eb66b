"""The routes by which fleets can convoy an army.

A fleet is identified by the code of its sea. `start` and `end` are the codes of two coastal
provinces.
"""

from collections import deque
from collections.abc import Collection, Mapping
from typing import TypeAlias

# The seas that each province touches, as in `Board.seas_touching`.
SeasTouching: TypeAlias = Mapping[str, frozenset[str]]

# The limit on the search for a route. No real board comes near it.
_MOST_STEPS = 20_000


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


def is_needed_on_some_route(
    seas_touching: SeasTouching, start: str, end: str, fleets: Collection[str], fleet: str
) -> bool:
    """True if some route through `fleets` cannot do without `fleet` (DATC 6.G.19).

    The search follows only routes that have no fleet to spare. On such a route, each sea touches
    the place just before it and no earlier one.
    """
    # Each unfinished route has its last place, the seas that touch its earlier places, and whether
    # it includes `fleet`.
    routes = [(start, frozenset[str](), False)]
    for _ in range(_MOST_STEPS):
        if not routes:
            return False
        place, touched_earlier, had_fleet = routes.pop()
        touched = touched_earlier | seas_touching[place]
        for sea in seas_touching[place].intersection(fleets) - touched_earlier:
            has_fleet = had_fleet or sea == fleet
            if sea in seas_touching[end]:
                if has_fleet:
                    return True
            elif has_fleet or fleet not in touched:
                routes.append((sea, touched, has_fleet))
    # The search is taking too long, so the fleet gets the benefit of the doubt.
    return True
