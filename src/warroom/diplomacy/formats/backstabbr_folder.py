"""Finding the games in a folder of Backstabbr's season files or saved pages."""

import os
import re
from collections.abc import Iterable

from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.formats.recognisers import is_backstabbr_page
from warroom.inputs.files import open_source
from warroom.inputs.source import Source

# `1901_spring.json` or `Copy of game7 1901 Fall (1).json.gz`. One game's files share a prefix.
_SEASON_FILE = (
    r"(?i)(?:copy of )?(?P<prefix>.*?)[ _-]*\d{4}[ _-]?(?:spring|fall|autumn|winter)"
    r"\W*(?:copy|\d)?\W*\.json(?:\.gz)?"
)
_KEY_OF_A_WHOLE_GAME = r'"(?:phases|game)"\s*:'


def _holds_whole_game(path: str) -> bool:
    """True if the file holds a whole game, even when it is named like a season."""
    try:
        return re.search(_KEY_OF_A_WHOLE_GAME, open_source(path).text) is not None
    except WarroomError:
        return False


def is_page_name(path: str) -> bool:
    """True if a file is named like a web page."""
    return re.search(r"(?i)\.x?html?(?:\.gz)?$", path) is not None


def _game_of_page(path: str) -> str | None:
    """The name of a page's game, which may be empty. It is None if this is some other page."""
    try:
        source = open_source(path)
    except WarroomError:
        return None
    if not is_backstabbr_page(source):
        return None
    # Most folders have no such page, so its reader is imported late.
    from warroom.diplomacy.formats.backstabbr_page import game_name

    return game_name(source)


def _shortest_first(prefix: str) -> tuple[int, str]:
    """A sort key that puts game 10 after game 9."""
    return len(prefix), prefix


def find_games(folder: str, names: Iterable[str]) -> list[Source]:
    """A source for each game whose seasons are among these files of a folder.

    A folder's only game is named after the folder, and each of several games after its prefix or
    the title of its pages.
    """
    seasons: dict[str, list[str]] = {}
    pages: dict[str, list[str]] = {}
    for name in sorted(names):
        if name.startswith("."):
            continue
        season_file = re.fullmatch(_SEASON_FILE, name)
        path = os.path.join(folder, name)
        if season_file and not _holds_whole_game(path):
            seasons.setdefault(season_file["prefix"], []).append(path)
        elif is_page_name(name) and (title := _game_of_page(path)) is not None:
            pages.setdefault(title, []).append(path)

    games = []
    is_only_game = len(seasons) + len(pages) == 1
    for paths_by_name in (seasons, pages):
        for name in sorted(paths_by_name, key=_shortest_first):
            file = folder if is_only_game else os.path.join(folder, name.replace(os.sep, " "))
            games.append(Source(file, b"", parts=tuple(paths_by_name[name])))
    return games
