"""Tables about a game: each power's centres and units by year, and every order."""

from collections.abc import Sequence

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.diplomacy.audit import read_recorded_order
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.reports.recorded_results import recorded_results
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.validity import without_unknown_coasts
from warroom.interfaces.presenter import Statistics


def statistics(game: Game) -> Statistics:
    """Count each power's centres and units at the end of each year, for `warroom stats`."""
    powers = game.board.powers
    center_rows: list[list[Value]] = []
    unit_rows: list[list[Value]] = []
    data_rows: list[list[Value]] = []
    for year, position in _last_position_of_each_year(game).items():
        counts = {power: position.counts(power) for power in powers}
        center_rows.append([year, position.phase, *(counts[power].centers for power in powers)])
        unit_rows.append([year, position.phase, *(counts[power].units for power in powers)])
        for power in powers:
            own = counts[power]
            data_rows.append([game.id, year, position.phase, power, own.centers, own.units])

    canvas = Canvas()
    _add_chart(canvas, "Centres", powers, center_rows)
    canvas.add_line()
    _add_chart(canvas, "Units", powers, unit_rows)
    data = Table(["id", "year", "phase", "power", "centers", "units"], data_rows)
    return Statistics(canvas, data)


def _last_position_of_each_year(game: Game) -> dict[int | None, Position]:
    """The position that has the latest counts for each year.

    A Spring movement phase counts for the year before, because it opens with that year's final
    counts. The end of the game counts for the year of the position before it, or for None if the
    record has no such position.
    """
    positions: dict[int | None, Position] = {}
    latest_year = None
    for position in game:
        phase = position.phase
        if phase.year is None:
            positions[latest_year] = position
            continue
        latest_year = phase.year
        if phase.is_movement and phase.season == "Spring":
            positions[latest_year - 1] = position
        else:
            positions[latest_year] = position
    return positions


def _add_chart(canvas: Canvas, title: str, powers: Sequence[str], rows: list[list[Value]]) -> None:
    """Write a table in which each row has a year, a phase, and a number for each power."""
    columns = [title, "As of", *(power.title() for power in powers)]
    heading, *lines = aligned_lines(Table(columns, rows), text_columns=2)
    canvas.add_line(Span(heading, HEADING))
    for line in lines:
        canvas.add_line(line)


def orders_table(game: Game) -> Table:
    """A row for each order in a game, with the result that the record gives it.

    The result is empty for a success, and also if the record has no results.
    """
    rows: list[list[Value]] = []
    for turn in game.turns:
        referee = Referee(without_unknown_coasts(turn.position))
        for power, texts in turn.orders.items():
            if texts is None:
                continue
            for text in texts:
                order = read_recorded_order(referee, power, text)
                results = recorded_results(turn, order) if order else []
                rows.append([game.id, turn.position.phase, power, text, ", ".join(results)])
    return Table(["id", "phase", "power", "order", "result"], rows)
