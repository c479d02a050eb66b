"""Global War: logs, data files, positions and odds."""

from warroom.globalwar import events
from warroom.globalwar.dice import Odds, odds
from warroom.globalwar.game import Game
from warroom.globalwar.position import Country, Position

__all__ = ["Country", "Game", "Odds", "Position", "events", "odds"]
