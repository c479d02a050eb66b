"""Reading and writing records, whatever their game and format."""

import io
import os
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace

from warroom import formats
from warroom.core.decoding import file_text
from warroom.core.diagnostics import Diagnostic, warning
from warroom.core.errors import ReadError, WarroomError, require
from warroom.core.protocols import Record
from warroom.core.sources import File, Source
from warroom.core.sources import sources as file_sources
from warroom.core.tables import csv_stream
from warroom.recognising import read, require_format

_WHOLE_GAME = re.compile(rb'"(?:phases|game)"\s*:')


def _is_whole_game(path: str) -> bool:
    """Its name may be like a season's all the same."""
    try:
        with closing(file_sources(path)) as records:
            return _WHOLE_GAME.search(next(records).data) is not None
    except WarroomError:
        return False


def in_parts(folder: str, names: Iterable[str]) -> list[Source]:
    """The games that are kept as several of these files."""
    games: dict[str, list[str]] = {}
    for name in sorted(names):
        part, path = re.fullmatch(formats.PART, name), os.path.join(folder, name)  # noqa: PTH118
        if part and name[0] != "." and not _is_whole_game(path):
            games.setdefault(part[1], []).append(path)
    # Game 10 comes after game 9.
    starts = sorted(games, key=lambda start: (len(start), start))
    return [
        Source(os.path.join(folder, s) if games.keys() - {s} else folder, b"", parts=(*games[s],))  # noqa: PTH118
        for s in starts
    ]


def sources(file: File, name: str | None = None) -> Generator[Source, None, None]:
    """Each record of a file, or of a folder of seasons."""
    if not (isinstance(file, str | os.PathLike) and os.path.isdir(file)):  # noqa: PTH112
        yield from file_sources(file, name)
        return
    folder, _, names = next(os.walk(file), (os.fspath(file), (), ()))
    if not (games := in_parts(folder, names)):
        message = "this is a folder, and holds no seasons such as 1901_spring.json"
        raise ReadError(Diagnostic("WR001", message, "name a file in it", file=folder))
    yield from games


def read_one(stream: Generator[Source, None, None], format: str | None, remedy: str) -> Record:
    """The first record, with a warning if there are more."""
    with closing(stream):
        source = next(stream)
        record = read(source, format)
        following = next(stream, None)
    if following is None:
        return record
    fault = warning(
        "WR007", "the file holds more than one game, and only the first is read", remedy
    )
    return record._noting(replace(fault, file=source.file, line=following.line))


def adjusted(record: Record, options: Mapping[str, object]) -> Record:
    """The record with its game's own options applied: `--x` is its method `with_x`."""
    known = formats.GAMES[record.game]
    for name, value in options.items():
        if any(option.name == name for option in known.options):
            record = getattr(record, f"with_{name}")(value)
        else:
            record = record._noting(warning("WR010", f"--{name} does nothing for {known.title}"))
    return record


def _strictly(record: Record, strict: bool) -> Record:
    if strict and record.diagnostics:
        raise ReadError(*record.diagnostics)
    return record


def load(file: File, *, format: str | None = None, strict: bool = False) -> Record:
    """The record in a path or an open file, recognised by its content unless `format` is given.

    Faults go to the record's `diagnostics`. ReadError is raised if no position is sound, and with
    `strict` for any fault, a warning too.
    """
    if not hasattr(file, "read"):
        require(file, str | os.PathLike, "a path or an open file (for content, use loads)")
    return _strictly(read_one(sources(file), format, "use load_all to read them all"), strict)


def loads(text: str | bytes, *, format: str | None = None, strict: bool = False) -> Record:
    """Like `load`, for the content of a file."""
    require(text, str | bytes | bytearray, "text or bytes (for a file, use load)")
    stream = io.BytesIO(text.encode("utf-8", "surrogatepass") if isinstance(text, str) else text)
    return _strictly(read_one(sources(stream, "<text>"), format, "use load_all"), strict)


def load_all(file: File, *, format: str | None = None, strict: bool = False) -> Iterator[Record]:
    """Every record in a file that holds one a line, as a stream.

    Lines that cannot be read raise one ReadError after the last record, or at once with `strict`.
    """
    require_format(format, formats.READABLE)
    faults: list[Diagnostic] = []
    for source in sources(file):
        try:
            record = read(source, format)
        except WarroomError as error:
            if strict:
                raise
            faults += error.diagnostics
        else:
            yield _strictly(record, strict)
    if faults:
        raise ReadError(*faults)


def written(record: Record, format: str) -> str | bytes:
    """The content of a file: bytes in a game's own format, which has its own encoding."""
    require_format(format, (*formats.GAMES[record.game].written, formats.CSV))
    if format == formats.CSV:
        return "".join(csv_stream([record._table()]))
    content: str | bytes = formats.module(record.game, format).write(record)
    return content


def dumps(record: Record, format: str = "json") -> str:
    """The whole record as the text of a file: what `warroom convert --to FORMAT` writes."""
    require(record, Record, "a record (for a position, use str or as_dict)")
    content = written(record, format)
    return file_text(content) if isinstance(content, bytes) else content
