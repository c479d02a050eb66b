"""Repairing units with the work that their sectors have left."""

from warroom.empire.model.dialects import AIRFIELD, FORTRESS, HARBOR, HEADQUARTERS, SEA
from warroom.empire.model.rulebook import UnitType
from warroom.empire.rules.update.building import use_materials
from warroom.empire.rules.update.state import Account, Country, SectorState, UnitState, nearest
from warroom.empire.rules.update.upkeep import cost_factor

# Away from a proper base, repairs are this many times less effective.
_FIELD_PENALTY = 3
_BEST_AT_SEA = 80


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
        elif sector is None:
            continue
        elif unit.kind == "plane":
            points = _repair_plane(country, unit, unit.type, sector)
        else:
            points = _repair_land_unit(country, unit, unit.type, sector)
        unit.efficiency += points
        country.pay(Account.UNIT_REPAIR, points * unit.type.cost / 100 * cost_factor(country, unit))


def _most_points(country: Country, unit: UnitState, unit_type: UnitType, work: int) -> int:
    """The gain in efficiency that some work could give. Work is counted in hundredths."""
    rules = country.rules
    per_update = int(rules.update_length * getattr(rules.constants, f"{unit.kind}_grow_scale"))
    return min(work // unit_type.work, per_update, 100 - (unit.efficiency or 0))


def _use_work(sector: SectorState, work: int) -> None:
    """Take some hundredths of work from what a sector has available."""
    sector.avail = max(nearest(sector.avail - work / 100), 0)


def _repair_ship(
    country: Country, ship: UnitState, ship_type: UnitType, sector: SectorState | None
) -> int:
    """The crew's work is used first. Only a harbour adds its own."""
    length = country.rules.update_length
    if ship_type.is_armed:
        crew_work = length * ship.stocks["military"] // 2
    else:
        crew_work = length * (ship.stocks["civilians"] // 2 + ship.stocks["military"] // 5)

    if sector is not None and sector.designation == HARBOR:
        points = _most_points(country, ship, ship_type, crew_work + 100 * sector.avail)
        points = use_materials(sector.stocks, ship_type.materials, points)
        _use_work(sector, max(points * ship_type.work - crew_work, 0))
        return points

    points = _most_points(country, ship, ship_type, crew_work // _FIELD_PENALTY)
    if sector is not None:
        # The crew need no materials, but take any that a bridge above them has.
        use_materials(sector.stocks, ship_type.materials, points)
    return min(points, _room_at_sea(ship))


def _repair_plane(
    country: Country, plane: UnitState, plane_type: UnitType, sector: SectorState
) -> int:
    """Off an airfield, the same work and materials give a third as much."""
    points = _most_points(country, plane, plane_type, 100 * sector.avail)
    points = use_materials(sector.stocks, plane_type.materials, points)
    _use_work(sector, points * plane_type.work)
    return points if sector.designation == AIRFIELD else points // _FIELD_PENALTY


def _repair_on_carrier(
    country: Country,
    plane: UnitState,
    plane_type: UnitType,
    carrier: UnitState,
    sector: SectorState | None,
) -> int:
    """The carrier's military need no materials. In port, the sector's go too, and its work."""
    if carrier.before.stopped or _room_at_sea(plane) == 0:
        return 0
    crew_work = country.rules.update_length * carrier.stocks["military"] // 2
    if sector is None:
        points = _most_points(country, plane, plane_type, crew_work)
    else:
        points = _most_points(country, plane, plane_type, crew_work + 100 * sector.avail)
        use_materials(sector.stocks, plane_type.materials, points)
        _use_work(sector, points * plane_type.work)
    return min(points // _FIELD_PENALTY, _room_at_sea(plane))


def _repair_land_unit(
    country: Country, unit: UnitState, unit_type: UnitType, sector: SectorState
) -> int:
    """In the field, the same materials give a third as much, for a third of the work."""
    points = _most_points(country, unit, unit_type, 100 * sector.avail)
    points = use_materials(sector.stocks, unit_type.materials, points)
    if sector.designation not in (HEADQUARTERS, FORTRESS):
        points //= _FIELD_PENALTY
    _use_work(sector, points * unit_type.work)
    return points


def _room_at_sea(unit: UnitState) -> int:
    """The most points that a unit can gain away from a harbour or an airfield."""
    return max(_BEST_AT_SEA - (unit.efficiency or 0), 0)
