"""A game as rows for a spreadsheet."""

from typing import get_args

from msgspec.structs import asdict

from warroom.canvas.tables import Table, Value
from warroom.globalwar.events import AnyEvent, Surrender
from warroom.globalwar.model.position import Country
from warroom.globalwar.reconstruction.game import Game


def _event_fields() -> list[str]:
    """The name of every field that any event has, once each, except the line number."""
    names: list[str] = []
    for kind in get_args(AnyEvent):
        names += [name for name in kind.__struct_fields__ if name != "line"]
    return list(dict.fromkeys(names))


def _event_table(game: Game) -> Table:
    fields = _event_fields()
    rows: list[list[Value]] = []
    for turn, campaign in enumerate(game.campaigns):
        mover = game.player_of(turn)
        for event in campaign:
            values = asdict(event)
            if isinstance(event, Surrender):
                countries = [f"{country} with {armies}" for country, armies in event.countries]
                values["countries"] = ", ".join(countries)
            kind = type(event).__name__.lower()
            rows.append([event.line, turn, mover, event.token, kind, *map(values.get, fields)])
    return Table(["line", "turn", "mover", "token", "type", *fields], rows)


def _country_table(game: Game) -> Table:
    rows: list[list[Value]] = []
    for position in game:
        rows += [[position.turn, *country] for country in position.countries]
    return Table(["turn", *Country._fields], rows)


def table(game: Game) -> Table:
    """A row for each event of a log. Without a log, a row for each country of each position."""
    if game.log:
        return _event_table(game)
    return _country_table(game)
