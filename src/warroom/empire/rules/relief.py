"""Planning the moves of food that prevent starvation at the next update.

People eat before anything is made or distributed, so only food that is moved by hand can save them.
"""

import heapq
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import ceil, inf
from typing import NamedTuple

from warroom.empire.model.grid import Coordinates
from warroom.empire.rules.update.feeding import food_needed, head_count
from warroom.empire.rules.update.game_rules import FULL_STOCK
from warroom.empire.rules.update.population import deaths_with_food
from warroom.empire.rules.update.state import Country, SectorState
from warroom.empire.rules.update.transport import Roads, can_send, garrisons, packing

# A source keeps the food for this many updates, unless lives depend on it.
_UPDATES_IN_RESERVE = 2
# This keeps a move affordable however the server's own sum is rounded.
_COST_MARGIN = 1 + 1e-6
_LEAST_WEIGHT = 1e-9


class Move(NamedTuple):
    """A `move` command, and the mobility that it takes from its source, rounded up."""

    source: Coordinates
    amount: int
    target: Coordinates
    mobility: int


class Famine(NamedTuple):
    """The deaths in a sector, and the further food that would prevent them."""

    deaths: int
    shortfall: int


class Relief(NamedTuple):
    """Some moves, and the sectors that starve without them and in spite of them."""

    moves: list[Move]
    before: Mapping[Coordinates, Famine]
    after: Mapping[Coordinates, Famine]


def total_deaths(famines: Mapping[Coordinates, Famine]) -> int:
    """The deaths in all of some sectors."""
    return sum(famine.deaths for famine in famines.values())


def _enough_food(country: Country, sector: SectorState) -> int:
    """The least food with which nobody in a sector starves."""
    plenty = ceil(food_needed(country.rules, head_count(sector.stocks))) + 1
    return bisect_left(
        range(plenty), True, key=lambda food: deaths_with_food(country, sector, food) == 0
    )


def plan_relief(country: Country, places: Collection[Coordinates]) -> Relief:
    """Feed these sectors of a country that has not been updated, from any of its others.

    The plan is greedy, so it may miss a way to save more when food or mobility is short.
    """
    if country.is_in_sanctuary:
        return Relief([], {}, {})
    famines = {}
    for place, sector in country.sectors.items():
        deaths = deaths_with_food(country, sector, sector.stocks["food"])
        if deaths and place in places:
            famines[place] = Famine(deaths, _enough_food(country, sector) - sector.stocks["food"])
    if not famines:
        return Relief([], {}, {})

    roads = Roads(country)
    food_per_life = {place: famine.shortfall / famine.deaths for place, famine in famines.items()}
    by_food = sorted(famines, key=food_per_life.__getitem__)
    surplus = _spare_food(country, _UPDATES_IN_RESERVE)
    best = _Planner(country, roads, surplus).plan(famines, by_food)
    if not best.after:
        return best

    # Lives depend on the reserves now, so those are given up too.
    spare = _spare_food(country, updates=0)
    distances = dict(roads.costs_from(*(place for place in spare if place in roads.regions)))
    by_mobility = sorted(
        famines, key=lambda place: food_per_life[place] * distances.get(place, inf)
    )
    # One order suits a shortage of food, and the other a shortage of mobility.
    for order in (by_food, by_mobility):
        first_try = _Planner(country, roads, spare).plan(famines, order)
        # Those that were left may have lost their only source to a sector that had others.
        left_first = [*first_try.after, *(place for place in order if place not in first_try.after)]
        second_try = _Planner(country, roads, spare).plan(famines, left_first)
        best = min(best, first_try, second_try, key=lambda relief: total_deaths(relief.after))
        if not best.after:
            break
    return best


def _spare_food(country: Country, updates: int) -> dict[Coordinates, int]:
    """What each sector can give and still feed itself, with food in hand for this many updates."""
    garrison = garrisons(country)
    spare = {}
    for place, sector in country.sectors.items():
        reserve = ceil(updates * food_needed(country.rules, head_count(sector.stocks)))
        if sector.mobility > 0 and sector.stocks["food"] > reserve and can_send(sector, garrison):
            amount = sector.stocks["food"] - max(reserve, _enough_food(country, sector))
            if amount > 0:
                spare[place] = amount
    return spare


