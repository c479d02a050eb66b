"""The rules that an update follows: those of the capture, and 4.4.1's where it has none."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.empire.model import default_rules
from warroom.empire.model.nation import UnitKind
from warroom.empire.model.position import Setup
from warroom.empire.model.rulebook import Constants, DesignationRules, Item, Product, UnitType

# No stock can be larger.
FULL_STOCK = 9999
# A sector that is less efficient makes nothing, and packs its goods badly.
WORKING_EFFICIENCY = 60


class GameRules(NamedTuple):
    """Every constant and table that the update needs. `update_length` is in time units."""

    update_length: int
    options: frozenset[str]
    constants: Constants
    designations: Mapping[str, DesignationRules]
    products: Mapping[int, Product]
    items: Mapping[str, Item]
    unit_types: Mapping[UnitKind, Mapping[str, UnitType]]

    @property
    def needs_food(self) -> bool:
        """False if nobody eats in this game."""
        return "NOFOOD" not in self.options

    def product_of(self, designation: str) -> Product | None:
        """What a designation makes, if anything."""
        number = self.designations[designation].product
        return None if number is None else self.products.get(number)


def game_rules(setup: Setup) -> GameRules:
    """Fill the gaps in a capture's rules with the defaults. The update's length has none."""
    stated = setup.rulebook
    assert stated.update_length is not None
    usual_types = default_rules.UNIT_TYPES
    ordinary = dict.fromkeys(setup.designations, DesignationRules())
    items = dict(default_rules.ITEMS)
    items.update((stated.items or {}).items())
    return GameRules(
        stated.update_length,
        frozenset(default_rules.OPTIONS if stated.options is None else stated.options),
        stated.constants or Constants(),
        {**ordinary, **default_rules.DESIGNATIONS, **(stated.designations or {})},
        {**default_rules.PRODUCTS, **(stated.products or {})},
        items,
        {
            "ship": {**usual_types["ship"], **(stated.ship_types or {})},
            "plane": {**usual_types["plane"], **(stated.plane_types or {})},
            "land": {**usual_types["land"], **(stated.land_types or {})},
            "nuke": {},
        },
    )
