"""One sector, as programs get it. None is a value that the dump does not hold.

A position keeps its sectors as columns with these same names, and for each commodity a direction,
a threshold and on Wolfpack a distribution level. This module turns a row of those into a sector,
and back.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from warroom.empire.dialects import AMIGA, NO_DEFENDER, NOWHERE, WOLFPACK, Dialect, Place

Count = Annotated[int, Meta(ge=0, lt=2**32)]
Signed = Annotated[int, Meta(ge=-(2**15), lt=2**15)]
Letter = Annotated[str, Meta(pattern=r"^[!-~]$", max_length=1)]
Direction = Literal["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"]
# An exchange's thresholds for these are prices, in units of so many tenths of a dollar.
PRICE_UNITS = {"shells": 2, "guns": 10, "planes": 25, "ore": 1, "bars": 5}
# The columns that have no field of their own begin so.
OTHER = "other."


class Delivery(Struct, frozen=True):
    """What is over the threshold goes to the next sector in this direction."""

    direction: Direction | None
    threshold: Count | None


class Exchange(Struct, frozen=True):
    """`lot` is None if there is none. `prices` are in dollars."""

    lot: Count | None
    prices: dict[str, Annotated[float, Meta(ge=0, le=1000)]]


class Sector(Struct, frozen=True, kw_only=True):
    """What both Empires have. `ore` is the stock; `iron` and `gold` are deposits.

    `deliveries` leaves out the commodities that go nowhere, and `idle_thresholds` has any
    thresholds that those keep.
    """

    designation: Letter | None = None
    civilians: Count | None = None
    military: Count | None = None
    mobility: Signed | None = None
    efficiency: Annotated[int, Meta(ge=0, le=100)] | None = None
    shells: Count | None = None
    guns: Count | None = None
    ore: Count | None = None
    bars: Count | None = None
    iron: Count | None = None
    gold: Count | None = None
    deliveries: dict[str, Delivery] | None = None
    idle_thresholds: dict[str, Count | None] = {}
    owner: Count | None = None
    plague_stage: Annotated[int, Meta(ge=0, le=4)] | None = None
    plague_time: Signed | None = None


class AmigaSector(Sector, frozen=True):
    """Counts are true counts, not bundles. `defender` is the offset of its fortress, if any."""

    row: Signed
    col: Signed
    production: Count | None = None
    planes: Count | None = None
    defender: tuple[Annotated[int, Meta(ge=-8, le=7)], Annotated[int, Meta(ge=-8, le=7)]] | None = (
        None
    )
    contracted: bool | None = None
    checkpoint: bool | None = None
    exchange: Exchange | None = None
    last_update: Count | None = None


class WolfpackSector(Sector, frozen=True):
    """`distribution` has the levels that are not 0, and `other` any further columns."""

    x: Signed
    y: Signed
    new_designation: Letter | None = None
    uw: Count | None = None
    food: Count | None = None
    petrol: Count | None = None
    dust: Count | None = None
    oil: Count | None = None
    lcm: Count | None = None
    hcm: Count | None = None
    rad: Count | None = None
    fertility: Count | None = None
    oil_content: Count | None = None
    uranium: Count | None = None
    work: Count | None = None
    avail: Signed | None = None
    territory: Count | None = None
    stopped: bool | None = None
    occupied: bool | None = None
    old_owner: Count | None = None
    coastal: bool | None = None
    fallout: Count | None = None
    road: Count | None = None
    rail: Count | None = None
    defense: Count | None = None
    distribution_x: Signed | None = None
    distribution_y: Signed | None = None
    distribution: dict[str, Count | None] | None = None
    other: dict[str, int | float | str] = {}


def _deliveries(values: dict[str, Any], dialect: Dialect) -> None:
    sent = {
        name: Delivery(values.pop(f"{name}_direction", None), values.pop(f"{name}_threshold", None))
        for name in dialect.commodities
    }
    if dialect is AMIGA and values.get("designation") == "x":
        levels: dict[str, Any] = {name: one.threshold for name, one in sent.items()}
        values["deliveries"] = {}
        if None not in levels.values():
            lot = levels["civilians"] * 256 + levels["military"]
            prices = {name: levels[name] * unit / 10 for name, unit in PRICE_UNITS.items()}
            values["exchange"] = Exchange(lot - 1 if lot else None, prices)
    elif set(sent.values()) != {Delivery(None, None)}:
        idle = {name: one.threshold for name, one in sent.items() if str(one.direction) == NOWHERE}
        values["deliveries"] = {name: one for name, one in sent.items() if name not in idle}
        values["idle_thresholds"] = {name: level for name, level in idle.items() if level != 0}


def from_row(
    place: Place, values: dict[str, Any], dialect: Dialect
) -> AmigaSector | WolfpackSector:
    _deliveries(values, dialect)
    if dialect is AMIGA:
        if values.get("defender") == NO_DEFENDER:
            del values["defender"]
        return AmigaSector(row=place[0], col=place[1], **values)
    levels = {name: values.pop(f"{name}_level", None) for name in dialect.commodities}
    if set(levels.values()) != {None}:
        values["distribution"] = {name: level for name, level in levels.items() if level != 0}
    other = {name: values.pop(name) for name in list(values) if name.startswith(OTHER)}
    values["other"] = {name[len(OTHER) :]: v for name, v in other.items() if v is not None}
    return WolfpackSector(x=place[1], y=place[0], **values)


def _exchange_levels(exchange: Exchange | None) -> Mapping[str, int | None]:
    if exchange is None:
        return dict.fromkeys(AMIGA.commodities)
    high, low = divmod(0 if exchange.lot is None else exchange.lot + 1, 256)
    prices = {n: round(exchange.prices.get(n, 0) * 10 / unit) for n, unit in PRICE_UNITS.items()}
    return {"civilians": high, "military": low, **prices}


def to_row(sector: AmigaSector | WolfpackSector) -> tuple[Place, dict[str, Any]]:
    values = asdict(sector)
    deliveries, idle = values.pop("deliveries"), values.pop("idle_thresholds")
    if isinstance(sector, AmigaSector):
        dialect, place = AMIGA, (values.pop("row"), values.pop("col"))
        values["defender"], exchange = sector.defender or NO_DEFENDER, values.pop("exchange")
        if sector.designation == "x":
            deliveries, idle = {}, _exchange_levels(exchange)
    else:
        dialect, place = WOLFPACK, (values.pop("y"), values.pop("x"))
        values |= {OTHER + name: value for name, value in values.pop("other").items()}
        if (levels := values.pop("distribution")) is not None:
            values |= {f"{name}_level": levels.get(name, 0) for name in dialect.commodities}
    for name in dialect.commodities if deliveries is not None else ():
        one = deliveries.get(name)
        values[f"{name}_direction"] = one.direction if one else NOWHERE
        values[f"{name}_threshold"] = one.threshold if one else idle.get(name, 0)
    return place, values
