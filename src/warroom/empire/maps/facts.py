"""What there is to say of one sector, in phrases."""

from collections.abc import Iterator

from warroom.empire.model.fields import NO_DEFENDER, long_name, short_name
from warroom.empire.model.position import Position
from warroom.empire.model.sector import AmigaSector
from warroom.empire.model.sector_conversion import make_sector

_ALWAYS = ("efficiency", "mobility", "civilians", "military")
_DEPOSITS = ("iron", "gold", "fertility", "oil_content", "uranium")


def _numbers(position: Position, row: int, is_brief: bool) -> Iterator[str]:
    names = (*_ALWAYS, "production", *position.dialect.commodities[2:], *_DEPOSITS)
    for name in names:
        value = position.value(row, name)
        if value or (value == 0 and name in _ALWAYS):
            word = short_name(name) if is_brief else long_name(name)
            yield f"{word} {value}{'%' * (name == 'efficiency')}"


def _trade(position: Position, row: int, is_brief: bool) -> Iterator[str]:
    for name, direction in position.deliveries(row):
        level = position.value(row, f"{name}_threshold")
        if is_brief:
            yield f"{short_name(name)}>{'?' if level is None else level} {direction}"
        else:
            over = "an unknown threshold" if level is None else level
            yield f"sends {long_name(name)} over {over} {direction}"
    sector = make_sector(position, row) if position.value(row, "designation") == "x" else None
    if isinstance(sector, AmigaSector) and sector.exchange:
        lot, prices = sector.exchange.lot, sector.exchange.prices
        yield from [f"lot {lot}"] * (lot is not None)
        yield from (f"{name} at ${price:.2f}" for name, price in prices.items() if price)


def facts(position: Position, row: int, is_brief: bool) -> Iterator[str]:
    """Stocks and deposits of 0 are left out, and so is what the dump does not hold."""
    values, grid = position.sector_values(row), position.grid
    if position.is_deity and values.get("owner") is not None:
        yield f"country {values['owner']}" if values["owner"] else "no owner"
    yield from _numbers(position, row, is_brief)
    yield from _trade(position, row, is_brief)
    if values.get("new_designation") not in (None, values.get("designation")):
        planned = values["new_designation"]
        yield f"becoming {planned if is_brief else position.setup.designations[planned]}"
    if values.get("defender") not in (None, NO_DEFENDER):
        yield f"defender {grid.label(grid.move(position.coordinates[row], values['defender']))}"
    centre = values.get("distribution_y"), values.get("distribution_x")
    if None not in centre and centre != position.coordinates[row]:
        yield f"{'dist' if is_brief else 'distributes to'} {centre[1]},{centre[0]}"
    yield from (
        name for name in ("contracted", "checkpoint", "stopped", "occupied") if values.get(name)
    )
    if stage := values.get("plague_stage"):
        yield f"plague {position.dialect.plague_stages[stage]}"
