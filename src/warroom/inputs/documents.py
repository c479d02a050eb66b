"""Parsing JSON, checking its shape, and pointing diagnostics at its values."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_json, place_in_text
from warroom.diagnostics.errors import BrokenJsonError, DamagedError, ReadError
from warroom.diagnostics.limits import JSON_NESTING
from warroom.inputs.brackets import is_deeper_than
from warroom.inputs.source import Source, to_utf8
from warroom.text.lines import split_lines

# The keys and indexes that lead from the top of a document to one value.
JsonPath: TypeAlias = Sequence[str | int]
_T = TypeVar("_T")

_OBJECT_ON_A_NEW_LINE = r'(?:^|[\r\n])[ \t]*(\{\s*")'
_MORE_JSON = r"[\s,]*([\[\]{}\"])"
# One step of the path in a message from msgspec, which writes `[...]` for a dictionary's key.
_MSGSPEC_STEP = r"\.(\w+)|\[(\d+)\]|(\[\.\.\.\])"
_TYPE_WORDS = {"array": "a list", "object": "an object", "str": "text", "int": "a whole number"}
_LONGEST_KEY = 40


class Document(NamedTuple):
    """A parsed JSON value, and the source that it came from."""

    source: Source
    value: Any

    def place(self, diagnostic: Diagnostic, path: JsonPath) -> Diagnostic:
        """A copy of a diagnostic that points at `path`, or as far along it as the document goes."""
        value = self.value
        written = "$"
        for step in path:
            try:
                value = value[step]
            except (LookupError, TypeError):
                break
            written += f"[{step}]" if isinstance(step, int) else f".{step[:_LONGEST_KEY]}"
        source = self.source
        return place_in_json(diagnostic, source.file, source.line, written, json.dumps(value))

    def require_version(self, version: int) -> None:
        """Raise ReadError if one of warroom's own records has another `format_version`."""
        found = self.typed(self.value, dict[str, Any]).get("format_version", version)
        if found not in (version, str(version)):
            message = f"this version of warroom reads format_version {version} only"
            diagnostic = Diagnostic(codes.UNSUPPORTED_FORMAT_VERSION, message, "upgrade warroom")
            raise ReadError(self.place(diagnostic, ["format_version"]))

    def typed(self, value: Any, shape: type[_T], path: JsonPath = ()) -> _T:
        """Convert the value at `path` to a `shape`. Raises DamagedError if it does not fit."""
        try:
            # A spreadsheet or a data frame may have turned 12 into 12.0 or "12".
            return msgspec.convert(value, shape, strict=False)
        except msgspec.ValidationError as error:
            cause, _, inner_path = str(error).partition(" - at `$")
        except UnicodeError:
            cause, inner_path = "a key is not valid Unicode", ""

        cause = re.sub(r"`(array|object|str|int)`", lambda name: _TYPE_WORDS[name[1]], cause)
        diagnostic = Diagnostic(
            codes.WRONG_JSON_SHAPE,
            f"the JSON has the wrong shape: {_lower_first(cause)}",
            "correct the value, or save the game again from the program that made it",
        )
        raise DamagedError(self.place(diagnostic, [*path, *_parse_msgspec_path(inner_path)]))


def _lower_first(text: str) -> str:
    return text[0].lower() + text[1:]


def _parse_msgspec_path(text: str) -> JsonPath:
    steps = []
    for key, index, unnamed_key in re.findall(_MSGSPEC_STEP, text):
        if unnamed_key:
            break
        steps.append(key or int(index))
    return steps


def _syntax_error(source: Source, error: json.JSONDecodeError) -> BrokenJsonError:
    text, index = error.doc, error.pos
    end = len(text.rstrip())
    if index >= end or error.msg.startswith("Unterminated"):
        index = end
        cause = "it ends too soon"
        remedy = "the file was cut short: save or fetch it again"
    else:
        cause = _lower_first(error.msg).removesuffix(" at")
        remedy = "correct it here, or save the game again from the program that made it"
    diagnostic = Diagnostic(codes.BROKEN_JSON, f"the JSON is broken: {cause}", remedy)

    lines_before = split_lines(text[:index])
    line_start = lines_before[-1]
    line = line_start + split_lines(text[index : index + 200])[0]
    number = (source.line or 1) + len(lines_before) - 1
    return BrokenJsonError(place_in_text(diagnostic, source.file, number, line, len(line_start)))


def _find_object(text: str, start: int = 0) -> re.Match[str] | None:
    return re.compile(_OBJECT_ON_A_NEW_LINE).search(text, start)


def holds_json(source: Source) -> bool:
    """True if the source is JSON, or has a JSON object below a title or in a letter."""
    return source.is_json or _find_object(source.text) is not None


def _parse_text(source: Source) -> tuple[Any, bytes]:
    """Parse what msgspec refuses. Returns the value, and the part of the source that holds it.

    That is JSON in another encoding, JSON with text around it, and the NaN and half surrogate
    pairs that Python's own `json` writes. Broken JSON comes here too, to find the error's place.
    """
    text = source.text
    below_text = None if source.is_json else _find_object(text)
    start = below_text.start(1) if below_text else len(text) - len(text.lstrip())
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
        more = re.compile(_MORE_JSON).match(text, end) or _find_object(text, end)
        if more:
            raise json.JSONDecodeError("More follows the end of the record", text, more.start(1))
    except json.JSONDecodeError as error:
        raise _syntax_error(source, error) from error
    except ValueError as error:
        message = "the JSON has a number too long to read"
        diagnostic = Diagnostic(codes.BROKEN_JSON, message, file=source.file, line=source.line)
        raise BrokenJsonError(diagnostic) from error
    return value, to_utf8(text[start:end])


def parse(source: Source) -> Document:
    """Parse the JSON in a source. Raises BrokenJsonError, or LimitError if it is too deep."""
    try:
        try:
            value, data = msgspec.json.decode(source.data), source.data
        except (msgspec.MsgspecError, ValueError):
            value, data = _parse_text(source)
    except RecursionError:
        raise JSON_NESTING.refusal(source.file, source.line) from None
    if is_deeper_than(data, JSON_NESTING.most):
        raise JSON_NESTING.refusal(source.file, source.line)
    return Document(source, value)
