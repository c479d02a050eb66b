"""The Amiga's fortresses: which of them can fire, and which sectors they defend."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.empire.model.dialects import FORTRESS, Offset
from warroom.empire.model.fields import NO_DEFENDER
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position


class _Requirement(NamedTuple):
    """The least that a fortress needs of one field to fire, and the words for having less."""

    field: str
    least: int
    shortage: str


_REQUIREMENTS = (
    _Requirement("efficiency", 60, "under 60%"),
    _Requirement("military", 5, "under 5 military"),
    _Requirement("guns", 1, "no guns"),
    _Requirement("shells", 1, "no shells"),
)

# Each gun adds to the range, up to this many guns.
_MOST_USEFUL_GUNS = 12
# The range of a gun, in hundredths of a sector, is 25 with no technology. It grows with technology,
# which a dump does not give, but never beyond this.
_BEST_GUN_RANGE = 6175 // 61


class Defence(NamedTuple):
    """A sector that names a defender.

    `sector` is its index, and `defender` the coordinates that it names. `fort` is the index of the
    fortress there, or None if its country has no fortress there. `is_in_range` is True if that
    fortress's guns could reach the sector with the best technology.
    """

    sector: int
    defender: Coordinates
    fort: int | None
    is_in_range: bool


def shortages(position: Position, fort: int) -> list[str]:
    """The known reasons why the fortress at an index cannot fire, such as `no guns`."""
    reasons = []
    for requirement in _REQUIREMENTS:
        value = position.value(fort, requirement.field)
        if value is not None and value < requirement.least:
            reasons.append(requirement.shortage)
    return reasons


def defences(position: Position) -> Iterator[Defence]:
    """Yield a Defence for each sector that names a defender."""
    for sector, offset in enumerate(position.fields.get("defender", ())):
        if offset == NO_DEFENDER:
            continue
        defender = position.grid.move(position.coordinates[sector], offset)
        other = position.index_at.get(defender)
        if other is not None and _is_own_fort(position, sector, other):
            guns = position.value(other, "guns") or 0
            yield Defence(sector, defender, other, _is_in_range(offset, guns))
        else:
            yield Defence(sector, defender, None, False)


def _is_own_fort(position: Position, sector: int, other: int) -> bool:
    if position.value(other, "designation") != FORTRESS:
        return False
    return bool(position.value(other, "owner") == position.value(sector, "owner"))


def _is_in_range(offset: Offset, guns: int) -> bool:
    down, across = offset
    range_in_hundredths = _BEST_GUN_RANGE * min(guns, _MOST_USEFUL_GUNS)
    # Squared distances are compared, so that everything is a whole number.
    return down**2 + across**2 <= range_in_hundredths**2 // 100**2
