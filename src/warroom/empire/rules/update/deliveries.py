"""Deliveries to the next sector. Goods go on from there if its turn has not come yet."""

from warroom.empire.rules.update.state import Country, SectorState
from warroom.empire.rules.update.transport import (
    affordable,
    can_send,
    entry_cost,
    garrisons,
    packing,
    transfer,
)

# Delivering is this many times cheaper than moving by hand.
_DISCOUNT = 4


def deliver(country: Country) -> None:
    """Make every delivery, by sector and then by commodity."""
    garrison = garrisons(country)
    for sector in country.sectors.values():
        for commodity, (direction, threshold) in sector.deliveries.items():
            surplus = sector.stocks[commodity] - threshold
            if surplus <= 0 or sector.mobility <= 0 or not can_send(sector, garrison):
                continue
            target = country.sectors.get(country.grid.neighbour(sector.coordinates, direction))
            if target is None:
                country.events.turned_back.append((sector.index, commodity, direction))
            else:
                _send(country, sector, target, commodity, surplus)


def _send(
    country: Country, sector: SectorState, target: SectorState, commodity: str, surplus: int
) -> None:
    if commodity == "civilians" and (sector.is_occupied or target.is_occupied):
        return
    if commodity == "civilians" or (commodity == "military" and target.stocks["civilians"] == 0):
        surplus -= 1
    cost = entry_cost(country, target)
    if cost is None or surplus <= 0:
        return

    weight = country.rules.items[commodity].weight
    unit_cost = cost * weight / packing(country, sector, commodity) / _DISCOUNT
    amount = affordable(surplus, unit_cost, sector.mobility // 2)
    transfer(country, sector, target, commodity, amount, unit_cost)
