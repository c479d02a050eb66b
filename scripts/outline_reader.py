"""Reading an outline: a map that is drawn by coordinates in a text file.

An outline has lines, which cut the sheet into areas, and a seed in each area to say whose it is:

    # A comment runs to the end of the line.
    size: 300,200
    curve West coast: 100,0 120,60 90,110! 130,200
    line PAR-BUR: 110,80 200,90
        300,70
    island Ireland: 20,20 50,25 45,60 15,50
    seed MAO: 40,150
    seed PAR: 200,30
    seed BUR: 200,150

A statement is a keyword, a name, a colon and points. An indented line continues the statement. A
point is `x,y` in points of the drawing, from the top left corner.

    size            The bottom right corner of the sheet.
    line NAME       Straight strokes from point to point. NAME is only for the reader.
    curve NAME      The same with the corners rounded, except those marked with `!`.
    island NAME     A closed curve. Without a seed, it is land that belongs to no place.
    lake NAME       A closed curve. Without a seed, it is water that belongs to no place.
    seed KEY        A point in each area of this place. KEY may also be `(land)` or `(water)`.
    lane KEY - KEY  A connector from the first place to the second. Give two for two stubs.
    piece LOCATION  Where a piece stands, such as `piece SPA/NC`. Optional.
    caption NAME    The middle of a continent's name. Optional.

A line or a curve is closed if its last point is its first. Otherwise an end that stops within 6
points of another line is joined to it, and an end that overshoots is cut off. Lines may run off
the sheet. A line between two areas of the same place disappears.
"""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon
from shapely.ops import nearest_points, substring

from warroom.atlas.geography import Border, border_of
from warroom.atlas.partition import Partition
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER
from warroom.canvas.shapes import Point, Polyline

_SEEDLESS_KEYS = {"island": NO_MANS_LAND, "lake": OPEN_WATER}
_LINE_KEYWORDS = ("line", "curve", *_SEEDLESS_KEYS)
_POINT_KEYWORDS = ("size", "piece", "caption")
_KEYWORDS = (*_LINE_KEYWORDS, *_POINT_KEYWORDS, "seed", "lane")

_JOINING_DISTANCE = 6
_SMOOTHING_ROUNDS = 3
# A point of a curve is left out if that moves the curve by less than this.
_TOLERANCE = 0.35
_GRID = 0.1
# Three lines that nearly meet in a point can enclose a speck, which needs no seed.
_LARGEST_SPECK = 6


class OutlineError(Exception):
    """A mistake in an outline."""


class _Statement(NamedTuple):
    """One statement. `corners` has the points that were marked with `!`."""

    keyword: str
    name: str
    points: Polyline
    corners: frozenset[Point]


def _parse_statement(text: str) -> _Statement:
    heading, _, words = text.partition(":")
    keyword, _, name = heading.partition(" ")
    if keyword not in _KEYWORDS:
        raise OutlineError(f"{heading!r} does not begin with one of {', '.join(_KEYWORDS)}")

    points = []
    corners = set()
    for word in words.split():
        try:
            x, y = map(float, word.removesuffix("!").split(","))
        except ValueError:
            raise OutlineError(f"{heading}: {word!r} is not a point") from None
        points.append((x, y))
        if word.endswith("!"):
            corners.add((x, y))

    if keyword in _POINT_KEYWORDS and len(points) != 1:
        raise OutlineError(f"{heading}: expected one point")
    if keyword in (*_LINE_KEYWORDS, "lane") and len(points) < 2:
        raise OutlineError(f"{heading}: expected two points or more")
    if keyword in _SEEDLESS_KEYS and points[0] != points[-1]:
        points.append(points[0])
    return _Statement(keyword, name.strip(), tuple(points), frozenset(corners))


def _parse(text: str) -> list[_Statement]:
    texts: list[str] = []
    for line in text.splitlines():
        content = line.partition("#")[0].rstrip()
        if content.startswith(" ") and texts:
            texts[-1] += content
        elif content:
            texts.append(content)
    return [_parse_statement(text) for text in texts]


def _cut_corners(points: Polyline, fixed: frozenset[Point]) -> Polyline:
    """One round of Chaikin's smoothing, which leaves the fixed points where they are."""
    result = []
    for (x1, y1), (x2, y2) in pairwise(points):
        if (x1, y1) in fixed:
            result.append((x1, y1))
        result.append((0.75 * x1 + 0.25 * x2, 0.75 * y1 + 0.25 * y2))
        result.append((0.25 * x1 + 0.75 * x2, 0.25 * y1 + 0.75 * y2))
    if points[0] == points[-1]:
        return (*result, result[0])
    return (*result, points[-1])


