"""Playing a retreat phase."""

from collections.abc import Mapping

from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.unit import Unit, province_of, shared_unit
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import series


class Retreats:
    """A retreat phase that has been played. `orders` are the legal orders, by province.

    A dislodged unit that has no order is disbanded. So are all the units that retreat to the same
    province, even if they name different coasts.

    Attributes:
        units_after: The units on the board afterwards, by province.
    """

    def __init__(self, referee: Referee, orders: Mapping[str, Order]) -> None:
        self._dislodged = referee.orderable_units
        self._orders = orders
        self._retreating_to: dict[str, list[Unit]] = {}
        self.units_after = referee.position.by_province.copy()
        for order in orders.values():
            if not order.target:
                continue
            code = province_of(order.target)
            rivals = self._retreating_to.setdefault(code, [])
            if rivals:
                self.units_after.pop(code, None)
            else:
                self.units_after[code] = shared_unit(
                    order.unit.power, order.unit.kind, order.target
                )
            rivals.append(order.unit)

    def results(self) -> list[Result]:
        """A result for each dislodged unit."""
        return [
            self._result(unit, self._orders.get(code)) for code, unit in self._dislodged.items()
        ]

    def _result(self, unit: Unit, order: Order | None) -> Result:
        if order is None:
            return Result(unit.power, str(Order(unit, "disband")), True, "disbanded", False)
        if not order.target:
            return Result(unit.power, str(order), True, "disbanded")
        retreating = self._retreating_to[province_of(order.target)]
        if len(retreating) == 1:
            return Result(unit.power, str(order), True, "retreats")
        rivals = sorted(str(other) for other in retreating if other != unit)
        cause = f"disbanded: {series(rivals)} retreated there too"
        return Result(unit.power, str(order), False, cause)
