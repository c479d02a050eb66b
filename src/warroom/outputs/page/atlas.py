"""Storing many drawings of the atlas in little room, as SVG that `atlas_picture.js` puts together.

Each distinct shape is stored once, and a frame lists the numbers of its shapes. The outline of a
place is stored apart from its colour and pattern, which change with its owner or with the layer.
"""

import math
import re
from typing import TypeAlias, TypedDict

from warroom.canvas.shapes import (
    LEGEND_TAG,
    TITLE_TAG,
    Drawing,
    Group,
    Polygon,
    Polyline,
    Rectangle,
    Shape,
    bounds,
)
from warroom.outputs.shapes.svg import pattern_definitions, polygon_path, shape_markup

# The key of a place, its outline as an SVG path, and the left, top, width and height of that.
Outline: TypeAlias = tuple[str, str, int, int, int, int]
# How a place is painted: a polygon's fill, pen and hatches.
_Paint: TypeAlias = tuple[object, ...]

# A line in an SVG path, as the renderer writes it: `M1.5 2L3 4L5 6`.
_LINE = re.compile(r"M([-0-9. L]+)")
_PATH_ATTRIBUTE = re.compile(r' d="M[-0-9. LMZ]+"')
# Paths are rounded to multiples of this many points, which is too little to see.
_PRECISION = 0.2


class AtlasFrame(TypedDict):
    """One drawing, without its title."""

    view: Rectangle  # the part that has the map
    legend_view: Rectangle
    background: str
    shapes: list[int]  # keys of the atlas's `shapes`, from back to front
    legend: list[int]  # likewise
    places: int  # an index into the atlas's `place_lists`
    changed: list[str]  # the keys of the places to outline


class AtlasData(TypedDict):
    """What the frames share."""

    patterns: str  # the SVG of every hatch
    # The SVG of each shape, by number. That of a place has no outline: it takes the next one of
    # the frame's places.
    shapes: dict[int, str]
    outlines: list[Outline]
    place_lists: list[tuple[int, ...]]  # each has indexes into `outlines`


class AtlasStore:
    """Turns drawings into frames, and collects what those share."""

    def __init__(self) -> None:
        self._patterns: dict[str, str] = {}
        self._markups: list[str] = []
        self._shape_numbers: dict[Shape, int] = {}
        self._paint_numbers: dict[_Paint, int] = {}
        self._outline_numbers: dict[tuple[str, tuple[Polyline, ...]], int] = {}
        self._place_list_numbers: dict[tuple[int, ...], int] = {}

    def add(self, drawing: Drawing, changed: list[str]) -> AtlasFrame:
        """Store a drawing. `changed` has the keys of the places to outline."""
        shapes: list[int] = []
        legend: list[int] = []
        places: list[int] = []
        for shape in drawing.shapes:
            if isinstance(shape, Polygon) and (key := dict(shape.tags).get("place")):
                outlines = self._outline_numbers
                places.append(outlines.setdefault((key, shape.rings), len(outlines)))
                shapes.append(self._paint_number(shape))
            elif isinstance(shape, Group) and LEGEND_TAG in shape.tags:
                legend += map(self._shape_number, shape.shapes)
            elif not (isinstance(shape, Group) and TITLE_TAG in shape.tags):
                shapes.append(self._shape_number(shape))

        place_lists = self._place_list_numbers
        return AtlasFrame(
            view=drawing.map_view,
            legend_view=_below_map(drawing),
            background=drawing.background,
            shapes=shapes,
            legend=legend,
            places=place_lists.setdefault(tuple(places), len(place_lists)),
            changed=changed,
        )

    def data(self) -> AtlasData:
        """All that the frames so far refer to."""
        return AtlasData(
            patterns="".join(self._patterns.values()),
            # Sorting puts similar shapes next to each other, where they compress well.
            shapes=dict(sorted(enumerate(self._markups), key=lambda entry: entry[1])),
            outlines=[_outline(key, rings) for key, rings in self._outline_numbers],
            place_lists=list(self._place_list_numbers),
        )

    def _shape_number(self, shape: Shape) -> int:
        number = self._shape_numbers.get(shape)
        if number is None:
            number = self._shape_numbers[shape] = self._store(shape)
        return number

    def _paint_number(self, place: Polygon) -> int:
        paint = (place.fill, place.pen, place.hatches)
        if paint not in self._paint_numbers:
            without_outline = place._replace(rings=(), tags=(("place", ""),))
            self._paint_numbers[paint] = self._store(without_outline)
        return self._paint_numbers[paint]

    def _store(self, shape: Shape) -> int:
        self._patterns.update(pattern_definitions([shape]))
        markup = _PATH_ATTRIBUTE.sub(lambda path: _shorten_path(path[0]), shape_markup(shape))
        self._markups.append(markup)
        return len(self._markups) - 1


def _below_map(drawing: Drawing) -> Rectangle:
    view, top = drawing.view, drawing.map_view.bottom
    return Rectangle(view.left, top, view.width, view.bottom - top)


def _outline(key: str, rings: tuple[Polyline, ...]) -> Outline:
    box = bounds(rings)
    left, top = math.floor(box.left), math.floor(box.top)
    width, height = math.ceil(box.right) - left, math.ceil(box.bottom) - top
    return key, _shorten_path(polygon_path(rings)), left, top, width, height


def _shorten_path(path: str) -> str:
    """Round the numbers of a path, and give each point as a step from the one before."""
    return _LINE.sub(_shorten_line, path)


def _shorten_line(line: re.Match[str]) -> str:
    numbers = line[1].replace("L", " ").split()
    rounded = [round(float(number) / _PRECISION) for number in numbers]
    start = " ".join([f"{value * _PRECISION:.1f}" for value in rounded[:2]])
    # The numbers are x and y in turn, so each step is from the last number but one.
    steps = [after - before for before, after in zip(rounded, rounded[2:], strict=False)]
    if not steps:
        return f"M{start}"
    return f"M{start}l" + " ".join([f"{step * _PRECISION:g}" for step in steps]).replace(" -", "-")
