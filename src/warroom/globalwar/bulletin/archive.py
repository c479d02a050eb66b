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
from warroom.globalwar.bulletin.duplicates import completeness, is_same_game
from warroom.globalwar.bulletin.folder import NamedGame, file_names
from warroom.globalwar.formats import json
from warroom.globalwar.formats.table import FORMATS
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.files import open_source
from warroom.inputs.reading import GameReader
from warroom.text.dates import find_date

_COPY_NAME = re.compile(
    r"(?P<name>[^.].*?)(?:_[-0-9a-z]+_[0-9a-f]{8})?\.json(?:\.gz)?", re.IGNORECASE
)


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

    def _take_copy(self, name: str, game: Game) -> tuple[str, Game] | None:
        """Remove the copy of a game from `copies`, and return its path and its record."""
        for path, copy in self.copies.items():
            if copy.name == name and copy.game and is_same_game(copy.game, game):
                del self.copies[path]
                return path, copy.game
        return None

    def add_copy(self, path: str, name: str, game: Game) -> None:
        """Add a file of the folder. Of two copies of one game, the more complete is used."""
        other_path, other = self._take_copy(name, game) or (path, None)
        if other and completeness(other) > completeness(game):
            path, game = other_path, other
        self.copies[path] = NamedGame(name, game)

    def keep(self, named: NamedGame) -> NamedGame:
        """Copy a game if it is finished, and return the most complete record of it."""
        name, game = named.name, named.game
        if game is None or (game.used_data and not game.is_over):
            # A game that its data file shows to be unfinished has no copy.
            return named
        path, copy = self._take_copy(name, game) or (None, None)
        if copy and completeness(copy) > completeness(game):
            return named._replace(game=copy)
        if not game.is_over:
            return named
        record = json.write(game)
        if copy is None or json.write(copy) != record:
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
                archive.add_copy(path, match["name"].upper(), reader.read(open_source(path)))
            except WarroomError as error:
                archive.diagnostics += error.diagnostics
    return archive
