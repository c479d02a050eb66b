"""Finding and loading all the games in a folder and its subfolders."""

import os
import stat
from collections.abc import Iterator, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import ReadError, UnrecognisedError, WarroomError
from warroom.inputs import loading
from warroom.inputs.files import File
from warroom.inputs.formats import FormatTable, G
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source


def walk(top: str, tables: Sequence[FormatTable[G]]) -> Iterator[Source | str | ReadError]:
    """Yield a source for each game that is kept as several files, and the path of each other file.

    They come in order of name, and a folder's own files come before its subfolders. Hidden files
    and folders are skipped. A folder that cannot be listed yields its error, at the end.
    """
    failures: list[OSError] = []
    for folder, subfolders, names in os.walk(top, onerror=failures.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))

        parts: set[str] = set()
        for source in loading.games_in_folder(folder, names, tables):
            parts.update(source.parts)
            yield source

        for name in sorted(names):
            path = os.path.join(folder, name)
            if not name.startswith(".") and path not in parts and _may_be_a_file(path):
                yield path

    yield from map(loading.unreadable_folder, failures)


def _may_be_a_file(path: str) -> bool:
    """False for a pipe, a device or a broken link. Opening a forbidden file gives its error."""
    try:
        return stat.S_ISREG(os.stat(path).st_mode)
    except OSError as error:
        return isinstance(error, PermissionError)


def stem(path: str) -> str:
    """A path in lower case and without its extension, which the files of one game share."""
    root, _ = os.path.splitext(os.path.abspath(path).lower().removesuffix(".gz"))
    return root


def files_by_stem(paths: Sequence[str]) -> dict[str, list[str]]:
    """Some files, and those in some folders, grouped by their `stem`."""
    groups: dict[str, list[str]] = {}
    for path in paths:
        for file in walk(path, []) if os.path.isdir(path) else [path]:
            if isinstance(file, str) and os.path.isfile(file):
                groups.setdefault(stem(file), []).append(file)
    return groups


def load_all(file: File, reader: GameReader[G], strict: bool) -> Iterator[G]:
    """Yield every game in a file or a folder. Damaged ones raise one ReadError at the end."""
    if isinstance(file, str | os.PathLike) and os.path.isdir(file):
        return _load_folder(os.fspath(file), reader, strict)
    return loading.load_all(file, reader, strict)


def _load_folder(folder: str, reader: GameReader[G], strict: bool) -> Iterator[G]:
    failures: list[Diagnostic] = []
    has_games = False
    for entry in walk(folder, reader.tables):
        for found in [entry] if isinstance(entry, ReadError) else _read_entry(entry, reader):
            if strict and found.diagnostics:
                raise ReadError(*found.diagnostics)
            if isinstance(found, WarroomError):
                failures += found.diagnostics
            else:
                has_games = True
                yield found

    if failures:
        raise ReadError(*failures)
    if not has_games:
        of_game = f" of {reader.tables[0].title}" if len(reader.tables) == 1 else ""
        message = f"there is no map or saved game{of_game} in this folder"
        raise ReadError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=folder))


def _read_entry(entry: Source | str, reader: GameReader[G]) -> Iterator[G | WarroomError]:
    """Yield each game in a file, and the error for each that cannot be read.

    A folder may hold files of any kind, so one that has no game at all yields nothing.
    """
    unrecognised: list[WarroomError] = []
    has_games = False
    try:
        for source in (
            [entry] if isinstance(entry, Source) else loading.open_games(entry, reader.tables)
        ):
            try:
                yield reader.read(source)
                has_games = True
            except UnrecognisedError as error:
                unrecognised.append(error.with_traceback(None))
            except WarroomError as error:
                yield error
    except WarroomError as error:
        yield error
    if has_games:
        yield from unrecognised
