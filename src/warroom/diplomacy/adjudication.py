"""Playing one phase from the players' written orders, with a result for every order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.letters.order_list import read_list
from warroom.diplomacy.letters.written import WrittenOrder
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.editions import DEFAULT, Rules, edition
from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.order_collector import OrderCollector
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.routine import play_routine
from warroom.diplomacy.rules.step import Step, position_after, results_of, skip_idle_phases
from warroom.diplomacy.rules.validity import require_playable
from warroom.inputs.source import Source

_POWER = itemgetter(Result._fields.index("power"))


class Adjudication(NamedTuple):
    """The outcome of playing one phase.

    `position` is that of the next phase in which somebody can act, or the end of the game.
    `results` are sorted by power. `diagnostics` are about the orders that were not simply followed.
    """

    position: Position
    results: tuple[Result, ...]
    diagnostics: tuple[Diagnostic, ...]


def adjudicate(
    position: Position, orders: Mapping[str, Sequence[str]], *, rules: str | int = DEFAULT
) -> tuple[Position, Callable[[], tuple[Result, ...]], tuple[Diagnostic, ...]]:
    """Play one phase. `orders` has a list for any of the board's powers, spelt as the board does.

    Each order is as a saved game has it or as a person types it. One that is illegal, ambiguous or
    unreadable raises nothing: see the diagnostics.

    Returns the fields of an Adjudication, but with a function in place of the results. They take
    time to put into words, and a program that searches never reads them.
    """
    _require_phase_to_play(position)
    rule_set = edition(rules)
    if played := play_routine(position, orders, rule_set):
        after = skip_idle_phases(position_after(position, played))
        warnings = _unknown_build_warnings(position, after)
        return after, lambda: _sorted_by_power(results_of(played), position.board), warnings

    referee = Referee(position)
    written_orders: list[WrittenOrder] = []
    for power, texts in orders.items():
        written_orders += read_list(referee, power, texts)
    after, results, diagnostics = _play(referee, written_orders, rule_set)
    return after, lambda: results, diagnostics


def adjudicate_letters(position: Position, sources: Sequence[Source], rules: str) -> Adjudication:
    """Play one phase with the orders in the players' letters, of which the newest comes last."""
    # A program that gives lists of orders needs neither of these.
    from warroom.diplomacy.letters.envelope.opening import open_messages
    from warroom.diplomacy.letters.letter import read_messages

    _require_phase_to_play(position)
    referee = Referee(position)
    return _play(referee, read_messages(referee, open_messages(sources)), edition(rules))


def adjudicate_written(
    position: Position, read: Callable[[Referee], Iterable[WrittenOrder]], rules: str
) -> Adjudication:
    """Play one phase with the orders that `read` finds for it."""
    _require_phase_to_play(position)
    referee = Referee(position)
    return _play(referee, read(referee), edition(rules))


def _require_phase_to_play(position: Position) -> None:
    """Raise WarroomError if the position cannot be played."""
    if position.phase.is_completed:
        message = "the position cannot be played: the game is over"
        raise WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, message))
    require_playable(position)


def _play(referee: Referee, written_orders: Iterable[WrittenOrder], rules: Rules) -> Adjudication:
    """Decide which of the written orders are in force, and play those."""
    collector = OrderCollector(referee)
    for written in written_orders:
        collector.add(written)
    accepted = collector.accepted
    orders = [entry.order for entry in accepted]

    step = Step(referee, orders, rules)
    # An order that is legal alone may be illegal among the others, as one build too many is.
    for entry, verdict in zip(accepted, step.verdicts, strict=True):
        if isinstance(verdict, Illegal):
            collector.report_illegal(entry.order, verdict, entry.written)

    before = referee.position
    after = skip_idle_phases(step.position)
    results = _sorted_by_power([*step.results(), *collector.results], before.board)
    diagnostics = (
        *collector.diagnostics,
        *_unknown_retreat_warnings(before, orders),
        *_unknown_build_warnings(before, after),
    )
    return Adjudication(after, results, diagnostics)


def _sorted_by_power(results: list[Result], board: Board) -> tuple[Result, ...]:
    """Sort results in the order of the board's powers. Those that belong to no power come last."""
    if board.has_alphabetical_powers and board.power_set.issuperset(map(_POWER, results)):
        return tuple(sorted(results, key=_POWER))
    rank = {power: index for index, power in enumerate(board.powers)}
    last = len(rank)
    return tuple(sorted(results, key=lambda result: rank.get(result.power, last)))


def _unknown_retreat_warnings(before: Position, orders: Iterable[Order]) -> list[Diagnostic]:
    """Warn of each retreat that was allowed because the position does not list the open ones."""
    warnings = []
    for order in orders:
        if order.action == "retreat" and before.dislodged[order.unit] is None:
            message = f"the retreats of {order.unit} are unknown, so {order} is assumed to be open"
            remedy = "check that the attacker did not come from there, and that it had no standoff"
            warnings.append(warning(codes.OUTCOME_ASSUMPTION, message, remedy))
    return warnings


def _unknown_build_warnings(before: Position, after: Position) -> tuple[Diagnostic, ...]:
    """Warn if the Fall is over, and the position does not say enough to work out the builds."""
    if after.centers is not None and before.board.home_owners:
        return ()
    if before.phase.season != "Fall" or after.dislodged:
        return ()
    if after.centers is None:
        message = "the owners of the centres are unknown, so the builds cannot be worked out"
        return (warning(codes.OUTCOME_ASSUMPTION, message, "write their owners on the map"),)
    message = "the map names no home centres, so nobody can build"
    remedy = "add a line such as 'Home centres: Rome (ROM NAP)'"
    return (warning(codes.OUTCOME_ASSUMPTION, message, remedy),)
