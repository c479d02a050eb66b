"""Placing the names of continents in open water."""

from collections.abc import Sequence

import numpy as np
import shapely

from warroom.atlas.finish.space import Placed, Room, boxes_at, distances, text_box
from warroom.atlas.geography import Geography
from warroom.atlas.partition import Partition
from warroom.atlas.regions import CAPTION_SIZE, OPEN_WATER, Connector
from warroom.canvas.shapes import Point

_MARGIN = 6
# A name that is further than this from its continent would not seem to belong to it.
_FURTHEST = 50


def find_captions(
    geography: Geography, partition: Partition, connectors: Sequence[Connector], placed: Placed
) -> dict[str, Point]:
    """The partition's captions, and a spot for each other continent's name if there is room."""
    captions = dict(partition.captions)
    for group, at in captions.items():
        placed.add(text_box(at, group, CAPTION_SIZE))
    groups = sorted({place.group for place in geography.places.values() if place.group})
    if OPEN_WATER not in partition.polygons or captions.keys() >= set(groups):
        return captions

    water = Room(partition.polygons[OPEN_WATER])
    lanes = shapely.MultiLineString([line for each in connectors for line in each.lines])
    lands = {}
    for group in groups:
        keys = [key for key, place in geography.places.items() if place.group == group]
        lands[group] = shapely.union_all([partition.polygons[key] for key in keys]).simplify(2)

    for group in groups:
        if group in captions:
            continue
        shape = text_box((0, 0), group, CAPTION_SIZE)
        points = water.points_near(lands[group], shape.half_width + _FURTHEST, step=10)
        points = points[placed.gaps(shape, points) >= _MARGIN]
        boxes = boxes_at(shape, points, _MARGIN)
        is_clear = shapely.contains(water.polygon, boxes) & ~shapely.intersects(lanes, boxes)
        points, boxes = points[is_clear], boxes[is_clear]

        to_land = shapely.distance(lands[group], boxes)
        costs = to_land + distances(points, shapely.get_coordinates(lands[group].centroid)[0]) / 4
        costs[to_land > _FURTHEST] = np.inf
        for other in groups:
            if other != group:
                costs[shapely.distance(lands[other], boxes) < to_land + 2 * _MARGIN] = np.inf
        if np.isfinite(costs).any():
            caption = text_box(points[costs.argmin()], group, CAPTION_SIZE)
            placed.add(caption)
            captions[group] = caption.at
    return captions
