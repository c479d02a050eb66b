"""Laying a dump of the sectors that have changed over the position before it."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from warroom.empire.model.dump import Dump
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position

# By default the server forgets a loss after this long.
_LOSSES_ARE_KEPT = timedelta(hours=48)
# These never change, so they show whether two sectors are the same place.
_LANDMARKS = ("iron", "fertility")


def origin_moves(position: Position) -> int | None:
    """How often the capture moves the origin above a position's dumps. None if it has no dump."""
    return position.dumps[-1].origin_moves if position.dumps else None


def is_same_ground(earlier: Position, later: Position) -> bool:
    """False if the two have different viewers, or if the origin has moved or seems to have."""
    if earlier.is_deity != later.is_deity:
        return False
    if earlier.dumps and later.dumps and origin_moves(earlier) != origin_moves(later):
        return False
    same = different = 0
    for index, coordinates in enumerate(later.coordinates):
        if (earlier_index := earlier.index_at.get(coordinates)) is None:
            continue
        pairs = [(earlier.value(earlier_index, f), later.value(index, f)) for f in _LANDMARKS]
        if all(old == new or None in (old, new) for old, new in pairs):
            same += 1
        else:
            different += 1
    return same >= different


def losses_are_complete(earlier: Position, later: Position) -> bool:
    """True if `lost`, at the later position, would name all that is gone since the earlier."""
    if earlier.time and later.time:
        return timedelta(0) <= later.time - earlier.time <= _LOSSES_ARE_KEPT
    return True


def lay_over(earlier: Position, later: Position) -> Position:
    """The later position, with those sectors of the earlier that it does not have."""
    kept = [i for i, place in enumerate(earlier.coordinates) if place not in later.index_at]
    if not kept:
        return later
    fields = {}
    for field in {**earlier.fields, **later.fields}:
        old_values = earlier.field_values(field)
        fields[field] = [*(old_values[index] for index in kept), *later.field_values(field)]
    return replace(
        later,
        coordinates=[*(earlier.coordinates[index] for index in kept), *later.coordinates],
        fields=fields,
        dumps=[*_dumps_without(earlier, later.index_at), *later.dumps],
        is_partial=earlier.is_partial or any(dump.has_lost_lines for dump in later.dumps),
    )


def without_sectors(position: Position, lost: Collection[Coordinates]) -> Position:
    """A copy without some sectors, which it may not have had."""
    kept = [index for index, place in enumerate(position.coordinates) if place not in lost]
    if len(kept) == position.sector_count:
        return position
    return replace(position.subset(kept), dumps=_dumps_without(position, lost))


def _dumps_without(position: Position, places: Collection[Coordinates]) -> list[Dump]:
    """A position's dumps without the lines of some sectors, so that no stale line is quoted."""
    dumps = []
    for dump in position.dumps:
        if kept := [index for index, place in enumerate(dump.coordinates) if place not in places]:
            dumps.append(dump.subset(kept))
    return dumps
