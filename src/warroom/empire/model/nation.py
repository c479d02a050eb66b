"""What a Wolfpack capture tells of a country, apart from its sectors.

These classes also define their part of warroom's JSON. None is a value that was not captured.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from warroom.empire.model.grid import Coordinates
from warroom.empire.model.sector import Count, Designation, Signed

UnitKind: TypeAlias = Literal["ship", "plane", "land", "nuke"]
Level = Annotated[float, Meta(ge=0, le=1e9)]

# What each kind of unit is called, in the order in which the update takes them.
UNIT_NOUNS: dict[UnitKind, str] = {
    "ship": "ship",
    "plane": "plane",
    "land": "land unit",
    "nuke": "nuke",
}
# The key of each kind's list in JSON.
UNIT_KEYS: dict[UnitKind, str] = {
    "ship": "ships",
    "plane": "planes",
    "land": "land_units",
    "nuke": "nukes",
}
# The country's levels, in the order of the game's numbers for them.
LEVELS = ("technology", "research", "education", "happiness")


class Nation(Struct, frozen=True, kw_only=True):
    """A country's treasury in dollars, its four levels, and its military reserves.

    `capital` is the x and the y of its capital.
    """

    money: Annotated[int, Meta(ge=-(2**40), le=2**40)]
    technology: Level
    research: Level
    education: Level
    happiness: Level
    reserves: Count
    capital: tuple[Signed, Signed] | None = None


class Unit(Struct, frozen=True, kw_only=True):
    """A ship, a plane, a land unit or a nuke.

    `type` is the game's abbreviation, such as `frg`. `group` is its fleet, wing or army. `cargo`
    has the commodities that are not 0. `on_ship` and `on_land_unit` are the ids of its carrier.
    """

    id: Count
    x: Signed
    y: Signed
    type: str | None = None
    name: str | None = None
    group: str | None = None
    owner: Count | None = None
    efficiency: Annotated[int, Meta(ge=0, le=100)] | None = None
    mobility: Signed | None = None
    technology: Signed | None = None
    stopped: bool | None = None
    launched: bool | None = None
    on_ship: Count | None = None
    on_land_unit: Count | None = None
    cargo: dict[str, Count | None] = {}

    @property
    def coordinates(self) -> Coordinates:
        """The row and the column of the sector that it is in."""
        return self.y, self.x


class KnownSector(Struct, frozen=True):
    """A sector that is on the country's map, but not in its dump.

    `designation` is the last that was seen, or None for foreign land of an unknown kind.
    """

    x: Signed
    y: Signed
    designation: Designation | None = None


class Trouble(Struct, frozen=True):
    """A sector in which a telegram reported something that a dump does not show."""

    kind: Literal["guerrillas", "plague"]
    x: Signed
    y: Signed
