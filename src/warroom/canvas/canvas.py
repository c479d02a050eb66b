"""A grid of characters with roles. Games draw on it, and every output renders it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple


class Role(NamedTuple):
    """What a character stands for. `owner` counts players from 1, and 0 is nobody."""

    kind: Literal["text", "heading", "line", "frame", "sea", "owner", "failed"] = "text"
    owner: int = 0


TEXT = Role("text")
HEADING = Role("heading")
LINE = Role("line")
FRAME = Role("frame")
SEA = Role("sea")
# The sentence about an order that failed. Only the replay page marks it.
FAILED = Role("failed")


class Span(NamedTuple):
    """Some characters that have one role."""

    text: str
    role: Role = TEXT


class Area(NamedTuple):
    """A rectangle of cells."""

    top: int
    left: int
    height: int
    width: int


class Canvas:
    """A grid that grows as it is written on. `str()` gives its text, which needs no colour.

    `areas` has the cells of each place that is drawn, by the place's name on the map. `picture`
    has the numbers of the rows that hold those places, which leaves out the legend. In a story,
    `orders` has the name of the order that a row tells of, by the number of the row.
    """

    def __init__(self) -> None:
        self.areas: dict[str, Area] = {}
        self.picture = range(0)
        self.orders: dict[int, str] = {}
        self._characters: list[list[str]] = []
        self._roles: list[list[Role]] = []

    def write(self, row: int, column: int, *spans: Span) -> None:
        """Write from left to right, starting at a cell, over whatever is there."""
        while len(self._characters) <= row:
            self._characters.append([])
            self._roles.append([])
        characters, roles = self._characters[row], self._roles[row]
        gap = column - len(characters)
        if gap > 0:
            characters += " " * gap
            roles += [TEXT] * gap
        for text, role in spans:
            end = column + len(text)
            characters[column:end] = text
            roles[column:end] = [role] * len(text)
            column = end

    def add_line(self, *spans: Span | str, order: str | None = None) -> None:
        """Write a row below the rest. `order` is the atlas's name for the order it tells of."""
        if order is not None:
            self.orders[len(self._characters)] = order
        styled = (Span(span) if isinstance(span, str) else span for span in spans)
        self.write(len(self._characters), 0, *styled)

    def add_line_above(self, *spans: Span | str) -> None:
        """Write a row above the rest."""
        self._characters.insert(0, [])
        self._roles.insert(0, [])
        self.write(0, 0, *(Span(span) if isinstance(span, str) else span for span in spans))
        self.areas = {key: area._replace(top=area.top + 1) for key, area in self.areas.items()}
        self.orders = {row + 1: order for row, order in self.orders.items()}
        if self.picture:
            self.picture = range(self.picture.start + 1, self.picture.stop + 1)

    def add(self, other: "Canvas") -> None:
        """Copy another canvas below this one."""
        top = len(self._characters)
        if other.areas:
            self.picture = range(top, top + len(other._characters))
        for key, area in other.areas.items():
            self.areas[key] = Area(area.top + top, area.left, area.height, area.width)
        for row, order in other.orders.items():
            self.orders[row + top] = order
        self._characters += [list(row) for row in other._characters]
        self._roles += [list(row) for row in other._roles]

    def rows(self) -> Iterator[list[Span]]:
        """Each row as spans, with no trailing spaces."""
        for characters, roles in zip(self._characters, self._roles, strict=True):
            text = "".join(characters).rstrip()
            spans = []
            start = 0
            for role, run in groupby(roles[: len(text)]):
                end = start + len(list(run))
                spans.append(Span(text[start:end], role))
                start = end
            yield spans

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self._characters)
