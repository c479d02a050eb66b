"""Telling a source's format by its content, and calling the reader of that format."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from warroom import formats
from warroom.core.decoding import without_escapes
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import (
    BrokenJsonError,
    EmptyError,
    LimitError,
    UnrecognisedError,
    WarroomError,
)
from warroom.core.protocols import Record
from warroom.core.sources import Source
from warroom.core.words import quoted, series, suggestion

_MAIL = re.compile(rb"\s*(?:From |[A-Za-z][\w-]*:\s)")
_PRINTED = re.compile(rb"%PDF-|(?:<\?xml[^>]*>\s*)?<svg\b")
_OUR_RECORD = re.compile(rb'[{,][\s\xc2\xa0]*"format_version"')
_LONG, _FIRST_PART, _PARTS = 2**24, 2**18, 4


def require_format(name: str | None, known: Collection[str]) -> None:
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
        except LimitError:
            raise
        except WarroomError:
            pass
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
    require_format(format, formats.READABLE)
    if _MAIL.match(source.data):
        from warroom.core import mail

        # A judge's mails are decoded one by one, so that a fault keeps its line in the file.
        readers = formats.readers(False, formats.MAILED)
        if mail.is_encoded(source.data) and not any(one.recognise(source) for one in readers):
            for content in mail.contents(source):
                with suppress(UnrecognisedError):
                    return _read_as_seen(content, format)
    return _read_as_seen(source, format)
