"""Reading the results of one phase, as a published report and a game file's history have them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.adjudication import adjudicate
from warroom.diplomacy.formats.recognisers import RESULTS_HEADING
from warroom.diplomacy.letters.message import Line
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Origin, Turn
from warroom.diplomacy.model.orders import Order, Result, parse_order
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL
from warroom.diplomacy.recording import recorded_turn
from warroom.diplomacy.reports.results import SILENT_POWER
from warroom.text.words import quoted, suggestion

# `A PAR - BUR: bounced with A MUN, 1 against 1.` or `F BRE H (no order): holds.`
_RESULT_LINE = re.compile(
    r"(?P<order>.*?)(?P<default> \((?:no order|[^()]* is illegal: .*)\))?(?:: (?P<cause>.*?))?\.?"
)
_LONGEST_RESULT_LINE = 400


class ReportedOrder(NamedTuple):
    """An order and its cause, which may be empty. `is_given` is False for a default."""

    line: Line
    order: Order
    is_given: bool
    cause: str


@dataclass
class ReportedPhase:
    """The results of a phase. `problems` has an error for each line that cannot be read."""

    file: str
    heading: Line
    phase: Phase
    rules: str
    orders: list[ReportedOrder] = field(default_factory=list)
    silent_powers: list[str] = field(default_factory=list)
    problems: list[Diagnostic] = field(default_factory=list)

    def error(self, code: str, message: str, remedy: str, line: Line) -> Diagnostic:
        """An error at one of the lines."""
        return place_in_text(Diagnostic(code, message, remedy), self.file, *line, 0)


def read_heading(line: Line, file: str) -> ReportedPhase | None:
    """Begin a phase if a line is like `Results of Fall 1901 Movement, by the datc rules`."""
    match = re.fullmatch(RESULTS_HEADING, line.text)
    if match is None:
        return None
    try:
        return ReportedPhase(file, line, Phase(match["phase"]), match["rules"].lower())
    except WarroomError:
        return None


def power_in_heading(text: str, board: Board) -> str | None:
    """The power whose results are below a line, if the line is such a heading."""
    name = text.upper().removesuffix(":")
    return name if name in (*board.powers, NEUTRAL) else None


def read_results(reported: ReportedPhase, lines: Sequence[Line], board: Board) -> None:
    """Add the orders in some lines, which are under the names of their powers."""
    power = None
    for line in lines:
        if named := power_in_heading(line.text, board):
            power = named
        elif power and line.text.lower() == SILENT_POWER.lower():
            reported.silent_powers.append(power)
        elif power and (order := _read_result_line(line, power, board)):
            _add_order(reported, order, board)
        else:
            message = "this line is neither a power's name nor an order with its result"
            remedy = "write it like 'A PAR - BUR: moves.', below the name of its power"
            reported.problems.append(
                reported.error(codes.UNREADABLE_HISTORY, message, remedy, line)
            )


def _add_order(reported: ReportedPhase, one: ReportedOrder, board: Board) -> None:
    province = one.order.unit.province
    if one.order.action == "waive" or province in board.provinces:
        reported.orders.append(one)
        return
    message = f"there is no province {quoted(province)}"
    remedy = suggestion(province, board.provinces)
    reported.problems.append(reported.error(codes.UNREADABLE_HISTORY, message, remedy, one.line))


def _read_result_line(line: Line, power: str, board: Board) -> ReportedOrder | None:
    match = _RESULT_LINE.fullmatch(line.text[:_LONGEST_RESULT_LINE])
    if match is None:
        return None
    order = parse_order(power, match["order"])
    if order is None:
        # A report in the list style has sentences.
        from warroom.diplomacy.formats.order_sentence import read_order_sentence

        order = read_order_sentence(match["order"], power, board)
    if order is None:
        return None
    return ReportedOrder(line, order, match["default"] is None, match["cause"] or "")


def play_again(
    reported: ReportedPhase, before: Position
) -> tuple[Turn, Position, list[Diagnostic]]:
    """Return the turn, the position after it, and an error for each result that does not follow.

    Raises WarroomError if the position or the edition of the rules cannot be played.
    """
    texts: dict[str, list[str]] = {}
    for one in reported.orders:
        if one.is_given:
            texts.setdefault(one.order.unit.power, []).append(str(one.order))
    after, explain, _ = adjudicate(before, texts, rules=reported.rules)
    results = explain()
    turn = recorded_turn(before, results)

    # A power may waive one build by order and another by default.
    by_order = {(result.power, result.order, result.is_given): result for result in results}
    disagreements = []
    for one in reported.orders:
        result = by_order.get((one.order.unit.power, str(one.order), one.is_given))
        if reason := _disagreement(one, result):
            message = f"in {reported.phase.in_words}, {one.order} {reason}"
            remedy = "correct this line or an earlier one, or restore them as they were"
            disagreements.append(reported.error(codes.HISTORY_DISAGREES, message, remedy, one.line))
    origin = Origin(reported.file, reported.heading.number, None)
    return replace(turn, origin=origin), after, disagreements


def _disagreement(reported: ReportedOrder, result: Result | None) -> str | None:
    if result is None:
        # An order that leaves out a coast or a kind of unit has a result under its full spelling.
        return None if reported.is_given else "is not what the rules do with that unit"
    if reported.is_given and not result.is_followed:
        return f"is not followed: {result.cause}"
    if not reported.cause or reported.cause == result.cause:
        return None
    # A cause may be reworded by a later release, so only its kind must agree.
    try:
        is_same_kind = result._replace(cause=reported.cause).kind == result.kind
    except ValueError:
        is_same_kind = False
    return None if is_same_kind else f"has another result by the rules: {result.cause}"
