"""Ranking the players of many games, in a table that fits a BBS bulletin."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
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


# Finding the players' names


def _known_values_agree(some: Sequence[int | None], others: Sequence[int | None]) -> bool:
    for one, other in zip(some, others, strict=True):
        if one is not None and other is not None and one != other:
            return False
    return True


def _positions_agree(of_log: Position, of_data: Position) -> bool:
    """True if a data file agrees with everything in a log that is not merely assumed."""
    if not set(of_log.roster.players) <= set(of_data.roster.players):
        return False
    log_has_teams = of_log.roster.teams is not None
    data_has_teams = of_data.roster.teams is not None
    # A log that does not show its teams yet is assumed to have none, and its owners may be wrong.
    owners_are_assumed = data_has_teams and not log_has_teams
    if not owners_are_assumed and not _known_values_agree(of_log.owners, of_data.owners):
        return False
    # In a team game, counts depend on an assumption about trades.
    return log_has_teams or _known_values_agree(of_log.armies, of_data.armies)


def _stem(file: str) -> str:
    """A path without its extension, which a log and its data file have in common."""
    path = PurePath(file.lower().removesuffix(".gz"))
    return str(path.parent / path.stem)


def _player_names(last: Position, data_positions: Sequence[Position]) -> Mapping[int, str | None]:
    """The names for a log: its own, or else those of the first data file that agrees with it."""
    for position in (last, *data_positions):
        if any(position.roster.players.values()) and _positions_agree(last, position):
            return position.roster.players
    return last.roster.players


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
        self._first_spellings: dict[str, str] = {}
        self._tallies: dict[str, list[Tally]] = {}

    def add_game(
        self, last: Position, tallies: Mapping[int, Tally], names: Mapping[int, str | None]
    ) -> None:
        """Count one game. A player with no name is known by their number."""
        self.games += 1
        if last.winner is not None:
            self.finished_games += 1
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


def _notes(standings: Sequence[_Standing], nameless_games: int) -> list[str]:
    notes = [
        "Ranked by games won, then players put out, then kills less losses.",
        LUCK_NOTE,
        dice.ASSUMPTION,
    ]
    if any(standing.uncounted for standing in standings):
        notes.append("A + marks a count that the logs leave incomplete.")
    if nameless_games:
        games = count(nameless_games, "game")
        notes.append(f"Players go by seat in {games} with hidden names or no data file that fits.")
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
    for line in (*rows, "", *_notes(standings, results.nameless_games)):
        canvas.add_line(line)
    return canvas


def league(entries: Sequence[tuple[str, LeagueEntry]]) -> Statistics | None:
    """The league table for some files and their entries. None if fewer than two are logs."""
    # A log has no names, so it takes them from a data file with the same stem.
    data_positions: dict[str, list[Position]] = {}
    for file, entry in entries:
        if entry.tallies is None:
            data_positions.setdefault(_stem(file), []).append(entry.last)

    results = _League()
    for file, entry in entries:
        if entry.tallies is not None:
            names = _player_names(entry.last, data_positions.get(_stem(file), []))
            results.add_game(entry.last, entry.tallies, names)
    if results.games < 2:
        return None

    standings = results.standings()
    columns = ["rank", *_Standing._fields] if standings else []
    rows: list[list[Value]] = [[rank, *standing] for rank, standing in enumerate(standings, 1)]
    return Statistics(_bulletin(results, standings), Table(columns, rows))
