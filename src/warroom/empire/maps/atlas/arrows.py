"""Drawing deliveries as arrows. Each starts in the sector that sends, and crosses its side."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial

from warroom.atlas.paint.frame import LegendEntry
from warroom.canvas.palette import WHITE
from warroom.canvas.shapes import (
    Group,
    Lines,
    Pen,
    Point,
    Polygon,
    Polyline,
    Shape,
    Text,
    rectangle_around,
    text_width,
)
from warroom.empire.maps.atlas.deliveries import (
    Arrow,
    count_deliveries,
    find_arrows,
    unknown_delivery_notes,
)
from warroom.empire.maps.atlas.ground import Ground
from warroom.empire.maps.atlas.lattice import Lattice, Window
from warroom.empire.maps.atlas.part import Part
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.fields import long_name, short_name, wolfpack_letter

_COLOUR = "#14213d"
# This keeps an arrow visible on a dark sector.
_OUTLINE_PEN = Pen(WHITE, 0.7)
# More deliveries than this would hide the map.
_MOST_DELIVERIES = 20_000

# These lengths are for sectors of the usual size. They are measured from the side that is crossed.
_LABEL_BEHIND = 17
_TIP_BEYOND = 19
_HEAD_LENGTH = 14
_HEAD_WIDTH = 16
# Two arrows that cross one side each keep to their own right, and lie further back.
_LANE = 8
_SHARED_LABEL_BEHIND = 18.5
_SHARED_TIP_BEYOND = 10
# Up to four arrows can cross at the corner of a square, so they stop just before it.
_CORNER_LABEL_BEHIND = 30
_SHARED_CORNER_TIP_BEYOND = -1

_LABEL_SIZE = 10
_PADDING = 1.8
_MOST_NAMES = 2
_LETTERS_IN_A_LINE = 4
_MOST_LINES = 3


def arrows(ground: Ground, commodities: Sequence[str], player: int | None) -> Part:
    """The deliveries of some commodities, from one country's sectors or from all."""
    position = ground.position
    senders = ground.indexes
    if player is not None:
        senders = {cell: i for cell, i in senders.items() if ground.owners.get(cell) == player}
    notes = unknown_delivery_notes(position, senders.values(), commodities)
    if player is not None:
        notes.append(f"Only the deliveries of country {player} are shown.")
    delivery_count = count_deliveries(position, senders.values(), commodities)
    if delivery_count == 0:
        return Part(notes=notes)
    if delivery_count > _MOST_DELIVERIES:
        note = f"Not shown: {delivery_count:,} deliveries; choose a part with --sectors."
        return Part(notes=[*notes, note])

    found = find_arrows(position, senders, commodities)
    arrivals = _arrivals(ground.lattice.window, found)
    if arrivals:
        notes.append("An arrow that leaves the world's edge comes in again on the other side.")
    if ground.layout.is_roomy:
        return Part(_labelled_arrows(ground, [*found, *arrivals]), _legend(ground, found), notes)

    if len(commodities) > 1:
        notes.append("To see what each arrow carries, choose a part with --sectors.")
    pen = Pen(_COLOUR, max(ground.lattice.pitch / 24, 0.9))
    lines = [line for arrow in [*found, *arrivals] for line in _plain_arrow(ground.lattice, arrow)]
    entry = LegendEntry(_plain_symbol, "delivery")
    return Part([Lines(tuple(lines), pen, (("line", "deliveries"),))], [entry], notes)


def _arrivals(window: Window, found: Sequence[Arrow]) -> list[Arrow]:
    """A second copy of each arrow that leaves the map and comes in at the opposite edge."""
    arrivals = []
    for arrow in found:
        if not window.has(arrow.target) and (target := window.cell_of(arrow.target)):
            down, across = arrow.offset
            arrivals.append(arrow._replace(cell=(target[0] - down, target[1] - across)))
    return arrivals


class _Axis:
    """The line of an arrow. Its origin is where it leaves its sector."""

    def __init__(self, start: Point, end: Point, scale: float) -> None:
        length = math.dist(start, end)
        self._origin = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self._step = (scale * (end[0] - start[0]) / length, scale * (end[1] - start[1]) / length)

    def point(self, forward: float, right: float) -> Point:
        """The point that lies this far along the arrow, and this far to its right."""
        x, y = self._origin
        across, down = self._step
        return x + forward * across - right * down, y + forward * down + right * across


def _crossing(arrow: Arrow) -> tuple[int, int]:
    """A key that is the same for all the arrows that cross one side or one corner."""
    return arrow.cell[0] + arrow.target[0], arrow.cell[1] + arrow.target[1]


