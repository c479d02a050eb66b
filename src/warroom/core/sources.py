"""A file or stream, unpacked and cut into the bytes of one record at a time."""

import codecs
import io
import os
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any, TypeAlias

from warroom.core import decoding, nesting
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import ReadError
from warroom.core.limits import RECORD_BYTES
from warroom.core.words import closest

File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_HEAD, _LOOKAHEAD = 4096, 20
_CHUNK = 2**20
_JSON_START = re.compile(rb"""\s*(\{\s*(["'}]|$)|\[\s*(\{|\[(?!\s*[A-Za-z])))""")
_LIKE_JSON = re.compile(rb'[{}]|":')
_FENCE = b"```"
_BARE = decoding.Wrapping()
_OPENING_BRACE = re.compile(rb"(?<![^\r\n])[ \t]*\{")
_TWO_LINES = re.compile(rb"([^\r\n]*)\s*([^\r\n]*)")


@dataclass(frozen=True)
class Source:
    """The bytes of one record. `line` is its line in a file that holds a record a line.

    A record that is kept as several files in a folder has no bytes, but the paths of its `parts`.
    """

    file: str
    data: bytes
    line: int | None = None
    wrapping: decoding.Wrapping = _BARE
    parts: tuple[str, ...] = ()

    @cached_property
    def text(self) -> str:
        return decoding.decode(self.data)

    @cached_property
    def lines(self) -> list[str]:
        return decoding.visible_lines(self.text)

    def as_seen(self) -> "Source | None":
        """Without its terminal codes and no-break spaces. None if it has none."""
        if not self.is_text or (b"\x1b" not in self.data and b"\xa0" not in self.data):
            return None
        seen = "\n".join(self.lines)
        if len(seen) == len(self.text) and "\xa0" not in self.text:
            return None
        return Source(self.file, seen.encode("utf-8", "surrogatepass"), self.line)

    def dos_lines(self, size: int | None = None) -> list[str]:
        """The lines of a file that a DOS program wrote, or of its first `size` bytes."""
        return decoding.visible_lines(decoding.decode(self.data[:size], is_from_dos=True))

    @property
    def is_text(self) -> bool:
        return decoding.is_text(self.data[:_HEAD])

    @property
    def is_json(self) -> bool:
        return self.line is not None or _JSON_START.match(self.data) is not None


