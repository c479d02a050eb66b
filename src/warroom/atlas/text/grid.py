"""A board as regions of a grid of characters.

A region is made of tiles. A character is drawn at each point where four tiles meet, so the picture
has one more row and one more column than there are tiles. A character is inside a region if all
four tiles belong to that region, and is on a border otherwise:

    A A A B B       +--+-+
    A A A B B       |  : |
    A A A B B       |  : |
                    +--+-+
"""

import pkgutil
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from warroom.asciimap.picture import ATLAS_BOTTOM, STROKES, Cell
from warroom.atlas.geography import Border, border_of

# The frame must have room for its words.
LEAST_WIDTH = len(ATLAS_BOTTOM) + 4


class Lane(NamedTuple):
    """A border that is drawn as a line across water, along a row, a column or a diagonal."""

    border: Border
    start: Cell
    end: Cell

    def strokes(self) -> dict[Cell, str]:
        """The character in each cell. A lane of one cell is upright."""
        (top, left), (bottom, right) = self.start, self.end
        steps = max(abs(bottom - top), abs(right - left))
        if steps == 0:
            return {self.start: "|"}
        down, across = (bottom - top) // steps, (right - left) // steps
        # A single dash would look like part of a coast.
        stroke = STROKES[down, across] if down else "="
        return {(top + down * step, left + across * step): stroke for step in range(steps + 1)}


class Corner(NamedTuple):
    """The keys of the four tiles that meet at one character."""

    upper_left: str
    upper_right: str
    lower_left: str
    lower_right: str


class Grid:
    """The key of the region that each tile belongs to, row by row, with any lanes and captions."""

    def __init__(
        self,
        tiles: Sequence[Sequence[str]],
        lanes: Sequence[Lane] = (),
        captions: Sequence[tuple[Cell, str]] = (),
    ) -> None:
        self.tiles = tiles
        self.lanes = lanes
        self.captions = captions

    def corners(self) -> Iterator[tuple[Cell, Corner]]:
        """Yield each cell of the picture, apart from its frame, with the tiles that meet there."""
        for row, (upper, lower) in enumerate(pairwise(self.tiles), 1):
            for column, corner in enumerate(map(Corner, upper, upper[1:], lower, lower[1:]), 1):
                yield (row, column), corner

    @cached_property
    def inside(self) -> dict[Cell, str]:
        """The key of the region for each cell that is not on a border."""
        return {cell: keys[0] for cell, keys in self.corners() if len(set(keys)) == 1}

    @cached_property
    def cells(self) -> dict[str, set[Cell]]:
        """The cells inside each region."""
        cells: dict[str, set[Cell]] = {}
        for cell, key in self.inside.items():
            cells.setdefault(key, set()).add(cell)
        return cells

    @cached_property
    def drawn_borders(self) -> set[Border]:
        """The pairs of regions that have a lane, or a stretch of border with only them beside it.

        Two regions that merely meet at a junction are not included.
        """
        borders = {lane.border for lane in self.lanes}
        for (row, column), corner in self.corners():
            keys = set(corner)
            if len(keys) != 2:
                continue
            one, other = sorted(keys)
            if (one, other) not in borders:
                around = product(range(row - 1, row + 2), range(column - 1, column + 2))
                if {self.inside[cell] for cell in around if cell in self.inside} == keys:
                    borders.add((one, other))
        return borders


def _parse_cell(text: str) -> Cell:
    row, column = text.split(",")
    return int(row), int(column)


def stored_grid(name: str) -> Grid:
    """The grid of a built-in board. docs/ascii-map.md describes the file."""
    data = pkgutil.get_data("warroom.atlas.text", f"boards/{name}.txt") or b""
    tiles = []
    lanes = []
    captions = []
    for line in data.decode("ascii").splitlines():
        match line.split():
            case [] | ["#", *_]:
                pass
            case ["lane", one, other, start, end]:
                lanes.append(Lane(border_of(one, other), _parse_cell(start), _parse_cell(end)))
            case ["caption", start, *words]:
                captions.append((_parse_cell(start), " ".join(words)))
            case words:
                row: list[str] = []
                for key, end in zip(words[::2], words[1::2], strict=True):
                    row += [key] * (int(end) - len(row))
                tiles.append(row)
    return Grid(tiles, lanes, captions)
