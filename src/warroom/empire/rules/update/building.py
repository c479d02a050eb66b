"""Tearing a sector down for its new designation, and building its efficiency up."""

from collections.abc import Mapping
from typing import Any

from warroom.empire.rules.update.state import Account, Country, SectorState, nearest

# Tearing down takes this many times less work than building, and a dollar for this many points.
_DEMOLITION_EASE = 4


def build(country: Country, sector: SectorState) -> None:
    """Spend up to half of a sector's work on it."""
    # The tables give the work for 100 points, so work is counted in hundredths here.
    budget = sector.avail // 2 * 100
    if sector.designation != sector.new_designation:
        budget -= _tear_down(country, sector, budget)

    if sector.designation == sector.new_designation:
        rules = country.rules.designations[sector.designation]
        points = min(budget // rules.work, 100 - sector.efficiency)
        points = use_materials(sector.stocks, rules.materials, points)
        sector.efficiency += points
        budget -= points * rules.work
        country.pay(Account.BUILDING, points * rules.cost / 100)
    sector.avail = (sector.avail + 1) // 2 + budget // 100


def _tear_down(country: Country, sector: SectorState, budget: int) -> int:
    """Return the work that is used. The designation changes only if there is some to spare."""
    work = country.rules.designations[sector.designation].work
    points = _DEMOLITION_EASE * budget // work
    if points > sector.efficiency:
        points = sector.efficiency
        sector.designation = sector.new_designation
    sector.efficiency -= points
    country.pay(Account.BUILDING, points / _DEMOLITION_EASE)
    return nearest(points * work / _DEMOLITION_EASE)


def use_materials(stocks: dict[str, int], materials: Mapping[Any, int], points: int) -> int:
    """Take the materials for up to this many points of efficiency, and return the points."""
    for commodity, for_whole in materials.items():
        points = min(points, stocks[commodity] * 100 // for_whole)
    for commodity, for_whole in materials.items():
        stocks[commodity] -= nearest(for_whole * points / 100)
    return points
