"""The `Key: value` lines that go with a picture: finding them in a letter, and writing them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warroom.asciimap.parse.boxes import TAKEN
from warroom.asciimap.parse.text_grid import TextGrid, margin, quote_depth
from warroom.asciimap.picture import Cell
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.text.words import closest, quoted

_ANY_KEY = re.compile(r"([A-Za-z][A-Za-z -]{1,20}):")
_ITEM = re.compile(r"(?:[^,;()]|\([^()]*\)|[()])+")
_BRACKETED = re.compile(r"([^()]*)(?:\(([^()]*)\))?")


class LegendKeys(NamedTuple):
    """A game's legend keys by their lower-case spellings, and those that a map has only once."""

    spellings: Mapping[str, str]
    headings: frozenset[str]

    def pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self.spellings, key=len, reverse=True)
        keys = "|".join(key.replace(" ", " +") for key in longest_first)
        return re.compile(rf"(?<![^ >`])({keys}) *:", re.IGNORECASE | re.ASCII)


class LegendItem(NamedTuple):
    """One of a line's values, as `words (details)`. Both are None if it has not that form."""

    text: str
    words: list[str] | None
    details: str | None


@dataclass
class LegendEntry:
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

    def items(self) -> Iterator[LegendItem]:
        for text in filter(None, map(str.strip, _ITEM.findall(self.text))):
            parts = _BRACKETED.fullmatch(text)
            yield (
                LegendItem(text, parts[1].split(), parts[2])
                if parts
                else LegendItem(text, None, None)
            )

    def cell_of(self, text_grid: TextGrid, text: str) -> Cell:
        """Where some of the value is written."""
        for row in range(self.cell[0], self.last_row + 1):
            start = self.cell[1] if row == self.cell[0] else 0
            if (column := text_grid.rows[row].upper().find(text.upper(), start)) >= 0:
                return row, column
        return self.cell


def find_entries(rows: Sequence[str], keys: LegendKeys, flowing: bool) -> list[LegendEntry]:
    """The legend lines among `rows`, in which any inline words are `TAKEN`.

    Text counts as the rest of a wrapped line if more legend or map follows with no gap. Where the
    text is `flowing`, as an inline map's may be, a legend can begin in mid-line.
    """
    pattern = keys.pattern()
    entries: list[LegendEntry] = []
    current: LegendEntry | None = None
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
            entries.append(
                LegendEntry(key, value.strip(), (row, mark.start()), quote_depth(text), row)
            )
            current, pending = None if word else entries[-1], []
    return entries


def misspelt_keys(
    text_grid: TextGrid, entries: Sequence[LegendEntry], keys: LegendKeys
) -> Iterator[Diagnostic]:
    """A warning for each line beside a legend that is nearly one of its lines."""
    known = {entry.cell[0] for entry in entries}
    beside = {row + step for row in known for step in (-1, 1)} - known
    for row in sorted(beside.intersection(range(len(text_grid.rows)))):
        start = margin(text_grid.rows[row])
        written = _ANY_KEY.match(text_grid.rows[row], start)
        if written and (key := closest(written[1], keys.spellings.values(), 0.75)):
            message = f"{quoted(written[1])} is no key of the legend, so this line is passed over"
            yield text_grid.place(
                warning(codes.SKIPPED_LEGEND_LINE, message, f"did you mean {key}?"), (row, start)
            )
