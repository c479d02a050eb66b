"""Reading and writing records, whatever their game and format."""

import io
import os
import re
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace

from warroom import formats
from warroom.core.decoding import file_text, without_escapes
from warroom.core.diagnostics import Diagnostic, warning
from warroom.core.errors import (
    BrokenJsonError,
    EmptyError,
    LimitError,
    ReadError,
    UnrecognisedError,
    WarroomError,
    require,
)
from warroom.core.protocols import Record
from warroom.core.sources import File, Source
from warroom.core.sources import sources as file_sources
from warroom.core.tables import csv_stream
from warroom.core.words import quoted, series, suggestion

_MAIL = re.compile(rb"\s*(?:From |[A-Za-z][\w-]*:\s)")
_PRINTED = re.compile(rb"%PDF-|(?:<\?xml[^>]*>\s*)?<svg\b")
_WHOLE_GAME = re.compile(rb'"(?:phases|game)"\s*:')
_OUR_RECORD = re.compile(rb'[{,][\s\xc2\xa0]*"format_version"')
_LONG, _FIRST_PART, _PARTS = 2**24, 2**18, 4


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


def _known(name: str | None, known: Collection[str]) -> None:
    if name is not None and name not in known:
        message = f"{quoted(name)} is not a format that can be used here"
        raise WarroomError(Diagnostic("WR010", message, suggestion(name, known)))


def _unrecognised(source: Source, format: str | None) -> UnrecognisedError:
    if not source.data.strip():
        cause = "the file is empty"
    elif _PRINTED.match(source.data):
        cause = "this is a PDF or an SVG, of which only text that is copied out can be read"
    elif format:
        cause = f"the file is not in the {format} format"
    elif source.is_json:
        cause = "this JSON is no saved game"
    elif not source.is_text:
        cause = "the file is not text"
    else:
        cause = "there is no map or saved game in this text"
    remedy = f"warroom reads {series(formats.READABLE)}; the list style does not read back"
    fault = Diagnostic("WR002", cause, remedy, file=source.file, line=source.line)
    return UnrecognisedError(fault)


def _read_as(content: object, is_json: bool, format: str | None) -> Record | None:
    readers = list(formats.readers(is_json, format)) if format else formats.readers(is_json, None)
    for reader in readers:
        # A format that was asked for is not second-guessed, unless several games share it.
        if (format and readers == [reader]) or reader.recognise(content):
            try:
                record: Record = reader.read(content)
            except EmptyError:
                raise
            except UnrecognisedError:
                continue
            return record
    return None


def _refuse_by_its_head(source: Source, format: str | None) -> None:
    """What is past a limit in a long text's first part is past it in the whole, and sooner seen."""
    size = _FIRST_PART
    while size * _PARTS <= len(source.data) > _LONG:
        try:
            _read_as(replace(source, data=source.data[:size]), False, format)
        except WarroomError as error:
            if isinstance(error, LimitError):
                raise
        size *= _PARTS


def _is_our_record(source: Source) -> bool:
    is_likely = b'"format_version"' in source.data
    return is_likely and _OUR_RECORD.search(without_escapes(source.data)) is not None


def _read(source: Source, format: str | None) -> Record:
    is_empty = not source.parts and (not source.data or source.data.isspace())
    if is_empty or _PRINTED.match(source.data):
        raise _unrecognised(source, format)
    is_json = source.is_json if format in (None, formats.FOLDER) else format in formats.JSON_FORMATS
    record = None
    if source.parts:
        record = _read_as(source, False, formats.FOLDER)
    # A record of our own may hold a board's picture, which is no map to be read by itself.
    elif not is_json and source.is_text and (format or not _is_our_record(source)):
        _refuse_by_its_head(source, format)
        record = _read_as(source, False, format)
    if record is None and format in (None, *formats.JSON_FORMATS):
        from warroom.core import documents

        below = documents.start_below_text(source)
        if is_json or below is not None:
            record = _read_as(documents.parse(source, below or 0), True, format)
    if record is None:
        raise _unrecognised(source, format)
    return record


def _read_as_seen(source: Source, format: str | None) -> Record:
    try:
        return _read(source, format)
    except (UnrecognisedError, BrokenJsonError):
        # For speed, formats are first told apart by their bytes, which a capture's codes can hide.
        if (seen := source.as_seen()) is None:
            raise
    return _read(seen, format)


def read(source: Source, format: str | None = None) -> Record:
    """The record in a source, by its content or as `format`."""
    _known(format, formats.READABLE)
    if _MAIL.match(source.data):
        from warroom.core import mail

        # A judge's mails are decoded one by one, so that a fault keeps its line in the file.
        is_for_reader = any(one.recognise(source) for one in formats.readers(False, formats.MAILED))
        for content in () if is_for_reader else mail.contents(source):
            with suppress(UnrecognisedError):
                return _read_as_seen(content, format)
    return _read_as_seen(source, format)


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
    _known(format, formats.READABLE)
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
    _known(format, (*formats.GAMES[record.game].written, formats.CSV))
    if format == formats.CSV:
        return "".join(csv_stream([record._table()]))
    content: str | bytes = formats.module(record.game, format).write(record)
    return content


def dumps(record: Record, format: str = "json") -> str:
    """The whole record as the text of a file: what `warroom convert --to FORMAT` writes."""
    require(record, Record, "a record (for a position, use str or as_dict)")
    content = written(record, format)
    return file_text(content) if isinstance(content, bytes) else content
