"""Refusing a long source that has no record, without searching all of it for every format."""

from collections.abc import Callable, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import (
    BrokenJsonError,
    DamagedError,
    EmptyError,
    LimitError,
    ReadError,
    UnrecognisedError,
)
from warroom.diagnostics.limits import HTML_TAGS, LONGEST_MAIL
from warroom.inputs import long_text
from warroom.inputs.formats import FormatTable, G
from warroom.inputs.pictures import is_picture, refuse_other_pictures
from warroom.inputs.source import Source, starts_like_json

# What a reader may raise for a sample that has only a part of a record.
_PART_OF_A_RECORD = (DamagedError, EmptyError)
# A mail has two to five of these headers, and the time to decode it grows with their number.
_MOST_CONTENT_HEADERS = 2000


def is_other_json(source: Source, tables: Sequence[FormatTable[G]]) -> bool:
    """True for JSON that has none of the keys by which a record is recognised."""
    if not starts_like_json(source.data):
        return False
    keys = {key for table in tables for key in table.json_keys}
    return not any(f'"{key}"'.encode() in source.data for key in keys)


def is_decoded_first(source: Source) -> bool:
    """True for a long mail that is encoded, and is quick to decode. Its content is screened."""
    if not long_text.is_long(source) or len(source.data) > LONGEST_MAIL:
        return False
    if not long_text.beginning(source).may_be_mail:
        return False

    from warroom.inputs import mail

    if source.data.lower().count(b"\ncontent-") > _MOST_CONTENT_HEADERS:
        return False
    # HTML is the slowest to decode, and the limit on its tags applies to each mail separately.
    if source.data.count(b"<") > HTML_TAGS.most:
        return False
    return mail.has_encoding_header(source.data)


def require_record_in_samples(
    source: Source, tables: Sequence[FormatTable[G]], read: Callable[[Source], G]
) -> None:
    """Raise ReadError if `read` finds no record, or part of one, in any sample of a long text."""
    if not _can_be_sampled(source):
        return
    refuse_other_pictures(source)

    landmarks = [landmark for table in tables for landmark in table.landmarks]
    failures = []
    for sample in long_text.samples(source, landmarks):
        failure = _failure(sample, read)
        if failure is None:
            return
        failures.append(failure)

    is_affordable = len(source.data) <= long_text.VERY_LONG_TEXT
    if is_affordable and any(isinstance(error, _PART_OF_A_RECORD) for error in failures):
        return
    if isinstance(failures[0], _PART_OF_A_RECORD):
        # A record begins here, and its first position may be longer than a sample.
        failure = _failure(long_text.longer_beginning(source), read)
        if failure is None:
            return
        failures[0] = failure

    if any(isinstance(error, BrokenJsonError) for error in failures):
        # JSON below some text is broken in a sample. This raises an error if it really is.
        from warroom.inputs import documents

        if documents.holds_json(source):
            documents.parse(source)
            return
    if not long_text.beginning(source).is_text or isinstance(failures[0], LimitError):
        raise failures[0]
    raise _no_record_in_samples(source, failures[0])


def _can_be_sampled(source: Source) -> bool:
    if source.is_png or source.line is not None:
        return False
    start = long_text.beginning(source)
    return not start.is_json and not is_picture(start)


def _failure(sample: Source, read: Callable[[Source], G]) -> ReadError | None:
    try:
        read(sample)
    except ReadError as error:
        return error
    return None


def _no_record_in_samples(source: Source, first_failure: ReadError) -> ReadError:
    """The error for a long text. `first_failure` came from reading its beginning."""
    message = (
        f"no map or saved game was found, but a text of over {long_text.LONG_TEXT // 2**20} MiB "
        "is searched only in part"
    )
    remedy = "to search all of it, name the format with --as"
    diagnostic = Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file)
    if isinstance(first_failure, UnrecognisedError):
        return UnrecognisedError(diagnostic)
    return type(first_failure)(*first_failure.diagnostics, diagnostic)
