"""Turning the characters that join a map's boxes into real lines.

In text, a line is a chain of characters such as `-`, `|` and `/`, with gaps between them. Pictures
draw an unbroken line through the same cells instead.
"""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from warroom.asciimap.picture import BEND, CROSSING, STROKES, Cell
from warroom.canvas.canvas import LINE
from warroom.outputs.sheet import Run, Sheet

# The directions in which a line leaves the middle of a cell. Each is a step in rows and columns:
# (0, 1) is to the right, and (-1, -1) is up and to the left.
Directions: TypeAlias = tuple[tuple[int, int], ...]
# The cells that are drawn as lines, by row and column.
LineCells: TypeAlias = Mapping[Cell, Directions]
# A row and a column, with fractions: (0.5, 0.5) is the middle of the first cell.
Point: TypeAlias = tuple[float, float]


def _directions_of_stroke(character: str) -> Directions:
    return tuple(direction for direction, stroke in STROKES.items() if stroke == character)


# The two directions of each character that is a straight line: `-` goes right and left.
_STRAIGHT_DIRECTIONS = {stroke: _directions_of_stroke(stroke) for stroke in STROKES.values()}
# How many lines meet in a bend and in a crossing.
_LINES_MEETING = {BEND: 2, CROSSING: 4}


def find_line_cells(sheet: Sheet) -> LineCells:
    """Find the cells that can be drawn as lines, and the directions in which each one runs."""
    characters = _line_characters(sheet)
    line_cells = {}
    for cell, character in characters.items():
        if character in _STRAIGHT_DIRECTIONS:
            line_cells[cell] = _STRAIGHT_DIRECTIONS[character]
        elif character in _LINES_MEETING:
            directions = _directions_to_neighbours(cell, characters)
            # A bend that touches a box has too few neighbours, and is shown as its character.
            if len(directions) == _LINES_MEETING[character]:
                line_cells[cell] = directions
    return line_cells


def _line_characters(sheet: Sheet) -> dict[Cell, str]:
    """The character in each cell that has the role of a line."""
    characters = {}
    for row, first_column, text, role in sheet.runs():
        if role == LINE:
            for column, character in enumerate(text, first_column):
                characters[row, column] = character
    return characters


def _directions_to_neighbours(cell: Cell, characters: Mapping[Cell, str]) -> Directions:
    """The directions in which the next cell holds a straight line that points at this cell."""
    row, column = cell
    directions = []
    for (down, across), stroke in STROKES.items():
        if characters.get((row + down, column + across)) == stroke:
            directions.append((down, across))
    return tuple(directions)


def line_paths(line_cells: LineCells) -> Iterator[tuple[Point, Point, Point]]:
    """The paths to draw. Each goes from an edge of a cell, through its middle, to another edge.

    The paths of neighbouring cells meet at the edge, so a line has no gaps. A crossing has two.
    """
    for (row, column), directions in line_cells.items():
        middle_row = row + 0.5
        middle_column = column + 0.5
        ends = [(middle_row + down / 2, middle_column + across / 2) for down, across in directions]
        for first in range(0, len(ends), 2):
            yield ends[first], (middle_row, middle_column), ends[first + 1]


def text_by_row(sheet: Sheet, line_cells: LineCells) -> dict[int, list[tuple[Run, bool]]]:
    """The runs of each row that is not blank, each with whether it is drawn as a line.

    The characters of a drawn line are still written, but invisibly, so that the map can be copied
    as text. A line is split into runs of one character, since only some of its cells may be drawn.
    """
    rows: dict[int, list[tuple[Run, bool]]] = {}
    for run in sheet.runs():
        row = rows.setdefault(run.row, [])
        if run.role != LINE:
            row.append((run, False))
            continue
        for column, character in enumerate(run.text, run.column):
            is_drawn = (run.row, column) in line_cells
            row.append((Run(run.row, column, character, LINE), is_drawn))
    return rows
