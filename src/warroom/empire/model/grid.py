"""The shape of the world: squares on the Amiga and hexagons on Wolfpack, wrapping at the edges."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.dialects import AMIGA, DIALECTS, WOLFPACK, Offset
from warroom.text.words import quoted, series

# A sector's row and column, which Wolfpack calls y and x. It is a plain tuple, because a named one
# would take several times as long to make for each sector of a large dump.
Coordinates: TypeAlias = tuple[int, int]

_AMIGA_SIZES = (16, 32, 64, 128, 256)
_USUAL_AMIGA_SIZE = 32
_USUAL_WOLFPACK_WIDTH = 64
_USUAL_WOLFPACK_HEIGHT = 32
# Wolfpack holds a coordinate in 16 bits.
_LARGEST_WOLFPACK_SIDE = 2**16

# 0,-1
_SECTOR_LABEL = r"\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*"
# 64, 128x64, 128 by 64 or 128,64
_WORLD_SIZE = r"(?P<width>[0-9]{1,9})(?: ?(?:x|by|,) ?(?P<height>[0-9]{1,9}))?"


def signed(coordinate: int, size: int) -> int:
    """Wrap a row or a column so that 0 is in the middle: from -16 to 15 if `size` is 32."""
    return (coordinate + size // 2) % size - size // 2


def shortest_range(coordinates: Iterable[int], size: int) -> range:
    """The shortest range of rows or columns that covers these. It may cross the world's edge."""
    used = sorted({signed(coordinate, size) for coordinate in coordinates})
    # The range is all but the widest gap. The gap across the edge is first, so it wins a tie.
    gaps = pairwise([used[-1] - size, *used])
    before_gap, after_gap = max(gaps, key=lambda gap: gap[1] - gap[0])
    return range(after_gap, before_gap + size + 1)


