"""Where the provinces lie on a real map: from jDip's kind of SVG, or lines such as `PAR 12 40`."""

import math
import re
from collections.abc import Iterator
from statistics import fmean

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import DamagedError
from warroom.core.sources import Source, sources
from warroom.core.words import quoted
from warroom.diplomacy.board import Board
from warroom.diplomacy.variants.survey import At
from warroom.diplomacy.variants.tags import tags

Points = dict[str, tuple[float, float]]


def _written(source: Source) -> Iterator[tuple[str, list[str], At]]:
    if re.search(r"(?i)<svg\b", source.text):
        name = ""
        for tag in tags(source):
            name = tag.get("name") if tag.name == "PROVINCE" else name
            if tag.name == "UNIT":
                yield name, [tag.get("x"), tag.get("y")], tag.at
        return
    for number, line in enumerate(source.lines, 1):
        words = re.findall(r"[^\s,;:\"]+", line.partition("#")[0])
        if words and [word.lower() for word in words[1:]] != ["x", "y"]:
            yield words[0], words[1:], At(source.file, number)


def read(file: str, board: Board) -> Points:
    """Of the provinces that the file names."""
    points: Points = {}
    for name, numbers, at in _written(next(sources(file))):
        try:
            x, y = map(float, numbers)
        except ValueError:
            x = y = math.nan
        if not max(abs(x), abs(y)) < 1e12 or math.isnan(x + y):
            message, remedy = f"{quoted(name)} has no x and y", "write it like: PAR 120 400"
            raise DamagedError(Diagnostic("DIP040", message, remedy, file=at.file, line=at.line))
        if name.upper() in board.provinces:
            points[name.upper()] = x, y
    return points


def completed(points: Points, board: Board) -> Points:
    """A province that has no place is put among its neighbours."""
    points = dict(points)
    for code in sorted(board.provinces.keys() - points.keys()):
        near = [points[n] for n in board._neighbours[code] if n in points] or [*points.values()]
        points[code] = fmean(x for x, _ in near), fmean(y for _, y in near)
    return points
