"""From a graph to first places for its nodes, in a unit square, and the edges that can lie flat."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Edge: TypeAlias = tuple[int, int]
Points: TypeAlias = NDArray[np.float64]
_TRIES, _EVENINGS = 30, 60
# A border that crosses so many others on the real map goes round the back of the world.
_ROUND_THE_BACK = 6
_POLES = 8


def _graph(size: int, edges: Sequence[Edge]) -> Any:
    graph = nx.empty_graph(size)
    graph.add_edges_from(edges)
    return graph


def _joined(size: int, edges: Sequence[Edge], points: Points | None) -> Any:
    """With an edge from each further component to the largest, so that there is one embedding."""
    graph = _graph(size, edges)
    main, *others = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    for first, *_ in others:
        nearness = graph.degree if points is None else np.hypot(*(points - points[first]).T)
        graph.add_edge(first, min(main, key=nearness.__getitem__))
    return graph


def _by_distances(size: int, edges: Sequence[Edge]) -> Points:
    """Classical scaling: places whose distances are like those in the graph."""
    squares = np.zeros((size, size))
    for node, lengths in nx.all_pairs_shortest_path_length(_joined(size, edges, None)):
        squares[node, list(lengths)] = np.square(list(lengths.values()))
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    return np.asarray(vectors[:, -3:] * np.sqrt(np.maximum(values[-3:], 0))).round(6)


def _add_flat(graph: Any, edges: Sequence[Edge]) -> None:
    """Add each edge that keeps the graph planar. Most do, so they are tried in halves."""
    graph.add_edges_from(edges)
    if not nx.is_planar(graph):
        graph.remove_edges_from(edges)
        if len(edges) > 1:
            _add_flat(graph, edges[: len(edges) // 2])
            _add_flat(graph, edges[len(edges) // 2 :])


def flat_edges(
    size: int, edges: Sequence[Edge], points: Points | None, rng: np.random.Generator
) -> list[Edge]:
    """Most of the edges of a graph that is not planar, the short ones first. Otherwise all."""
    if nx.is_planar(_graph(size, edges)):
        return list(edges)
    at = _by_distances(size, edges) if points is None else points
    lengths = np.array([np.linalg.norm(at[one] - at[other]) for one, other in edges])
    best = np.zeros(len(edges), bool)
    for attempt in range(_TRIES):
        # Each try puts one edge that was left out first, to see whether fewer must then go.
        ranks = lengths * rng.lognormal(0, 0.5 * bool(attempt), len(edges))
        ranks += ~best * ranks.max() * bool(attempt)
        if attempt:
            ranks[rng.choice(np.flatnonzero(~best))] = -1
        graph = _graph(size, [])
        _add_flat(graph, [edges[index] for index in ranks.argsort(kind="stable")])
        kept = np.array([graph.has_edge(*edge) for edge in edges])
        best = kept if kept.sum() > best.sum() - (points is None) else best
        # Euler's formula bounds a flat graph's edges, and dense graphs take long to try.
        if best.sum() >= min(len(edges) - 1, 3 * size - 6) or (~best).sum() * attempt > 300:
            break
    return [edge for edge, is_kept in zip(edges, best, strict=True) if is_kept]


def _ranked(points: Points) -> Points:
    """Each coordinate as its rank, which makes the density even."""
    ranks = points.argsort(0, kind="stable").argsort(0)
    return np.asarray(ranks / max(len(points) - 1, 1))


def _faces(graph: Any) -> list[list[int]]:
    embedding, seen = nx.check_planarity(graph)[1], set[Edge]()
    return [
        embedding.traverse_face(*edge, mark_half_edges=seen)
        for edge in sorted(embedding.edges)
        if edge not in seen
    ]


def _cross(one: Points, other: Points) -> Points:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def _spread(size: int, faces: list[list[int]], outside: list[int]) -> Points:
    """Tutte's drawing, which has no crossing, with weights that even out the triangles' areas."""
    triangles, total = [], size
    for face in (face for face in faces if face is not outside):
        if len(face) == 3:
            triangles.append(face)
        else:
            triangles += [[one, other, total] for one, other in pairwise([*face, face[0]])]
            total += 1
    rim = list(dict.fromkeys(outside))
    angles = np.linspace(0, 2 * np.pi, len(rim), endpoint=False)
    fixed, weights = np.zeros((total, 2)), np.zeros((total, total))
    fixed[rim] = np.column_stack([np.sin(angles), np.cos(angles)])
    corners = np.array(triangles, int).reshape(-1, 3)
    for one, other in ((0, 1), (1, 2), (2, 0)):
        weights[corners[:, one], corners[:, other]] = weights[
            corners[:, other], corners[:, one]
        ] = 1
    weights[rim] = 0
    points: Any = fixed
    for _ in range(_EVENINGS):
        weights /= np.maximum(weights.sum(1, keepdims=True), 1e-300)
        points = np.linalg.solve(np.eye(total) - weights, fixed)
        a, b, c = points[corners.T]
        areas = np.bincount(corners.ravel(), np.repeat(abs(_cross(b - a, c - a)), 3), total)
        room = areas / np.maximum(np.bincount(corners.ravel(), minlength=total), 1)
        lengths = np.linalg.norm(points[:, None] - points[None], axis=2)
        weights *= (room + 1e-9) ** 0.15 * (lengths + 1e-4) ** 0.1
    return np.asarray(points[:size].round(6))


def _crossings(points: Points, edges: Sequence[Edge]) -> NDArray[np.int64]:
    """How many others each straight edge crosses."""
    a, b = points[np.array(edges, int).reshape(-1, 2).T]
    sides = [_cross((b - a)[:, None], end[None] - a[:, None]) for end in (a, b)]
    parts = sides[0] * sides[1] < -1e-12
    return np.asarray((parts & parts.T).sum(1))


def _largest_faces(size: int, edges: Sequence[Edge]) -> list[list[int]]:
    return sorted(_faces(_joined(size, edges, None)), key=lambda face: -len(set(face)))


def _strain(size: int, edges: Sequence[Edge]) -> float:
    faces = _largest_faces(size, edges)
    ones, others = _squared(_spread(size, faces, faces[0]))[np.array(edges).T]
    return float(np.square(ones - others).sum())


def opened(size: int, edges: Sequence[Edge], points: Points | None, most: int) -> list[Edge]:
    """A globe cut open from pole to pole, at the cost of at `most` so many of its edges."""
    kept = list(edges)
    if points is not None:
        for _ in range(most):
            crossings = _crossings(points, kept)
            if crossings.max() >= _ROUND_THE_BACK:
                del kept[crossings.argmax()]
        return kept
    faces = _largest_faces(size, edges)
    sides = {side: n for n, face in enumerate(faces) for side in pairwise([*face, face[0]])}
    dual = _graph(len(faces), [])
    dual.add_edges_from((sides[edge], sides[edge[::-1]], {"edge": edge}) for edge in edges)
    choices = [kept]
    for poles in combinations(range(min(len(faces), _POLES)), 2):
        if nx.has_path(dual, *poles) and len(path := nx.shortest_path(dual, *poles)) <= most + 1:
            cut = {dual.edges[step]["edge"] for step in pairwise(path)}
            choices.append([edge for edge in edges if edge not in cut])
    return min(choices, key=lambda choice: _strain(size, choice))


def first_places(
    size: int, edges: Sequence[Edge], points: Points | None, attempt: int
) -> tuple[Points, bool]:
    """Rows and columns from 0 to 1, and whether no edges cross there.

    `points` are where the nodes lie on a real map, if that is known.
    """
    real = _ranked(np.zeros((size, 2)) if points is None else points)
    is_near = points is not None and _crossings(real, edges).sum() * 4 < len(edges)
    if size < 3 or (is_near and attempt % 2 == 0):
        return real, False
    if points is None:
        faces = _largest_faces(size, edges)
        return _squared(_spread(size, faces, faces[attempt // 2 % min(len(faces), 2)])), True
    faces = _faces(_joined(size, edges, points))
    outside = max(faces, key=lambda f: abs(_cross(real[f], np.roll(real[f], 1, 0)).sum()))
    spread = _spread(size, faces, outside)
    # Turned or mirrored to lie as the real map does.
    left, _, right = np.linalg.svd((spread - spread.mean(0)).T @ (real - 0.5))
    return _squared(spread @ left @ right), True


def _squared(points: Points) -> Points:
    """A disc, stretched to fill the unit square."""
    radii = np.linalg.norm(points, axis=1, keepdims=True)
    square = points * radii / np.maximum(abs(points).max(1, keepdims=True), 1e-9)
    return np.asarray((square + 1) / 2).round(6)
