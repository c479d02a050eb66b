"""XML as a flat list of tags that know their lines."""

import re
from typing import NamedTuple
from xml.parsers import expat

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.variants.board_spec import At
from warroom.inputs.source import Source


class Tag(NamedTuple):
    """`name` is in capitals with no namespace, and the keys of `values` are in small letters."""

    name: str
    values: dict[str, str]
    at: At

    def get(self, key: str) -> str:
        return self.values.get(key, "").strip()


def tags(source: Source) -> list[Tag]:
    """No other file is fetched, whatever the document names."""
    found: list[Tag] = []
    ended: list[str] = []
    parser, text = expat.ParserCreate("utf-8"), "\n".join(source.lines)
    first = re.search(r"(?m)^\s*?(<)", text)
    start = first.start(1) if first else 0
    above = text.count("\n", 0, start)

    def note(name: str, values: dict[str, str]) -> None:
        at = At(source.file, above + parser.CurrentLineNumber)
        lowered = {key.lower(): value for key, value in values.items()}
        found.append(Tag(name.rpartition(":")[2].upper(), lowered, at))

    parser.StartElementHandler, parser.EndElementHandler = note, ended.append
    try:
        parser.Parse(text[start:].encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        rest = text.split("\n")[above + error.lineno - 1 :]
        if 0 < len(found) == len(ended) and "<" not in "".join(rest):
            # Only a letter's last words follow.
            return found
        message = f"the XML is broken: {expat.ErrorString(error.code)}"
        line, column = above + error.lineno, error.offset + 1
        fault = Diagnostic(
            codes.UNREADABLE_BOARD, message, file=source.file, line=line, column=column
        )
        raise DamagedError(fault) from None
    return found
