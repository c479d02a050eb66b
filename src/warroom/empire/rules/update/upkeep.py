"""What it costs to keep reserves, units and sectors."""

from warroom.empire.rules.update.state import Account, Country, SectorState, UnitState

# A unit costs double if the country's technology is under this share of its own.
_OUTDATED_SHARE = 0.85
_ENGINEER_FACTOR = 3
# Lack of maintenance takes a point of efficiency in this many time units, down to these limits.
_TIME_PER_LOST_POINT = 5
_LEAST_EFFICIENCY = {"ship": 20, "plane": 10, "land": 10}


def pay_reserves(country: Country) -> None:
    """Pay the military reserves."""
    rules = country.rules
    country.earn(
        Account.MILITARY, country.reserves * rules.update_length * rules.constants.money_res
    )


def cost_factor(country: Country, unit: UnitState) -> int:
    """The factor on a unit's upkeep and repairs, for a country that is behind it in technology."""
    if "technology" not in country.levels or unit.before.technology is None:
        return 1
    return 2 if country.levels["technology"] < _OUTDATED_SHARE * unit.before.technology else 1


def maintain_unit(country: Country, unit: UnitState) -> None:
    """Pay for one unit. If the country cannot, the unit loses efficiency instead."""
    if unit.type is None:
        return
    rules = country.rules
    rate = min(getattr(rules.constants, f"money_{unit.kind}"), 0)
    cost = -rate * rules.update_length * unit.type.cost * cost_factor(country, unit)
    if unit.type.is_engineer:
        cost *= _ENGINEER_FACTOR

    if country.money >= cost:
        country.pay(Account.UNIT_UPKEEP, cost)
    elif unit.efficiency is not None:
        spare = unit.efficiency - _LEAST_EFFICIENCY[unit.kind]
        loss = min(rules.update_length // _TIME_PER_LOST_POINT, spare)
        if loss > 0:
            unit.efficiency -= loss
            country.events.unmaintained.append(unit)


def maintain_sector(country: Country, sector: SectorState) -> None:
    """Pay for one sector, even if it is stopped or the country is broke."""
    rules = country.rules
    upkeep = rules.designations[sector.designation].upkeep
    country.pay(Account.SECTOR_UPKEEP, rules.update_length * upkeep)
