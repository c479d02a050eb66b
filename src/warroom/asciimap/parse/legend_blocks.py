"""Deciding which picture each part of a legend belongs to, when a text may hold several maps.

Legend entries on adjacent rows form a block. Each block goes to the picture just above it or the
one just below it, judging by how deeply each is quoted, by which side of its pictures the writer
puts headings, and by distance.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.parse.legend import LegendEntry, LegendKeys
from warroom.asciimap.picture import Cell

Block: TypeAlias = list[LegendEntry]


def attach_legends(
    entries: Sequence[LegendEntry], maps: Sequence[FoundMap], keys: LegendKeys
) -> list[Block]:
    """Fill in the `legend` of each map, and return the complete legends that have no picture.

    Both `entries` and `maps` must be in reading order.
    """
    blocks = _group_into_blocks(entries, maps, keys)
    if not maps:
        return [block for block in blocks if _is_complete(block, keys)]

    _give_blocks_to_maps(blocks, maps, keys)
    without_picture = []
    for found_map in maps:
        found_map.legend.sort(key=found_map.distance)
        complete = [block for block in found_map.legend if _is_complete(block, keys)]
        # A map has one complete legend. Any other is from a map whose picture is missing.
        for block in complete[1:]:
            found_map.legend.remove(block)
            without_picture.append(block)
    return without_picture


def _group_into_blocks(
    entries: Sequence[LegendEntry], maps: Sequence[FoundMap], keys: LegendKeys
) -> list[Block]:
    """Group entries. A gap, a picture, a change of quoting or a repeated heading ends a block."""
    map_start_by_row = {found_map.first_row: found_map.start for found_map in maps}
    blocks: list[Block] = []
    for entry in entries:
        if blocks and _continues_block(blocks[-1], entry, map_start_by_row, keys):
            blocks[-1].append(entry)
        else:
            blocks.append([entry])
    return blocks


def _continues_block(
    block: Block, entry: LegendEntry, map_start_by_row: Mapping[int, Cell], keys: LegendKeys
) -> bool:
    """True if `entry` belongs in the same block as the entries before it."""
    previous = block[-1]
    if entry.first_row > previous.last_row + 1 or entry.depth != previous.depth:
        return False
    # An inline map can begin between two entries that are on the same or adjacent rows.
    for row in range(previous.first_row, entry.first_row + 1):
        map_start = map_start_by_row.get(row)
        if map_start is not None and previous.cell < map_start < entry.cell:
            return False
    if entry.key in keys.headings:
        return all(earlier.key != entry.key for earlier in block)
    return True


def _give_blocks_to_maps(blocks: list[Block], maps: Sequence[FoundMap], keys: LegendKeys) -> None:
    """Append each block to the legend of the map above or below it, if it suits either."""
    headings_are_below = _are_headings_below_pictures(blocks, maps, keys)
    for block in blocks:
        candidates = _maps_that_could_own(block, maps)
        if not candidates:
            continue
        # These are the same map if there is only one candidate.
        above = candidates[0]
        below = candidates[-1]
        if _has_heading(block, keys):
            owner = above if headings_are_below else below
        elif below.legend:
            # The legend of the map below has already begun, so this is more of it.
            owner = below
        elif above.distance(block) <= below.distance(block):
            owner = above
        else:
            owner = below
        owner.legend.append(block)


def _maps_that_could_own(block: Block, maps: Sequence[FoundMap]) -> Sequence[FoundMap]:
    """The maps just above and just below a block, if they are quoted as deeply as it is."""
    first_entry = block[0]
    index_below = bisect_left(maps, first_entry.cell, key=lambda found_map: found_map.start)
    neighbours = maps[max(index_below - 1, 0) : index_below + 1]
    same_depth = [found_map for found_map in neighbours if found_map.depth == first_entry.depth]
    if same_depth:
        return same_depth
    # The only map in a text may also have a legend that is quoted less deeply than it is.
    if len(maps) == 1 and first_entry.depth < maps[0].depth:
        return neighbours
    return []


def _are_headings_below_pictures(
    blocks: list[Block], maps: Sequence[FoundMap], keys: LegendKeys
) -> bool:
    """True if the text has several maps, and its writer puts each heading under its picture.

    A writer is assumed to be consistent, so it is enough to look at the first and the last.
    """
    headed_block_starts = [block[0].cell for block in blocks if _has_heading(block, keys)]
    has_several_maps = maps[0].start < maps[-1].start
    if not headed_block_starts or not has_several_maps:
        return False
    return headed_block_starts[0] > maps[0].start and headed_block_starts[-1] > maps[-1].start


def _has_heading(block: Block, keys: LegendKeys) -> bool:
    return any(entry.key in keys.headings for entry in block)


def _is_complete(block: Block, keys: LegendKeys) -> bool:
    """True if a block has every heading and at least one other key."""
    keys_in_block = {entry.key for entry in block}
    return keys.headings < keys_in_block