class Grid(NamedTuple):
    """A world of one size. `dialect` is the name of a dialect."""

    dialect: str
    width: int
    height: int

    @property
    def is_hex(self) -> bool:
        """True on Wolfpack, whose sectors are hexagons."""
        return self.dialect == WOLFPACK.name

    @property
    def axis_names(self) -> tuple[str, str]:
        """The names of a sector's two coordinates in JSON and CSV, in the game's order."""
        return ("x", "y") if self.is_hex else ("row", "col")

    def wrap(self, row: int, column: int) -> Coordinates:
        """The signed coordinates of a row and a column that may be beyond the world's edge."""
        return signed(row, self.height), signed(column, self.width)

    def move(self, start: Coordinates, offset: Offset) -> Coordinates:
        """The coordinates at an offset from others."""
        row, column = start
        down, across = offset
        return self.wrap(row + down, column + across)

    def neighbour(self, start: Coordinates, direction: str) -> Coordinates:
        """The coordinates of the next sector in a direction."""
        return self.move(start, DIALECTS[self.dialect].directions[direction])

    def has_sector(self, row: int, column: int) -> bool:
        """False for the gaps between hexagons, where the row and the column have an odd sum."""
        return not self.is_hex or (row + column) % 2 == 0

    def to_game_order(self, coordinates: Coordinates) -> tuple[int, int]:
        """The two numbers as the game writes them: row and column, or on Wolfpack x and y."""
        row, column = coordinates
        return (column, row) if self.is_hex else (row, column)

    def from_game_order(self, first: int, second: int) -> Coordinates:
        """The coordinates for two numbers in the order in which the game writes them."""
        return (second, first) if self.is_hex else (first, second)

    def to_dumped(self, coordinates: Coordinates) -> Coordinates:
        """Coordinates as a dump has them. The Amiga adds the world's size to a negative one."""
        if self.is_hex:
            return coordinates
        row, column = coordinates
        return row % self.height, column % self.width

    def from_dumped(self, dumped: Iterable[Coordinates]) -> list[Coordinates]:
        """The signed coordinates for those of a dump, which this world must be able to hold."""
        if self.is_hex:
            return list(dumped)
        # An Amiga world is square. Looking a number up is much faster than calling `signed`.
        to_signed = [signed(number, self.width) for number in range(max(_AMIGA_SIZES))]
        return [(to_signed[row], to_signed[column]) for row, column in dumped]

    def can_hold(self, dumped: Coordinates) -> bool:
        """True if this world is large enough for coordinates that a dump has."""
        if self.is_hex:
            return self.wrap(*dumped) == dumped
        # The Amiga never reduces a large coordinate: `dump 0,30:33` prints 32 and 33, not 0 and 1.
        return True

    def label(self, coordinates: Coordinates) -> str:
        """A sector's name as the game writes it, such as `0,-1`."""
        first, second = self.to_game_order(coordinates)
        return f"{first},{second}"

    def parse_label(self, text: str) -> Coordinates:
        """The coordinates of a sector that a user named. Raises WarroomError if there is none."""
        if match := re.fullmatch(_SECTOR_LABEL, text):
            coordinates = self.from_game_order(int(match[1]), int(match[2]))
            if self.has_sector(*coordinates):
                return self.wrap(*coordinates)

        if self.is_hex:
            remedy = "write x,y with an even sum, such as 1,-1"
        else:
            remedy = "write row,column, such as 0,-1"
        message = f"{quoted(text)} is not a valid sector"
        raise WarroomError(Diagnostic(codes.INVALID_SECTOR, message, remedy))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def guess_grid(dialect: str, dumped: Collection[Coordinates]) -> Grid:
    """The most likely world for sectors whose coordinates are as a dump has them."""
    rows = {row for row, _ in dumped}
    columns = {column for _, column in dumped}
    if dialect == WOLFPACK.name:
        width = max(_smallest_wolfpack_side(columns), _USUAL_WOLFPACK_WIDTH)
        height = max(_smallest_wolfpack_side(rows), _USUAL_WOLFPACK_HEIGHT)
        return Grid(dialect, width, height)
    size = _most_compact_amiga_size(rows, columns)
    return Grid(dialect, size, size)


def _smallest_wolfpack_side(coordinates: set[int]) -> int:
    # A side of 64 runs from -32 to 31.
    return 2 * max(max(coordinates) + 1, -min(coordinates))


def _most_compact_amiga_size(rows: set[int], columns: set[int]) -> int:
    """The size at which the sectors fit in the smallest rectangle. The usual size wins a tie."""

    def rank(size: int) -> tuple[int, bool]:
        area = len(shortest_range(rows, size)) * len(shortest_range(columns, size))
        return area, size != _USUAL_AMIGA_SIZE

    highest = max(rows | columns)
    return min((size for size in _AMIGA_SIZES if size > highest), key=rank)


def parse_grid(dialect: str, size: str | int) -> Grid:
    """The world of a stated size, such as `64` or `128x64`. An invalid one raises WarroomError."""
    if match := re.fullmatch(_WORLD_SIZE, str(size).strip().lower()):
        width = int(match["width"])
        height = int(match["height"] or 0)
        if dialect == AMIGA.name and width in _AMIGA_SIZES and height in (0, width):
            return Grid(dialect, width, width)
        if dialect == WOLFPACK.name and _is_wolfpack_side(width) and _is_wolfpack_side(height):
            return Grid(dialect, width, height)

    if dialect == AMIGA.name:
        remedy = f"use {series(map(str, _AMIGA_SIZES), 'or')}"
    else:
        remedy = "use two even numbers, such as 64x32"
    message = f"{quoted(str(size))} is not a valid world size"
    raise WarroomError(Diagnostic(codes.INVALID_WORLD_SIZE, message, remedy))


def _is_wolfpack_side(side: int) -> bool:
    return 0 < side <= _LARGEST_WOLFPACK_SIDE and side % 2 == 0
