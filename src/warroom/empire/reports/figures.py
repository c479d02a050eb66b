"""A census, totals and trends."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.empire.model.fields import NO_DEFENDER, OTHER, long_name, short_name
from warroom.empire.model.game import Game
from warroom.empire.model.position import Position
from warroom.interfaces.presenter import Figure, Statistics
from warroom.text.characters import printable

_LONGEST_CENSUS = 500
_CENSUS = {
    "amiga": "shells guns planes ore bars production iron gold",
    "wolfpack": "uw food shells guns ore dust bars oil lcm hcm",
}
# What one of each adds to a country's power. Wolfpack's are the defaults of its item table.
_POWER: Mapping[str, Mapping[str, float]] = {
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
_POWER_NOTES = {
    "amiga": "Power leaves out money and ships, which a dump does not hold.",
    "wolfpack": "Power is that of the commodities alone, at the usual values, before technology.",
}


def _total(position: Position, name: str, rows: Iterable[int]) -> int | None:
    """None unless every sector's count is known."""
    values = [*map(position.field_values(name).__getitem__, rows)]
    return None if None in values else sum(values)


def _summary(position: Position, rows: Sequence[int]) -> dict[str, Value]:
    totals = {
        name: _total(position, name, rows) for name in ("efficiency", *position.dialect.commodities)
    }
    parts = [(totals[name], weight) for name, weight in _POWER[position.dialect.name].items()]
    power = round(sum((total or 0) * weight for total, weight in parts), 1)
    efficiency = totals.pop("efficiency")
    return {
        "sectors": len(rows),
        "efficiency": round(efficiency / len(rows), 1) if rows and efficiency is not None else None,
        **totals,
        "power": None if any(total is None for total, _ in parts) else power,
    }


def _grouped(position: Position, name: str) -> dict[Any, dict[str, Value]]:
    groups = defaultdict(list)
    for row, value in enumerate(position.field_values(name)):
        groups[value].append(row)
    order = sorted(groups, key=lambda value: (-len(groups[value]), str(value)))
    return {value: _summary(position, groups[value]) for value in order}


def figures(position: Position) -> list[Figure]:
    """A deity's are by country. Those of a dump that may be partial are at least so much."""
    if position.is_deity:
        groups = {owner: row for owner, row in _grouped(position, "owner").items() if owner}
        names = ["sectors", "civilians", "military"]
    else:
        groups = {0: _summary(position, range(len(position.coordinates)))}
        names = ["sectors", *position.dialect.commodities]
    return [
        Figure(long_name(name).title(), owner, total, not position.is_partial)
        for name in names
        for owner in sorted(groups)
        if isinstance(total := groups[owner][name], int | None)
    ]


class _Report:
    def __init__(self, position: Position) -> None:
        self.canvas = Canvas()
        self._position = position

    def say(self, *lines: str) -> None:
        for line in lines:
            self.canvas.add_line(printable(line))

    def table(self, heads: Sequence[str], rows: Sequence[Sequence[Value]], gap: int = 2) -> None:
        head, *lines = aligned_lines(Table([short_name(name) for name in heads], rows), gap=gap)
        self.say("")
        self.canvas.add_line(Span(head, HEADING))
        self.say(*lines)

    def summaries(self, title: str, rows: Mapping[str, Mapping[str, Value]], *more: str) -> None:
        names = [
            "sectors",
            "efficiency",
            "civilians",
            "military",
            "shells",
            "guns",
            "ore",
            "bars",
            *more,
        ]
        cells = [[label, *(_whole(row[name]) for name in names)] for label, row in rows.items()]
        self.table([title, *names], cells)

    def census(self) -> None:
        position = self._position
        owners = position.field_values("owner")
        rows = [row for row in position.sorted_indexes() if owners[row] != 0]
        if len(rows) > _LONGEST_CENSUS:
            self.say("", "For a census of so many sectors, use --sectors, or convert --to csv.")
        elif rows:
            names = ["owner"] * position.is_deity + [
                "efficiency",
                "mobility",
                "civilians",
                "military",
            ]
            names += _CENSUS[position.dialect.name].split()
            names = [name for name in names if name in position.fields]
            cells = [
                [
                    f"{position.label(row):>7} {position.value(row, 'designation') or '?'}",
                    *(position.value(row, name) for name in names),
                ]
                for row in rows
            ]
            self.table(["Census", *(name.replace("owner", "own") for name in names)], cells, 1)


def _whole(value: Value) -> Value:
    return round(value) if isinstance(value, float) else value


def statistics(game: Game) -> Statistics:
    last, report = game[-1], _Report(game[-1])
    history = [_summary(position, range(len(position.coordinates))) for position in game]
    designations = _grouped(last, "designation")
    countries = {n: row for n, row in _grouped(last, "owner").items() if n} if last.is_deity else {}
    countries = dict(sorted(countries.items(), key=lambda pair: -float(pair[1]["power"] or 0)))
    report.say(last.title, *last.setup.assumptions.values())
    report.census()
    report.table(
        ["Commodity", "Total"], [[long_name(n), history[-1][n]] for n in last.dialect.commodities]
    )
    nouns = last.setup.designations
    report.summaries(
        "Designation",
        {f"{d or '?'} {nouns.get(d, 'unknown')}": row for d, row in designations.items()},
    )
    if countries:
        report.summaries(
            "Country", {str(number): row for number, row in countries.items()}, "power"
        )
        report.say(_POWER_NOTES[last.dialect.name])
    times = [position.time for position in game]
    if len(game) > 1:
        labels = (
            f"{n} {time:%Y-%m-%d %H:%M}" if time else str(n) for n, time in enumerate(times, 1)
        )
        report.summaries("Trend", dict(zip(labels, history, strict=True)))
    rows: list[list[Value]] = [
        [number, position.iso_time, *summary.values()]
        for number, (position, summary) in enumerate(zip(game, history, strict=True), 1)
    ]
    details = {
        "designations": [{"designation": letter, **row} for letter, row in designations.items()],
        "countries": [{"owner": number, **row} for number, row in countries.items()],
        "assumptions": [*last.setup.assumptions.values(), _POWER_NOTES[last.dialect.name]],
    }
    return Statistics(report.canvas, Table(["position", "time", *history[0]], rows), details)


def _cells(position: Position, row: int, names: Sequence[str]) -> Iterable[Value]:
    for name in names:
        value = position.value(row, name)
        if isinstance(value, tuple):
            yield from (None, None) if value == NO_DEFENDER else value
        else:
            yield int(value) if isinstance(value, bool) else value


def sector_table(game: Game) -> Table:
    """A row for each sector of each position, with every column that any has."""
    names = list(dict.fromkeys(name for position in game for name in position.fields))
    grid = game[0].grid
    rows = [
        [
            number,
            position.iso_time,
            *grid.to_game_order(position.coordinates[row]),
            *_cells(position, row, names),
        ]
        for number, position in enumerate(game, 1)
        for row in position.sorted_indexes()
    ]
    heads = [
        part
        for n in names
        for part in (
            ["defender_row", "defender_col"] if n == "defender" else [n.removeprefix(OTHER)]
        )
    ]
    return Table(
        ["position", "time", *(("x", "y") if grid.is_hex else ("row", "col")), *heads], rows
    )