def _line_of(statement: _Statement) -> LineString:
    points = statement.points
    if statement.keyword == "line":
        return LineString(points)
    fixed = statement.corners
    if points[0] != points[-1]:
        fixed |= {points[0]}
    for _ in range(_SMOOTHING_ROUNDS):
        points = _cut_corners(points, fixed)
    return LineString(points).simplify(_TOLERANCE)


def _join_start(line: LineString, others: shapely.Geometry) -> LineString:
    """Extend the start of a line across the nearest other line, if it stops just short of one."""
    start = shapely.Point(line.coords[0])
    gap = start.distance(others)
    # A line that overshoots at a slant ends nearer to the other line than to the crossing.
    first_stretch = substring(line, 0, min(2 * _JOINING_DISTANCE, line.length / 2))
    if gap > _JOINING_DISTANCE or first_stretch.intersects(others):
        return line
    _, nearest = nearest_points(start, others)
    scale = 1 + _GRID / gap
    beyond = (start.x + (nearest.x - start.x) * scale, start.y + (nearest.y - start.y) * scale)
    return LineString([beyond, *line.coords])


def _areas(lines: list[LineString], sheet: Polygon) -> list[Polygon]:
    """The areas into which the lines cut the sheet."""
    joined = [*lines, sheet.exterior]
    for index, line in enumerate(lines):
        if not line.is_closed:
            others = shapely.MultiLineString(joined[:index] + joined[index + 1 :])
            joined[index] = _join_start(_join_start(line, others).reverse(), others)
    noded = shapely.union_all(joined, grid_size=_GRID)
    areas = shapely.polygonize(shapely.get_parts(noded)).geoms
    return [area for area in areas if sheet.contains(area.representative_point())]


def _describe(area: Polygon) -> str:
    inside = area.representative_point()
    return f"the area at {inside.x:.0f},{inside.y:.0f}"


def _key_of(area: Polygon, seeds: list[_Statement], islands: list[_Statement]) -> str | None:
    """Whose an area is, by its seed, or else by the smallest island or lake that it is in."""
    keys = {seed.name for seed in seeds if shapely.contains_xy(area, seed.points).any()}
    if len(keys) > 1:
        raise OutlineError(f"no line separates {' and '.join(sorted(keys))} in {_describe(area)}")
    if keys:
        return keys.pop()
    for island in sorted(islands, key=lambda island: Polygon(island.points).area):
        if Polygon(_line_of(island)).contains(area.representative_point()):
            return _SEEDLESS_KEYS[island.keyword]
    return None


def _polygons(statements: list[_Statement], sheet: Polygon) -> dict[str, shapely.Geometry]:
    lines = [_line_of(each) for each in statements if each.keyword in _LINE_KEYWORDS]
    seeds = [each for each in statements if each.keyword == "seed"]
    islands = [each for each in statements if each.keyword in _SEEDLESS_KEYS]

    owned = []
    specks = []
    for area in _areas(lines, sheet):
        key = _key_of(area, seeds, islands)
        if key is not None:
            owned.append((key, area))
        elif area.area <= _LARGEST_SPECK:
            specks.append(area)
        else:
            raise OutlineError(f"{_describe(area)} has no seed")

    areas_by_key = defaultdict(list)
    for key, area in owned:
        areas_by_key[key].append(area)
    for speck in specks:
        key, _ = max(owned, key=lambda pair: pair[1].intersection(speck).length)
        areas_by_key[key].append(speck)
    return {key: shapely.coverage_union_all(areas_by_key[key]) for key in sorted(areas_by_key)}


def _lanes(statements: list[_Statement]) -> dict[Border, tuple[Polyline, ...]]:
    """The lanes by border. A single line runs from the border's first place to its second."""
    given = defaultdict(list)
    for statement in statements:
        if statement.keyword == "lane":
            start, _, end = statement.name.partition(" - ")
            given[border_of(start, end)].append((start, statement.points))

    lanes = {}
    for border, lines in given.items():
        lanes[border] = tuple(points for _, points in sorted(lines))
        start, points = lines[0]
        if len(lines) == 1 and start != border[0]:
            lanes[border] = (points[::-1],)
    return lanes


def _named_points(statements: list[_Statement], keyword: str) -> dict[str, Point]:
    return {each.name: each.points[0] for each in statements if each.keyword == keyword}


def read_outline(path: Path) -> Partition:
    """Cut a sheet into regions as the file says. Raises OutlineError if the file has a mistake."""
    statements = _parse(path.read_text("utf-8"))
    sizes = _named_points(statements, "size")
    if "" not in sizes:
        raise OutlineError("the size is missing")
    width, height = sizes[""]
    return Partition(
        width,
        height,
        _polygons(statements, shapely.box(0, 0, width, height)),
        _lanes(statements),
        _named_points(statements, "piece"),
        _named_points(statements, "caption"),
    )
