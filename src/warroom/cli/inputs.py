"""Opening the file that a command is given."""

import os
import sys
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import NamedTuple

from warroom import loading
from warroom.cli import console
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import ReadError, WarroomError
from warroom.core.protocols import Record
from warroom.core.sources import Source
from warroom.core.words import count, quoted
from warroom.recognising import read

_STDIN = "<stdin>"


class Reading(NamedTuple):
    """How files are to be read: as which format, and with which of a game's own options."""

    format: str | None
    options: Mapping[str, object]

    def record(self, source: Source) -> Record:
        return loading.adjusted(read(source, self.format), self.options)

    def files(self) -> list[str]:
        """What the options name may be inputs too."""
        return [value for value in self.options.values() if isinstance(value, str)]


def open_sources(name: str) -> Generator[Source, None, None]:
    if name == "-" and sys.stdin is None:
        raise ReadError(Diagnostic("WR001", "standard input is closed", file=_STDIN))
    stream = loading.sources(sys.stdin.buffer, _STDIN) if name == "-" else loading.sources(name)
    with closing(stream):
        for source in stream:
            console.status().parts += source.parts
            yield source


def _has_id(source: Source, wanted: str) -> bool:
    from warroom.core import documents

    if source.parts:
        return os.path.basename(source.file) == wanted  # noqa: PTH119
    try:
        value = documents.parse(source).value if source.is_json else None
    except ReadError:
        return False
    return isinstance(value, dict) and str(value.get("id")) == wanted


def _chosen(name: str, game: str) -> Source:
    """The game with this number in the file, or else the first with this id."""
    number, named = 0, None
    is_number = game.isascii() and game.isdigit()
    for number, source in enumerate(open_sources(name), 1):
        if str(number) == game:
            return source
        if named is None and _has_id(source, game):
            named = source
            if not is_number:
                break
    if named:
        return named
    message = f"the file has no game {quoted(game)}"
    remedy = f"it holds {count(number, 'game')}: give a number from 1, or an id"
    raise WarroomError(Diagnostic("WR010", message, remedy, file=name))


def open_record(name: str, reading: Reading, game: str | None) -> Record:
    """One record, with its faults reported."""
    console.status().inputs += [name, *reading.files()]
    if game is None:
        record = loading.read_one(open_sources(name), reading.format, "choose one with --game N")
        record = loading.adjusted(record, reading.options)
    else:
        record = reading.record(_chosen(name, game))
    console.report(record.diagnostics)
    return record


@contextmanager
def about(name: str) -> Iterator[None]:
    """Give the file's name to an error about something that the record does not have."""
    try:
        yield
    except WarroomError as error:
        file = _STDIN if name == "-" else name
        raise type(error)(*(replace(d, file=d.file or file) for d in error.diagnostics)) from None
