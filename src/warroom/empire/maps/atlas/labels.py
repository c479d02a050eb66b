"""What is written in each sector: its mark or its value, and its efficiency or designation."""

from collections import defaultdict
from collections.abc import Container, Mapping
from typing import NamedTuple

from warroom.atlas.paint import colours
from warroom.atlas.paint.frame import LegendEntry
from warroom.atlas.polylines import star
from warroom.canvas.palette import blend
from warroom.canvas.shapes import CHARACTER_WIDTH, Lines, Pen, Point, Polygon, Polyline, Shape, Text
from warroom.empire.maps.atlas import kinds
from warroom.empire.maps.atlas.colouring import Colouring, ink_on
from warroom.empire.maps.atlas.ground import Ground
from warroom.empire.maps.atlas.lattice import Cell
from warroom.empire.maps.atlas.layout import Detail
from warroom.empire.maps.atlas.part import Part
from warroom.empire.maps.layer import UNKNOWN
from warroom.empire.model.dialects import SEA

_STAR_FILL = "#ffd54a"
_MOUNTAIN_FILL = "#7d6846"
# Two peaks, as multiples of the size of a letter.
_MOUNTAIN = ((-0.66, 0.38), (-0.18, -0.48), (0.11, 0.02), (0.31, -0.22), (0.66, 0.38))
_WAVE = ((-0.45, 0.06), (-0.225, -0.06), (0, 0.06), (0.225, -0.06), (0.45, 0.06))
_WAVE_PEN = Pen(blend(colours.SEA, colours.SEA_INK, 0.35), 1.2)
_BLANK_INK = "#857e6a"
_EFFICIENCY_ENTRY = LegendEntry(
    lambda at: [Text(at, "60%", 12, colours.INK, is_bold=True)],
    "efficiency",
    "blank is 100%, or 0% on wild land",
)


class _Room(NamedTuple):
    """The largest size and width of a sector's main text, and the size and place of its caption."""

    size: float
    width: float
    size_over_caption: float = 0
    caption_size: float = 0
    caption_drop: float = 0


# The first two are for sectors of the usual size.
_ROOM_BETWEEN_ARROWS = _Room(30, 34, 24, 11, 12)
_ROOM_WITHOUT_ARROWS = _Room(28, 72, 28, 15, 20)
_MEDIUM_ROOM = _Room(16, 29)


def mark_symbol(
    at: Point, text: str, kind: kinds.Kind | None, fill: str, size: float, has_halo: bool = False
) -> list[Shape]:
    """A mark in a sector with this fill. The sea, mountains and capitals have pictures."""
    x, y = at
    if not text:
        return []
    if kind is kinds.SEA:
        return [Lines(_waves(at, size), _WAVE_PEN)]
    if kind is kinds.MOUNTAIN:
        peaks = tuple((x + right * size, y + down * size) for right, down in _MOUNTAIN)
        return [Polygon((peaks,), _MOUNTAIN_FILL)]
    if kind is kinds.CAPITAL:
        outline = star(at, 0.76 * size, 0.38 * size, tips=5)
        return [
            Polygon((outline,), _STAR_FILL, Pen(colours.INK, 0.6)),
            Text((x, y - 0.05 * size), text, 0.62 * size, colours.INK, is_bold=True),
        ]
    if kind is kinds.WILD:
        return [Text(at, text, size, _BLANK_INK)]
    return [Text(at, text, size, ink_on(fill), is_bold=True, halo=fill if has_halo else None)]


def _waves(centre: Point, size: float) -> tuple[Polyline, ...]:
    x, y = centre
    return tuple(
        tuple((x + right * size, y + (down + offset) * size) for right, down in _WAVE)
        for offset in (-0.13, 0.13)
    )


