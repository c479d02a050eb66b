"""The built-in world. It is a data file that is its own picture."""

import pkgutil
from functools import cache

from warroom.asciimap.picture import Picture
from warroom.globalwar.board import WORLD, Board
from warroom.globalwar.maps.transcript import Transcript, maps_in


def _transcript(file: str) -> Transcript:
    lines = (pkgutil.get_data(__name__, file) or b"").decode("ascii").splitlines()
    (found_map,), _ = maps_in(file, lines)
    return Transcript(found_map)


@cache
def world() -> Board:
    return _transcript("world.txt").board((), WORLD)


@cache
def picture(style: str) -> Picture:
    """How the world is laid out in the `compact` or the `glance` style."""
    return _transcript(f"world-{style}.txt").picture()
