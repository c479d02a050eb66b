"""The table of Diplomacy's formats."""

import os
import re
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from warroom.diagnostics.errors import WarroomError
from warroom.inputs.files import open_source
from warroom.inputs.formats import FolderFormat, FormatTable, JsonFormat, TextFormat
from warroom.inputs.source import Source

if TYPE_CHECKING:
    from warroom.diplomacy.model.game import Game

# The group is what the names of one game's files begin with.
_SEASON_FILE = (
    r"(?i)(?:copy of )?(.*?)[ _-]*\d{4}[ _-]?(?:spring|fall|autumn|winter)"
    r"\W*(?:copy|\d)?\W*\.json(?:\.gz)?"
)


def _m(name: str) -> Any:
    return import_module(f"warroom.diplomacy.formats.{name}")


def _is_whole_game(path: str) -> bool:
    """True if the file holds a whole game, even when it is named like a season."""
    try:
        return re.search(r'"(?:phases|game)"\s*:', open_source(path).text) is not None
    except WarroomError:
        return False


def _find_games(folder: str, names: Iterable[str]) -> list[Source]:
    games: dict[str, list[str]] = {}
    for name in sorted(names):
        part, path = re.fullmatch(_SEASON_FILE, name), os.path.join(folder, name)
        if part and name[0] != "." and not _is_whole_game(path):
            games.setdefault(part[1], []).append(path)
    # Game 10 comes after game 9.
    starts = sorted(games, key=lambda start: (len(start), start))
    return [
        Source(os.path.join(folder, s) if games.keys() - {s} else folder, b"", parts=(*games[s],))
        for s in starts
    ]


def _is_season(value: object) -> bool:
    return isinstance(value, dict) and "orders" in value and bool({"sc", "territories"} & {*value})


def _json(name: str) -> "JsonFormat[Game]":
    return JsonFormat(name, lambda v: _m(name).recognise(v), lambda d: _m(name).read(d))


def _text(name: str, module: str) -> "TextFormat[Game]":
    return TextFormat(
        name,
        lambda s: _m(module).recognise(s),
        lambda s: _m(module).read(s),
        decodes_mail=name == "judge",
    )


FORMATS: "FormatTable[Game]" = FormatTable(
    game="diplomacy",
    title="Diplomacy",
    json=(
        _json("json"),
        _json("dipnet"),
        _json("webdiplomacy"),
        JsonFormat("backstabbr", _is_season, lambda d: _m("backstabbr").read(d)),
    ),
    text=(
        _text("judge", "judge"),
        _text("ascii-map", "ascii_map"),
        _text("backstabbr", "backstabbr_text"),
        _text("board", "board"),
    ),
    writers={
        "json": lambda g: _m("json").write(g),
        "dipnet": lambda g: _m("dipnet").write(g),
        "ascii-map": lambda g: _m("ascii_map").write(g),
    },
    folder=FolderFormat(
        "backstabbr",
        _find_games,
        lambda s: _m("backstabbr").read(s),
        "seasons such as 1901_spring.json",
    ),
)
