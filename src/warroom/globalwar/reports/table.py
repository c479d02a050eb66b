"""A record as rows for a spreadsheet."""

from typing import get_args

from msgspec.structs import asdict

from warroom.canvas.tables import Table, Value
from warroom.globalwar import events as e
from warroom.globalwar.game import Game
from warroom.globalwar.position import Country

_FIELDS = tuple(
    dict.fromkeys(name for kind in get_args(e.AnyEvent) for name in kind.__struct_fields__[1:])
)


def table(game: Game) -> Table:
    """A log's events, with a column for each field that any has; or else the countries."""
    if game._log is None:
        held = [[position.turn, *country] for position in game for country in position.countries]
        return Table(["turn", *Country._fields], held)
    rows: list[list[Value]] = []
    for turn, events in enumerate(game._campaigns):
        mover = game._player_of(turn)
        for event in events:
            fields = asdict(event)
            if isinstance(event, e.Surrender):
                fields["countries"] = ", ".join(f"{c} with {n}" for c, n in event.countries)
            kind = type(event).__name__.lower()
            rows.append([event.line, turn, mover, event.token, kind, *map(fields.get, _FIELDS)])
    return Table(["line", "turn", "mover", "token", "type", *_FIELDS], rows)
