"""Reading where the provinces lie on a real map, which guides the layout.

The file is an SVG drawing with jDip's tags, or has lines such as `PAR 120 400`.
"""

import re
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple, TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.variants.board_spec import FileLine
from warroom.diplomacy.variants.xml_tags import read_tags
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.inputs.unwrapping import read_side_file
from warroom.names import folded
from warroom.text.words import quoted

# An x that grows eastward, and a y that grows southward.
Point: TypeAlias = tuple[float, float]
Points: TypeAlias = dict[str, Point]

_NAME = r"\w[\w/' .-]{0,60}?"
_NUMBER = r"[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?"
_SEPARATOR = r'[\s,;:"()]'
# `PAR 120 400`, `"North Sea",1.5,-2` or `Paris: (120, 400)`.
_ROW = re.compile(
    rf'[\s"]*(?P<name>{_NAME}){_SEPARATOR}+(?P<x>{_NUMBER}){_SEPARATOR}+(?P<y>{_NUMBER}){_SEPARATOR}*'
)
_WORD = r'[^\s,;:"]+'
_LARGEST_COORDINATE = 1e12


class _Entry(NamedTuple):
    """A name and its coordinates as they are written. There should be two of them."""

    name: str
    numbers: list[str]
    where: FileLine


def read(file: str, board: Board) -> Points:
    """The point of each of the board's provinces that a file names.

    Raises DamagedError if an entry is malformed, or gives a province a second point.
    """
    try:
        return read_side_file(open_source(file), lambda source: _read_points(source, board))
    except UnrecognisedError as error:
        # No attachment was any better. The user named this as coordinates, so it is damaged.
        raise DamagedError(*error.diagnostics) from None


def with_missing_points(points: Points, board: Board) -> Points:
    """A copy in which each province that has no point is put in the middle of its neighbours."""
    points = dict(points)
    for code in sorted(board.provinces.keys() - points.keys()):
        nearby = [points[neighbour] for neighbour in board.adjacent[code] if neighbour in points]
        if not nearby:
            nearby = list(points.values())
        points[code] = fmean(x for x, _ in nearby), fmean(y for _, y in nearby)
    return points


def _svg_entries(source: Source) -> Iterator[_Entry]:
    """The place at which a drawing puts each province's unit."""
    province = ""
    for tag in read_tags(source):
        if tag.name == "PROVINCE":
            province = tag.get("name")
        elif tag.name == "UNIT":
            yield _Entry(province, [tag.get("x"), tag.get("y")], tag.where)


def _table_entries(source: Source) -> Iterator[_Entry]:
    lines = {}
    for number, line in enumerate(source.lines, 1):
        content, _, _comment = line.partition("#")
        lines[number] = content
    valid = [number for number, line in lines.items() if _ROW.fullmatch(line)]

    for number, line in lines.items():
        if valid and not valid[0] <= number <= valid[-1]:
            # This is a title, the names of the columns, or a letter around the table.
            continue
        where = FileLine(source.file, number)
        if row := _ROW.fullmatch(line):
            yield _Entry(row["name"], [row["x"], row["y"]], where)
        elif words := re.findall(_WORD, line):
            yield _Entry(words[0], words[1:], where)


def _parse_point(numbers: list[str]) -> Point | None:
    try:
        x, y = map(float, numbers)
    except ValueError:
        return None
    # These comparisons also refuse `nan` and `inf`.
    if abs(x) < _LARGEST_COORDINATE and abs(y) < _LARGEST_COORDINATE:
        return x, y
    return None


def _problem(entry: _Entry, what_is_wrong: str) -> Diagnostic:
    message = f"{quoted(entry.name)} {what_is_wrong}"
    remedy = "give each province one line, like: PAR 120 400"
    file, line = entry.where
    return Diagnostic(codes.UNREADABLE_BOARD, message, remedy, file=file, line=line)


def _read_points(source: Source, board: Board) -> Points:
    codes_by_name = {}
    for code, province in board.provinces.items():
        codes_by_name[folded(province.name)] = code
        codes_by_name[folded(code)] = code

    is_svg = re.search(r"(?i)<svg\b", "\n".join(source.lines))
    entries = _svg_entries(source) if is_svg else _table_entries(source)
    points: Points = {}
    for index, entry in enumerate(entries):
        point = _parse_point(entry.numbers)
        if point is None:
            # If even the first entry is wrong, this may be a mail whose attachment has the points.
            error = UnrecognisedError if index == 0 else DamagedError
            raise error(_problem(entry, "has no x and y"))
        if named := codes_by_name.get(folded(entry.name)):
            if points.get(named, point) != point:
                raise DamagedError(_problem(entry, "has two different points"))
            points[named] = point
    return points