class _Feed(io.RawIOBase):
    """Chunks of bytes as a stream, so that each stage can buffer and look ahead on any input."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


def _chunks(head: bytes, stream: Any) -> Iterator[bytes]:
    yield head
    while chunk := stream.read(_CHUNK):
        yield chunk.encode("utf-8", "surrogatepass") if isinstance(chunk, str) else chunk


def _buffered(chunks: Iterator[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Feed(chunks), _CHUNK)


def _unpacked(raw: IO[Any]) -> tuple[IO[bytes], decoding.Wrapping]:
    """The stream with no gzip or byte-order mark, in an encoding that has ASCII in it."""
    stream: Any = _buffered(_chunks(b"", raw))
    head = stream.read(_HEAD)
    if head.startswith(b"\x1f\x8b"):
        import gzip

        stream = gzip.GzipFile(fileobj=_buffered(_chunks(head, stream)))
        head = stream.read(_HEAD)
    wrapping = decoding.wrapping(head)
    chunks = _chunks(head.removeprefix(wrapping.mark), stream)
    if wrapping.wide:
        chunks = (text.encode() for text in codecs.iterdecode(chunks, wrapping.wide, "replace"))
    return _buffered(chunks), wrapping


def _next_line(stream: io.BufferedReader, room: int) -> bytes:
    """The next line that is not blank, with the blank ones before it."""
    parts = [stream.readline(room + 1)]
    size = len(parts[0])
    if parts[0].isspace():
        while size <= room and (ahead := stream.peek()) and ahead[:1].isspace():
            parts.append(stream.read(len(ahead) - len(ahead.lstrip())))
            size += len(parts[-1])
        parts.append(stream.readline(max(room + 1 - size, 0)))
    return b"".join(parts)


def _is_corpus(first: bytes, second: bytes) -> bool:
    """Whether two lines begin a file with a JSON record a line, though the first be broken."""
    first, second = first.strip(), second.strip()
    if not first.startswith(b"{"):
        return False
    if nesting.is_closed(first):
        return bool(second.strip(b"\x1a"))
    goes_on = first.endswith((b"[", b"{", b",", b":"))
    return not goes_on and second.startswith(b"{") and nesting.is_closed(second)


def _corpus(name: str, lines: Iterable[bytes], first: int = 1) -> Iterator[Source]:
    """Each of the `lines` may have blank ones before it."""
    number = first - 1
    for line in lines:
        number += line.count(b"\n", 0, -1) + 1
        RECORD_BYTES.enforce(len(line), name, number)
        # Files that were joined end to end keep their byte-order marks.
        line = (
            line[line.rfind(b"\n", 0, -1) + 1 :]
            .removeprefix(codecs.BOM_UTF8)
            .rstrip(b" \t\r\n\x1a")
        )
        if line and not line.startswith(_FENCE):
            yield Source(name, line, number)


def _whole(name: str, data: bytes, wrapping: decoding.Wrapping) -> Iterator[Source]:
    """One record, unless it is a corpus that cannot stream: under a title, or with CR line ends."""
    plain = decoding.without_escapes(data) if b"{" in data else b""
    brace = _OPENING_BRACE.search(plain)
    lines = brace and _TWO_LINES.match(plain, brace.start())
    if lines and lines[2].startswith(b"{") and _is_corpus(lines[1], lines[2]):
        above = len(plain[: lines.start()].splitlines())
        yield from _corpus(name, plain[lines.start() :].splitlines(), above + 1)
    else:
        yield Source(name, data, wrapping=wrapping)


def _split(name: str, stream: IO[bytes], wrapping: decoding.Wrapping) -> Iterator[Source]:
    room = RECORD_BYTES.most
    data = stream.read(_HEAD)
    if _JSON_START.match(data):
        stream = _buffered(_chunks(data, stream))
        first = _next_line(stream, room)
        RECORD_BYTES.enforce(len(first), name)
        second = _next_line(stream, room)
        RECORD_BYTES.enforce(len(second), name)
        data = first + second
        # Words below a lone record are a letter's, unless another record soon follows.
        for _ in range(_LOOKAHEAD):
            if len(data) > room or not second or _LIKE_JSON.search(second):
                break
            data += (second := _next_line(stream, room - len(data)))
        if _is_corpus(first, second) and _LIKE_JSON.search(second):
            lines = _buffered(_chunks(data, stream))
            yield from _corpus(name, iter(lambda: _next_line(lines, room), b""))
            return
    parts, size = [data], len(data)
    while size <= room and (chunk := stream.read(_CHUNK)):
        parts.append(chunk)
        size += len(chunk)
    RECORD_BYTES.enforce(size, name)
    yield from _whole(name, b"".join(parts), wrapping)


def _meant(missing: str) -> str | None:
    folder, name = os.path.split(missing)
    _, folders, files = next(os.walk(folder or os.curdir), ("", [], []))
    meant = closest(name, (files + folders)[:5000], 0.8)
    return meant and f"did you mean {os.path.join(folder, meant)}?"  # noqa: PTH118


def sources(file: File, name: str | None = None) -> Generator[Source, None, None]:
    """Each record's bytes: the whole file, or line after line of JSON, as a stream."""
    import zlib

    is_path = isinstance(file, str | os.PathLike)
    name = name or str(file if is_path else getattr(file, "name", "<stream>"))
    try:
        with ExitStack() as stack:
            if isinstance(file, str | os.PathLike):
                file = stack.enter_context(open(file, "rb"))  # noqa: PTH123 (pathlib loads slowly)
            yield from _split(name, *_unpacked(file))
    except (EOFError, zlib.error) as error:
        message = f"the gzip file is cut short or damaged: {error}"
        raise ReadError(Diagnostic("WR001", message, "fetch it again", file=name)) from error
    except (OSError, ValueError) as error:
        message = f"cannot read the file: {getattr(error, 'strerror', None) or error}"
        remedy = _meant(name) if isinstance(error, FileNotFoundError) else None
        raise ReadError(Diagnostic("WR001", message, remedy, file=name)) from error
