"""Reading a game from a Wolfpack capture. Each kind of report has a reader of its own."""

from bisect import bisect
from collections.abc import Collection, Sequence
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, warning
from warroom.diagnostics.errors import DamagedError, EmptyError, WarroomError
from warroom.empire.formats.game_builder import assume_grid, build_positions
from warroom.empire.formats.wolfpack import config
from warroom.empire.formats.wolfpack.map_reader import read_maps
from warroom.empire.formats.wolfpack.nation_reader import read_nations, read_troubles
from warroom.empire.formats.wolfpack.problems import Problems
from warroom.empire.formats.wolfpack.rows import RowReader
from warroom.empire.formats.wolfpack.rulebook_reader import read_rulebook
from warroom.empire.formats.wolfpack.sector_reader import SectorReader
from warroom.empire.formats.wolfpack.sightings import Sighting
from warroom.empire.formats.wolfpack.tables import DUMP, XDUMP_SECTORS, find_tables
from warroom.empire.formats.wolfpack.timeline import assemble
from warroom.empire.formats.wolfpack.unit_reader import read_losses, read_units
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.dump import Dump
from warroom.empire.model.game import Game
from warroom.empire.model.grid import Coordinates, Grid, parse_grid
from warroom.empire.model.position import Setup
from warroom.inputs.source import Source
from warroom.text.words import quoted

# The command that prints each kind of table.
_COMMANDS = {DUMP: "dump *", XDUMP_SECTORS: "xdump sect *"}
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
        self._problems = Problems(source)
        self._diagnostics = self._problems.diagnostics
        self._assumptions: dict[str, str] = {}
        self._tables = list(find_tables(source.lines))
        numbered_lines = enumerate(source.lines, 1)
        self._origin_moves = [number for number, line in numbered_lines if _ORIGIN_MOVED in line]

    def read_game(self, table_names: Collection[str]) -> Game:
        """Read the sectors of the tables that have these names, and the rest of the capture.

        Raises ReadError if there is no valid sector, and no unit or map to show instead.
        """
        sectors = SectorReader(self._tables, self._origin_moves, self._problems)
        dumps = []
        for table in self._tables:
            if table.name in table_names and (dump := sectors.read(table)):
                dumps.append(dump)
        self._assumptions |= sectors.assumptions
        if not dumps and (self._diagnostics or len(table_names) == 1):
            raise self._no_sectors(table_names)

        text = "\n".join(self._source.lines)
        rows = RowReader(self._tables, self._problems)
        rulebook = read_rulebook(rows, text)
        sightings = [
            *read_nations(rows, self._source.lines),
            *read_units(rows),
            *read_losses(rows),
            *read_troubles(self._source.lines, text),
            *read_maps(self._source.lines, text, sectors.designations, self._problems),
        ]
        sightings = self._with_known_origin(sightings, dumps)
        other_places = [place for sighting in sightings for place in sighting.places()]
        if not dumps and not other_places:
            raise self._no_sectors(table_names)

        grid = self._find_grid(text, dumps, other_places)
        realms = config.realms(text, self._tables)
        setup = Setup(grid, sectors.designations, realms, self._assumptions, rulebook)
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
