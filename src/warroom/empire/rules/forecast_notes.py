"""What a forecast had to assume, and what it leaves out, in sentences."""

from collections.abc import Iterator

from warroom.empire.model.dialects import SANCTUARY
from warroom.empire.model.nation import UNIT_NOUNS, Nation, UnitKind
from warroom.empire.model.position import Position
from warroom.empire.model.rulebook import URBAN_PACKING
from warroom.empire.rules.forecast import Forecast
from warroom.text.words import series

_MOST_NAMED = 8
_UNMODELLED_OPTIONS = {
    "GO_RENEW": "gold, oil and uranium may last longer",
    "MOB_ACCESS": "mobility accrues all the time, so it is left as it is now",
    "TECH_POP": "technology costs more in a large country",
}
_KINDS_WITH_UPKEEP: tuple[UnitKind, ...] = ("ship", "plane", "land")


def forecast_notes(result: Forecast) -> list[str]:
    """Every assumption of a forecast, and every hazard that the capture shows."""
    if set(result.before.field_values("designation")) == {SANCTUARY}:
        return ["The update changes nothing until the country leaves its sanctuaries with 'break'."]
    return [*_defaults(result), *_missing_units(result), *_hazards(result), *_options(result)]


def _defaults(result: Forecast) -> Iterator[str]:
    position = result.before
    stated = position.setup.rulebook
    if position.is_partial:
        yield (
            "The dump may hold only a part of the country. "
            "The treasury and distribution are forecast as if it were all of it."
        )
    if stated.options is None:
        yield (
            "The game's options are assumed to be 4.4.1's, in which nobody needs food: "
            "run 'xdump version *'."
        )
    tables = {
        "version": stated.constants,
        "sect-chr": stated.designations,
        "product": stated.products,
        "item": stated.items,
    }
    for kind in _KINDS_WITH_UPKEEP:
        if position.extras.units.get(kind):
            tables[f"{kind}-chr"] = getattr(stated, f"{kind}_types")
    if missing := [name for name, table in tables.items() if table is None]:
        yield f"The capture lacks xdump {series(missing)}, so the defaults of 4.4.1 are used."
    if position.extras.update_start is None:
        yield (
            "The update is assumed to take the sectors from the top left, which can affect "
            "deliveries: 'xdump sect *' gives its true order."
        )


def _missing_units(result: Forecast) -> Iterator[str]:
    extras = result.before.extras
    if absent := [kind for kind in _KINDS_WITH_UPKEEP if kind not in extras.units]:
        nouns = series((f"{UNIT_NOUNS[kind]}s" for kind in absent), "or")
        commands = series(f"'xdump {kind} *'" for kind in absent)
        yield f"The country is assumed to have no {nouns}: run {commands}."

    for kind in _KINDS_WITH_UPKEEP:
        units = extras.units.get(kind, ())
        noun = UNIT_NOUNS[kind]
        if ids := [unit.id for unit in units if unit.type not in result.rules.unit_types[kind]]:
            yield (
                f"Upkeep and repairs are left out for {_numbered(noun, ids)}, of a type that is "
                f"not in the tables: run 'xdump {kind}-chr *'."
            )
        if ids := [one.id for one in units if one.efficiency is None or None in one.cargo.values()]:
            yield (
                f"The efficiency or the cargo of {_numbered(noun, ids)} is unknown, so some pay, "
                f"repairs or starvation may be left out: run 'xdump {kind} *'."
            )

    ids = []
    ships_after = result.after.extras.units.get("ship", ())
    for old, new in zip(extras.units.get("ship", ()), ships_after, strict=True):
        if None in new.cargo.values() and None not in old.cargo.values():
            ids.append(old.id)
    if ids:
        yield (
            f"The fish or oil gathered by {_numbered('ship', ids)} is unknown, because a capture "
            "does not show what the sea holds."
        )


def _numbered(noun: str, ids: list[int]) -> str:
    """`ship 3`, or `ships 0 and 3`."""
    plural = "" if len(ids) == 1 else "s"
    return f"{noun}{plural} {series(map(str, ids), most=_MOST_NAMED)}"


def _hazards(result: Forecast) -> Iterator[str]:
    position = result.before
    if places := _reported(position, "plague") or _sectors_with(position, "plague_stage"):
        yield f"Plague is not modelled, and it was reported in {places}."
    elif "NO_PLAGUE" not in result.rules.options:
        yield "Plague is not modelled, and it can break out in this game."
    if places := _sectors_with(position, "fallout"):
        yield f"Fallout is not modelled, and there is some in {places}."
    if places := _reported(position, "guerrillas"):
        yield f"Guerrillas are not modelled, and they were reported in {places}."
    if places := _sectors_with(position, "occupied"):
        yield f"Revolts and guerrillas are not modelled, and are likely in occupied land: {places}."

    nation = position.extras.nation
    if nation is not None and nation.happiness < _happiness_needed(nation):
        yield (
            f"Unrest is not modelled, and it can cut the work of any sector: happiness is "
            f"{nation.happiness:.2f}, and {_happiness_needed(nation):.2f} is needed."
        )


def _happiness_needed(nation: Nation) -> float:
    return (nation.technology - 40) / 40 + nation.education / 3


def _reported(position: Position, kind: str) -> str:
    places = sorted((one.y, one.x) for one in position.extras.troubles if one.kind == kind)
    return series(map(position.grid.label, places), most=_MOST_NAMED)


def _sectors_with(position: Position, field: str) -> str:
    values = position.field_values(field)
    labels = [position.label(index) for index in position.sorted_indexes() if values[index]]
    return series(labels, most=_MOST_NAMED)


def _options(result: Forecast) -> Iterator[str]:
    rules = result.rules
    for option, effect in _UNMODELLED_OPTIONS.items():
        if option in rules.options:
            yield f"The option {option} is not modelled: {effect}."
    used = set(result.before.field_values("designation"))
    if any(rules.designations[designation].packing == URBAN_PACKING for designation in used):
        yield "Big cities are not modelled: one that is not fully built holds fewer people."
    yield "Technology and research may also gain a share of what other countries make."
