"""The world's shape: a torus of squares on the Amiga, and of hexagons on Wolfpack."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.dialects import DIALECTS, Place
from warroom.text.words import quoted, series

AMIGA_SIZES = (16, 32, 64, 128, 256)
_USUAL_SIZE, _USUAL_WIDTH, _USUAL_HEIGHT = 32, 64, 32
# Wolfpack holds a coordinate in 16 bits.
WIDEST = 2**16


def signed(coordinate: int, size: int) -> int:
    return (coordinate + size // 2) % size - size // 2


def span(coordinates: Iterable[int], size: int) -> range:
    """The shortest stretch of an axis that has them all. It may run on past the seam."""
    used = sorted({signed(coordinate, size) for coordinate in coordinates})
    # The gap across the seam comes first, so that it wins a tie.
    last, first = max(pairwise([used[-1] - size, *used]), key=lambda pair: pair[1] - pair[0])
    return range(first, last + size + 1)


class Grid(NamedTuple):
    dialect: str
    width: int
    height: int

    @property
    def is_hex(self) -> bool:
        return self.dialect == "wolfpack"

    def wrapped(self, row: int, column: int) -> Place:
        return signed(row, self.height), signed(column, self.width)

    def moved(self, place: Place, offset: Place) -> Place:
        return self.wrapped(place[0] + offset[0], place[1] + offset[1])

    def step(self, place: Place, direction: str) -> Place:
        return self.moved(place, DIALECTS[self.dialect].directions[direction])

    def has(self, row: int, column: int) -> bool:
        return not (self.is_hex and (row + column) % 2)

    def as_written(self, place: Place) -> Place:
        """From a place to the game's order of its two numbers, and back."""
        return (place[1], place[0]) if self.is_hex else place

    def label(self, place: Place) -> str:
        return "{},{}".format(*self.as_written(place))

    def find(self, text: str) -> Place:
        match = re.fullmatch(r"\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*", text)
        place = self.as_written((int(match[1]), int(match[2]))) if match else None
        if place is None or not self.has(*place):
            form = (
                "x,y with an even sum, such as 1,-1" if self.is_hex else "row,column, such as 0,-1"
            )
            raise WarroomError(
                Diagnostic(codes.INVALID_SECTOR, f"{quoted(text)} is no sector", f"write {form}")
            )
        return self.wrapped(*place)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def likeliest(dialect: str, places: Collection[Place]) -> Grid:
    """The world to assume for places as a dump writes them."""
    rows, columns = ({place[axis] for place in places} for axis in (0, 1))
    if dialect == "wolfpack":
        width, height = (2 * max(max(axis) + 1, -min(axis)) for axis in (columns, rows))
        return Grid(dialect, max(width, _USUAL_WIDTH), max(height, _USUAL_HEIGHT))

    def spread(size: int) -> tuple[int, bool]:
        return len(span(rows, size)) * len(span(columns, size)), size != _USUAL_SIZE

    size = min((size for size in AMIGA_SIZES if size > max(rows | columns)), key=spread)
    return Grid(dialect, size, size)


def sized(dialect: str, size: str | int) -> Grid:
    """The world that a user states."""
    match = re.fullmatch(r"([0-9]{1,9})(?: ?(?:x|by|,) ?([0-9]{1,9}))?", str(size).strip().lower())
    width, height = (int(match[1]), int(match[2] or 0)) if match else (0, 0)
    if dialect == "amiga" and width in AMIGA_SIZES and height in (0, width):
        return Grid(dialect, width, width)
    if dialect == "wolfpack" and all(
        0 < side <= WIDEST and side % 2 == 0 for side in (width, height)
    ):
        return Grid(dialect, width, height)
    sizes = series(map(str, AMIGA_SIZES), "or") if dialect == "amiga" else "two even numbers: 64x32"
    raise WarroomError(
        Diagnostic(
            codes.INVALID_WORLD_SIZE, f"{quoted(str(size))} is no size of a world", f"use {sizes}"
        )
    )
