"""Where the provinces lie on a real map: from jDip's kind of SVG, or lines such as `PAR 12 40`."""

import math
import re
from collections.abc import Iterator
from statistics import fmean

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.variants.board_spec import At
from warroom.diplomacy.variants.tags import tags
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.names import folded
from warroom.text.words import quoted

Points = dict[str, tuple[float, float]]
_NUMBER, _GAP = r"([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)", r"[\s,;:\"()]"
_ROW = re.compile(rf"[\s\"]*(\w[\w/' .-]{{0,60}}?){_GAP}+{_NUMBER}{_GAP}+{_NUMBER}{_GAP}*")


def _written(source: Source) -> Iterator[tuple[str, list[str], At]]:
    if re.search(r"(?i)<svg\b", source.text):
        name = ""
        for tag in tags(source):
            name = tag.get("name") if tag.name == "PROVINCE" else name
            if tag.name == "UNIT":
                yield name, [tag.get("x"), tag.get("y")], tag.at
        return
    rows = [(line.partition("#")[0], At(source.file, n)) for n, line in enumerate(source.lines, 1)]
    # A title, a header or a letter may stand around the rows that end in two numbers.
    sound = [at.line or 0 for text, at in rows if _ROW.fullmatch(text)]
    for text, at in rows[sound[0] - 1 : sound[-1]] if sound else rows:
        if row := _ROW.fullmatch(text):
            yield row[1], [row[2], row[3]], at
        elif words := re.findall(r"[^\s,;:\"]+", text):
            yield words[0], words[1:], at


def read(file: str, board: Board) -> Points:
    """Of the provinces that the file names."""
    points: Points = {}
    place_codes = {
        folded(name): code for code, p in board.provinces.items() for name in (p.name, code)
    }
    for name, numbers, at in _written(open_source(file)):
        try:
            x, y = map(float, numbers)
        except ValueError:
            x = y = math.nan
        message, code = None, place_codes.get(folded(name))
        if not max(abs(x), abs(y)) < 1e12 or math.isnan(x + y):
            message = f"{quoted(name)} has no x and y"
        elif code and points.setdefault(code, (x, y)) != (x, y):
            message = f"{quoted(name)} has two places"
        if message:
            remedy = "give each province one line, like: PAR 120 400"
            raise DamagedError(
                Diagnostic(codes.UNREADABLE_BOARD, message, remedy, file=at.file, line=at.line)
            )
    return points


def completed(points: Points, board: Board) -> Points:
    """A province that has no place is put among its neighbours."""
    points = dict(points)
    for code in sorted(board.provinces.keys() - points.keys()):
        near = [points[n] for n in board.adjacent[code] if n in points] or [*points.values()]
        points[code] = fmean(x for x, _ in near), fmean(y for _, y in near)
    return points
