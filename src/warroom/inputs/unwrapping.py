"""Calling a reader on what a source holds, even if that was mailed or captured from a terminal.

A reader raises UnrecognisedError for content that is not in its format. It is then tried on the
next attachment, or on the text without its terminal codes.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from warroom.diagnostics.errors import BrokenJsonError, UnrecognisedError
from warroom.diagnostics.limits import LONGEST_MAIL, SIDE_FILE_BYTES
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
        if not content.is_png:
            SIDE_FILE_BYTES.enforce(len(content.content), source.file)
        return read(content)

    # A mail may be longer than the file in it, because of its other attachments.
    if len(source.content) > LONGEST_MAIL:
        raise SIDE_FILE_BYTES.refusal(source.file)
    return read_as_mailed(source, read_within_limit)
