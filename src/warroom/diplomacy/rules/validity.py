"""Checking whether a position is possible on its board, and whether it can be played."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import (
    ARMY,
    FLEET,
    NEUTRAL,
    Unit,
    describe_unit,
    province_of,
    shared_unit,
)
from warroom.text.words import count, series

_MOST_RETREATS_NAMED = 6


class UnitProblem(NamedTuple):
    """A problem with a position, and the unit that it concerns.

    The diagnostic has no place yet. A reader points it at where this unit was written, among the
    standing units or the dislodged ones.
    """

    unit: Unit
    is_dislodged: bool
    diagnostic: Diagnostic


def _how_to_define(coast: str) -> str:
    """The help line for a coast that the map does not define."""
    return f"add a line such as 'Coasts: {coast} (AAA BBB)' for each coast"


# Where units can stand


def _misplacement(board: Board, unit: Unit) -> tuple[str, str] | None:
    """What is wrong with a unit's location and how to correct it, or None if it can stand there."""
    code = unit.province
    terrain = board.provinces[code].terrain
    names_a_coast = unit.location != code
    if terrain == "impassable":
        return "is on impassable land", "remove it, or correct its province"

    if unit.kind == ARMY:
        if terrain == "sea":
            return "is at sea", "make it a fleet, or correct its province"
        if names_a_coast:
            return "has a coast", f"write {code}: only a fleet stands on a particular coast"
        return None

    # `is_coastal` is None if the board has no borders to tell from.
    if terrain == "land" and board.is_coastal(code) is False:
        remedy = "make it an army, or correct its province; a coastal province has a line to a sea"
        return "is inland", remedy
    coasts = board.coasts_of(code)
    if coasts and unit.location not in coasts:
        return "is on none of the coasts there", f"write {series(coasts, 'or')}"
    # Land on a hand-drawn board may have coasts that its legend leaves out.
    if names_a_coast and not coasts and (board.is_built_in or terrain == "sea"):
        return "has a coast, but the province has no split coasts", f"write {code}"
    return None


@lru_cache(maxsize=8)
def valid_units(board: Board) -> dict[str, dict[str, tuple[str, Unit]]]:
    """Every unit that can stand on a board, by its power and then by a text such as `A PAR`.

    Each is paired with its province. A unit that a reader finds here needs no parsing or checking.
    """
    units: dict[str, dict[str, tuple[str, Unit]]] = {power: {} for power in board.powers}
    for kind in (ARMY, FLEET):
        for location in (*board.provinces, *board.coasts):
            if _misplacement(board, Unit("", kind, location)) is None:
                text, code = f"{kind} {location}", province_of(location)
                for power, by_text in units.items():
                    by_text[text] = code, shared_unit(power, kind, location)
    return units


@lru_cache(maxsize=8)
def _well_placed_units(board: Board) -> frozenset[Unit]:
    """Every unit that can stand on a board, whether it is a power's or neutral."""
    units = [unit for by_text in valid_units(board).values() for _, unit in by_text.values()]
    return frozenset(units).union(Unit(NEUTRAL, unit.kind, unit.location) for unit in units)


# Impossible positions


def find_problems(position: Position) -> Iterator[UnitProblem]:
    """Yield an error for each thing that is impossible, and a warning for each undefined coast."""
    for unit, diagnostic in _placement_problems(position.board, position.units):
        yield UnitProblem(unit, False, diagnostic)
    if not position.dislodged:
        return

    for unit, diagnostic in _placement_problems(position.board, position.dislodged):
        yield UnitProblem(unit, True, diagnostic)
    if not position.phase.is_retreat:
        unit = next(iter(position.dislodged))
        message = f"{describe_unit(unit)} is dislodged in {position.phase.in_words}"
        remedy = "units are dislodged only in a retreat phase: correct the phase or the unit"
        yield UnitProblem(unit, True, Diagnostic(codes.DISLODGED_OUTSIDE_RETREATS, message, remedy))


def _placement_problems(board: Board, units: Iterable[Unit]) -> Iterator[tuple[Unit, Diagnostic]]:
    """Yield each unit that is misplaced, shares a province, or stands on an undefined coast."""
    occupants: dict[str, Unit] = {}
    for unit in units:
        code = unit.province
        if misplacement := _misplacement(board, unit):
            problem, remedy = misplacement
            yield unit, Diagnostic(codes.MISPLACED_UNIT, f"{describe_unit(unit)} {problem}", remedy)
        elif code in occupants:
            other = describe_unit(occupants[code])
            message = f"{describe_unit(unit)} shares its province with {other}"
            remedy = "remove one, or mark it as dislodged; a map can show only the first"
            yield unit, Diagnostic(codes.TWO_UNITS_IN_PROVINCE, message, remedy)
        elif unit.location != code and board.borders and not board.coasts_of(code):
            message = f"the legend does not say what the coast {unit.location} touches"
            yield unit, warning(codes.MAP_ASSUMPTION, message, _how_to_define(unit.location))
        occupants.setdefault(code, unit)


