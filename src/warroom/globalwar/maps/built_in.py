"""The built-in world, as it was traced from the maps in the `boards` folder."""

from functools import cache

from warroom.asciimap.picture import Picture
from warroom.asciimap.traced import read_traced, traced_picture
from warroom.globalwar.model.board import WORLD, Board, BoardCountry


@cache
def world() -> Board:
    """The board that the game is played on, unless `--board` gives another."""
    fields = read_traced("globalwar", WORLD)
    countries = tuple(
        BoardCountry(number, code, name, continent, tuple(spellings))
        for number, code, name, continent, spellings in fields["countries"]
    )
    borders = frozenset(map(tuple, fields["borders"]))
    return Board(countries, borders, traced_picture(fields), WORLD)


@cache
def picture(style: str) -> Picture:
    """The layout of the world in the `compact` or the `glance` style."""
    return traced_picture(read_traced("globalwar", f"{WORLD}-{style}"))
