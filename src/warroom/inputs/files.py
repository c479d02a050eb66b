"""Opening a file and splitting it into sources. Every file that warroom reads is opened here."""

import io
import os
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from typing import IO, Any, TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import ReadError, require_type
from warroom.diagnostics.limits import RECORD_BYTES
from warroom.inputs import json_lines
from warroom.inputs.decoding import DOS_ENCODINGS, decode
from warroom.inputs.source import Source, starts_like_json
from warroom.inputs.streams import CHUNK_SIZE, decompressed, put_back
from warroom.text.words import closest

File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_START_SIZE = 4096
_MOST_NAMES_COMPARED = 5000
_OPENED: ContextVar[set[str]] = ContextVar("opened")


@contextmanager
def collecting_opened_paths() -> Iterator[set[str]]:
    """Collect the path of each file that is opened. An inner block hides its own from an outer."""
    paths: set[str] = set()
    token = _OPENED.set(paths)
    try:
        yield paths
    finally:
        _OPENED.reset(token)


def require_file(file: object, hint: str = "") -> None:
    """Raise ArgumentTypeError unless `file` is a path or an open file."""
    if not hasattr(file, "read"):
        require_type(file, str | os.PathLike, f"a path or an open file{hint}")


def _read_rest(name: str, start: bytes, stream: io.BufferedReader) -> bytes:
    # Joining a list of chunks would need twice the memory.
    data = io.BytesIO()
    data.write(start)
    while data.tell() <= RECORD_BYTES.most and (chunk := stream.read(CHUNK_SIZE)):
        data.write(chunk)
    RECORD_BYTES.enforce(data.tell(), name)
    return data.getvalue()


def _split(name: str, file: IO[Any]) -> Iterator[Source]:
    stream = decompressed(file)
    start = stream.read(_START_SIZE)
    if starts_like_json(start):
        stream = put_back(start, stream)
        start, is_json_lines = json_lines.look_ahead(name, stream)
        if is_json_lines:
            return json_lines.stream_records(name, put_back(start, stream))

    data = _read_rest(name, start, stream)
    if isinstance(file, io.TextIOBase):
        # The stream encoded this text, so this gives it back exactly.
        return json_lines.split_records(Source(name, data.decode("utf-8", "surrogatepass")))
    if name.lower().endswith(".ans"):
        # It is for a BBS, so it is never in a Windows encoding.
        return json_lines.split_records(Source(name, decode(data, DOS_ENCODINGS)))
    return json_lines.split_records(Source(name, data))


def _suggest_file(missing: str) -> str | None:
    folder, name = os.path.split(missing)
    _, folders, files = next(os.walk(folder or os.curdir), ("", [], []))
    match = closest(name, (files + folders)[:_MOST_NAMES_COMPARED], 0.8)
    if match is None:
        return None
    return f"did you mean {os.path.join(folder, match)}?"


def unreadable_file(name: str, error: OSError | ValueError) -> ReadError:
    """The error for a file that the system would not open or read."""
    message = f"cannot read the file: {getattr(error, 'strerror', None) or error}"
    remedy = _suggest_file(name) if isinstance(error, FileNotFoundError) else None
    return ReadError(Diagnostic(codes.UNREADABLE_FILE, message, remedy, file=name))


def open_sources(file: File, name: str | None = None) -> Generator[Source, None, None]:
    """Yield each record in a path or an open file: the whole file, or each line of JSON Lines.

    There is always at least one. `name` is what diagnostics call the file. Raises ReadError if
    the file cannot be read.
    """
    import zlib

    require_file(file)
    try:
        if isinstance(file, str | os.PathLike):
            name = name or str(file)
            _OPENED.get(set()).add(os.fspath(file))
            with open(file, "rb") as opened:
                yield from _split(name, opened)
        else:
            name = name or str(getattr(file, "name", "<stream>"))
            yield from _split(name, file)
    except (EOFError, zlib.error) as error:
        message = f"the gzip file is cut short or damaged: {error}"
        diagnostic = Diagnostic(codes.UNREADABLE_FILE, message, "fetch it again", file=name)
        raise ReadError(diagnostic) from error
    except (OSError, ValueError) as error:
        raise unreadable_file(str(name), error) from error


def open_source(file: File, name: str | None = None) -> Source:
    """The first record of a file. For most files, that is all of it."""
    with closing(open_sources(file, name)) as sources:
        return next(sources)
