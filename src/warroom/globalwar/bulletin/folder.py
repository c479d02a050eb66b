"""Reading the game's own folder, in which a game is a log and a data file with the same name."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import EmptyError, ReadError, UnrecognisedError, WarroomError
from warroom.globalwar.bulletin.duplicates import completeness, is_same_game
from warroom.globalwar.formats.extra_files import joined, open_data
from warroom.globalwar.formats.table import FORMATS
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.files import open_source
from warroom.inputs.loading import open_games
from warroom.inputs.reading import GameReader

_GAME_FILE = re.compile(r"(?P<name>[^.].*)\.(?P<kind>LOG|DAT|REC)(?:\.GZ)?")
# A file with such a name is meant to be a game's, whatever it holds.
_GAME_NAME = re.compile(r"WAR[0-9]+")
# White space, and what DOS ends or pads a file with.
_FILLER = b" \t\r\n\x1a\0"
# Asking for the format by name would read any text as a log, without recognising it first.
_LOG_READER = GameReader(
    [
        FORMATS._replace(
            json=(), text=tuple(one for one in FORMATS.text if one.name == "globalwar-log")
        )
    ]
)


class NamedGame(NamedTuple):
    """A game and the name of its files, such as `WAR03`.

    `game` is None if nothing could be read. `diagnostics` are all the problems with its files.
    A game `is_superseded` if a later one has taken its name.
    """

    name: str
    game: Game | None
    diagnostics: tuple[Diagnostic, ...] = ()
    is_superseded: bool = False

    @property
    def is_damaged(self) -> bool:
        """True if a file could not be read or used in full, or the log contradicts itself."""
        found = {diagnostic.code for diagnostic in self.diagnostics}
        return bool(errors(self.diagnostics)) or codes.LOG_HAS_CONTRADICTIONS in found


def file_names(folder: str) -> list[str]:
    """The names of the files in a folder, in order. Raises ReadError if it cannot be listed."""
    try:
        return sorted(entry.name for entry in os.scandir(folder) if entry.is_file())
    except OSError as error:
        message = f"cannot read the folder: {error.strerror}"
        raise ReadError(Diagnostic(codes.UNREADABLE_FILE, message, file=folder)) from error


def _in_natural_order(name: str) -> list[str]:
    """A sort key that puts WAR9 before WAR10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", name)]


def _files_by_name(folder: str) -> dict[str, dict[str, list[str]]]:
    """The paths of each game's files, by its name and then by their extension."""
    games: dict[str, dict[str, list[str]]] = {}
    for file in file_names(folder):
        if match := _GAME_FILE.fullmatch(file.upper()):
            files = games.setdefault(match["name"], {})
            files.setdefault(match["kind"], []).append(os.path.join(folder, file))
    return {name: games[name] for name in sorted(games, key=_in_natural_order)}


def _unrecognised(path: str, message: str) -> Diagnostic:
    remedy = "restore it from a backup, or remove it"
    return Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=path)


def _require_content(path: str) -> None:
    if not open_source(path).data.strip(_FILLER):
        raise EmptyError(_unrecognised(path, "the file is empty"))


def _without_repeats(games: Iterable[Game], path: str) -> list[Game]:
    """Each game of a log once, with a warning if it is there more often."""
    message = "a game is in this log more than once, and only its most complete copy is used"
    repeated = replace(warning(codes.REPEATED_GAME, message, "remove the others"), file=path)
    distinct: list[Game] = []
    for game in games:
        for index, earlier in enumerate(distinct):
            if is_same_game(earlier, game):
                best = max(game, distinct.pop(index), key=completeness)
                distinct.append(best.with_diagnostic(repeated))
                break
        else:
            distinct.append(game)
    return distinct


def _open_logs(path: str) -> list[Game]:
    """Each game in a log, oldest first."""
    try:
        return _without_repeats(map(_LOG_READER.read, open_games(path, [FORMATS])), path)
    except UnrecognisedError as error:
        raise UnrecognisedError(_unrecognised(path, "this is not a log")) from error