def labels(ground: Ground, colouring: Colouring, fills: Mapping[Cell, str]) -> Part:
    """The text of every sector, as far as there is room for it."""
    if ground.layout.detail is Detail.SMALL:
        return Part(_rows_of_marks(ground, colouring, fills), notes=_left_out(ground, colouring))

    is_full = ground.layout.detail is Detail.FULL
    scale = ground.layout.scale
    room = _room(ground, colouring)
    shapes: list[Shape] = []
    waves: list[Polyline] = []
    has_captions = False
    for cell, index in ground.indexes.items():
        x, y = ground.lattice.centre(cell)
        fill = fills[cell]
        look = colouring.looks[colouring.marks[index]]
        has_halo = cell in ground.owners or look.kind is kinds.WASTELAND
        caption = _caption(ground, colouring, index) if is_full else ""
        if caption:
            has_captions = True
            halo = fill if has_halo else None
            at = (x, y + room.caption_drop)
            shapes.append(
                Text(at, caption, room.caption_size, ink_on(fill), is_bold=True, halo=halo)
            )
            y -= 6 * scale

        text = _text(colouring, index)
        largest = room.size_over_caption if caption else room.size
        size = min(largest, room.width / (len(text) * CHARACTER_WIDTH))
        kind = kinds.WILD if look.is_blank and look.kind is None else look.kind
        if kind is kinds.SEA:
            waves += _waves((x, y), size)
        else:
            shapes += mark_symbol((x, y), text, kind, fill, size, has_halo)
    if waves:
        shapes.append(Lines(tuple(waves), _WAVE_PEN))

    if not is_full:
        return Part(shapes, notes=_left_out(ground, colouring))
    if not colouring.shows_designations:
        return Part(shapes, notes=[_designations_note(ground)] if has_captions else [])
    if "efficiency" not in ground.position.fields:
        return Part(shapes, notes=["The dump does not give efficiencies."])
    return Part(shapes, [_EFFICIENCY_ENTRY] if ground.indexes else [])


def _room(ground: Ground, colouring: Colouring) -> _Room:
    if ground.layout.detail is not Detail.FULL:
        return _MEDIUM_ROOM
    room = _ROOM_BETWEEN_ARROWS if colouring.commodities else _ROOM_WITHOUT_ARROWS
    return _Room(*(length * ground.layout.scale for length in room))


def _left_out(ground: Ground, colouring: Colouring) -> list[str]:
    """A note on what larger sectors would show."""
    if colouring.shows_designations:
        return ["To see efficiencies, use --layer eff, or choose a part with --sectors."]
    if colouring.is_scale and ground.layout.detail is Detail.SMALL:
        return ["Each digit is a step of the scale. To see values, choose a part with --sectors."]
    return []


def _text(colouring: Colouring, index: int) -> str:
    """A sector's value if its layer has values, and otherwise its mark."""
    mark = colouring.marks[index]
    if colouring.values is None or mark in (SEA, UNKNOWN):
        return mark
    if colouring.field == "owner" and not colouring.values[index]:
        return mark
    return str(colouring.values[index])


def _caption(ground: Ground, colouring: Colouring, index: int) -> str:
    """The small text under a mark: the efficiency under a designation, or else the designation."""
    position = ground.position
    if not colouring.shows_designations:
        designation = position.value(index, "designation")
        return "" if designation in (None, SEA, "-") else str(designation)

    efficiency = position.value(index, "efficiency")
    kind = colouring.looks[colouring.marks[index]].kind
    is_natural = kind in (kinds.SEA, kinds.WILD, kinds.MOUNTAIN, kinds.WASTELAND)
    # The usual efficiency is left out, so that the sectors that need work stand out.
    if "efficiency" not in position.fields or efficiency == (0 if is_natural else 100):
        return ""
    return f"{UNKNOWN if efficiency is None else efficiency}%"


def _designations_note(ground: Ground) -> str:
    position = ground.position
    used = {position.value(index, "designation") for index in ground.indexes.values()} - {SEA, "-"}
    return f"Below each mark is the designation: {named_designations(ground, used)}."


def named_designations(ground: Ground, used: Container[str | None]) -> str:
    """Some designations with their names, such as `m mine, h harbor`."""
    names = ground.position.setup.designations
    # A no-break space keeps each letter on the same line as its name.
    return ", ".join(
        f"{mark}\N{NO-BREAK SPACE}{name}" for mark, name in names.items() if mark in used
    )


def _rows_of_marks(ground: Ground, colouring: Colouring, fills: Mapping[Cell, str]) -> list[Shape]:
    """The marks of small sectors. Those of a row that have one colour are a single text."""
    ink_of = {fill: ink_on(fill) for fill in set(fills.values())}
    written = {mark for mark, look in colouring.looks.items() if not look.is_blank}
    marks_by_row: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for cell, index in ground.indexes.items():
        mark = colouring.marks[index]
        if mark in written:
            row, column = cell
            marks_by_row[row, ink_of[fills[cell]]][column] = mark

    # At this size, a mark and a space are exactly as wide as a sector.
    character_width = ground.lattice.pitch / 2
    size = character_width / CHARACTER_WIDTH
    column_step = 2 if ground.lattice.is_hex else 1
    shapes: list[Shape] = []
    for (row, ink), marks in marks_by_row.items():
        columns = range(min(marks), max(marks) + 1, column_step)
        text = " ".join([marks.get(column, " ") for column in columns])
        x, y = ground.lattice.centre((row, columns.start))
        at = (x - character_width / 2, y)
        shapes.append(Text(at, text, size, ink, "start", is_bold=True, is_aligned=True))
    return shapes
