"""Playing a retreat phase."""

from collections.abc import Mapping

from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.unit import Unit, province_of
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import series


def play_retreats(referee: Referee, orders: Mapping[str, Order]) -> tuple[list[Unit], list[Result]]:
    """Return the units on the board afterwards, and a result for each dislodged unit.

    `orders` are the legal orders, by province. A dislodged unit that has no order is disbanded. So
    are all the units that retreat to the same province, even if they name different coasts.
    """
    retreating_to: dict[str, list[Unit]] = {}
    for order in orders.values():
        if order.target:
            retreating_to.setdefault(province_of(order.target), []).append(order.unit)

    units = list(referee.units.values())
    results = []
    for code, unit in referee.orderable_units.items():
        is_given = code in orders
        order = orders[code] if is_given else Order(unit, "disband")
        if not order.target:
            results.append(Result(unit.power, str(order), True, "disbanded", is_given))
            continue

        rivals = [str(other) for other in retreating_to[province_of(order.target)] if other != unit]
        if rivals:
            cause = f"disbanded: {series(sorted(rivals))} retreated there too"
            results.append(Result(unit.power, str(order), False, cause))
        else:
            units.append(unit._replace(location=order.target))
            results.append(Result(unit.power, str(order), True, "retreats"))
    return units, results