def _open_data(path: str) -> list[Game]:
    return [open_data(path)]


def _mismatch_diagnostics(together: Game, remedy: str) -> list[Diagnostic]:
    """The problems of a log and a data file that do not fit, with what the bulletin does then."""
    return [
        replace(one, help=remedy) if one.code == codes.DATA_FILE_MISMATCH else one
        for one in together.diagnostics
    ]


class _GameFiles:
    """The files that have one name. Those that cannot be read are reported in `_failures`."""

    def __init__(self, name: str, paths: dict[str, list[str]]) -> None:
        self._name = name
        self._paths = paths
        self._failures: list[WarroomError] = []

    def _read(self, kind: str, open_file: Callable[[str], list[Game]]) -> list[Game]:
        path, *others = self._paths.get(kind, [""])
        for other in others:
            message = f"this file has the same name as {os.path.basename(path)}, and is skipped"
            diagnostic = Diagnostic(codes.INVALID_REQUEST, message, "remove one", file=other)
            self._failures.append(WarroomError(diagnostic))
        if not path:
            return []
        try:
            _require_content(path)
            return open_file(path)
        except WarroomError as error:
            self._failures.append(error)
            return []

    def _named(self, game: Game | None, *others: Diagnostic) -> NamedGame:
        """The game that the files are now used for, with all their problems."""
        failures = [one for failure in self._failures for one in failure.diagnostics]
        own = game.diagnostics if game else ()
        return NamedGame(self._name, game, tuple(dict.fromkeys((*failures, *others, *own))))

    def _recovered(self, log: Game | None) -> Game | None:
        """The game as its recovery copy has it, if there is one and it fits the log."""
        for data in self._read("REC", _open_data):
            game = joined(log, data) if log else data
            if game.used_data:
                return game
        return None

    def _with_data(self, log: Game, data: Game) -> Iterator[NamedGame]:
        together = joined(log, data)
        if together.used_data:
            yield self._named(together)
        elif data[-1].roster.wanted and log[-1].winner:
            # The log is left over from the last game that had this number.
            yield NamedGame(self._name, log, log.diagnostics, is_superseded=True)
            yield self._named(data)
        elif recovered := self._recovered(log):
            remedy = "the bulletin uses the recovery copy instead"
            yield self._named(recovered, *_mismatch_diagnostics(together, remedy))
        else:
            # The data file is what the game itself plays on.
            remedy = "the bulletin shows the data file, and does not use the log"
            yield self._named(data, *_mismatch_diagnostics(together, remedy))

    def games(self) -> Iterator[NamedGame]:
        """Yield any earlier games in the log, and then the present game."""
        logs = self._read("LOG", _open_logs)
        data_files = self._read("DAT", _open_data)
        log = logs.pop() if logs else None
        for earlier in logs:
            yield NamedGame(self._name, earlier, earlier.diagnostics, is_superseded=True)

        if log and data_files:
            yield from self._with_data(log, data_files[0])
        elif data_files:
            if data_files[0][-1].roster.wanted:
                # A game that has not begun has nothing to log.
                self._failures = [one for one in self._failures if not isinstance(one, EmptyError)]
            yield self._named(data_files[0])
        elif log or self._is_damaged_game():
            yield self._named(self._recovered(log) or log)

    def _is_damaged_game(self) -> bool:
        """True if unreadable files are a game's, and not others such as ERROR.LOG."""
        if _GAME_NAME.fullmatch(self._name):
            return bool(self._failures)
        return any(not isinstance(failure, UnrecognisedError) for failure in self._failures)


def read_folder(folder: str) -> list[NamedGame]:
    """Every game in a folder, in order of name. Subfolders and other files are skipped."""
    games: list[NamedGame] = []
    for name, paths in _files_by_name(folder).items():
        games += _GameFiles(name, paths).games()
    return games
