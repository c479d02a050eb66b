"""Finding room for each country's number on a map whose sectors are too small to hold it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from warroom.canvas.shapes import Point
from warroom.empire.maps.atlas.colouring import Colouring
from warroom.empire.maps.atlas.ground import Ground
from warroom.empire.maps.atlas.lattice import Cell, Lattice
from warroom.empire.model.dialects import Offset


class Pin(NamedTuple):
    """The middle of a country's badge, and the end of a line from there to one of its sectors."""

    head: Point
    tip: Point


def find_pins(ground: Ground, colouring: Colouring, radius: float) -> dict[int, Pin]:
    """A pin for each country that has room for one, at its largest territory if possible."""
    lattice = ground.lattice
    reach = radius + lattice.pitch / 2
    steps = math.ceil(reach / lattice.pitch)
    offsets = _offsets_within(lattice, reach)

    pins: dict[int, Pin] = {}
    taken: set[Cell] = set()
    for territory in sorted(ground.territories, key=lambda one: len(one.cells), reverse=True):
        if territory.owner in pins:
            continue
        for cell, head in _places_for_head(lattice, territory.cells, steps):
            covered = [(head[0] + down, head[1] + across) for down, across in offsets]
            if taken.isdisjoint(covered) and _is_plain(ground, colouring, covered):
                pins[territory.owner] = _pin(lattice.centre(head), lattice.centre(cell), steps)
                taken.update(covered)
                break
    return pins


def _is_plain(ground: Ground, colouring: Colouring, cells: list[Cell]) -> bool:
    """True if some cells are on the map, and have no letter, arrow, coast or border."""
    marks: set[str | None] = set()
    for cell in cells:
        if not ground.lattice.window.has(cell):
            return False
        index = ground.indexes.get(cell)
        if index is None:
            marks.add(None)
            continue
        mark = colouring.marks[index]
        if not colouring.looks[mark].is_blank:
            return False
        if colouring.commodities and any(ground.position.deliveries(index)):
            return False
        marks.add(mark)
    owners = {ground.owners.get(cell) for cell in cells}
    return len(marks) == 1 and len(owners) == 1


def _offsets_within(lattice: Lattice, reach: float) -> list[Offset]:
    """The offsets from a cell to all those whose middles are nearer than `reach`."""
    rows = math.ceil(reach / lattice.row_height)
    columns = math.ceil(reach / lattice.column_width)
    offsets = []
    for down in range(-rows, rows + 1):
        for across in range(-columns, columns + 1):
            distance = math.hypot(down * lattice.row_height, across * lattice.column_width)
            if distance < reach and lattice.window.grid.has_sector(down, across):
                offsets.append((down, across))
    return offsets


def _places_for_head(
    lattice: Lattice, cells: list[Cell], steps: int
) -> Iterator[tuple[Cell, Cell]]:
    """Yield each cell, from the top, with each cell that is some steps away in a straight line."""
    directions = lattice.neighbours((0, 0))
    for row, column in sorted(cells):
        for down, across in directions:
            yield (row, column), (row + steps * down, column + steps * across)


def _pin(head: Point, target: Point, steps: int) -> Pin:
    """A pin whose tip is at the side of the sector whose middle is `target`."""
    share = (steps - 0.5) / steps
    x, y = head
    return Pin(head, (x + share * (target[0] - x), y + share * (target[1] - y)))
