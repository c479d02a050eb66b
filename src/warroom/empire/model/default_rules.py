"""The tables of Wolfpack 4.4.1 as it is installed, for a capture that lacks its own."""

from collections.abc import Mapping
from typing import Any

from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.nation import UnitKind
from warroom.empire.model.rulebook import DesignationRules, Item, Product, UnitType

# Of the options that are on, these are the ones that bear on an update.
OPTIONS = ("FALLOUT", "NOFOOD", "NO_PLAGUE")

_NO_ENTRY = (-1, -1)
_WILD = (0.4, 0.4)
_PAVED = (0.4, 0)


def _producer(product: int, yield_percent: int = 100, packing: int = 1) -> DesignationRules:
    return DesignationRules(product=product, yield_percent=yield_percent, packing=packing)


DESIGNATIONS: Mapping[str, DesignationRules] = {
    **dict.fromkeys(WOLFPACK.designations, DesignationRules()),
    ".": DesignationRules(entry_cost=_NO_ENTRY, cost=0, most_people=0),
    "\\": DesignationRules(entry_cost=_NO_ENTRY, cost=0, most_people=0),
    "s": DesignationRules(entry_cost=_NO_ENTRY, cost=0),
    "^": DesignationRules(product=1, yield_percent=100, entry_cost=(2.4, 1.2), most_people=100),
    "-": DesignationRules(entry_cost=_WILD, cost=0),
    "~": DesignationRules(entry_cost=_WILD, cost=0, most_people=100),
    "+": DesignationRules(entry_cost=_PAVED),
    "#": DesignationRules(entry_cost=_PAVED),
    "=": DesignationRules(entry_cost=_PAVED, most_people=100),
    "@": DesignationRules(entry_cost=_PAVED, most_people=100),
    "c": DesignationRules(upkeep=1),
    "f": DesignationRules(cost=500, materials={"hcm": 100}),
    "h": DesignationRules(packing=2),
    "w": DesignationRules(packing=2),
    "m": _producer(0),
    "g": _producer(1),
    "a": _producer(2, yield_percent=900),
    "o": _producer(3),
    "u": _producer(4),
    "i": _producer(5),
    "d": _producer(6),
    "%": _producer(7, yield_percent=1000),
    "b": _producer(8, packing=4),
    "j": _producer(9),
    "k": _producer(10),
    "t": _producer(11),
    "r": _producer(12),
    "l": _producer(13),
    "p": _producer(14),
}


def _needs(level: str, least_level: int) -> dict[str, Any]:
    return {"level": level, "least_level": least_level, "level_lag": 10}


_ANY_TECHNOLOGY = _needs("technology", -10)
_SOME_TECHNOLOGY = _needs("technology", 20)
_SCIENCE = {"inputs": {"dust": 1, "oil": 5, "lcm": 10}, "work": 16, **_needs("education", 5)}

PRODUCTS: Mapping[int, Product] = {
    0: Product(makes="ore", deposit="iron"),
    1: Product(makes="dust", deposit="gold", depletion=20),
    2: Product(makes="food", deposit="fertility", **_ANY_TECHNOLOGY),
    3: Product(makes="oil", deposit="oil_content", depletion=10, **_ANY_TECHNOLOGY),
    4: Product(makes="rad", cost=2, deposit="uranium", depletion=35, **_needs("technology", 40)),
    5: Product(makes="shells", inputs={"lcm": 2, "hcm": 1}, work=3, cost=3, **_SOME_TECHNOLOGY),
    6: Product(
        makes="guns", inputs={"oil": 1, "lcm": 5, "hcm": 10}, work=16, cost=30, **_SOME_TECHNOLOGY
    ),
    7: Product(makes="petrol", inputs={"oil": 1}, cost=1, **_SOME_TECHNOLOGY),
    8: Product(makes="bars", inputs={"dust": 5}, work=5, cost=10),
    9: Product(makes="lcm", inputs={"ore": 1}, **_ANY_TECHNOLOGY),
    10: Product(makes="hcm", inputs={"ore": 2}, work=2, **_ANY_TECHNOLOGY),
    11: Product(makes="technology", cost=300, **_SCIENCE),
    12: Product(makes="research", cost=90, **_SCIENCE),
    13: Product(makes="education", inputs={"lcm": 1}, cost=9),
    14: Product(makes="happiness", inputs={"lcm": 1}, cost=9),
}

_TENFOLD_IN_WAREHOUSES = (1, 1, 10, 1, 1)

ITEMS: Mapping[str, Item] = {
    **dict.fromkeys(WOLFPACK.commodities, Item(1, _TENFOLD_IN_WAREHOUSES)),
    "civilians": Item(1, (1, 10, 10, 10, 10)),
    "military": Item(1, (1, 1, 1, 1, 1)),
    "uw": Item(2, (1, 1, 2, 1, 1)),
    "guns": Item(10, _TENFOLD_IN_WAREHOUSES),
    "dust": Item(5, _TENFOLD_IN_WAREHOUSES),
    "bars": Item(50, (1, 1, 5, 1, 4)),
    "rad": Item(8, _TENFOLD_IN_WAREHOUSES),
}


