"""The summary that opens a difference. What counts as a large change is warroom's own choice."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from warroom.empire.model.fields import long_name
from warroom.empire.model.nation import LEVELS, UNIT_NOUNS
from warroom.empire.reports.comparison import Comparison, Kind, SectorChange
from warroom.empire.rules.output_words import dollars
from warroom.empire.rules.update.feeding import PEOPLE
from warroom.empire.rules.update.game_rules import WORKING_EFFICIENCY
from warroom.text.words import count, series

_MOST_NAMED = 5
# A change is large if it is at least this many units, and also a certain share of the old value.
_LARGE_AMOUNT = 10
_LARGE_SHARE_OF_TOTAL = 0.1
_LARGE_SHARE_OF_SECTOR = 0.25


def _is_large(old: int, new: int, share: float) -> bool:
    return abs(new - old) >= max(_LARGE_AMOUNT, share * abs(old))


def _fell_sharply(old: int, new: int) -> bool:
    return new < old and _is_large(old, new, _LARGE_SHARE_OF_SECTOR)


class _Event(NamedTuple):
    """Something that can happen to a sector. `has_happened` takes a field's old and new values."""

    title: str
    field: str
    has_happened: Callable[[int, int], bool]


# The bad news is first.
_EVENTS = (
    _Event("Civilians fell", "civilians", _fell_sharply),
    _Event("Military fell", "military", _fell_sharply),
    _Event("Uncompensated workers fell", "uw", _fell_sharply),
    _Event("Food ran out", "food", lambda old, new: new == 0),
    _Event("Work fell", "work", _fell_sharply),
    _Event("Efficiency fell", "efficiency", lambda old, new: old - new >= _LARGE_AMOUNT),
    _Event("Fallout arrived", "fallout", lambda old, new: old == 0),
    _Event("Plague broke out", "plague_stage", lambda old, new: old == 0),
    _Event("The gold deposit ran out", "gold", lambda old, new: new == 0),
    _Event("The oil deposit ran out", "oil_content", lambda old, new: new == 0),
    _Event("The uranium deposit ran out", "uranium", lambda old, new: new == 0),
    _Event(
        f"Efficiency reached {WORKING_EFFICIENCY}%",
        "efficiency",
        lambda old, new: old < WORKING_EFFICIENCY <= new,
    ),
)


def sector_summary(
    comparison: Comparison, sections: Mapping[Kind, Sequence[SectorChange]]
) -> Iterator[str]:
    """Yield a sentence for each kind of large change in the sectors."""
    counts = [f"{len(changes):,} {kind}" for kind, changes in sections.items() if changes]
    if not counts:
        return
    yield f"Sectors: {series(counts)}."
    yield from _countries([*sections["gained"], *sections["lost"]])
    kept = [*sections["redesignated"], *sections["changed"]]
    for event in _EVENTS:
        yield from _event(event, kept, comparison)
    yield from _totals(comparison, has_unknown=bool(sections["unknown"]))


def _countries(changes: Sequence[SectorChange]) -> Iterator[str]:
    """The sectors that each country gained and lost, which only the deity sees."""
    owners = [change.fields["owner"] for change in changes if "owner" in change.fields]
    lost = Counter(old for old, _ in owners if old)
    gained = Counter(new for _, new in owners if new)
    phrases = []
    for country, _ in (gained + lost).most_common():
        outcomes = {"gained": gained[country], "lost": lost[country]}
        words = [f"{verb} {number:,}" for verb, number in outcomes.items() if number]
        phrases.append(f"country {country} ({', '.join(words)})")
    if phrases:
        yield f"Sectors changed hands: {series(phrases, most=_MOST_NAMED)}."


def _event(event: _Event, changes: Sequence[SectorChange], comparison: Comparison) -> Iterator[str]:
    """The sectors in which something happened, starting with the largest change."""
    found = []
    for change in changes:
        if event.field in change.fields and event.has_happened(*change.fields[event.field]):
            found.append((change.coordinates, *change.fields[event.field]))
    if not found:
        return
    found.sort(key=lambda one: -abs(one[2] - one[1]))
    label = comparison.after.grid.label
    phrases = [f"{label(coordinates)} ({old:,} to {new:,})" for coordinates, old, new in found]
    where = "at" if len(found) == 1 else f"in {count(len(found), 'sector')}:"
    yield f"{event.title} {where} {series(phrases, most=_MOST_NAMED)}."


def _totals(comparison: Comparison, has_unknown: bool) -> Iterator[str]:
    """The totals that changed by a large share. Those of people are given after any change."""
    old_indexes, new_indexes = comparison.counted_indexes()
    phrases: dict[str, list[str]] = {"down": [], "up": []}
    for commodity in comparison.after.dialect.commodities:
        old_values = [comparison.before.value(index, commodity) for index in old_indexes]
        new_values = [comparison.after.value(index, commodity) for index in new_indexes]
        if None in old_values or None in new_values:
            continue
        old, new = sum(old_values), sum(new_values)
        if _is_large(old, new, _LARGE_SHARE_OF_TOTAL) or (commodity in PEOPLE and old != new):
            phrases["up" if new > old else "down"].append(
                f"{long_name(commodity)} {old:,} to {new:,}"
            )

    scope = ", without the unknown sectors" if has_unknown else ""
    for direction, changed in phrases.items():
        if changed:
            yield f"Totals {direction}{scope}: {', '.join(changed)}."


def nation_summary(comparison: Comparison) -> Iterator[str]:
    """Yield what changed in the treasury, the levels and the units, if both captures have them."""
    before, after = comparison.selected_before.extras, comparison.selected_after.extras
    if before.nation is not None and after.nation is not None:
        if before.nation.money != after.nation.money:
            change = f"{dollars(before.nation.money)} to {dollars(after.nation.money)}"
            outcome = ", so the country is broke" if after.nation.money < 0 else ""
            yield f"Treasury: {change}{outcome}."
        levels = []
        for level in LEVELS:
            old, new = (f"{getattr(nation, level):.2f}" for nation in (before.nation, after.nation))
            if old != new:
                levels.append(f"{level} {old} to {new}")
        if levels:
            yield f"Levels: {', '.join(levels)}."

    units = []
    for kind, noun in UNIT_NOUNS.items():
        if kind in before.units and kind in after.units:
            old_ids = {unit.id for unit in before.units[kind]}
            new_ids = {unit.id for unit in after.units[kind]}
            for ids, outcome in ((old_ids - new_ids, "gone"), (new_ids - old_ids, "new")):
                if ids:
                    units.append(f"{count(len(ids), noun)} {outcome}")
    if units:
        yield f"Units: {series(units)}."
