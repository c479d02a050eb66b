"""Building a game from orders and their recorded results, as sites and judges give them.

Units move as the record says, right or wrong, so that `check` has something to compare with.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.formats.recorded_orders import (
    Locator,
    RecordedOrder,
    fill_in,
    move_units,
    require_one_order_each,
)
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.editions import DEFAULT, EDITIONS
from warroom.diplomacy.model.game import Game, Message, Origin, Turn
from warroom.diplomacy.model.phase import COMPLETED, Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules import validity
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.step import Step, is_idle, next_position, skip_idle_phases, skip_phase


class GameBuilder:
    """Builds a game on a built-in board, one phase at a time.

    For each phase, a reader calls `set_up` if the record lists the units or `advance_to` if it
    does not, and then `play` with the orders. It ends with `finish`.

    `position` is that of the phase to be played next, or None while it is unknown. A reader may
    add its own problems to `diagnostics`.
    """

    def __init__(
        self, position: Position | None = None, edition: str = DEFAULT, board: str = "standard"
    ) -> None:
        self.board = built_in.board(board)
        self.position = position
        self.diagnostics: list[Diagnostic] = []
        self._edition = edition
        self._turns: list[Turn] = []
        self._is_after_bad_phase = False
        # Whether the record itself lists `position`, and any orders that are waiting in it.
        self._is_listed = False
        self._pending_orders: Mapping[str, tuple[str, ...]] = {}

    def attempt(self, read_phase: Callable[[], None]) -> bool:
        """Call a function that reads one phase. Returns False if it raised DamagedError.

        That error is reported, and the gap that the bad phase leaves is not reported again.
        """
        try:
            read_phase()
        except DamagedError as error:
            self.skip_phase(*error.diagnostics)
            return False

        self._is_after_bad_phase = False
        return True

    def skip_phase(self, *reasons: Diagnostic) -> None:
        """Report why a phase is left out, unless that is only the gap after an earlier bad one."""
        code = reasons[0].code
        is_known_gap = self._is_after_bad_phase and code == codes.MISSING_PHASE
        if not is_known_gap:
            self.diagnostics += reasons
        # Leaving out a repeated phase makes no gap.
        if code != codes.DUPLICATE_PHASE:
            self._is_after_bad_phase = True

    def has_nothing_to_play(self) -> bool:
        """True if nobody can act in the next phase, or if the game is won before it."""
        if self.position is None:
            return False
        return skip_idle_phases(self.position) is not self.position

    def is_next(self, phase: Phase) -> bool:
        """True if the game so far leads to this phase, with nothing to play before it."""
        return self.position is not None and skip_idle_phases(self.position).phase == phase

    def skip_empty_retreats(self) -> None:
        """Move past the next phase if it is one of retreats in which nobody can retreat."""
        if self.position and self.position.phase.is_retreat and self.has_nothing_to_play():
            self.position = skip_phase(self.position)

    def advance_to(self, phase: Phase, locate: Locator) -> Position:
        """Begin a phase whose units the record does not list, and return its position.

        Raises DamagedError unless it is the next phase in which somebody can act.
        """
        self._skip_idle_phases_before(phase, locate)
        if self.position and self.position.phase == phase:
            return self.position
        remedy = "without it the units are unknown, so this phase is left out"
        raise DamagedError(locate(self._missing_phase(phase, remedy)))

    def set_up(
        self, phase: Phase, units: Iterable[Unit], locate: Locator, dislodged: Iterable[Unit] = ()
    ) -> Position:
        """Begin a phase whose units the record lists, and return its position.

        It may come after a gap, which is reported. Raises DamagedError if the phase is out of
        order or the position is impossible.
        """
        self._skip_idle_phases_before(phase, locate)
        expected = self.position

        centers = None
        if expected and have_same_owners(expected.phase, phase):
            centers = expected.centers
        retreats: dict[Unit, Sequence[str] | None] = dict.fromkeys(dislodged)
        if expected and expected.phase == phase:
            retreats = {unit: expected.dislodged.get(unit) for unit in retreats}
            # A list of units may leave out those that were destroyed for want of a retreat.
            retreats |= {unit: () for unit, places in expected.dislodged.items() if places == ()}
        position = Position(self.board, phase, units, centers, retreats)
        require_possible(position, locate)

        if expected and expected.phase != phase and not _may_be_idle_winter(expected, position):
            if not self._is_after_bad_phase:
                remedy = "the phases before and after it are kept"
                self.diagnostics.append(locate(self._missing_phase(phase, remedy)))
            self._turns.append(Turn(expected, self._pending_orders))
        self.position = position
        self._is_listed = True
        self._pending_orders = {}
        return position

    def set_centers(self, centers: Mapping[str, str] | None) -> None:
        """Take the owners of the centres in the next phase from the record, if it has any."""
        old = self.position
        if old and centers:
            self.position = Position(self.board, old.phase, old.units, centers, old.dislodged)

    def set_retreats(self, retreats: Mapping[Unit, Sequence[str]]) -> None:
        """Take these units' retreats in the next phase from the record, instead of the rules."""
        old = self.position
        if old:
            dislodged = {unit: retreats.get(unit, known) for unit, known in old.dislodged.items()}
            self.position = Position(self.board, old.phase, old.units, old.centers, dislodged)

    def play(
        self, orders: Sequence[RecordedOrder], locate: Locator, dislodged: Collection[Unit] = ()
    ) -> None:
        """Add the next phase with these orders, and move on to the position that they lead to.

        An order need not give its unit's kind, and needs a coast only where the unit goes.
        `dislodged` has any units that the record itself calls dislodged. Raises DamagedError if
        the orders do not fit the position.
        """
        before = self.position
        assert before is not None
        referee = Referee(before)
        orders = [fill_in(recorded, referee) for recorded in orders]
        if before.phase.is_movement:
            require_one_order_each(orders)

        units = move_units(referee, orders, dislodged)
        after = next_position(before, units.standing)
        if units.dislodged:
            after = self._with_retreats(after, units.dislodged, referee, orders)
        require_possible(after, locate)

        self.position = after
        self._is_listed = False
        turn = Turn(
            before,
            self._orders_by_power(orders),
            _results_by_unit(orders, units.dislodged),
            origin=_origin(locate),
        )
        self._turns.append(turn)

    def leave_open(self, orders: Sequence[RecordedOrder]) -> None:
        """Give the next phase orders that have not been played yet."""
        assert self.position is not None
        referee = Referee(self.position)
        by_power = self._orders_by_power(fill_in(recorded, referee) for recorded in orders)
        self._pending_orders = {power: texts for power, texts in by_power.items() if texts}

    def finish(
        self, id: str | None, is_over: bool = False, messages: Iterable[Message] = ()
    ) -> Game:
        """The game, ending with the position after the last orders. Each message names its phase.

        Raises DamagedError if no position could be read.
        """
        if not self._turns and not self.position:
            raise DamagedError(*self.diagnostics)
        if self.position:
            last = skip_idle_phases(self.position)
            if is_over:
                last = Position(self.board, COMPLETED, last.units, last.centers)
            elif self._is_listed and not last.phase.is_completed:
                last = self.position
            self._turns.append(Turn(last, self._pending_orders))
        return Game(
            turns=_with_messages(self._turns, messages),
            id=id,
            rules=(),
            extra={"edition": self._edition},
            diagnostics=tuple(self.diagnostics),
        )

    def _skip_idle_phases_before(self, phase: Phase, locate: Locator) -> None:
        """Move towards `phase` while nobody can act. Raises DamagedError if it is already past."""
        if self._turns:
            previous = self._turns[-1].position.phase
            if phase <= previous:
                message = f"{phase.in_words} cannot come after {previous.in_words}"
                remedy = "look for a repeated or misnamed phase"
                raise DamagedError(locate(Diagnostic(codes.DUPLICATE_PHASE, message, remedy)))
        while self.position and self.position.phase < phase and is_idle(self.position):
            self.position = skip_phase(self.position)

    def _missing_phase(self, found: Phase, remedy: str) -> Diagnostic:
        missing = self.position.phase.in_words if self.position else "a phase"
        message = f"{missing} is missing before {found.in_words}"
        return Diagnostic(codes.MISSING_PHASE, message, remedy)

    def _with_retreats(
        self,
        after: Position,
        dislodged: Iterable[Unit],
        referee: Referee,
        orders: Sequence[RecordedOrder],
    ) -> Position:
        """Add dislodged units to a position, with the retreats that the rules give them.

        If the rules put the other units elsewhere than the record does, the retreats are unknown.
        """
        rules = EDITIONS[self._edition]
        by_rules = Step(referee, [recorded.order for recorded in orders], rules).position
        retreats: dict[Unit, Sequence[str] | None] = dict.fromkeys(dislodged)
        if by_rules.units == after.units:
            retreats = {unit: by_rules.dislodged.get(unit, ()) for unit in retreats}
        return Position(self.board, after.phase, after.units, after.centers, retreats)

    def _orders_by_power(self, orders: Iterable[RecordedOrder]) -> dict[str, tuple[str, ...]]:
        by_power: dict[str, list[str]] = {power: [] for power in self.board.powers}
        for recorded in orders:
            by_power[recorded.order.unit.power].append(str(recorded.order))
        return {power: tuple(texts) for power, texts in by_power.items()}


