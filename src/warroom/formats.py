"""The one table of games and their formats. A game's code is imported when it is first needed.

A format `x-y` is the module `formats.x_y` of its game's package. It has `recognise` and `read`,
which take a `Document` if the format is JSON and a `Source` if not, and it may have `write`.
"""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Option(NamedTuple):
    """A choice in how a game's records are read. One with no `metavar` is a flag."""

    name: str
    metavar: str | None
    help: str


class GameFormats(NamedTuple):
    """Formats are tried in this order. `samples` are in the package's `samples`, the demo first."""

    title: str
    json: tuple[str, ...]
    text: tuple[str, ...]
    written: tuple[str, ...]
    samples: tuple[str, ...]
    options: tuple[Option, ...] = ()


GAMES = {
    "diplomacy": GameFormats(
        title="Diplomacy",
        json=("json", "dipnet", "webdiplomacy", "backstabbr"),
        text=("judge", "ascii-map", "backstabbr", "board"),
        written=("json", "dipnet", "ascii-map"),
        samples=("diplomacy-game.json", "diplomacy-letter.txt"),
        options=(Option("rules", "EDITION", "datc, 1971, 1982, 2000, 2023 or webdiplomacy."),),
    ),
    "globalwar": GameFormats(
        title="Global War",
        json=("json",),
        text=("globalwar-log", "globalwar-dat", "ascii-map"),
        written=("json", "globalwar-log", "ascii-map"),
        samples=("globalwar-game.log", "globalwar-game.dat"),
        options=(
            Option("data", "FILE", "the data file that goes with the log."),
            Option("board", "FILE", "a map to use as the board."),
            Option("names", None, "show names that the game hides."),
        ),
    ),
    "empire": GameFormats(
        title="Empire",
        json=("json",),
        text=("wolfpack", "wolfpack-dump", "wolfpack-xdump", "amiga-dump"),
        written=("json", "amiga-dump"),
        samples=("empire-amiga.txt",),
        options=(
            Option("world", "SIZE", "the world's size, as 64 or 128x64."),
            Option("sectors", "SECTORS", "only these, as in -2:2,-1:2?eff>30."),
        ),
    ),
}

# Any record can be written as a table of its orders or events.
CSV = "csv"
JSON_FORMATS = tuple(dict.fromkeys(name for game in GAMES.values() for name in game.json))
_TEXT_FORMATS = (name for game in GAMES.values() for name in game.text)
READABLE = tuple(dict.fromkeys((*JSON_FORMATS, *_TEXT_FORMATS)))
# This format's reader decodes mail by itself.
MAILED = "judge"
# A game of this format is a file for each season. The group is what one game's names begin with.
FOLDER = "backstabbr"
PART = (
    r"(?i)(?:copy of )?(.*?)[ _-]*\d{4}[ _-]?(?:spring|fall|autumn|winter)"
    r"\W*(?:copy|\d)?\W*\.json(?:\.gz)?"
)
WRITABLE = (*dict.fromkeys(name for game in GAMES.values() for name in game.written), CSV)


def module(game: str, name: str) -> ModuleType:
    return import_module(f"warroom.{game}.formats.{name.replace('-', '_')}")


def readers(is_json: bool, only: str | None) -> Iterator[ModuleType]:
    # Text is offered to the first game last: its reader finds a map in almost any letter.
    for game, formats in GAMES.items() if is_json else reversed(GAMES.items()):
        for name in formats.json if is_json else formats.text:
            if only in (None, name):
                yield module(game, name)


def sample(game: str, name: str) -> bytes:
    return pkgutil.get_data(f"warroom.{game}", f"samples/{name}") or b""
