"""Collecting the figures of one game, and giving them as data for CSV and JSON."""

from collections import Counter
from typing import Any

from warroom.canvas.tables import Table, Value
from warroom.globalwar.model import dice
from warroom.globalwar.model.position import PlayerTotals
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.tallies import Tally, count_tallies


class GameFigures:
    """All the figures that `warroom stats` reports for one game.

    Attributes:
        last: The last position.
        turns: The campaign number of each position.
        totals: Each player's countries and armies in each position.
        campaigns_holding: For a continent's name and a player, after how many campaigns they held
            it.
        tallies: What each player did. It is empty if the game has no log.
        commendations_held: How many each player has in hand. Only a data file says.
    """

    def __init__(self, game: Game) -> None:
        self.last = game[-1]
        self.turns: list[int | None] = []
        self.totals: dict[int, list[PlayerTotals]] = {p: [] for p in self.last.roster.players}
        self.campaigns_holding: Counter[tuple[str, int]] = Counter()
        for position in game:
            self.turns.append(position.turn)
            for player, history in self.totals.items():
                history.append(position.totals(player))
            if position.turn:
                self.campaigns_holding.update(position.continent_owners().items())

        self.tallies = count_tallies(game) if game.log else {}
        self.commendations_held: dict[int, int] = {}
        # A data file that is behind the log may have old numbers.
        if game.used_data and not (game.log and game.reconstruction.events_ahead):
            for seat in game.used_data.seats:
                self.commendations_held[seat.player] = sum(seat.commendations)

    def team_totals(self, team: tuple[int, int]) -> PlayerTotals:
        """The countries and armies of two partners in the last position."""
        one, other = (self.last.totals(player) for player in team)
        return PlayerTotals(
            one.countries + other.countries,
            one.armies + other.armies,
            one.countries_are_exact and other.countries_are_exact,
            one.armies_are_exact and other.armies_are_exact,
        )

    def team_tally(self, team: tuple[int, int]) -> Tally | None:
        """What two partners did between them, or None if the game has no log."""
        if not self.tallies:
            return None
        one, other = (self.tallies[player] for player in team)
        return one + other

    @property
    def teams(self) -> list[tuple[int, int]]:
        """The pairs of partners that are known."""
        roster = self.last.roster
        return [team for team in roster.teams or () if set(team) <= set(roster.players)]


def _exact_totals(totals: PlayerTotals) -> dict[str, int | None]:
    """A player's countries and armies, with None for a total that is only a minimum."""
    return {
        "countries": totals.countries if totals.countries_are_exact else None,
        "armies": totals.armies if totals.armies_are_exact else None,
    }


def _tally_columns(tally: Tally) -> dict[str, Value]:
    return {
        "campaigns": tally.campaigns,
        "battles": tally.battles,
        "conquests": tally.conquests,
        "kills": tally.kills,
        "losses": tally.losses,
        "luck": round(tally.luck, 2),
        "uncounted": tally.uncounted,
        "eliminations": tally.eliminations,
        "continents_taken": tally.continents_taken,
        "sets_cashed": tally.sets_cashed,
        "set_armies": tally.set_armies,
        "commendations_captured": tally.commendations_captured,
        "dropped_connections": tally.dropped_connections,
    }


def _later_columns(tally: Tally) -> dict[str, Value]:
    """The columns that come last, so that the others keep their places in a spreadsheet."""
    per_campaign = tally.deployed_per_campaign
    return {
        "attack_luck": round(tally.attack_luck, 2),
        "defence_luck": round(tally.defence_luck, 2),
        "deployed": tally.deployed,
        "deployed_per_campaign": None if per_campaign is None else round(per_campaign, 2),
    }


def player_table(figures: GameFigures) -> Table:
    """A row for each player. Without a log, the columns that count events are empty."""
    columns = ["player", "name", "partner", "fate", "countries", "armies"]
    columns += [*_tally_columns(Tally()), "commendations_held", *_later_columns(Tally())]

    roster = figures.last.roster
    rows = []
    for player, name in roster.players.items():
        row: dict[str, Value] = {"player": player, "name": name, "partner": roster.partner(player)}
        row.update(_exact_totals(figures.totals[player][-1]))
        row["commendations_held"] = figures.commendations_held.get(player)
        if tally := figures.tallies.get(player):
            row["fate"] = tally.fate
            row.update(_tally_columns(tally) | _later_columns(tally))
        rows.append([row.get(column) for column in columns])
    return Table(columns, rows)


def _history(figures: GameFigures) -> list[dict[str, Any]]:
    """Each player's totals in each position."""
    history = []
    for index, turn in enumerate(figures.turns):
        for player, all_totals in figures.totals.items():
            totals = all_totals[index]
            history.append(
                {
                    "turn": turn,
                    "player": player,
                    **_exact_totals(totals),
                    "known_countries": totals.countries,
                    "known_armies": totals.armies,
                }
            )
    return history


def _fights(figures: GameFigures) -> list[dict[str, Any]]:
    """The battles and kills of each player against each opponent that they fought."""
    fights = []
    for player, tally in figures.tallies.items():
        for opponent in figures.tallies:
            if opponent in tally.kills_against:
                fights.append(
                    {
                        "player": player,
                        "opponent": opponent,
                        "battles": tally.battles_against[opponent],
                        "kills": tally.kills_against[opponent],
                    }
                )
    return fights


def _teams(figures: GameFigures) -> list[dict[str, Any]]:
    """The totals of each team that is known."""
    teams = []
    for team in figures.teams:
        totals: dict[str, Any] = {"players": list(team), **_exact_totals(figures.team_totals(team))}
        if tally := figures.team_tally(team):
            totals |= _tally_columns(tally) | _later_columns(tally)
        teams.append(totals)
    return teams


def details(figures: GameFigures) -> dict[str, Any]:
    """The keys that JSON has besides the table of players."""
    return {
        "history": _history(figures),
        "fights": _fights(figures),
        "continents": [
            {"continent": continent, "player": player, "campaigns": campaigns}
            for (continent, player), campaigns in sorted(figures.campaigns_holding.items())
        ],
        "teams": _teams(figures),
        "assumptions": [*figures.last.roster.assumptions, dice.ASSUMPTION],
    }
