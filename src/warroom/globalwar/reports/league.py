"""The players of many games, ranked in a table that fits a BBS bulletin."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.globalwar import dice
from warroom.globalwar.position import Position
from warroom.globalwar.reports.tallies import Tally
from warroom.interfaces.presenter import Statistics
from warroom.text.characters import to_ascii
from warroom.text.words import count

LUCK = "Luck is kills less those that average dice make in the same rolls."
NAME_WIDTH = 20
_WIDTH = 79
_SUMS = ("eliminations", "kills", "losses", "luck", "uncounted", "dropped_connections")


class Entry(NamedTuple):
    """A record's last position. Only a log has `tallies`."""

    last: Position
    tallies: Mapping[int, Tally] | None


def _agree(log: Position, data: Position) -> bool:
    """On all that the log does not merely assume, as it does about hidden teams and trades."""
    pairs: list[tuple[int | None, int | None]] = []
    if log.teams is not None or data.teams is None:
        pairs += zip(log._owners, data._owners, strict=True)
    if log.teams is None:
        pairs += zip(log._armies, data._armies, strict=True)
    return set(log.players) <= set(data.players) and all(None in p or p[0] == p[1] for p in pairs)


def _stem(file: str) -> str:
    path = PurePath(file.lower().removesuffix(".gz"))
    return str(path.parent / path.stem)


def _names(
    file: str, last: Position, lenders: Mapping[str, list[Position]]
) -> Mapping[int, str | None]:
    """A log has no names, but a data file beside it lends them if the two agree."""
    named = (data for data in (last, *lenders.get(_stem(file), ())) if any(data.players.values()))
    return next((data for data in named if _agree(last, data)), last).players


def _row(name: str, games: Sequence[Tally]) -> dict[str, Value]:
    fates = [tally.fate for tally in games]
    out = fates.count("eliminated") + fates.count("surrendered")
    sums = {key: round(sum(getattr(tally, key) for tally in games), 2) for key in _SUMS}
    return {"name": name, "games": len(games), "won": fates.count("won"), "lost": out, **sums}


def league(entries: Sequence[tuple[str, Entry]]) -> Statistics | None:
    logs = [
        (file, entry.last, entry.tallies) for file, entry in entries if entry.tallies is not None
    ]
    if len(logs) < 2:
        return None
    lenders: dict[str, list[Position]] = {}
    for file, entry in entries:
        if entry.tallies is None:
            lenders.setdefault(_stem(file), []).append(entry.last)
    players: dict[str, tuple[str, list[Tally]]] = {}
    nameless = 0
    for file, last, tallies in logs:
        names = _names(file, last, lenders)
        nameless += not any(names.values())
        for player, tally in tallies.items():
            name = " ".join((names.get(player) or f"Player {player}").split())
            players.setdefault(name.casefold(), (name, []))[1].append(tally)
    ranked = sorted(
        players.values(),
        key=lambda player: [-sum(map(score, player[1])) for score in _SCORES],
    )
    rows = [{"rank": rank, **_row(*player)} for rank, player in enumerate(ranked, 1)]
    finished = sum(last.winner is not None for _, last, _ in logs)
    canvas = _bulletin(rows, f"{count(len(logs), 'game')}, {finished:,} of them finished", nameless)
    return Statistics(
        canvas, Table(list(rows[0]) if rows else [], [[*row.values()] for row in rows])
    )


_SCORES: Sequence[Callable[[Tally], int]] = (
    lambda tally: tally.fate == "won",
    lambda tally: tally.eliminations,
    lambda tally: tally.kills - tally.losses,
)


def _bulletin(rows: Sequence[Mapping[str, Value]], games: str, nameless: int) -> Canvas:
    def lines(name_width: int) -> list[str]:
        cells: list[list[Value]] = [
            [
                f"{row['rank']:>{len(str(len(rows)))}} {to_ascii(str(row['name']))[:name_width]}",
                *(row[key] for key in ("games", "won", "lost", "eliminations")),
                *(f"{row[key]}{'+' * bool(row['uncounted'])}" for key in ("kills", "losses")),
                f"{row['luck']:+z.1f}",
                row["dropped_connections"],
            ]
            for row in rows
        ]
        columns = ["Player", "Games", "Won", "Lost", "Put out", "Kills", "Losses", "Luck", "Drops"]
        return aligned_lines(Table(columns, cells))

    head, *table = lines(NAME_WIDTH - max(len(lines(NAME_WIDTH)[0]) - _WIDTH, 0))
    canvas = Canvas()
    canvas.add_line(Span("Global War league", HEADING), f": {games}")
    canvas.add_line()
    canvas.add_line(Span(head, HEADING))
    notes = ["Ranked by games won, then players put out, then kills less losses."]
    notes += [LUCK, dice.ASSUMPTION]
    if any(row["uncounted"] for row in rows):
        notes.append("A + marks a count that the logs leave incomplete.")
    if nameless:
        some = count(nameless, "game")
        notes.append(f"Players go by seat in {some} with hidden names or no data file that fits.")
    for line in (*table, "", *notes):
        canvas.add_line(line)
    return canvas