def _with_messages(turns: Sequence[Turn], messages: Iterable[Message]) -> tuple[Turn, ...]:
    """Give each message to the turn of its phase, or to the one before if the game has none."""
    phases = [turn.position.phase for turn in turns]
    by_turn: list[list[Message]] = [[] for _ in turns]
    for message in messages:
        index = bisect_right(phases, Phase(message.phase or COMPLETED)) - 1
        by_turn[max(index, 0)].append(message)
    return tuple(
        replace(turn, messages=tuple(own)) for turn, own in zip(turns, by_turn, strict=True)
    )


def _results_by_unit(
    orders: Iterable[RecordedOrder], dislodged: Iterable[Unit]
) -> dict[str, tuple[str, ...]]:
    results: dict[str, tuple[str, ...]] = {}
    for recorded in orders:
        if recorded.order.action != "waive":
            results[str(recorded.order.unit)] = recorded.tags
    for unit in dislodged:
        tags = results.get(str(unit), ())
        results[str(unit)] = (*tags, "dislodged")
    return results


def _origin(locate: Locator) -> Origin:
    """The place that a locator points at, which it reveals by placing a blank diagnostic."""
    placed = locate(Diagnostic(code="", message=""))
    return Origin(placed.file or "", placed.line, placed.path)


def _ownership_year(phase: Phase) -> int:
    """Centres change hands after the Fall, so a Winter has the owners of the following year."""
    year = phase.year or 0
    return year + 1 if phase.is_adjustment else year


def have_same_owners(one: Phase, other: Phase) -> bool:
    """True if no centre can change hands between the two phases."""
    return _ownership_year(one) == _ownership_year(other)


def _may_be_idle_winter(expected: Position, found: Position) -> bool:
    """True if `expected` may be a Winter that the record omits because nothing was due in it.

    That cannot be ruled out while the owners of the centres are unknown and no unit has changed.
    """
    return (
        expected.phase.is_adjustment
        and expected.centers is None
        and have_same_owners(expected.phase, found.phase)
        and expected.units == found.units
    )


def lost_heading(phase: Phase) -> Diagnostic:
    """The error for orders that are below the heading of `phase`, but are from another season."""
    message = f"the orders from here on do not belong to {phase.in_words}"
    remedy = "they are left out; a season's heading may be missing or misspelt above them"
    return Diagnostic(codes.MISSING_PHASE, message, remedy)


def require_possible(position: Position, locate: Locator) -> None:
    """Raise DamagedError with the first thing that makes a position impossible."""
    found = errors(problem.diagnostic for problem in validity.find_problems(position))
    if found:
        message = f"according to this phase's record, {found[0].message}"
        raise DamagedError(locate(replace(found[0], message=message, help="the phase is left out")))
