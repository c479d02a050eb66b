"""The graph and geometry helpers that `flattening` and `spreading` share.

A graph is given as a number of nodes and a list of edges, with the nodes numbered from 0. A graph
is planar if it can be drawn with no crossings. Its edges then divide the plane into faces.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Edge: TypeAlias = tuple[int, int]
# The nodes around a face, in order.
Face: TypeAlias = list[int]
# One row of coordinates for each node.
Points: TypeAlias = NDArray[np.float64]
# A `networkx.Graph`. That package has no type annotations.
Graph: TypeAlias = Any

# Coordinates are rounded to this many decimals, so that small differences between linear algebra
# libraries do not change a picture.
DECIMALS = 6
_ROUNDING_ERROR = 1e-12


def make_graph(node_count: int, edges: Sequence[Edge] = ()) -> Graph:
    """A NetworkX graph with these nodes and edges."""
    graph = nx.empty_graph(node_count)
    graph.add_edges_from(edges)
    return graph


def connected_graph(node_count: int, edges: Sequence[Edge], points: Points | None = None) -> Graph:
    """The graph, with an extra edge from each island to the mainland, so that it is in one piece.

    The edge goes to the nearest node if `points` are given, and otherwise to the least busy one.
    """
    graph = make_graph(node_count, edges)
    components = [sorted(component) for component in nx.connected_components(graph)]
    mainland, *islands = sorted(components, key=len, reverse=True)
    for island in islands:
        island_node = island[0]
        if points is None:
            mainland_node = min(mainland, key=graph.degree)
        else:
            offsets = points - points[island_node]
            distances = np.hypot(offsets[mainland, 0], offsets[mainland, 1])
            mainland_node = mainland[distances.argmin()]
        graph.add_edge(island_node, mainland_node)
    return graph


def find_faces(graph: Graph) -> list[Face]:
    """The faces of a connected planar graph, including the one that surrounds it."""
    _, embedding = nx.check_planarity(graph)
    faces = []
    # An edge is walked once in each direction, for the faces on its two sides.
    walked: set[Edge] = set()
    for one, other in sorted(embedding.edges):
        if (one, other) not in walked:
            faces.append(embedding.traverse_face(one, other, mark_half_edges=walked))
    return faces


def faces_largest_first(node_count: int, edges: Sequence[Edge]) -> list[Face]:
    """The faces of a planar graph, beginning with the one that has the most nodes."""
    faces = find_faces(connected_graph(node_count, edges))
    return sorted(faces, key=lambda face: len(set(face)), reverse=True)


def oriented_triangles(points: Points, edges: Sequence[Edge]) -> list[Face]:
    """The triangular faces of a planar graph, each in the order that gives it a positive area.

    A face that `points` has inside out is listed in the order that it would have if it were not.
    """
    faces = find_faces(connected_graph(len(points), edges))
    triangles = [face for face in faces if len(face) == 3]
    a, b, c = points[np.array(triangles, int).reshape(-1, 3).T]
    if np.sign(cross_product(b - a, c - a)).sum() < 0:
        return [triangle[::-1] for triangle in triangles]
    return triangles


def sides_of(face: Face) -> list[Edge]:
    """The edges around a face, each in the direction in which the face is walked."""
    return list(pairwise([*face, face[0]]))


def cross_product(one: Points, other: Points) -> Points:
    """The cross products of two arrays of 2D vectors. The sign says which way the second turns."""
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def count_crossings(points: Points, edges: Sequence[Edge]) -> NDArray[np.int64]:
    """For each edge, how many others it crosses when they are all drawn straight."""
    edge_ends = np.array(edges, int).reshape(-1, 2)
    starts = points[edge_ends[:, 0]]
    ends = points[edge_ends[:, 1]]
    # In these tables, [i, j] says which side of edge i one end of edge j is on.
    along_edge = (ends - starts)[:, None]
    side_of_start = cross_product(along_edge, starts[None] - starts[:, None])
    side_of_end = cross_product(along_edge, ends[None] - starts[:, None])
    # Two edges cross if each has the ends of the other on opposite sides of it.
    separates_ends = side_of_start * side_of_end < -_ROUNDING_ERROR
    return np.asarray((separates_ends & separates_ends.T).sum(axis=1))
