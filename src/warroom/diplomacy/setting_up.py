"""Setting up a possible position from units in words, such as `{"France": ["A Paris"]}`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.diplomacy.hand_built import build_position, checked_owners, checked_unit, find_owner
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.validity import find_problems, remove_impossible_retreats
from warroom.names import folded
from warroom.text.words import quoted

# Each power has a list of names, or one text with commas between them.
NamesByPower: TypeAlias = Mapping[str, Iterable[str]]
# Each power has a list of units, or the retreats of each unit.
DislodgedByPower: TypeAlias = Mapping[str, Iterable[str] | Mapping[str, Iterable[str] | None]]

_UNIT = r"(?is)\s*(?P<kind>a|f|army|fleet)\.?\s+(?:(?:in|at)\s+)?(?P<location>\S.*)"
_UNITS_BY_POWER = "units as text, by power, such as {'France': ['A Paris', 'F Brest']}"
_CENTERS_BY_POWER = "centres by power, such as {'France': ['Paris', 'Brest']}"


def set_up(
    board: Board,
    phase: str,
    units: NamesByPower,
    centers: NamesByPower | None,
    dislodged: DislodgedByPower | None,
) -> Position:
    """A position in which, unless `centers` is given, each power owns its home centres.

    Raises WarroomError, with a diagnostic for each unit at fault, if the position is impossible.
    """
    standing = [_unit(board, power, text) for power, text in _pairs(units, _UNITS_BY_POWER)]
    retreats = {} if dislodged is None else _retreats_by_unit(board, dislodged)
    position = build_position(board, phase, standing, _owners(board, centers), retreats)

    problems = errors(problem.diagnostic for problem in find_problems(position))
    _, impossible_retreats = remove_impossible_retreats(position)
    for problem in impossible_retreats:
        problems.append(
            replace(problem.diagnostic, severity="error", help="leave that retreat out")
        )
    if problems:
        raise WarroomError(*problems)
    return position


def with_unit(position: Position, power: str, text: str) -> Position:
    """A copy with this unit in place of any that stands in its province."""
    require_type(text, str, "a unit as text, such as 'A Paris'")
    new = _unit(position.board, power, text)
    others = [unit for unit in position.units if unit.province != new.province]
    changed = _with_units(position, [*others, new])

    own_problems = (one.diagnostic for one in find_problems(changed) if one.unit == new)
    if found := errors(own_problems):
        raise WarroomError(*found)
    # Nobody can retreat to the province any more.
    changed, _ = remove_impossible_retreats(changed)
    return changed


def without_unit(position: Position, province: str) -> Position:
    """A copy without the unit that stands in a province."""
    old = position.unit_at(province)
    if old is None:
        place = position.board.place_in_words(position.board.find(province).code)
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, f"no unit stands in {place}"))
    return _with_units(position, [unit for unit in position.units if unit != old])


def _with_units(position: Position, units: Iterable[Unit]) -> Position:
    return Position(position.board, position.phase, units, position.centers, position.dislodged)


def _names(names: Iterable[str], expected: str) -> Iterator[str]:
    if isinstance(names, str):
        names = [name.strip() for name in names.split(",") if name.strip()]
    require_type(names, Iterable, expected)
    for name in names:
        require_type(name, str, expected)
        yield name


def _pairs(by_power: NamesByPower, expected: str) -> Iterator[tuple[str, str]]:
    """Yield each name with its power."""
    require_type(by_power, Mapping, expected)
    for power, names in by_power.items():
        for name in _names(names, expected):
            yield power, name


def _unit(board: Board, power: str, text: str) -> Unit:
    owner = find_owner(board, power)
    subject = f"{owner.title()}'s {quoted(text)} is not a valid unit"
    match = re.fullmatch(_UNIT, text)
    if match is None:
        remedy = "write it like A Paris or F Spain (south coast)"
        raise WarroomError(Diagnostic(codes.UNREADABLE_UNIT, subject, remedy))
    try:
        return checked_unit(board, Unit(owner, match["kind"], match["location"].strip()))
    except WarroomError as error:
        problem = error.diagnostics[0]
        raise WarroomError(replace(problem, message=f"{subject}: {problem.message}")) from None


def _retreats_by_unit(board: Board, dislodged: DislodgedByPower) -> dict[Unit, list[str] | None]:
    retreats: dict[Unit, list[str] | None] = {}
    for power, text in _pairs(dislodged, _UNITS_BY_POWER):
        own = dislodged[power]
        places = own[text] if isinstance(own, Mapping) else None
        listed = None if places is None else list(_names(places, "a list of retreats, or None"))
        retreats[_unit(board, power, text)] = listed
    return retreats


def _is_center(board: Board, name: object) -> bool:
    """True for the name of a supply centre, unless a power has that name too."""
    if not isinstance(name, str) or name.upper() in board.powers:
        return False
    province = board.spellings.get(folded(name))
    return province is not None and province.is_center


def _owners(board: Board, centers: NamesByPower | None) -> Mapping[str, str]:
    if centers is None:
        return board.home_owners

    pairs = []
    for key, name in _pairs(centers, _CENTERS_BY_POWER):
        if isinstance(centers[key], str) and _is_center(board, key):
            # This is the form of `position.centers`, such as {"PAR": "FRANCE"}.
            pairs.append((key, name))
        else:
            pairs.append((name, key))
    return checked_owners(board, pairs)
