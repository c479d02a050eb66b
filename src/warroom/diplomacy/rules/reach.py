"""Where a unit can go in one move without a convoy, and why it cannot go elsewhere."""

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit, noun, province_of
from warroom.text.words import with_article


def reachable_locations(board: Board, unit: Unit, target: str) -> tuple[str, ...]:
    """The locations that an order for a unit to go to `target` could mean.

    There are none if the unit cannot go there, and several if a fleet has a choice of coasts. A
    coast in `target` is ignored if the unit is an army, or if the board has no such coast.
    """
    locations = board.landings[unit.kind, unit.location].get(province_of(target), ())
    if unit.kind == FLEET and target in board.coasts:
        return (target,) if target in locations else ()
    return locations


def why_unreachable(board: Board, unit: Unit, target: str) -> str:
    """The most specific reason why a unit cannot go to a location."""
    code = province_of(target)
    province = board.provinces.get(code)
    if province is None:
        return f"the board has no {code}"
    if code == unit.province:
        return f"{unit} is there already"
    if province.terrain == "impassable":
        return f"{code} is impassable"
    if unit.kind == ARMY and province.terrain == "sea":
        return f"{code} is a sea, and {unit} is an army"
    if unit.kind == FLEET and province.terrain == "land" and not board.is_coastal(code):
        return f"{code} is inland, and {unit} is a fleet"
    if code in board.adjacent[unit.province]:
        return f"{unit} has no way to {target} for {with_article(noun(unit.kind))}"
    if unit.kind == ARMY and board.seas_touching[code] and board.seas_touching[unit.location]:
        return f"{unit} does not border {code}, and no fleets stand where they could convoy it"
    return f"{unit} does not border {code}"
