"""Reading a game from a Wolfpack capture. The sectors are read here, and the rest elsewhere."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, place_in_text, warning
from warroom.diagnostics.errors import DamagedError, EmptyError, WarroomError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.formats.game_builder import assume_grid, build_positions, without_repeats
from warroom.empire.formats.wolfpack import config
from warroom.empire.formats.wolfpack.columns import field_for_column
from warroom.empire.formats.wolfpack.map_reader import read_maps
from warroom.empire.formats.wolfpack.nation_reader import read_nations, read_troubles
from warroom.empire.formats.wolfpack.rows import RowReader
from warroom.empire.formats.wolfpack.rulebook_reader import read_rulebook
from warroom.empire.formats.wolfpack.sector_lines import SectorLineParser
from warroom.empire.formats.wolfpack.sightings import Sighting
from warroom.empire.formats.wolfpack.tables import DUMP, XDUMP_SECTORS, CapturedTable, find_tables
from warroom.empire.formats.wolfpack.timeline import assemble
from warroom.empire.formats.wolfpack.unit_reader import read_losses, read_units
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.dump import Dump
from warroom.empire.model.game import Game
from warroom.empire.model.grid import Coordinates, Grid, parse_grid
from warroom.empire.model.position import Setup
from warroom.inputs.source import Source
from warroom.text.words import count, quoted

# The command that prints each kind of table.
_COMMANDS = {DUMP: "dump *", XDUMP_SECTORS: "xdump sect *"}
# A sector's line starts with a number. Other lines in a table may be messages from the server.
_STARTS_WITH_NUMBER = re.compile(r"[-+]?[0-9]")
# A word, without the marks that quote its line in a mail.
_WORD = r"[^\s>]\S*"
# From the answer to `origin`: Origin at 17,9 (old system) is now at 0,0 (new system).
_ORIGIN_MOVED = "(old system) is now at"


def read(source: Source) -> Game:
    """Read a capture, with the sectors of every `dump` and every `xdump sect`."""
    return _CaptureReader(source).read_game(_COMMANDS)


def read_dumps(source: Source) -> Game:
    """Read a capture, with only the sectors that `dump` printed."""
    return _CaptureReader(source).read_game([DUMP])


def read_xdumps(source: Source) -> Game:
    """Read a capture, with only the sectors that `xdump sect` printed."""
    return _CaptureReader(source).read_game([XDUMP_SECTORS])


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
    return any(column in config.DEITY_ONLY_COLUMNS for column in columns)


def _grid_if_it_fits(size: str, dumps: Sequence[Dump]) -> Grid | None:
    """The world of a stated size, or None if the size is invalid or too small for the sectors."""
    try:
        grid = parse_grid(WOLFPACK.name, size)
    except WarroomError:
        return None
    for dump in dumps:
        if not all(map(grid.can_hold, dump.coordinates)):
            return None
    return grid


class _CaptureReader:
    """Reads one capture, collecting its diagnostics and whatever has to be assumed."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._diagnostics: list[Diagnostic] = []
        self._assumptions: dict[str, str] = {}
        self._tables = list(find_tables(source.lines))
        numbered_lines = enumerate(source.lines, 1)
        self._origin_moves = [number for number, line in numbered_lines if _ORIGIN_MOVED in line]
        self._meta_tables = [table for table in self._tables if table.name == "meta sect"]

        own_types = config.sector_types(self._tables)
        self._has_own_types = bool(own_types)
        self._sector_types = {
            str(number): config.SectorType(designation, name)
            for number, (designation, name) in enumerate(WOLFPACK.designations.items())
        }
        # The game's own table may be cut short or partial, so it replaces only the types it has.
        self._sector_types |= own_types
        self._designation_by_number = {
            number: sector_type.designation for number, sector_type in self._sector_types.items()
        }

    def read_game(self, table_names: Collection[str]) -> Game:
        """Read the sectors of the tables that have these names, and the rest of the capture.

        Raises ReadError if there is no valid sector, and no unit or map to show instead.
        """
        dumps = []
        for table in self._tables:
            if table.name in table_names and (dump := self._read_dump(table)):
                dumps.append(dump)
        if not dumps and (self._diagnostics or len(table_names) == 1):
            raise self._no_sectors(table_names)

        text = "\n".join(self._source.lines)
        designations = {one.designation: one.name for one in self._sector_types.values()}
        rows = RowReader(self._tables, self._report)
        rulebook = read_rulebook(rows, text)
        sightings = [
            *read_nations(rows, self._source.lines),
            *read_units(rows),
            *read_losses(rows),
            *read_troubles(self._source.lines, text),
            *read_maps(self._source.lines, text, designations, self._report),
        ]
        sightings = self._with_known_origin(sightings, dumps)
        other_places = [place for sighting in sightings for place in sighting.places()]
        if not dumps and not other_places:
            raise self._no_sectors(table_names)

        grid = self._find_grid(text, dumps, other_places)
        realms = config.realms(text, self._tables)
        setup = Setup(grid, designations, realms, self._assumptions, rulebook)
        positions = assemble(build_positions(dumps, setup), sightings, setup, self._source.lines)
        self._diagnostics.sort(key=lambda diagnostic: diagnostic.line or len(self._source.lines))
        return Game(positions, tuple(condensed(self._diagnostics)), self._source.file)

    def _with_known_origin(self, sightings: list[Sighting], dumps: list[Dump]) -> list[Sighting]:
        """The reports that count from the same origin as a dump, or with no dump, as the last."""
        if not self._origin_moves or not sightings:
            return sightings
        sightings = [
            sighting._replace(origin_moves=bisect(self._origin_moves, sighting.line_number))
            for sighting in sightings
        ]
        origins = {dump.origin_moves for dump in dumps}
        if not origins:
            origins = {max(sighting.origin_moves for sighting in sightings)}

        kept = []
        for sighting in sightings:
            # A treasury is the same from any origin.
            if sighting.origin_moves in origins or sighting.nation is not None:
                kept.append(sighting)
        if len(kept) < len(sightings):
            self._assumptions["origin"] = (
                "Some units, maps or losses are left out, because the origin was moved "
                "between them and the sectors."
            )
        return kept

    def _no_sectors(self, table_names: Collection[str]) -> WarroomError:
        if self._diagnostics:
            return DamagedError(*condensed(self._diagnostics))
        commands = " or ".join(_COMMANDS[name] for name in table_names)
        message = "this capture has no sectors"
        remedy = f"save the server's answer to {commands}"
        return EmptyError(Diagnostic(codes.NO_SECTORS, message, remedy, file=self._source.file))

    def _report(self, diagnostic: Diagnostic, line_number: int, word: int = 0) -> None:
        """Add a diagnostic that points at a word of a line, or at its end if it has fewer words."""
        line = self._source.lines[line_number - 1]
        word_starts = [match.start() for match in re.finditer(_WORD, line)]
        character = word_starts[word] if word < len(word_starts) else len(line.rstrip())
        placed = place_in_text(diagnostic, self._source.file, line_number, line, character)
        self._diagnostics.append(placed)

    def _read_dump(self, table: CapturedTable) -> Dump | None:
        """The valid sectors of a table, or None if it has none."""
        SECTORS.enforce(len(table.lines), self._source.file, table.start)
        sector_count = _count_sector_lines(table)
        if not table.lines:
            self._check_footer(table, sector_count)
            return None
        columns = self._find_columns(table)
        if not self._check_columns(table, columns):
            return None

        is_xdump = table.name == XDUMP_SECTORS
        parser = SectorLineParser(columns, is_xdump, self._designation_by_number)
        earlier_diagnostics = len(self._diagnostics)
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
            has_lost_lines=len(self._diagnostics) > earlier_diagnostics,
            origin_moves=bisect(self._origin_moves, table.start),
        )
        dump, diagnostics = without_repeats(dump, self._source.file)
        self._diagnostics += diagnostics
        return dump

    def _find_columns(self, table: CapturedTable) -> Sequence[str]:
        """The names of a table's columns, or none if they cannot be found or guessed."""
        if table.name == DUMP:
            return table.column_names or []

        if not self._has_own_types:
            assumption = "The game's designations are assumed to be the usual."
            self._assumptions["designations"] = assumption
        if columns := config.xdump_columns(table, self._meta_tables):
            return columns

        self._assumptions["fields"] = "The xdump's fields are assumed to be those of server 4.4.1."
        lines_of_length = Counter(len(line.split()) for line in table.lines)
        usual = max(config.USUAL_SECTOR_COLUMNS, key=lambda names: lines_of_length[len(names)])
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
            self._report(Diagnostic(codes.UNNAMED_FIELDS, message, remedy), first_line)
            return False

        if len(table.lines) > 1 and all(len(line.split()) != len(columns) for line in table.lines):
            message = f"no line of this dump has the {len(columns)} fields that are named for it"
            remedy = "its lines were wrapped or cut: save it again from the client's log"
            self._report(Diagnostic(codes.WRONG_LINE_LENGTH, message, remedy), first_line)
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
                self._report(problem.diagnostic, number, problem.word)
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
            self._report(diagnostic, table.footer.line_number)

    def _report_missing_footer(self, table: CapturedTable, sector_count: int) -> None:
        if table.timestamp is None:
            # Whoever saved a dump without its title may well have left out its footer too.
            return
        last_line = table.line_numbers[-1] if table.lines else table.start
        if self._diagnostics and self._diagnostics[-1].line == last_line:
            # The capture was cut in the middle of this line, and that has been reported.
            return
        message = f"the dump ends after {count(sector_count, 'sector')}, with no count below it"
        remedy = "it was cut short: save it again"
        self._report(Diagnostic(codes.WRONG_ROW_COUNT, message, remedy), last_line)

    def _find_grid(
        self, text: str, dumps: Sequence[Dump], other_places: Sequence[Coordinates]
    ) -> Grid:
        """The world that the capture states if it can hold the sectors, or else a guess."""
        size = config.world_size(text, self._tables)
        if size is not None:
            grid = _grid_if_it_fits(size, dumps)
            if grid is not None:
                return grid
            message = f"the capture says the world is {quoted(size)}, which cannot hold its sectors"
            remedy = "it may be from two different games; give --world"
            diagnostic = warning(codes.INVALID_WORLD_SIZE, message, remedy)
            self._diagnostics.append(replace(diagnostic, file=self._source.file))

        grid, assumptions = assume_grid(WOLFPACK.name, dumps, other_places)
        self._assumptions |= assumptions
        return grid
