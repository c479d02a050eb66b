"""JSON as a game's reader gets it: parsed, within the limits, and able to place a fault."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import msgspec

from warroom.core import decoding, nesting
from warroom.core.diagnostics import Diagnostic, in_json, in_text
from warroom.core.errors import BrokenJsonError, DamagedError, ReadError
from warroom.core.limits import JSON_NESTING
from warroom.core.sources import Source

Path: TypeAlias = Sequence[str | int]
_T = TypeVar("_T")

_BELOW_TEXT = re.compile(r'(?:^|[\r\n])[ \t]*(\{\s*")')
_MORE = re.compile(r"[\s,]*([\[\]{}\"])")
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]|(\[\.\.\.\])")
_TYPE_WORDS = {"array": "a list", "object": "an object", "str": "text", "int": "a whole number"}


class Document(NamedTuple):
    source: Source
    value: Any

    def place(self, fault: Diagnostic, path: Path) -> Diagnostic:
        """`fault`, at the value that `path` leads to."""
        value, spelled = self.value, "$"
        for step in path:
            try:
                value = value[step]
            except (LookupError, TypeError):
                break
            spelled += f"[{step}]" if isinstance(step, int) else f".{step[:40]}"
        return in_json(fault, self.source.file, self.source.line, spelled, json.dumps(value))

    def require_version(self, version: int) -> None:
        """Refuse a record of warroom's own that has another `format_version`."""
        found = self.typed(self.value, dict[str, Any]).get("format_version", version)
        if found not in (version, str(version)):
            message = f"this version of warroom reads format_version {version} only"
            fault = Diagnostic("WR006", message, "upgrade warroom")
            raise ReadError(self.place(fault, ["format_version"]))

    def typed(self, value: Any, shape: type[_T], path: Path = ()) -> _T:
        """`value`, which lies at `path`, as a `shape`. Raises DamagedError if it is not one."""
        try:
            # A spreadsheet or a data frame may have turned 12 into 12.0 or "12".
            return msgspec.convert(value, shape, strict=False)
        except msgspec.ValidationError as error:
            cause, _, inner = str(error).partition(" - at `$")
        except UnicodeError:
            cause, inner = "a key is not valid Unicode", ""
        steps = list(path)
        for key, index, unnamed in _STEP.findall(inner):
            if unnamed:
                break
            steps.append(key or int(index))
        cause = re.sub(r"`(array|object|str|int)`", lambda name: _TYPE_WORDS[name[1]], cause)
        fault = Diagnostic(
            "WR005",
            f"the JSON has the wrong shape: {cause[0].lower()}{cause[1:]}",
            "correct the value, or save the game again from the program that made it",
        )
        raise DamagedError(self.place(fault, steps))


def _broken(source: Source, error: json.JSONDecodeError) -> BrokenJsonError:
    text, index = error.doc, error.pos
    if index >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        index = len(text.rstrip())
        cause, remedy = "it ends too soon", "the file was cut short: save or fetch it again"
    else:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        remedy = "correct it here, or save the game again from the program that made it"
    before = decoding.split_lines(text[:index])
    line = before[-1] + decoding.split_lines(text[index : index + 200])[0]
    fault = Diagnostic("WR004", f"the JSON is broken: {cause}", remedy)
    number = (source.line or 1) + len(before) - 1
    return BrokenJsonError(in_text(fault, source.file, number, line, len(before[-1])))


def _parse_leniently(source: Source, start: int) -> tuple[Any, bytes]:
    """The value and its bytes, for what Python's own `json` writes and msgspec refuses.

    That is NaN and half of a surrogate pair. Other encodings and text around it come here too.
    """
    text = source.text
    start += len(text[start:]) - len(text[start:].lstrip())
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
        if more := _MORE.match(text, end) or _BELOW_TEXT.search(text, end):
            raise json.JSONDecodeError("More follows the end of the record", text, more.start(1))
    except json.JSONDecodeError as error:
        raise _broken(source, error) from error
    except ValueError as error:
        fault = Diagnostic(
            "WR004", "the JSON has a number too long to read", file=source.file, line=source.line
        )
        raise BrokenJsonError(fault) from error
    return value, text[start:end].encode("utf-8", "surrogatepass")


def start_below_text(source: Source) -> int | None:
    """Where JSON begins in a file that has a title or a mail above it."""
    below = None if source.is_json else _BELOW_TEXT.search(source.text)
    return below.start(1) if below else None


def parse(source: Source, start: int = 0) -> Document:
    """The JSON value that begins at `source.text[start]`."""
    try:
        try:
            value, data = msgspec.json.decode(source.data), source.data
        except (msgspec.MsgspecError, ValueError):
            value, data = _parse_leniently(source, start)
    except RecursionError:
        raise JSON_NESTING.refusal(source.file, source.line) from None
    if nesting.is_deeper(data, JSON_NESTING.most):
        raise JSON_NESTING.refusal(source.file, source.line)
    return Document(source, value)
