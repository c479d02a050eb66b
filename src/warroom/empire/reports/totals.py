"""Adding up the commodities of some sectors, for statistics and for a replay's charts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warroom.canvas.tables import Value
from warroom.empire.model.fields import long_name
from warroom.empire.model.position import Position
from warroom.interfaces.presenter import Figure

# What one unit of each field adds to a country's power. Wolfpack's are from its default item table.
_POWER_WEIGHTS: Mapping[str, Mapping[str, float]] = {
    "amiga": {
        "efficiency": 1 / 3, "guns": 1 / 3, "civilians": 0.1, "military": 0.1, "shells": 0.1,
        "planes": 1, "bars": 5,
    },
    "wolfpack": {
        "civilians": 0.05, "military": 0.1, "uw": 0.05, "shells": 0.125, "guns": 0.95,
        "petrol": 0.007, "ore": 0.01, "dust": 0.2, "bars": 2.5, "oil": 0.05, "lcm": 0.02,
        "hcm": 0.04, "rad": 0.05,
    },
}  # fmt: skip


class Totals(NamedTuple):
    """The totals of some sectors. A total is None unless the value is known in all of them."""

    sectors: int
    average_efficiency: float | None
    commodities: Mapping[str, int | None]
    power: float | None

    def as_dict(self) -> dict[str, Value]:
        """The totals by their names in JSON and CSV."""
        return {
            "sectors": self.sectors,
            "efficiency": self.average_efficiency,
            **self.commodities,
            "power": self.power,
        }


def position_totals(position: Position) -> Totals:
    """The totals of all the sectors of a position."""
    return _totals(position, range(position.sector_count))


def totals_by(position: Position, field: str) -> dict[Any, Totals]:
    """The totals for each value of a field, starting with the value that the most sectors have."""
    groups = defaultdict(list)
    for index, value in enumerate(position.field_values(field)):
        groups[value].append(index)
    values = sorted(groups, key=lambda value: (-len(groups[value]), str(value)))
    return {value: _totals(position, groups[value]) for value in values}


def totals_by_country(position: Position) -> dict[int, Totals]:
    """The totals of each country, the largest first. Only the deity sees any countries."""
    if not position.is_deity:
        return {}
    return {owner: totals for owner, totals in totals_by(position, "owner").items() if owner}


def _totals(position: Position, indexes: Sequence[int]) -> Totals:
    commodities = {name: _sum(position, name, indexes) for name in position.dialect.commodities}
    efficiency = _sum(position, "efficiency", indexes)
    average_efficiency = None
    if indexes and efficiency is not None:
        average_efficiency = round(efficiency / len(indexes), 1)
    power = _power(position.dialect.name, {"efficiency": efficiency, **commodities})
    return Totals(len(indexes), average_efficiency, commodities, power)


def _sum(position: Position, field: str, indexes: Sequence[int]) -> int | None:
    if field not in position.fields:
        return None if indexes else 0
    # `field_values` would copy the whole field again for every group of sectors.
    all_values = position.fields[field]
    values = [all_values[index] for index in indexes]
    return None if None in values else sum(values)


def _power(dialect: str, sums: Mapping[str, int | None]) -> float | None:
    parts = []
    for field, weight in _POWER_WEIGHTS[dialect].items():
        total = sums[field]
        if total is None:
            return None
        parts.append(total * weight)
    return round(sum(parts), 1)


def figures(position: Position) -> list[Figure]:
    """The points that a position adds to a replay's charts. The deity's are for each country.

    If the position may be partial, its figures are not exact: they are lower bounds.
    """
    if position.is_deity:
        totals_by_player = totals_by_country(position)
        measures = ["sectors", "civilians", "military"]
    else:
        totals_by_player = {0: position_totals(position)}
        measures = ["sectors", *position.dialect.commodities]

    points = []
    for measure in measures:
        title = long_name(measure).title()
        for player in sorted(totals_by_player):
            totals = totals_by_player[player]
            value = totals.sectors if measure == "sectors" else totals.commodities[measure]
            points.append(Figure(title, player, value, is_exact=not position.is_partial))
    return points
