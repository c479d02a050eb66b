"""Reading a game's constants, options and tables from their xdumps."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from warroom.diagnostics import codes
from warroom.empire.formats.wolfpack.rows import InvalidWordError, Row, RowReader, checked
from warroom.empire.formats.wolfpack.version_report import version_values
from warroom.empire.model import default_rules
from warroom.empire.model.fields import wolfpack_letter
from warroom.empire.model.nation import LEVELS, UNIT_NOUNS, UnitKind
from warroom.empire.model.rulebook import (
    ITEM_ORDER,
    Constants,
    DesignationRules,
    Item,
    Product,
    Rulebook,
    UnitType,
)

_KeyT = TypeVar("_KeyT")
_RowT = TypeVar("_RowT")

_OPTIONS = (
    "ALL_BLEED", "AUTO_POWER", "BLITZ", "BRIDGETOWERS", "EASY_BRIDGES", "FALLOUT", "GODNEWS",
    "GO_RENEW", "GUINEA_PIGS", "HIDDEN", "INTERDICT_ATT", "LOANS", "LOSE_CONTACT", "MARKET",
    "MOB_ACCESS", "NOFOOD", "NOMOBCOST", "NO_FORT_FIRE", "NO_PLAGUE", "RAILWAYS", "RES_POP",
    "SUPER_BARS", "TECH_POP",
)  # fmt: skip
# The column that has the amount of each commodity that it takes to build something.
_MATERIAL_COLUMNS = {commodity: f"{wolfpack_letter(commodity)}_build" for commodity in ITEM_ORDER}
# The numbers by which a product names its deposit, unless `xdump resources` gives others.
_USUAL_RESOURCES = {0: "none", 45: "min", 46: "gold", 47: "fert", 48: "ocontent", 49: "uran"}
_DEPOSITS = {
    "min": "iron", "gold": "gold", "fert": "fertility", "ocontent": "oil_content",
    "uran": "uranium",
}  # fmt: skip
_MOST_INPUTS = 3
_PACKING_CLASSES = 5
_HARVEST_FLAGS = {"food": 1, "oil": 32}
_ENGINEER_FLAG = 2


def read_rulebook(rows: RowReader, text: str) -> Rulebook:
    """The rules that a capture states. Where it has a table twice, the later rows win."""
    deposits = _deposits_by_number(rows)
    units = default_rules.UNIT_TYPES
    return msgspec.structs.replace(
        _read_version(rows, text),
        designations=_changed_rows(rows, "sect-chr", _designation, default_rules.DESIGNATIONS),
        products=_changed_rows(
            rows, "product", lambda row: _product(row, deposits), default_rules.PRODUCTS
        ),
        items=_changed_rows(rows, "item", _item, default_rules.ITEMS),
        ship_types=_changed_rows(rows, "ship-chr", _ship_type, units["ship"]),
        plane_types=_changed_rows(rows, "plane-chr", _unit_type, units["plane"]),
        land_types=_changed_rows(rows, "land-chr", _land_type, units["land"]),
    )


def unit_type_names(rows: RowReader) -> dict[UnitKind, dict[int, str]]:
    """The abbreviation of each type of unit, by its kind and its number."""
    names = {}
    for kind in UNIT_NOUNS:
        usual = default_rules.NUMBERED_UNIT_TYPES[kind]
        names[kind] = {number: name for number, (name, _) in usual.items()}
        for number, name in _numbered_names(rows, f"{kind}-chr"):
            names[kind][number] = name
    return names


def _numbered_names(rows: RowReader, table_name: str) -> Iterable[tuple[int, str]]:
    """Yield the number that starts each row, and the first word of the name that follows it."""
    for table in rows.named((table_name,)):
        for line in table.lines:
            row = Row(zip(("number", "name"), line.split(), strict=False))
            if "name" in row and row["number"].isdecimal() and len(row["number"]) < 9:
                yield int(row["number"]), _abbreviation(row)


def _abbreviation(row: Row) -> str:
    """The start of a name such as `frg  frigate`."""
    return row.text("name").partition(" ")[0]


def _read_version(rows: RowReader, text: str) -> Rulebook:
    """What `xdump version` gives, or else what the `version` command does."""
    versions = []
    for table in rows.named(("version",)):
        if "etu_per_update" in rows.columns(table) or not rows.columns(table):
            versions += rows.read(table, _version) or []
    if versions:
        return versions[-1]
    try:
        return checked(Rulebook, **version_values(text))
    except msgspec.ValidationError:
        return Rulebook()


def _version(row: Row) -> Rulebook:
    values: dict[str, Any] = {"update_length": row.whole("etu_per_update")}
    if "nofood" in row:
        known = [option for option in _OPTIONS if option.lower() in row]
        values["options"] = [option for option in known if row.whole(option.lower())]
    if constants := {name: row.number(name) for name in Constants.__struct_fields__ if name in row}:
        values["constants"] = constants
    return checked(Rulebook, **values)


def _changed_rows(
    rows: RowReader,
    table_name: str,
    convert: Callable[[Row], tuple[_KeyT, _RowT]],
    defaults: Mapping[_KeyT, _RowT],
) -> dict[_KeyT, _RowT] | None:
    """The rows that are not the defaults, or None if the capture has no such table to read."""
    found = None
    for table in rows.named((table_name,)):
        # The table of designations may have been cut down to their names.
        if table_name == "sect-chr" and "bwork" not in rows.columns(table):
            continue
        if (pairs := rows.read(table, convert)) is not None:
            found = (found or {}) | dict(pairs)
    if found is None:
        return None
    return {key: row for key, row in found.items() if defaults.get(key) != row}


def _materials(row: Row) -> dict[str, int]:
    amounts = {commodity: row.whole(column) for commodity, column in _MATERIAL_COLUMNS.items()}
    return {commodity: amount for commodity, amount in amounts.items() if amount != 0}


def _designation(row: Row) -> tuple[str, DesignationRules]:
    designation = row.text("mnem")
    if len(designation) != 1 or not "!" <= designation <= "~":
        raise InvalidWordError(codes.UNKNOWN_DESIGNATION, "mnem", "is not a valid designation")
    return designation, checked(
        DesignationRules,
        product=row.whole("prd") if row.whole("prd") >= 0 else None,
        yield_percent=row.whole("peffic"),
        entry_cost=(row.number("mob0"), row.number("mob1")),
        packing=row.whole("pkg"),
        work=row.whole("bwork"),
        cost=row.number("cost"),
        materials=_materials(row),
        upkeep=row.number("maint"),
        most_people=row.whole("maxpop"),
    )


def _deposits_by_number(rows: RowReader) -> dict[int, str | None]:
    names = dict(_numbered_names(rows, "resources")) or _USUAL_RESOURCES
    return {number: _DEPOSITS.get(name) for number, name in names.items()}


def _product(row: Row, deposits: dict[int, str | None]) -> tuple[int, Product]:
    inputs = {}
    for slot in range(_MOST_INPUTS):
        commodity = row.choice(f"ctype{slot}", ITEM_ORDER)
        if commodity is not None and row.whole(f"camt{slot}") != 0:
            inputs[commodity] = row.whole(f"camt{slot}")
    return row.whole("uid"), checked(
        Product,
        makes=row.choice("type", ITEM_ORDER) or row.choice("level", LEVELS),
        inputs=inputs,
        work=row.number("bwork"),
        cost=row.number("cost"),
        deposit=row.choice("nrndx", deposits),
        depletion=row.whole("nrdep"),
        level=row.choice("nlndx", LEVELS),
        least_level=row.number("nlmin"),
        level_lag=row.number("nllag"),
    )


def _item(row: Row) -> tuple[str, Item]:
    commodity = row.choice("uid", ITEM_ORDER)
    if commodity is None:
        raise InvalidWordError(codes.VALUE_OUT_OF_RANGE, "uid", "is out of range")
    packing = [row.whole(f"pkg{number}") for number in range(_PACKING_CLASSES)]
    return commodity, checked(Item, weight=row.whole("lbs"), packing=packing)


def _unit_type(row: Row, **abilities: Any) -> tuple[str, UnitType]:
    return _abbreviation(row), checked(
        UnitType,
        work=row.whole("bwork"),
        cost=row.number("cost"),
        materials=_materials(row),
        **abilities,
    )


def _ship_type(row: Row) -> tuple[str, UnitType]:
    harvest = [commodity for commodity, flag in _HARVEST_FLAGS.items() if row.whole("flags") & flag]
    return _unit_type(row, is_armed=row.whole("glim") > 0, harvest=harvest)


def _land_type(row: Row) -> tuple[str, UnitType]:
    return _unit_type(row, is_engineer=row.whole("flags") & _ENGINEER_FLAG != 0)
