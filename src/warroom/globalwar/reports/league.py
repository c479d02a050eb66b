"""Ranking the players of many games, in a table that fits a BBS bulletin."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.globalwar.model import dice
from warroom.globalwar.model.position import Position, with_plus
from warroom.globalwar.reports.tallies import Tally
from warroom.interfaces.presenter import Statistics
from warroom.text.characters import to_ascii
from warroom.text.words import count

LUCK_NOTE = "Luck is kills less those that average dice make in the same rolls."
NAME_WIDTH = 20
_BULLETIN_WIDTH = 79


class LeagueEntry(NamedTuple):
    """What a league needs from one record. `tallies` is None unless the record has a log."""

    last: Position
    tallies: Mapping[int, Tally] | None
    hides_names: bool


class _Standing(NamedTuple):
    """One player's totals over all their games. The fields are the columns of JSON and CSV."""

    name: str
    games: int
    won: int
    lost: int
    eliminations: int
    kills: int
    losses: int
    luck: float
    uncounted: int
    dropped_connections: int


# Ranking


def _standing(name: str, tallies: Sequence[Tally]) -> _Standing:
    fates = [tally.fate for tally in tallies]
    return _Standing(
        name=name,
        games=len(tallies),
        won=fates.count("won"),
        lost=fates.count("eliminated") + fates.count("surrendered"),
        eliminations=sum(tally.eliminations for tally in tallies),
        kills=sum(tally.kills for tally in tallies),
        losses=sum(tally.losses for tally in tallies),
        luck=round(sum(tally.luck for tally in tallies), 2),
        uncounted=sum(tally.uncounted for tally in tallies),
        dropped_connections=sum(tally.dropped_connections for tally in tallies),
    )


def _score(standing: _Standing) -> tuple[int, int, int]:
    return standing.won, standing.eliminations, standing.kills - standing.losses


class _League:
    """The results of many logs, by player. Names that differ only in case are one player."""

    def __init__(self) -> None:
        self.games = 0
        self.finished_games = 0
        self.nameless_games = 0
        self.hidden_games = 0
        self._first_spellings: dict[str, str] = {}
        self._tallies: dict[str, list[Tally]] = {}

    def add_game(self, last: Position, tallies: Mapping[int, Tally], hides_names: bool) -> None:
        """Count one game. A player with no name is known by their number."""
        self.games += 1
        if last.winner is not None:
            self.finished_games += 1
        if hides_names:
            self.hidden_games += 1
            return
        names = last.roster.players
        if not any(names.values()):
            self.nameless_games += 1
        for player, tally in tallies.items():
            name = names.get(player) or f"Player {player}"
            name = " ".join(name.split())
            name = self._first_spellings.setdefault(name.casefold(), name)
            self._tallies.setdefault(name, []).append(tally)

    def standings(self) -> list[_Standing]:
        """Each player's totals, with the best player first."""
        standings = [_standing(name, tallies) for name, tallies in self._tallies.items()]
        return sorted(standings, key=_score, reverse=True)


# Writing


def _table_lines(standings: Sequence[_Standing], name_width: int) -> list[str]:
    rank_width = len(str(len(standings)))
    rows: list[list[Value]] = []
    for rank, standing in enumerate(standings, 1):
        is_exact = standing.uncounted == 0
        rows.append(
            [
                f"{rank:>{rank_width}} {to_ascii(standing.name)[:name_width]}",
                standing.games,
                standing.won,
                standing.lost,
                standing.eliminations,
                with_plus(standing.kills, is_exact),
                with_plus(standing.losses, is_exact),
                f"{standing.luck:+z.1f}",
                standing.dropped_connections,
            ]
        )
    columns = ["Player", "Games", "Won", "Lost", "Put out", "Kills", "Losses", "Luck", "Drops"]
    return aligned_lines(Table(columns, rows))


def hidden_games_note(games: int) -> str:
    """The sentence that says why some games are not in a league."""
    return f"Not counted until the game ends: {count(games, 'game')} with hidden names."


def _notes(standings: Sequence[_Standing], results: _League) -> list[str]:
    notes = [
        "Ranked by games won, then players put out, then kills less losses.",
        LUCK_NOTE,
        dice.ASSUMPTION,
    ]
    if any(standing.uncounted for standing in standings):
        notes.append("A + marks a count that the logs leave incomplete.")
    if results.nameless_games:
        games = count(results.nameless_games, "game")
        notes.append(f"Players go by seat in {games} with no data file that fits.")
    if results.hidden_games:
        notes.append(hidden_games_note(results.hidden_games))
    return notes


def _bulletin(results: _League, standings: Sequence[_Standing]) -> Canvas:
    header, *rows = _table_lines(standings, NAME_WIDTH)
    excess = len(header) - _BULLETIN_WIDTH
    if excess > 0:
        header, *rows = _table_lines(standings, NAME_WIDTH - excess)

    games = f"{count(results.games, 'game')}, {results.finished_games:,} of them finished"
    canvas = Canvas()
    canvas.add_line(Span("Global War league", HEADING), f": {games}")
    canvas.add_line()
    canvas.add_line(Span(header, HEADING))
    for line in (*rows, "", *_notes(standings, results)):
        canvas.add_line(line)
    return canvas


def league(entries: Sequence[LeagueEntry]) -> Statistics | None:
    """The league table for some records. None if fewer than two are logs."""
    results = _League()
    for last, tallies, hides_names in entries:
        if tallies is not None:
            results.add_game(last, tallies, hides_names)
    if results.games < 2:
        return None

    standings = results.standings()
    columns = ["rank", *_Standing._fields] if standings else []
    rows: list[list[Value]] = [[rank, *standing] for rank, standing in enumerate(standings, 1)]
    return Statistics(_bulletin(results, standings), Table(columns, rows))
