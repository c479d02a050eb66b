"""Scoring a game out of 100, as tournaments and research papers do."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.step import winner
from warroom.text.words import quoted, series

ScoringSystem: TypeAlias = Literal["sum-of-squares", "draw-size"]
SCORING_SYSTEMS: tuple[ScoringSystem, ...] = get_args(ScoringSystem)

_TOTAL = 100


def scores(
    position: Position, system: str, drawn_by: Iterable[str] | None = None
) -> dict[str, float]:
    """Every power's share of 100 points, if the game ends in this position.

    A power that has won takes them all. Otherwise they go to the powers in `drawn_by`, or to all
    that own a centre: equally under `draw-size`, and by the square of each one's centres under
    `sum-of-squares`. Raises WarroomError if the owners of the centres are unknown.
    """
    if system not in SCORING_SYSTEMS:
        message = f"{quoted(str(system))} is not a known scoring system"
        remedy = f"use {series(SCORING_SYSTEMS, 'or')}"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))
    if position.centers is None:
        raise _unscorable("who owns the centres is unknown", "write their owners on the map")

    board = position.board
    centers = Counter(position.center_counts())
    if soloist := winner(position):
        sharers = [soloist]
    elif drawn_by is None:
        sharers = [power for power in board.powers if centers[power]]
    else:
        sharers = [board.find_power(name) for name in drawn_by]

    weights = {power: 1 if system == "draw-size" else centers[power] ** 2 for power in sharers}
    total_weight = sum(weights.values())
    if total_weight == 0:
        raise _unscorable("no power in the draw owns a centre", "check who owns the centres")
    return {power: _TOTAL * weights.get(power, 0) / total_weight for power in board.powers}


def _unscorable(reason: str, remedy: str) -> WarroomError:
    message = f"the position cannot be scored: {reason}"
    return WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))
