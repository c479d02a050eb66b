"""Reading the rows of every table but the sectors', and reporting those that are damaged."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.empire.formats.wolfpack.config import xdump_columns
from warroom.empire.formats.wolfpack.problems import Problems
from warroom.empire.formats.wolfpack.tables import OTHER_DUMPS, CapturedTable, unquote
from warroom.empire.formats.wolfpack.usual_columns import USUAL_COLUMNS
from warroom.text.characters import to_ascii
from warroom.text.words import count, quoted

_T = TypeVar("_T")

# `sdump` leaves the spaces in a ship's name as they are.
_WORD = re.compile(r'"[^"]*"(?!\S)|\S+')
# A row starts with a number or a string. Other lines in a table may be messages from the server.
_ROW_START = re.compile(r'[-+]?[0-9]|"')
# 12, -0.5, 600000. or 1.00000e+06
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(?:\.[0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")
_ROW_SKIPPED = "the line is skipped: correct it, or capture the table again"


class InvalidWordError(Exception):
    """A column of a row has a word that it cannot have."""

    def __init__(self, code: str, column: str, problem: str) -> None:
        super().__init__(problem)
        self.code = code
        self.column = column


class MissingColumnError(Exception):
    """A table lacks a column that is needed."""


class Row(dict[str, str]):
    """The words of one line, by their columns' names."""

    def __missing__(self, column: str) -> str:
        raise MissingColumnError(column)

    def text(self, column: str) -> str:
        """A string, without its quotes and escapes."""
        return to_ascii(unquote(self[column]))

    def whole(self, column: str) -> int:
        """A whole number."""
        return int(self._matching(column, _WHOLE_NUMBER))

    def number(self, column: str) -> float:
        """A number that may have decimals."""
        return float(self._matching(column, _NUMBER))

    def choice(self, column: str, choices: Sequence[_T] | dict[int, _T]) -> _T | None:
        """What a column names by its number, or None if that is negative."""
        number = self.whole(column)
        if number < 0:
            return None
        try:
            return choices[number]
        except LookupError:
            raise InvalidWordError(codes.VALUE_OUT_OF_RANGE, column, "is out of range") from None

    def _matching(self, column: str, pattern: re.Pattern[str]) -> str:
        if not pattern.fullmatch(self[column]):
            raise InvalidWordError(codes.NOT_A_NUMBER, column, "is not a valid number")
        return self[column]


def checked(shape: type[_T], **values: Any) -> _T:
    """Make one of the model's classes, with the limits on its values that JSON has too."""
    return msgspec.convert(values, shape, strict=False)


class RowReader:
    """Reads the tables of one capture."""

    def __init__(self, tables: Sequence[CapturedTable], problems: Problems) -> None:
        self.tables = tables
        self.report = problems.report
        self._meta_tables = [table for table in tables if table.name.startswith("meta ")]

    def named(self, names: Collection[str]) -> list[CapturedTable]:
        """The tables that have any of these names, from the top of the capture down."""
        return [table for table in self.tables if table.name in names]

    def read(self, table: CapturedTable, convert: Callable[[Row], _T]) -> list[_T] | None:
        """Convert each valid row. Returns None, with a warning, if a needed column is missing."""
        columns = self.columns(table)
        lines = list(_row_lines(table))
        self._check_footer(table, len(lines))
        if lines and not columns:
            self._report_unnamed(table, "nothing says which field is which in this table")
            return None

        values = []
        for number, line in lines:
            words = _WORD.findall(line)
            if len(words) != len(columns):
                message = f"this line has {count(len(words), 'field')} instead of {len(columns)}"
                diagnostic = Diagnostic(codes.WRONG_LINE_LENGTH, message, _ROW_SKIPPED)
                self.report(diagnostic, number, min(len(words), len(columns)))
                continue
            row = Row(zip(columns, words, strict=True))
            try:
                values.append(convert(row))
            except MissingColumnError as error:
                self._report_unnamed(table, f"this table has no column {error}")
                return None
            except InvalidWordError as error:
                message = f"{quoted(row[error.column])} {error} for {error.column}"
                diagnostic = Diagnostic(error.code, message, _ROW_SKIPPED)
                self.report(diagnostic, number, columns.index(error.column))
            except msgspec.ValidationError as error:
                # Its message ends with the place, as in "- at `$.efficiency`".
                field = str(error).rpartition("$.")[2].strip("`")
                message = f"this line has a value that is out of range for {field}"
                self.report(Diagnostic(codes.VALUE_OUT_OF_RANGE, message, _ROW_SKIPPED), number)
        return values

    def columns(self, table: CapturedTable) -> Sequence[str]:
        """The names of a table's columns, or none if they cannot be found or guessed."""
        if table.name in OTHER_DUMPS.values():
            return table.column_names or ()
        if columns := xdump_columns(table, self._meta_tables):
            return columns
        usual = USUAL_COLUMNS[table.name]
        return usual if any(len(line.split()) == len(usual) for line in table.lines) else ()

    def _report_unnamed(self, table: CapturedTable, message: str) -> None:
        if table.name in OTHER_DUMPS.values():
            remedy = "the table is skipped: save it with all its columns and their names"
        else:
            remedy = f"the table is skipped: save xdump meta {table.name} too"
        self.report(warning(codes.UNNAMED_FIELDS, message, remedy), table.start)

    def _check_footer(self, table: CapturedTable, row_count: int) -> None:
        if table.footer is None:
            message = f"this table ends after {count(row_count, 'line')}, with no count below it"
            diagnostic = Diagnostic(
                codes.WRONG_ROW_COUNT, message, "it was cut short: save it again"
            )
            self.report(diagnostic, table.start)
        elif table.footer.stated_count != row_count:
            stated = count(table.footer.stated_count, "line")
            message = f"this table says that it has {stated}, but it has {row_count:,}"
            remedy = "lines were lost or added above; the lines that are there are kept"
            diagnostic = Diagnostic(codes.WRONG_ROW_COUNT, message, remedy)
            self.report(diagnostic, table.footer.line_number)


def _row_lines(table: CapturedTable) -> Iterator[tuple[int, str]]:
    for number, line in zip(table.line_numbers, table.lines, strict=True):
        if _ROW_START.match(line):
            yield number, line
