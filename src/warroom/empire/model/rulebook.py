"""The constants and tables of a Wolfpack game, any of which its deity may have changed.

These classes also define their part of warroom's JSON.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from warroom.empire.model.sector import Designation

_Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Rate = Annotated[float, Meta(ge=0, le=1e9)]
_Divisor = Annotated[float, Meta(ge=1e-6, le=1e9)]
_Whole = Annotated[int, Meta(ge=0, le=10**9)]
_Mobility = Annotated[int, Meta(ge=0, lt=2**15)]
_Positive = Annotated[int, Meta(ge=1, le=10**9)]
_Commodity = Literal[
    "civilians", "military", "uw", "food", "shells", "guns", "petrol", "ore", "dust", "bars",
    "oil", "lcm", "hcm", "rad",
]  # fmt: skip
_Amounts = dict[_Commodity, _Positive]
_Level = Literal["technology", "research", "education", "happiness"]

# The commodities in the order of the game's numbers for them, which is also the update's order.
ITEM_ORDER = (
    "civilians", "military", "shells", "guns", "petrol", "ore", "dust", "bars", "food", "oil",
    "lcm", "hcm", "uw", "rad",
)  # fmt: skip
# The classes of packing that have rules of their own.
INEFFICIENT_PACKING = 0
URBAN_PACKING = 3


class Constants(Struct, frozen=True, kw_only=True):
    """The numbers of `xdump version` that the update uses, by the server's names for them.

    The defaults are those of server 4.4.1. Rates are for one time unit.
    """

    eatrate: _Rate = 0.0005
    babyeat: _Rate = 0.006
    fcrate: _Rate = 0.0013
    fgrate: _Rate = 0.0012
    obrate: _Rate = 0.005
    uwbrate: _Rate = 0.0025
    rollover_avail_max: _Whole = 50
    money_civ: _Number = 0.0083333
    money_uw: _Number = 0.0017777
    money_mil: _Number = -0.0833333
    money_res: _Number = -0.0083333
    money_ship: _Number = -0.001
    money_plane: _Number = -0.001
    money_land: _Number = -0.001
    bankint: _Number = 0.25
    hap_cons: _Rate = 600000.0
    edu_cons: _Rate = 600000.0
    hap_avg: _Rate = 48.0
    edu_avg: _Rate = 192.0
    easy_tech: _Rate = 1.0
    tech_log_base: _Rate = 2.0
    level_age_rate: _Rate = 96.0
    sect_mob_scale: _Rate = 1.0
    ship_mob_scale: _Rate = 1.5
    plane_mob_scale: _Rate = 1.0
    land_mob_scale: _Rate = 1.0
    sect_mob_max: _Mobility = 127
    ship_mob_max: _Mobility = 127
    plane_mob_max: _Mobility = 127
    land_mob_max: _Mobility = 127
    ship_grow_scale: _Rate = 3.0
    plane_grow_scale: _Rate = 2.0
    land_grow_scale: _Rate = 2.0


class DesignationRules(Struct, frozen=True, kw_only=True):
    """A row of `xdump sect-chr`. Work, cost and materials build it from 0 to 100%.

    `product` is the number of what it makes, and `yield_percent` how well it does so. `entry_cost`
    is the mobility that moving in takes at 0% and at 100%, and is negative if nothing can.
    """

    product: _Whole | None = None
    yield_percent: _Whole = 0
    entry_cost: tuple[_Number, _Number] = (0.4, 0.2)
    packing: Annotated[int, Meta(ge=0, le=4)] = 1
    work: _Positive = 100
    cost: _Number = 100
    materials: _Amounts = {}
    upkeep: _Number = 0
    most_people: _Whole = 1000


class Product(Struct, frozen=True, kw_only=True):
    """A row of `xdump product`. The inputs, work and cost are those of one batch.

    It `makes` a commodity or a level. 100 batches use up `depletion` points of its `deposit`. The
    yield is 0 when the country's `level` is at `least_level`, and half at `level_lag` above that.
    """

    makes: _Commodity | _Level
    inputs: _Amounts = {}
    work: _Divisor = 1
    cost: _Number = 0
    deposit: Literal["iron", "gold", "fertility", "oil_content", "uranium"] | None = None
    depletion: _Whole = 0
    level: _Level | None = None
    least_level: _Number = 0
    level_lag: _Rate = 0


class Item(Struct, frozen=True):
    """A row of `xdump item`. `packing` divides the weight, and depends on the sector's class."""

    weight: _Whole
    packing: tuple[_Positive, _Positive, _Positive, _Positive, _Positive]


class UnitType(Struct, frozen=True):
    """A row of `xdump ship-chr`, `plane-chr` or `land-chr`, with what it takes to build one.

    `harvest` is what a ship of this type gathers at sea.
    """

    work: _Positive
    cost: _Rate
    materials: _Amounts
    is_armed: bool = False
    is_engineer: bool = False
    harvest: tuple[Literal["food", "oil"], ...] = ()


class Rulebook(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a capture says about the rules of its game. A part that it lacks is None.

    `options` are those that are on. A table has only the rows that differ from server 4.4.1's.
    """

    update_length: Annotated[int, Meta(ge=1, le=30000)] | None = None
    options: list[str] | None = None
    constants: Constants | None = None
    designations: dict[Designation, DesignationRules] | None = None
    products: dict[int, Product] | None = None
    items: dict[_Commodity, Item] | None = None
    ship_types: dict[str, UnitType] | None = None
    plane_types: dict[str, UnitType] | None = None
    land_types: dict[str, UnitType] | None = None
