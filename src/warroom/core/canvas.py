"""Characters with roles: what a game draws, and what every output renders."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple


class Role(NamedTuple):
    """What a character stands for. `owner` counts players from 1, and 0 is nobody."""

    kind: Literal["text", "heading", "line", "frame", "sea", "owner"] = "text"
    owner: int = 0


TEXT, HEADING, LINE = Role(), Role("heading"), Role("line")
FRAME, SEA = Role("frame"), Role("sea")


class Span(NamedTuple):
    text: str
    role: Role = TEXT


class Area(NamedTuple):
    top: int
    left: int
    height: int
    width: int


class Canvas:
    """A grid that grows as it is written on. `str()` gives its text, complete without roles.

    `areas` has the cells of each place that is drawn, by its name on the map. `picture` is the
    rows of the part that has them, without its legend.
    """

    def __init__(self) -> None:
        self.areas: dict[str, Area] = {}
        self.picture = range(0)
        self._characters: list[list[str]] = []
        self._roles: list[list[Role]] = []

    def write(self, row: int, column: int, *spans: Span) -> None:
        while len(self._characters) <= row:
            self._characters.append([])
            self._roles.append([])
        characters, roles = self._characters[row], self._roles[row]
        if (gap := column - len(characters)) > 0:
            characters += " " * gap
            roles += [TEXT] * gap
        for text, role in spans:
            end = column + len(text)
            characters[column:end] = text
            roles[column:end] = [role] * len(text)
            column = end

    def add_line(self, *spans: Span | str) -> None:
        """Write a row below the rest."""
        styled = (Span(span) if isinstance(span, str) else span for span in spans)
        self.write(len(self._characters), 0, *styled)

    def add(self, other: "Canvas") -> None:
        """Copy another canvas below this one."""
        top = len(self._characters)
        if other.areas:
            self.picture = range(top, top + len(other._characters))
        self.areas |= {key: Area(a.top + top, *a[1:]) for key, a in other.areas.items()}
        self._characters += map(list, other._characters)
        self._roles += map(list, other._roles)

    def rows(self) -> Iterator[list[Span]]:
        """Each row as runs of one role, with no trailing spaces."""
        for characters, roles in zip(self._characters, self._roles, strict=True):
            cells = zip("".join(characters).rstrip(), roles, strict=False)
            yield [
                Span("".join(character for character, _ in run), role)
                for role, run in groupby(cells, lambda cell: cell[1])
            ]

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self._characters)
