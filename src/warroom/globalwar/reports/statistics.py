"""The report that `warroom stats` prints for one game."""

import textwrap
from collections.abc import Mapping, Sequence

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.model import dice
from warroom.globalwar.model.position import with_plus
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.chart import OVERLAP, chart
from warroom.globalwar.reports.figures import GameFigures, details, player_table
from warroom.globalwar.reports.league import LUCK_NOTE, NAME_WIDTH, LeagueEntry, league
from warroom.globalwar.reports.sentences import LINE_WIDTH, introduction
from warroom.interfaces.presenter import Statistics
from warroom.text.words import count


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
        header, *lines = aligned_lines(Table([title, *columns], rows))
        self.canvas.add_line()
        self.canvas.add_line(Span(header, HEADING))
        self._add_lines(*lines)

    def add_introduction(self) -> None:
        """Say which moment this is, and what kind of game."""
        self._add_lines(f"Global War, after {self._figures.last.moment}.")
        for sentence in introduction(self._roster):
            self._add_lines(*textwrap.wrap(sentence, LINE_WIDTH))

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

    def add_charts(self) -> None:
        """Add the charts of countries and of armies over time."""
        countries, armies = {}, {}
        is_exact = True
        for player, history in self._figures.totals.items():
            countries[player] = [totals.countries for totals in history]
            armies[player] = [totals.armies for totals in history]
            if not all(totals.armies_are_exact for totals in history):
                is_exact = False

        self.canvas.add_line()
        self.canvas.add(chart("Countries", countries))
        self.canvas.add_line()
        self.canvas.add(chart("Armies", armies))
        self._add_lines(
            f"A mark is a player's number, or {OVERLAP} for several. Figures round up to a row."
        )
        if not is_exact:
            self._add_lines("Only what is known is counted, here and wherever a figure has a +.")

    def add_fighting(self) -> None:
        """Add a table of each player's battles, casualties and luck."""
        tallies = self._figures.tallies
        rows: dict[int, list[Value]] = {}
        for player, tally in tallies.items():
            is_exact = tally.uncounted == 0
            rows[player] = [
                tally.battles,
                tally.conquests,
                tally.eliminations,
                with_plus(tally.kills, is_exact),
                with_plus(tally.losses, is_exact),
                f"{tally.luck:+z.1f}",
            ]
        self._add_table("Fighting", ["Attacks", "Won", "Put out", "Kills", "Losses", "Luck"], rows)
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
        self._add_table("Commendations", ["Sets cashed", "For armies", "Captured", "In hand"], rows)


def statistics(game: Game) -> Statistics:
    """The statistics of one game, as text and as data, with its entry for a league."""
    figures = GameFigures(game)
    report = _Report(figures)
    report.add_introduction()
    if figures.last.roster.players:
        report.add_standings()
    if figures.tallies and len(game) > 1:
        report.add_charts()
        report.add_fighting()
        report.add_opponents()
        report.add_continents()
        report.add_commendations()
    entry = LeagueEntry(figures.last, figures.tallies if game.log else None)
    return Statistics(report.canvas, player_table(figures), details(figures), entry, league)
