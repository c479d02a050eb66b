"""Playing one phase from the players' written orders, with a result for every order."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.letters.letter import LetterReader, WrittenOrder, open_letter
from warroom.diplomacy.letters.meaning import Failure
from warroom.diplomacy.model.editions import DEFAULT, Rules, edition
from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.step import Step, illegal_result, replaced_result, skip_idle_phases
from warroom.diplomacy.rules.validity import require_playable
from warroom.inputs.source import Source
from warroom.text.characters import printable
from warroom.text.lines import visible_lines

# The Result of an unreadable order repeats at most this many characters of it.
_LONGEST_REPEATED_ORDER = 60


class Adjudication(NamedTuple):
    """The outcome of playing one phase.

    `position` is that of the next phase in which somebody can act, or the end of the game.
    `results` are sorted by power. `diagnostics` are about the orders that were not simply followed.
    """

    position: Position
    results: tuple[Result, ...]
    diagnostics: tuple[Diagnostic, ...]


def adjudicate(
    position: Position, orders: Mapping[str, Iterable[str] | None], *, rules: str | int = DEFAULT
) -> Adjudication:
    """Play one phase. `orders` are by power, each as a saved game has it or as a person types it.

    An order that is illegal, ambiguous or unreadable raises nothing: see the outcome's diagnostics.
    """
    referee = _referee_for(position)
    rule_set = edition(rules)
    reader = LetterReader(referee)

    written_orders: list[WrittenOrder] = []
    for name, texts in orders.items():
        power = position.board.find_power(name)
        if isinstance(texts, str):
            written_orders += reader.read_list(power, visible_lines(texts))
        elif texts is not None:
            written_orders += reader.read_list(power, list(texts))
    return _play(referee, written_orders, rule_set)


def adjudicate_letters(position: Position, sources: Sequence[Source], rules: str) -> Adjudication:
    """Play one phase with the orders in the players' letters, of which the newest comes last."""
    referee = _referee_for(position)
    reader = LetterReader(referee)
    letters = [open_letter(source) for source in sources]

    written_orders: list[WrittenOrder] = []
    for letter in letters:
        written_orders += reader.read(letter)

    orders = [written.meaning.order for written in written_orders]
    ordered_provinces = {order.unit.province for order in orders if order}
    for letter in letters:
        if skipped := reader.warn_of_skipped_order(letter, ordered_provinces):
            written_orders.append(skipped)
    return _play(referee, written_orders, edition(rules))


def _referee_for(position: Position) -> Referee:
    """Return a referee for a position. Raises WarroomError if the position cannot be played."""
    if position.phase.is_completed:
        message = "the position cannot be played: the game is over"
        raise WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, message))
    require_playable(position)
    return Referee(position)


class AcceptedOrder(NamedTuple):
    """A legal order as the referee understood it, and where it was written."""

    order: Order
    written: WrittenOrder


