"""Parsing XML into a flat list of tags, each with its line number."""

import re
from typing import NamedTuple
from xml.parsers import expat

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.variants.board_spec import FileLine
from warroom.inputs.source import Source

# The `<` that begins a line. Anything above the first is part of a letter.
_START_OF_XML = r"(?m)^[^\S\n]*(<)"


class Tag(NamedTuple):
    """An opening tag.

    `name` is in upper case, without its namespace. The keys of `attributes` are in lower case.
    """

    name: str
    attributes: dict[str, str]
    where: FileLine

    def get(self, attribute: str) -> str:
        """The value of an attribute without surrounding space, or `""` if the tag lacks it."""
        return self.attributes.get(attribute, "").strip()


class Section(NamedTuple):
    """A tag, and the tags that follow it up to the next one of the same name."""

    head: Tag
    tags: list[Tag]

    def named(self, name: str) -> list[Tag]:
        """The following tags that have this name."""
        return [tag for tag in self.tags if tag.name == name]


def read_tags(source: Source) -> list[Tag]:
    """The opening tags of an XML document, which may stand in the middle of a letter.

    No other file is fetched, whatever the document refers to. Raises DamagedError for broken XML.
    """
    text = "\n".join(source.lines)
    first_tag = re.search(_START_OF_XML, text)
    start = first_tag.start(1) if first_tag else 0
    lines_above = text.count("\n", 0, start)

    parser = expat.ParserCreate("utf-8")
    opened: list[Tag] = []
    closed: list[str] = []

    def add_tag(qualified_name: str, attributes: dict[str, str]) -> None:
        _, _, name = qualified_name.rpartition(":")
        lower_case = {key.lower(): value for key, value in attributes.items()}
        where = FileLine(source.file, lines_above + parser.CurrentLineNumber)
        opened.append(Tag(name.upper(), lower_case, where))

    parser.StartElementHandler = add_tag
    parser.EndElementHandler = closed.append
    try:
        parser.Parse(text[start:].encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        line = lines_above + error.lineno
        is_complete = len(opened) > 0 and len(opened) == len(closed)
        if is_complete and not any("<" in rest for rest in source.lines[line - 1 :]):
            # Only the end of a letter follows the document.
            return opened
        message = f"the XML is broken: {expat.ErrorString(error.code)}"
        diagnostic = Diagnostic(
            codes.UNREADABLE_BOARD, message, file=source.file, line=line, column=error.offset + 1
        )
        raise DamagedError(diagnostic) from None
    return opened


def sections(name: str, tags: list[Tag]) -> list[Section]:
    """Split a list of tags into a section for each tag that has this name."""
    found: list[Section] = []
    for tag in tags:
        if tag.name == name:
            found.append(Section(tag, []))
        elif found:
            found[-1].tags.append(tag)
    return found
