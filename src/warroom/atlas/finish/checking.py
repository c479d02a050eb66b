"""Checking that a partition shows exactly the borders of its board."""

from collections.abc import Iterator
from itertools import pairwise
from math import isclose

import shapely

from warroom.atlas.finish.edges import Outlines, middle_of, outlines_of, points_of
from warroom.atlas.finish.problems import Problem
from warroom.atlas.geography import Geography, place_of
from warroom.atlas.partition import Partition
from warroom.atlas.polylines import length
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER, SHORTEST_EDGE
from warroom.canvas.shapes import Point

# Two regions that are closer than this would seem to touch.
NARROWEST_GAP = 3
_TOLERANCE = 1e-6


def problems(geography: Geography, partition: Partition) -> list[Problem]:
    """Everything that keeps a partition from being an exact map of the board."""
    if found := polygon_problems(geography, partition):
        return found
    return outline_problems(geography, partition, outlines_of(partition))


def polygon_problems(geography: Geography, partition: Partition) -> list[Problem]:
    """The polygons that are missing, unknown or invalid. The other checks need there to be none."""
    found = []
    for key in geography.places:
        if key not in partition.polygons:
            found.append(Problem("polygon", (key,), None, f"{key} has no region"))
    for key, polygon in partition.polygons.items():
        if key not in geography.places and key not in (NO_MANS_LAND, OPEN_WATER):
            found.append(Problem("polygon", (key,), None, f"{key} is not a place on the board"))
        elif polygon.is_empty:
            found.append(Problem("polygon", (key,), None, f"{key} has an empty region"))
        elif not polygon.is_valid:
            message = f"{key} is not a valid polygon: {shapely.is_valid_reason(polygon)}"
            found.append(Problem("polygon", (key,), None, message))
    return found


def outline_problems(
    geography: Geography, partition: Partition, outlines: Outlines
) -> list[Problem]:
    """The problems of a partition whose polygons are valid."""
    return [
        *_coverage_problems(partition, outlines),
        *_false_contacts(geography, partition, outlines),
        *_short_edges(geography, outlines),
        *_lane_problems(geography, partition, outlines),
        *_misplaced_pieces(partition),
    ]


def _is_on_frame(start: Point, end: Point, partition: Partition) -> bool:
    sides = ((0, 0), (0, partition.width), (1, 0), (1, partition.height))
    return any(
        abs(start[axis] - side) < _TOLERANCE and abs(end[axis] - side) < _TOLERANCE
        for axis, side in sides
    )


def _coverage_problems(partition: Partition, outlines: Outlines) -> list[Problem]:
    """If every line is shared or on the frame, and the areas add up, the map is covered once."""
    found = []
    for key, lines in outlines.unshared.items():
        for line in lines:
            loose = [segment for segment in pairwise(line) if not _is_on_frame(*segment, partition)]
            if loose:
                message = f"the outline of {key} has a gap, an overlap or an unshared point"
                found.append(Problem("coverage", (key,), middle_of(loose[0]), message))

    area = sum(polygon.area for polygon in partition.polygons.values())
    if not found and not isclose(area, partition.width * partition.height, rel_tol=_TOLERANCE):
        found.append(Problem("coverage", (), None, "the regions do not cover the map just once"))
    return found


def _false_contacts(
    geography: Geography, partition: Partition, outlines: Outlines
) -> Iterator[Problem]:
    keys = sorted(key for key, place in geography.places.items() if place.terrain != "impassable")
    if not keys:
        return
    polygons = [partition.polygons[key] for key in keys]
    # Comparing the bounding boxes first leaves few pairs to measure.
    boxes = shapely.buffer(shapely.envelope(polygons), NARROWEST_GAP, join_style="mitre")
    for first, second in sorted(shapely.STRtree(polygons).query(boxes).T.tolist()):
        pair = one, other = keys[first], keys[second]
        if first >= second or pair in geography.borders:
            continue
        if pair in outlines.stretches:
            for line in outlines.stretches[pair]:
                message = f"{one} and {other} share an edge but do not border"
                yield Problem("contact", pair, middle_of(line), message)
            continue
        shapely.prepare(polygons[first])
        if shapely.dwithin(polygons[first], polygons[second], NARROWEST_GAP):
            gap = shapely.shortest_line(polygons[first], polygons[second])
            message = f"{one} and {other} do not border but are only {gap.length:.1f} apart"
            yield Problem("contact", pair, points_of(gap)[0], message)


def _short_edges(geography: Geography, outlines: Outlines) -> Iterator[Problem]:
    for pair, (longest, *_) in outlines.stretches.items():
        if pair in geography.borders and length(longest) < SHORTEST_EDGE:
            one, other = pair
            message = (
                f"the edge between {one} and {other} is {length(longest):.1f} long, "
                f"and must be at least {SHORTEST_EDGE}"
            )
            yield Problem("short edge", pair, middle_of(longest), message)


def _lane_problems(
    geography: Geography, partition: Partition, outlines: Outlines
) -> Iterator[Problem]:
    for pair, lines in partition.lanes.items():
        one, other = pair
        if pair not in geography.borders:
            yield Problem("lane", pair, None, f"{one} and {other} have a lane but do not border")
        elif pair in outlines.stretches:
            yield Problem("lane", pair, None, f"{one} and {other} have both a lane and an edge")
        elif len(lines) not in (1, 2):
            yield Problem("lane", pair, None, f"the lane from {one} to {other} needs 1 or 2 lines")
        else:
            for key in pair:
                ends = [end for line in lines for end in (line[0], line[-1])]
                if not any(shapely.contains_xy(partition.polygons[key], *end) for end in ends):
                    message = f"the lane from {one} to {other} does not end inside {key}"
                    yield Problem("lane", pair, ends[0], message)


def _misplaced_pieces(partition: Partition) -> Iterator[Problem]:
    for location, at in partition.pieces.items():
        key = place_of(location)
        polygon = partition.polygons.get(key)
        if polygon is None or not shapely.contains_xy(polygon, *at):
            yield Problem("room", (key,), at, f"the piece of {location} is outside its region")
