"""Playing one phase of any kind, and going on from one phase to the next."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import TypeAlias, cast

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import ILLEGAL, REPLACED, Order, Result
from warroom.diplomacy.model.phase import COMPLETED, Phase
from warroom.diplomacy.model.position import (
    NOBODY_DISLODGED,
    Centers,
    Dislodged,
    Position,
    sorted_centers,
)
from warroom.diplomacy.model.unit import NEUTRAL, Unit, province_of
from warroom.diplomacy.rules.adjustments import Adjustments, has_adjustments
from warroom.diplomacy.rules.causes import MovementExplainer
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.movement import Movement
from warroom.diplomacy.rules.order_table import order_table
from warroom.diplomacy.rules.retreats import Retreats

# The name of a phase has room for four digits.
LAST_YEAR = 9999

PlayedPhase: TypeAlias = Movement | Retreats | Adjustments


class Step:
    """One phase that has been played, from the referee's position.

    Attributes:
        verdicts: For each of the orders, the order as it was understood, or why it was ignored.
        position: The position in the very next phase, even if nobody can do anything in it.
    """

    def __init__(self, referee: Referee, orders: Sequence[Order], rules: Rules) -> None:
        self.verdicts = [referee.judge(order) for order in orders]
        before = referee.position
        self._played: PlayedPhase
        if before.phase.is_adjustment:
            self._played = self._play_adjustments(referee, rules)
        elif before.phase.is_retreat:
            self._played = Retreats(referee, self._legal_orders_by_province())
        else:
            self._played = self._play_movement(before, rules)
        self.position = position_after(before, self._played)

    def results(self, brief: bool = False) -> list[Result]:
        """A result for each order that was followed, and for each thing that was done by default.

        With `brief`, the cause of a move that overcomes another unit leaves out `moves and`.
        """
        return results_of(self._played, brief)

    def goes_by_convoy(self, code: str) -> bool:
        """True if the unit in a province tried to move by convoy, whether or not it arrived."""
        played = self._played
        return isinstance(played, Movement) and code in played.resolution.orders.convoy_fleets

    def _legal_orders_by_province(self) -> dict[str, Order]:
        """If a unit has several legal orders, the last one counts."""
        return {
            province_of(verdict.unit.location): verdict
            for verdict in self.verdicts
            if isinstance(verdict, Order)
        }

    def _play_movement(self, before: Position, rules: Rules) -> Movement:
        table = order_table(before.board)
        orders = {code: table.entry(one) for code, one in self._legal_orders_by_province().items()}
        return Movement(before, orders, rules)

    def _play_adjustments(self, referee: Referee, rules: Rules) -> Adjustments:
        adjustments = Adjustments(referee, rules)
        for index, verdict in enumerate(self.verdicts):
            if isinstance(verdict, Order):
                self.verdicts[index] = adjustments.carry_out(verdict)
        adjustments.finish()
        return adjustments


def results_of(played: PlayedPhase, brief: bool = False) -> list[Result]:
    """The results of a phase. They are made on request, since checking a game seldom needs them."""
    if isinstance(played, Movement):
        return MovementExplainer(played, brief).results()
    return played.results()


def illegal_result(order: Order, verdict: Illegal) -> Result:
    """The result of an order that is ignored because it is illegal."""
    return Result(order.unit.power, str(order), False, f"{ILLEGAL}: {verdict.reason}")


def replaced_result(order: Order) -> Result:
    """The result of an order that is ignored because its unit has a later one."""
    return Result(order.unit.power, str(order), False, REPLACED)


@lru_cache(maxsize=1024)
def _next_phase(phase: Phase) -> Phase:
    """The very next phase."""
    year = phase.year
    assert year is not None, "no phase follows the end of the game"
    if phase.is_adjustment:
        if year == LAST_YEAR:
            message = f"the game cannot go on after the year {LAST_YEAR}"
            raise WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, message))
        return Phase(f"S{year + 1:04}M")
    is_spring = phase.season == "Spring"
    if phase.is_movement:
        return Phase(f"S{year:04}R" if is_spring else f"F{year:04}R")
    return Phase(f"F{year:04}M" if is_spring else f"W{year:04}A")


def _centers_in_winter(before: Position, units: Mapping[str, Unit]) -> Centers | None:
    """Who owns the centres once the Fall is over, given the units by province."""
    centers = before.centers
    if centers is None:
        return None
    captures = {}
    for code in before.board.center_codes.intersection(units):
        power = units[code].power
        if (code not in centers or centers[code] != power) and power != NEUTRAL:
            captures[code] = power
    if not captures:
        return centers
    owners = cast("MappingProxyType[str, str]", centers) | captures
    # Only a centre that had no owner can put them out of order.
    return sorted_centers(owners) if len(owners) > len(centers) else MappingProxyType(owners)


def _advance(
    before: Position, units: dict[str, Unit], dislodged: Dislodged = NOBODY_DISLODGED
) -> Position:
    """The position in the very next phase, given its standing units by province."""
    phase = _next_phase(before.phase)
    centers = _centers_in_winter(before, units) if phase.is_adjustment else before.centers
    return Position.from_parts(before.board, phase, units, centers, dislodged)


def position_after(before: Position, played: PlayedPhase) -> Position:
    """The position in the very next phase. A unit with no retreat is disbanded at once."""
    if isinstance(played, Movement) and played.retreats:
        dislodged = {unit: places for unit, places in sorted(played.retreats.items()) if places}
        return _advance(before, played.units_after, MappingProxyType(dislodged))
    return _advance(before, played.units_after)


def next_position(before: Position, units: Sequence[Unit]) -> Position:
    """The position in the very next phase with these units, even if they cannot all stand there."""
    after = _advance(before, {unit.province: unit for unit in units})
    return Position(after.board, after.phase, units, after.centers)


def is_idle(position: Position) -> bool:
    """True if it is known that nobody can do anything in this phase."""
    if position.phase.is_adjustment:
        return position.centers is not None and not has_adjustments(position)
    if position.phase.is_retreat:
        dislodged = position.dislodged
        return not dislodged or all(retreats == () for retreats in dislodged.values())
    return False


def skip_phase(position: Position) -> Position:
    """The position after an idle phase."""
    if position.has_shared_province():
        return next_position(position, position.units)
    return _advance(position, position.by_province)


def winner(position: Position) -> str | None:
    """The power that owns enough centres to win and more than any other, if there is one."""
    if not position.centers:
        return None
    counts = position.center_counts()
    most = max(counts.values())
    if most < position.board.centers_to_win:
        return None
    leaders = [power for power, centers in counts.items() if centers == most]
    return leaders[0] if len(leaders) == 1 else None


def skip_idle_phases(position: Position) -> Position:
    """The first position from this one on in which somebody can act, or the end of the game."""
    while not position.phase.is_movement:
        if position.phase.is_adjustment and winner(position):
            return Position(position.board, COMPLETED, position.units, position.centers)
        if not is_idle(position):
            break
        position = skip_phase(position)
    return position
