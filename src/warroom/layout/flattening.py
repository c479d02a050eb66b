"""Choosing which edges to leave out, so that the rest can be drawn flat with no crossings.

Most boards are planar and lose nothing. For one that is not, edges are added to an empty graph from
the shortest to the longest, skipping any that would need a crossing. That is tried again in
slightly shuffled orders, and the largest set of edges is kept.

A board that wraps around the world can be planar and still not fit a rectangle, because it lies
flat only as rings within rings. `cut_open` cuts such a board from pole to pole, as an atlas does.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from warroom.layout import spreading
from warroom.layout.graphs import (
    DECIMALS,
    Edge,
    Face,
    Graph,
    Points,
    connected_graph,
    count_crossings,
    faces_largest_first,
    make_graph,
    sides_of,
)

_MOST_ORDERS = 30
# How much the edges' lengths are varied, as the sigma of a log-normal factor.
_SHUFFLING = 0.5
# Each edge that is left out takes several planarity tests in every order. The search stops when the
# number of such edges, times the number of orders tried, is over this.
_MOST_WORK = 300
# Three dimensions are enough for a globe.
_DIMENSIONS = 3

# An edge that crosses this many others on the real map goes round the back of the world.
_CROSSINGS_ROUND_THE_BACK = 6
# How many of the largest faces are tried as the poles.
_CANDIDATE_POLES = 8


def planar_edges(
    node_count: int, edges: Sequence[Edge], points: Points | None, rng: np.random.Generator
) -> list[Edge]:
    """As many of the edges as can be drawn with no crossing, preferring short ones.

    `points` has the nodes' places on a real map, if they are known.
    """
    if nx.is_planar(make_graph(node_count, edges)):
        return list(edges)

    places = _estimate_places(node_count, edges) if points is None else points
    lengths = np.array([np.linalg.norm(places[one] - places[other]) for one, other in edges])
    # At least one edge must go, and by Euler's formula a planar graph has at most 3n - 6.
    most_possible = min(len(edges) - 1, 3 * node_count - 6)

    best = np.zeros(len(edges), bool)
    for attempt in range(_MOST_ORDERS):
        order = _order_to_try(lengths, best, rng, is_first=attempt == 0)
        graph = make_graph(node_count)
        _add_while_planar(graph, [edges[index] for index in order])
        kept = np.array([graph.has_edge(*edge) for edge in edges])
        # Estimated lengths are not a reason to prefer the earlier choice, so a tie wins too.
        if kept.sum() > best.sum() or (points is None and kept.sum() == best.sum()):
            best = kept
        left_out = len(edges) - best.sum()
        if best.sum() >= most_possible or left_out * attempt > _MOST_WORK:
            break
    return [edge for edge, is_kept in zip(edges, best, strict=True) if is_kept]


def _order_to_try(
    lengths: Points, is_kept: NDArray[np.bool_], rng: np.random.Generator, is_first: bool
) -> NDArray[np.intp]:
    """The indexes of the edges, in the order in which to add them.

    The first order is by length. Later ones are shuffled, and put the edges that are not kept so
    far last. But one of those goes first, to see whether fewer must then be left out.
    """
    # The first order draws random numbers too, with no effect, which later draws depend on.
    shuffling = 0.0 if is_first else _SHUFFLING
    sort_keys = lengths * rng.lognormal(0, shuffling, len(lengths))
    if not is_first:
        left_out = np.flatnonzero(~is_kept)
        sort_keys[left_out] += sort_keys.max()
        sort_keys[rng.choice(left_out)] = -1
    return sort_keys.argsort(kind="stable")


def _add_while_planar(graph: Graph, edges: Sequence[Edge]) -> None:
    """Add each edge in turn, unless it would make the graph non-planar.

    Most edges are fine, so they are tried all at once, and in halves only if that fails.
    """
    graph.add_edges_from(edges)
    if nx.is_planar(graph):
        return
    graph.remove_edges_from(edges)
    if len(edges) > 1:
        middle = len(edges) // 2
        _add_while_planar(graph, edges[:middle])
        _add_while_planar(graph, edges[middle:])


def _estimate_places(node_count: int, edges: Sequence[Edge]) -> Points:
    """Points in space whose distances resemble those in the graph.

    The method is classical multidimensional scaling.
    """
    squared_distances = np.zeros((node_count, node_count))
    graph = connected_graph(node_count, edges)
    for node, distances in nx.all_pairs_shortest_path_length(graph):
        squared_distances[node, list(distances)] = np.square(list(distances.values()))

    column_means = squared_distances.mean(axis=0)
    row_means = squared_distances.mean(axis=1)[:, None]
    centred = squared_distances - column_means - row_means + squared_distances.mean()
    # The eigenvalues are in ascending order, so the last ones belong to the main axes.
    eigenvalues, eigenvectors = np.linalg.eigh(-centred / 2)
    scales = np.sqrt(np.maximum(eigenvalues[-_DIMENSIONS:], 0))
    return np.asarray(eigenvectors[:, -_DIMENSIONS:] * scales).round(DECIMALS)


def cut_open(
    node_count: int, edges: Sequence[Edge], points: Points | None, most_cuts: int
) -> list[Edge]:
    """The edges that remain when a board that wraps around the world is cut from pole to pole.

    The graph must be planar. At most `most_cuts` edges are removed, and none if no cut would help.
    """
    if points is not None:
        return _without_edges_round_the_back(edges, points, most_cuts)
    choices = [list(edges)]
    for cut in _cuts_between_poles(node_count, edges, most_cuts):
        choices.append([edge for edge in edges if edge not in cut])
    return min(choices, key=lambda choice: _stretch(node_count, choice))


def _without_edges_round_the_back(
    edges: Sequence[Edge], points: Points, most_cuts: int
) -> list[Edge]:
    """Remove the edges that run across the whole of the real map, crossing many others."""
    kept = list(edges)
    for _ in range(most_cuts):
        crossings = count_crossings(points, kept)
        if crossings.max() < _CROSSINGS_ROUND_THE_BACK:
            break
        del kept[crossings.argmax()]
    return kept


def _cuts_between_poles(node_count: int, edges: Sequence[Edge], most_cuts: int) -> list[set[Edge]]:
    """For each pair of large faces that might be the poles, the fewest edges that separate them."""
    faces = faces_largest_first(node_count, edges)
    dual = _dual_graph(faces, edges)
    candidate_poles = range(min(len(faces), _CANDIDATE_POLES))
    cuts = []
    for north, south in combinations(candidate_poles, 2):
        if not nx.has_path(dual, north, south):
            continue
        steps = list(pairwise(nx.shortest_path(dual, north, south)))
        if len(steps) <= most_cuts:
            cuts.append({dual.edges[step]["crosses"] for step in steps})
    return cuts


def _dual_graph(faces: Sequence[Face], edges: Sequence[Edge]) -> Graph:
    """A graph with a node for each face, and a link across each edge to the face beyond it."""
    face_beside = {}
    for face_number, face in enumerate(faces):
        for side in sides_of(face):
            face_beside[side] = face_number
    dual = make_graph(len(faces))
    for one, other in edges:
        dual.add_edge(face_beside[one, other], face_beside[other, one], crosses=(one, other))
    return dual


def _stretch(node_count: int, edges: Sequence[Edge]) -> float:
    """How badly a graph fits a square: the sum of its edges' squared lengths when spread on one."""
    faces = faces_largest_first(node_count, edges)
    places = spreading.disc_to_square(spreading.spread_on_disc(node_count, faces, faces[0]))
    starts, ends = places[np.array(edges).T]
    return float(np.square(starts - ends).sum())
