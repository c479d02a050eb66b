"""Comparing the position that the rules give with the position that a record has.

Whatever one of them leaves unknown, such as a unit's retreats or the owners of the centres, is not
a difference. Phases are not compared.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit
from warroom.text.words import series


class Discrepancy(NamedTuple):
    """One way in which a record departs from the rules, with its province and any unit."""

    description: str
    province: str
    unit: Unit | None = None


def positions_agree(computed: Position, recorded: Position) -> bool:
    """True if two positions have the same units, owners of centres and retreats."""
    if not computed.has_same_units(recorded):
        return False
    owners_are_known = computed.centers is not None and recorded.centers is not None
    share_centers = computed.centers is recorded.centers
    if owners_are_known and not share_centers and computed.centers != recorded.centers:
        return False
    if not computed.dislodged and not recorded.dislodged:
        return True
    if computed.dislodged == recorded.dislodged and all(computed.dislodged.values()):
        return True

    recorded_retreats = {}
    for unit, retreats in recorded.dislodged.items():
        if retreats is None:
            retreats = computed.dislodged.get(unit)
        # Some records keep a dislodged unit that has no retreat, and others do not.
        if retreats:
            recorded_retreats[unit] = retreats
    computed_retreats = {
        unit: retreats for unit, retreats in computed.dislodged.items() if retreats != ()
    }
    return recorded_retreats == computed_retreats


def discrepancies(computed: Position, recorded: Position) -> Iterator[Discrepancy]:
    """Yield the ways in which a recorded position differs from the computed one.

    If the units differ, only those are described, because the other differences follow from them.
    """
    if computed.units != recorded.units:
        yield from _unit_discrepancies(set(computed.units), set(recorded.units))
        return
    yield from _retreat_discrepancies(computed, recorded)
    if computed.centers is not None and recorded.centers is not None:
        yield from _owner_discrepancies(computed.centers, recorded.centers)


def _unit_discrepancies(computed: set[Unit], recorded: set[Unit]) -> Iterator[Discrepancy]:
    for unit in sorted(recorded - computed):
        yield Discrepancy(f"{unit.power.title()}'s {unit} should not be there", unit.province, unit)
    for unit in sorted(computed - recorded):
        yield Discrepancy(f"{unit.power.title()}'s {unit} is missing", unit.province, unit)


def _retreat_discrepancies(computed: Position, recorded: Position) -> Iterator[Discrepancy]:
    for unit in sorted({*computed.dislodged, *recorded.dislodged}):
        recorded_retreats = recorded.dislodged.get(unit, ())
        if recorded_retreats is None:
            continue
        in_record = series(recorded_retreats, "or") or "none"
        by_rules = series(computed.dislodged.get(unit) or (), "or") or "none"
        if in_record != by_rules:
            description = f"the retreats of {unit} should be {by_rules}, not {in_record}"
            yield Discrepancy(description, unit.province, unit)


def _owner_discrepancies(
    computed: Mapping[str, str], recorded: Mapping[str, str]
) -> Iterator[Discrepancy]:
    for code in sorted({*computed, *recorded}):
        if computed.get(code) != recorded.get(code):
            by_rules = computed[code].title() if code in computed else "nobody"
            in_record = recorded[code].title() if code in recorded else "nobody"
            yield Discrepancy(f"{code} should belong to {by_rules}, not {in_record}", code)
