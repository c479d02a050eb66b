"""Distribution: every sector sends its surplus to its centre, and then draws what it lacks."""

from collections import defaultdict

from warroom.empire.model.grid import Coordinates
from warroom.empire.rules.update.state import Country, SectorState
from warroom.empire.rules.update.transport import (
    Roads,
    affordable,
    can_send,
    garrisons,
    packing,
    transfer,
)

# Distributing is this many times cheaper than moving by hand.
_DISCOUNT = 10


def distribute(country: Country) -> None:
    """Make all the exports, and then all the imports. The first to come is served first."""
    roads = Roads(country)
    import_costs = _import_costs(country, roads)
    members = [sector for place, sector in country.sectors.items() if place in import_costs]
    garrison = garrisons(country)

    for sector in members:
        # The way back enters the centre instead of the sector.
        cost = import_costs[sector.coordinates] - roads.entry_costs[sector.coordinates]
        cost += roads.entry_costs[sector.centre]
        for commodity in sector.levels:
            if can_send(sector, garrison):
                _export(country, sector, commodity, cost)
    for sector in members:
        for commodity in sector.levels:
            if can_send(country.sectors[sector.centre], garrison):
                _import(country, sector, commodity, import_costs[sector.coordinates])


def _import_costs(country: Country, roads: Roads) -> dict[Coordinates, float]:
    """The cost of the path from its centre, for each sector that has levels and a path."""
    members_of: defaultdict[Coordinates, set[Coordinates]] = defaultdict(set)
    for place, sector in country.sectors.items():
        if sector.levels and place != sector.centre and roads.are_joined(place, sector.centre):
            members_of[sector.centre].add(place)

    costs = {}
    for centre, unreached in members_of.items():
        for place, cost in roads.costs_from(centre):
            if place in unreached:
                costs[place] = cost
                unreached.remove(place)
                if not unreached:
                    break
    return costs


def _export(country: Country, sector: SectorState, commodity: str, path_cost: float) -> None:
    centre = country.sectors[sector.centre]
    surplus = sector.stocks[commodity] - sector.levels[commodity]
    # Unhappy civilians refuse to leave.
    if surplus > 0 and (commodity != "civilians" or sector.work == 100):
        best_packing = max(packing(country, end, commodity) for end in (sector, centre))
        _move(country, sector, centre, commodity, surplus, path_cost / best_packing)


def _import(country: Country, sector: SectorState, commodity: str, path_cost: float) -> None:
    centre = country.sectors[sector.centre]
    spare = centre.stocks[commodity]
    if commodity == "civilians":
        spare -= 1
    wanted = min(sector.levels[commodity] - sector.stocks[commodity], spare)
    if wanted > 0:
        packed_cost = path_cost / packing(country, centre, commodity)
        _move(country, centre, sector, commodity, wanted, packed_cost)


def _move(
    country: Country,
    source: SectorState,
    target: SectorState,
    commodity: str,
    amount: int,
    packed_cost: float,
) -> None:
    """Move as much of an amount as the source's mobility pays for and the target has room for."""
    if source.mobility <= 0:
        return
    if commodity == "civilians" and (source.is_occupied or target.is_occupied):
        return
    unit_cost = packed_cost * country.rules.items[commodity].weight / _DISCOUNT
    amount = affordable(amount, unit_cost, source.mobility)
    transfer(country, source, target, commodity, amount, unit_cost)
