"""The finished geometry of a board. It is plain data, so drawing it needs no Shapely."""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.atlas.geography import Border
from warroom.canvas.shapes import Point, Polyline

# The keys of the ground that belongs to no place, such as Ireland and the Caspian Sea.
NO_MANS_LAND = "(land)"
OPEN_WATER = "(water)"

# The room that is kept for each thing in a region, in points of the drawing.
PIECE_RADIUS = 14
DISLODGED_RADIUS = 10
CENTRE_RADIUS = 8
LABEL_SIZE = 12.5
COAST_LABEL_SIZE = 9
CAPTION_SIZE = 16
# A shorter edge between two regions would be too easy to miss.
SHORTEST_EDGE = 12


class Edge(NamedTuple):
    """A line where two regions meet. Either key may be NO_MANS_LAND or OPEN_WATER."""

    keys: tuple[str, str]
    line: Polyline


class Connector(NamedTuple):
    """A border between two regions that do not touch.

    It is one line from the first region to the second. If it goes round the back of the world, or
    is too long to follow, it is two stubs, each of which begins in its own region. `labels` then
    says where to write the name of the place that each stub leads to, at COAST_LABEL_SIZE.
    """

    border: Border
    lines: tuple[Polyline, ...]
    labels: tuple[Point, ...] = ()


class Label(NamedTuple):
    """The middle of a region's name, and the font size at which it fits."""

    at: Point
    size: float


class Coast(NamedTuple):
    """One part of a split coast: the spots for its fleets and its name, and its shore."""

    piece: Point
    dislodged: Point
    label: Point
    shore: tuple[Polyline, ...]


class Spots(NamedTuple):
    """Where things go in one region. Each point is the middle of the thing.

    The label, the piece and the centre are inside the region and clear of each other. A dislodged
    piece is beside the piece, and covers no label. Impassable land has only its label.
    """

    label: Label
    piece: Point
    dislodged: Point
    centre: Point | None
    coasts: Mapping[str, Coast]


def piece_spot(spots: Mapping[str, Spots], location: str, is_dislodged: bool = False) -> Point:
    """Where a piece in a location is drawn."""
    key, _, coast = location.partition("/")
    found = spots[key].coasts.get(coast, spots[key])
    return found.dislodged if is_dislodged else found.piece


class Regions(NamedTuple):
    """A board as regions, which together fill a rectangle from (0, 0) and do not overlap.

    Two places have an edge or a connector if and only if they border each other, except that
    impassable land may touch anything.

    Attributes:
        rings: The outline of each place, and of NO_MANS_LAND and OPEN_WATER if there is any.
        captions: The middle of each continent's name, at CAPTION_SIZE, if there is room for it.
    """

    width: float
    height: float
    rings: Mapping[str, tuple[Polyline, ...]]
    edges: tuple[Edge, ...]
    connectors: tuple[Connector, ...]
    spots: Mapping[str, Spots]
    captions: Mapping[str, Point]
    # The way from one piece to another across each border. It keeps to the two regions, or to
    # their connector, and off the labels. The keys are two locations in alphabetical order, where
    # a location is the key of a place, or that of a coast such as `SPA/NC`. A route is one line,
    # or two if it follows two stubs, and it runs from the first location to the second.
    routes: Mapping[tuple[str, str], tuple[Polyline, ...]]
