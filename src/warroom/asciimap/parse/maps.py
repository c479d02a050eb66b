"""Finding the maps in a text, each with its own picture and legend.

The text may be a whole letter, with prose, quoting and several maps. It is read in these steps:

1. `whitespace` offers the ways in which the text may originally have been spaced.
2. For each of them, `boxes` finds the boxes and `tracing` follows the lines. The best one is kept.
   An atlas has no boxes or lines, so `atlas_labels` first reads it and takes it out of the text.
3. `inline` finds inline maps in the prose that is left, and `legend` finds the legend entries.
4. `bands` groups the boxes and lines into maps, and `legend_blocks` gives each map its legend.

Damage does not stop any of this. It is collected as flaws, which `FoundMap.damage` explains.
"""

from collections.abc import Sequence

from warroom.asciimap.parse import inline
from warroom.asciimap.parse.bands import find_bands, join_bands
from warroom.asciimap.parse.boxes import BoxGrammar, BoxSearch
from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.parse.legend import LegendKeys, find_entries, warn_of_misspelt_keys
from warroom.asciimap.parse.legend_blocks import attach_legends
from warroom.asciimap.parse.order_marks import has_marks, without_marks
from warroom.asciimap.parse.text_grid import TextGrid
from warroom.asciimap.parse.tracing import Tracing
from warroom.asciimap.parse.whitespace import candidate_grids
from warroom.asciimap.picture import ATLAS_BOTTOM, ATLAS_TOP
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import PICTURE_SIDE

# The start of a very long text is read first, so that an oversized picture is refused quickly.
_SAMPLE_LINES = 4 * PICTURE_SIDE.most
_VERY_LONG_TEXT = 4 * _SAMPLE_LINES


def find_maps(
    file: str, lines: Sequence[str], grammar: BoxGrammar, keys: LegendKeys
) -> tuple[list[FoundMap], list[Diagnostic]]:
    """Return the maps in a text in reading order, and warnings about the text around them.

    Raises LimitError if a map is too large.
    """
    if len(lines) > _VERY_LONG_TEXT:
        for band in _best_scan(file, lines[:_SAMPLE_LINES], grammar).bands():
            band.enforce_limits()

    scan = _best_scan(file, lines, grammar)
    text_grid = scan.text_grid
    picture_bands = scan.bands()
    prose = list(scan.tracing.prose)

    runs = list(inline.find_runs(prose, grammar, keys.pattern()))
    # Provinces that a sentence mentions are a map only if the text has nothing better.
    if picture_bands or not all(run.is_mention for run in runs):
        runs = [run for run in runs if not run.is_mention]
    inline.mark_as_taken(prose, runs)
    inline_bands = [_inline_band(text_grid, run) for run in runs]

    # A text with a picture cannot have been rewrapped, unless it also has an inline map.
    is_flowing = bool(inline_bands) or not picture_bands
    entries = find_entries(prose, keys, is_flowing)

    headings = [entry.cell for entry in entries if entry.key in keys.headings]
    maps = join_bands(picture_bands + inline_bands, headings)
    for found_map in maps:
        found_map.enforce_limits()
    legends_without_picture = attach_legends(entries, maps, keys)
    for block in legends_without_picture:
        maps.append(FoundMap(text_grid, block[0].cell, block[-1].last_row, legend=[block]))
    maps.sort(key=lambda found_map: found_map.start)
    return maps, list(warn_of_misspelt_keys(text_grid, entries, keys))


class _Scan:
    """The boxes and lines that are found in one candidate grid."""

    def __init__(self, text_grid: TextGrid, grammar: BoxGrammar) -> None:
        self.text_grid = text_grid
        self.atlases = _find_atlases(text_grid, grammar)
        self.search = BoxSearch(_without(self.atlases, text_grid), grammar)
        rows = self.search.remaining_rows
        if has_marks(text_grid.rows):
            rows = without_marks(rows, grammar)
        self.tracing = Tracing(rows, self.search.found)
        self.box_count = len(self.search.found)
        self.flaw_count = len(self.search.flaws) + len(self.tracing.flaws)
        self.flaw_count += sum(found.atlas.flaw_count for found in self.atlases if found.atlas)

    def is_clearly_better_than(self, other: "_Scan") -> bool:
        """True if this scan loses no boxes and has at most half as many flaws."""
        return self.box_count >= other.box_count and self.flaw_count * 2 <= other.flaw_count

    def bands(self) -> list[FoundMap]:
        """The boxes, lines and flaws, grouped into bands of rows."""
        return find_bands(self.text_grid, self.search, self.tracing) + self.atlases


def _find_atlases(text_grid: TextGrid, grammar: BoxGrammar) -> list[FoundMap]:
    text = "\n".join(text_grid.rows).lower()
    if ATLAS_TOP not in text and ATLAS_BOTTOM not in text:
        return []
    from warroom.asciimap.parse.atlas_labels import find_atlases

    return list(find_atlases(text_grid, grammar.label))


def _without(maps: Sequence[FoundMap], text_grid: TextGrid) -> TextGrid:
    """A copy of the text in which the rows of these maps are empty."""
    rows = list(text_grid.rows)
    for found_map in maps:
        for row in range(found_map.first_row, found_map.last_row + 1):
            rows[row] = ""
    return text_grid._replace(rows=rows)


def _best_scan(file: str, lines: Sequence[str], grammar: BoxGrammar) -> _Scan:
    """Scan the text as it is. While that leaves flaws, try other ways of spacing it."""
    candidates = candidate_grids(file, lines)
    best = _Scan(next(candidates), grammar)
    while best.flaw_count > 0 and (text_grid := next(candidates, None)):
        scan = _Scan(text_grid, grammar)
        if scan.is_clearly_better_than(best):
            best = scan
    return best


def _inline_band(text_grid: TextGrid, run: inline.WordRun) -> FoundMap:
    """A run of inline words as a band, so that it can be joined to others like it."""
    start = run.words[0].box.inside
    last_row = run.words[-1].box.top
    return FoundMap(text_grid, start, last_row, boxes=run.words, flaws=run.flaws)
