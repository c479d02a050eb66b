"""Finding the boxes of a map in a text.

A box is recognised by its contents, a row of symbols with a name under it, so any frame will do.
The search makes several passes, from the most certain kind of match to the least. Each box that it
finds is overwritten with `TAKEN` (shown here as `#`), so that later passes do not see it again, and
so that only lines and prose are left for the tracer:

    +-----+   +-----+          #######   #######
    |@1 *2|---|-- -3|    ->    #######---#######
    | PAR |   | BUR |          #######   #######
    +-----+   +-----+          #######   #######
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from warroom.asciimap.parse.flaws import Flaw
from warroom.asciimap.parse.frames import BoxFrame, default_frame, frame_of
from warroom.asciimap.parse.text_grid import MARGIN_CHARACTERS, TextGrid
from warroom.asciimap.picture import COMPACT_WIDTH, FULL_HEIGHT, FULL_WIDTH, Box
from warroom.diagnostics.limits import PICTURE_SIDE, PROVINCES

# Replaces each character that has been recognised as part of a box or an inline word.
TAKEN = "\0"

# The inside of a full box's name row: ` PAR `.
_FULL_NAME = re.compile(r" *\w+ *", re.ASCII)
# A whole word of up to five characters: `PAR`.
_COMPACT_NAME = re.compile(r"(?<!\w)\w{1,5}(?!\w)", re.ASCII)
# Three words in lower case, which only prose has: `over, and then`.
_SENTENCE = re.compile(r"[a-z]{2},? [a-z]{2,} [a-z]")
# How many columns after a possible name are checked for a sentence.
_SENTENCE_REACH = 12
# A limit on the different top edges that are searched for, to keep the pattern small.
_MOST_TOP_EDGES = 16
# Symbols with more dashes than this, such as `---0`, may be a rule or a signature.
_MOST_DASHES = 2


class LabelGrammar(NamedTuple):
    """The patterns for what a game writes in an atlas. They are compiled only if a text has one.

    `symbols` go above a `name`. `dislodged` matches a piece that the legend describes, and by
    default matches nothing. `example` describes a label, for error messages.
    """

    symbols: str
    name: str
    example: str
    dislodged: str = "(?!)"


class BoxGrammar(NamedTuple):
    """The patterns for what a game writes in its boxes.

    `full` matches the five symbols of a full box, and `compact` the symbols of a compact one.
    `word` matches a whole inline word, with the symbols as group 1 and the name as group 2. The
    `near_` patterns allow one wrong symbol, so that a typo is reported as a typo and not as a
    missing province. `compact_width` is the width of a compact box, unless its name is longer.
    """

    full: re.Pattern[str]
    compact: re.Pattern[str]
    near_compact: re.Pattern[str]
    word: re.Pattern[str]
    near_word: re.Pattern[str]
    label: LabelGrammar
    compact_width: int = COMPACT_WIDTH


class FoundBox(NamedTuple):
    """A box in a text, with its symbols and its name exactly as they are written."""

    box: Box
    symbols: str
    name: str


class BoxSearch:
    """A search of one text for full and compact boxes. Creating it runs the search.

    `found` has the boxes in reading order, and `flaws` has what is wrong with them.
    `remaining_rows` is the text with every box overwritten by `TAKEN`.
    """

    def __init__(self, text_grid: TextGrid, grammar: BoxGrammar) -> None:
        self.found: list[FoundBox] = []
        self.flaws: list[Flaw] = []
        self.remaining_rows = list(text_grid.rows)
        self._text_grid = text_grid
        self._grammar = grammar
        self._rows_to_search = [
            row for row, text in enumerate(text_grid.rows) if not _is_inline_row(text, grammar)
        ]
        self._frames_seen: set[BoxFrame] = set()
        self._names_in_this_map: set[str] = set()

        self._find_full_by_contents()
        self._find_full_by_frame()
        self._find_compact(grammar.compact, has_typo=False)
        self._find_compact(grammar.near_compact, has_typo=True)
        self._find_symbols_without_names()
        self.found.sort()

    def _find_full_by_contents(self) -> None:
        """Find the full boxes that have valid symbols above a name."""
        for row, symbols in self._matches(self._grammar.full):
            top = row - 1
            left = symbols.start() - 1
            box_rows = self._full_box_rows(top, left)
            _, _, name_row, _ = box_rows
            if _FULL_NAME.fullmatch(_without_sides(name_row)):
                self._take_full(top, left, box_rows)

    def _find_full_by_frame(self) -> None:
        """Find the full boxes with mistyped contents, by their having a familiar frame."""
        frames = self._frames_seen | {default_frame()}
        top_edges = sorted({frame.top_edge for frame in frames if frame.is_solid()})
        any_top_edge = "|".join(re.escape(edge) for edge in top_edges[:_MOST_TOP_EDGES])
        for top, edge in self._matches(re.compile(any_top_edge)):
            left = edge.start()
            box_rows = self._full_box_rows(top, left)
            is_last_row = top + 1 == len(self.remaining_rows)
            if is_last_row or frame_of(box_rows) not in frames:
                continue
            is_already_taken = TAKEN in self.remaining_rows[top + 1][left : left + 2]
            if not is_already_taken:
                self._take_full(top, left, box_rows)

    def _find_compact(self, pattern: re.Pattern[str], has_typo: bool) -> None:
        """Find the compact boxes whose symbols match `pattern`."""
        for row, symbols in self._matches(pattern):
            name = self._name_under(row, symbols)
            if name is None or TAKEN in symbols.group():
                continue
            # Symbols with a typo are weak evidence, so the name must begin with capitals.
            if has_typo and not name.group()[:2].isupper():
                continue
            left = symbols.start()
            text_before = self.remaining_rows[row][: left + 1]
            text_below = self.remaining_rows[row + 1][: name.end() + _SENTENCE_REACH]
            if _SENTENCE.search(text_before + text_below):
                continue
            width = max(self._grammar.compact_width, len(name.group()))
            self._take(FoundBox(Box(row, left, width, "compact"), symbols.group(), name.group()))

    def _name_under(self, row: int, symbols: re.Match[str]) -> re.Match[str] | None:
        """The word that begins directly under the symbols of a compact box, if there is one."""
        if row + 1 >= len(self.remaining_rows):
            return None
        below = self.remaining_rows[row + 1]
        # If another box begins right where these symbols end, the rest of the word is its name.
        if symbols.re.match(self.remaining_rows[row], symbols.end()):
            return _COMPACT_NAME.match(below, symbols.start(), symbols.end())
        return _COMPACT_NAME.match(below, symbols.start())

    def _find_symbols_without_names(self) -> None:
        """Record a flaw for any symbols that are left, unless a sentence merely mentions them."""

        @cache  # One long row may have thousands of matches.
        def is_sentence(row: int) -> bool:
            return _SENTENCE.search(self.remaining_rows[row]) is not None

        for pattern in (self._grammar.full, self._grammar.compact):
            for row, symbols in self._matches(pattern):
                if symbols.group().count("-") > _MOST_DASHES or is_sentence(row):
                    continue
                self._enforce_width_limit(row)
                cell = (row, symbols.start())
                name_cell = (row + 1, symbols.start())
                self.flaws.append(Flaw("missing_name", cell, name_cell, symbols.group()))

    def _matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """Yield each match with its row, from the top down. Matches may overlap.

        The row is looked up afresh for each match, because the caller may have taken a box from it.
        """
        for row in self._rows_to_search:
            start = 0
            while match := pattern.search(self.remaining_rows[row], start):
                yield row, match
                start = match.start() + 1

    def _full_box_rows(self, top: int, left: int) -> list[str]:
        """The original text of a full box at this place, with spaces for any cells off the grid."""
        rows = self._text_grid.rows
        box_rows = []
        for row in range(top, top + FULL_HEIGHT):
            if not 0 <= row < len(rows):
                text = ""
            elif left < 0:
                text = " " * -left + rows[row][: left + FULL_WIDTH]
            else:
                text = rows[row][left : left + FULL_WIDTH]
            box_rows.append(text.ljust(FULL_WIDTH))
        return box_rows

    def _take_full(self, top: int, left: int, box_rows: list[str]) -> None:
        """Record a full box, and a flaw if its frame has a gap."""
        _, symbol_row, name_row, _ = box_rows
        name = _without_sides(name_row).strip()
        self._take(FoundBox(Box(top, left, FULL_WIDTH, "full"), _without_sides(symbol_row), name))

        frame = frame_of(box_rows)
        self._frames_seen.add(frame)
        if gap := frame.find_gap():
            down, across = gap
            cell = (top + down, left + across)
            self.flaws.append(Flaw("broken_frame", cell, cell, name))

    def _take(self, found: FoundBox) -> None:
        """Record a box, and overwrite it with `TAKEN` in the remaining rows."""
        box = found.box
        start = max(box.left, 0)
        end = box.left + box.width
        for row in box.rows:
            if 0 <= row < len(self.remaining_rows):
                self._enforce_width_limit(row)
                text = self.remaining_rows[row]
                before = text[:start].ljust(start)
                self.remaining_rows[row] = before + TAKEN * (end - start) + text[end:]
        self._enforce_province_limit(found)
        self.found.append(found)

    def _enforce_width_limit(self, row: int) -> None:
        """Raise LimitError if a row of a picture is too long, not counting its margin."""
        text = self._text_grid.rows[row]
        if len(text) > PICTURE_SIDE.most:
            width = len(text.strip(MARGIN_CHARACTERS))
            PICTURE_SIDE.enforce(width, self._text_grid.file, self._text_grid.line_numbers[row])

    def _enforce_province_limit(self, found: FoundBox) -> None:
        """Count a box, and raise LimitError if its map now has too many."""
        # A name that is repeated belongs to the next map in the text.
        if found.name in self._names_in_this_map:
            self._names_in_this_map.clear()
        self._names_in_this_map.add(found.name)
        row, _ = found.box.inside
        line = self._text_grid.line_numbers[row]
        PROVINCES.enforce(len(self._names_in_this_map), self._text_grid.file, line)


def _is_inline_row(text: str, grammar: BoxGrammar) -> bool:
    """True if a row has at least two inline words, whose symbols could pass for boxes."""
    first_word = grammar.word.search(text)
    if first_word is None:
        return False
    return grammar.word.search(text, first_word.end() + 1) is not None


def _without_sides(box_row: str) -> str:
    return box_row[1:-1]
