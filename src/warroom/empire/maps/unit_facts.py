"""The units in one sector as short phrases, for `--around` and the list style."""

from collections.abc import Iterator

from warroom.empire.model.fields import long_name
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.nation import UNIT_NOUNS, Unit, UnitKind
from warroom.empire.model.position import Position

# A box has no room for a whole fleet.
_MOST_UNITS_IN_BRIEF = 6


def unit_facts(position: Position, coordinates: Coordinates, is_brief: bool) -> Iterator[str]:
    """Yield a phrase for each unit in a sector, such as `ship 2 frg 75%` if `is_brief` is True."""
    units = position.units_at.get(coordinates, ())
    if not is_brief:
        for kind, unit in units:
            yield describe_unit(kind, unit)
        return

    for kind, unit in units[:_MOST_UNITS_IN_BRIEF]:
        efficiency = None if unit.efficiency is None else f"{unit.efficiency}%"
        yield " ".join(filter(None, [kind, str(unit.id), unit.type, efficiency]))
    if len(units) > _MOST_UNITS_IN_BRIEF:
        yield f"and {len(units) - _MOST_UNITS_IN_BRIEF} more"


def describe_unit(kind: UnitKind, unit: Unit) -> str:
    """A unit in words, such as `ship 2 (frg "Grey", efficiency 75%, military 40)`."""
    facts = []
    if title := " ".join(filter(None, [unit.type, unit.name and f'"{unit.name}"'])):
        facts.append(title)
    if unit.efficiency is not None:
        facts.append(f"efficiency {unit.efficiency}%")
    if unit.mobility is not None and kind != "nuke":
        facts.append(f"mobility {unit.mobility}")
    facts += [f"{long_name(name)} {amount}" for name, amount in unit.cargo.items() if amount]
    if unit.on_ship is not None:
        facts.append(f"on ship {unit.on_ship}")
    if unit.on_land_unit is not None:
        facts.append(f"on land unit {unit.on_land_unit}")
    if unit.stopped:
        facts.append("stopped")
    label = f"{UNIT_NOUNS[kind]} {unit.id}"
    return f"{label} ({', '.join(facts)})" if facts else label
