"""Following the lines of a picture from box to box.

A line starts at a stroke that points at a box. The tracer follows it one cell at a time, turning at
a `+` and going straight through an `X`, until it reaches a box or the strokes run out:

    PAR ----X----+
                 |
                BUR

Afterwards, every other character in the rows of the picture has to be accounted for. It is either
part of a caption or a flaw.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warroom.asciimap.parse.boxes import TAKEN, FoundBox
from warroom.asciimap.parse.captions import (
    Caption,
    find_captions,
    has_word,
    is_in_caption,
    only_captions,
)
from warroom.asciimap.parse.flaws import Flaw, FlawKind
from warroom.asciimap.parse.text_grid import margin
from warroom.asciimap.picture import BEND, CROSSING, STROKES, Cell, Direction

# The two directions in which each stroke can be followed.
_DIRECTIONS = {
    "-": ((0, 1), (0, -1)),
    "\\": ((1, 1), (-1, -1)),
    "|": ((1, 0), (-1, 0)),
    "/": ((1, -1), (-1, 1)),
}

# In these patterns, `\0` is TAKEN: a cell of a box.
# Where a line may start: at `|`, `/` or `\`, at a `-` that touches a box, or at an X on its own.
_POSSIBLE_START = re.compile(r"[|/\\]|(?<=\0)-|-(?=\0)|(?<=\s)[Xx](?!\S)")
# A mark is any character that is not a space or part of a box.
_MARK = re.compile(r"[^ \0]")
# The next two are left uncompiled because most pictures need neither.
# A row of single characters with spaces between them: `   !    :   l`.
_ROW_OF_LONE_MARKS = r"[ >]*(?:[^ >](?: +|$))+"
# A word of two to five characters that begins with two capitals and is not a key: `PAR`, `STPs`.
_PROVINCE_NAME = r"[A-Z]{2}\w{0,3}(?![\w:])"


class TracedLine(NamedTuple):
    """A line as it was traced, with the character in each cell. `end` is None for a dead end."""

    start: FoundBox
    end: FoundBox | None
    strokes: dict[Cell, str]


class Tracing:
    """The lines between the boxes of one text. Creating it traces them.

    `rows` is the text with the `boxes` overwritten by `TAKEN`. Afterwards `paths` has the lines,
    `flaws` has what is wrong with them, and `prose` is the text with the pictures blanked out.
    """

    def __init__(self, rows: Sequence[str], boxes: Sequence[FoundBox]) -> None:
        self.paths: list[TracedLine] = []
        self.flaws: list[Flaw] = []
        self.prose = list(rows)
        self._rows = rows
        self._box_at: dict[Cell, FoundBox] = {}
        self._box_rows: set[int] = set()
        for found in boxes:
            self._box_at.update(dict.fromkeys(found.box.cells(), found))
            self._box_rows.update(found.box.rows)
        self._traced: set[Cell] = set()
        self._lines_through_crossing: Counter[Cell] = Counter()
        self._crossing_rows: set[int] = set()

        rows_near_boxes = self._rows_near_boxes()
        for row in rows_near_boxes:
            self._trace_lines_from(row)
        for row in self._picture_rows(rows_near_boxes):
            self._check_remaining_marks(row)

    def _rows_near_boxes(self) -> list[int]:
        """The rows in which a line can start: those of the boxes, and those next to them."""
        near: set[int] = set()
        for row in self._box_rows:
            near.update((row - 1, row, row + 1))
        return sorted(row for row in near if 0 <= row < len(self._rows))

    def _trace_lines_from(self, row: int) -> None:
        """Trace each line that starts in this row and was not already traced from its other end."""
        text = self._rows[row]
        for match in _POSSIBLE_START.finditer(text):
            mark = match.group()
            if mark.upper() == CROSSING:
                # An X starts no line here, but it shows that the row is part of the picture.
                if not has_word(text):
                    self._crossing_rows.add(row)
                continue
            column = match.start()
            for down, across in _DIRECTIONS[mark]:
                if (row, column) in self._traced:
                    break
                box_behind = self._box_at.get((row - down, column - across))
                if box_behind:
                    self._trace(box_behind, (row, column), (down, across))

    def _trace(self, start: FoundBox, first_cell: Cell, first_direction: Direction) -> None:
        """Follow one line away from a box, and record its path and any flaw."""
        strokes: dict[Cell, str] = {}
        crossings: list[Cell] = []
        reason_to_stop: FlawKind = "dead_end"
        direction = first_direction
        cell = last_cell = first_cell
        while cell not in self._box_at:
            mark = self._character_at(cell).upper()
            if mark == BEND:
                onward = self._direction_after_bend(cell, direction)
                if onward is None or cell in strokes:
                    reason_to_stop = "invalid_bend"
                    strokes[cell] = mark
                    last_cell = cell
                    break
                direction = onward
            elif mark == CROSSING:
                crossings.append(cell)
            elif mark != STROKES[direction]:
                break
            strokes[cell] = mark
            last_cell = cell
            row, column = cell
            down, across = direction
            cell = (row + down, column + across)

        end = self._box_at.get(cell)
        if end is None and self._is_punctuation(strokes):
            return
        self.paths.append(TracedLine(start, end, strokes))
        self._traced.update(strokes)
        for crossing in crossings:
            self._lines_through_crossing[crossing] += 1

        first_row, _ = first_cell
        end_row, _ = cell
        if end is None:
            self.flaws.append(Flaw(reason_to_stop, last_cell, cell, start.name))
        elif end is start:
            self.flaws.append(Flaw("loop", last_cell, last_cell, start.name))
        elif not start.box.accepts_line(first_row, first_direction):
            self.flaws.append(Flaw("line_at_symbols", first_cell, first_cell, start.name))
        elif not end.box.accepts_line(end_row, direction):
            self.flaws.append(Flaw("line_at_symbols", last_cell, last_cell, end.name))

    def _character_at(self, cell: Cell) -> str:
        """The character in a cell, or an empty string if the cell is off the grid."""
        row, column = cell
        if 0 <= row < len(self._rows) and column >= 0:
            return self._rows[row][column : column + 1]
        return ""

    def _direction_after_bend(self, bend: Cell, arriving: Direction) -> Direction | None:
        """The direction in which a line leaves a `+`, or None if the bend is not valid.

        Exactly two strokes must point at a bend, and the line must have arrived by one of them.
        """
        row, column = bend
        arms = [
            (down, across)
            for (down, across), stroke in STROKES.items()
            if self._character_at((row + down, column + across)) == stroke
        ]
        down, across = arriving
        backwards = (-down, -across)
        if len(arms) != 2 or backwards not in arms:
            return None
        arms.remove(backwards)
        return arms[0]

    def _is_punctuation(self, strokes: dict[Cell, str]) -> bool:
        """True if what looked like a line is only punctuation in some words next to a box."""
        for row, column in strokes:
            text = self._rows[row]
            is_row_of_prose = row not in self._box_rows and has_word(text)
            if not is_row_of_prose and not is_in_caption(column, find_captions(text)):
                return False
        return True

    def _picture_rows(self, rows_near_boxes: list[int]) -> list[int]:
        """The rows that belong to a picture, from the top down."""
        picture_rows = self._box_rows | self._crossing_rows
        picture_rows.update(row for row, _ in self._traced)
        if not picture_rows:
            return []
        first_row = min(picture_rows)
        last_row = max(picture_rows)
        for row in rows_near_boxes:
            is_gap_in_picture = first_row < row < last_row and row not in picture_rows
            if is_gap_in_picture and self._has_only_mistyped_strokes(row):
                picture_rows.add(row)
        return sorted(row for row in picture_rows if 0 <= row < len(self._rows))

    def _has_only_mistyped_strokes(self, row: int) -> bool:
        """True if a row has only lone marks, and one of them is right above or below a box.

        Such marks are probably lines that were drawn with the wrong character, such as `!`.
        """
        text = self._rows[row]
        if not re.fullmatch(_ROW_OF_LONE_MARKS, text):
            return False
        for match in _MARK.finditer(text, margin(text)):
            column = match.start()
            if (row - 1, column) in self._box_at or (row + 1, column) in self._box_at:
                return True
        return False

    def _check_remaining_marks(self, row: int) -> None:
        """Keep a picture row's captions as prose, and record a flaw for any untraced mark."""
        text = self._rows[row]
        captions = self._captions_in(row)
        self.prose[row] = only_captions(text, captions)
        for match in _MARK.finditer(text, margin(text)):
            column = match.start()
            if captions and is_in_caption(column, captions):
                continue
            cell = (row, column)
            mark = match.group()
            if mark.upper() == CROSSING:
                self._check_crossing(cell)
            elif cell in self._traced:
                continue
            elif mark in _DIRECTIONS or mark == BEND:
                self.flaws.append(Flaw("detached_stroke", cell, cell, mark))
            else:
                self.flaws.append(Flaw("stray_character", cell, cell, mark))

    def _captions_in(self, row: int) -> list[Caption]:
        """The captions in a row of a picture."""
        text = self._rows[row]
        captions = find_captions(text)
        first_box = self._box_at.get((row, text.find(TAKEN)))
        if captions and first_box and first_box.box.shape == "compact":
            # Among compact boxes, a short word in capitals is a name that has lost its symbols.
            name = re.compile(_PROVINCE_NAME)
            return [caption for caption in captions if not name.match(text, caption.start)]
        return captions

    def _check_crossing(self, cell: Cell) -> None:
        """Check that two lines pass through an `X`.

        One of them may be no longer than the `X` itself, when there is a box on each side. Such a
        line has no stroke to be traced from, so it is added here.
        """
        row, column = cell
        one_cell_paths = []
        for (down, across), _ in _DIRECTIONS.values():
            start = self._box_at.get((row + down, column + across))
            end = self._box_at.get((row - down, column - across))
            if start and end and start is not end:
                one_cell_paths.append(TracedLine(start, end, {cell: CROSSING}))
        lines_missing = 2 - self._lines_through_crossing[cell]
        if lines_missing == len(one_cell_paths):
            self.paths += one_cell_paths
        elif lines_missing != 0:
            self.flaws.append(Flaw("invalid_crossing", cell, cell, CROSSING))
