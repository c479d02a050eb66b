"""The order of the update's steps."""

from warroom.empire.rules.update import (
    building,
    crews,
    deliveries,
    distribution,
    income,
    levels,
    mobility,
    population,
    production,
    repair,
    upkeep,
)
from warroom.empire.rules.update.state import Country


def run_update(country: Country) -> None:
    """Take a country through one update. Money is a running total, so the order matters."""
    if country.is_in_sanctuary:
        return

    for unit in country.units:
        crews.pay_and_feed(country, unit)
    for sector in country.sectors.values():
        income.collect(country, sector)
        population.feed_and_grow(country, sector)
    population.abandon_empty_sectors(country)

    upkeep.pay_reserves(country)
    for unit in country.units:
        upkeep.maintain_unit(country, unit)
    for sector in country.sectors.values():
        upkeep.maintain_sector(country, sector)
        if sector.is_stopped or country.is_broke:
            sector.avail = 0
        else:
            building.build(country, sector)
        production.produce(country, sector)
    repair.repair_units(country)

    country.events.are_goods_moved = not country.is_broke
    if country.events.are_goods_moved:
        deliveries.deliver(country)
        distribution.distribute(country)

    levels.advance(country)
    mobility.restore(country)
    for sector in country.sectors.values():
        sector.is_stopped = False
