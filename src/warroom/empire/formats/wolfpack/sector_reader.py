"""Reading the tables of sectors in a capture, and reporting their damaged lines."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import SECTORS
from warroom.empire.formats.game_builder import without_repeats
from warroom.empire.formats.wolfpack import config, usual_columns
from warroom.empire.formats.wolfpack.columns import field_for_column
from warroom.empire.formats.wolfpack.problems import Problems
from warroom.empire.formats.wolfpack.sector_lines import SectorLineParser
from warroom.empire.formats.wolfpack.tables import DUMP, XDUMP_SECTORS, CapturedTable
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.dump import Dump
from warroom.text.words import count

# A sector's line starts with a number. Other lines in a table may be messages from the server.
_STARTS_WITH_NUMBER = re.compile(r"[-+]?[0-9]")


class _ValidLines(NamedTuple):
    """The valid lines of a table, with their numbers and their values."""

    numbers: list[int]
    lines: list[str]
    values: list[tuple[Any, ...]]


def _count_sector_lines(table: CapturedTable) -> int:
    return sum(1 for line in table.lines if _STARTS_WITH_NUMBER.match(line))


def _is_deity_table(table: CapturedTable, columns: Sequence[str]) -> bool:
    if table.name == DUMP:
        return "own" in columns
    # A player's xdump has the owner too.
    return any(column in usual_columns.DEITY_ONLY_COLUMNS for column in columns)


class SectorReader:
    """Reads the sectors of one capture.

    `origin_moves` are the lines on which the origin moved. `designations` has the name of each
    designation, and `assumptions` has whatever had to be assumed so far.
    """

    def __init__(
        self, tables: Sequence[CapturedTable], origin_moves: Sequence[int], problems: Problems
    ) -> None:
        self.assumptions: dict[str, str] = {}
        self._origin_moves = origin_moves
        self._problems = problems
        self._meta_tables = [table for table in tables if table.name == "meta sect"]

        own_types = config.sector_types(tables)
        self._has_own_types = bool(own_types)
        usual_types = {
            str(number): config.SectorType(designation, name)
            for number, (designation, name) in enumerate(WOLFPACK.designations.items())
        }
        # The game's own table may be cut short or partial, so it replaces only the types it has.
        types = usual_types | own_types
        self._designation_by_number = {number: one.designation for number, one in types.items()}
        self.designations = {one.designation: one.name for one in types.values()}

    def read(self, table: CapturedTable) -> Dump | None:
        """The valid sectors of a table, or None if it has none."""
        SECTORS.enforce(len(table.lines), self._problems.file, table.start)
        sector_count = _count_sector_lines(table)
        if not table.lines:
            self._check_footer(table, sector_count)
            return None
        columns = self._find_columns(table)
        if not self._check_columns(table, columns):
            return None

        is_xdump = table.name == XDUMP_SECTORS
        parser = SectorLineParser(columns, is_xdump, self._designation_by_number)
        earlier_diagnostics = len(self._problems.diagnostics)
        valid = self._read_lines(table, parser, sector_count)
        self._check_footer(table, sector_count)
        if not valid.lines:
            return None

        fields = parser.to_fields(valid.values)
        coordinates = list(zip(fields.pop("y"), fields.pop("x"), strict=True))
        dump = Dump(
            form="xdump" if is_xdump else "dump",
            time=None if table.timestamp is None else datetime.fromtimestamp(table.timestamp, UTC),
            is_deity=_is_deity_table(table, columns),
            header=table.header,
            coordinates=coordinates,
            fields=fields,
            line_numbers=valid.numbers,
            lines=valid.lines,
            has_lost_lines=len(self._problems.diagnostics) > earlier_diagnostics,
            origin_moves=bisect(self._origin_moves, table.start),
        )
        dump, diagnostics = without_repeats(dump, self._problems.file)
        self._problems.diagnostics += diagnostics
        return dump

    def _find_columns(self, table: CapturedTable) -> Sequence[str]:
        """The names of a table's columns, or none if they cannot be found or guessed."""
        if table.name == DUMP:
            return table.column_names or []

        if not self._has_own_types:
            assumption = "The game's designations are assumed to be the usual."
            self.assumptions["designations"] = assumption
        if columns := config.xdump_columns(table, self._meta_tables):
            return columns

        self.assumptions["fields"] = "The xdump's fields are assumed to be those of server 4.4.1."
        lines_of_length = Counter(len(line.split()) for line in table.lines)
        usual = max(usual_columns.SECTOR_COLUMNS, key=lambda names: lines_of_length[len(names)])
        return usual if lines_of_length[len(usual)] > 0 else []

    def _check_columns(self, table: CapturedTable, columns: Sequence[str]) -> bool:
        """True if a table can be read with these columns. Otherwise, report why it cannot."""
        first_line = table.line_numbers[0]
        fields = {field_for_column(column) for column in columns}
        if "x" not in fields or "y" not in fields:
            message = "nothing says which field is which in these sectors"
            if table.name == DUMP:
                remedy = "restore the line of column names"
            else:
                remedy = "save xdump meta sect too"
            self._problems.report(Diagnostic(codes.UNNAMED_FIELDS, message, remedy), first_line)
            return False

        if len(table.lines) > 1 and all(len(line.split()) != len(columns) for line in table.lines):
            message = f"no line of this dump has the {len(columns)} fields that are named for it"
            remedy = "its lines were wrapped or cut: save it again from the client's log"
            self._problems.report(Diagnostic(codes.WRONG_LINE_LENGTH, message, remedy), first_line)
            return False
        return True

    def _read_lines(
        self, table: CapturedTable, parser: SectorLineParser, sector_count: int
    ) -> _ValidLines:
        """Parse the lines of a table, and report those that are damaged sectors."""
        footer_disagrees = table.footer is not None and table.footer.stated_count != sector_count
        valid = _ValidLines([], [], [])
        for number, line in zip(table.line_numbers, table.lines, strict=True):
            values = parser.parse(line)
            if values is not None:
                valid.numbers.append(number)
                valid.lines.append(line)
                valid.values.append(values)
            # Other text is a message, or follows the dump, unless the footer's count includes it.
            elif footer_disagrees or _STARTS_WITH_NUMBER.match(line):
                problem = parser.explain(line)
                self._problems.report(problem.diagnostic, number, problem.word)
        return valid

    def _check_footer(self, table: CapturedTable, sector_count: int) -> None:
        """Report a table whose footer is missing, or has the wrong number of sectors."""
        if table.footer is None:
            self._report_missing_footer(table, sector_count)
        elif table.footer.stated_count not in (sector_count, len(table.lines)):
            stated = count(table.footer.stated_count, "sector")
            message = f"the dump says that it has {stated}, but it has {sector_count:,}"
            remedy = "lines were lost or added above; the sectors that are there are kept"
            diagnostic = Diagnostic(codes.WRONG_ROW_COUNT, message, remedy)
            self._problems.report(diagnostic, table.footer.line_number)

    def _report_missing_footer(self, table: CapturedTable, sector_count: int) -> None:
        if table.timestamp is None:
            # Whoever saved a dump without its title may well have left out its footer too.
            return
        last_line = table.line_numbers[-1] if table.lines else table.start
        if self._problems.diagnostics and self._problems.diagnostics[-1].line == last_line:
            # The capture was cut in the middle of this line, and that has been reported.
            return
        message = f"the dump ends after {count(sector_count, 'sector')}, with no count below it"
        remedy = "it was cut short: save it again"
        self._problems.report(Diagnostic(codes.WRONG_ROW_COUNT, message, remedy), last_line)
