"""Paying the crews of units, and feeding them from their own stores."""

from warroom.empire.rules.update.feeding import PEOPLE, eat
from warroom.empire.rules.update.state import Account, Country, UnitState

# A plane's crew are the military that it was built with, and earn this many times the usual pay.
_FLIGHT_PAY = 5


def pay_and_feed(country: Country, unit: UnitState) -> None:
    """Pay and feed the people aboard one unit."""
    rules = country.rules
    military = unit.stocks["military"]
    if unit.kind == "plane" and unit.type is not None:
        military = _FLIGHT_PAY * unit.type.materials.get("military", 0)
    country.earn(Account.MILITARY, military * rules.update_length * rules.constants.money_mil)

    if unit.unknown_stocks.isdisjoint(("food", *PEOPLE)):
        if deaths := eat(rules, unit.stocks):
            country.events.unit_deaths.append((unit, deaths))
    elif rules.needs_food:
        unit.unknown_stocks.add("food")
    country.population += unit.stocks["civilians"]
