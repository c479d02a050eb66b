"""Calling a reader on what a source holds, even if that was mailed or captured from a terminal.

A reader raises UnrecognisedError for content that is not in its format. It is then tried on the
next attachment, or on the text without its terminal codes.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from warroom.diagnostics.errors import BrokenJsonError, UnrecognisedError
from warroom.diagnostics.limits import LONGEST_MAIL, SIDE_FILE_BYTES
from warroom.inputs import long_text
from warroom.inputs.source import Source

_T = TypeVar("_T")


def read_as_seen(source: Source, read: Callable[[Source], _T]) -> _T:
    """Call a reader on a source, or else on its text as a terminal would show it."""
    try:
        return read(source)
    except (UnrecognisedError, BrokenJsonError):
        # For speed, formats are first looked for in the raw text, where colour codes can hide them.
        cleaned = source.cleaned()
        if cleaned is None:
            raise
    return read(cleaned)


def read_as_mailed(source: Source, read: Callable[[Source], _T]) -> _T:
    """Call a reader on the text and the attachments of a mail, or else on the source itself."""
    if source.may_be_mail:
        from warroom.inputs import mail

        if mail.is_encoded(source):
            for content in mail.contents(source):
                with suppress(UnrecognisedError):
                    return read_as_seen(content, read)
        else:
            source = mail.with_declared_charset(source)
    return read_as_seen(source, read)


def read_side_file(source: Source, read: Callable[[Source], _T]) -> _T:
    """Call a reader on a board or on a file that goes with a game. These are never very long."""

    def read_within_limit(content: Source) -> _T:
        if _is_too_long(content):
            raise SIDE_FILE_BYTES.refusal(source.file)
        return read(content)

    # A mail may be longer than the file in it, because of its other attachments.
    if len(source.content) > LONGEST_MAIL:
        raise SIDE_FILE_BYTES.refusal(source.file)
    if _is_too_long(source) and source.may_be_mail:
        from warroom.inputs import mail

        if mail.is_encoded(source):
            return _read_long_mail(mail.contents(source), read_within_limit)
    return read_as_mailed(source, read_within_limit)


def _is_too_long(source: Source) -> bool:
    return not source.is_png and len(source.content) > SIDE_FILE_BYTES.most


def _read_long_mail(contents: Iterable[Source], read: Callable[[Source], _T]) -> _T:
    """Call a reader on a mail's text and attachments, passing over a large photo or film."""
    text, *attachments = contents
    with suppress(UnrecognisedError):
        return read_as_seen(text, read)
    for attachment in attachments:
        if not _is_too_long(attachment) or long_text.beginning(attachment).is_text:
            with suppress(UnrecognisedError):
                return read_as_seen(attachment, read)
    # This raises the error that says what the text lacks.
    return read_as_seen(text, read)
