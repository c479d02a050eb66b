"""Placing the fleets and the labels of a split coast."""

from collections.abc import Mapping

import numpy as np
import shapely

from warroom.atlas.finish.clusters import Cluster
from warroom.atlas.finish.shores import Shores
from warroom.atlas.finish.space import (
    FLEET_OVERHANG,
    LEAST_GAP,
    Floats,
    Placed,
    Room,
    disc,
    distances,
    gap,
    gaps,
    text_box,
)
from warroom.atlas.regions import COAST_LABEL_SIZE, PIECE_RADIUS
from warroom.canvas.shapes import Point, Polyline


def place_coasts(
    key: str,
    shores: Shores,
    cluster: Cluster,
    room: Room,
    chosen_pieces: Mapping[str, Point],
    placed: Placed,
) -> dict[str, Cluster] | None:
    """A fleet's spot and a label for each coast, or None if the cluster leaves no room for them.

    A region holds one piece at a time, so the spots of its pieces may overlap each other.
    """
    if not shores:
        return {}
    points = room.points_near(room.polygon, 0, step=max(2, room.radius / 14))
    depths = room.depths(points)
    to_shores = {name: _distances_to(shore, points, room) for name, shore in shores.items()}
    marks = cluster.footprints[1:]
    pieces = [disc(cluster.piece.at, PIECE_RADIUS + FLEET_OVERHANG)]

    coasts = {}
    for name, to_shore in to_shores.items():
        # Being nearer to another coast would be misleading.
        costs = to_shore + 3 * (to_shore - np.min(list(to_shores.values()), axis=0))

        hull = disc((0, 0), PIECE_RADIUS)
        fleet_gaps = np.minimum(gaps(hull, points, marks), placed.gaps(hull, points))
        fleet_costs = costs + 4 * np.maximum(PIECE_RADIUS + 2 - depths, 0)
        fleet_costs += 2 * np.maximum(5 - fleet_gaps, 0)
        is_possible = (fleet_gaps >= LEAST_GAP + FLEET_OVERHANG) & (depths > PIECE_RADIUS / 2)
        if f"{key}/{name}" in chosen_pieces:
            fleet = disc(chosen_pieces[f"{key}/{name}"], PIECE_RADIUS)
            if gap(fleet, marks) < LEAST_GAP:
                return None
        elif is_possible.any():
            fleet = disc(points[is_possible][fleet_costs[is_possible].argmin()], PIECE_RADIUS)
        else:
            fleet = cluster.piece
        pieces.append(disc(fleet.at, PIECE_RADIUS + FLEET_OVERHANG))

        shape = text_box((0, 0), name, COAST_LABEL_SIZE)
        label_gaps = np.minimum(gaps(shape, points, marks + pieces), placed.gaps(shape, points))
        label_costs = costs + distances(points, fleet.at) / 2 + 2 * np.maximum(4 - label_gaps, 0)
        is_possible = (label_gaps >= LEAST_GAP) & (depths > shape.half_height + 2)
        best_first = points[is_possible][label_costs[is_possible].argsort(kind="stable")]
        labels = (text_box(at, name, COAST_LABEL_SIZE) for at in best_first)
        label = next(filter(room.holds, labels), None)
        if label is None:
            return None
        marks.append(label)
        coasts[name] = Cluster(fleet, label, None)
    return coasts


def _distances_to(shore: tuple[Polyline, ...], points: Floats, room: Room) -> Floats:
    """How far each point is from a shore. Its middle counts as nearer than its ends."""
    if not shore:
        return distances(points, room.middle)
    lines = shapely.MultiLineString(shore).simplify(1)
    middle = shapely.get_coordinates(lines.centroid)[0]
    to_lines = np.asarray(shapely.distance(lines, shapely.points(points)))
    return to_lines + distances(points, middle) / 4
