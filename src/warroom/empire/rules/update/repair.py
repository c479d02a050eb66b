"""Repairing units with the work that their sectors have left."""

from warroom.empire.model.dialects import AIRFIELD, FORTRESS, HARBOR, HEADQUARTERS, SEA
from warroom.empire.model.rulebook import UnitType
from warroom.empire.rules.update.building import use_materials
from warroom.empire.rules.update.state import Account, Country, SectorState, UnitState, nearest
from warroom.empire.rules.update.upkeep import cost_factor

# Away from a proper base, repairs are this many times less effective.
_FIELD_PENALTY = 3
_BEST_AT_SEA = 80
_BASES = {"plane": (AIRFIELD,), "land": (HEADQUARTERS, FORTRESS)}


def repair_units(country: Country) -> None:
    """Repair ships, then planes and then land units, for as long as there is money."""
    ships = {unit.before.id: unit for unit in country.units if unit.kind == "ship"}
    for unit in country.units:
        if unit.type is None or unit.before.stopped or unit.before.launched or country.is_broke:
            continue
        sector = country.sectors.get(unit.before.coordinates)
        if sector is None or sector.designation == SEA:
            # The catch depends on the sea's fertility or oil, which no capture shows.
            unit.unknown_stocks.update(unit.type.harvest)
        if unit.efficiency is None or (sector is not None and sector.is_stopped):
            continue

        carrier = None if unit.before.on_ship is None else ships.get(unit.before.on_ship)
        if unit.kind == "ship":
            points = _repair_ship(country, unit, unit.type, sector)
        elif unit.kind == "plane" and carrier is not None:
            points = _repair_on_carrier(country, unit, unit.type, carrier, sector)
        elif sector is not None:
            points = _repair_in_sector(country, unit, unit.type, sector, crew_work=0)
            if sector.designation not in _BASES[unit.kind]:
                points //= _FIELD_PENALTY
        else:
            continue
        unit.efficiency += points
        country.pay(Account.UNIT_REPAIR, points * unit.type.cost / 100 * cost_factor(country, unit))


def _most_points(country: Country, unit: UnitState, unit_type: UnitType, work: int) -> int:
    """The gain in efficiency that some work could give. Work is counted in hundredths."""
    rules = country.rules
    per_update = int(rules.update_length * getattr(rules.constants, f"{unit.kind}_grow_scale"))
    return min(work // unit_type.work, per_update, 100 - (unit.efficiency or 0))


def _repair_in_sector(
    country: Country, unit: UnitState, unit_type: UnitType, sector: SectorState, crew_work: int
) -> int:
    """Use the crew's work first, and then the sector's. Return the points that are built."""
    points = _most_points(country, unit, unit_type, crew_work + 100 * sector.avail)
    points = use_materials(sector.stocks, unit_type.materials, points)
    sector_work = max(points * unit_type.work - crew_work, 0)
    sector.avail = max(nearest(sector.avail - sector_work / 100), 0)
    return points


def _repair_ship(
    country: Country, ship: UnitState, ship_type: UnitType, sector: SectorState | None
) -> int:
    length = country.rules.update_length
    if ship_type.is_armed:
        crew_work = length * ship.stocks["military"] // 2
    else:
        crew_work = length * (ship.stocks["civilians"] // 2 + ship.stocks["military"] // 5)
    if sector is not None and sector.designation == HARBOR:
        return _repair_in_sector(country, ship, ship_type, sector, crew_work)
    return _at_sea(ship, _most_points(country, ship, ship_type, crew_work // _FIELD_PENALTY))


def _repair_on_carrier(
    country: Country,
    plane: UnitState,
    plane_type: UnitType,
    carrier: UnitState,
    sector: SectorState | None,
) -> int:
    """The carrier's military do the work, and need no materials."""
    if carrier.before.stopped:
        return 0
    work = country.rules.update_length * carrier.stocks["military"] // 2
    if sector is not None:
        work += 100 * sector.avail
    return _at_sea(plane, _most_points(country, plane, plane_type, work) // _FIELD_PENALTY)


def _at_sea(unit: UnitState, points: int) -> int:
    return max(min(points, _BEST_AT_SEA - (unit.efficiency or 0)), 0)
