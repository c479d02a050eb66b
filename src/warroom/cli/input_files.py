"""Opening the files that a command is given."""

import os
import sys
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import click

from warroom import registry
from warroom.cli import console
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import ReadError, WarroomError
from warroom.inputs import files, loading
from warroom.inputs.formats import G, GameModel
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source
from warroom.interfaces.plugin import FlagOption
from warroom.text.words import count, quoted

_STDIN = "<stdin>"


class ReadOptions(NamedTuple):
    """How files are to be read.

    `format` is the value of `--as`. `game_options` holds each game option that was given, such as
    `--rules`, by its name. `expected` is the only game that the command works on, if it has one.
    """

    format: str | None
    game_options: Mapping[str, str | bool]
    expected: str | None = None

    def reader(self) -> GameReader[Any]:
        """A reader for the formats of every game."""
        expected = registry.GAMES[self.expected].formats if self.expected else None
        return GameReader(registry.FORMAT_TABLES, self.format, expected)

    def apply(self, game: GameModel) -> GameModel:
        """Apply a game's own options. An option of another game gives a warning."""
        plugin = registry.GAMES[game.game]
        own_options = {option.name: option for option in plugin.options}
        for name, value in self.game_options.items():
            option = own_options.get(name)
            if option is None:
                message = f"--{name} does nothing for {plugin.title}"
                game = game.with_diagnostic(warning(codes.INVALID_REQUEST, message))
            elif isinstance(option, FlagOption):
                game = option.apply(game)
            else:
                game = option.apply(game, str(value))
        return game

    def read(self, source: Source) -> GameModel:
        """The game in a source, with the options applied."""
        return self.apply(self.reader().read(source))


def open_file(name: str) -> Generator[Source, None, None]:
    """Yield each record in a file or in standard input, without looking for games in it."""
    if name != "-":
        return files.open_sources(name)
    if sys.stdin is None:
        raise ReadError(Diagnostic(codes.UNREADABLE_FILE, "standard input is closed", file=_STDIN))
    console.current_state().inputs.add(name)
    return files.open_sources(sys.stdin.buffer, _STDIN)


def open_argument(name: str, expected: str | None = None) -> Generator[Source, None, None]:
    """Yield a source for each game in a file, a folder or standard input.

    If the command is for one `expected` game, a folder is searched only for that game.
    """
    tables = [registry.GAMES[expected].formats] if expected else registry.FORMAT_TABLES
    if name == "-":
        yield from loading.split_games(open_file(name), tables)
        return
    with closing(loading.open_games(name, tables)) as sources:
        for source in sources:
            # Each file of a game is an input, even if the reader stops before it.
            console.current_state().inputs.update(source.parts)
            yield source


def _has_id(source: Source, wanted: str) -> bool:
    from warroom.inputs import documents

    if source.parts:
        return os.path.basename(source.file) == wanted
    if not source.is_json:
        return False
    try:
        value = documents.parse(source).value
    except ReadError:
        return False
    return isinstance(value, dict) and str(value.get("id")) == wanted


def _choose_source(name: str, which: str, expected: str | None) -> Source:
    """The game with this number in the file, or else the first game with this id."""
    is_number = which.isascii() and which.isdigit()
    with_id = None
    number = 0
    for number, source in enumerate(open_argument(name, expected), 1):
        if str(number) == which:
            return source
        if with_id is None and _has_id(source, which):
            with_id = source
            if not is_number:
                break
    if with_id is not None:
        return with_id
    message = f"the file has no game {quoted(which)}"
    remedy = f"it holds {count(number, 'game')}: give a number from 1, or an id"
    raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy, file=name))


def open_game(name: str, reading: ReadOptions, which: str | None) -> GameModel:
    """Read one game and report its diagnostics. `which` is the value of `--game`."""
    if which is None:
        sources = open_argument(name, reading.expected)
        first = loading.read_first(sources, reading.reader(), "choose one with --game N")
        game = reading.apply(first)
    else:
        game = reading.read(_choose_source(name, which, reading.expected))
    console.report(game.diagnostics)
    return game


def require_game(game: GameModel, kind: type[G], name: str) -> G:
    """Return the game in a file if it is of this `kind`, which is what the command works on."""
    if not isinstance(game, kind):
        title = registry.GAMES[game.game].title
        raise click.UsageError(f"{name} is a record of {title}, which this command is not for.")
    return game


@contextmanager
def errors_about(name: str) -> Iterator[None]:
    """Add a file's name to any error that has none, such as one about a missing phase."""
    try:
        yield
    except WarroomError as error:
        file = _STDIN if name == "-" else name
        placed = [replace(one, file=one.file or file) for one in error.diagnostics]
        raise type(error)(*placed) from None
