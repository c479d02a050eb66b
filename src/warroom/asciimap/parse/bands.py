"""Deciding which boxes and lines belong to the same map, when a text may hold several.

A band is a range of rows that boxes and lines hold together, so that no horizontal cut could split
it. A connected board is one band, but an island or a row of unconnected boxes is a band of its own:

    PAR---BUR       band 1
     |
    GAS

    ICE             band 2

Consecutive bands are joined into one map until something shows that another map has begun. A band
is held as a `FoundMap` with no legend.
"""

from bisect import bisect_left
from collections.abc import Sequence

from warroom.asciimap.parse.boxes import BoxSearch
from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.parse.text_grid import TextGrid, is_blank
from warroom.asciimap.parse.tracing import TracedLine, Tracing
from warroom.asciimap.picture import Cell

# A coast is written in these letters after a three-letter name: `STPsc`.
_COAST_LETTERS = "nsewc"


def find_bands(text_grid: TextGrid, search: BoxSearch, tracing: Tracing) -> list[FoundMap]:
    """Group the boxes, lines and flaws of a text into bands, from the top down."""
    parts = []
    for found in search.found:
        rows = found.box.rows
        parts.append(FoundMap(text_grid, (rows[0], 0), rows[-1], boxes=[found]))
    for path in tracing.paths:
        path_rows = _rows_of(path)
        parts.append(FoundMap(text_grid, (min(path_rows), 0), max(path_rows), paths=[path]))
    for flaw in search.flaws + tracing.flaws:
        parts.append(FoundMap(text_grid, (flaw.row, 0), flaw.row, flaws=[flaw]))

    bands: list[FoundMap] = []
    for part in sorted(parts, key=lambda part: part.start):
        if bands and part.first_row <= bands[-1].last_row:
            bands[-1].extend(part)
        else:
            bands.append(part)
    return bands


def _rows_of(path: TracedLine) -> list[int]:
    """The rows of a line's strokes, and a row inside each box that it joins."""
    cells = [*path.strokes, path.start.box.inside]
    if path.end:
        cells.append(path.end.box.inside)
    return [row for row, _ in cells]


def join_bands(bands: Sequence[FoundMap], headings: Sequence[Cell]) -> list[FoundMap]:
    """Join bands into maps. A map ends at a legend heading, or where its names begin to repeat.

    `headings` has the cell of each heading in the text, in reading order.
    """
    maps: list[FoundMap] = []
    names_in_map: set[str] = set()
    headings_passed = 0
    for band in sorted(bands, key=lambda band: band.start):
        headings_before_band = bisect_left(headings, band.start)
        follows_heading = headings_before_band > headings_passed
        headings_passed = headings_before_band

        names = {_province_name(found.name) for found in band.boxes}
        repeated_names = len(names & names_in_map)
        if not maps or follows_heading or _begins_another_map(maps[-1], band, repeated_names):
            maps.append(band)
            names_in_map = names
        else:
            maps[-1].extend(band)
            names_in_map |= names
    return maps


def _province_name(written: str) -> str:
    """A name without its coast, so that `STP` and `StPsc` count as the same province."""
    return written[:3].upper() + written[3:].rstrip(_COAST_LETTERS)


def _begins_another_map(above: FoundMap, band: FoundMap, repeated_names: int) -> bool:
    """True if `band` is not part of the map above it, with which it shares `repeated_names`."""
    if above.atlas or band.atlas:
        return True
    rows_between = above.text_grid.rows[above.last_row + 1 : max(band.first_row, 0)]
    if not band.boxes:
        # The band is only flaws. It is kept apart from a valid map if a blank row separates them.
        return not above.flaws and any(is_blank(text) for text in rows_between)
    if above.boxes and above.is_inline != band.is_inline:
        return True
    if rows_between and not above.flaws and not band.flaws:
        return repeated_names > 0
    # The two parts touch or are damaged, so a repeated name or two is more likely to be a typo.
    likely_typos = 2 if above.flaws else 1
    return repeated_names > max(len(band.boxes) // 2, likely_typos)
