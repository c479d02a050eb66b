"""Reading ships, planes, land units and nukes, and the list of what was lost."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from warroom.diagnostics import codes
from warroom.empire.formats.wolfpack.columns import field_for_column
from warroom.empire.formats.wolfpack.rows import InvalidWordError, Row, RowReader, checked
from warroom.empire.formats.wolfpack.rulebook_reader import unit_type_names
from warroom.empire.formats.wolfpack.sightings import Losses, Sighting
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.nation import UNIT_NOUNS, Unit, UnitKind
from warroom.empire.model.rulebook import ITEM_ORDER

_KIND_OF_DUMP: Mapping[str, UnitKind] = {
    "sdump": "ship",
    "pdump": "plane",
    "ldump": "land",
    "ndump": "nuke",
}
_KIND_OF_TABLE: Mapping[str, UnitKind] = {**_KIND_OF_DUMP, **{kind: kind for kind in UNIT_NOUNS}}
# What `lost` means by each number. None is a sector.
_LOST_KINDS = (None, *UNIT_NOUNS)

_NUMBER_COLUMNS = {
    "id": "id", "uid": "id", "x": "x", "xloc": "x", "y": "y", "yloc": "y", "own": "owner",
    "owner": "owner", "eff": "efficiency", "effic": "efficiency", "mob": "mobility",
    "mobil": "mobility", "tech": "technology",
}  # fmt: skip
_GROUP_COLUMNS = ("flt", "fleet", "wing", "army", "stockpile")
_NO_GROUP = "~"
_LAUNCHED_FLAG = 1
# The dump of each kind leaves out what it cannot carry, and these carry nothing.
_KINDS_WITH_CARGO = ("ship", "land")


def read_units(rows: RowReader) -> Iterator[Sighting]:
    """Yield the units of each table that has any kind of them."""
    type_names = unit_type_names(rows)
    for table in rows.named(_KIND_OF_TABLE):
        kind = _KIND_OF_TABLE[table.name]
        names = None if table.name in _KIND_OF_DUMP else type_names[kind]
        units = rows.read(table, partial(_unit, kind, names))
        if units is not None:
            # The deity also sees the units that have been destroyed.
            alive = [unit for unit in units if unit.owner != 0]
            yield Sighting(table.start, table.timestamp, units={kind: alive})


def _unit(kind: UnitKind, type_names: Mapping[int, str] | None, row: Row) -> Unit:
    """The unit in a row. `type_names` is None in a dump, which gives each type by its name."""
    values: dict[str, Any] = {}
    for column in row.keys() & _NUMBER_COLUMNS.keys():
        values[_NUMBER_COLUMNS[column]] = row.whole(column)
    for required in ("id", "x", "y"):
        if required not in values:
            values[required] = row.whole(required)
    if (values["x"] + values["y"]) % 2 != 0:
        column = "x" if "x" in row else "xloc"
        raise InvalidWordError(codes.VALUE_OUT_OF_RANGE, column, "makes an odd sum with y")

    if "type" in row:
        values["type"] = (
            row.text("type") if type_names is None else type_names.get(row.whole("type"))
        )
    if "name" in row:
        values["name"] = row.text("name") or None
    for column in _GROUP_COLUMNS:
        if column in row:
            values["group"] = row.text(column).strip(_NO_GROUP) or None
    if "off" in row:
        values["stopped"] = row.whole("off") != 0
    if kind == "plane":
        values["launched"] = _is_launched(row)
    # In a ship's row, `land` is the number of land units that it carries.
    if kind in ("plane", "land"):
        values["on_ship"] = _carrier(row, "ship")
        values["on_land_unit"] = _carrier(row, "land")
    if kind in _KINDS_WITH_CARGO:
        values["cargo"] = _cargo(row)
    return checked(Unit, **values)


def _is_launched(row: Row) -> bool | None:
    if "laun" in row:
        return row["laun"].upper() == "Y"
    if "flags" in row:
        return row.whole("flags") & _LAUNCHED_FLAG != 0
    return None


def _carrier(row: Row, column: str) -> int | None:
    if column in row and row.whole(column) >= 0:
        return row.whole(column)
    return None


def _cargo(row: Row) -> dict[str, int | None]:
    """The commodities that are not 0. One that has no column is None."""
    cargo: dict[str, int | None] = dict.fromkeys(ITEM_ORDER)
    for column in row:
        if field_for_column(column) in cargo:
            cargo[field_for_column(column)] = row.whole(column)
    return {commodity: amount for commodity, amount in cargo.items() if amount != 0}


def read_losses(rows: RowReader) -> Iterator[Sighting]:
    """Yield what each `lost` and `xdump lost` names."""
    for table in rows.named(("lost", "lost items")):
        items = rows.read(table, _lost_item)
        # With a line missing, a sector that was lost would be kept.
        if items is None or table.footer is None or table.footer.stated_count != len(items):
            continue
        sectors = frozenset(place for kind, _, place in items if kind is None)
        units = frozenset((kind, number) for kind, number, _ in items if kind is not None)
        yield Sighting(table.start, table.timestamp, losses=Losses(sectors, units))


def _lost_item(row: Row) -> tuple[UnitKind | None, int, Coordinates]:
    return row.choice("type", _LOST_KINDS), row.whole("id"), (row.whole("y"), row.whole("x"))
