"""Whether a position is possible on its board."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, Unit, noun, province_of
from warroom.text.words import count, series


class Fault(NamedTuple):
    """A reader places the diagnostic where it read this unit, standing or dislodged."""

    unit: Unit
    is_dislodged: bool
    diagnostic: Diagnostic


def _named(unit: Unit) -> str:
    owner = "the neutral" if unit.power == NEUTRAL else f"{unit.power.title()}'s"
    return f"{owner} {noun(unit.kind)} in {unit.location}"


def _misplacement(board: Board, unit: Unit) -> tuple[str, str] | None:
    """Why the unit cannot stand where it is, and the remedy."""
    code = unit.province
    terrain, coasts = board.provinces[code].terrain, board.coasts_of(code)
    if terrain == "impassable":
        return "is on impassable land", "remove it, or correct its province"
    if unit.kind == ARMY and terrain == "sea":
        return "is at sea", "make it a fleet, or correct its province"
    if unit.kind == ARMY:
        return None if unit.location == code else ("has a coast", f"write {code}: only fleets do")
    if terrain == "land" and board.is_coastal(code) is False:
        return "is inland", "make it an army or correct its province; a coast has a line to a sea"
    if coasts and unit.location not in coasts:
        return "is on none of the coasts there", f"say which: {series(coasts, 'or')}"
    if not coasts and unit.location != code and (board.is_built_in or terrain == "sea"):
        return "has a coast, though the province has no split coasts", f"write {code}"
    return None


@lru_cache(maxsize=8)
def sound_units(board: Board) -> dict[str, dict[str, Unit]]:
    """Every unit that can stand on the board, by its power and its usual spelling."""
    places = [
        (kind, location)
        for kind in (ARMY, FLEET)
        for location in (*board.provinces, *board.coasts)
        if not _misplacement(board, Unit("", kind, location))
    ]
    return {power: {" ".join(p): Unit(power, *p) for p in places} for power in board.powers}


def faults(position: Position) -> Iterator[Fault]:
    """What makes the position impossible."""
    board = position.board
    for is_dislodged, units in ((False, position.units), (True, tuple(position.dislodged))):
        standing: dict[str, Unit] = {}
        for unit in units:
            code = unit.province
            if wrong := _misplacement(board, unit):
                fault = Diagnostic(codes.MISPLACED_UNIT, f"{_named(unit)} {wrong[0]}", wrong[1])
                yield Fault(unit, is_dislodged, fault)
            elif code in standing:
                message = f"{_named(unit)} shares its province with {_named(standing[code])}"
                remedy = "remove one, or mark it as dislodged; a map can show only the first"
                yield Fault(
                    unit, is_dislodged, Diagnostic(codes.TWO_UNITS_IN_PROVINCE, message, remedy)
                )
            elif unit.location != code and board.borders and not board.coasts_of(code):
                message = f"the legend does not say what the coast {unit.location} touches"
                remedy = f"add a line such as 'Coasts: {unit.location} (AAA BBB)' for each coast"
                yield Fault(unit, is_dislodged, warning(codes.MAP_ASSUMPTION, message, remedy))
            standing.setdefault(code, unit)
    if position.dislodged and position.phase.kind != "Retreats":
        unit = next(iter(position.dislodged))
        message = f"{_named(unit)} is dislodged in {position.phase.in_words}"
        remedy = "units are dislodged only in a retreat phase: correct the phase or the unit"
        yield Fault(unit, True, Diagnostic(codes.DISLODGED_OUTSIDE_RETREATS, message, remedy))


def with_open_retreats(position: Position) -> tuple[Position, list[Fault]]:
    """The position less the retreats that no unit could make, and a fault for each unit's."""
    if not position.dislodged:
        return position, []
    board, found = position.board, []
    occupied = {unit.province for unit in position.units}
    dislodged = dict(position.dislodged)
    for unit, places in position.dislodged.items():
        if not places:
            continue
        blocked = [place for place in places if province_of(place) in occupied]
        # What lies next to a misplaced unit, or on a board with no borders, cannot be told.
        reachable = board.destinations.get((unit.kind, unit.location), ())
        far = [place for place in places if reachable and place not in (*reachable, *blocked)]
        dislodged[unit] = tuple(place for place in places if place not in blocked + far)
        if blocked:
            message = f"{_named(unit)} cannot retreat to {series(blocked, 'or')}: a unit is there"
            found.append(
                Fault(
                    unit, True, warning(codes.OCCUPIED_RETREAT, message, "the retreat is left out")
                )
            )
        if far:
            message = f"{_named(unit)} cannot retreat to {series(far, 'or', most=6)}"
            remedy = f"the retreat is left out; the unit borders {series(reachable)}"
            found.append(Fault(unit, True, Diagnostic(codes.UNREACHABLE_RETREAT, message, remedy)))
    return Position(board, position.phase, position.units, position.centers, dislodged), found


def doubts(position: Position) -> Iterator[Fault]:
    """What no play could have led to, though it can be set up on the board."""
    holders = {unit.province: unit.power for unit in position.units}
    for unit in position.dislodged:
        if holders.get(unit.province, unit.power) == unit.power:
            message = f"{_named(unit)} is dislodged, but no other power's unit is there"
            yield Fault(
                unit,
                True,
                warning(codes.DISLODGED_BY_NOBODY, message, "look for a missing attacker"),
            )
    if position.phase.kind == "Movement" and position.centers:
        centers = Counter(position.centers.values())
        for power, units in Counter(unit.power for unit in position.units).items():
            if power != NEUTRAL and units > centers[power]:
                message = (
                    f"{power.title()} has {count(units, 'unit')} "
                    f"and only {count(centers[power], 'centre')}"
                )
                remedy = "look for a missed disbandment or a missing centre"
                yield Fault(
                    position.units_of(power)[0],
                    False,
                    warning(codes.MORE_UNITS_THAN_CENTRES, message, remedy),
                )


def require_playable(position: Position) -> None:
    """Raise unless the position says all that the rules need, and is possible."""
    if found := errors(fault.diagnostic for fault in faults(position)):
        raise DamagedError(*found)
    board = position.board
    unsaid = [
        u
        for u in (*position.units, *position.dislodged)
        if u.location != u.province and u.location not in board.coasts
    ]
    if not board.borders:
        cause, remedy = "the map shows no borders", "use a map in the full or the compact style"
    elif unsaid:
        cause = f"the map does not say what {unsaid[0].location} touches"
        remedy = f"add a line such as 'Coasts: {unsaid[0].location} (AAA BBB)' for each coast"
    elif position.phase.kind == "Adjustments" and position.centers is None:
        cause, remedy = "who owns the centres is unknown", "write their owners on the map"
    else:
        return
    raise WarroomError(
        Diagnostic(codes.UNPLAYABLE_POSITION, f"the position cannot be played: {cause}", remedy)
    )
