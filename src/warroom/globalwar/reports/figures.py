"""One game's statistics."""

import textwrap
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.globalwar import dice
from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.game import Game
from warroom.globalwar.position import Holding, Position
from warroom.globalwar.reports.chart import OVERLAP, chart
from warroom.globalwar.reports.league import LUCK, NAME_WIDTH, Entry, league
from warroom.globalwar.reports.tallies import tallies_of
from warroom.interfaces.presenter import Statistics
from warroom.text.words import count

_COUNTS = (
    "campaigns", "battles", "conquests", "kills", "losses", "luck", "uncounted", "eliminations",
    "continents_taken", "sets_cashed", "set_armies", "commendations_captured",
    "dropped_connections",
)  # fmt: skip


class _Report:
    def __init__(self, game: Game) -> None:
        self.canvas, self.last = Canvas(), game[-1]
        self.tallies = tallies_of(game) if game._log else {}
        self.holdings: dict[int, list[Holding]] = {player: [] for player in self.last.players}
        self.held: Counter[tuple[str, int]] = Counter()
        self.turns: list[int | None] = []
        data = game._course.data if game._log else game._data
        self.in_hand = {seat.player: sum(seat.commendations) for seat in data.seats} if data else {}
        for position in game:
            self._count(position)

    def _count(self, position: Position) -> None:
        self.turns.append(position.turn)
        for player, holdings in self.holdings.items():
            holdings.append(position._holding(player))
        if position.turn:
            self.held.update(position._continents().items())

    def say(self, *lines: str) -> None:
        for line in lines:
            self.canvas.add_line(line)

    def table(
        self, title: str, columns: Sequence[str], row: Callable[[int], Sequence[Value]]
    ) -> None:
        name = self.last._roster.name
        rows = [
            [f"{p} {name(p)[:NAME_WIDTH]}" if self.last.players[p] else name(p), *row(p)]
            for p in self.holdings
        ]
        head, *lines = aligned_lines(Table([title, *columns], rows))
        self.canvas.add_line()
        self.canvas.add_line(Span(head, HEADING))
        self.say(*lines)

    def standings(self) -> None:
        def row(player: int) -> list[Value]:
            figures = self.holdings[player][-1].in_figures()
            tally = self.tallies.get(player)
            played: list[Value] = (
                [tally.campaigns, tally.dropped_connections, tally.fate or ""] if tally else []
            )
            return [*figures, *played]

        played = ["Campaigns", "Dropped calls", ""] if self.tallies else []
        self.table("Standing", ["Countries", "Armies", *played], row)

    def charts(self) -> None:
        for title, which in (("Countries", 0), ("Armies", 1)):
            series = {p: [holding[which] for holding in held] for p, held in self.holdings.items()}
            self.say("")
            self.canvas.add(chart(title, series))
        self.say(
            f"A mark is a player's number, or {OVERLAP} for several. Figures round up to a row."
        )
        if not all(h.armies_are_exact for held in self.holdings.values() for h in held):
            self.say("Only what is known is counted, here and wherever a figure has a +.")

    def fighting(self) -> None:
        tallies, players = self.tallies, list(self.tallies)

        def row(player: int) -> list[Value]:
            tally = tallies[player]
            more = "+" * bool(tally.uncounted)
            toll = f"{tally.kills}{more}", f"{tally.losses}{more}", f"{tally.luck:+z.1f}"
            return [tally.battles, tally.conquests, tally.eliminations, *toll]

        self.table("Fighting", ["Attacks", "Won", "Put out", "Kills", "Losses", "Luck"], row)
        self.say(LUCK, dice.ASSUMPTION)
        if uncounted := sum(tally.uncounted for tally in tallies.values()):
            battles = count((uncounted + 1) // 2, "battle")
            self.say(f"The attacker's losses are unknown in {battles}, which luck leaves out.")

        def against(player: int) -> list[Value]:
            tally = tallies[player]
            cells = {p: f"{tally.battles_against[p]}/{tally.kills_against[p]}" for p in players}
            return ["-" if cell == "0/0" else cell for cell in cells.values()]

        self.table("Attacks/kills", [f"on {player}" for player in players], against)

    def spoils(self) -> None:
        def held(player: int) -> list[Value]:
            return [self.held[continent, player] or "-" for continent in CONTINENTS]

        def commendations(player: int) -> list[Value]:
            tally = self.tallies[player]
            counts = tally.sets_cashed, tally.set_armies, tally.commendations_captured
            return [*counts, self.in_hand.get(player)]

        self.table(
            "Campaigns holding", [name.replace(". America", ".Am.") for name in CONTINENTS], held
        )
        self.table(
            "Commendations", ["Sets cashed", "For armies", "Captured", "In hand"], commendations
        )

    def rows(self) -> Table:
        rows: list[list[Value]] = []
        for player, name in self.last.players.items():
            tally = self.tallies.get(player)
            counts = [round(getattr(tally, key), 2) if tally else None for key in _COUNTS]
            partner, fate = self.last._roster.partner(player), tally.fate if tally else None
            figures = _exact(self.holdings[player][-1]).values()
            rows.append([player, name, partner, fate, *figures, *counts, self.in_hand.get(player)])
        columns = ["player", "name", "partner", "fate", "countries", "armies", *_COUNTS]
        return Table([*columns, "commendations_held"], rows)

    def details(self) -> dict[str, Any]:
        return {
            "history": [
                {
                    "turn": turn,
                    "player": player,
                    **_exact(held[index]),
                    "known_countries": held[index].countries,
                    "known_armies": held[index].armies,
                }
                for index, turn in enumerate(self.turns)
                for player, held in self.holdings.items()
            ],
            "fights": [
                {
                    "player": player,
                    "opponent": other,
                    "battles": tally.battles_against[other],
                    "kills": tally.kills_against[other],
                }
                for player, tally in self.tallies.items()
                for other in self.tallies
                if other in tally.kills_against
            ],
            "continents": [
                {"continent": continent, "player": player, "campaigns": campaigns}
                for (continent, player), campaigns in sorted(self.held.items())
            ],
            "assumptions": [*self.last._roster.assumptions, dice.ASSUMPTION],
        }


def _exact(holding: Holding) -> Mapping[str, int | None]:
    return {
        "countries": holding.countries if holding.countries_are_exact else None,
        "armies": holding.armies if holding.armies_are_exact else None,
    }


def statistics(game: Game) -> Statistics:
    report = _Report(game)
    last = report.last
    report.say(f"Global War, after {last._moment()}.")
    for sentence in last._roster.sentences():
        report.say(*textwrap.wrap(sentence, 78))
    if last.players:
        report.standings()
    if report.tallies and len(game) > 1:
        report.charts()
        report.fighting()
        report.spoils()
    entry = Entry(last, report.tallies if game._log else None)
    return Statistics(report.canvas, report.rows(), report.details(), entry, league)
