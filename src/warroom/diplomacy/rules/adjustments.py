"""Playing an adjustment phase, in which units are built and disbanded (DATC 4.D)."""

from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import WAIVE, Order, Result
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import province_of
from warroom.diplomacy.rules.civil_disorder import in_order_of_removal
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.text.words import count

_CAUSES = {"build": "built", "disband": "disbanded", "waive": "waived"}


def adjustments_due(referee: Referee) -> dict[str, int]:
    """How many units each power may build or, if the number is negative, must disband.

    A power that has nothing to do is left out. No power has more builds than places to build in.
    If the owners of the centres are unknown, so are the numbers, and every power is left out.
    """
    if referee.position.centers is None:
        return {}
    numbers = {}
    for power, number in _spare_centers(referee.position).items():
        if number < 0:
            numbers[power] = number
        elif number > 0 and (sites := referee.build_sites(power)):
            numbers[power] = min(number, len(sites))
    return numbers


def has_adjustments(position: Position) -> bool:
    """True if any power may build or must disband."""
    for power, number in _spare_centers(position).items():
        if number < 0 or (number > 0 and position.build_sites(power)):
            return True
    return False


def _spare_centers(position: Position) -> dict[str, int]:
    """How many more centres than units each power has."""
    spare = dict.fromkeys(position.board.powers, 0)
    for power, number in position.center_counts().items():
        if power in spare:
            spare[power] = number
    for unit in position.units if position.has_shared_province() else position.by_province.values():
        if (power := unit.power) in spare:
            spare[power] -= 1
    return spare


class Adjustments:
    """An adjustment phase in progress. Call `carry_out` for each order in turn, and then `finish`.

    Attributes:
        units_after: The units on the board so far, by province.
    """

    def __init__(self, referee: Referee, rules: Rules) -> None:
        self._position = referee.position
        self._rules = rules
        self.units_after = referee.position.by_province.copy()
        self._carried_out: list[Order] = []
        self._default_results: list[Result] = []
        # In both of these, builds are positive and disbandments are negative.
        self._due_at_start = adjustments_due(referee)
        self._still_due = dict(self._due_at_start)

    def carry_out(self, order: Order) -> Order | Illegal:
        """Carry out a legal order and return it, or say why the earlier orders rule it out."""
        if order.action == "disband":
            return self._disband(order)
        return self._build_or_waive(order)

    def finish(self) -> None:
        """Waive the builds that were not ordered, and make the disbandments that were not."""
        for power, number in self._still_due.items():
            if number > 0:
                for _ in range(number):
                    self._default_results.append(
                        Result(power, WAIVE, True, "waived", is_given=False)
                    )
            elif number < 0:
                self._disband_in_civil_disorder(power, -number)

    def results(self) -> list[Result]:
        """A result for each build, disbandment and waiver, whether or not it was ordered."""
        results = [
            Result(order.unit.power, str(order), True, _CAUSES[order.action])
            for order in self._carried_out
        ]
        return results + self._default_results

    def _build_or_waive(self, order: Order) -> Order | Illegal:
        unit = order.unit
        code = province_of(unit.location)
        if order.action == "build" and code in self.units_after:
            return Illegal(f"{self.units_after[code]} is built there already")
        if self._still_due.get(unit.power, 0) <= 0:
            return _too_many(unit.power, "build", self._due_at_start.get(unit.power, 0))

        self._still_due[unit.power] -= 1
        if order.action == "build":
            self.units_after[code] = unit
        self._carried_out.append(order)
        return order

    def _disband(self, order: Order) -> Order | Illegal:
        unit = order.unit
        if unit.province not in self.units_after:
            return Illegal("it is disbanded already")
        if self._still_due.get(unit.power, 0) >= 0:
            return _too_many(unit.power, "disbandment", -self._due_at_start.get(unit.power, 0))

        self._still_due[unit.power] += 1
        del self.units_after[unit.province]
        self._carried_out.append(order)
        return order

    def _disband_in_civil_disorder(self, power: str, number: int) -> None:
        center = "a home centre" if self._rules.disorder_from == "home" else "an owned centre"
        cause = f"disbanded in civil disorder, as farthest from {center}"
        own_units = [unit for unit in self.units_after.values() if unit.power == power]
        for unit in in_order_of_removal(self._position, power, own_units, self._rules)[:number]:
            del self.units_after[unit.province]
            order = Order(unit, "disband")
            self._default_results.append(Result(power, str(order), True, cause, is_given=False))


def _too_many(power: str, adjustment: str, allowed: int) -> Illegal:
    """The verdict on a build or a disbandment that goes beyond the number allowed."""
    if allowed > 0:
        return Illegal(f"{power.title()} has only {count(allowed, adjustment)} to make")
    return Illegal(f"{power.title()} has no {adjustment} to make")
