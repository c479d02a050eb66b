"""Working out the position that a report was played from, given the position after it."""

import re
from collections.abc import Iterator

from warroom.diplomacy.formats.reported_phase import ReportedPhase
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, province_of
from warroom.names import folded

_CHANGE = (
    r"(?> gains (?P<gains>[^:]{0,2000}?),(?= loses | and has ))?"
    r"(?: loses (?P<loses>[^:]{0,2000}?),)? and has "
)


def units_in_report(reported: ReportedPhase) -> list[Unit]:
    """List the units that a report has a line for, apart from those that it builds."""
    return [one.order.unit for one in reported.orders if one.order.action not in ("build", "waive")]


def position_before(reported: ReportedPhase, centres: str, after: Position) -> Position:
    """Take back the orders of a report. `centres` is the text under its heading `Centres`."""
    listed = units_in_report(reported)
    centers = _owners_before(centres, after)
    if reported.phase.is_movement:
        # Only a silent power's units have no lines, and those held.
        silent = (*reported.silent_powers, NEUTRAL)
        held = [unit for unit in after.units if unit.power in silent]
        return Position(after.board, reported.phase, {*listed, *held}, centers)

    arrivals = set()
    for one in reported.orders:
        if one.order.action == "build":
            arrivals.add(one.order.unit.province)
        elif one.order.target:
            arrivals.add(province_of(one.order.target))
    stayed = [unit for unit in after.units if unit.province not in arrivals]
    if reported.phase.is_retreat:
        return Position(after.board, reported.phase, stayed, centers, dict.fromkeys(listed))
    return Position(after.board, reported.phase, [*stayed, *listed], centers)


def _owners_before(centres: str, after: Position) -> dict[str, str] | None:
    if after.centers is None:
        return None
    owners = dict(after.centers)
    for power in after.board.powers:
        change = re.search(rf"(?i)(?:^|\. ){re.escape(power)}{_CHANGE}", centres)
        if change is None:
            continue
        for code in _codes(change["gains"], after.board):
            if owners.get(code) == power:
                del owners[code]
        for code in _codes(change["loses"], after.board):
            owners[code] = power
    return owners


def _codes(listed: str | None, board: Board) -> Iterator[str]:
    for name in re.split(", | and ", listed or ""):
        if code := names_of(board).code_of(folded(name)):
            yield code
