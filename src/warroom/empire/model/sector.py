"""The public classes for one sector. None is a value that the dump does not give.

These also define a sector in warroom's JSON, so their docstrings and limits are in its schema.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, lt=2**32)]
Signed = Annotated[int, Meta(ge=-(2**15), lt=2**15)]
# One visible ASCII character.
Designation = Annotated[str, Meta(pattern=r"^[!-~]$", max_length=1)]
DefenderDistance = Annotated[int, Meta(ge=-8, le=7)]
Direction = Literal["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"]


class Delivery(Struct, frozen=True):
    """An order to send whatever is over the threshold to the next sector in a direction."""

    direction: Direction | None
    threshold: Count | None


class Exchange(Struct, frozen=True):
    """The lot and the prices of an Amiga exchange.

    `lot` is None if the exchange has no lot. `prices` are in dollars.
    """

    lot: Count | None
    prices: dict[str, Annotated[float, Meta(ge=0, le=1000)]]


class Sector(Struct, frozen=True, kw_only=True):
    """The fields that a sector has in both versions of Empire.

    `ore` is the stock, while `iron` and `gold` are deposits. `deliveries` has only the commodities
    that are sent somewhere. `idle_thresholds` has the thresholds of the others, unless they are 0.
    """

    designation: Designation | None = None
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
    """A sector of Amiga Empire.

    Its counts are true counts, not bundles. `defender` is the offset of its fortress, if any.
    """

    row: Signed
    col: Signed
    production: Count | None = None
    planes: Count | None = None
    defender: tuple[DefenderDistance, DefenderDistance] | None = None
    contracted: bool | None = None
    checkpoint: bool | None = None
    exchange: Exchange | None = None
    last_update: Count | None = None


class WolfpackSector(Sector, frozen=True):
    """A sector of Wolfpack Empire.

    `distribution` has the levels that are not 0, and `other` has any further columns of the dump.
    """

    x: Signed
    y: Signed
    new_designation: Designation | None = None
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
