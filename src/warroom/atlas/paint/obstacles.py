"""The things on a map that the line of an order should keep off."""

import math
from collections.abc import Sequence
from itertools import pairwise

from warroom.atlas import polylines
from warroom.atlas.geography import Geography
from warroom.atlas.paint.order_symbols import CROSS_RADIUS
from warroom.atlas.regions import CENTRE_RADIUS, COAST_LABEL_SIZE, PIECE_RADIUS, Regions, piece_spot
from warroom.atlas.scene import Scene
from warroom.canvas.shapes import Point, Polyline, Rectangle, bounds, rectangle_around, text_width

_SAMPLE_SPACING = 4
_CLEARANCE = 3
_MARK_WIDTH = 17
# A cross may lie on a line sooner than on anything else.
_CROWDING_OF_LINE = 0.3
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
        self._pieces = [
            piece_spot(regions.spots, piece.location, piece.is_dislodged) for piece in scene.pieces
        ]
        self._marks: list[Point] = []
        self._lines: list[Polyline] = []

    def add_mark(self, at: Point) -> None:
        """Keep later lines and crosses off an arrow's head, a cross or the bar of a support."""
        self._marks.append(at)
        self._symbols.append(_square(at, _MARK_WIDTH))

    def add_support_ring(self, at: Point) -> None:
        """Keep later crosses off the ring of a support. Other supports may still end near it."""
        self._marks.append(at)

    def add_lines(self, lines: Sequence[Polyline]) -> None:
        """Keep later crosses off some lines."""
        self._lines += lines

    def depth_in_marks(self, at: Point) -> float:
        """How far a cross at this point would reach into the other marks."""
        return _depth(at, self._marks, 2 * CROSS_RADIUS + 1)

    def least_crowded(self, spots: Sequence[Point]) -> Point:
        """The first of the spots at which a cross would cover least."""
        area = bounds([spots]).grown(_MARK_WIDTH, _MARK_WIDTH)
        labels = [box for box in self._labels if area.overlaps(box)]
        samples = []
        for line in self._lines:
            if area.overlaps(bounds([line])):
                samples += polylines.evenly_spaced(line, _SAMPLE_SPACING)

        def crowding(at: Point) -> float:
            cross = _square(at, 2 * (CROSS_RADIUS - _CLEARANCE))
            on_labels = CROSS_RADIUS * sum(cross.overlaps(box) for box in labels)
            on_pieces = _depth(at, self._pieces, PIECE_RADIUS + CROSS_RADIUS)
            on_lines = _CROWDING_OF_LINE * _depth(at, samples, CROSS_RADIUS + 2)
            return 2 * self.depth_in_marks(at) + on_labels + on_pieces + on_lines

        return min(spots, key=crowding)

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


def _depth(at: Point, middles: Sequence[Point], radius: float) -> float:
    """How far a point is inside some discs, in all."""
    distances = (math.dist(at, middle) for middle in middles)
    return sum(radius - distance for distance in distances if distance < radius)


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
