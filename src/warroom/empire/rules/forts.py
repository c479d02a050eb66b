"""The Amiga's fortresses, and the sectors that name them as their defenders."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.empire.model.fields import NO_DEFENDER
from warroom.empire.model.grid import (
    Coordinates,
)
from warroom.empire.model.position import Position

FORTRESS = "f"
_NEEDS = {"efficiency": 60, "military": 5, "guns": 1, "shells": 1}
_MOST_GUNS = 12
# A gun's reach in hundredths of a sector is 25 with no technology, and never more than this.
_BEST_REACH = 6175 // 61


class Defence(NamedTuple):
    """A sector and the place that it looks to. `fort` is the row of its own fortress there."""

    row: int
    place: Coordinates
    fort: int | None
    is_in_reach: bool


def lacks(position: Position, fort: int) -> list[str]:
    """What keeps a fortress from firing."""
    values = position.sector_values(fort)
    short = [
        name
        for name, least in _NEEDS.items()
        if values.get(name) is not None and values[name] < least
    ]
    words = {"efficiency": "under 60%", "military": "under 5 military"}
    return [words.get(name, f"no {name}") for name in short]


def defences(position: Position) -> Iterator[Defence]:
    for row, offset in enumerate(position.fields.get("defender", ())):
        if offset == NO_DEFENDER:
            continue
        place = position.grid.move(position.coordinates[row], offset)
        fort = position.index_at.get(place)
        is_own = fort is not None and position.value(fort, "owner") == position.value(row, "owner")
        if fort is None or not is_own or position.value(fort, "designation") != FORTRESS:
            yield Defence(row, place, None, False)
        else:
            reach = _BEST_REACH * min(position.value(fort, "guns") or 0, _MOST_GUNS)
            yield Defence(row, place, fort, offset[0] ** 2 + offset[1] ** 2 <= reach**2 // 10_000)