def remove_impossible_retreats(position: Position) -> tuple[Position, list[UnitProblem]]:
    """Remove the listed retreats that cannot be made. Returns the position and the problems."""
    if not position.dislodged:
        return position, []
    board = position.board
    occupied = {unit.province for unit in position.units}
    dislodged = dict(position.dislodged)
    problems = []
    for unit, retreats in position.dislodged.items():
        if not retreats:
            continue
        # This is empty for a misplaced unit, or on a board with no borders. Then nothing is known
        # to be out of reach.
        neighbours = board.destinations.get((unit.kind, unit.location), ())
        possible, blocked, out_of_reach = [], [], []
        for location in retreats:
            if province_of(location) in occupied:
                blocked.append(location)
            elif neighbours and location not in neighbours:
                out_of_reach.append(location)
            else:
                possible.append(location)
        dislodged[unit] = tuple(possible)

        if blocked:
            places = series(blocked, "or")
            message = f"{describe_unit(unit)} cannot retreat to {places}: a unit is there"
            diagnostic = warning(codes.OCCUPIED_RETREAT, message, "the retreat is left out")
            problems.append(UnitProblem(unit, True, diagnostic))
        if out_of_reach:
            places = series(out_of_reach, "or", most=_MOST_RETREATS_NAMED)
            message = f"{describe_unit(unit)} cannot retreat to {places}"
            remedy = f"the retreat is left out; the unit borders {series(neighbours)}"
            diagnostic = Diagnostic(codes.UNREACHABLE_RETREAT, message, remedy)
            problems.append(UnitProblem(unit, True, diagnostic))
    return Position(board, position.phase, position.units, position.centers, dislodged), problems


def without_unknown_coasts(position: Position) -> Position:
    """Take each unit off any coast that the rules do not know, so that its orders can be judged."""
    if position.is_known_possible:
        return position
    board = position.board

    def corrected(unit: Unit) -> Unit:
        is_on_known_coast = unit.kind == FLEET and unit.location in board.coasts
        return unit if is_on_known_coast else unit._replace(location=unit.province)

    dislodged = {corrected(unit): retreats for unit, retreats in position.dislodged.items()}
    units = map(corrected, position.units)
    return Position(board, position.phase, units, position.centers, dislodged)


# Unlikely positions


def find_unlikely(position: Position) -> Iterator[UnitProblem]:
    """Yield a warning for each thing that can be set up on a board, but cannot arise in play."""
    if position.dislodged:
        yield from _dislodged_by_nobody(position)
    if position.phase.is_movement and position.centers:
        yield from _more_units_than_centers(position)


def _dislodged_by_nobody(position: Position) -> Iterator[UnitProblem]:
    occupying_powers = {unit.province: unit.power for unit in position.units}
    for unit in position.dislodged:
        occupying_power = occupying_powers.get(unit.province)
        if occupying_power is None or occupying_power == unit.power:
            message = f"{describe_unit(unit)} is dislodged, but no other power's unit is there"
            remedy = "look for a missing attacker"
            yield UnitProblem(unit, True, warning(codes.DISLODGED_BY_NOBODY, message, remedy))


def _more_units_than_centers(position: Position) -> Iterator[UnitProblem]:
    center_counts = Counter(position.center_counts())
    unit_counts = Counter(unit.power for unit in position.units)
    for power, unit_count in unit_counts.items():
        if power != NEUTRAL and unit_count > center_counts[power]:
            units = count(unit_count, "unit")
            centers = count(center_counts[power], "centre")
            message = f"{power.title()} has {units} and only {centers}"
            remedy = "look for a missed disbandment or a missing centre"
            diagnostic = warning(codes.MORE_UNITS_THAN_CENTRES, message, remedy)
            first_unit = position.units_of(power)[0]
            yield UnitProblem(first_unit, False, diagnostic)


# Playable positions


def require_playable(position: Position) -> None:
    """Raise DamagedError if a position is impossible, or WarroomError if the rules need more."""
    if not position.is_known_possible:
        position.is_known_possible = _is_plainly_possible(position)
    needs_closer_look = not position.is_known_possible
    if needs_closer_look:
        found = errors(problem.diagnostic for problem in find_problems(position))
        if found:
            raise DamagedError(*found)
    if not position.board.borders:
        remedy = "use a map in the full or the compact style"
        raise _unplayable("the map shows no borders", remedy)
    if needs_closer_look:
        _require_defined_coasts(position)
    if position.phase.is_adjustment and position.centers is None:
        raise _unplayable("who owns the centres is unknown", "write their owners on the map")


def _is_plainly_possible(position: Position) -> bool:
    """True if each unit has a province to itself, in a location that the board defines for it."""
    well_placed = _well_placed_units(position.board)
    if position.has_shared_province() or not well_placed.issuperset(position.by_province.values()):
        return False
    dislodged = position.dislodged
    if not dislodged:
        return True
    provinces = {province_of(unit.location) for unit in dislodged}
    are_apart = len(provinces) == len(dislodged)
    return are_apart and position.phase.is_retreat and well_placed.issuperset(dislodged)


def _require_defined_coasts(position: Position) -> None:
    for unit in (*position.units, *position.dislodged):
        if unit.location != unit.province and unit.location not in position.board.coasts:
            reason = f"the map does not say what {unit.location} touches"
            raise _unplayable(reason, _how_to_define(unit.location))


def _unplayable(reason: str, remedy: str) -> WarroomError:
    message = f"the position cannot be played: {reason}"
    return WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, message, remedy))
