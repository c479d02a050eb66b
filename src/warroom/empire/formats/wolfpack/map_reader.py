"""Reading the maps that `bmap` and `map` print.

   ---0000       The columns are numbered downwards, one digit a line.
   3210123       Only -9 to -1 have a sign.
-1 . m ? . -1
 0  . c .  0
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import warning
from warroom.empire.formats.recognisers import MARGIN, is_own_map
from warroom.empire.formats.wolfpack.problems import Problems
from warroom.empire.formats.wolfpack.sightings import Sighting
from warroom.empire.model.dialects import SEA
from warroom.empire.model.grid import Coordinates

_RULER_DIGITS = re.compile(r"[0-9]{2,}")
_HIGHER_DIGITS = re.compile(r"[-0-9]+")
# A row has its number at both ends.
_ROW = re.compile(r"(?P<number>-?[0-9]{1,4})\s(?P<marks>.*)\s(?P=number)")
_MOST_RULER_LINES = 3
_FOREIGN = "?"
_MINED_SEA = "X"


def read_maps(
    lines: Sequence[str], text: str, designations: Collection[str], problems: Problems
) -> Iterator[Sighting]:
    """Yield what each map shows. Marks that are not designations, such as ships, are left out."""
    if is_own_map(text):
        return
    meanings: dict[str, str | None] = {designation: designation for designation in designations}
    meanings = {_MINED_SEA: SEA, **meanings, _FOREIGN: None}

    for index, line in enumerate(lines):
        # This is true of few lines, and is much faster than a pattern.
        if line.strip(MARGIN).isdigit() and (columns := _columns(lines, index)):
            known_map = _read_rows(lines, index + 1, columns, meanings, problems)
            if known_map:
                yield Sighting(index + 1, known_map=known_map)


def _columns(lines: Sequence[str], index: int) -> list[int] | None:
    """The x of each column, if the line at an index is the last of a ruler."""
    last_digits = lines[index].strip(MARGIN)
    if not _RULER_DIGITS.fullmatch(last_digits):
        return None
    ruler = [last_digits]
    above = [line for line in lines[max(index - 2 * _MOST_RULER_LINES, 0) : index] if line.strip()]
    for line in reversed(above[1 - _MOST_RULER_LINES :]):
        # The first line of the ruler may follow a prompt.
        digits = line.split()[-1]
        if len(digits) != len(last_digits) or not _HIGHER_DIGITS.fullmatch(digits):
            break
        ruler.insert(0, digits.replace("-", "0"))
    if len(ruler) == 1:
        return None
    return _with_signs([int("".join(digits)) for digits in zip(*ruler, strict=True)])


def _with_signs(sizes: Sequence[int]) -> list[int] | None:
    """Columns run from left to right, so one is negative if the next has a smaller number.

    That holds across the world's edge too, as in 30, 31, -32, -31.
    """
    columns = []
    for size, next_size in pairwise(sizes):
        if abs(next_size - size) != 1:
            return None
        columns.append(-size if next_size < size else size)
    return [*columns, columns[-1] + 1]


def _read_rows(
    lines: Sequence[str],
    start: int,
    columns: Sequence[int],
    meanings: dict[str, str | None],
    problems: Problems,
) -> dict[Coordinates, str | None]:
    known_map: dict[Coordinates, str | None] = {}
    for index in range(start, len(lines)):
        line = lines[index].strip(MARGIN)
        if not line:
            continue
        match = _ROW.fullmatch(line)
        if match is None:
            if known_map and not _HIGHER_DIGITS.fullmatch(line):
                message = "the map breaks off here"
                remedy = "the rows above are kept: save the map again to have the rest"
                problems.report(warning(codes.WRONG_LINE_LENGTH, message, remedy), index + 1)
            break
        if len(match["marks"]) != len(columns):
            message = "this row of the map is not as wide as its ruler"
            remedy = "the row is skipped: save the map with its spaces as they are"
            problems.report(warning(codes.WRONG_LINE_LENGTH, message, remedy), index + 1)
            continue
        row = int(match["number"])
        for column, mark in zip(columns, match["marks"], strict=True):
            if mark in meanings and (row + column) % 2 == 0:
                known_map[row, column] = meanings[mark]
    return known_map