class OrderCollector:
    """Takes written orders as they arrive, and keeps those that are to be played.

    An order that is unreadable, ambiguous, illegal or replaced is not played. It gets an entry in
    `results` and in `diagnostics` instead.
    """

    def __init__(self, referee: Referee) -> None:
        self.results: list[Result] = []
        self.diagnostics: list[Diagnostic] = []
        self._referee = referee
        # A unit has one order when it moves or retreats, but adjustments count in sequence.
        self._by_unit: dict[Unit, AcceptedOrder] = {}
        self._adjustments: list[AcceptedOrder] = []

    def accepted(self) -> list[AcceptedOrder]:
        """List the orders to play. If there are too many adjustments, the first ones count."""
        if self._referee.position.phase.is_adjustment:
            return list(self._adjustments)
        return list(self._by_unit.values())

    def add(self, written: WrittenOrder) -> None:
        """Take the next order, which replaces any earlier one for its unit if it is legal."""
        meaning = written.meaning
        for diagnostic in meaning.diagnostics:
            self.diagnostics.append(written.place(diagnostic))
        if meaning.failure:
            self._add_failure(meaning.failure, written)
        if meaning.order is None:
            return

        verdict = self._judge(meaning.order)
        if isinstance(verdict, Illegal):
            self.report_illegal(meaning.order, verdict, written)
        elif self._referee.position.phase.is_adjustment:
            self._add_adjustment(AcceptedOrder(verdict, written))
        else:
            self._add_unit_order(AcceptedOrder(verdict, written))

    def report_illegal(self, order: Order, verdict: Illegal, written: WrittenOrder) -> None:
        """Record the result and the warning for an illegal order."""
        self.results.append(illegal_result(order, verdict))
        message = f"{order} is illegal: {verdict.reason}"
        diagnostic = warning(codes.ILLEGAL_ORDER, message, "it is ignored")
        self.diagnostics.append(written.place(diagnostic))

    def _judge(self, order: Order) -> Order | Illegal:
        """Judge an order, which has no power if neither the letter nor a unit gave it one."""
        if order.unit.power:
            return self._referee.judge(order)
        if order.unit.location:
            return Illegal(f"there is no unit in {order.unit.province}")
        return Illegal("it does not say whose it is")

    def _add_failure(self, failure: Failure, written: WrittenOrder) -> None:
        """Record an ambiguous or unreadable order, which leaves its unit with no order at all."""
        power = ""
        if failure.unit:
            power = failure.unit.power
            self._by_unit.pop(failure.unit, None)

        rest_of_line = written.text[max(written.start, 0) :]
        text = printable(rest_of_line.split(";")[0].strip())[:_LONGEST_REPEATED_ORDER]
        self.results.append(Result(power, text, succeeds=False, cause=failure.cause))

    def _add_unit_order(self, new: AcceptedOrder) -> None:
        if earlier := self._by_unit.pop(new.order.unit, None):
            self._report_replacement(earlier, new)
        self._by_unit[new.order.unit] = new

    def _add_adjustment(self, new: AcceptedOrder) -> None:
        """Put an adjustment after those of its own letter, and before those of earlier letters.

        So within one letter the first orders count (DATC 4.D.4), but a later letter overrides it.
        """
        unit = new.order.unit
        same_letter = []
        earlier_letters = []
        for earlier in self._adjustments:
            earlier_unit = earlier.order.unit
            if earlier.written.file == new.written.file:
                same_letter.append(earlier)
            elif earlier_unit.power == unit.power and earlier_unit.province == unit.province:
                self._report_replacement(earlier, new)
            else:
                earlier_letters.append(earlier)
        self._adjustments = [*same_letter, new, *earlier_letters]

    def _report_replacement(self, earlier: AcceptedOrder, new: AcceptedOrder) -> None:
        """Record the result and the warning for a replaced order, unless it was only repeated."""
        if earlier.order == new.order:
            return
        place = f"{earlier.written.file}:{earlier.written.line}"
        message = f"{new.order} replaces {earlier.order}, from {place}"
        diagnostic = warning(codes.REPLACED_ORDER, message, "the later order is followed")
        self.diagnostics.append(new.written.place(diagnostic))
        self.results.append(replaced_result(earlier.order))


def _play(referee: Referee, written_orders: Iterable[WrittenOrder], rules: Rules) -> Adjudication:
    """Collect the orders, play them, and skip on to the next phase in which somebody can act."""
    collector = OrderCollector(referee)
    for written in written_orders:
        collector.add(written)
    accepted = collector.accepted()
    orders = [entry.order for entry in accepted]

    step = Step(referee, orders, rules)
    # An order that is legal alone may be illegal among the others, as one build too many is.
    for entry, verdict in zip(accepted, step.verdicts, strict=True):
        if isinstance(verdict, Illegal):
            collector.report_illegal(entry.order, verdict, entry.written)

    before = referee.position
    after = skip_idle_phases(step.position)
    results = _sorted_by_power([*step.results(), *collector.results], before.board.powers)
    diagnostics = [
        *collector.diagnostics,
        *_unknown_retreat_warnings(before, orders),
        *_unknown_build_warnings(before, after),
    ]
    return Adjudication(after, tuple(results), tuple(diagnostics))


def _sorted_by_power(results: Iterable[Result], powers: Sequence[str]) -> list[Result]:
    """Sort results in the order of `powers`. Those that belong to no power come last."""
    rank = {power: index for index, power in enumerate(powers)}
    return sorted(results, key=lambda result: rank.get(result.power, len(rank)))


def _unknown_retreat_warnings(before: Position, orders: Iterable[Order]) -> list[Diagnostic]:
    """Warn of each retreat that was allowed because the position does not list the open ones."""
    warnings = []
    for order in orders:
        if order.action == "retreat" and before.dislodged[order.unit] is None:
            message = f"the retreats of {order.unit} are unknown, so {order} is assumed to be open"
            remedy = "check that the attacker did not come from there, and that it had no standoff"
            warnings.append(warning(codes.OUTCOME_ASSUMPTION, message, remedy))
    return warnings


def _unknown_build_warnings(before: Position, after: Position) -> list[Diagnostic]:
    """Warn if the Fall is over, and the position does not say enough to work out the builds."""
    if before.phase.season != "Fall" or after.dislodged:
        return []
    if after.centers is None:
        message = "the owners of the centres are unknown, so the builds cannot be worked out"
        return [warning(codes.OUTCOME_ASSUMPTION, message, "write their owners on the map")]

    board = before.board
    if not any(board.home_centers(power) for power in board.powers):
        message = "the map names no home centres, so nobody can build"
        remedy = "add a line such as 'Home centres: Rome (ROM NAP)'"
        return [warning(codes.OUTCOME_ASSUMPTION, message, remedy)]
    return []
