"""The report that `warroom stats` prints for one game."""

import textwrap
from collections.abc import Mapping, Sequence

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.model import dice
from warroom.globalwar.model.position import with_plus
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.chart import OVERLAP, chart, evenly_spaced
from warroom.globalwar.reports.figures import GameFigures, details, player_table
from warroom.globalwar.reports.league import LUCK_NOTE, NAME_WIDTH, LeagueEntry, league
from warroom.globalwar.reports.sentences import LINE_WIDTH, introduction
from warroom.globalwar.reports.tallies import Tally
from warroom.interfaces.presenter import Statistics
from warroom.text.words import count, series

# A table that stands in for a chart has at most this many campaigns.
_MOST_SAMPLES = 7


def _luck(luck: float) -> str:
    return f"{luck:+z.1f}"


def _casualties(tally: Tally) -> list[Value]:
    is_exact = tally.uncounted == 0
    return [with_plus(tally.kills, is_exact), with_plus(tally.losses, is_exact)]


class _Report:
    """Writes the sections of the report on `canvas`."""

    def __init__(self, figures: GameFigures) -> None:
        self.canvas = Canvas()
        self._figures = figures
        self._roster = figures.last.roster

    def _add_lines(self, *lines: str) -> None:
        for line in lines:
            self.canvas.add_line(line)

    def _label(self, player: int) -> str:
        name = self._roster.name(player)
        if self._roster.players[player]:
            return f"{player} {name[:NAME_WIDTH]}"
        return name

    def _add_table(
        self, title: str, columns: Sequence[str], values_by_player: Mapping[int, Sequence[Value]]
    ) -> None:
        rows = [[self._label(player), *values] for player, values in values_by_player.items()]
        self._add_rows(title, columns, rows)

    def _add_rows(self, title: str, columns: Sequence[str], rows: list[list[Value]]) -> None:
        header, *lines = aligned_lines(Table([title, *columns], rows))
        self.canvas.add_line()
        self.canvas.add_line(Span(header, HEADING))
        self._add_lines(*lines)

    def add_introduction(self) -> None:
        """Say which moment this is, and what kind of game."""
        self._add_lines(f"Global War, after {self._figures.last.moment}.")
        for sentence in introduction(self._roster):
            self._add_lines(*textwrap.wrap(sentence, LINE_WIDTH))

    def add_signed_up(self) -> None:
        """List the players of a game that has not begun."""
        self._add_rows("Signed up", [], [[self._label(player)] for player in self._roster.players])

    def add_standings(self) -> None:
        """Add a table of what each player has at the end."""
        tallies = self._figures.tallies
        columns = ["Countries", "Armies"]
        if tallies:
            columns += ["Campaigns", "Dropped calls", ""]
        rows: dict[int, list[Value]] = {}
        for player, history in self._figures.totals.items():
            rows[player] = [history[-1].countries_text, history[-1].armies_text]
            if tally := tallies.get(player):
                rows[player] += [tally.campaigns, tally.dropped_connections, tally.fate or ""]
        self._add_table("Standing", columns, rows)

    def add_teams(self) -> None:
        """Add a table of the totals of each team that is known."""
        columns = ["Countries", "Armies"]
        if self._figures.tallies:
            columns += ["Deployed", "Won", "Put out", "Kills", "Losses", "Luck"]
        rows: list[list[Value]] = []
        for team in self._figures.teams:
            totals = self._figures.team_totals(team)
            row: list[Value] = [
                series(map(str, team)),
                totals.countries_text,
                totals.armies_text,
            ]
            if tally := self._figures.team_tally(team):
                row += [tally.deployed, tally.conquests, tally.eliminations]
                row += [*_casualties(tally), _luck(tally.luck)]
            rows.append(row)
        if rows:
            self._add_rows("Team", columns, rows)

    def _add_history(self, title: str, values_by_player: Mapping[int, list[int]]) -> bool:
        """Add a chart and return True, or else add a table of a few evenly spaced campaigns."""
        if drawn := chart(title, values_by_player):
            self.canvas.add_line()
            self.canvas.add(drawn)
            return True
        if any(map(any, values_by_player.values())):
            turns = evenly_spaced(range(len(self._figures.turns)), _MOST_SAMPLES)
            rows = {
                player: [values[turn] for turn in turns]
                for player, values in values_by_player.items()
            }
            self._add_table(f"{title} after campaign", [str(turn) for turn in turns], rows)
        return False

    def add_histories(self) -> None:
        """Add the countries and the armies of each player over time."""
        countries, armies = {}, {}
        is_exact = True
        for player, history in self._figures.totals.items():
            countries[player] = [totals.countries for totals in history]
            armies[player] = [totals.armies for totals in history]
            if not all(totals.armies_are_exact for totals in history):
                is_exact = False

        are_charts = [
            self._add_history("Countries", countries),
            self._add_history("Armies", armies),
        ]
        if any(are_charts):
            self._add_lines(
                f"A mark is a player's number, or {OVERLAP} for several. Figures round up to a row."
            )
        if not is_exact:
            self._add_lines("Only what is known is counted, here and wherever a figure has a +.")

    def add_deployments(self) -> None:
        """Add a table of the armies that each player deployed, if anybody did."""
        tallies = self._figures.tallies
        if not any(tally.deployed for tally in tallies.values()):
            return
        rows: dict[int, list[Value]] = {}
        for player, tally in tallies.items():
            average = tally.deployed_per_campaign
            rows[player] = [tally.deployed, "-" if average is None else f"{average:.1f}"]
        self._add_table("Armies deployed", ["In all", "Per campaign"], rows)

    def add_fighting(self) -> None:
        """Add tables of each player's battles and casualties, and of their luck."""
        tallies = self._figures.tallies
        fights: dict[int, list[Value]] = {}
        luck: dict[int, list[Value]] = {}
        for player, tally in tallies.items():
            fights[player] = [
                tally.battles,
                tally.conquests,
                tally.eliminations,
                *_casualties(tally),
            ]
            luck[player] = [_luck(tally.attack_luck), _luck(tally.defence_luck), _luck(tally.luck)]
        self._add_table("Fighting", ["Attacks", "Won", "Put out", "Kills", "Losses"], fights)
        if any(tally.luck or tally.attack_luck for tally in tallies.values()):
            self._add_table("Luck", ["In attack", "In defence", "In all"], luck)
            self._add_lines(LUCK_NOTE, dice.ASSUMPTION)

        uncounted = sum(tally.uncounted for tally in tallies.values())
        if uncounted:
            # Each such battle is in two players' tallies, or in one if its attacker is unknown.
            battles = count((uncounted + 1) // 2, "battle")
            self._add_lines(
                f"The attacker's losses are unknown in {battles}, which luck leaves out."
            )

    def add_opponents(self) -> None:
        """Add a table of each player's attacks on, and kills of, each other player."""
        tallies = self._figures.tallies
        rows: dict[int, list[Value]] = {}
        for player, tally in tallies.items():
            rows[player] = []
            for opponent in tallies:
                battles = tally.battles_against[opponent]
                kills = tally.kills_against[opponent]
                rows[player].append(f"{battles}/{kills}" if battles or kills else "-")
        self._add_table("Attacks/kills", [f"on {opponent}" for opponent in tallies], rows)

    def add_continents(self) -> None:
        """Add a table of how long each player held each continent."""
        rows: dict[int, list[Value]] = {}
        for player in self._roster.players:
            counts = [self._figures.campaigns_holding[name, player] for name in CONTINENTS]
            rows[player] = [campaigns if campaigns else "-" for campaigns in counts]
        short_names = [name.replace(". America", ".Am.") for name in CONTINENTS]
        self._add_table("Campaigns holding", short_names, rows)

    def add_commendations(self) -> None:
        """Add a table of the commendations that each player cashed, captured and still holds."""
        rows: dict[int, list[Value]] = {}
        for player, tally in self._figures.tallies.items():
            held = self._figures.commendations_held.get(player)
            rows[player] = [tally.sets_cashed, tally.set_armies, tally.commendations_captured, held]
        if any(map(any, rows.values())):
            columns = ["Sets cashed", "For armies", "Captured", "In hand"]
            self._add_table("Commendations", columns, rows)


def statistics(game: Game) -> Statistics:
    """The statistics of one game, as text and as data, with its entry for a league."""
    figures = GameFigures(game)
    report = _Report(figures)
    report.add_introduction()
    roster = figures.last.roster
    if roster.players and roster.wanted:
        report.add_signed_up()
    elif roster.players:
        report.add_standings()
        report.add_teams()
    if figures.tallies and len(game) > 1:
        report.add_histories()
        report.add_deployments()
        if any(tally.battles for tally in figures.tallies.values()):
            report.add_fighting()
            report.add_opponents()
        if figures.campaigns_holding:
            report.add_continents()
        report.add_commendations()
    entry = LeagueEntry(figures.last, figures.tallies if game.log else None, game.hides_names)
    companion = game.data_file_name if game.log and game.used_data else None
    return Statistics(
        report.canvas, player_table(figures), details(figures), entry, league, companion
    )
