"""Choosing a starting place for each node, spread evenly over a square.

Annealing only moves boxes a little at a time, so it needs a start with few crossings. A real map
usually provides one. Otherwise this module uses Tutte's method: the nodes of one face are pinned to
a circle, and every other node is put at a weighted average of its neighbours' places. That never
gives a crossing, but it crowds the nodes together in the middle, so the weights are adjusted again
and again until the faces are of similar sizes. Finally, the circle is stretched into a square.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warroom.layout.graphs import (
    DECIMALS,
    Edge,
    Face,
    Points,
    connected_graph,
    count_crossings,
    cross_product,
    faces_largest_first,
    find_faces,
    sides_of,
)

# The real map is used as it is if there are more than this many edges for each time that an edge is
# crossed.
_EDGES_PER_CROSSING = 4
_ADJUSTMENTS = 60
# In each adjustment, a node pulls harder on a neighbour if it has much room or is far away. These
# powers are small so that the weights change gently.
_ROOM_POWER = 0.15
_DISTANCE_POWER = 0.1
# Tiny amounts that keep a weight from becoming zero, and a divisor from being zero.
_LEAST_ROOM = 1e-9
_LEAST_DISTANCE = 1e-4
_LEAST_WEIGHT = 1e-300
_LEAST_RADIUS = 1e-9


class Start(NamedTuple):
    """A row and a column from 0 to 1 for each node, and whether they are known to be uncrossed."""

    places: Points
    is_uncrossed: bool


def starting_places(
    node_count: int, edges: Sequence[Edge], points: Points | None, attempt: int
) -> Start:
    """Where the nodes of a planar graph should start. Later attempts get different starts.

    `points` has the nodes' places on a real map, if they are known.
    """
    if points is None:
        return _start_without_map(node_count, edges, attempt)

    even_map = _evened_out(points)
    has_few_crossings = count_crossings(even_map, edges).sum() * _EDGES_PER_CROSSING < len(edges)
    # Attempts alternate between the real map and Tutte's method.
    if node_count < 3 or (has_few_crossings and attempt % 2 == 0):
        return Start(even_map, is_uncrossed=False)

    faces = find_faces(connected_graph(node_count, edges, points))
    outer_face = max(faces, key=lambda face: _area(even_map[face]))
    disc = spread_on_disc(node_count, faces, outer_face)
    return Start(disc_to_square(_turned_to_match(disc, even_map)), is_uncrossed=True)


def _start_without_map(node_count: int, edges: Sequence[Edge], attempt: int) -> Start:
    """A start for a graph whose geography is unknown."""
    if node_count < 3:
        # There is no face to pin to a circle, so the nodes go on a diagonal.
        return Start(_evened_out(np.zeros((node_count, 2))), is_uncrossed=False)
    faces = faces_largest_first(node_count, edges)
    # The two largest faces take turns at being the outside, for two attempts each.
    candidates = faces[:2]
    outer_face = candidates[attempt // 2 % len(candidates)]
    return Start(disc_to_square(spread_on_disc(node_count, faces, outer_face)), is_uncrossed=True)


def _evened_out(points: Points) -> Points:
    """Replace each coordinate by its rank, from 0 to 1, which spreads out the crowded regions."""
    ranks = points.argsort(axis=0, kind="stable").argsort(axis=0)
    highest_rank = max(len(points) - 1, 1)
    return np.asarray(ranks / highest_rank)


def _area(corners: Points) -> float:
    """The area of a polygon, by the shoelace formula."""
    previous_corners = np.roll(corners, 1, axis=0)
    return float(abs(cross_product(corners, previous_corners).sum())) / 2


def _turned_to_match(disc: Points, square: Points) -> Points:
    """Rotate or mirror a drawing on a disc so that it lies like one in the unit square.

    This is the orthogonal Procrustes problem, which a singular value decomposition solves.
    """
    centred_disc = disc - disc.mean(axis=0)
    centred_square = square - 0.5
    left, _, right = np.linalg.svd(centred_disc.T @ centred_square)
    return np.asarray(disc @ left @ right)


def spread_on_disc(node_count: int, faces: Sequence[Face], outer_face: Face) -> Points:
    """Tutte's drawing of a planar graph on the unit disc, with its faces evened out in size."""
    inner_faces = [face for face in faces if face is not outer_face]
    triangles, point_count = _triangulate(node_count, inner_faces)

    # A face can pass through a node twice.
    outer_nodes = list(dict.fromkeys(outer_face))
    angles = np.linspace(0, 2 * np.pi, len(outer_nodes), endpoint=False)
    pinned = np.zeros((point_count, 2))
    pinned[outer_nodes] = np.column_stack([np.sin(angles), np.cos(angles)])

    # weights[i, j] is how hard point j pulls on point i. Nothing pulls on a pinned point.
    weights = np.zeros((point_count, point_count))
    for one, other in ((0, 1), (1, 2), (2, 0)):
        weights[triangles[:, one], triangles[:, other]] = 1
        weights[triangles[:, other], triangles[:, one]] = 1
    weights[outer_nodes] = 0

    points: Points = pinned
    for _ in range(_ADJUSTMENTS):
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), _LEAST_WEIGHT)
        # Each point is the weighted average of the others: points = weights @ points + pinned.
        points = np.asarray(np.linalg.solve(np.eye(point_count) - weights, pinned))
        room = _room_around(points, triangles) + _LEAST_ROOM
        distances = np.linalg.norm(points[:, None] - points[None], axis=2) + _LEAST_DISTANCE
        weights *= room**_ROOM_POWER * distances**_DISTANCE_POWER
    return np.asarray(points[:node_count].round(DECIMALS))


def _triangulate(node_count: int, faces: Sequence[Face]) -> tuple[NDArray[np.int_], int]:
    """Split faces into triangles, by adding a point in the middle of each that is not one already.

    Returns the three corners of each triangle, and the number of points including the new ones.
    """
    triangles = []
    point_count = node_count
    for face in faces:
        if len(face) == 3:
            triangles.append(face)
        else:
            middle = point_count
            point_count += 1
            triangles += [[one, other, middle] for one, other in sides_of(face)]
    return np.array(triangles, int).reshape(-1, 3), point_count


def _room_around(points: Points, triangles: NDArray[np.int_]) -> Points:
    """For each point, the average size of the triangles that it is a corner of."""
    a, b, c = points[triangles.T]
    doubled_areas = abs(cross_product(b - a, c - a))
    corners = triangles.ravel()
    totals = np.bincount(corners, weights=np.repeat(doubled_areas, 3), minlength=len(points))
    triangle_counts = np.bincount(corners, minlength=len(points))
    return np.asarray(totals / np.maximum(triangle_counts, 1))


def disc_to_square(points: Points) -> Points:
    """Stretch a drawing on the unit disc so that it fills the square from 0 to 1."""
    radii = np.linalg.norm(points, axis=1, keepdims=True)
    # Each point moves outwards until its larger coordinate equals its old distance from the centre.
    larger_coordinates = np.maximum(abs(points).max(axis=1, keepdims=True), _LEAST_RADIUS)
    stretched = points * radii / larger_coordinates
    return np.asarray((stretched + 1) / 2).round(DECIMALS)
