"""Finding the games in a folder of Backstabbr's season files, by the names of the files."""

import os
import re
from collections.abc import Iterable

from warroom.diagnostics.errors import WarroomError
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


def _shortest_first(prefix: str) -> tuple[int, str]:
    """A sort key that puts game 10 after game 9."""
    return len(prefix), prefix


def find_games(folder: str, names: Iterable[str]) -> list[Source]:
    """A source for each game whose seasons are among these files of a folder.

    A folder's only game is named after the folder, and each of several games after its prefix.
    """
    paths_by_prefix: dict[str, list[str]] = {}
    for name in sorted(names):
        season_file = re.fullmatch(_SEASON_FILE, name)
        path = os.path.join(folder, name)
        if season_file and not name.startswith(".") and not _holds_whole_game(path):
            paths_by_prefix.setdefault(season_file["prefix"], []).append(path)

    games = []
    for prefix in sorted(paths_by_prefix, key=_shortest_first):
        game_name = folder if len(paths_by_prefix) == 1 else os.path.join(folder, prefix)
        games.append(Source(game_name, b"", parts=tuple(paths_by_prefix[prefix])))
    return games
