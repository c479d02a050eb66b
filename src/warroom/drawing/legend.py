"""The `Key: value` lines that go with a picture: finding them in a letter, and writing them."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warroom.core.canvas import Role, Span
from warroom.core.diagnostics import Diagnostic, warning
from warroom.core.words import closest, quoted
from warroom.drawing.boxes import TAKEN
from warroom.drawing.page import Page, margin, quote_depth
from warroom.drawing.picture import Cell

# Mailers leave lines this short alone, even once they are quoted.
WIDTH = 72
_ANY_KEY = re.compile(r"([A-Za-z][A-Za-z -]{1,20}):")
_ITEM = re.compile(r"(?:[^,;()]|\([^()]*\)|[()])+")
_BRACKETED = re.compile(r"([^()]*)(?:\(([^()]*)\))?")


class Keys(NamedTuple):
    """A game's legend keys by their lower-case spellings, and those that a map has only once."""

    spellings: Mapping[str, str]
    headings: frozenset[str]

    def pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self.spellings, key=len, reverse=True)
        keys = "|".join(key.replace(" ", " +") for key in longest_first)
        return re.compile(rf"(?<![^ >`])({keys}) *:", re.IGNORECASE | re.ASCII)


class Item(NamedTuple):
    """One of a line's values, as `words (details)`. Both are None if it has not that form."""

    text: str
    words: list[str] | None
    details: str | None


@dataclass
class Entry:
    """A key and its value. `more` is what seems to have been wrapped onto the next lines."""

    key: str
    value: str
    cell: Cell
    depth: int
    last_row: int
    more: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(" ".join([self.value, *self.more]).split()).rstrip(".`")

    def items(self) -> Iterator[Item]:
        for text in filter(None, map(str.strip, _ITEM.findall(self.text))):
            parts = _BRACKETED.fullmatch(text)
            yield Item(text, parts[1].split(), parts[2]) if parts else Item(text, None, None)

    def cell_of(self, page: Page, text: str) -> Cell:
        """Where some of the value is written."""
        for row in range(self.cell[0], self.last_row + 1):
            start = self.cell[1] if row == self.cell[0] else 0
            if (column := page.rows[row].upper().find(text.upper(), start)) >= 0:
                return row, column
        return self.cell


def find_entries(rows: Sequence[str], keys: Keys, flowing: bool) -> list[Entry]:
    """The legend lines among `rows`, in which any inline words are `TAKEN`.

    Text counts as the rest of a wrapped line if more legend or map follows with no gap. Where the
    text is `flowing`, as an inline map's may be, a legend can begin in mid-line.
    """
    pattern = keys.pattern()
    entries: list[Entry] = []
    current: Entry | None = None
    pending: list[str] = []
    for row, text in enumerate(rows):
        start = margin(text)
        marks = list(pattern.finditer(text)) if ":" in text else []
        while marks and text[start : marks[0].start()].strip("` "):
            if flowing and (current or marks[0][1][0].isupper()):
                break
            del marks[0]
        lead, word, _ = text[start : marks[0].start() if marks else None].partition(TAKEN)
        is_other_key = not flowing and not marks and _ANY_KEY.match(lead)
        if start == len(text) or lead.startswith("```") or is_other_key:
            current = None
        elif current:
            pending.append(lead)
            if marks or word or (current.more or [current.value])[-1].rstrip().endswith(","):
                current.more += filter(str.strip, pending)
                current.last_row = row if lead.strip() else row - 1
                pending = []
            if word:
                current = None
        for mark, following in zip(marks, [*marks[1:], None], strict=False):
            value, word, _ = text[mark.end() : following and following.start()].partition(TAKEN)
            key = keys.spellings[" ".join(mark[1].lower().split())]
            entries.append(Entry(key, value.strip(), (row, mark.start()), quote_depth(text), row))
            current, pending = None if word else entries[-1], []
    return entries


def misspelt_keys(page: Page, entries: Sequence[Entry], keys: Keys) -> Iterator[Diagnostic]:
    """A warning for each line beside a legend that is nearly one of its lines."""
    known = {entry.cell[0] for entry in entries}
    beside = {row + step for row in known for step in (-1, 1)} - known
    for row in sorted(beside.intersection(range(len(page.rows)))):
        start = margin(page.rows[row])
        written = _ANY_KEY.match(page.rows[row], start)
        if written and (key := closest(written[1], keys.spellings.values(), 0.75)):
            message = f"{quoted(written[1])} is no key of the legend, so this line is passed over"
            yield page.place(warning("MAP008", message, f"did you mean {key}?"), (row, start))


def with_owners(line: str, roles: Mapping[str, Role]) -> list[Span]:
    """A line whose items begin with an owner's symbol, with each symbol in its role."""
    parts = re.split(r"(?<=[:,] )(\w)(?= )", line)
    return [Span(part, roles[part]) if part in roles else Span(part) for part in parts]


def legend_lines(key: str, items: Iterable[str]) -> list[str]:
    """The items on as many lines as they need, each at the left margin and each with the key."""
    lines: list[str] = []
    for item in items:
        joint = " " if item.startswith("(") else ", "
        if lines and len(lines[-1] + joint + item) <= WIDTH and not lines[-1].startswith(" "):
            lines[-1] += joint + item
        else:
            lines += textwrap.wrap(
                f"{key}: {item}",
                WIDTH,
                subsequent_indent="  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
    return lines
