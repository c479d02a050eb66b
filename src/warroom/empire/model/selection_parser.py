"""Parsing the game's `<sectors>` language.

selection = [area] ["/" designation] ["?" condition {"&" condition}]
area      = "*" | "#" [realm number] | range "," range | "@" number "," number ":" number
range     = number [":" number]
condition = term ("<" | ">" | "=" | "#") term
term      = number | field | designation

Only Wolfpack has the `@` form, and decimals in a term.
"""

import re
from collections.abc import Collection, Mapping

from warroom.diagnostics.errors import WarroomError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.model.dialects import DIALECTS
from warroom.empire.model.grid import Grid
from warroom.empire.model.selection import (
    OPERATORS,
    Circle,
    Condition,
    Rectangle,
    Selection,
    Term,
    selection_error,
)
from warroom.empire.model.selection_fields import column_words
from warroom.names import match_name
from warroom.text.words import quoted, series, suggestion

_NUMBER = r"[-+]?[0-9]{1,10}"
_DECIMAL = r"[-+]?(?:[0-9]{1,10}\.[0-9]*|\.[0-9]+)"
_FIELD_WORD = r"[A-Za-z][A-Za-z_0-9]+"
_OPERATOR_HELP = "use <, >, =, or # for not equal"


def parse_selection(
    text: str,
    grid: Grid,
    designations: Mapping[str, str],
    realms: Mapping[int, str],
    dumped_fields: Collection[str] = (),
) -> Selection:
    """Parse a selection. Raises WarroomError, with a caret under the problem, if it is invalid."""
    return _Parser(text.strip(), grid, designations, realms, dumped_fields).read_selection()


