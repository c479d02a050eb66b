"""A selection in the game's `<sectors>` language, such as `-2:2,-1:2?eff>30`, and what it matches.

`selection_parser.py` makes one from text.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.fields import DESIGNATION_FIELDS, OTHER, Fields
from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.selection_fields import compared_values
from warroom.text.characters import printable

OPERATORS: Mapping[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "#": operator.ne,
}
# What to do about a field that is not in the dump, where dumping another column would not help.
_REMEDIES = {
    "owner": "only a deity's dump has it",
    OTHER + "timestamp": "the server does not print it, so use this condition in the game",
}


def selection_error(text: str, caret: int, message: str, remedy: str) -> WarroomError:
    """An error that shows the text of a selection, with a caret under the problem."""
    diagnostic = Diagnostic(
        codes.INVALID_SELECTION,
        f"in the selection, {message}",
        remedy,
        excerpt=printable(text) or " ",
        caret=caret,
    )
    return WarroomError(diagnostic)


class Rectangle(NamedTuple):
    """An area of the world. Its rows and columns may run past the edge, and then wrap around."""

    rows: range
    columns: range


class Circle(NamedTuple):
    """The hexagons that are at most `radius` steps from one."""

    centre: Coordinates
    radius: int

    def bounds(self, grid: Grid) -> Rectangle:
        """The rectangle around the circle, with no sector in it twice."""
        row, column = self.centre
        # A step along a row is two columns.
        rows = _range_around(row, self.radius, grid.height)
        columns = _range_around(column, 2 * self.radius, grid.width)
        return Rectangle(rows, columns)

    def contains(self, coordinates: Coordinates, grid: Grid) -> bool:
        """True if a sector is in the circle, which may cross the world's edge."""
        row, column = coordinates
        centre_row, centre_column = self.centre
        down, across = map(abs, grid.wrap(row - centre_row, column - centre_column))
        return down + max(0, (across - down) // 2) <= self.radius


def _range_around(middle: int, reach: int, world_size: int) -> range:
    if 2 * reach < world_size:
        return range(middle - reach, middle + reach + 1)
    return range(middle - world_size // 2, middle + world_size // 2)


class Term(NamedTuple):
    """One side of a condition: a field or a constant. `start` is its index in the text."""

    start: int
    field: str | None = None
    constant: float | str | None = None

    @property
    def is_designation(self) -> bool:
        """True if the term's value is a designation, and False if it is a number."""
        return self.field in DESIGNATION_FIELDS or isinstance(self.constant, str)


class Condition(NamedTuple):
    """A comparison such as `eff>30`. `operator` is one of the keys of OPERATORS."""

    left: Term
    operator: str
    right: Term


class Selection(NamedTuple):
    """An area, and the conditions that its sectors must meet. `area` is None for everywhere."""

    text: str
    grid: Grid
    area: Rectangle | Circle | None
    conditions: tuple[Condition, ...]

    def matches(self, coordinates: Sequence[Coordinates], fields: Fields) -> list[int]:
        """The indexes of the matching sectors, in the order in which the game prints them.

        An area that is wider than the world has some sectors more than once. A sector whose value
        is unknown matches no condition on it. Raises WarroomError if a field was not dumped.
        """
        indexes = self._in_area(coordinates)
        for condition in self.conditions:
            compare = OPERATORS[condition.operator]
            left = self._values(condition.left, coordinates, fields)
            right = self._values(condition.right, coordinates, fields)
            known = [i for i in indexes if left[i] is not None and right[i] is not None]
            indexes = [i for i in known if compare(left[i], right[i])]
        return indexes

    def _in_area(self, coordinates: Sequence[Coordinates]) -> list[int]:
        if self.area is None:
            return list(range(len(coordinates)))
        if isinstance(self.area, Circle):
            nearby = self._in_rectangle(self.area.bounds(self.grid), coordinates)
            return [index for index in nearby if self.area.contains(coordinates[index], self.grid)]
        return self._in_rectangle(self.area, coordinates)

    def _in_rectangle(self, area: Rectangle, coordinates: Sequence[Coordinates]) -> list[int]:
        rows, columns = area
        height, width = self.grid.height, self.grid.width

        # The game goes through the area row by row. Find each point at which it meets each sector.
        visits = []
        for index, (row, column) in enumerate(coordinates):
            for down in range((row - rows.start) % height, len(rows), height):
                for across in range((column - columns.start) % width, len(columns), width):
                    visits.append((down, across, index))
        return [index for _, _, index in sorted(visits)]

    def _values(
        self, term: Term, coordinates: Sequence[Coordinates], fields: Fields
    ) -> Sequence[Any]:
        """The value of a term for each sector."""
        if term.field is None:
            return [term.constant] * len(coordinates)
        values = compared_values(term.field, coordinates, fields)
        if values is None:
            remedy = _REMEDIES.get(term.field, "save a dump or xdump that has this column")
            raise selection_error(self.text, term.start, "this field is not in the dump", remedy)
        return values
