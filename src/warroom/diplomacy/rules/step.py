"""Playing one phase of any kind, and going on from one phase to the next."""

from collections import Counter
from collections.abc import Mapping, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import ILLEGAL, REPLACED, Order, Result
from warroom.diplomacy.model.phase import COMPLETED, Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, province_of
from warroom.diplomacy.rules.adjustments import Adjustments, adjustments_due
from warroom.diplomacy.rules.causes import MovementExplainer
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.movement import Movement
from warroom.diplomacy.rules.retreats import play_retreats

# The name of a phase has room for four digits.
LAST_YEAR = 9999


class Step:
    """One phase that has been played, from the referee's position.

    Attributes:
        verdicts: For each of the orders, the order as it was understood, or why it was ignored.
        position: The position in the very next phase, even if nobody can do anything in it.
    """

    def __init__(self, referee: Referee, orders: Sequence[Order], rules: Rules) -> None:
        self.verdicts = [referee.judge(order) for order in orders]
        self._movement: Movement | None = None
        self._results: list[Result] = []

        phase = referee.position.phase
        if phase.is_adjustment:
            self.position = self._play_adjustments(referee, rules)
        elif phase.is_retreat:
            self.position = self._play_retreats(referee)
        else:
            self.position = self._play_movement(referee, rules)

    def results(self, brief: bool = False) -> list[Result]:
        """A result for each order that was followed, and for each thing that was done by default.

        With `brief`, the cause of a move that overcomes another unit leaves out `moves and`.
        """
        if self._movement is None:
            return self._results
        # Moves are explained only on request, because checking a game seldom needs the causes.
        explainer = MovementExplainer(self._movement, brief)
        return [explainer.result(code) for code in self._movement.units_before]

    def goes_by_convoy(self, code: str) -> bool:
        """True if the unit in a province tried to move by convoy, whether or not it arrived."""
        return self._movement is not None and code in self._movement.resolution.orders.convoy_fleets

    def _legal_orders_by_province(self) -> dict[str, Order]:
        """If a unit has several legal orders, the last one counts."""
        return {
            province_of(verdict.unit.location): verdict
            for verdict in self.verdicts
            if isinstance(verdict, Order)
        }

    def _play_movement(self, referee: Referee, rules: Rules) -> Position:
        self._movement = Movement(referee, self._legal_orders_by_province(), rules)
        return next_position(referee.position, self._movement.units_after, self._movement.retreats)

    def _play_retreats(self, referee: Referee) -> Position:
        units, self._results = play_retreats(referee, self._legal_orders_by_province())
        return next_position(referee.position, units, {})

    def _play_adjustments(self, referee: Referee, rules: Rules) -> Position:
        adjustments = Adjustments(referee, rules)
        for index, verdict in enumerate(self.verdicts):
            if isinstance(verdict, Order):
                self.verdicts[index] = adjustments.carry_out(verdict)
        adjustments.finish()
        self._results = adjustments.results
        return next_position(referee.position, list(adjustments.units.values()), {})


def illegal_result(order: Order, verdict: Illegal) -> Result:
    """The result of an order that is ignored because it is illegal."""
    return Result(order.unit.power, str(order), False, f"{ILLEGAL}: {verdict.reason}")


def replaced_result(order: Order) -> Result:
    """The result of an order that is ignored because its unit has a later one."""
    return Result(order.unit.power, str(order), False, REPLACED)


def _next_phase(phase: Phase) -> str:
    """The name of the very next phase."""
    year = phase.year
    assert year is not None, "no phase follows the end of the game"
    if phase.is_adjustment:
        if year == LAST_YEAR:
            message = f"the game cannot go on after the year {LAST_YEAR}"
            raise WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, message))
        return f"S{year + 1:04}M"
    is_spring = phase.season == "Spring"
    if phase.is_movement:
        return f"S{year:04}R" if is_spring else f"F{year:04}R"
    return f"F{year:04}M" if is_spring else f"W{year:04}A"


def next_position(
    before: Position, units: Sequence[Unit], retreats: Mapping[Unit, list[str]]
) -> Position:
    """The position in the very next phase, given its standing units and its dislodged ones.

    A dislodged unit that has no retreat is disbanded at once. Centres change hands when the Fall's
    retreats are over.
    """
    centers = before.centers
    if centers is not None and before.phase.is_retreat and before.phase.season == "Fall":
        centers = dict(centers)
        provinces = before.board.provinces
        for unit in units:
            code = province_of(unit.location)
            if unit.power != NEUTRAL and provinces[code].is_center:
                centers[code] = unit.power
    dislodged = {unit: places for unit, places in retreats.items() if places}
    return Position(before.board, _next_phase(before.phase), units, centers, dislodged)


def is_idle(position: Position) -> bool:
    """True if it is known that nobody can do anything in this phase."""
    if position.phase.is_adjustment:
        return position.centers is not None and not adjustments_due(Referee(position))
    if position.phase.is_retreat:
        return all(retreats == () for retreats in position.dislodged.values())
    return False


def skip_phase(position: Position) -> Position:
    """The position after an idle phase."""
    return next_position(position, position.units, {})


def winner(position: Position) -> str | None:
    """The power that owns enough centres to win and more than any other, if there is one."""
    if not position.centers:
        return None
    counts = Counter(position.centers.values())
    most = max(counts.values())
    leaders = [power for power, centers in counts.items() if centers == most]
    if len(leaders) == 1 and most >= position.board.centers_to_win:
        return leaders[0]
    return None


def skip_idle_phases(position: Position) -> Position:
    """The first position from this one on in which somebody can act, or the end of the game."""
    while not position.phase.is_completed:
        if position.phase.is_adjustment and winner(position):
            return Position(position.board, COMPLETED, position.units, position.centers)
        if not is_idle(position):
            break
        position = skip_phase(position)
    return position
