"""Dividing the outline of a place between the parts of its split coast."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import shapely
from shapely.ops import substring

from warroom.atlas.finish.edges import Outlines, points_of
from warroom.atlas.finish.space import Floats
from warroom.atlas.geography import Geography, Place, border_of
from warroom.atlas.polylines import length
from warroom.canvas.shapes import Polyline

# For each coast, the lines that it shares with each neighbour, longest first.
CoastEdges: TypeAlias = Mapping[str, Mapping[str, list[Polyline]]]
# For each coast, the lines that are drawn as its shore.
Shores: TypeAlias = Mapping[str, tuple[Polyline, ...]]


def coast_edges(key: str, place: Place, outlines: Outlines) -> CoastEdges:
    """The lines that a fleet crosses from each coast.

    A neighbour may touch two coasts, as the Mid-Atlantic touches both of Spain's. Each part of its
    edge then goes to the coast whose other edges are nearer.
    """
    stretches = {
        neighbour: outlines.stretches[border_of(key, neighbour)]
        for neighbour in sorted(frozenset().union(*place.coasts.values()))
        if border_of(key, neighbour) in outlines.stretches
    }
    touching = {
        neighbour: [coast for coast, reached in place.coasts.items() if neighbour in reached]
        for neighbour in stretches
    }
    own_lines = {
        coast: shapely.MultiLineString(
            [
                line
                for other, lines in stretches.items()
                if touching[other] == [coast]
                for line in lines
            ]
        )
        for coast in place.coasts
    }

    found: dict[str, dict[str, list[Polyline]]] = {coast: {} for coast in place.coasts}
    for neighbour, lines in stretches.items():
        shares = _share(lines, [own_lines[coast] for coast in touching[neighbour]])
        for coast, share in zip(touching[neighbour], shares, strict=True):
            found[coast][neighbour] = sorted(share, key=length, reverse=True)
    return found


def shores_of(geography: Geography, coasts: CoastEdges) -> Shores:
    """Each coast's edges with the sea, or all its edges if it touches no sea."""
    shores = {}
    for name, edges in coasts.items():
        seas = [key for key in edges if geography.places[key].terrain == "sea"]
        shores[name] = tuple(line for key in seas or edges for line in edges[key])
    return shores


def _share(lines: list[Polyline], coasts: list[shapely.MultiLineString]) -> list[list[Polyline]]:
    """Divide lines between coasts, so that each has at least one."""
    if len(coasts) == 1:
        return [lines]
    if len(lines) >= len(coasts):
        nearest = [_distances(shapely.LineString(line), coasts).argmin() for line in lines]
        if len(set(nearest)) == len(coasts):
            return [
                [line for line, coast in zip(lines, nearest, strict=True) if coast == index]
                for index in range(len(coasts))
            ]
    return [[part] for part in _cut_evenly(lines[0], coasts)]


def _distances(geometry: shapely.Geometry, coasts: list[shapely.MultiLineString]) -> Floats:
    """A coast that has no edges of its own counts as a short way off."""
    return np.nan_to_num(shapely.distance(geometry, coasts), nan=30)


def _cut_evenly(line: Polyline, coasts: list[shapely.MultiLineString]) -> list[Polyline]:
    """One equal part of a line for each coast. The nearer coast gets each end."""
    whole = shapely.LineString(line)
    to_start = _distances(shapely.Point(line[0]), coasts)
    to_end = _distances(shapely.Point(line[-1]), coasts)
    ranks = (to_start - to_end).argsort(kind="stable").argsort()
    share = whole.length / len(coasts)
    return [points_of(substring(whole, rank * share, (rank + 1) * share)) for rank in ranks]
