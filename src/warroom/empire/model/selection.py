"""A selection in the game's `<sectors>` language, such as `-2:2,-1:2?eff>30`, and what it matches.

`selection_parser.py` makes one from text.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.fields import NO_DEFENDER, Fields
from warroom.empire.model.grid import Coordinates, Grid
from warroom.text.characters import printable

OPERATORS: Mapping[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "#": operator.ne,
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


class Term(NamedTuple):
    """One side of a condition: a field or a constant. `start` is its index in the text."""

    start: int
    field: str | None = None
    constant: int | str | None = None

    @property
    def is_designation(self) -> bool:
        """True if the term's value is a designation, and False if it is a number."""
        return self.field in ("designation", "new_designation") or isinstance(self.constant, str)


class Condition(NamedTuple):
    """A comparison such as `eff>30`. `operator` is one of the keys of OPERATORS."""

    left: Term
    operator: str
    right: Term


class Selection(NamedTuple):
    """An area, and the conditions that its sectors must meet. `area` is None for everywhere."""

    text: str
    grid: Grid
    area: Rectangle | None
    conditions: tuple[Condition, ...]

    def matches(self, coordinates: Sequence[Coordinates], fields: Fields) -> list[int]:
        """The indexes of the matching sectors, in the order in which the game prints them.

        An area that is wider than the world has some sectors more than once. A sector whose value
        is unknown matches no condition on it. Raises WarroomError if a field was not dumped.
        """
        indexes = self._in_area(coordinates)
        for condition in self.conditions:
            compare = OPERATORS[condition.operator]
            left = self._values(condition.left, fields, len(coordinates))
            right = self._values(condition.right, fields, len(coordinates))
            known = [i for i in indexes if left[i] is not None and right[i] is not None]
            indexes = [i for i in known if compare(left[i], right[i])]
        return indexes

    def _in_area(self, coordinates: Sequence[Coordinates]) -> list[int]:
        if self.area is None:
            return list(range(len(coordinates)))
        rows, columns = self.area
        height, width = self.grid.height, self.grid.width

        # The game goes through the area row by row. Find each point at which it meets each sector.
        visits = []
        for index, (row, column) in enumerate(coordinates):
            for down in range((row - rows.start) % height, len(rows), height):
                for across in range((column - columns.start) % width, len(columns), width):
                    visits.append((down, across, index))
        return [index for _, _, index in sorted(visits)]

    def _values(self, term: Term, fields: Fields, sector_count: int) -> Sequence[Any]:
        """The value of a term for each sector."""
        if term.field is None:
            return [term.constant] * sector_count
        if term.field not in fields:
            if term.field == "owner":
                remedy = "only a deity's dump has it"
            else:
                remedy = "save a dump that has this column"
            raise selection_error(self.text, term.start, "this field is not in the dump", remedy)
        if term.field == "defender":
            # The game's word is `defended`, which is 1 or 0.
            return [offset != NO_DEFENDER for offset in fields["defender"]]
        return fields[term.field]
