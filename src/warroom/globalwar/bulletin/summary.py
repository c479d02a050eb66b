"""What a bulletin says about one game."""

from datetime import datetime
from typing import NamedTuple

from warroom.globalwar import events
from warroom.globalwar.bulletin.folder import NamedGame
from warroom.globalwar.model.data_file import date_of
from warroom.globalwar.model.position import Position
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.outcomes import Outcome, outcomes
from warroom.text.dates import find_date
from warroom.text.words import count, series


class LastMove(NamedTuple):
    """The latest campaign. `actions` says what happened in it, and is empty if that is unknown."""

    player: int | None
    date: datetime | None
    has_time: bool = True
    actions: str = ""

    @property
    def day_text(self) -> str:
        """The day, such as `Jul 16, 1989`."""
        if self.date is None:
            return "date unknown"
        _, month, *_ = self.date.ctime().split()
        return f"{month} {self.date.day}, {self.date.year}"

    @property
    def date_text(self) -> str:
        """The date as the game writes it, such as `Sun Jul 16, 1989 10:42 pm`."""
        if self.date is None:
            return self.day_text
        weekday, *_ = self.date.ctime().split()
        text = f"{weekday} {self.day_text}"
        if not self.has_time:
            return text
        half = "am" if self.date.hour < 12 else "pm"
        return f"{text} {self.date.hour % 12 or 12}:{self.date:%M} {half}"


def _actions(game: Game, turn: int) -> str:
    """The main things that a campaign's player did, such as `took Peru and Brazil`."""
    campaign = game.campaigns[turn]
    roster = game.reconstruction.roster
    taken = [game.board[one.country].name for one in campaign if isinstance(one, events.Conquest)]
    attacked = [game.board[one.target].name for one in campaign if isinstance(one, events.Attack)]
    deployed = sum(one.armies for one in campaign if isinstance(one, events.Deployment))

    actions = []
    for event in campaign:
        if isinstance(event, events.Elimination):
            actions.append(f"put out {roster.name(event.player)}")
        elif isinstance(event, events.Surrender) and event.player == game.player_of(turn):
            actions.append(f"surrendered to {roster.name(event.victor)}")
        elif isinstance(event, events.Surrender):
            actions.append(f"{roster.name(event.player)} surrendered")
    if taken:
        actions.insert(0, f"took {series(taken, most=1 if actions else 3)}")
    elif attacked:
        actions.insert(0, f"attacked {series(dict.fromkeys(attacked), most=2)} in vain")
    elif deployed:
        actions.insert(0, f"deployed {count(deployed, 'army', 'armies')}")
    moves = [event for event in campaign if not isinstance(event, events.Blank | events.Comment)]
    if isinstance(moves[-1], events.Disconnection):
        actions.append("was cut off")
    return "; ".join(actions) or "made no attack"


def _last_move(game: Game) -> LastMove | None:
    """The latest campaign, or None if there has been none."""
    if game.log:
        turn = len(game) - 1
        if turn == 0:
            return None
        text = game.date_of(turn) or ""
        return LastMove(game.player_of(turn), find_date(text), ":" in text, _actions(game, turn))
    if game.data is None or game.data.is_waiting or not game.data.seats:
        return None
    latest = max(seat.last_turn for seat in game.data.seats)
    players = [seat.player for seat in game.data.seats if seat.last_turn == latest]
    return LastMove(players[0] if len(players) == 1 else None, date_of(latest))


def _sides(position: Position) -> list[list[int]]:
    """Each team that is known, and each other player alone."""
    sides = {tuple(position.roster.side(player)) for player in position.roster.players}
    return [list(side) for side in sorted(sides)]


def _leaders(position: Position) -> list[int]:
    """The winners, or else whoever has most countries and then most armies. Partners count as one.

    The list is empty if countries with unknown owners could change the answer.
    """
    if position.winner:
        return position.roster.side(position.winner)
    scores = {}
    for side in _sides(position):
        totals = [position.totals(player) for player in side]
        armies = sum(one.armies for one in totals) if None not in position.armies else 0
        scores[tuple(side)] = (sum(one.countries for one in totals), armies)
    if not scores:
        return []
    best, *others = sorted(scores.values(), reverse=True)
    unknown = position.owners.count(None)
    runner_up = others[0][0] if others else 0
    if unknown and best[0] <= runner_up + unknown:
        return []
    return [player for side, score in scores.items() if score == best for player in side]


class Summary:
    """One game that could be read.

    `leaders` are the winners of a game that is won. They are several if they are partners or tied.
    """

    def __init__(self, named: NamedGame, game: Game) -> None:
        self.name = named.name
        self.game = game
        self.is_damaged = named.is_damaged
        self._is_superseded = named.is_superseded
        self.position = game[-1]
        self.roster = self.position.roster
        self.leaders = _leaders(self.position)
        self.last_move = _last_move(game)
        self.outcomes: dict[int, Outcome] = outcomes(game)

    @property
    def state(self) -> str:
        """`waiting`, `running` or `won`, or `ended` if the game stopped with no known winner."""
        if self.roster.wanted:
            return "waiting"
        if self.position.winner:
            return "won"
        return "ended" if self.game.is_over or self._is_superseded else "running"

    @property
    def state_sentence(self) -> str:
        """The state with the number of campaigns, such as `Won, after 85 campaigns`."""
        if self.roster.waiting_sentence:
            return self.roster.waiting_sentence.removesuffix(".")
        sentence = self.state.capitalize()
        if self.position.turn:
            sentence += f", after {count(self.position.turn, 'campaign')}"
        return sentence

    @property
    def last_move_text(self) -> str:
        """When the last move was, and whose, such as `Sun Jul 16, 1989 10:42 pm, by Red`."""
        move = self.last_move
        if move is None:
            return "none yet"
        if move.player is None:
            return move.date_text
        return f"{move.date_text}, by {self.roster.name(move.player)}"

    @property
    def leader_title(self) -> str:
        """What the `leaders` are, such as `Winner` or `Leading team`."""
        if self.position.winner:
            return "Winners" if len(self.leaders) > 1 else "Winner"
        if len(self.leaders) < 2:
            return "Leader"
        return "Leading team" if self._has_one_leading_side else "Tied for the lead"

    @property
    def lead(self) -> str:
        """What a sole leader or leading team has, such as `, with 12 countries`, or nothing."""
        if self.position.winner or not self._has_one_leading_side:
            return ""
        countries = sum(self.position.totals(player).countries for player in self.leaders)
        at_least = "at least " if None in self.position.owners else ""
        return f", with {at_least}{count(countries, 'country', 'countries')}"

    @property
    def _has_one_leading_side(self) -> bool:
        return bool(self.leaders) and self.roster.side(self.leaders[0]) == self.leaders

    @property
    def remarks(self) -> list[str]:
        """A few words for each thing that a reader should know, such as `names hidden`."""
        remarks = []
        if self.is_damaged:
            remarks.append("files damaged")
        elif self.game.used_data is None:
            remarks.append("no data file")
        if self.game.hides_names:
            remarks.append("names hidden")
        if self.roster.teams:
            remarks.append(
                "teams " + " ".join(f"{one}+{other}" for one, other in self.roster.teams)
            )
        elif self.roster.teams is not None:
            remarks.append("team game")
        return remarks

    def fate(self, player: int) -> str:
        """`won` or `out`, or nothing for a player who is still playing."""
        fate = self.outcomes[player].fate
        if fate == "won":
            return fate
        totals = self.position.totals(player)
        return "out" if fate or (totals.countries_are_exact and not totals.countries) else ""
