"""Recognising and splitting JSON Lines: files that hold one record a line."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from warroom.diagnostics.limits import RECORD_BYTES
from warroom.inputs import long_text
from warroom.inputs.brackets import is_whole_object
from warroom.inputs.source import Source, starts_like_json, to_utf8
from warroom.text.lines import TERMINAL_CODE

_LOOKAHEAD_LINES = 20
_SIGN_OF_JSON = re.compile(rb'[{}]|":')
_LINE_WITH_OPENING_BRACE = re.compile(rb"(?<![^\r\n])[ \t]*\{")
_TWO_LINES = re.compile(rb"([^\r\n]*)\s*([^\r\n]*)")
_DOS_END_OF_FILE = b"\x1a"


def _next_line(stream: io.BufferedReader, limit: int) -> bytes:
    """The next line that is not blank, together with the blank lines before it.

    Reads one byte more than `limit` at most, so that the caller can see that it is too long.
    """
    parts = [stream.readline(limit + 1)]
    size = len(parts[0])
    if parts[0].isspace():
        # Blank lines are skipped a buffer at a time, since there may be millions.
        while size <= limit and (ahead := stream.peek()) and ahead[:1].isspace():
            parts.append(stream.read(len(ahead) - len(ahead.lstrip())))
            size += len(parts[-1])
        parts.append(stream.readline(max(limit + 1 - size, 0)))
    return b"".join(parts)


def _begin_json_lines(first: bytes, second: bytes) -> bool:
    """True if these two lines begin a file with a record a line, even if the first is broken."""
    first = first.removeprefix(codecs.BOM_UTF8).strip()
    second = second.strip()
    if not first.startswith(b"{"):
        return False
    if is_whole_object(first):
        return bool(second.strip(_DOS_END_OF_FILE))
    if first.endswith((b"[", b"{", b",", b":")):
        # The first record continues on the second line.
        return False
    return second.startswith(b"{") and is_whole_object(second)


def _sources(file: str, lines: Iterable[bytes], first_number: int = 1) -> Iterator[Source]:
    """A source for each line that holds something. A line may come with blank lines before it."""
    number = first_number - 1
    for with_blanks in lines:
        number += with_blanks.count(b"\n", 0, -1) + 1
        RECORD_BYTES.enforce(len(with_blanks), file, number)
        line = with_blanks[with_blanks.rfind(b"\n", 0, -1) + 1 :]
        # Files that were joined end to end keep their byte-order marks.
        line = line.removeprefix(codecs.BOM_UTF8).rstrip(b" \t\r\n" + _DOS_END_OF_FILE)
        if line and not line.startswith(b"```"):
            yield Source(file, line, number)


def look_ahead(file: str, stream: io.BufferedReader) -> tuple[bytes, bool]:
    """Read the first lines of some JSON. Returns them, and True if each line is a record."""
    limit = RECORD_BYTES.most
    first = _next_line(stream, limit)
    RECORD_BYTES.enforce(len(first), file)
    following = _next_line(stream, limit)
    RECORD_BYTES.enforce(len(following), file)
    seen = first + following

    # Words below a single record belong to a letter, unless another record soon follows.
    for _ in range(_LOOKAHEAD_LINES):
        if len(seen) > limit or not following or _SIGN_OF_JSON.search(following):
            break
        following = _next_line(stream, limit - len(seen))
        seen += following

    has_more_json = _SIGN_OF_JSON.search(following) is not None
    return seen, has_more_json and _begin_json_lines(first, following)


def stream_records(file: str, stream: io.BufferedReader) -> Iterator[Source]:
    """A source for each line, with one line in memory at a time."""
    return _sources(file, iter(lambda: _next_line(stream, RECORD_BYTES.most), b""))


def _may_have_records_below_text(source: Source) -> bool:
    if source.is_png:
        return False
    if long_text.is_long(source):
        return '{"' in long_text.beginning(source).text
    return "{" in source.text


def split_records(source: Source) -> Iterator[Source]:
    """A source for each line if a whole file is JSON Lines, or else just the source itself.

    This finds the files that cannot be streamed: those with a title, colour codes or CR line
    ends, and those in UTF-16.
    """
    if starts_like_json(source.data):
        data = source.data.removeprefix(codecs.BOM_UTF8)
    elif _may_have_records_below_text(source):
        data = to_utf8(source.text)
    else:
        return iter([source])

    if b"\x1b" in data:
        data = re.sub(TERMINAL_CODE.encode(), b"", data)
    brace = _LINE_WITH_OPENING_BRACE.search(data)
    lines = _TWO_LINES.match(data, brace.start()) if brace else None
    if lines and lines[2].startswith(b"{") and _begin_json_lines(lines[1], lines[2]):
        above = data[: lines.start()]
        first_number = len(above.splitlines()) + 1
        records = _sources(source.file, data[lines.start() :].splitlines(), first_number)
        return chain([replace(next(records), above=above)], records)
    return iter([source])


def whole_files(sources: Iterable[Source]) -> Iterator[Source]:
    """Put the records of each file of JSON Lines together again, each on its own line."""
    files: list[list[Source]] = []
    for source in sources:
        last = files[-1][-1] if files else None
        if last and last.file == source.file and 0 < (last.line or 0) < (source.line or 0):
            files[-1].append(source)
        else:
            files.append([source])

    for records in files:
        if records[0].line is None:
            yield records[0]
            continue
        lines = records[0].above.splitlines()
        for record in records:
            lines += [b""] * ((record.line or 1) - 1 - len(lines))
            lines.append(record.data)
        yield Source(records[0].file, b"\n".join(lines))