def _unit_type(cost: int, lcm: int, hcm: int, crew: int = 0, **abilities: Any) -> UnitType:
    materials: dict[Any, int] = {"lcm": lcm, "hcm": hcm}
    if crew:
        materials["military"] = crew
    return UnitType(20 + lcm + 2 * hcm, cost, materials, **abilities)


# The abbreviation and the rules of each type, by its number. The server shows a player only the
# types that are near their technology, and these are the ones that it shows at 120.
NUMBERED_UNIT_TYPES: Mapping[UnitKind, Mapping[int, tuple[str, UnitType]]] = {
    "land": {
        0: ("cav", _unit_type(500, 10, 5)),
        1: ("linf", _unit_type(300, 8, 4)),
        2: ("inf", _unit_type(500, 10, 5)),
        5: ("mar", _unit_type(1000, 10, 5)),
        6: ("sup", _unit_type(500, 10, 5)),
        7: ("tra", _unit_type(3500, 100, 50)),
        8: ("spy", _unit_type(750, 10, 5)),
        9: ("com", _unit_type(1500, 10, 5)),
        10: ("aau", _unit_type(500, 20, 10)),
        11: ("art", _unit_type(800, 20, 10)),
        12: ("lat", _unit_type(500, 20, 10)),
        13: ("hat", _unit_type(800, 40, 20)),
        15: ("eng", _unit_type(3000, 10, 5, is_engineer=True)),
        18: ("har", _unit_type(500, 20, 10)),
    },
    "plane": {
        0: ("f1", _unit_type(400, 8, 2, crew=1)),
        1: ("f2", _unit_type(400, 8, 2, crew=1)),
        2: ("jf1", _unit_type(1000, 12, 4, crew=2)),
        5: ("es", _unit_type(700, 9, 3, crew=1)),
        7: ("lb", _unit_type(550, 10, 3, crew=1)),
        8: ("jl", _unit_type(1000, 14, 4, crew=2)),
        9: ("mb", _unit_type(1000, 14, 5, crew=3)),
        10: ("jfb", _unit_type(1800, 20, 10, crew=5)),
        11: ("hb", _unit_type(1100, 20, 6, crew=2)),
        14: ("as", _unit_type(550, 10, 3, crew=2)),
        15: ("np", _unit_type(1800, 20, 10, crew=4)),
        18: ("tc", _unit_type(800, 8, 2, crew=2)),
        19: ("tr", _unit_type(1000, 14, 5, crew=3)),
        21: ("zep", _unit_type(1000, 6, 2, crew=3)),
        22: ("re", _unit_type(800, 12, 4, crew=2)),
        28: ("ssm", _unit_type(800, 15, 15, crew=0)),
    },
    "ship": {
        0: ("fb", _unit_type(180, 25, 15, harvest=("food",))),
        1: ("ft", _unit_type(300, 25, 15, harvest=("food",))),
        2: ("cs", _unit_type(500, 60, 40)),
        3: ("os", _unit_type(500, 60, 40)),
        4: ("ss", _unit_type(300, 60, 40)),
        6: ("frg", _unit_type(600, 30, 30, is_armed=True)),
        7: ("oe", _unit_type(800, 25, 15, harvest=("oil",))),
        8: ("od", _unit_type(1500, 60, 60, harvest=("oil",))),
        9: ("pt", _unit_type(300, 20, 10, is_armed=True)),
        10: ("lc", _unit_type(800, 30, 40, is_armed=True)),
        11: ("hc", _unit_type(1200, 40, 50, is_armed=True)),
        12: ("tt", _unit_type(800, 50, 50, is_armed=True)),
        13: ("bb", _unit_type(1800, 50, 70, is_armed=True)),
        14: ("bbc", _unit_type(1500, 50, 60, is_armed=True)),
        15: ("tk", _unit_type(600, 60, 40)),
        16: ("ms", _unit_type(400, 25, 15)),
        17: ("dd", _unit_type(600, 30, 30, is_armed=True)),
        18: ("sb", _unit_type(650, 30, 30, is_armed=True)),
        20: ("cal", _unit_type(2700, 50, 60, is_armed=True)),
        23: ("ls", _unit_type(1000, 60, 40)),
        32: ("aac", _unit_type(1500, 50, 60, is_armed=True)),
    },
    "nuke": {},
}
UNIT_TYPES: Mapping[UnitKind, Mapping[str, UnitType]] = {
    kind: dict(numbered.values()) for kind, numbered in NUMBERED_UNIT_TYPES.items()
}
