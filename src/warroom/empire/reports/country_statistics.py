"""The nation and the units of a Wolfpack capture, for `warroom stats`."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from warroom.canvas.tables import Table, Value
from warroom.empire.model.fields import short_name
from warroom.empire.model.nation import LEVELS, UNIT_KEYS, UNIT_NOUNS, UnitKind
from warroom.empire.model.position import Position
from warroom.empire.rules.output_words import dollars


def country_tables(position: Position) -> Iterator[tuple[Table, int]]:
    """Yield a table for the nation and for each kind of unit, with its number of text columns."""
    nation = position.extras.nation
    if nation is not None:
        rows: list[list[Value]] = [["treasury", dollars(nation.money)]]
        rows += [[level, f"{getattr(nation, level):.2f}"] for level in LEVELS]
        rows.append(["reserves", nation.reserves])
        yield Table(["Nation", ""], rows), 1
    for kind in UNIT_NOUNS:
        if position.extras.units.get(kind):
            yield _unit_table(position, kind), 3


def _unit_table(position: Position, kind: UnitKind) -> Table:
    """A line for each unit, with a column for each commodity that any of them carries."""
    units = position.extras.units[kind]
    commodities = position.dialect.commodities
    carried = [name for name in commodities if any(unit.cargo.get(name) for unit in units)]
    fields = {"owner": "own"} if position.is_deity else {}
    if kind != "nuke":
        fields |= {"efficiency": "eff", "mobility": "mob", "technology": "tech"}

    rows: list[list[Value]] = []
    for unit in units:
        name = " ".join(filter(None, [unit.type or "?", unit.name and f'"{unit.name}"']))
        row: list[Value] = [unit.id, name, position.grid.label(unit.coordinates)]
        row += [getattr(unit, field) for field in fields]
        rows.append(row + [unit.cargo.get(commodity, 0) for commodity in carried])
    title = UNIT_NOUNS[kind].capitalize()
    return Table([title, "type", "sector", *fields.values(), *map(short_name, carried)], rows)


def country_details(position: Position) -> dict[str, Any]:
    """The same for JSON, with the keys that a position has for them."""
    details = {UNIT_KEYS[kind]: to_builtins(units) for kind, units in position.extras.units.items()}
    if position.extras.nation is not None:
        details["nation"] = to_builtins(position.extras.nation)
    return details
