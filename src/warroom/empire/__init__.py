"""Empire: the sector dumps of Amiga Empire and of Wolfpack."""

from warroom.empire.game import Game
from warroom.empire.position import Position
from warroom.empire.sector import AmigaSector, Delivery, Exchange, Sector, WolfpackSector

__all__ = ["AmigaSector", "Delivery", "Exchange", "Game", "Position", "Sector", "WolfpackSector"]
