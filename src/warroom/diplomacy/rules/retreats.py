"""A retreat phase."""

from collections.abc import Mapping

from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.unit import Unit, province_of
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import series


def retreat(referee: Referee, orders: Mapping[str, Order]) -> tuple[list[Unit], list[Result]]:
    """The units afterwards, and each dislodged one's result. `orders` are legal, by province."""
    units, results = list(referee.units.values()), []
    arrivals: dict[str, list[Unit]] = {}
    for order in orders.values():
        arrivals.setdefault(province_of(order.target or ""), []).append(order.unit)
    for code, unit in referee.actors.items():
        given = orders.get(code)
        order, succeeds, cause = given or Order(unit, "disband"), True, "disbanded"
        if order.target:
            if others := [str(one) for one in arrivals[province_of(order.target)] if one != unit]:
                succeeds, cause = False, f"disbanded: {series(sorted(others))} retreated there too"
            else:
                units.append(unit._replace(location=order.target))
                cause = "retreats"
        results.append(Result(unit.power, str(order), succeeds, cause, given is not None))
    return units, results
