"""Converting between a sector's values in a position and the public classes for a sector."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from warroom.empire.model.dialects import AMIGA, EXCHANGE, WOLFPACK, Dialect
from warroom.empire.model.fields import (
    NO_DEFENDER,
    NO_DIRECTION,
    OTHER,
    direction_field,
    level_field,
    threshold_field,
)
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position
from warroom.empire.model.sector import AmigaSector, Delivery, Exchange, WolfpackSector

# An exchange delivers nothing, and the Amiga uses its thresholds for other things. Those of these
# commodities are prices, in units of this many tenths of a dollar.
_PRICE_UNITS = {"shells": 2, "guns": 10, "planes": 25, "ore": 1, "bars": 5}
# Those of civilians and military are the high and low bytes of its lot's number plus 1, or of 0.
_BYTE = 256

_UNKNOWN_DELIVERY = Delivery(None, None)
# The names of each commodity's fields are made once, because they are needed for every sector.
_DELIVERY_FIELDS = {
    commodity: (direction_field(commodity), threshold_field(commodity))
    for commodity in (*AMIGA.commodities, *WOLFPACK.commodities)
}


def make_sector(position: Position, index: int) -> AmigaSector | WolfpackSector:
    """The sector at an index of a position."""
    row, column = position.coordinates[index]
    values = position.sector_values(index)
    if position.dialect is AMIGA:
        return _make_amiga_sector(row, column, values)
    return _make_wolfpack_sector(row, column, values)


def make_sectors(position: Position) -> tuple[AmigaSector | WolfpackSector, ...]:
    """All the sectors of a position, row by row."""
    return tuple(make_sector(position, index) for index in position.sorted_indexes())


def _make_amiga_sector(row: int, column: int, values: dict[str, Any]) -> AmigaSector:
    deliveries = _pop_deliveries(values, AMIGA)
    if values.get("designation") == EXCHANGE:
        values["deliveries"] = {}
        values["exchange"] = _make_exchange(deliveries)
    else:
        values |= _delivery_attributes(deliveries)
    if values.get("defender") == NO_DEFENDER:
        values["defender"] = None
    return AmigaSector(row=row, col=column, **values)


def _make_wolfpack_sector(row: int, column: int, values: dict[str, Any]) -> WolfpackSector:
    deliveries = _pop_deliveries(values, WOLFPACK)
    values |= _delivery_attributes(deliveries)

    levels = {name: values.pop(level_field(name), None) for name in WOLFPACK.commodities}
    if any(level is not None for level in levels.values()):
        values["distribution"] = {name: level for name, level in levels.items() if level != 0}

    other = {}
    for field in [field for field in values if field.startswith(OTHER)]:
        value = values.pop(field)
        if value is not None:
            other[field.removeprefix(OTHER)] = value
    return WolfpackSector(x=column, y=row, other=other, **values)


def _pop_deliveries(values: dict[str, Any], dialect: Dialect) -> dict[str, Delivery]:
    """Remove each commodity's direction and threshold from `values`, and return them."""
    deliveries = {}
    for commodity in dialect.commodities:
        direction, threshold = _DELIVERY_FIELDS[commodity]
        deliveries[commodity] = Delivery(values.pop(direction, None), values.pop(threshold, None))
    return deliveries


def _delivery_attributes(deliveries: Mapping[str, Delivery]) -> dict[str, Any]:
    """A sector's `deliveries` and `idle_thresholds`, or nothing if they were not dumped."""
    if all(delivery == _UNKNOWN_DELIVERY for delivery in deliveries.values()):
        return {}
    active = {}
    idle_thresholds = {}
    for commodity, delivery in deliveries.items():
        direction: str | None = delivery.direction
        if direction != NO_DIRECTION:
            active[commodity] = delivery
        elif delivery.threshold != 0:
            idle_thresholds[commodity] = delivery.threshold
    return {"deliveries": active, "idle_thresholds": idle_thresholds}


def _make_exchange(deliveries: Mapping[str, Delivery]) -> Exchange | None:
    """What the thresholds of an exchange mean, or None if any of them is unknown."""
    thresholds = {}
    for commodity, delivery in deliveries.items():
        if delivery.threshold is None:
            return None
        thresholds[commodity] = delivery.threshold

    stored_lot = thresholds["civilians"] * _BYTE + thresholds["military"]
    lot = stored_lot - 1 if stored_lot else None
    prices = {name: thresholds[name] * unit / 10 for name, unit in _PRICE_UNITS.items()}
    return Exchange(lot, prices)


def flatten_sector(sector: AmigaSector | WolfpackSector) -> tuple[Coordinates, dict[str, Any]]:
    """A sector's coordinates, and its values as a position keeps them."""
    values = asdict(sector)
    deliveries = values.pop("deliveries")
    idle_thresholds = values.pop("idle_thresholds")

    if isinstance(sector, AmigaSector):
        dialect = AMIGA
        coordinates = values.pop("row"), values.pop("col")
        values["defender"] = sector.defender or NO_DEFENDER
        del values["exchange"]
        if sector.designation == EXCHANGE:
            deliveries = {}
            idle_thresholds = _exchange_thresholds(sector.exchange)
    else:
        dialect = WOLFPACK
        coordinates = values.pop("y"), values.pop("x")
        del values["other"], values["distribution"]
        for name, value in sector.other.items():
            values[OTHER + name] = value
        if sector.distribution is not None:
            for commodity in WOLFPACK.commodities:
                values[level_field(commodity)] = sector.distribution.get(commodity, 0)

    if deliveries is not None:
        values |= _delivery_values(deliveries, idle_thresholds, dialect)
    return coordinates, values


def _delivery_values(
    deliveries: Mapping[str, Delivery], idle_thresholds: Mapping[str, int | None], dialect: Dialect
) -> dict[str, Any]:
    """A direction and a threshold for every commodity, by the names of their fields."""
    values: dict[str, Any] = {}
    for commodity in dialect.commodities:
        direction, threshold = _DELIVERY_FIELDS[commodity]
        if commodity in deliveries:
            values[direction] = deliveries[commodity].direction
            values[threshold] = deliveries[commodity].threshold
        else:
            values[direction] = NO_DIRECTION
            values[threshold] = idle_thresholds.get(commodity, 0)
    return values


def _exchange_thresholds(exchange: Exchange | None) -> Mapping[str, int | None]:
    """The thresholds in which the Amiga stores an exchange's lot and prices."""
    if exchange is None:
        return dict.fromkeys(AMIGA.commodities)
    stored_lot = 0 if exchange.lot is None else exchange.lot + 1
    high_byte, low_byte = divmod(stored_lot, _BYTE)
    thresholds = {"civilians": high_byte, "military": low_byte}
    for commodity, unit in _PRICE_UNITS.items():
        thresholds[commodity] = round(exchange.prices.get(commodity, 0) * 10 / unit)
    return thresholds
