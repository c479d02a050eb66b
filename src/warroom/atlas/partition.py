"""A map that has been cut into regions, by hand or by growing, but not yet checked or labelled."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from warroom.atlas.geography import Border
from warroom.canvas.shapes import Point, Polyline

if TYPE_CHECKING:
    from shapely import MultiPolygon, Polygon


class Partition(NamedTuple):
    """Polygons that fill a rectangle from (0, 0). Neighbours have the same points along an edge.

    Attributes:
        polygons: The ground of each place, and of NO_MANS_LAND and OPEN_WATER if there is any.
        lanes: The lines for a connector, if they were drawn by hand. Any other border whose
            regions do not touch is given a connector later.
        pieces: Where a piece should stand, by location, if that was chosen by hand.
        captions: Where the name of a continent should be, if that was chosen by hand.
    """

    width: float
    height: float
    polygons: Mapping[str, "Polygon | MultiPolygon"]
    lanes: Mapping[Border, tuple[Polyline, ...]] = MappingProxyType({})
    pieces: Mapping[str, Point] = MappingProxyType({})
    captions: Mapping[str, Point] = MappingProxyType({})
