"""Keeping finished games, which the game itself deletes within a week.

A copy is warroom's own JSON record, so it has the log and the names but never a password. Its file
is named like `WAR03_1992-02-04_1a2b3c4d.json`: the game's name, its first day and a checksum.
"""

import os
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.globalwar import tokens
from warroom.globalwar.bulletin.folder import NamedGame, file_names
from warroom.globalwar.events import Campaign
from warroom.globalwar.formats import json
from warroom.globalwar.formats.table import FORMATS
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.files import open_source
from warroom.inputs.reading import GameReader
from warroom.text.dates import find_date

_COPY_NAME = re.compile(
    r"(?P<name>[^.].*?)(?:_[-0-9a-z]+_[0-9a-f]{8})?\.json(?:\.gz)?", re.IGNORECASE
)


def _campaign_lines(game: Game) -> list[str]:
    """The `B` lines of a log. Their players and dates tell one game from another."""
    return [tokens.write_line(event) for event in game.events if type(event) is Campaign]


def _is_same_game(copy: Game, game: Game) -> bool:
    """True if two records under one name are of one game. Either may have lost a file by now."""
    if game.used_data and not game[-1].winner:
        return False
    if copy.log and game.log:
        # A log that was cut short has only the first campaigns, and no winner.
        campaigns = _campaign_lines(game)
        if campaigns and not game[-1].winner:
            return campaigns == _campaign_lines(copy)[: len(campaigns)]
        return campaigns == _campaign_lines(copy) and copy[-1].winner == game[-1].winner
    # One record is a data file alone. No two games end with the same armies everywhere.
    return game[-1].winner is not None and copy[-1].agrees_with(game[-1])


def _fullness(game: Game) -> tuple[bool, bool, bool]:
    """A sort key for the records of one game, by how much they can tell a league."""
    last = game[-1]
    return last.winner is not None, any(last.roster.players.values()), game.log is not None


def _file_name(name: str, game: Game, record: str) -> str:
    date = find_date(game.log.date_line) if game.log else None
    day = f"{date:%Y-%m-%d}" if date else "undated"
    return f"{name}_{day}_{zlib.crc32(record.encode()):08x}.json"


@dataclass
class Archive:
    """The games in an archive folder.

    `copies` has each game by the path of its file. `new_files` has the text of the files that
    must still be written, and `diagnostics` has the problems with those that could not be read.
    """

    folder: str
    copies: dict[str, NamedGame] = field(default_factory=dict)
    new_files: dict[str, str] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def _find(self, name: str, game: Game) -> str | None:
        for path, copy in self.copies.items():
            if copy.name == name and copy.game and _is_same_game(copy.game, game):
                return path
        return None

    def keep(self, named: NamedGame) -> NamedGame:
        """Copy a game if it is finished, and return the fullest record that there is of it."""
        name, game, _ = named
        if game is None:
            return named
        path = self._find(name, game)
        copy = self.copies.pop(path).game if path else None
        if copy and _fullness(copy) >= _fullness(game):
            return named._replace(game=copy)
        if game[-1].winner:
            record = json.write(game)
            path = path or os.path.join(self.folder, _file_name(name, game, record))
            self.new_files[path] = record
        return named

    @property
    def deleted_games(self) -> Sequence[NamedGame]:
        """The copies that have not been matched to a game by `keep`."""
        return list(self.copies.values())


def open_archive(folder: str) -> Archive:
    """Read an archive, whose folder is made if there is none yet."""
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        message = f"cannot make the archive's folder: {error.strerror}"
        raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, file=folder)) from error

    archive = Archive(folder)
    reader = GameReader([FORMATS], "json")
    for file in file_names(folder):
        if match := _COPY_NAME.fullmatch(file):
            path = os.path.join(folder, file)
            try:
                archive.copies[path] = NamedGame(match["name"], reader.read(open_source(path)))
            except WarroomError as error:
                archive.diagnostics += error.diagnostics
    return archive
