"""The report of `warroom stats`: a census, totals, and the trend over a game's positions."""

from collections.abc import Mapping, Sequence

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.empire.model.fields import long_name, short_name
from warroom.empire.model.game import Game
from warroom.empire.model.position import Position
from warroom.empire.reports.country_statistics import country_details, country_tables
from warroom.empire.reports.totals import Totals, position_totals, totals_by, totals_by_country
from warroom.interfaces.presenter import Statistics
from warroom.text.characters import printable

_MOST_SECTORS_IN_CENSUS = 500
_CENSUS_FIELDS = {
    "amiga": (
        "efficiency", "mobility", "civilians", "military", "shells", "guns", "planes", "ore",
        "bars", "production", "iron", "gold",
    ),
    "wolfpack": (
        "efficiency", "mobility", "civilians", "military", "uw", "food", "shells", "guns", "ore",
        "dust", "bars", "oil", "lcm", "hcm",
    ),
}  # fmt: skip
# The totals that the tables of designations, countries and the trend show.
_MAIN_TOTALS = ("sectors", "efficiency", "civilians", "military", "shells", "guns", "ore", "bars")
_POWER_NOTES = {
    "amiga": "Power leaves out money and ships, which a dump does not hold.",
    "wolfpack": "Power is that of the commodities alone, at the usual values, before technology.",
}


def statistics(game: Game) -> Statistics:
    """The statistics of a game's last position, and the totals of each of its positions."""
    last = game[-1]
    history = [position_totals(position) for position in game]
    designations = totals_by(last, "designation")
    countries = _strongest_first(totals_by_country(last))
    assumptions = list(last.setup.assumptions.values())
    power_note = _POWER_NOTES[last.dialect.name]

    canvas = Canvas()
    _write_lines(canvas, last.title, *assumptions)
    _write_census(canvas, last)
    if last.sector_count or not last.extras.summary():
        _write_commodities(canvas, history[-1])
        _write_designations(canvas, last, designations)
    for table, text_columns in country_tables(last):
        _write_table(canvas, table, text_columns=text_columns)
    if countries:
        by_label = {str(owner): totals for owner, totals in countries.items()}
        _write_totals(canvas, "Country", by_label, (*_MAIN_TOTALS, "power"))
        _write_lines(canvas, power_note)
    if len(game) > 1:
        _write_trend(canvas, game, history)

    details = {
        "designations": [
            {"designation": designation, **totals.as_dict()}
            for designation, totals in designations.items()
        ],
        "countries": [{"owner": owner, **totals.as_dict()} for owner, totals in countries.items()],
        "assumptions": [*assumptions, power_note],
        **country_details(last),
    }
    return Statistics(canvas, _history_table(game, history), details)


def _strongest_first(countries: Mapping[int, Totals]) -> dict[int, Totals]:
    owners = sorted(countries, key=lambda owner: countries[owner].power or 0, reverse=True)
    return {owner: countries[owner] for owner in owners}


def _history_table(game: Game, history: Sequence[Totals]) -> Table:
    """The totals of each position, for CSV and JSON."""
    rows: list[list[Value]] = []
    for number, (position, totals) in enumerate(zip(game, history, strict=True), 1):
        rows.append([number, position.iso_time, *totals.as_dict().values()])
    return Table(["position", "time", *history[0].as_dict()], rows)


def _write_lines(canvas: Canvas, *lines: str) -> None:
    for line in lines:
        canvas.add_line(printable(line))


def _write_table(canvas: Canvas, table: Table, gap: int = 2, text_columns: int = 1) -> None:
    heading, *lines = aligned_lines(table, text_columns, gap)
    canvas.add_line()
    canvas.add_line(Span(heading, HEADING))
    _write_lines(canvas, *lines)


def _write_census(canvas: Canvas, position: Position) -> None:
    """Write a line for each sector, except those that are known to have no owner."""
    owners = position.field_values("owner")
    indexes = [index for index in position.sorted_indexes() if owners[index] != 0]
    if not indexes:
        return
    if len(indexes) > _MOST_SECTORS_IN_CENSUS:
        canvas.add_line()
        canvas.add_line("For a census of so many sectors, use --sectors, or convert --to csv.")
        return

    fields = [field for field in _CENSUS_FIELDS[position.dialect.name] if field in position.fields]
    headings = [short_name(field) for field in fields]
    if position.is_deity and "owner" in position.fields:
        fields.insert(0, "owner")
        headings.insert(0, "own")

    rows = []
    for index in indexes:
        designation = position.value(index, "designation") or "?"
        values = [position.value(index, field) for field in fields]
        rows.append([f"{position.label(index):>7} {designation}", *values])
    _write_table(canvas, Table(["Census", *headings], rows), gap=1)


def _write_commodities(canvas: Canvas, totals: Totals) -> None:
    rows = [(long_name(commodity), total) for commodity, total in totals.commodities.items()]
    _write_table(canvas, Table(["Commodity", "Total"], rows))


def _write_designations(
    canvas: Canvas, position: Position, designations: Mapping[str | None, Totals]
) -> None:
    by_label = {}
    for designation, totals in designations.items():
        if designation is None:
            by_label["? unknown"] = totals
        else:
            name = position.setup.designations.get(designation, "unknown")
            by_label[f"{designation} {name}"] = totals
    _write_totals(canvas, "Designation", by_label, _MAIN_TOTALS)


def _write_trend(canvas: Canvas, game: Game, history: Sequence[Totals]) -> None:
    by_label = {}
    for number, (position, totals) in enumerate(zip(game, history, strict=True), 1):
        label = f"{number} {position.time:%Y-%m-%d %H:%M}" if position.time else str(number)
        by_label[label] = totals
    _write_totals(canvas, "Trend", by_label, _MAIN_TOTALS)


def _write_totals(
    canvas: Canvas, title: str, by_label: Mapping[str, Totals], names: Sequence[str]
) -> None:
    """Write a table with a line for each label, and a column for each of the named totals."""
    rows = []
    for label, totals in by_label.items():
        values = totals.as_dict()
        rows.append([label, *(_rounded(values[name]) for name in names)])
    _write_table(canvas, Table([title, *map(short_name, names)], rows))


def _rounded(value: Value) -> Value:
    return round(value) if isinstance(value, float) else value
