"""What changed between two positions, by player."""

import textwrap
from collections.abc import Iterator

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.globalwar.position import Country, Position
from warroom.interfaces.presenter import Difference
from warroom.text.words import series


def _armies(*states: Country) -> str:
    return "armies " + " to ".join("?" if one.armies is None else str(one.armies) for one in states)


def _is_only_revealed(was: Country, now: Country) -> bool:
    """A longer log or a data file shows more, and that is no change."""
    return was.owner in (None, now.owner) and was.armies in (None, now.armies)


def _lines(
    changes: list[tuple[Country, Country]], player: int | None, later: Position
) -> Iterator[str]:
    name = later._roster.name
    for was, now in changes:
        if was.owner and now.owner == player != was.owner and player:
            yield f"Gained {now.name} from {name(was.owner)} ({_armies(was, now)})."
    for was, now in changes:
        if was.owner == player != now.owner and player:
            yield f"Lost {now.name} to {name(now.owner)} ({_armies(was, now)})."
    for was, now in changes:
        if was.owner in (None, player) and now.owner == player:
            yield f"{now.name}: {_armies(was, now)}."


def difference(earlier: Position, later: Position) -> Difference:
    pairs = zip(earlier.countries, later.countries, strict=True)
    changes = [
        (was, now) for was, now in pairs if (was.owner, was.armies) != (now.owner, now.armies)
    ]
    revealed = [now.name for was, now in changes if _is_only_revealed(was, now)]
    sure = [pair for pair in changes if not _is_only_revealed(*pair)]
    canvas = Canvas()
    canvas.add_line(Span(f"From {earlier._moment()} to {later._moment()}", HEADING))
    for player in (*sorted({*earlier.players, *later.players}), None):
        lines = list(_lines(sure, player, later))
        if lines:
            canvas.add_line()
            if player:
                before, after = (p._holding(player).in_figures() for p in (earlier, later))
                totals = f": countries {before[0]} to {after[0]}, armies {before[1]} to {after[1]}"
                canvas.add_line(Span(later._roster.name(player), HEADING), totals)
            else:
                canvas.add_line(Span("Owner unknown", HEADING))
        for line in lines:
            canvas.add_line(f"  {line}")
    closing = [] if sure else ["Nothing is known to have changed."]
    if revealed:
        closing += textwrap.wrap(
            f"Not fully known before, so perhaps the same: {series(revealed)}", 78
        )
    if later.winner and not earlier.winner:
        closing.append(later._roster.victory(later.winner))
    for line in [""] * bool(closing) + closing:
        canvas.add_line(line)
    countries = [
        {
            "number": now.number,
            "name": now.name,
            "owner": {"from": was.owner, "to": now.owner},
            "armies": {"from": was.armies, "to": now.armies},
        }
        for was, now in changes
    ]
    data = {"game": "globalwar", "from": earlier.turn, "to": later.turn, "countries": countries}
    return Difference(canvas, data)
