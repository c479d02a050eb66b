"""Loading games from files, folders and text. Each public `load` function calls one of these."""

import io
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import ReadError, WarroomError, require_type
from warroom.inputs.files import File, collecting_opened_paths, open_sources, require_file
from warroom.inputs.formats import FormatTable, G
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source
from warroom.text.words import series


def games_in_folder(
    folder: str, names: Iterable[str], tables: Sequence[FormatTable[G]]
) -> list[Source]:
    """A source for each game that is kept as several of these files."""
    games = []
    # A file that is only looked into, to see whether it is part of a game, is not an input.
    with collecting_opened_paths():
        for table in tables:
            if table.folder:
                for source in table.folder.find_games(folder, names):
                    games.append(replace(source, folder_format=table.folder.name))
    return games


def unreadable_folder(error: OSError) -> ReadError:
    """The error for a folder that the system would not list."""
    message = f"cannot read the folder: {error.strerror}"
    return ReadError(Diagnostic(codes.UNREADABLE_FILE, message, file=error.filename))


def split_games(
    sources: Generator[Source, None, None], tables: Sequence[FormatTable[G]]
) -> Generator[Source, None, None]:
    """Yield the sources, with any text that holds several games replaced by one for each."""
    with closing(sources):
        for source in sources:
            games = [game for table in tables if table.split for game in table.split(source)]
            yield from games or [source]


def open_games(file: File, tables: Sequence[FormatTable[G]]) -> Generator[Source, None, None]:
    """Yield a source for each game in a file, or in a folder that keeps a game as several files."""
    if not (isinstance(file, str | os.PathLike) and os.path.isdir(file)):
        yield from split_games(open_sources(file), tables)
        return

    folder = os.fspath(file)
    try:
        names = [entry.name for entry in os.scandir(folder) if not entry.is_dir()]
    except OSError as error:
        raise unreadable_folder(error) from error
    games = games_in_folder(folder, names, tables)
    if not games:
        message = "this is a folder"
        looked_for = [table.folder.description for table in tables if table.folder]
        if looked_for:
            message += f", and holds no {series(looked_for, 'or')}"
        raise ReadError(
            Diagnostic(codes.UNREADABLE_FILE, message, "name a file in it", file=folder)
        )
    yield from games


def read_first(sources: Generator[Source, None, None], reader: GameReader[G], remedy: str) -> G:
    """The first game. If there are more, it has a warning with `remedy` as its help."""
    with closing(sources):
        source = next(sources)
        game = reader.read(source)
        following = next(sources, None)
    if following is None:
        return game
    message = "the file holds more than one game, and only the first is read"
    diagnostic = warning(codes.MORE_GAMES_IN_FILE, message, remedy)
    line = following.line or following.first_line
    return game.with_diagnostic(replace(diagnostic, file=source.file, line=line))


def _enforce(strict: bool, game: G) -> G:
    if strict and game.diagnostics:
        raise ReadError(*game.diagnostics)
    return game


def load(file: File, reader: GameReader[G], strict: bool) -> G:
    """The first game in a path or an open file."""
    require_file(file, " (for content, use loads)")
    sources = open_games(file, reader.tables)
    return _enforce(strict, read_first(sources, reader, "use load_all to read them all"))


def loads(text: str | bytes, reader: GameReader[G], strict: bool) -> G:
    """The first game in the content of a file."""
    require_type(text, str | bytes | bytearray, "text or bytes (for a file, use load)")
    if isinstance(text, str):
        sources = open_sources(io.StringIO(text, newline=""), "<text>")
    else:
        sources = open_sources(io.BytesIO(text), "<text>")
    sources = split_games(sources, reader.tables)
    return _enforce(strict, read_first(sources, reader, "use load_all to read them all"))


def load_all(file: File, reader: GameReader[G], strict: bool) -> Iterator[G]:
    """Yield every game in a file. Lines that cannot be read raise one ReadError at the end."""
    failures: list[Diagnostic] = []
    for source in open_games(file, reader.tables):
        try:
            game = reader.read(source)
        except WarroomError as error:
            if strict:
                raise
            failures += error.diagnostics
        else:
            yield _enforce(strict, game)
    if failures:
        raise ReadError(*failures)
