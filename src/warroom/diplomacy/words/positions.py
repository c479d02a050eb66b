"""Writing and reading a position in words.

Fall 1903 Retreats
England: F NTH, A BEL; centres EDI, LON, LVP
France: dislodged A BEL (retreats to BUR, PIC); centres PAR
"""

from collections.abc import Iterable, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, errors
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, province_of
from warroom.diplomacy.rules.validity import find_problems, remove_impossible_retreats
from warroom.diplomacy.words.scanner import Spot
from warroom.diplomacy.words.statement_reader import read_statements
from warroom.diplomacy.words.statements import (
    NoCenters,
    Ownership,
    Placement,
    Statement,
)

_WIDTH = 78


# Writing


def position_lines(position: Position) -> list[str]:
    """The phase, and then a line for each power that has anything. A long line is continued."""
    lines = [position.phase.in_words]
    for power in (*position.board.powers, NEUTRAL):
        if phrases := _phrases_of(position, power):
            lines += _wrapped([f"{power.title()}:", *phrases])
    if position.centers is None:
        lines.append("Centres: unknown")
    elif not position.centers:
        lines.append("Centres: unowned")
    return lines


def _phrases_of(position: Position, power: str) -> list[str]:
    """What a power has, in pieces that may each begin a line."""
    clauses = [_with_commas(str(unit) for unit in position.units if unit.power == power)]
    for unit, retreats in position.dislodged.items():
        if unit.power == power:
            clauses.append(dislodged_phrases(unit, retreats))
    centers = _with_commas(position.centers_of(power))
    if centers:
        clauses.append([f"centres {centers[0]}", *centers[1:]])

    phrases: list[str] = []
    for clause in clauses:
        if phrases and clause:
            phrases[-1] += ";"
        phrases += clause
    return phrases


def dislodged_phrases(unit: Unit, retreats: Sequence[str] | None) -> list[str]:
    """The pieces of `dislodged A PAR (retreats to GAS, PIC)`."""
    if retreats is None:
        return [f"dislodged {unit}"]
    if not retreats:
        return [f"dislodged {unit} (no retreats)"]
    places = _with_commas(retreats)
    places[0] = f"dislodged {unit} (retreats to {places[0]}"
    places[-1] += ")"
    return places


def _with_commas(items: Iterable[str]) -> list[str]:
    listed = list(items)
    return [f"{item}," for item in listed[:-1]] + listed[-1:]


def _wrapped(phrases: Sequence[str]) -> list[str]:
    lines = [phrases[0]]
    for phrase in phrases[1:]:
        if len(lines[-1]) + 1 + len(phrase) <= _WIDTH:
            lines[-1] += f" {phrase}"
        else:
            lines.append(f"  {phrase}")
    return lines


# Reading


def read_position(lines: Sequence[tuple[int, str]], board: Board, file: str) -> Position:
    """Read numbered lines, of which the first is the phase. Raises DamagedError."""
    written = [(number, text) for number, text in lines if text.strip()]
    number, heading = written[0] if written else (lines[0][0] if lines else 1, "")
    try:
        phase = Phase(heading.strip())
    except WarroomError as error:
        raise DamagedError(Spot(number, heading, 0).locate(error.diagnostics[0], file)) from None
    return read_pieces(written[1:], board, phase, file)


def read_pieces(lines: Iterable[tuple[int, str]], board: Board, phase: str, file: str) -> Position:
    """Read the units and centres of a position. Raises DamagedError."""
    try:
        return position_from(read_statements(lines, board, file), board, phase, file)
    except WarroomError as error:
        raise DamagedError(*error.diagnostics) from None


def position_from(statements: Sequence[Statement], board: Board, phase: str, file: str) -> Position:
    """The position that statements describe. Raises DamagedError if it is impossible."""
    placements = []
    for statement in statements:
        if isinstance(statement, Placement):
            placements.append(statement)
        elif not isinstance(statement, Ownership | NoCenters):
            message = "a position cannot have an order or a change in it"
            remedy = "write only where each unit stands, as in 'England: F Nth'"
            problem = Diagnostic(codes.UNREADABLE_UNIT, message, remedy)
            raise DamagedError(statement.spot.locate(problem, file))

    units = [one.unit for one in placements if not one.is_dislodged]
    dislodged = {one.unit: one.retreats for one in placements if one.is_dislodged}
    position = Position(board, phase, units, _owners(statements, board, file), dislodged)
    spots = {(one.unit, one.is_dislodged): one.spot for one in placements}
    if problems := impossibilities(position, spots, file):
        raise DamagedError(*condensed(problems))
    return position


def _owners(statements: Sequence[Statement], board: Board, file: str) -> dict[str, str] | None:
    """Who owns each centre, or None if nothing is said about any."""
    owners: dict[str, str] = {}
    is_known = False
    for statement in statements:
        if isinstance(statement, Ownership):
            center = center_of(statement, board, file)
            if owners.setdefault(center, statement.power) != statement.power:
                message = f"{board.provinces[center].name} is given two owners"
                problem = Diagnostic(codes.INVALID_CENTRE_OWNER, message, "keep one")
                raise DamagedError(statement.spot.locate(problem, file))
            is_known = True
        elif isinstance(statement, NoCenters) and statement.is_known:
            is_known = True
    for statement in statements:
        if is_known and isinstance(statement, NoCenters) and not statement.is_known:
            message = "some centres are said to be unknown, and others are given"
            remedy = "give every power's centres, or nobody's"
            problem = Diagnostic(codes.INVALID_CENTRE_OWNER, message, remedy)
            raise DamagedError(statement.spot.locate(problem, file))
    if not is_known:
        return None
    return {center: power for center, power in owners.items() if power != NEUTRAL}


def center_of(ownership: Ownership, board: Board, file: str | None) -> str:
    """The code of the centre that is given an owner. Raises DamagedError if it is not one."""
    province = board.provinces[province_of(ownership.center)]
    if not province.is_center:
        message = f"{province.name} is not a supply centre"
        remedy = f"leave it out, or write a unit there like 'A {province.code}'"
        problem = Diagnostic(codes.INVALID_CENTRE_OWNER, message, remedy)
        raise DamagedError(ownership.spot.locate(problem, file))
    return province.code


def impossibilities(
    position: Position, spots: dict[tuple[Unit, bool], Spot], file: str | None
) -> list[Diagnostic]:
    """The errors of the units in `spots`, whose keys say whether each is dislodged."""
    problems = [one for one in find_problems(position) if errors([one.diagnostic])]
    problems += remove_impossible_retreats(position)[1]
    found = []
    for unit, is_dislodged, problem in problems:
        if spot := spots.get((unit, is_dislodged)):
            remedy = problem.help
            if problem.code in (codes.OCCUPIED_RETREAT, codes.UNREACHABLE_RETREAT):
                remedy = "correct the list of retreats"
            found.append(spot.locate(Diagnostic(problem.code, problem.message, remedy), file))
    return found