class _Parser:
    """Reads a selection from left to right. `_cursor` is the index of the next character."""

    def __init__(
        self,
        text: str,
        grid: Grid,
        designations: Mapping[str, str],
        realms: Mapping[int, str],
        dumped_fields: Collection[str],
    ) -> None:
        self._text = text
        self._grid = grid
        self._designations = designations
        self._realms = realms
        self._dumped_fields = dumped_fields
        self._cursor = 0

    def read_selection(self) -> Selection:
        """Read the whole text."""
        area = self._read_area()
        conditions = []
        if self._accept("/"):
            field = Term(self._cursor, field="designation")
            conditions.append(Condition(field, "=", self._read_designation()))
        if self._accept("?"):
            conditions.append(self._read_condition())
            while self._accept("&"):
                conditions.append(self._read_condition())

        if self._cursor < len(self._text):
            if conditions:
                remedy = "join conditions with &"
            else:
                remedy = "an area may be followed by a designation such as /m, or by ?eff>30"
            raise self._error(f"{quoted(self._text[self._cursor])} has no meaning here", remedy)
        return Selection(self._text, self._grid, area, tuple(conditions))

    # Single symbols and words

    def _error(self, message: str, remedy: str, caret: int | None = None) -> WarroomError:
        """An error at `caret`, or else at the cursor."""
        if caret is None:
            caret = self._cursor
        return selection_error(self._text, caret, message, remedy)

    def _after_spaces(self) -> int:
        """The index of the next character that is not a space."""
        return len(self._text) - len(self._text[self._cursor :].lstrip())

    def _accept(self, symbol: str) -> bool:
        """Move past a symbol and return True, if it comes next."""
        start = self._after_spaces()
        if not self._text.startswith(symbol, start):
            return False
        self._cursor = start + len(symbol)
        return True

    def _accept_pattern(self, pattern: str) -> str | None:
        """Skip any spaces. Then move past a match and return it, if one comes next."""
        self._cursor = self._after_spaces()
        match = re.compile(pattern).match(self._text, self._cursor)
        if match is None:
            return None
        self._cursor = match.end()
        return match[0]

    # The area

    def _area_help(self) -> str:
        if self._grid.is_hex:
            return "write x,y or left:right,top:bottom or @x,y:distance, or * for everything"
        return "write row,column or top:bottom,left:right, or * for everything"

    def _read_area(self) -> Rectangle | Circle | None:
        if self._accept("*") or self._text.startswith(("?", "/")):
            return None
        if self._accept("#"):
            return self._read_realm()
        if not self._grid.is_hex:
            return self._read_amiga_rectangle()
        if self._accept("@"):
            return self._read_circle()
        return self._read_wolfpack_rectangle()

    def _read_realm(self) -> Rectangle | Circle | None:
        number = int(self._accept_pattern(_NUMBER) or 0)
        if number not in self._realms:
            message = f"the file does not define realm #{number}"
            raise self._error(message, self._area_help(), caret=0)
        return parse_selection(self._realms[number], self._grid, {}, {}).area

    def _read_amiga_rectangle(self) -> Rectangle:
        rows = self._read_range(self._grid.height)
        self._read_comma()
        columns = self._read_range(self._grid.width)
        if len(rows) * len(columns) > SECTORS.most:
            message = f"the area is past a limit: {SECTORS.rule}"
            raise self._error(message, "use * for everything", caret=0)
        return Rectangle(rows, columns)

    def _read_wolfpack_rectangle(self) -> Rectangle:
        columns = self._read_range(self._grid.width)
        self._read_comma()
        rows = self._read_range(self._grid.height)
        if len(rows) == len(columns) == 1:
            self._require_sector(rows.start, columns.start)
        return Rectangle(rows, columns)

    def _read_circle(self) -> Circle:
        column = self._read_coordinate()
        self._read_comma()
        row = self._read_coordinate()
        self._require_sector(row, column)
        if not self._accept(":"):
            raise self._error("a colon and a distance should follow", self._area_help())
        start = self._after_spaces()
        radius = self._read_coordinate()
        if radius < 0:
            raise self._error("a distance cannot be negative", self._area_help(), start)
        return Circle((row, column), radius)

    def _require_sector(self, row: int, column: int) -> None:
        if not self._grid.has_sector(row, column):
            message = "x and y have an odd sum, so this is not a valid sector"
            raise self._error(message, self._area_help(), caret=0)

    def _read_comma(self) -> None:
        if not self._accept(","):
            raise self._error("a comma should follow", self._area_help())

    def _read_range(self, world_size: int) -> range:
        start = self._cursor
        first = self._read_coordinate()
        last = self._read_coordinate() if self._accept(":") else first

        if self._grid.is_hex:
            # On Wolfpack a range wraps around the world, but never covers a sector twice.
            if last - first >= world_size:
                return range(first, first + world_size)
            return range(first, first + (last - first) % world_size + 1)

        if last < first:
            remedy = (
                f"write {last}:{first}, or {first}:{last + world_size} to wrap around the world"
            )
            raise self._error(f"{first}:{last} runs backwards", remedy, start)
        return range(first, last + 1)

    def _read_coordinate(self) -> int:
        number = self._accept_pattern(_NUMBER)
        if number is None:
            raise self._error("a number should follow", self._area_help())
        return int(number)

    # The conditions

    def _read_condition(self) -> Condition:
        left = self._read_term()
        operator = self._read_operator()
        operator_start = self._cursor - 1
        is_ordering = operator in ("<", ">")
        # After a designation, `=` is not a typo: it is the designation of a bridge span.
        if is_ordering and not left.is_designation and self._text.startswith("=", self._cursor):
            raise self._error(f"there is no {operator}=", _OPERATOR_HELP, operator_start)

        right = self._read_term()
        if left.is_designation != right.is_designation:
            remedy = "write at least two letters of a field, or compare a designation with des"
            raise self._error("a designation is compared with a number", remedy, right.start)
        if is_ordering and left.is_designation:
            raise self._error("designations have no order", "use = or #", operator_start)
        return Condition(left, operator, right)

    def _read_operator(self) -> str:
        for operator in OPERATORS:
            if self._accept(operator):
                return operator
        raise self._error("an operator should follow", _OPERATOR_HELP)

    def _read_term(self) -> Term:
        start = self._after_spaces()
        if self._grid.is_hex and (decimal := self._accept_pattern(_DECIMAL)):
            return Term(start, constant=float(decimal))
        if number := self._accept_pattern(_NUMBER):
            return Term(start, constant=int(number))
        if word := self._accept_pattern(_FIELD_WORD):
            return Term(start, field=self._find_field(word, start))
        return self._read_designation()

    def _find_field(self, word: str, start: int) -> str:
        dialect = DIALECTS[self._grid.dialect]
        columns = column_words(dialect, self._dumped_fields)
        wanted = word.lower()
        if wanted in columns and wanted not in dialect.field_words:
            return columns[wanted]

        # An abbreviation means a common field if it can, so `te` is `territory` and not `terr1`.
        fields = dialect.match_fields(word)
        expansions = dialect.expansions(word)
        if not fields:
            fields = match_name(wanted, columns)
            expansions = sorted(column for column in columns if column.startswith(wanted))
        if not fields:
            message = f"{quoted(word)} is not a known field"
            raise self._error(message, suggestion(word, {**dialect.field_words, **columns}), start)
        if len(fields) > 1:
            message = f"{quoted(word)} could be {series(expansions, 'or')}"
            raise self._error(message, "write more of the name", start)
        return fields[0]

    def _read_designation(self) -> Term:
        start = self._cursor
        remedy = f"the designations are {' '.join(self._designations)}"
        if start == len(self._text):
            raise self._error("something should follow", remedy)
        designation = self._text[start]
        if designation not in self._designations:
            raise self._error(f"{quoted(designation)} is not a valid designation", remedy)
        self._cursor += 1
        return Term(start, constant=designation)
