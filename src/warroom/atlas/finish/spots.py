"""Finding the spot for everything that stands in a region."""

from collections.abc import Mapping
from itertools import islice
from math import dist
from typing import NamedTuple

import numpy as np

from warroom.atlas.finish.clusters import SHORTEST_ROUTE, Cluster, clusters, lone_labels
from warroom.atlas.finish.coasts import place_coasts
from warroom.atlas.finish.problems import no_room
from warroom.atlas.finish.shores import CoastEdges, Shores, shores_of
from warroom.atlas.finish.sites import Site
from warroom.atlas.finish.space import LEAST_GAP, Footprint, Placed, Room, directions, disc, gaps
from warroom.atlas.geography import Geography
from warroom.atlas.partition import Partition
from warroom.atlas.regions import DISLODGED_RADIUS, PIECE_RADIUS, Coast, Label, Spots
from warroom.canvas.shapes import Point

_MOST_CLUSTERS_TRIED = 200
_AROUND = directions(24)
# A dislodged piece goes at the upper right if it can.
_UPPER_RIGHT = np.array([0.8, -0.6])
_DISLODGED_DISTANCES = PIECE_RADIUS + DISLODGED_RADIUS + np.array([1, -4, 9, 20, 35])


class _Choice(NamedTuple):
    cluster: Cluster
    coasts: dict[str, Cluster]

    @property
    def footprints(self) -> list[Footprint]:
        found = self.cluster.footprints
        for coast in self.coasts.values():
            found += coast.footprints
        return found


def find_spots(
    geography: Geography,
    partition: Partition,
    rooms: Mapping[str, Room],
    sites: Mapping[str, Site],
    coast_edges: Mapping[str, CoastEdges],
    placed: Placed,
) -> dict[str, Spots]:
    """The spots of every place. Their footprints are added to `placed`."""
    neighbours: dict[str, list[str]] = {key: [] for key in geography.places}
    for one, other in sorted(geography.borders):
        neighbours[one].append(other)
        neighbours[other].append(one)
    shores = {key: shores_of(geography, coast_edges.get(key, {})) for key in geography.places}
    chosen: dict[str, _Choice] = {}

    def pieces_round(key: str) -> list[Point]:
        return [chosen[other].cluster.piece.at for other in neighbours[key] if other in chosen]

    def choose(key: str) -> _Choice | None:
        others = [choice.cluster for other, choice in chosen.items() if other != key]
        site = sites[key]._replace(
            neighbours=pieces_round(key),
            labels=[cluster.label for cluster in others],
            centres=[cluster.centre for cluster in others if cluster.centre is not None],
        )
        return _choose(key, geography, partition, rooms[key], site, shores[key], placed)

    # The things in a small region may stick out of it, so larger ones must make way.
    smallest_first = sorted(geography.places, key=lambda key: (rooms[key].radius, key))
    for key in smallest_first:
        choice = choose(key)
        if choice is None:
            raise no_room(key, tuple(rooms[key].middle), "its label and a piece")
        chosen[key] = choice
        placed.add(*choice.footprints)

    # The first regions could not know where the pieces of later ones would stand.
    for key in smallest_first:
        piece = chosen[key].cluster.piece.at
        if any(dist(piece, other) < SHORTEST_ROUTE for other in pieces_round(key)):
            placed.remove(*chosen[key].footprints)
            chosen[key] = choose(key) or chosen[key]
            placed.add(*chosen[key].footprints)

    return {key: _spots(chosen[key], shores[key], rooms[key], placed) for key in sorted(chosen)}


def _spots(choice: _Choice, shores: Shores, room: Room, placed: Placed) -> Spots:
    coasts = {}
    for name, (fleet, label, _) in choice.coasts.items():
        coasts[name] = Coast(fleet.at, _dislodged(fleet, room, placed), label.at, shores[name])
    piece, label, centre = choice.cluster
    return Spots(
        Label(label.at, 2 * label.half_height),
        piece.at,
        _dislodged(piece, room, placed),
        None if centre is None else centre.at,
        coasts,
    )


def _choose(
    key: str,
    geography: Geography,
    partition: Partition,
    room: Room,
    site: Site,
    shores: Shores,
    placed: Placed,
) -> _Choice | None:
    """The best cluster that also leaves room for a region's coasts, if there is one."""
    place = geography.places[key]
    if place.terrain == "impassable" and not place.has_centre and not site.exits:
        options = lone_labels(place, room, site, placed)
    else:
        options = clusters(place, room, site, placed)
    for cluster in islice(options, _MOST_CLUSTERS_TRIED):
        coasts = place_coasts(key, shores, cluster, room, partition.pieces, placed)
        if coasts is not None:
            return _Choice(cluster, coasts)
    return None


def _dislodged(piece: Footprint, room: Room, placed: Placed) -> Point:
    """A spot beside the piece, which is clear of labels, and in the region if possible."""
    shape = disc((0, 0), DISLODGED_RADIUS)
    nearby = placed.near([*piece.at, *piece.at], _DISLODGED_DISTANCES.max() + 2 * DISLODGED_RADIUS)
    others = nearby[(nearby != piece).any(axis=1)]
    is_piece = others[:, Footprint._fields.index("radius")] == PIECE_RADIUS

    points = (piece.at + _DISLODGED_DISTANCES[:, None, None] * _AROUND).reshape(-1, 2)
    depths = room.depths(points)
    costs = np.add.outer([0, 6, 8, 20, 40], -3 * _AROUND @ _UPPER_RIGHT).ravel()
    costs += 2 * np.maximum(DISLODGED_RADIUS + 1 - depths, 0) + 30 * (depths < 1)
    costs += 2 * np.maximum(-gaps(shape, points, others[is_piece]), 0)
    costs += 1000 * (gaps(shape, points, others[~is_piece]) < LEAST_GAP)
    x, y = points[costs.argmin()].tolist()
    return x, y
