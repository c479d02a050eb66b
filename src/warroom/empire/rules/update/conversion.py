"""Making a `Country` from a position, and a position from an updated `Country`."""

import math
from dataclasses import replace

import msgspec

from warroom.empire.model.fields import (
    DEPOSITS,
    NO_DIRECTION,
    direction_field,
    level_field,
    pick_sectors,
    threshold_field,
)
from warroom.empire.model.nation import LEVELS, Nation, Unit, UnitKind
from warroom.empire.model.position import Position
from warroom.empire.model.rulebook import ITEM_ORDER
from warroom.empire.rules.update.game_rules import GameRules
from warroom.empire.rules.update.state import Country, SectorState, UnitState, nearest

_DELIVERY_FIELDS = [(name, direction_field(name), threshold_field(name)) for name in ITEM_ORDER]
_LEVEL_FIELDS = [(name, level_field(name)) for name in ITEM_ORDER]
# The fields that the update changes, and the attribute of a sector that has each.
_CHANGED_FIELDS = {
    "designation": "designation",
    "efficiency": "efficiency",
    "mobility": "mobility",
    "work": "work",
    "avail": "avail",
    "stopped": "is_stopped",
    "occupied": "is_occupied",
}


def make_country(position: Position, rules: GameRules) -> Country:
    """The country in a position that has every field that the update needs."""
    sectors = [_sector_state(position, index) for index in _update_order(position)]
    nation = position.extras.nation
    return Country(
        rules,
        position.grid,
        {sector.coordinates: sector for sector in sectors},
        [_unit_state(kind, unit, rules) for kind, unit in position.extras.all_units()],
        money=math.inf if nation is None else nation.money,
        reserves=0 if nation is None else nation.reserves,
        levels={} if nation is None else {level: getattr(nation, level) for level in LEVELS},
    )


def _update_order(position: Position) -> list[int]:
    if position.extras.update_start is None:
        return position.sorted_indexes()
    top, left = position.extras.update_start
    grid = position.grid

    def place_in_world(index: int) -> tuple[int, int]:
        row, column = position.coordinates[index]
        return (row - top) % grid.height, (column - left) % grid.width

    return sorted(range(position.sector_count), key=place_in_world)


def _sector_state(position: Position, index: int) -> SectorState:
    values = position.sector_values(index)
    return SectorState(
        index,
        position.coordinates[index],
        values["designation"],
        values["new_designation"],
        values["efficiency"],
        values["mobility"],
        values["work"],
        max(values["avail"], 0),
        min(values["road"], 100),
        values["stopped"],
        values["occupied"],
        stocks={commodity: values[commodity] for commodity in ITEM_ORDER},
        deposits={deposit: values[deposit] for deposit in DEPOSITS},
        deliveries={
            commodity: (values[direction], values[threshold])
            for commodity, direction, threshold in _DELIVERY_FIELDS
            if values[direction] != NO_DIRECTION
        },
        levels={commodity: values[field] for commodity, field in _LEVEL_FIELDS if values[field]},
        centre=position.grid.wrap(values["distribution_y"], values["distribution_x"]),
    )


def _unit_state(kind: UnitKind, unit: Unit, rules: GameRules) -> UnitState:
    return UnitState(
        kind,
        unit,
        rules.unit_types[kind].get(unit.type or ""),
        unit.efficiency,
        unit.mobility,
        stocks={commodity: unit.cargo.get(commodity) or 0 for commodity in ITEM_ORDER},
        unknown_stocks={commodity for commodity, amount in unit.cargo.items() if amount is None},
    )


def updated_position(before: Position, country: Country) -> Position:
    """The position after the update. Its time is unknown, and so are the dumps' own lines."""
    sectors = sorted(country.sectors.values(), key=lambda sector: sector.index)
    fields = dict(pick_sectors(before.fields, [sector.index for sector in sectors]))
    for field, attribute in _CHANGED_FIELDS.items():
        fields[field] = [getattr(sector, attribute) for sector in sectors]
    for commodity in ITEM_ORDER:
        fields[commodity] = [sector.stocks[commodity] for sector in sectors]
    for deposit in DEPOSITS:
        fields[deposit] = [sector.deposits[deposit] for sector in sectors]
    # Unless the game lets players build defenses, a dump gives the efficiency as the defense.
    if list(before.field_values("defense")) == list(before.field_values("efficiency")):
        fields["defense"] = fields["efficiency"]

    units: dict[UnitKind, list[Unit]] = {kind: [] for kind in before.extras.units}
    for unit in country.units:
        units[unit.kind].append(_updated_unit(unit))
    nation = before.extras.nation and _updated_nation(before.extras.nation, country)
    return replace(
        before,
        time=None,
        coordinates=[sector.coordinates for sector in sectors],
        fields=fields,
        dumps=(),
        extras=before.extras._replace(nation=nation, units=units),
    )


def _updated_unit(unit: UnitState) -> Unit:
    cargo: dict[str, int | None] = {}
    for commodity, amount in unit.stocks.items():
        if commodity in unit.unknown_stocks:
            cargo[commodity] = None
        elif amount != 0:
            cargo[commodity] = amount
    return msgspec.structs.replace(
        unit.before, efficiency=unit.efficiency, mobility=unit.mobility, stopped=False, cargo=cargo
    )


def _updated_nation(before: Nation, country: Country) -> Nation:
    levels = {level: round(value, 4) for level, value in country.levels.items()}
    return msgspec.structs.replace(
        before, money=nearest(country.money), reserves=country.reserves, **levels
    )
