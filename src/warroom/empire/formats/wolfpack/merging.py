"""Combining the reports of one moment. Where two give the same thing, the later wins."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from warroom.empire.formats.wolfpack.sightings import Sighting
from warroom.empire.model.extras import Extras
from warroom.empire.model.nation import LEVELS, UNIT_NOUNS, Nation, Unit, UnitKind

# The `nation` report has two decimals.
_REPORTED_DECIMALS = 2
# For these, None may mean that a unit has left its group or its carrier.
_OPTIONAL_FACTS = ("group", "on_ship", "on_land_unit")
# A map's `?` says that these are now someone's, but not what they have become.
_UNOWNED_GROUND = (".", "-", "~")


def merge(inherited: Extras, sightings: Iterable[Sighting]) -> Extras:
    """Add some reports to what is known from an earlier position."""
    nation = inherited.nation
    known_map = dict(inherited.known_map)
    troubles = list(inherited.troubles)
    units = {kind: {unit.id: unit for unit in old} for kind, old in inherited.units.items()}
    seen_now: set[tuple[UnitKind, int]] = set()

    for sighting in sightings:
        if sighting.nation and not _is_rounded_copy(sighting.nation, nation):
            nation = sighting.nation
        if sighting.trouble:
            troubles.append(sighting.trouble)
        for place, mark in sighting.known_map.items():
            if mark is not None or known_map.get(place) in (None, *_UNOWNED_GROUND):
                known_map[place] = mark
        for kind, listed in sighting.units.items():
            by_id = units.setdefault(kind, {})
            for unit in listed:
                if (kind, unit.id) in seen_now:
                    by_id[unit.id] = _combined(by_id[unit.id], unit)
                else:
                    by_id[unit.id] = unit
                seen_now.add((kind, unit.id))
        if sighting.losses:
            for kind, number in sighting.losses.units:
                units.get(kind, {}).pop(number, None)
                seen_now.discard((kind, number))

    in_order = {
        kind: sorted(units[kind].values(), key=lambda unit: unit.id)
        for kind in UNIT_NOUNS
        if kind in units
    }
    troubles = list(dict.fromkeys(troubles))
    return Extras(nation, in_order, known_map, troubles, inherited.update_start)


def _is_rounded_copy(new: Nation, old: Nation | None) -> bool:
    """True if a `nation` report only repeats an xdump, with fewer decimals."""
    if old is None:
        return False
    rounded = {level: round(getattr(old, level), _REPORTED_DECIMALS) for level in LEVELS}
    return new == replace(old, **rounded)


def _combined(old: Unit, new: Unit) -> Unit:
    """One unit from two tables, such as `xdump ship` and `sdump`, which have different columns."""
    known = {name: value for name, value in asdict(new).items() if value is not None}
    if new.technology is not None:
        # This table has more than a chosen few columns, so it has these too.
        known |= {name: getattr(new, name) for name in _OPTIONAL_FACTS}
    cargo = {
        name: old.cargo.get(name, 0) if amount is None else amount
        for name, amount in new.cargo.items()
    }
    known["cargo"] = {name: amount for name, amount in cargo.items() if amount != 0}
    return replace(old, **known)
