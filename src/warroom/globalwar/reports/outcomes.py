"""How a game has gone for each player: who won, who left, and who put whom out."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, TypeAlias

from warroom.globalwar.events import Campaign, Elimination, Surrender, Unreadable, begins_campaign
from warroom.globalwar.reconstruction.game import Game

Fate: TypeAlias = Literal["won", "eliminated", "surrendered"]


@dataclass
class Outcome:
    """A player's `fate`, which is None while they play on, and how many others they eliminated."""

    fate: Fate | None = None
    eliminations: int = 0


def outcomes(game: Game) -> dict[int, Outcome]:
    """The outcome for each player. Without a log, only the winners are known."""
    last = game[-1]
    # The key None collects the campaigns whose player is unknown.
    by_player: dict[int | None, Outcome] = defaultdict(Outcome)
    mover = None
    for event in game.events:
        if type(event) is Campaign:
            mover = event.player
        elif type(event) is Unreadable and begins_campaign(event):
            mover = None
        elif type(event) is Surrender:
            by_player[event.player].fate = "surrendered"
        elif type(event) is Elimination:
            loser = by_player[event.player]
            # Do not count a repeated line, or one that the last position contradicts.
            if loser.fate is None and event.player not in last.owners:
                loser.fate = "eliminated"
                by_player[mover].eliminations += 1

    if last.winner:
        for winner in last.roster.side(last.winner):
            by_player[winner].fate = "won"
    return {player: by_player[player] for player in last.roster.players}
