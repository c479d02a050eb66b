"""A game's counts and orders as tables."""

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.orders import parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.reports.story import results_of
from warroom.interfaces.presenter import Statistics


def _year_ends(game: Game) -> dict[int | None, Position]:
    """The last that is known of each year. A Spring opens with the last year's final counts."""
    ends: dict[int | None, Position] = {}
    year = None
    for position in game:
        phase = position.phase
        year = year if phase.year is None else phase.year
        opens_year = year is not None and (phase.season, phase.kind) == ("Spring", "Movement")
        ends[year - 1 if year is not None and opens_year else year] = position
    return ends


def statistics(game: Game) -> Statistics:
    ends, powers = _year_ends(game), game.board.powers
    rows: list[list[Value]] = []
    for year, position in ends.items():
        for power in powers:
            units, centers = position.counts(power)
            rows.append([game.id, year, position.phase, power, centers, units])
    canvas = Canvas()
    for title, which in (("Centres", 1), ("Units", 0)):
        chart = [
            [year, position.phase, *(position.counts(power)[which] for power in powers)]
            for year, position in ends.items()
        ]
        head, *lines = aligned_lines(Table([title, "As of", *map(str.title, powers)], chart), 2)
        if title == "Units":
            canvas.add_line()
        canvas.add_line(Span(head, HEADING))
        for line in lines:
            canvas.add_line(line)
    return Statistics(canvas, Table(["id", "year", "phase", "power", "centers", "units"], rows))


def orders_table(game: Game) -> Table:
    """A result is what the record says: it is empty for a success, or if none is recorded."""
    rows = [
        [
            game.id,
            turn.position.phase,
            power,
            text,
            ", ".join(results_of(turn, parse_order(power, text))),
        ]
        for turn in game.turns
        for power, orders in turn.orders.items()
        for text in orders or ()
    ]
    return Table(["id", "phase", "power", "order", "result"], rows)
