"""Reading the labels of the atlases in a text.

A label is a name, perhaps with symbols directly above it. The coasts and borders are not read, so
a map stays readable when a later release draws its board differently.
"""

import html
import re
from collections.abc import Iterator

from warroom.asciimap.parse.atlas_frames import AtlasFrame, broken_rows, find_frames, frame_damage
from warroom.asciimap.parse.boxes import FoundBox, LabelGrammar
from warroom.asciimap.parse.found_map import FoundAtlas, FoundMap
from warroom.asciimap.parse.text_grid import TextGrid, margin
from warroom.asciimap.picture import Box, Cell
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import PICTURE_SIDE
from warroom.text.words import quoted

# The characters of waves, coasts, borders, hatching, lanes and the frame.
_GROUND = r" ~.:'|/\\=+\-"
# Blogs and word processors put these in place of the quotes and dots of coasts and borders.
_PLAIN_PUNCTUATION = str.maketrans(
    {
        "\N{LEFT SINGLE QUOTATION MARK}": "'",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{PRIME}": "'",
        "\N{HORIZONTAL ELLIPSIS}": "...",
    }
)


def _as_written(row: str) -> str:
    """Undo typesetting, and the `&#39;` that a web page has for a quote."""
    return html.unescape(row).translate(_PLAIN_PUNCTUATION)


def find_atlases(text_grid: TextGrid, grammar: LabelGrammar) -> Iterator[FoundMap]:
    """Yield every atlas in a text. Each word in it is a box, although some may be captions."""
    text_grid = text_grid._replace(rows=[_as_written(row) for row in text_grid.rows])
    for frame in find_frames(text_grid.rows):
        first, last = frame.rows[0], frame.rows[-1]
        line = text_grid.line_numbers[first]
        PICTURE_SIDE.enforce(len(frame.rows), text_grid.file, line)
        if damage := frame_damage(text_grid, frame):
            flaw_count = max(len(broken_rows(text_grid.rows, frame)), 1)
            yield FoundMap(text_grid, (first, 0), last, atlas=FoundAtlas([damage], flaw_count))
            continue
        PICTURE_SIDE.enforce(len(text_grid.rows[first].strip(" >")), text_grid.file, line)
        reader = _LabelReader(text_grid, grammar, frame)
        atlas = FoundAtlas(reader.errors[:1], len(reader.errors), reader.dislodged)
        yield FoundMap(text_grid, (first, 0), last, boxes=reader.labels, atlas=atlas)


class _LabelReader:
    """The labels in an intact frame. Creating it reads them."""

    def __init__(self, text_grid: TextGrid, grammar: LabelGrammar, frame: AtlasFrame) -> None:
        self.labels: list[FoundBox] = []
        self.dislodged: list[tuple[Cell, str]] = []
        self.errors: list[Diagnostic] = []
        self._text_grid = text_grid
        self._grammar = grammar
        self._tokens = re.compile(
            f"(?P<symbols>{grammar.symbols})|(?P<dislodged>{grammar.dislodged})"
            f"|(?P<name>{grammar.name})|(?P<stray>[^{_GROUND}]+)",
            re.ASCII,
        )
        # The symbols in the previous row that have not yet been given to a name.
        self._waiting: list[re.Match[str]] = []
        for row in frame.rows[1:-1]:
            self._read_row(row)
        self._report_waiting(frame.rows[-2])

    def _read_row(self, row: int) -> None:
        # Columns are counted from the frame, because the rows may be indented differently.
        text = self._text_grid.rows[row]
        left = margin(text)
        symbols = []
        for token in self._tokens.finditer(text[left:]):
            cell = (row, left + token.start())
            if token.lastgroup == "symbols":
                symbols.append(token)
            elif token.lastgroup == "dislodged":
                self.dislodged.append((cell, token.group()))
            elif token.lastgroup == "name":
                box = Box(row - 1, left + token.start(), len(token.group()), "atlas")
                self.labels.append(FoundBox(box, self._take_symbols_above(token), token.group()))
            else:
                message = f"{quoted(token.group())} is not part of a label or the ground"
                self._report(codes.UNKNOWN_SYMBOL, message, cell)
        self._report_waiting(row - 1)
        self._waiting = symbols

    def _take_symbols_above(self, name: re.Match[str]) -> str:
        for symbols in self._waiting:
            if symbols.start() < name.end() and name.start() < symbols.end():
                self._waiting.remove(symbols)
                return symbols.group()
        return ""

    def _report_waiting(self, row: int) -> None:
        for symbols in self._waiting:
            cell = (row, margin(self._text_grid.rows[row]) + symbols.start())
            message = f"the symbols {quoted(symbols.group())} have no name under them"
            self._report(codes.BROKEN_BOX, message, cell)

    def _report(self, code: str, message: str, cell: Cell) -> None:
        remedy = f"write a label like {self._grammar.example}"
        self.errors.append(self._text_grid.place(Diagnostic(code, message, remedy), cell))
