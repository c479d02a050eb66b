"""A read-only copy of a finished canvas, in the form that the outputs work with."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from warroom.canvas.canvas import Area, Canvas, Role, Span
from warroom.text.characters import printable


class Run(NamedTuple):
    """Some characters with one role, and the cell in which the first of them is."""

    row: int
    column: int
    text: str
    role: Role


class Sheet(NamedTuple):
    """Rows of text that are ready to be rendered: a map with its legend, or some prose.

    A game draws on a Canvas, one cell at a time. A Sheet is a read-only copy of the result, in
    which each row is a list of spans and every character is safe to print.

    `areas` has the cells of each place on the map, by the place's key. `picture` has the numbers
    of the rows that hold those places. The rows above them are the legend, and any below them are
    notes. In prose, both `areas` and `picture` are empty. In a story, `orders` has the name of the
    order that a row tells of, by the number of the row.
    """

    rows: list[list[Span]]
    areas: Mapping[str, Area] = MappingProxyType({})
    picture: range = range(0)
    orders: Mapping[int, str] = MappingProxyType({})

    @classmethod
    def from_canvas(cls, canvas: Canvas) -> "Sheet":
        """Copy a canvas, replacing any characters that are unsafe to print."""
        rows = []
        for row in canvas.rows():
            rows.append([Span(printable(text), role) for text, role in row])
        return cls(rows, canvas.areas, canvas.picture, canvas.orders)

    @property
    def width(self) -> int:
        """The number of characters in the longest row."""
        return max(map(len, self.lines()), default=0)

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def legend_height(self) -> int:
        """The number of rows above the picture."""
        return self.picture.start

    @property
    def picture_rows(self) -> range:
        """The numbers of the picture's rows, or of all the rows if the sheet has no picture."""
        return self.picture or range(self.height)

    def lines(self) -> list[str]:
        """The plain text of each row."""
        lines = []
        for row in self.rows:
            lines.append("".join([span.text for span in row]))
        return lines

    def runs(self) -> Iterator[Run]:
        """Every span with its row and column, in reading order."""
        for row_number, row in enumerate(self.rows):
            column = 0
            for text, role in row:
                yield Run(row_number, column, text, role)
                column += len(text)

    def crop(self, area: Area) -> "Sheet":
        """A sheet with only the characters that are inside a rectangle."""
        whole_rows = Sheet(self.rows[area.top : area.top + area.height])
        right = area.left + area.width
        cropped_rows: list[list[Span]] = [[] for _ in whole_rows.rows]
        for row, column, text, role in whole_rows.runs():
            start = max(area.left - column, 0)
            end = max(right - column, 0)
            if inside := text[start:end]:
                cropped_rows[row].append(Span(inside, role))
        return Sheet(cropped_rows)

    def pad_legend(self, height: int) -> "Sheet":
        """A sheet whose legend is made up to `height` rows with blank ones.

        Legends vary in length. Padding them keeps the picture still during an animation.
        """
        missing = max(height - self.legend_height, 0)
        blank_rows: list[list[Span]] = [[] for _ in range(missing)]
        rows = self.rows[: self.legend_height] + blank_rows + self.rows[self.legend_height :]
        areas = {key: area._replace(top=area.top + missing) for key, area in self.areas.items()}
        return Sheet(rows, areas)

    def text_of_places(self, keys: Iterable[str]) -> dict[str, list[str]]:
        """The lines of text in the area of each place. A place that is not drawn is left out."""
        lines = self.lines()
        texts = {}
        for key in keys:
            if key in self.areas:
                top, left, height, width = self.areas[key]
                right = left + width
                texts[key] = [line[left:right].rstrip() for line in lines[top : top + height]]
        return texts
