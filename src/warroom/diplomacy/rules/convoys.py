"""Routes over the sea. `waters` gives the seas that each province touches."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

Waters: TypeAlias = Mapping[str, frozenset[str]]
# No real board comes near this. Past it, a fleet gets the benefit of the doubt.
_MOST_STEPS = 20_000


def reached(waters: Waters, start: str, fleets: Collection[str]) -> set[str]:
    """The seas that a chain of these fleets leads to from a coast."""
    found: set[str] = set()
    front = [start]
    while front:
        new = waters[front.pop()].intersection(fleets) - found
        found |= new
        front += new
    return found


def has_route(waters: Waters, start: str, end: str, fleets: Collection[str]) -> bool:
    return not waters[end].isdisjoint(reached(waters, start, fleets))


def is_of_use(waters: Waters, start: str, end: str, fleets: Collection[str], fleet: str) -> bool:
    """Whether some route cannot do without this fleet (DATC 6.G.19)."""
    # A route has no fleet to spare if none of its seas touches an earlier one but the last.
    routes = [(start, frozenset[str](), False)]
    for _ in range(_MOST_STEPS):
        if not routes:
            return False
        place, passed, has_fleet = routes.pop()
        near = passed | waters[place]
        for sea in waters[place].intersection(fleets) - passed:
            is_on = has_fleet or sea == fleet
            if sea in waters[end]:
                if is_on:
                    return True
            elif is_on or fleet not in near:
                routes.append((sea, near, is_on))
    return True
