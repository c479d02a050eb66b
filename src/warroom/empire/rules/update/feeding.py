"""Eating and starving, which are the same in a sector and aboard a unit."""

from collections.abc import Mapping

from warroom.empire.rules.update.game_rules import GameRules
from warroom.empire.rules.update.state import nearest

# They starve in this order.
PEOPLE = ("uw", "civilians", "military")


def head_count(stocks: Mapping[str, int]) -> int:
    """The number of people among some stocks."""
    return stocks["uw"] + stocks["civilians"] + stocks["military"]


def food_needed(rules: GameRules, people: int) -> float:
    """What some people eat in one update."""
    return rules.update_length * rules.constants.eatrate * people


def famine_deaths(rules: GameRules, people: int, food: int) -> int:
    """Those who cannot be fed die, but never more than half of the people."""
    ration = food_needed(rules, 1)
    if not rules.needs_food or ration == 0 or food / ration >= people:
        return 0
    return min(int(people - food / ration), people // 2)


def eat(rules: GameRules, stocks: dict[str, int]) -> int:
    """Feed the people among some stocks, and return the number who starve."""
    if not rules.needs_food:
        return 0
    deaths = famine_deaths(rules, head_count(stocks), stocks["food"])
    still_to_die = deaths
    for group in PEOPLE:
        dead = min(still_to_die, stocks[group])
        stocks[group] -= dead
        still_to_die -= dead
    stocks["food"] = max(stocks["food"] - nearest(food_needed(rules, head_count(stocks))), 0)
    return deaths
