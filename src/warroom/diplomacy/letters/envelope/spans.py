"""Cutting pieces out of a text that may begin on one line and end on another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from warroom.diplomacy.letters.message import Line


class Sifted(NamedTuple):
    """The lines that are kept as new text, and those that are set aside."""

    kept: list[Line]
    set_aside: list[Line]


class Span(NamedTuple):
    """A piece of the joined lines, from `start` to `end`. `content` is without its marks."""

    start: int
    end: int
    content: str


def joined(lines: Iterable[Line]) -> str:
    """The text of some lines as one string."""
    return "\n".join(line.text for line in lines)


def tagged_spans(text: str, tags: str, may_be_unclosed: bool) -> Iterator[Span]:
    """Yield the outermost spans between tags. In the pattern `tags`, group 1 is a closing `/`."""
    depth = 0
    start = 0
    for tag in re.finditer(tags, text):
        if not tag[1]:
            if depth == 0:
                start = tag.start()
            depth += 1
        elif depth > 0:
            depth -= 1
            if depth == 0:
                yield Span(start, tag.end(), re.sub(tags, " ", text[start : tag.end()]))
    if depth > 0 and may_be_unclosed:
        yield Span(start, len(text), re.sub(tags, " ", text[start:]))


def cut(lines: Sequence[Line], spans: Iterable[Span]) -> Sifted:
    """Set aside some spans, which are in order. A line of which nothing is left is removed."""
    text = joined(lines)
    pieces = []
    set_aside = []
    touched: set[int] = set()
    position = 0
    index = 0
    for span in spans:
        index += text.count("\n", position, span.start)
        contents = span.content.split("\n")
        for offset, content in enumerate(contents):
            touched.add(index + offset)
            if content.strip():
                set_aside.append(Line(lines[index + offset].number, content.strip()))
        index += len(contents) - 1
        # The space keeps the words on either side from becoming one word.
        pieces += [text[position : span.start], " " + "\n" * (len(contents) - 1)]
        position = span.end
    if not pieces:
        return Sifted(list(lines), [])

    kept = []
    for index, rest in enumerate("".join([*pieces, text[position:]]).split("\n")):
        if index not in touched:
            kept.append(lines[index])
        elif rest.strip():
            kept.append(Line(lines[index].number, " ".join(rest.split())))
    return Sifted(kept, set_aside)
