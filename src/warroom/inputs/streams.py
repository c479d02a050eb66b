"""Reading any file object as a buffered stream of bytes that can be put back."""

import io
from collections.abc import Iterator
from typing import IO, Any

from warroom.inputs.source import to_utf8

CHUNK_SIZE = 2**20
_GZIP_START = b"\x1f\x8b"


class _ChunkReader(io.RawIOBase):
    """A raw stream over an iterator of chunks."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        # An empty chunk would look like the end of the stream.
        self._chunks = (chunk for chunk in chunks if chunk)
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._unread:
            self._unread = memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._unread))
        buffer[:size] = self._unread[:size]
        self._unread = self._unread[size:]
        return size


def _chunks(start: bytes, rest: IO[Any] | io.BufferedIOBase) -> Iterator[bytes]:
    yield start
    while chunk := rest.read(CHUNK_SIZE):
        yield to_utf8(chunk) if isinstance(chunk, str) else chunk


def put_back(start: bytes, rest: IO[Any] | io.BufferedIOBase) -> io.BufferedReader:
    """A stream of bytes that were read already, followed by the rest. Pipes cannot seek back."""
    return io.BufferedReader(_ChunkReader(_chunks(start, rest)), CHUNK_SIZE)


def decompressed(file: IO[Any]) -> io.BufferedReader:
    """The bytes of a file, through gzip if it is compressed. A text file gives UTF-8."""
    stream = put_back(b"", file)
    start = stream.read(len(_GZIP_START))
    stream = put_back(start, stream)
    if start != _GZIP_START:
        return stream
    import gzip

    return put_back(b"", gzip.GzipFile(fileobj=stream))
