"""Parsing the lines of one table of sectors, and saying what is wrong with an invalid one."""

import re
from collections.abc import Mapping, Sequence
from operator import getitem
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.empire.formats.game_builder import SECTOR_SKIPPED
from warroom.empire.formats.wolfpack.columns import (
    NumberLookup,
    ValueLookup,
    field_for_column,
    normalise_dump,
    normalise_xdump,
    value_lookup,
)
from warroom.text.words import count, quoted

_WHOLE_NUMBER = "[-+]?[0-9]+"


class WordProblem(NamedTuple):
    """What is wrong with a line. `word` is the index of the word at which it goes wrong."""

    word: int
    diagnostic: Diagnostic


class SectorLineParser:
    """Parses lines that have these columns, which must include those for x and y.

    `designations` gives the letter for each number that an xdump may have as a designation.
    """

    def __init__(
        self, columns: Sequence[str], is_xdump: bool, designations: Mapping[str, str]
    ) -> None:
        self._columns = columns
        self._is_xdump = is_xdump
        self._fields = [field_for_column(column) for column in columns]
        self._lookups = [value_lookup(field, is_xdump, designations) for field in self._fields]
        self._x_index = self._fields.index("x")
        self._y_index = self._fields.index("y")

    def parse(self, line: str) -> tuple[Any, ...] | None:
        """The value in each column of a line, or None if the line is invalid."""
        words = line.split()
        if len(words) != len(self._columns):
            return None
        try:
            # This looks each word up in its column's lookup, much faster than a loop would.
            values = tuple(map(getitem, self._lookups, words))
        except KeyError:
            return None
        if (values[self._x_index] + values[self._y_index]) % 2 != 0:
            return None
        return values

    def to_fields(self, parsed_lines: Sequence[tuple[Any, ...]]) -> dict[str, Sequence[Any]]:
        """Regroup the values of one or more lines by field. The fields include x and y."""
        fields: dict[str, Sequence[Any]] = {}
        for field, values in zip(self._fields, zip(*parsed_lines, strict=True), strict=True):
            # A dump may have a column twice.
            fields.setdefault(field, values)
        if self._is_xdump:
            normalise_xdump(fields)
        else:
            normalise_dump(fields)
        return fields

    def explain(self, line: str) -> WordProblem:
        """What is wrong with a line that `parse` refused."""
        words = line.split()
        expected = len(self._columns)
        if len(words) != expected:
            message = f"this line has {count(len(words), 'field')}, and a sector has {expected}"
            diagnostic = Diagnostic(codes.WRONG_LINE_LENGTH, message, SECTOR_SKIPPED)
            return WordProblem(min(len(words), expected), diagnostic)

        for index, word in enumerate(words):
            try:
                self._lookups[index][word]
            except KeyError:
                diagnostic = _invalid_word(word, self._columns[index], self._lookups[index])
                return WordProblem(index, diagnostic)

        message = "x and y have an odd sum, so this is not a valid sector"
        diagnostic = Diagnostic(codes.VALUE_OUT_OF_RANGE, message, SECTOR_SKIPPED)
        return WordProblem(self._x_index, diagnostic)


def _invalid_word(word: str, column: str, lookup: ValueLookup) -> Diagnostic:
    if field_for_column(column).endswith("designation"):
        message = f"{quoted(word)} is not a valid designation"
        remedy = "the sector is skipped; if the game has its own designations, save xdump sect-chr"
        return Diagnostic(codes.UNKNOWN_DESIGNATION, message, remedy)
    if isinstance(lookup, NumberLookup) and not re.fullmatch(_WHOLE_NUMBER, word):
        message = f"{quoted(word)} is not a valid number for {column}"
        return Diagnostic(codes.NOT_A_NUMBER, message, SECTOR_SKIPPED)
    message = f"{quoted(word)} is out of range for {column}"
    return Diagnostic(codes.VALUE_OUT_OF_RANGE, message, SECTOR_SKIPPED)
