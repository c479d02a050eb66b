"""Turning the dumps in a file into positions. The Amiga and Wolfpack readers share this."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.empire.model.dump import Dump
from warroom.empire.model.fields import Fields
from warroom.empire.model.grid import Coordinates, Grid, guess_grid
from warroom.empire.model.position import WORLD_SIZE, Position, Setup, looks_partial

# The help for a line that cannot be read.
SECTOR_SKIPPED = "the sector is skipped: correct the line, or dump it again"

_LONGEST_GAP_IN_A_POSITION = timedelta(minutes=1)


def without_repeats(dump: Dump, file: str) -> tuple[Dump, list[Diagnostic]]:
    """A dump with only the first line of each sector, and an error for each line that disagrees.

    A request for an area that is wider than the world repeats sectors, but with the same values.
    """
    if len(set(dump.coordinates)) == len(dump.coordinates):
        return dump, []

    first_indexes: dict[Coordinates, int] = {}
    diagnostics = []
    for index, coordinates in enumerate(dump.coordinates):
        first = first_indexes.setdefault(coordinates, index)
        if any(values[first] != values[index] for values in dump.fields.values()):
            diagnostic = Diagnostic(
                codes.DUPLICATE_SECTOR,
                f"this sector is also on line {dump.line_numbers[first]}, with other values",
                "the first is kept; if these are two dumps, the second has lost its date line",
            )
            line_number = dump.line_numbers[index]
            diagnostics.append(place_in_text(diagnostic, file, line_number, dump.lines[index], 0))
    return dump.subset(list(first_indexes.values())), diagnostics


def assume_grid(
    dialect: str, dumps: Iterable[Dump], other_places: Iterable[Coordinates] = ()
) -> tuple[Grid, dict[str, str]]:
    """The most likely world for some dumps, and the assumption that tells the user about it."""
    coordinates = list(other_places)
    for dump in dumps:
        coordinates += dump.coordinates
    grid = guess_grid(dialect, coordinates)
    return grid, {WORLD_SIZE: f"The world is assumed to be {grid}; if it is not, give --world."}


def build_positions(dumps: Iterable[Dump], setup: Setup) -> tuple[Position, ...]:
    """One position for each group of dumps that were made at the same moment."""
    positions = []
    largest_country = 0
    for group in _group_dumps(dumps):
        first = group.dumps[0]
        sector_count = len(group.coordinates)
        has_lost_lines = any(dump.has_lost_lines for dump in group.dumps)
        position = Position(
            time=first.time,
            is_deity=first.is_deity,
            setup=setup,
            coordinates=setup.grid.from_dumped(group.coordinates),
            fields=group.fields,
            dumps=group.dumps,
            is_partial=has_lost_lines or looks_partial(sector_count, largest_country),
        )
        positions.append(position)
        if not first.is_deity:
            largest_country = max(largest_country, sector_count)
    return tuple(positions)


class _DumpGroup:
    """Consecutive dumps that make one position, with their sectors merged.

    A field is None for the sectors whose dumps do not have it.
    """

    def __init__(self, first: Dump) -> None:
        self.dumps = [first]
        self.coordinates = list(first.coordinates)
        # Most groups have one dump, so its values are not copied until a second is added.
        self.fields: Fields = first.fields
        self._merged_fields: dict[str, list[Any]] = {}
        self._index_at: dict[Coordinates, int] = {}

    def accepts(self, dump: Dump) -> bool:
        """True if a dump has the same viewer and origin, is within a minute, and agrees."""
        if dump.is_deity != self.dumps[0].is_deity:
            return False
        if dump.origin_moves != self.dumps[0].origin_moves:
            return False
        last_time = next((one.time for one in reversed(self.dumps) if one.time), None)
        if dump.time and last_time and abs(dump.time - last_time) > _LONGEST_GAP_IN_A_POSITION:
            return False
        return self._agrees_with(dump)

    def _indexes(self) -> dict[Coordinates, int]:
        """The index of each sector by its coordinates. It is worked out on first use."""
        if not self._index_at:
            self._index_at = {sector: index for index, sector in enumerate(self.coordinates)}
        return self._index_at

    def _agrees_with(self, dump: Dump) -> bool:
        index_at = self._indexes()
        overlap = []
        for their_index, coordinates in enumerate(dump.coordinates):
            if coordinates in index_at:
                overlap.append((index_at[coordinates], their_index))

        for field in self.fields.keys() & dump.fields.keys():
            our_values, their_values = self.fields[field], dump.fields[field]
            for our_index, their_index in overlap:
                ours, theirs = our_values[our_index], their_values[their_index]
                if ours != theirs and ours is not None and theirs is not None:
                    return False
        return True

    def add(self, dump: Dump) -> None:
        """Merge in the sectors and the fields of another dump."""
        if len(self.dumps) == 1:
            self._merged_fields = {field: list(values) for field, values in self.fields.items()}
            self.fields = self._merged_fields
        self.dumps.append(dump)
        indexes = self._add_coordinates(dump.coordinates)

        for field in dump.fields:
            self._merged_fields.setdefault(field, [])
        for values in self._merged_fields.values():
            values.extend([None] * (len(self.coordinates) - len(values)))

        for field, new_values in dump.fields.items():
            values = self._merged_fields[field]
            for index, value in zip(indexes, new_values, strict=True):
                if value is not None:
                    values[index] = value

    def _add_coordinates(self, sectors: Sequence[Coordinates]) -> list[int]:
        """Add the sectors that are new to the group, and return the index of every one."""
        index_at = self._indexes()
        for coordinates in sectors:
            if coordinates not in index_at:
                index_at[coordinates] = len(self.coordinates)
                self.coordinates.append(coordinates)
        return [index_at[coordinates] for coordinates in sectors]


def _group_dumps(dumps: Iterable[Dump]) -> list[_DumpGroup]:
    groups: list[_DumpGroup] = []
    for dump in dumps:
        if not dump.coordinates:
            continue
        if groups and groups[-1].accepts(dump):
            groups[-1].add(dump)
        else:
            groups.append(_DumpGroup(dump))
    return groups
