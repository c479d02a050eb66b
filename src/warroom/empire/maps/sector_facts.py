"""The facts about one sector as short phrases, for the boxes of `--around` and the list style."""

from collections.abc import Iterable, Iterator

from warroom.empire.maps.unit_facts import unit_facts
from warroom.empire.model.dialects import EXCHANGE
from warroom.empire.model.fields import (
    DEPOSITS,
    NO_DEFENDER,
    level_field,
    long_name,
    short_name,
    threshold_field,
)
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position
from warroom.empire.model.sector import AmigaSector
from warroom.empire.model.sector_conversion import make_sector

# These are given even when they are 0.
_MAIN_FIELDS = ("efficiency", "mobility", "civilians", "military", "work", "avail")
_PERCENTAGES = ("efficiency", "work")
_FLAGS = ("contracted", "checkpoint", "stopped", "occupied")
_SEPARATOR = "  "


def sector_facts(position: Position, index: int, is_brief: bool) -> Iterator[str]:
    """Yield phrases such as `efficiency 60%`, or `eff 60%` if `is_brief` is True.

    A stock or a deposit of 0 is left out, and so is whatever the dump does not give, unless it has
    a distribution threshold.
    """
    owner = position.value(index, "owner")
    if position.is_deity and owner is not None:
        yield f"country {owner}" if owner else "no owner"
    yield from _numbers(position, index, is_brief)
    yield from _deliveries(position, index, is_brief)
    yield from _exchange(position, index)
    yield from _settings(position, index, is_brief)
    if stage := position.value(index, "plague_stage"):
        yield f"plague {position.dialect.plague_stages[stage]}"
    yield from unit_facts(position, position.coordinates[index], is_brief)


def threshold_notes(position: Position, sectors: Iterable[Coordinates]) -> list[str]:
    """The notes that explain the thresholds in the brief facts of these sectors."""
    indexes = [position.index_at[sector] for sector in sectors if sector in position.index_at]
    levels = [level_field(commodity) for commodity in position.dialect.commodities]
    notes = []
    if any(position.value(index, level) for index in indexes for level in levels):
        notes.append("A stock such as 51/65 is 51, with a distribution threshold of 65.")
    if any(any(position.deliveries(index)) for index in indexes):
        notes.append("A delivery such as ore>40 right sends the ore over 40 to the right.")
    return notes


def pack_facts(facts: Iterable[str], width: int) -> list[str]:
    """Put as many facts on each line as fit. There is always at least one line."""
    lines = [""]
    for fact in facts:
        if not lines[-1]:
            lines[-1] = fact[:width]
        elif len(lines[-1] + _SEPARATOR + fact) <= width:
            lines[-1] += _SEPARATOR + fact
        else:
            lines.append(fact[:width])
    return lines


def _numbers(position: Position, index: int, is_brief: bool) -> Iterator[str]:
    stocks = [name for name in position.dialect.commodities if name not in _MAIN_FIELDS]
    for field in (*_MAIN_FIELDS, "production", *stocks, *DEPOSITS):
        value = position.value(index, field)
        threshold = position.value(index, level_field(field))
        name = short_name(field) if is_brief else long_name(field)
        if threshold and is_brief:
            yield f"{name} {'?' if value is None else value}/{threshold}"
        elif threshold:
            yield f"{name} {'unknown' if value is None else value} (threshold {threshold})"
        elif value or (value == 0 and field in _MAIN_FIELDS):
            unit = "%" if field in _PERCENTAGES else ""
            yield f"{name} {value}{unit}"


def _deliveries(position: Position, index: int, is_brief: bool) -> Iterator[str]:
    for commodity, direction in position.deliveries(index):
        threshold = position.value(index, threshold_field(commodity))
        if threshold is None:
            threshold = "?" if is_brief else "an unknown threshold"
        if is_brief:
            yield f"{short_name(commodity)}>{threshold} {direction}"
        else:
            yield f"sends {long_name(commodity)} over {threshold} {direction}"


def _exchange(position: Position, index: int) -> Iterator[str]:
    """The lot and the prices of an Amiga exchange."""
    if position.value(index, "designation") != EXCHANGE:
        return
    sector = make_sector(position, index)
    if not isinstance(sector, AmigaSector) or sector.exchange is None:
        return
    if sector.exchange.lot is not None:
        yield f"lot {sector.exchange.lot}"
    for commodity, price in sector.exchange.prices.items():
        if price:
            yield f"{commodity} at ${price:.2f}"


def _settings(position: Position, index: int, is_brief: bool) -> Iterator[str]:
    """The sector's new designation, defender, distribution centre and flags."""
    grid = position.grid
    coordinates = position.coordinates[index]

    planned = position.value(index, "new_designation")
    if planned is not None and planned != position.value(index, "designation"):
        name = planned if is_brief else position.setup.designations.get(planned, planned)
        yield f"becoming {name}"

    offset = position.value(index, "defender")
    if offset is not None and offset != NO_DEFENDER:
        yield f"defender {grid.label(grid.move(coordinates, offset))}"

    centre = position.distribution_centre(index)
    if centre is not None and centre != coordinates:
        verb = "dist" if is_brief else "distributes to"
        yield f"{verb} {grid.label(centre)}"

    for flag in _FLAGS:
        if position.value(index, flag):
            yield flag
