"""Finding the entries of a legend: the `Key: value` lines that go with a picture.

A legend may be surrounded by a letter, and a mail program may have wrapped its lines:

    Powers: 1 Austria, 2 England, 3
    France, 4 Germany
    Phase: Fall 1901
    See you on Sunday.

A row with no key might be the rest of the entry above it, or it might be prose. It counts as part
of the entry if the entry so far ends with a comma, or if more of the legend or an inline map
follows with no blank row between. So `France, 4 Germany` is kept here, and the last row is not.
"""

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

# Anything that looks like a key, whether or not the game has it: `Reply-To:`.
_ANY_KEY = re.compile(r"(?P<key>[A-Za-z][A-Za-z -]{1,20}):")
# Text up to a comma or a semicolon that is not in brackets: `NWG Norwegian Sea (NRG, NWS)`.
_ITEM = re.compile(r"(?:[^,;()]|\([^()]*\)|[()])+")
# An item as words with optional details in brackets: `Austria (BUD TRI VIE)`.
_WORDS_AND_DETAILS = re.compile(r"(?P<words>[^()]*)(?:\((?P<details>[^()]*)\))?")
_MARKDOWN_FENCE = "```"
# How alike an unknown key and a known one must be, from 0 to 1, to count as a typo.
_TYPO_LIKENESS = 0.75


class LegendKeys(NamedTuple):
    """The keys of a game's legend.

    `spellings` maps each accepted spelling, in lower case, to its key. `headings` are the keys that
    a map has only once, such as `Phase`, so a second one shows that another map has begun.
    """

    spellings: Mapping[str, str]
    headings: frozenset[str]

    def pattern(self) -> re.Pattern[str]:
        """A pattern for any key with its colon. The group `key` is the key as it is written.

        A key begins a row, or follows a space, a `>` or a backtick.
        """
        longest_first = sorted(self.spellings, key=len, reverse=True)
        any_key = "|".join(spelling.replace(" ", " +") for spelling in longest_first)
        return re.compile(rf"(?<![^ >`])(?P<key>{any_key}) *:", re.IGNORECASE | re.ASCII)


class LegendItem(NamedTuple):
    """One of the comma-separated items of an entry, split as `words (details)`.

    `details` is None if there are no brackets. `words` is None too if the item has another form.
    """

    text: str
    words: list[str] | None
    details: str | None


@dataclass
class LegendEntry:
    """A key and its value.

    `value` is the text on the key's own row, and `more` is the text that seems to have been wrapped
    onto the following rows, down to `last_row`. `cell` is where the key begins, and `depth` is how
    many times its row has been quoted.
    """

    key: str
    value: str
    cell: Cell
    depth: int
    last_row: int
    more: list[str] = field(default_factory=list)

    @property
    def first_row(self) -> int:
        """The row that the key is in."""
        return self.cell[0]

    @property
    def text(self) -> str:
        """The whole value, with single spaces, and without a final full stop or backtick."""
        words = " ".join([self.value, *self.more]).split()
        return " ".join(words).rstrip(".`")

    def ends_with(self, mark: str) -> bool:
        """True if the value, as it is written, ends with this punctuation."""
        last_part = self.more[-1] if self.more else self.value
        return last_part.rstrip().endswith(mark)

    def items(self) -> Iterator[LegendItem]:
        """Yield the parts of the value that are separated by commas or semicolons."""
        for written in _ITEM.findall(self.text):
            text = written.strip()
            if not text:
                continue
            parts = _WORDS_AND_DETAILS.fullmatch(text)
            if parts:
                yield LegendItem(text, parts["words"].split(), parts["details"])
            else:
                yield LegendItem(text, None, None)

    def cell_of(self, text_grid: TextGrid, text: str) -> Cell:
        """The cell where a part of the value begins, or the key's cell if it cannot be found."""
        first_row, start = self.cell
        for row in range(first_row, self.last_row + 1):
            column = text_grid.rows[row].upper().find(text.upper(), start)
            if column >= 0:
                return row, column
            start = 0
        return self.cell


def find_entries(rows: Sequence[str], keys: LegendKeys, is_flowing: bool) -> list[LegendEntry]:
    """Find the legend entries in a text whose pictures and inline words have been taken out.

    `is_flowing` says that the text may have been rewrapped as a paragraph, as an inline map may be.
    An entry can then begin in the middle of a row.
    """
    reader = _EntryReader(keys, is_flowing)
    for row, text in enumerate(rows):
        reader.read_row(row, text)
    return reader.entries


