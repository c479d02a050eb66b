"""An adjustment phase. Orders are carried out one by one, until no more are due (DATC 4.D)."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from math import inf

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import WAIVE, Order, Result
from warroom.diplomacy.model.unit import FLEET, Unit, province_of
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.text.words import count


def due(referee: Referee) -> dict[str, int]:
    """How many units each power can build, or if negative must disband. Those with none are out."""
    position = referee.position
    spare = Counter((position.centers or {}).values())
    spare.subtract(unit.power for unit in position.units)
    counts = ((power, spare[power]) for power in position.board.powers if spare[power])
    pairs = ((power, min(n, len(referee.sites(power))) if n > 0 else n) for power, n in counts)
    return {power: number for power, number in pairs if number}


def _distance(board: Board, unit: Unit, centres: Collection[str], keeps_to_water: bool) -> float:
    """In moves over land and sea alike, unless the unit `keeps_to_water`."""
    front = {unit.location if keeps_to_water else unit.province}
    seen, steps = set(front), 0
    while front:
        if any(province_of(place) in centres for place in front):
            return steps
        if keeps_to_water:
            front = {near for place in front for near in board.destinations.get((FLEET, place), ())}
        else:
            front = {near for place in front for near in board.adjacent[place]}
            front = {near for near in front if board.provinces[near].terrain != "impassable"}
        front -= seen
        seen, steps = seen | front, steps + 1
    return inf


def _farthest_first(
    referee: Referee, units: Iterable[Unit], power: str, rules: Rules
) -> list[Unit]:
    """Of those that are equally far, fleets go first, and then the provinces alphabetically."""
    board, from_home = referee.position.board, rules.disorder_from == "home"
    centres = board.home_centers(power) if from_home else referee.position.centers_of(power)

    def rank(unit: Unit) -> tuple[float, bool, str]:
        distance = _distance(board, unit, centres, from_home and unit.kind == FLEET)
        return -distance, unit.kind != FLEET, board.provinces[unit.province].name.casefold()

    return sorted(units, key=rank)


class Adjustments:
    """`orders` are legal in themselves. `refused` are those that the others leave no room for."""

    def __init__(self, referee: Referee, orders: Sequence[Order], rules: Rules) -> None:
        self.units = dict(referee.units)
        self.results: list[Result] = []
        self.refused: dict[int, Illegal] = {}
        self._due = due(referee)
        self._left = dict(self._due)
        for index, order in enumerate(orders):
            if reason := self._obstacle(order):
                self.refused[index] = Illegal(reason)
            else:
                self._carry_out(order)
        for power, left in self._left.items():
            self.results += [Result(power, WAIVE, True, "waived", False)] * max(left, 0)
            if left < 0:
                own = (unit for unit in self.units.values() if unit.power == power)
                centre = "a home centre" if rules.disorder_from == "home" else "an owned centre"
                cause = f"disbanded in civil disorder, as farthest from {centre}"
                for unit in _farthest_first(referee, own, power, rules)[:-left]:
                    del self.units[unit.province]
                    self.results.append(
                        Result(power, str(Order(unit, "disband")), True, cause, False)
                    )

    def _obstacle(self, order: Order) -> str | None:
        power, code = order.unit.power, order.unit.province
        sign, deed = (-1, "disbandment") if order.action == "disband" else (1, "build")
        if order.action == "build" and code in self.units:
            return f"{self.units[code]} is built there already"
        if order.action == "disband" and code not in self.units:
            return "it is disbanded already"
        if self._left.get(power, 0) * sign <= 0:
            number = self._due.get(power, 0) * sign
            allowed = f"only {count(number, deed)}" if number > 0 else f"no {deed}"
            return f"{power.title()} has {allowed} to make"
        return None

    def _carry_out(self, order: Order) -> None:
        unit = order.unit
        self._left[unit.power] += 1 if order.action == "disband" else -1
        if order.action == "build":
            self.units[unit.province] = unit
        elif order.action == "disband":
            del self.units[unit.province]
        cause = {"build": "built", "disband": "disbanded", "waive": "waived"}[order.action]
        self.results.append(Result(unit.power, str(order), True, cause))
