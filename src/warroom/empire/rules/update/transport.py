"""What it costs to move goods, and who may do so. This holds for every way of moving them."""

import heapq
import struct
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.rulebook import INEFFICIENT_PACKING
from warroom.empire.rules.update.game_rules import FULL_STOCK, WORKING_EFFICIENCY
from warroom.empire.rules.update.state import Country, SectorState

_LEAST_ENTRY_COST = 0.001
_SAVING_PER_POINT_OF_ROAD = 0.009
_CIVILIANS_PER_GUARD = 20


@cache
def _single_precision(number: float) -> float:
    """The server's tables hold 32-bit floats. Without their errors, some charges would be 1 out."""
    return float(struct.unpack("f", struct.pack("f", number))[0])


def entry_cost(country: Country, sector: SectorState) -> float | None:
    """The mobility that it takes to move a unit of weight into a sector, or None if nothing can."""
    unbuilt, built = map(
        _single_precision, country.rules.designations[sector.designation].entry_cost
    )
    if unbuilt < 0:
        return None
    cost = unbuilt + (built - unbuilt) * sector.efficiency / 100
    return max(cost * (1 - _SAVING_PER_POINT_OF_ROAD * sector.road), _LEAST_ENTRY_COST)


def packing(country: Country, sector: SectorState, commodity: str) -> int:
    """How many of a commodity a sector can move for the cost of one."""
    packing_class = INEFFICIENT_PACKING
    if sector.efficiency >= WORKING_EFFICIENCY:
        packing_class = country.rules.designations[sector.designation].packing
    return country.rules.items[commodity].packing[packing_class]


def garrisons(country: Country) -> Mapping[Coordinates, int]:
    """The military in the land units of each sector."""
    military: Counter[Coordinates] = Counter()
    for unit in country.units:
        if unit.kind == "land":
            military[unit.before.coordinates] += unit.stocks["military"]
    return military


def can_send(sector: SectorState, garrison: Mapping[Coordinates, int]) -> bool:
    """Nothing leaves an occupied sector unless there are enough military to control it."""
    if not sector.is_occupied:
        return True
    guards = sector.stocks["military"] + garrison.get(sector.coordinates, 0)
    return guards >= sector.stocks["civilians"] // _CIVILIANS_PER_GUARD


def affordable(amount: int, unit_cost: float, mobility: float) -> int:
    """As much of an amount as some mobility pays for."""
    if mobility < unit_cost * amount:
        return int(mobility / unit_cost)
    return amount


def transfer(
    country: Country,
    source: SectorState,
    target: SectorState,
    commodity: str,
    amount: int,
    unit_cost: float,
) -> None:
    """Move as much of an amount as the target has room for. The source's charge is rounded down."""
    room = max(FULL_STOCK - target.stocks[commodity], 0)
    if amount > room:
        amount = room
        country.events.overflows.add((target.index, commodity))
    source.stocks[commodity] -= amount
    target.stocks[commodity] += amount
    source.mobility -= int(unit_cost * amount)


def _neighbours_among(
    grid: Grid, places: Collection[Coordinates]
) -> dict[Coordinates, list[Coordinates]]:
    """The neighbours of each of some sectors that are also among them."""
    offsets = WOLFPACK.directions.values()
    neighbours = {}
    for place in places:
        around = [grid.move(place, offset) for offset in offsets]
        neighbours[place] = [neighbour for neighbour in around if neighbour in places]
    return neighbours


def _find_regions(
    neighbours: Mapping[Coordinates, Collection[Coordinates]],
) -> dict[Coordinates, Coordinates]:
    """Name the connected region of each sector, by one sector in it."""
    regions: dict[Coordinates, Coordinates] = {}
    for start in neighbours:
        waiting = [start]
        while waiting:
            place = waiting.pop()
            if place not in regions:
                regions[place] = start
                waiting += neighbours[place]
    return regions


class Roads:
    """The paths through a country's own sectors, as they are at one point of the update."""

    def __init__(self, country: Country) -> None:
        costs = {place: entry_cost(country, sector) for place, sector in country.sectors.items()}
        self.entry_costs = {place: cost for place, cost in costs.items() if cost is not None}
        self._neighbours = _neighbours_among(country.grid, self.entry_costs)
        self.regions = _find_regions(self._neighbours)

    def are_joined(self, first: Coordinates, second: Coordinates) -> bool:
        """True if there is a path between two sectors."""
        return first in self.regions and self.regions[first] == self.regions.get(second)

    def costs_from(self, *starts: Coordinates) -> Iterator[tuple[Coordinates, float]]:
        """Yield each sector, nearest first, with the cost of the best path from any start.

        A path costs what it takes to enter each of its sectors but the first.
        """
        # A sector costs the same from every side, so the first path to reach it is the best.
        reached = set(starts)
        queue = [(0.0, start) for start in sorted(starts)]
        while queue:
            cost, place = heapq.heappop(queue)
            yield place, cost
            for neighbour in self._neighbours[place]:
                if neighbour not in reached:
                    reached.add(neighbour)
                    heapq.heappush(queue, (cost + self.entry_costs[neighbour], neighbour))
