"""The built-in world, which is read from the maps in the `boards` folder."""

import pkgutil
from functools import cache

from warroom.asciimap.picture import Picture
from warroom.globalwar.maps.decode_boxes import DecodedMap, find_world_maps
from warroom.globalwar.maps.to_board import read_countries_and_borders
from warroom.globalwar.model.board import WORLD, Board


def _decode(file: str) -> DecodedMap:
    data = pkgutil.get_data("warroom.globalwar", f"boards/{file}")
    assert data is not None
    (found_map,), _ = find_world_maps(file, data.decode("ascii").splitlines())
    return DecodedMap(found_map)


@cache
def world() -> Board:
    """The board that the game is played on, unless `--board` gives another."""
    return read_countries_and_borders(_decode("world.txt"), defaults=(), name=WORLD)


@cache
def picture(style: str) -> Picture:
    """The layout of the world in the `compact` or the `glance` style."""
    return _decode(f"world-{style}.txt").picture()
