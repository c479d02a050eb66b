"""The report of `warroom empire forecast`, with the worst news first."""

import textwrap
from collections.abc import Sequence

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.empire.model.nation import LEVELS, UNIT_NOUNS, Nation
from warroom.empire.model.position import Position
from warroom.empire.rules.forecast import Forecast
from warroom.empire.rules.output_words import ACCOUNT_NAMES, amount_made, dollars, limit_words
from warroom.empire.rules.update.feeding import PEOPLE, head_count
from warroom.empire.rules.update.state import nearest
from warroom.text.characters import printable
from warroom.text.words import count, series

_WIDTH = 78


def forecast_report(result: Forecast, selected: Position, notes: Sequence[str]) -> Canvas:
    """The forecast for the selected sectors, and for the whole country's treasury and levels."""
    report = _Report(result, selected)
    report.write_heading(f"Forecast for {selected.title}", is_first=True)
    report.write_starvation()
    report.write_production()
    before, after = result.before.extras.nation, result.after.extras.nation
    if before is not None and after is not None:
        report.write_treasury(before, after)
        report.write_levels(before, after)
    report.write_building()
    report.write_units()
    report.write_heading("Notes")
    for note in notes:
        report.write_text(note)
    return report.canvas


class _Report:
    """Writes the sections of a report on its `canvas`."""

    def __init__(self, result: Forecast, selected: Position) -> None:
        self.canvas = Canvas()
        self._result = result
        self._before = result.before
        self._selected = selected

    def write_heading(self, text: str, is_first: bool = False) -> None:
        if not is_first:
            self.canvas.add_line()
        self.canvas.add_line(Span(printable(text), HEADING))

    def write_text(self, text: str) -> None:
        for line in textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    "):
            self.canvas.add_line(printable(line))

    def _write_table(
        self, columns: list[str], rows: Sequence[list[Value]], text_columns: int
    ) -> None:
        for line in aligned_lines(Table(columns, rows), text_columns):
            self.canvas.add_line(f"  {line}")

    def _is_selected(self, sector: int) -> bool:
        return self._before.coordinates[sector] in self._selected.index_at

    def write_starvation(self) -> None:
        events = self._result.events
        deaths: list[tuple[int, list[Value]]] = []
        for sector, dead in events.deaths.items():
            if self._is_selected(sector):
                values = self._before.sector_values(sector)
                place = [self._before.label(sector), self._before.designation_name(sector)]
                deaths.append((dead, [*place, head_count(values), values["food"]]))
        for unit, dead in events.unit_deaths:
            if unit.before.coordinates in self._selected.units_at:
                cargo = unit.before.cargo
                label = self._before.grid.label(unit.before.coordinates)
                people = sum(cargo.get(group) or 0 for group in PEOPLE)
                name = f"{UNIT_NOUNS[unit.kind]} {unit.before.id}"
                deaths.append((dead, [label, name, people, cargo.get("food", 0)]))

        if not deaths:
            reason = "" if self._result.rules.needs_food else ", because no food is needed"
            scope = "" if self._selected.selected_from is None else " in the selected sectors"
            self.write_heading(f"Nobody starves{scope}{reason}")
            return
        self.write_heading(f"Starvation: {count(sum(dead for dead, _ in deaths), 'death')}")
        rows = [[*row, dead] for dead, row in sorted(deaths, key=lambda one: -one[0])]
        self._write_table(["Sector", "", "People", "Food", "Deaths"], rows, 2)
        if any(map(self._is_selected, events.deaths)):
            self.write_text("For the moves that prevent it, use warroom empire feed.")

    def write_production(self) -> None:
        result = self._result
        outputs = [output for output in result.events.outputs if self._is_selected(output.sector)]
        if not outputs:
            self.write_heading("No sector produces anything")
            return
        idle = sum(output.amount == 0 for output in outputs)
        self.write_heading(f"Production: {count(len(outputs), 'producer')}, {idle:,} idle")
        outputs.sort(key=lambda one: (one.amount > 0, self._before.coordinates[one.sector]))
        rows: list[list[Value]] = [
            [
                self._before.label(output.sector),
                result.name_after(output.sector),
                amount_made(output),
                limit_words(result, output),
            ]
            for output in outputs
        ]
        self._write_table(["Sector", "", "Makes", "Limit"], rows, 4)

    def write_treasury(self, before: Nation, after: Nation) -> None:
        events = self._result.events
        self.write_heading(f"Treasury: {dollars(after.money)}, from {dollars(before.money)}")
        rows: list[list[Value]] = [
            [name.capitalize(), dollars(nearest(events.accounts[account]))]
            for account, name in ACCOUNT_NAMES.items()
            if nearest(events.accounts.get(account, 0)) != 0
        ]
        self._write_table(["Change", dollars(after.money - before.money)], rows, 1)
        if not events.are_goods_moved:
            self.write_text("The country is broke, so nothing is delivered or distributed.")

    def write_levels(self, before: Nation, after: Nation) -> None:
        self.write_heading("Levels")
        rows: list[list[Value]] = [
            [level.capitalize(), f"{getattr(before, level):.2f}", f"{getattr(after, level):.2f}"]
            for level in LEVELS
        ]
        self._write_table(["", "Now", "After"], rows, 1)

    def write_building(self) -> None:
        result, before = self._result, self._before
        rows: list[list[Value]] = []
        for sector in filter(self._is_selected, before.sorted_indexes()):
            if before.coordinates[sector] not in result.after.index_at:
                continue
            old = f"{before.value(sector, 'efficiency')}% {before.designation_name(sector)}"
            new = f"{result.value_after(sector, 'efficiency')}% {result.name_after(sector)}"
            if old != new:
                rows.append([before.label(sector), old, new])
        if rows:
            self.write_heading("Building")
            self._write_table(["Sector", "Now", "After"], rows, 3)
        if abandoned := list(filter(self._is_selected, result.events.abandoned)):
            self.write_heading("Lost for lack of civilians or military")
            self.write_text(series(map(before.label, abandoned)))

    def write_units(self) -> None:
        rows: list[list[Value]] = []
        units = zip(
            self._before.extras.all_units(), self._result.after.extras.all_units(), strict=True
        )
        for (kind, old), (_, new) in units:
            if old.efficiency != new.efficiency and old.coordinates in self._selected.units_at:
                name = f"{UNIT_NOUNS[kind]} {old.id}"
                rows.append([name, old.type, f"{old.efficiency}%", f"{new.efficiency}%"])
        if rows:
            self.write_heading("Units")
            self._write_table(["Unit", "Type", "Now", "After"], rows, 2)
        if unpaid := len(self._result.events.unmaintained):
            self.write_text(f"There is no money for the upkeep of {count(unpaid, 'unit')}.")
