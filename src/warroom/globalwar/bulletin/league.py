"""The bulletin's league, which ranks the players by points."""

from collections.abc import Sequence
from dataclasses import dataclass

from warroom.canvas.tables import Table, Value
from warroom.globalwar.bulletin.summary import Summary
from warroom.globalwar.reports.league import hidden_games_note
from warroom.text.words import count

_POINTS_FOR_A_WIN = 3
_POINTS_FOR_AN_ELIMINATION = 1
_RULE = (
    f"Points: {_POINTS_FOR_A_WIN} for a win, also to a partner, "
    f"and {_POINTS_FOR_AN_ELIMINATION} for each elimination (put out).",
    "Equal points are ranked by wins. A surrender is not an elimination.",
)


@dataclass
class _Standing:
    """One player's totals. `playing` counts the running games that they are still in."""

    name: str
    games: int = 0
    playing: int = 0
    won: int = 0
    eliminations: int = 0

    @property
    def points(self) -> int:
        return self.won * _POINTS_FOR_A_WIN + self.eliminations * _POINTS_FOR_AN_ELIMINATION

    @property
    def score(self) -> tuple[int, int]:
        return self.points, self.won


class League:
    """The standings after some games. Names that differ only in case or spacing are one player."""

    def __init__(self, summaries: Sequence[Summary]) -> None:
        begun = [summary for summary in summaries if summary.state != "waiting"]
        self._counted = [one for one in begun if any(one.roster.players.values())]
        self._hidden = sum(1 for summary in begun if summary.game.hides_names)
        self._nameless = len(begun) - len(self._counted) - self._hidden

    @property
    def scope(self) -> str:
        """What is counted, such as `20 games, 7 of them won`."""
        won = sum(1 for summary in self._counted if summary.state == "won")
        return f"{count(len(self._counted), 'game')}, {won:,} of them won"

    def _standings(self) -> list[_Standing]:
        standings: dict[str, _Standing] = {}
        for summary in self._counted:
            for player, outcome in summary.outcomes.items():
                name = " ".join((summary.roster.players[player] or "").split())
                if not name:
                    continue
                standing = standings.setdefault(name.casefold(), _Standing(name))
                standing.games += 1
                standing.eliminations += outcome.eliminations
                if outcome.fate == "won":
                    standing.won += 1
                elif summary.state == "running" and not summary.fate(player):
                    standing.playing += 1
        by_name = [standings[name] for name in sorted(standings)]
        return sorted(by_name, key=lambda standing: standing.score, reverse=True)

    def table(self) -> Table:
        """A row for each player, the best first. Players who tie have the same rank."""
        rows: list[list[Value]] = []
        rank_by_score: dict[tuple[int, int], int] = {}
        for place, one in enumerate(self._standings(), 1):
            rank = rank_by_score.setdefault(one.score, place)
            rows.append(
                [rank, one.name, one.points, one.won, one.eliminations, one.games, one.playing]
            )
        return Table(["Rank", "Player", "Points", "Won", "Put out", "Games", "Playing"], rows)

    def notes(self) -> list[str]:
        """The rule, and what is left out."""
        notes = list(_RULE)
        if self._hidden:
            notes.append(hidden_games_note(self._hidden))
        if self._nameless:
            games = count(self._nameless, "game")
            notes.append(f"Not counted: {games} with no usable data file for the names.")
        if logless := sum(1 for summary in self._counted if summary.game.log is None):
            games = count(logless, "game")
            notes.append(f"Eliminations are unknown in {games} with no usable log.")
        return notes
