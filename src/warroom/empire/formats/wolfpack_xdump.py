"""A Wolfpack capture's `xdump sect` tables alone. It is read so only when that is asked for."""

from warroom.empire.game import Game
from warroom.empire.wolfpack import reading
from warroom.inputs.source import Source


def recognise(source: Source) -> bool:
    return False


def read(source: Source) -> Game:
    return reading.read(source, ["sect"])
