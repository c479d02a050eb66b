"""Keeping finished games, which the game itself deletes within a week.

A copy is warroom's own JSON record, so it has the log and the names but never a password. Its file
is named like `WAR03_1992-02-04_1a2b3c4d.json`: the game's name, its first day and a checksum.
"""

import os
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import WarroomError
from warroom.globalwar import tokens
from warroom.globalwar.bulletin.folder import NamedGame, file_names
from warroom.globalwar.events import COUNTRIES, Blank, Campaign, Comment, Unreadable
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


def _has_same_campaigns(copy: Game, game: Game) -> bool:
    """True if two logs have the same campaigns, or the game's was cut short and has the first."""
    campaigns = _campaign_lines(game)
    if campaigns and not game.is_over:
        return campaigns == _campaign_lines(copy)[: len(campaigns)]
    return campaigns == _campaign_lines(copy) and copy[-1].winner == game[-1].winner


def _has_same_last_turns(copy: Game, game: Game) -> bool:
    """True if two data files have the same players, who last played at the same moments."""
    if copy.used_data is None or game.used_data is None:
        return False
    seats = game.used_data.seats
    return seats == copy.used_data.seats and any(seat.last_turn for seat in seats)


def _is_same_game(copy: Game, game: Game) -> bool:
    """True if two records under one name are of one game.

    Either may lack one of the two files, or have a damaged line.
    """
    if game.used_data and not game.is_over:
        return False
    if copy.log and game.log:
        if _has_same_campaigns(copy, game):
            return True
        # Positions that are mostly unknown could agree by chance.
        if max(copy[-1].armies.count(None), game[-1].armies.count(None)) > COUNTRIES // 2:
            return False
    elif _has_same_last_turns(copy, game):
        return True
    # No two games end with the same armies everywhere.
    return game.is_over and copy[-1].agrees_with(game[-1])


class _Fullness(NamedTuple):
    """How much a record of a game can tell a league. The first field matters most."""

    is_over: bool
    has_winner: bool
    has_names: bool
    has_log: bool
    minus_errors: int
    moves: int


def _fullness(game: Game) -> _Fullness:
    last = game[-1]
    return _Fullness(
        is_over=game.is_over,
        has_winner=last.winner is not None,
        has_names=any(last.roster.players.values()),
        has_log=game.log is not None,
        minus_errors=-len(errors(game.check())),
        moves=sum(not isinstance(one, Blank | Comment | Unreadable) for one in game.events),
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

    def _find(self, name: str, game: Game) -> str | None:
        for path, copy in self.copies.items():
            if copy.name == name and copy.game and _is_same_game(copy.game, game):
                return path
        return None

    def keep(self, named: NamedGame) -> NamedGame:
        """Copy a game if it is finished, and return the fullest record that there is of it."""
        name, game = named.name, named.game
        if game is None:
            return named
        path = self._find(name, game)
        copy = self.copies.pop(path).game if path else None
        if copy and _fullness(copy) > _fullness(game):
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
                game = reader.read(open_source(path))
                archive.copies[path] = NamedGame(match["name"].upper(), game)
            except WarroomError as error:
                archive.diagnostics += error.diagnostics
    return archive
