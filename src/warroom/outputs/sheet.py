"""A canvas set in type: what a picture, a page and a printer have in common."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from warroom.asciimap.picture import BEND, CROSSING, STROKES, Cell
from warroom.canvas.canvas import HEADING, LINE, TEXT, Area, Canvas, Role, Span
from warroom.text.characters import printable

# DejaVu Sans Mono's cell, as shares of its size. The baseline is measured from the top.
ADVANCE, LEADING, BASELINE = 1233 / 2048, 1.164, 0.928
PROSE_WIDTH = 78

# A row and a column, which may lie between cells.
Point: TypeAlias = tuple[float, float]


def font_file(is_bold: bool) -> bytes:
    return (files(__package__) / "fonts" / f"DejaVuSansMono{'-Bold' * is_bold}.ttf").read_bytes()


class Run(NamedTuple):
    row: int
    column: int
    text: str
    role: Role


class Sheet(NamedTuple):
    rows: list[list[Span]]
    areas: Mapping[str, Area] = MappingProxyType({})
    picture: range = range(0)

    @classmethod
    def of(cls, canvas: Canvas) -> "Sheet":
        rows = [[Span(printable(text), role) for text, role in row] for row in canvas.rows()]
        return cls(rows, canvas.areas, canvas.picture)

    @property
    def width(self) -> int:
        return max((sum(len(span.text) for span in row) for row in self.rows), default=0)

    @property
    def height(self) -> int:
        return len(self.rows)

    def lines(self) -> list[str]:
        return ["".join(span.text for span in row) for row in self.rows]

    def runs(self) -> Iterator[Run]:
        for number, row in enumerate(self.rows):
            column = 0
            for text, role in row:
                yield Run(number, column, text, role)
                column += len(text)

    def wrapped(self, width: int = PROSE_WIDTH) -> "Sheet":
        """Sentences, on as many rows as they need."""
        rows = []
        for row, line in zip(self.rows, self.lines(), strict=True):
            # A terminal gives some characters two cells.
            is_wide = not line.isascii() and "W" in map(unicodedata.east_asian_width, line)
            room = width // 2 if is_wide else width
            if len(line) <= room:
                rows.append(row)
                continue
            role = HEADING if all(span.role == HEADING for span in row) else TEXT
            indent = " " * min(len(line) - len(line.lstrip()) + 2, room // 2)
            rows += (
                [Span(part, role)] for part in textwrap.wrap(line, room, subsequent_indent=indent)
            )
        return Sheet(rows)

    def cropped(self, top: int, left: int, height: int, width: int) -> "Sheet":
        rows: list[list[Span]] = [[] for _ in self.rows[top : top + height]]
        for row, column, text, role in Sheet(self.rows[top : top + height]).runs():
            if part := text[max(left - column, 0) : max(left + width - column, 0)]:
                rows[row].append(Span(part, role))
        return Sheet(rows)

    def lowered(self, legend_rows: int) -> "Sheet":
        """With blank rows below a shorter legend, so that a picture keeps its place over time."""
        own = self.picture.start
        gap = max(legend_rows - own, 0)
        areas = {key: area._replace(top=area.top + gap) for key, area in self.areas.items()}
        return Sheet([*self.rows[:own], *([] for _ in range(gap)), *self.rows[own:]], areas)

    def text_of(self, keys: Iterable[str]) -> dict[str, list[str]]:
        lines = self.lines()
        areas = ((key, self.areas[key]) for key in keys if key in self.areas)
        return {
            key: [line[left : left + width].rstrip() for line in lines[top : top + height]]
            for key, (top, left, height, width) in areas
        }

    def strokes(self) -> dict[Cell, tuple[Cell, ...]]:
        """For each cell of a line, the directions in which it runs from the cell's middle."""
        marks = {
            (row, column + offset): mark
            for row, column, text, role in self.runs()
            if role == LINE
            for offset, mark in enumerate(text)
        }
        strokes = {}
        for (row, column), mark in marks.items():
            ways = tuple(way for way, stroke in STROKES.items() if stroke == mark)
            if mark in (BEND, CROSSING):
                beside = ((way, marks.get((row + way[0], column + way[1]))) for way in STROKES)
                ways = tuple(way for way, other in beside if other == STROKES[way])
            # A bend that touches a box is left to its character.
            if len(ways) == (4 if mark == CROSSING else 2):
                strokes[row, column] = ways
        return strokes


def paths(strokes: Mapping[Cell, tuple[Cell, ...]]) -> Iterator[list[Point]]:
    """From edge to edge of each cell, so that a line has no gaps."""
    for (row, column), ways in strokes.items():
        ends = [(row + (1 + down) / 2, column + (1 + across) / 2) for down, across in ways]
        for one, other in zip(ends[::2], ends[1::2], strict=True):
            yield [one, (row + 0.5, column + 0.5), other]


def parted(sheet: Sheet, strokes: Mapping[Cell, object]) -> Iterator[tuple[Run, bool]]:
    """Each run, and whether it is drawn as lines. Its characters are then there only to copy."""
    for run in sheet.runs():
        if run.role != LINE:
            yield run, False
            continue
        for column, mark in enumerate(run.text, run.column):
            yield Run(run.row, column, mark, LINE), (run.row, column) in strokes
