"""Comparing two positions, sector by sector. `changes.py` puts the result into words and JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias

from warroom.empire.model.dialects import Offset
from warroom.empire.model.fields import OTHER
from warroom.empire.model.grid import Coordinates, guess_grid, signed
from warroom.empire.model.position import WORLD_SIZE, Position, looks_partial
from warroom.empire.reports.alignment import NO_SHIFT, find_shift

# `unknown` is for a sector that one position lacks, if that position may be partial.
Kind: TypeAlias = Literal["gained", "lost", "redesignated", "changed", "unknown"]

# These fields change whenever anything else does, so they are not compared.
_TIMESTAMP_FIELDS = ("last_update", OTHER + "access", OTHER + "timestamp")


class SectorChange(NamedTuple):
    """How one sector differs between two positions.

    `old_index` and `new_index` are its indexes in `before` and `after` of the comparison, or None
    where it is missing. `fields` has the old and the new value of each field that changed.
    """

    kind: Kind
    coordinates: Coordinates
    old_index: int | None
    new_index: int | None
    fields: Mapping[str, tuple[Any, Any]]


class Comparison:
    """Two positions of one dialect, lined up so that a sector has the same coordinates in both.

    `before` and `after` have everything that was dumped, under the later position's coordinates.
    `selected_before` and `selected_after` have only what matches the later position's selection.
    `shift` is how far the coordinates moved, or None if no shift fits.
    """

    def __init__(self, earlier: Position, later: Position) -> None:
        earlier, later = _in_same_world(earlier, later)
        self.after = later.whole
        self.shift = find_shift(earlier.whole, self.after)
        self.before = _shifted(earlier.whole, self.shift or NO_SHIFT, self.after)
        self.selected_before = _select_like(later, self.before)
        self.selected_after = later
        self._compared_fields = [
            field
            for field in self.after.fields
            if field in self.before.fields and field not in _TIMESTAMP_FIELDS
        ]

    def changes(self) -> Iterator[SectorChange]:
        """Yield each selected sector that differs, row by row."""
        for coordinates, old_index, new_index in self._selected_sectors():
            if old_index is not None and new_index is not None:
                fields = self._changed_fields(old_index, new_index)
                if fields:
                    kind = self._kind_of_change(coordinates, fields)
                    yield SectorChange(kind, coordinates, old_index, new_index, fields)
            elif missing_kind := self._kind_of_missing_sector(is_new=old_index is None):
                yield SectorChange(missing_kind, coordinates, old_index, new_index, {})

    def counted_indexes(self) -> tuple[list[int], list[int]]:
        """The indexes in `before` and in `after` of the sectors whose totals can be compared."""
        old_indexes, new_indexes = [], []
        for coordinates, old_index, new_index in self._selected_sectors():
            if old_index is None or new_index is None:
                if self._kind_of_missing_sector(is_new=old_index is None) in (None, "unknown"):
                    continue
            elif self.before.value(old_index, "owner") != self.after.value(new_index, "owner"):
                # If one country is selected, a sector counts only while it is that country's.
                if coordinates not in self.selected_before.index_at:
                    old_index = None
                if coordinates not in self.selected_after.index_at:
                    new_index = None
            if old_index is not None:
                old_indexes.append(old_index)
            if new_index is not None:
                new_indexes.append(new_index)
        return old_indexes, new_indexes

    def _selected_sectors(self) -> Iterator[tuple[Coordinates, int | None, int | None]]:
        """Yield each sector to compare, with its indexes in `before` and `after`."""
        # A sector is compared if it matches the selection at either time. One that has stopped
        # matching a condition has changed, and has not been lost.
        selected = {*self.selected_before.coordinates, *self.selected_after.coordinates}
        for sector in sorted(selected):
            yield sector, self.before.index_at.get(sector), self.after.index_at.get(sector)

    def _changed_fields(self, old_index: int, new_index: int) -> dict[str, tuple[Any, Any]]:
        old_fields, new_fields = self.before.fields, self.after.fields
        changed = {}
        for field in self._compared_fields:
            old, new = old_fields[field][old_index], new_fields[field][new_index]
            if old != new and old is not None and new is not None:
                changed[field] = (old, new)
        # The new designation usually changes along with the designation. Say it only once.
        if "designation" in changed and changed.get("new_designation") == changed["designation"]:
            del changed["new_designation"]
        return changed

    def _kind_of_change(
        self, coordinates: Coordinates, fields: Mapping[str, tuple[Any, Any]]
    ) -> Kind:
        """The kind of change for a sector that is in both positions."""
        if "owner" in fields:
            _, new_owner = fields["owner"]
            is_still_selected = coordinates in self.selected_after.index_at
            return "gained" if new_owner != 0 and is_still_selected else "lost"
        return "redesignated" if "designation" in fields else "changed"

    def _kind_of_missing_sector(self, is_new: bool) -> Kind | None:
        """The kind of change for a sector that is in only one position, or None to leave it out."""
        having, lacking = (self.after, self.before) if is_new else (self.before, self.after)
        if having.is_deity and not lacking.is_deity:
            # The player is not shown this sector, which says nothing about whether it changed.
            return None
        if lacking.is_partial:
            return "unknown"
        if is_new:
            return "gained"
        if looks_partial(self.after.sector_count, self.before.sector_count):
            return "unknown"
        return "lost"


def _in_same_world(earlier: Position, later: Position) -> tuple[Position, Position]:
    """Give both positions one world. Two files of one Amiga game may have had different guesses."""
    if earlier.grid == later.grid or earlier.grid.is_hex:
        return earlier, later
    if WORLD_SIZE not in later.setup.assumptions:
        grid = later.grid
    elif WORLD_SIZE not in earlier.setup.assumptions:
        grid = earlier.grid
    else:
        dumped = earlier.whole.dumped_coordinates() + later.whole.dumped_coordinates()
        grid = guess_grid(earlier.dialect.name, dumped)
    return earlier.with_grid(grid), later.with_grid(grid)


def _shifted(earlier: Position, shift: Offset, later: Position) -> Position:
    """The earlier position with the coordinates that its sectors have in the later one."""
    if shift == NO_SHIFT:
        return replace(earlier, setup=later.setup)
    grid = later.grid
    down, across = shift
    fields = dict(earlier.fields)
    axes = (("distribution_y", down, grid.height), ("distribution_x", across, grid.width))
    for field, distance, world_size in axes:
        if field in fields:
            fields[field] = [
                None if value is None else signed(value + distance, world_size)
                for value in fields[field]
            ]
    coordinates = [grid.move(sector, shift) for sector in earlier.coordinates]
    extras = earlier.extras.wrapped(grid, shift)
    return replace(
        earlier, setup=later.setup, coordinates=coordinates, fields=fields, extras=extras
    )


def _select_like(example: Position, position: Position) -> Position:
    """Apply to a position all the selections that produced `example`."""
    if example.selected_from is None:
        return position
    source, selection = example.selected_from
    return _select_like(source, position).apply_selection(selection)