class _Planner:
    """One attempt at a plan. It keeps count of the food and the mobility that are left."""

    def __init__(self, country: Country, roads: Roads, spare: Mapping[Coordinates, int]) -> None:
        self._country = country
        self._roads = roads
        self._spare = {place: amount for place, amount in spare.items() if place in roads.regions}
        self._mobility = {place: country.sectors[place].mobility for place in self._spare}
        self._spare_in_region: Counter[Coordinates | None] = Counter()
        for place, amount in self._spare.items():
            self._spare_in_region[roads.regions[place]] += amount
        # A heap of the sources, with the longest reach first. An entry may be out of date.
        self._by_reach = sorted((-self._reach(place), place) for place in self._spare)

    def _reach(self, source: Coordinates) -> float:
        """The cost of the longest path from a target over which a source could send one food."""
        if source not in self._spare:
            return 0
        return self._mobility[source] / self._weight(source) + self._roads.entry_costs[source]

    def _longest_reach(self) -> float:
        """The longest reach of any source. No search needs to go further."""
        while True:
            recorded, source = self._by_reach[0]
            if -recorded == self._reach(source):
                return -recorded
            heapq.heapreplace(self._by_reach, (-self._reach(source), source))

    def _weight(self, source: Coordinates) -> float:
        """The weight of one food as a source packs it. It is never 0."""
        weight = self._country.rules.items["food"].weight
        per_pack = packing(self._country, self._country.sectors[source], "food")
        return max(weight / per_pack * _COST_MARGIN, _LEAST_WEIGHT)

    def plan(self, famines: Mapping[Coordinates, Famine], order: Sequence[Coordinates]) -> Relief:
        """Save whole sectors in this order, and then whoever can be saved in the rest."""
        moves = []
        unsaved = []
        for place in order:
            offers = self._offers(place, famines[place].shortfall, famines[place].shortfall)
            moves += self._accept(offers)
            if not offers:
                unsaved.append(place)

        left = {}
        for place in unsaved:
            famine = famines[place]
            offers = self._offers(place, self._least_useful(place, famine), famine.shortfall)
            moves += self._accept(offers)
            amount = sum(move.amount for move in offers)
            if deaths := self._deaths(place, amount):
                left[place] = Famine(deaths, famine.shortfall - amount)
        return Relief(moves, famines, left)

    def _deaths(self, place: Coordinates, more_food: int) -> int:
        sector = self._country.sectors[place]
        return deaths_with_food(self._country, sector, sector.stocks["food"] + more_food)

    def _least_useful(self, place: Coordinates, famine: Famine) -> int:
        """No more than half of a sector can starve, so a little food may save nobody."""
        amounts = range(famine.shortfall)
        return bisect_left(
            amounts, True, key=lambda food: self._deaths(place, food) < famine.deaths
        )

    def _offers(self, target: Coordinates, least: int, most: int) -> list[Move]:
        """Moves from the nearest sources that bring up to `most`. There are none under `least`."""
        roads = self._roads
        most = min(most, FULL_STOCK - self._country.sectors[target].stocks["food"])
        # The search ends as soon as the sources that it has not seen yet cannot help.
        unseen = self._spare_in_region[roads.regions.get(target)]
        if unseen == 0 or unseen < least:
            return []

        offers = []
        found = 0
        reach = self._longest_reach()
        for source, cost in roads.costs_from(target):
            if cost > reach:
                break
            if source not in self._spare:
                continue
            # The path was found backwards, so it counts the wrong end.
            path_cost = cost + roads.entry_costs[target] - roads.entry_costs[source]
            offer = self._offer(source, target, most - found, path_cost)
            if offer.amount > 0:
                offers.append(offer)
                found += offer.amount
            unseen -= self._spare[source]
            if found >= most or unseen == 0 or found + unseen < least:
                break
        return offers if found >= least else []

    def _offer(self, source: Coordinates, target: Coordinates, wanted: int, cost: float) -> Move:
        unit_cost = cost * self._weight(source)
        amount = min(wanted, self._spare[source])
        if amount * unit_cost > self._mobility[source]:
            amount = int(self._mobility[source] / unit_cost)
        return Move(source, amount, target, ceil(amount * unit_cost))

    def _accept(self, offers: list[Move]) -> list[Move]:
        """Take some moves from their sources. One that has no mobility left can give no more."""
        for source, amount, _, mobility in offers:
            self._mobility[source] -= mobility
            gone = amount if self._mobility[source] > 0 else self._spare[source]
            self._spare_in_region[self._roads.regions[source]] -= gone
            self._spare[source] -= gone
            if self._spare[source] == 0:
                del self._spare[source]
        return offers
