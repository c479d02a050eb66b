"""A country while it is being updated, and the record of what happens to it."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from math import floor
from typing import NamedTuple

from warroom.empire.model.dialects import SANCTUARY
from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.nation import Unit, UnitKind
from warroom.empire.model.rulebook import Product, UnitType
from warroom.empire.rules.update.game_rules import GameRules


def nearest(amount: float) -> int:
    """The likeliest result of the server's random rounding."""
    return floor(amount + 0.5)


@dataclass(slots=True, eq=False)
class SectorState:
    """One sector. `index` is its index in the position, and `stocks` has every commodity.

    `deliveries` has the direction and the threshold of each commodity that is delivered, and
    `levels` has the distribution levels that are not 0. Both are in the game's order.
    """

    index: int
    coordinates: Coordinates
    designation: str
    new_designation: str
    efficiency: int
    mobility: int
    work: int
    avail: int
    road: int
    is_stopped: bool
    is_occupied: bool
    stocks: dict[str, int]
    deposits: dict[str, int]
    deliveries: dict[str, tuple[str, int]]
    levels: dict[str, int]
    centre: Coordinates


@dataclass(slots=True, eq=False)
class UnitState:
    """One unit. `type` is None if its rules are unknown, and `unknown_stocks` count as 0."""

    kind: UnitKind
    before: Unit
    type: UnitType | None
    efficiency: int | None
    mobility: int | None
    stocks: dict[str, int]
    unknown_stocks: set[str]


class Account(Enum):
    """What money is spent on, or comes from."""

    TAXES = auto()
    INTEREST = auto()
    MILITARY = auto()
    UNIT_UPKEEP = auto()
    SECTOR_UPKEEP = auto()
    BUILDING = auto()
    ENLISTMENT = auto()
    PRODUCTION = auto()
    UNIT_REPAIR = auto()


class Limit(Enum):
    """What keeps a producer from making more."""

    STOPPED = auto()
    BROKE = auto()
    EFFICIENCY = auto()
    LEVEL = auto()
    UNKNOWN_LEVEL = auto()
    INPUTS = auto()
    DEPOSIT = auto()
    WORK = auto()
    FULL_STOCK = auto()
    MOST_PER_UPDATE = auto()


class Output(NamedTuple):
    """What one producer makes. `product` is None for enlistment.

    `scarce` has the stock of each input that limits it, and `avail` is the work that it had.
    """

    sector: int
    product: Product | None
    amount: float
    limit: Limit
    scarce: tuple[tuple[str, int], ...] = ()
    avail: int = 0


@dataclass
class Events:
    """What happens in an update. Sectors are given by their indexes in the position before it.

    `overflows` has each sector that is too full to take a commodity that is sent to it, and
    `turned_back` has each delivery that would leave the country, with its direction.
    """

    deaths: dict[int, int] = field(default_factory=dict)
    unit_deaths: list[tuple[UnitState, int]] = field(default_factory=list)
    outputs: list[Output] = field(default_factory=list)
    accounts: defaultdict[Account, float] = field(default_factory=lambda: defaultdict(float))
    abandoned: list[int] = field(default_factory=list)
    unmaintained: list[UnitState] = field(default_factory=list)
    overflows: set[tuple[int, str]] = field(default_factory=set)
    turned_back: list[tuple[int, str, str]] = field(default_factory=list)
    are_goods_moved: bool = True


@dataclass
class Country:
    """Everything that an update works on. `sectors` are in the order in which it takes them.

    If the capture lacks the nation, `money` is infinite and `levels` is empty. `population` counts
    the civilians who share education and happiness, and `made` has the output of each level.
    """

    rules: GameRules
    grid: Grid
    sectors: dict[Coordinates, SectorState]
    units: list[UnitState]
    money: float
    reserves: int
    levels: dict[str, float]
    population: int = 1
    made: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    events: Events = field(default_factory=Events)

    @property
    def is_broke(self) -> bool:
        """True while the running total of money is negative."""
        return self.money < 0

    @property
    def is_in_sanctuary(self) -> bool:
        """True until the country breaks out of its sanctuaries. It takes no part in updates."""
        return all(sector.designation == SANCTUARY for sector in self.sectors.values())

    def earn(self, account: Account, dollars: float) -> None:
        """Add to the treasury. The amount may be negative."""
        self.money += dollars
        self.events.accounts[account] += dollars

    def pay(self, account: Account, dollars: float) -> None:
        """Take from the treasury."""
        self.earn(account, -dollars)