class _EntryReader:
    """Collects legend entries from a text, one row at a time."""

    def __init__(self, keys: LegendKeys, is_flowing: bool) -> None:
        self.entries: list[LegendEntry] = []
        self._spellings = keys.spellings
        self._key_pattern = keys.pattern()
        self._is_flowing = is_flowing
        # The entry that the next row might continue.
        self._open_entry: LegendEntry | None = None
        # The rows since then that are not yet known to be part of it.
        self._undecided: list[str] = []

    def read_row(self, row: int, text: str) -> None:
        """Continue the open entry with the start of this row, and begin an entry at each key."""
        key_matches = self._find_keys(text)
        if self._open_entry:
            self._continue_entry(self._open_entry, row, text, key_matches)
        for index, key_match in enumerate(key_matches):
            if index + 1 < len(key_matches):
                value_end = key_matches[index + 1].start()
            else:
                value_end = len(text)
            self._begin_entry(row, text, key_match, value_end)

    def _find_keys(self, text: str) -> list[re.Match[str]]:
        """The keys in a row, from the first one that can begin an entry."""
        if ":" not in text:
            return []
        key_matches = list(self._key_pattern.finditer(text))
        start = margin(text)
        for index, key_match in enumerate(key_matches):
            is_first_in_row = not text[start : key_match.start()].strip("` ")
            if is_first_in_row or self._can_begin_mid_row(key_match["key"]):
                return key_matches[index:]
        return []

    def _can_begin_mid_row(self, written_key: str) -> bool:
        """True if a key that follows other text is a real key, and not a word of a sentence."""
        if not self._is_flowing:
            return False
        return self._open_entry is not None or written_key[0].isupper()

    def _continue_entry(
        self, entry: LegendEntry, row: int, text: str, key_matches: list[re.Match[str]]
    ) -> None:
        """Decide whether the text before a row's first key or inline word belongs to `entry`."""
        end = key_matches[0].start() if key_matches else len(text)
        leading_text, inline_word, _ = text[margin(text) : end].partition(TAKEN)

        is_blank_row = margin(text) == len(text)
        has_unknown_key = not self._is_flowing and not key_matches and _ANY_KEY.match(leading_text)
        if is_blank_row or has_unknown_key or leading_text.startswith(_MARKDOWN_FENCE):
            self._open_entry = None
            return

        self._undecided.append(leading_text)
        if key_matches or inline_word or entry.ends_with(","):
            entry.more += [part for part in self._undecided if part.strip()]
            entry.last_row = row if leading_text.strip() else row - 1
            self._undecided = []
        if inline_word:
            self._open_entry = None

    def _begin_entry(self, row: int, text: str, key_match: re.Match[str], value_end: int) -> None:
        """Add an entry whose value runs to column `value_end`, or to an inline word before that."""
        spelling = " ".join(key_match["key"].lower().split())
        value, inline_word, _ = text[key_match.end() : value_end].partition(TAKEN)
        entry = LegendEntry(
            key=self._spellings[spelling],
            value=value.strip(),
            cell=(row, key_match.start()),
            depth=quote_depth(text),
            last_row=row,
        )
        self.entries.append(entry)
        self._open_entry = None if inline_word else entry
        self._undecided = []


def warn_of_misspelt_keys(
    text_grid: TextGrid, entries: Sequence[LegendEntry], keys: LegendKeys
) -> Iterator[Diagnostic]:
    """Yield a warning for each row next to a legend entry that begins with a misspelt key."""
    entry_rows = {entry.first_row for entry in entries}
    rows_above = {row - 1 for row in entry_rows}
    rows_below = {row + 1 for row in entry_rows}
    for row in sorted((rows_above | rows_below) - entry_rows):
        if not 0 <= row < len(text_grid.rows):
            continue
        text = text_grid.rows[row]
        written = _ANY_KEY.match(text, margin(text))
        if written is None:
            continue
        intended = closest(written["key"], keys.spellings.values(), _TYPO_LIKENESS)
        if intended:
            message = f"{quoted(written['key'])} is not a legend key, so this line is skipped"
            diagnostic = warning(codes.SKIPPED_LEGEND_LINE, message, f"did you mean {intended}?")
            yield text_grid.place(diagnostic, (row, written.start()))
