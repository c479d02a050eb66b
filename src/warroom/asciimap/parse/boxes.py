"""Finding a map's boxes in a text. A box is known by what is inside it, whatever its frame."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from warroom.asciimap.parse.damage import Flaw
from warroom.asciimap.parse.text_grid import TextGrid
from warroom.asciimap.picture import COMPACT_WIDTH, FULL_WIDTH, Box, Cell
from warroom.canvas.options import DrawOptions
from warroom.diagnostics.limits import PICTURE_SIDE, PROVINCES

TAKEN = "\0"
_INSIDE = FULL_WIDTH - 2
_FULL_NAME = re.compile(r" *\w+ *", re.ASCII)
_COMPACT_NAME = re.compile(r"(?<!\w)\w{1,5}(?!\w)", re.ASCII)
_SENTENCE = re.compile(r"[a-z]{2,},? [a-z]{2,} [a-z]")


class BoxGrammar(NamedTuple):
    """What a game writes in its boxes.

    `full` matches the five symbols of a full box, `compact` the four of a compact one, and `word`
    a whole inline word as symbols and name. The `near_` patterns allow one wrong symbol, so that
    a slip is reported as a slip and not as a missing province.
    """

    full: re.Pattern[str]
    compact: re.Pattern[str]
    near_compact: re.Pattern[str]
    word: re.Pattern[str]
    near_word: re.Pattern[str]
    compact_width: int = COMPACT_WIDTH


class FoundBox(NamedTuple):
    """A box, with its symbols and name as they are written."""

    box: Box
    symbols: str
    name: str


class BoxSearch:
    """The boxes of a page, their flaws, and in `rest` the rows with every box `TAKEN` out."""

    def __init__(self, text_grid: TextGrid, grammar: BoxGrammar) -> None:
        self.found: list[FoundBox] = []
        self.flaws: list[Flaw] = []
        self.rest = list(text_grid.rows)
        self._page, self._least = text_grid, grammar.compact_width
        self._inline = {
            row
            for row, text in enumerate(text_grid.rows)
            if (word := grammar.word.search(text)) and grammar.word.search(text, word.end() + 1)
        }
        self._names: set[str] = set()
        self._find_full(grammar.full)
        self._find_by_frame()
        self._find_compact(grammar.compact, exact=True)
        self._find_compact(grammar.near_compact, exact=False)
        self._find_nameless(grammar)
        self.found.sort()

    def _text(self, row: int, column: int, width: int) -> str:
        text = self._page.rows[row] if 0 <= row < len(self.rest) else ""
        if column < 0:
            return (" " * -column + text)[:width].ljust(width)
        return text[column : column + width].ljust(width)

    def _matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """Every match outside the boxes found so far, overlapping ones too, from the top down."""
        for row in range(len(self.rest)):
            start = 0
            while row not in self._inline and (match := pattern.search(self.rest[row], start)):
                yield row, match
                start = match.start() + 1

    def _take(self, found: FoundBox) -> None:
        top, left, width, _ = found.box
        self._enforce_limits(found)
        self.found.append(found)
        start, end = max(left, 0), left + width
        for row in range(max(top, 0), min(top + found.box.height, len(self.rest))):
            text = self.rest[row]
            self.rest[row] = text[:start].ljust(start) + TAKEN * (end - start) + text[end:]

    def _enforce_width(self, row: int) -> None:
        if 0 <= row < len(self.rest) and len(text := self._page.rows[row]) > PICTURE_SIDE.most:
            PICTURE_SIDE.enforce(len(text.strip(" >")), self._page.file, self._page.numbers[row])

    def _enforce_limits(self, found: FoundBox) -> None:
        file, line = self._page.file, self._page.numbers[found.box.inside[0]]
        for row in found.box.rows:
            self._enforce_width(row)
        # A name that comes again belongs to the next map.
        if found.name in self._names:
            self._names.clear()
        self._names.add(found.name)
        PROVINCES.enforce(len(self._names), file, line)

    def _frame(self, top: int, left: int) -> tuple[str, ...]:
        """The top edge, the two pairs of sides, and the bottom edge."""
        rows = [self._text(top + offset, left, FULL_WIDTH) for offset in range(4)]
        return rows[0], rows[1][0] + rows[1][-1], rows[2][0] + rows[2][-1], rows[3]

    def _take_full(self, top: int, left: int) -> None:
        symbols, name = (self._text(top + offset, left + 1, _INSIDE) for offset in (1, 2))
        self._take(FoundBox(Box(top, left, FULL_WIDTH, "full"), symbols, name.strip()))
        if gap := _gap_in_frame(self._frame(top, left)):
            cell = top + gap[0], left + gap[1]
            self.flaws.append(Flaw("frame", cell, cell, name.strip()))

    def _find_full(self, symbols: re.Pattern[str]) -> None:
        for row, match in self._matches(symbols):
            if _FULL_NAME.fullmatch(self._text(row + 1, match.start(), _INSIDE)):
                self._take_full(row - 1, match.start() - 1)

    def _find_by_frame(self) -> None:
        """Boxes with miscopied contents, known by having the same frame as the others."""
        corner, top, side = tuple(DrawOptions().frame)
        edge = corner + top * _INSIDE + corner
        frames = {self._frame(found.box.top, found.box.left) for found in self.found}
        frames.add((edge, side * 2, side * 2, edge))
        edges = sorted({frame[0] for frame in frames if " " not in frame[0] + frame[1]})
        for row, match in self._matches(re.compile("|".join(map(re.escape, edges[:16])))):
            left = match.start()
            if self._frame(row, left) in frames and TAKEN not in self.rest[row + 1][left:][:2]:
                self._take_full(row, left)

    def _find_compact(self, symbols: re.Pattern[str], exact: bool) -> None:
        for row, match in self._matches(symbols):
            left = match.start()
            below = self.rest[row + 1] if row + 1 < len(self.rest) else ""
            # A box may begin where this one ends, and then its name is no part of this one.
            abuts = symbols.match(self.rest[row], match.end())
            name = _COMPACT_NAME.match(below, left, match.end() if abuts else len(below))
            if not name or TAKEN in match[0] or (not exact and not name[0][:2].isupper()):
                continue
            if not _SENTENCE.search(self.rest[row][: left + 1] + below[: name.end() + 12]):
                box = Box(row, left, max(self._least, len(name[0])), "compact")
                self._take(FoundBox(box, match[0], name[0]))

    def _find_nameless(self, grammar: BoxGrammar) -> None:
        """Symbols with no name under them, unless a sentence merely mentions them."""
        is_sentence = cache(lambda row: _SENTENCE.search(self.rest[row]) is not None)
        for pattern in (grammar.full, grammar.compact):
            for row, match in self._matches(pattern):
                is_plain_dashes = match[0].count("-") > 2
                if not is_plain_dashes and not is_sentence(row):
                    self._enforce_width(row)
                    column = match.start()
                    self.flaws.append(Flaw("nameless", (row, column), (row + 1, column), match[0]))


def _gap_in_frame(frame: tuple[str, ...]) -> Cell | None:
    """Where a frame is blank though the cell opposite is not: any border has that symmetry."""
    for row, text in enumerate(frame):
        if (text[0] == " ") != (text[-1] == " "):
            return row, 0 if text[0] == " " else FULL_WIDTH - 1
    if frame[1].isspace() != frame[2].isspace():
        return 1 if frame[1].isspace() else 2, 0
    for column in range(1, FULL_WIDTH - 1):
        if (frame[0][column] == " ") != (frame[3][column] == " "):
            return 0 if frame[0][column] == " " else 3, column
    return None
