"""Finding the spot for everything that stands in a region."""

from collections.abc import Mapping
from itertools import islice

import numpy as np
import shapely

from warroom.atlas.finish.clusters import Cluster, clusters, lone_labels
from warroom.atlas.finish.problems import no_room
from warroom.atlas.finish.shores import CoastEdges
from warroom.atlas.finish.sites import Site
from warroom.atlas.finish.space import (
    LEAST_GAP,
    Floats,
    Footprint,
    Placed,
    Room,
    directions,
    disc,
    distances,
    gaps,
    text_box,
)
from warroom.atlas.geography import Geography
from warroom.atlas.partition import Partition
from warroom.atlas.regions import (
    COAST_LABEL_SIZE,
    DISLODGED_RADIUS,
    PIECE_RADIUS,
    Coast,
    Label,
    Spots,
)
from warroom.canvas.shapes import Point, Polyline

_MOST_CLUSTERS_TRIED = 200
_AROUND = directions(24)
# A dislodged piece goes at the upper right if it can.
_UPPER_RIGHT = np.array([0.8, -0.6])
_DISLODGED_DISTANCES = PIECE_RADIUS + DISLODGED_RADIUS + np.array([1, -4, 9, 20, 35])


def find_spots(
    geography: Geography,
    partition: Partition,
    rooms: Mapping[str, Room],
    sites: Mapping[str, Site],
    coast_edges: Mapping[str, CoastEdges],
    placed: Placed,
) -> dict[str, Spots]:
    """The spots of every place. Their footprints are added to `placed`."""
    chosen = {}
    # The things in a small region may stick out of it, so larger ones must make way.
    for key in sorted(geography.places, key=lambda key: (rooms[key].radius, key)):
        place = geography.places[key]
        shores = {
            name: _shore(geography, edges) for name, edges in coast_edges.get(key, {}).items()
        }
        if place.terrain == "impassable" and not place.has_centre and not sites[key].exits:
            options = lone_labels(place, rooms[key], placed)
        else:
            options = clusters(place, rooms[key], sites[key], placed)
        for cluster in islice(options, _MOST_CLUSTERS_TRIED):
            coasts = _coasts(key, shores, cluster, rooms[key], partition.pieces, placed)
            if coasts is not None:
                break
        else:
            x, y = rooms[key].middle
            raise no_room(key, (x, y), "its label and a piece")
        chosen[key] = cluster, coasts
        placed.add(*cluster.footprints)
        for name, coast in coasts.items():
            placed.add(*_coast_footprints(name, coast))

    spots = {}
    for key in sorted(chosen):
        cluster, coasts = chosen[key]
        spots[key] = Spots(
            Label(cluster.label.at, 2 * cluster.label.half_height),
            cluster.piece.at,
            _dislodged(cluster.piece, rooms[key], placed),
            None if cluster.centre is None else cluster.centre.at,
            coasts,
        )
    return spots


def _coast_footprints(name: str, coast: Coast) -> list[Footprint]:
    return [disc(coast.piece, PIECE_RADIUS), text_box(coast.label, name, COAST_LABEL_SIZE)]


def _shore(geography: Geography, edges: Mapping[str, list[Polyline]]) -> tuple[Polyline, ...]:
    """A coast's edges with the sea, or all its edges if it touches no sea."""
    seas = [key for key in edges if geography.places[key].terrain == "sea"]
    return tuple(line for key in seas or edges for line in edges[key])


def _coasts(
    key: str,
    shores: Mapping[str, tuple[Polyline, ...]],
    cluster: Cluster,
    room: Room,
    chosen_pieces: Mapping[str, Point],
    placed: Placed,
) -> dict[str, Coast] | None:
    """A fleet's spot and a label for each coast, or None if the cluster leaves no room for them.

    A region holds one piece at a time, so the spots of its pieces may overlap each other.
    """
    if not shores:
        return {}
    points = room.points_near(room.polygon, 0, step=max(2, room.radius / 14))
    depths = room.depths(points)
    to_shores = {name: _distances_to(shore, points, room) for name, shore in shores.items()}
    marks = cluster.footprints[1:]
    pieces = [cluster.piece]

    coasts = {}
    for name, shore in shores.items():
        # Being nearer to another coast would be misleading.
        to_shore = to_shores[name]
        costs = to_shore + 3 * (to_shore - np.min(list(to_shores.values()), axis=0))

        fleet = disc((0, 0), PIECE_RADIUS)
        fleet_gaps = np.minimum(gaps(fleet, points, marks), placed.gaps(fleet, points))
        fleet_costs = costs + 4 * np.maximum(PIECE_RADIUS + 2 - depths, 0)
        fleet_costs += 2 * np.maximum(5 - fleet_gaps, 0)
        is_possible = (fleet_gaps >= LEAST_GAP) & (depths > PIECE_RADIUS / 2)
        fleet = cluster.piece
        if f"{key}/{name}" in chosen_pieces:
            fleet = disc(chosen_pieces[f"{key}/{name}"], PIECE_RADIUS)
            if gaps(fleet, np.array([fleet.at]), marks)[0] < LEAST_GAP:
                return None
        elif is_possible.any():
            fleet = disc(points[is_possible][fleet_costs[is_possible].argmin()], PIECE_RADIUS)
        pieces.append(fleet)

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
        coasts[name] = Coast(fleet.at, label.at, shore)
    return coasts


def _distances_to(shore: tuple[Polyline, ...], points: Floats, room: Room) -> Floats:
    """How far each point is from a shore. Its middle counts as nearer than its ends."""
    if not shore:
        return distances(points, room.middle)
    lines = shapely.MultiLineString(shore).simplify(1)
    middle = shapely.get_coordinates(lines.centroid)[0]
    to_lines = np.asarray(shapely.distance(lines, shapely.points(points)))
    return to_lines + distances(points, middle) / 4


def _dislodged(piece: Footprint, room: Room, placed: Placed) -> Point:
    """A spot beside the piece, which is clear of labels, and in the region if possible."""
    shape = disc((0, 0), DISLODGED_RADIUS)
    nearby = placed.near([*piece.at, *piece.at], _DISLODGED_DISTANCES.max() + 2 * DISLODGED_RADIUS)
    others = nearby[(nearby != piece).any(axis=1)]
    is_piece = others[:, -1] == PIECE_RADIUS

    points = (piece.at + _DISLODGED_DISTANCES[:, None, None] * _AROUND).reshape(-1, 2)
    depths = room.depths(points)
    costs = np.add.outer([0, 6, 8, 20, 40], -3 * _AROUND @ _UPPER_RIGHT).ravel()
    costs += 2 * np.maximum(DISLODGED_RADIUS + 1 - depths, 0) + 30 * (depths < 1)
    costs += 2 * np.maximum(-gaps(shape, points, others[is_piece]), 0)
    costs += 1000 * (gaps(shape, points, others[~is_piece]) < LEAST_GAP)
    x, y = points[costs.argmin()].tolist()
    return x, y
