"""Following the lines of a picture from box to box."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.asciimap.parse.boxes import TAKEN, FoundBox
from warroom.asciimap.parse.damage import Flaw
from warroom.asciimap.parse.text_grid import margin
from warroom.asciimap.picture import BEND, CROSSING, STROKES, Cell

_WORD = re.compile(r"[^\W\d_xX][^\W\d_]|[^\W\d_][^\W\d_xX]")
# Words beside the picture: one blank at most between them, and none begins like a stroke.
_CAPTION = re.compile(r"""(?<![^ ])[\w("'][^ \0]*(?: (?:- )?[^ \0|/\\+-][^ \0]*)*(?![^ ])""")
_NAME = re.compile(r"[A-Z]{2}\w{0,3}(?![\w:])")
_MAY_LEAVE = re.compile(r"[|/\\]|(?<=\0)-|-(?=\0)|(?<=\s)[Xx](?!\S)")
_DIRECTIONS = {mark: [way for way in STROKES if STROKES[way] == mark] for mark in "-|/\\"}
_MARK = re.compile(r"[^ \0]")
_LONE_MARKS = re.compile(r"[ >]*(?:[^ >](?: +|$))+")


class Path(NamedTuple):
    """A line as traced. `end` is None where it leads nowhere."""

    start: FoundBox
    end: FoundBox | None
    strokes: dict[Cell, str]


class Tracing:
    """The paths between boxes, their flaws, and in `prose` each row without its picture."""

    def __init__(self, rest: Sequence[str], found: Sequence[FoundBox]) -> None:
        self.paths: list[Path] = []
        self.flaws: list[Flaw] = []
        self.prose = list(rest)
        self._rows = rest
        self._owners = {cell: one for one in found for cell in one.box.cells()}
        self._box_rows = {row for row, _ in self._owners}
        self._traced: set[Cell] = set()
        self._crossed: Counter[Cell] = Counter()
        self._crossing_rows: set[int] = set()
        near = {row + step for row in self._box_rows for step in (-1, 0, 1)}
        near.intersection_update(range(len(rest)))
        for row in sorted(near):
            for match in _MAY_LEAVE.finditer(rest[row]):
                self._start_at((row, match.start()), match[0])
        drawn = self._box_rows | {row for row, _ in self._traced} | self._crossing_rows
        # Lone marks between boxes are lines that were drawn with the wrong character.
        inside = range(min(drawn, default=0), max(drawn, default=0))
        drawn.update(row for row in near - drawn if row in inside and self._is_miscopied(row))
        for row in sorted(drawn):
            if 0 <= row < len(rest):
                self._sweep(row)

    def _start_at(self, cell: Cell, mark: str) -> None:
        """Trace the line that leaves a box by this cell, if one does."""
        if mark.upper() == CROSSING and not _WORD.search(self._rows[cell[0]]):
            self._crossing_rows.add(cell[0])
        for down, across in _DIRECTIONS.get(mark, ()):
            start = self._owners.get((cell[0] - down, cell[1] - across))
            if start and cell not in self._traced:
                self._trace(start, cell, (down, across))

    def _is_miscopied(self, row: int) -> bool:
        text = self._rows[row]
        return _LONE_MARKS.fullmatch(text) is not None and any(
            (row + step, mark.start()) in self._owners
            for mark in _MARK.finditer(text, margin(text))
            for step in (-1, 1)
        )

    def _at(self, cell: Cell) -> str:
        row, column = cell
        if 0 <= row < len(self._rows) and column >= 0:
            return self._rows[row][column : column + 1]
        return ""

    def _arms(self, cell: Cell) -> Iterator[Cell]:
        """The directions in which a stroke points at this cell."""
        for (down, across), stroke in STROKES.items():
            if self._at((cell[0] + down, cell[1] + across)) == stroke:
                yield down, across

    def _trace(self, start: FoundBox, cell: Cell, direction: Cell) -> None:
        strokes: dict[Cell, str] = {}
        crossed = []
        first = last = cell
        level = start.box.admits(cell[0], direction)
        kind = "loose"
        while cell not in self._owners:
            mark = self._at(cell).upper()
            if mark == BEND:
                back = -direction[0], -direction[1]
                arms = list(self._arms(cell))
                if len(arms) != 2 or back not in arms or cell in strokes:
                    kind, last = "bend", cell
                    strokes[cell] = mark
                    break
                direction = arms[arms[0] == back]
            elif mark == CROSSING:
                crossed.append(cell)
            elif mark != STROKES[direction]:
                break
            strokes[cell], last = mark, cell
            cell = cell[0] + direction[0], cell[1] + direction[1]
        end = self._owners.get(cell)
        if end is None and self._is_punctuation(strokes):
            return
        self._traced.update(strokes)
        self._crossed.update(crossed)
        self.paths.append(Path(start, end, strokes))
        if end is None:
            self.flaws.append(Flaw(kind, last, cell, start.name))
        elif end is start:
            self.flaws.append(Flaw("loop", last, last, start.name))
        elif not level or not end.box.admits(cell[0], direction):
            cell, one = (last, end) if level else (first, start)
            self.flaws.append(Flaw("level", cell, cell, one.name))

    def _is_punctuation(self, strokes: dict[Cell, str]) -> bool:
        """Whether a line that leads nowhere is only part of a sentence next to the box."""
        return all(
            any(start <= column < end for start, end in self._captions(row))
            or (row not in self._box_rows and _WORD.search(self._rows[row]))
            for row, column in strokes
        )

    def _captions(self, row: int) -> list[tuple[int, int]]:
        text = self._rows[row]
        if not _WORD.search(text):
            return []
        text = " " * margin(text) + text.lstrip(" >")
        return [match.span() for match in _CAPTION.finditer(text) if _WORD.search(match[0])]

    def _sweep(self, row: int) -> None:
        """Account for every mark in a row of the picture: a line, a caption, or a flaw."""
        text = self._rows[row]
        captions = self._captions(row)
        beside = self._owners.get((row, text.find(TAKEN)))
        if beside and beside.box.shape == "compact":
            # Among compact boxes, a short word in capitals is a name that has lost its symbols.
            captions = [span for span in captions if not _NAME.match(text, span[0])]
        self.prose[row] = text[: margin(text)]
        for start, end in captions:
            self.prose[row] = self.prose[row].ljust(start) + text[start:end]
        for match in _MARK.finditer(text, margin(text)):
            cell = row, match.start()
            if captions and any(start <= cell[1] < end for start, end in captions):
                continue
            if match[0].upper() == CROSSING:
                self._finish_crossing(cell)
            elif cell not in self._traced:
                kind = "adrift" if match[0] in "-|/\\+" else "stray"
                self.flaws.append(Flaw(kind, cell, cell, match[0]))

    def _finish_crossing(self, cell: Cell) -> None:
        """Two lines pass through a crossing, though one may be no longer than the `X` itself."""
        row, column = cell
        ends = [
            (self._owners.get((row + down, column + across)), (row - down, column - across))
            for down, across in ((0, 1), (1, 1), (1, 0), (1, -1))
        ]
        short = [
            Path(one, self._owners[far], {cell: CROSSING})
            for one, far in ends
            if one and self._owners.get(far, one) is not one
        ]
        missing = 2 - self._crossed[cell]
        if missing == len(short):
            self.paths += short
        elif missing:
            self.flaws.append(Flaw("crossing", cell, cell, CROSSING))
