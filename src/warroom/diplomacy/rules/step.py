"""One phase played, and the turning of the year."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.phase import COMPLETED, Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, province_of
from warroom.diplomacy.rules.adjustments import Adjustments, due
from warroom.diplomacy.rules.causes import Causes
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.movement import Movement
from warroom.diplomacy.rules.retreats import retreat

_NEXT = {"SM": "SR", "SR": "FM", "FM": "FR", "FR": "WA", "WA": "SM"}


def _after(phase: Phase) -> str:
    season, kind = tuple(_NEXT[phase[0] + phase[-1]])
    year = int(phase[1:-1]) + (phase[0] == "W")
    if year > 9999:
        raise WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, "there is no year after 9999"))
    return f"{season}{year:04}{kind}"


def following(before: Position, units: Sequence[Unit], retreats: dict[Unit, list[str]]) -> Position:
    """The very next phase. Centres change hands once the Fall's retreats are over."""
    phase, centers = _after(before.phase), before.centers
    if phase[0] == "W" and centers is not None:
        provinces = before.board.provinces
        held = ((province_of(unit.location), unit.power) for unit in units if unit.power != NEUTRAL)
        centers = {**centers, **{code: power for code, power in held if provinces[code].is_center}}
    dislodged = {unit: places for unit, places in retreats.items() if places}
    return Position(before.board, phase, units, centers, dislodged)


class Step:
    """`verdicts` has each order as it was understood, or why it is ignored.

    `position` is that of the very next phase, even if nobody can do anything in it.
    """

    def __init__(self, referee: Referee, orders: Sequence[Order], rules: Rules) -> None:
        before = referee.position
        self.verdicts = [*map(referee.judge, orders)]
        legal = {n: order for n, order in enumerate(self.verdicts) if isinstance(order, Order)}
        self._movement: Movement | None = None
        self._results: list[Result] = []
        if before.phase[-1] == "A":
            adjustments = Adjustments(referee, [*legal.values()], rules)
            for place, index in enumerate(legal):
                self.verdicts[index] = adjustments.refused.get(place, legal[index])
            self._results = adjustments.results
            self.position = following(before, [*adjustments.units.values()], {})
            return
        by_unit = {province_of(order.unit.location): order for order in legal.values()}
        if before.phase[-1] == "R":
            units, self._results = retreat(referee, by_unit)
            self.position = following(before, units, {})
        else:
            self._movement = Movement(referee, by_unit, rules)
            self.position = following(before, self._movement.units, self._movement.retreats)

    def results(self) -> list[Result]:
        """One for each order that was followed, and for each default."""
        if self._movement:
            return [*map(Causes(self._movement).result, self._movement.before)]
        return self._results


def ignored(order: Order, verdict: Illegal) -> Result:
    return Result(order.unit.power, str(order), False, f"illegal: {verdict.reason}")


def is_idle(position: Position) -> bool:
    """Whether nobody can do anything in this phase."""
    if position.phase[-1] == "A":
        return position.centers is not None and not due(Referee(position))
    return position.phase[-1] == "R" and all(p == () for p in position.dislodged.values())


def skipped(position: Position) -> Position:
    """The position after an idle phase."""
    return following(position, position.units, {})


def victor(position: Position) -> str | None:
    """The power that owns enough centres, and more than any other."""
    (power, most), (_, second), *_ = (
        *Counter((position.centers or {}).values()).most_common(2),
        *[("", 0)] * 2,
    )
    return power if most >= position.board.centers_to_win and most > second else None


def onward(position: Position) -> Iterator[Position]:
    """From the very next phase to the first in which somebody can act, or to the game's end."""
    yield position
    while position.phase != COMPLETED:
        if position.phase[-1] == "A" and victor(position):
            position = Position(position.board, COMPLETED, position.units, position.centers)
        elif is_idle(position):
            position = skipped(position)
        else:
            return
        yield position