def _labelled_arrows(ground: Ground, found: Sequence[Arrow]) -> list[Shape]:
    lattice, scale = ground.lattice, ground.layout.scale
    grid = lattice.window.grid
    arrow_counts = Counter(map(_crossing, found))
    shapes: list[Shape] = []
    for arrow in found:
        is_shared = arrow_counts[_crossing(arrow)] > 1
        behind: float
        if not lattice.is_hex and 0 not in arrow.offset:
            behind, lane = _CORNER_LABEL_BEHIND, 0
            beyond = _SHARED_CORNER_TIP_BEYOND if is_shared else _TIP_BEYOND
        elif is_shared:
            behind, lane, beyond = _SHARED_LABEL_BEHIND, _LANE, _SHARED_TIP_BEYOND
        else:
            behind, lane, beyond = _LABEL_BEHIND, 0, _TIP_BEYOND

        axis = _Axis(lattice.centre(arrow.cell), lattice.centre(arrow.target), scale)
        start = axis.point(-behind, lane / 2)
        label = _label(start, _label_lines(ground, arrow.commodities), scale)
        source, target = (grid.label(grid.wrap(*cell)) for cell in (arrow.cell, arrow.target))
        tags = (("delivery", f"{source} {target}"), ("commodities", " ".join(arrow.commodities)))
        shapes.append(Group((_pointer(axis, -behind, beyond, lane), *label), tags))
    return shapes


def _pointer(axis: _Axis, start: float, tip: float, lane: float) -> Polygon:
    """A shaft and a head. The first point is the tip."""
    neck = tip - _HEAD_LENGTH
    right_half = [(neck, _HEAD_WIDTH / 2), (neck, 2.4), (start, 2.4)]
    left_half = [(forward, -right) for forward, right in reversed(right_half)]
    outline = [(tip, 0.0), *right_half, *left_half]
    ring = tuple(axis.point(forward, lane + right) for forward, right in outline)
    return Polygon((ring,), _COLOUR, _OUTLINE_PEN)


def _letter(ground: Ground, commodity: str) -> str:
    """The initial of the game's own word for a commodity."""
    if ground.position.dialect is WOLFPACK:
        return wolfpack_letter(commodity).upper()
    return commodity[0].upper()


def _label_lines(ground: Ground, commodities: Sequence[str]) -> list[str]:
    """A short name for each commodity, or only their initials if there are many."""
    if len(commodities) <= _MOST_NAMES:
        return [short_name(commodity) for commodity in commodities]
    letters = "".join(_letter(ground, commodity) for commodity in commodities)
    width = max(_LETTERS_IN_A_LINE, math.ceil(len(letters) / _MOST_LINES))
    return [letters[start : start + width] for start in range(0, len(letters), width)]


def _label(at: Point, lines: Sequence[str], scale: float) -> list[Shape]:
    """White text on a dark plate. Several lines are made smaller, to keep off the letters."""
    x, y = at
    size = _LABEL_SIZE * scale * min(1, 1.8 / len(lines))
    width = max(text_width(line, size) for line in lines)
    plate = rectangle_around(at, width, len(lines) * size).grown(_PADDING * scale, _PADDING * scale)
    shapes: list[Shape] = [Polygon((plate.corners,), _COLOUR, _OUTLINE_PEN)]
    for number, line in enumerate(lines):
        line_y = y + (number - (len(lines) - 1) / 2) * size
        shapes.append(Text((x, line_y), line, size, WHITE, is_bold=True))
    return shapes


def _legend(ground: Ground, found: Sequence[Arrow]) -> list[LegendEntry]:
    carried = {commodity for arrow in found for commodity in arrow.commodities}
    crowded = [arrow for arrow in found if len(arrow.commodities) > _MOST_NAMES]
    lettered = {commodity for arrow in crowded for commodity in arrow.commodities}
    entries = []
    for commodity in ground.position.dialect.commodities:
        if commodity in carried:
            text = f"delivers {long_name(commodity)}"
            if commodity in lettered:
                text += f" ({_letter(ground, commodity)})"
            entries.append(LegendEntry(partial(_symbol, short_name(commodity)), text, width=54))
    return entries


def _symbol(name: str, at: Point) -> list[Shape]:
    x, y = at
    axis = _Axis((x, y), (x + 12, y), 1)
    pointer = _pointer(axis, -_LABEL_BEHIND, _TIP_BEYOND, 0)
    return [pointer, *_label(axis.point(-_LABEL_BEHIND, 0), [name], 1)]


def _plain_arrow(lattice: Lattice, arrow: Arrow) -> tuple[Polyline, Polyline]:
    """A shaft and an open head, which keep to the right of an arrow in the opposite direction."""
    axis = _Axis(lattice.centre(arrow.cell), lattice.centre(arrow.target), lattice.pitch / 36)
    return _open_arrow(axis, -8, 6, 4)


def _open_arrow(axis: _Axis, start: float, end: float, lane: float) -> tuple[Polyline, Polyline]:
    tip = axis.point(end, lane)
    head = (axis.point(end - 5, lane - 3), tip, axis.point(end - 5, lane + 3))
    return (axis.point(start, lane), tip), head


def _plain_symbol(at: Point) -> list[Shape]:
    x, y = at
    return [Lines(_open_arrow(_Axis((x - 1, y), (x + 1, y), 1.2), -9, 9, 0), Pen(_COLOUR, 1.5))]
