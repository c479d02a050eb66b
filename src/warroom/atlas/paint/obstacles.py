"""The things on a map that the line of an order should keep off."""

import math
from itertools import pairwise

from warroom.atlas import polylines
from warroom.atlas.geography import Geography
from warroom.atlas.regions import CENTRE_RADIUS, COAST_LABEL_SIZE, PIECE_RADIUS, Regions, piece_spot
from warroom.atlas.scene import Scene
from warroom.canvas.shapes import Point, Polyline, Rectangle, rectangle_around, text_width

_SAMPLE_SPACING = 4
_CLEARANCE = 3
_MARK_WIDTH = 17
# How much longer a line may be, to avoid one sample on a label, one on a piece or a mark, or a
# turn of one radian.
_COST_OF_LABEL = 90
_COST_OF_SYMBOL = 40
_COST_OF_TURN = 12


class Obstacles:
    """The labels, centres and standing pieces of a scene, and the marks that are drawn so far."""

    def __init__(self, geography: Geography, regions: Regions, scene: Scene) -> None:
        self._labels: list[Rectangle] = []
        for key, spots in regions.spots.items():
            self._add_label(spots.label.at, geography.places[key].label, spots.label.size)
            for name, coast in spots.coasts.items():
                self._add_label(coast.label, name, COAST_LABEL_SIZE)
            if spots.centre is not None:
                self._labels.append(_square(spots.centre, 2 * CENTRE_RADIUS + _CLEARANCE))
        self._symbols = [
            _square(piece_spot(regions.spots, piece.location), 1.8 * PIECE_RADIUS)
            for piece in scene.pieces
            if not piece.is_dislodged
        ]
        self._marks: set[Point] = set()

    def add_mark(self, at: Point) -> None:
        """Keep later lines off an arrow's head or a cross."""
        if at not in self._marks:
            self._marks.add(at)
            self._symbols.append(_square(at, _MARK_WIDTH))

    def crowding(self, at: Point) -> int:
        """The number of things that a mark at this point would touch."""
        mark = _square(at, _MARK_WIDTH - 2 * _CLEARANCE)
        return sum(_overlap(mark, box) for box in (*self._labels, *self._symbols))

    def labels_under(self, line: Polyline) -> int:
        """The number of samples of a line that lie on a label."""
        return _samples_inside(polylines.evenly_spaced(line, _SAMPLE_SPACING), self._labels)

    def cost(self, line: Polyline) -> float:
        """The length of a line, plus a cost for its bends and for what it covers."""
        samples = polylines.evenly_spaced(line, _SAMPLE_SPACING)
        return (
            polylines.length(line)
            + _COST_OF_TURN * _total_turning(line)
            + _COST_OF_LABEL * _samples_inside(samples, self._labels)
            + _COST_OF_SYMBOL * _samples_inside(samples, self._symbols)
        )

    def _add_label(self, at: Point, text: str, size: float) -> None:
        width = text_width(text, size) + 2 * _CLEARANCE
        height = size + 2 * _CLEARANCE
        self._labels.append(rectangle_around(at, width, height))


def _square(middle: Point, width: float) -> Rectangle:
    return rectangle_around(middle, width, width)


def _overlap(one: Rectangle, other: Rectangle) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom


def _samples_inside(samples: list[Point], boxes: list[Rectangle]) -> int:
    xs, ys = zip(*samples, strict=True)
    least_x, least_y, most_x, most_y = min(xs), min(ys), max(xs), max(ys)
    inside = 0
    for left, top, width, height in boxes:
        if least_x - width < left < most_x and least_y - height < top < most_y:
            inside += sum(0 < x - left < width and 0 < y - top < height for x, y in samples)
    return inside


def _total_turning(line: Polyline) -> float:
    angles = [polylines.direction(start, end) for start, end in pairwise(line) if start != end]
    return sum(abs(math.remainder(after - before, math.tau)) for before, after in pairwise(angles))
