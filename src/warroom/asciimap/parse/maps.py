"""The maps in a text, each with its own picture and legend."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from warroom.asciimap.parse import damage, inline
from warroom.asciimap.parse.boxes import BoxGrammar, BoxSearch, FoundBox
from warroom.asciimap.parse.damage import Flaw
from warroom.asciimap.parse.legend import LegendEntry, LegendKeys, find_entries, misspelt_keys
from warroom.asciimap.parse.text_grid import TextGrid, is_blank, quote_depth, readings
from warroom.asciimap.parse.tracing import Path, Tracing
from warroom.asciimap.picture import Cell
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import PICTURE_SIDE, PROVINCES

_PARTS = 4


@dataclass
class FoundMap:
    """One map as it is written, from the cell `start` to the row `last_row`.

    `legend` holds its lines in blocks: a block's lines stand together.
    """

    text_grid: TextGrid
    start: Cell
    last_row: int
    found: list[FoundBox] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    legend: list[list[LegendEntry]] = field(default_factory=list)

    @property
    def depth(self) -> int:
        """How many times it has been quoted."""
        if not self.found:
            return quote_depth(self.text_grid.rows[max(self.start[0], 0)])
        # The side of a box may be a `>` too.
        box = self.found[0].box
        return quote_depth(self.text_grid.rows[box.inside[0]][: max(box.left, 0)])

    @property
    def is_inline(self) -> bool:
        return all(one.box.shape == "inline" for one in self.found) and (
            bool(self.found) or not self.flaws
        )

    def distance(self, block: Sequence[LegendEntry]) -> int:
        """How many rows lie between the picture and some legend lines."""
        above = range(block[-1].last_row + 1, self.start[0])
        below = range(self.last_row + 1, block[0].cell[0])
        return len(above or below)

    def damage(self) -> list[Diagnostic]:
        if self.is_inline:
            return [damage.describe(self.text_grid, flaw) for flaw in self.flaws]
        return damage.explain(self.text_grid, self.flaws, range(self.start[0], self.last_row + 1))

    def absorb(self, other: "FoundMap") -> None:
        self.last_row = max(self.last_row, other.last_row)
        self.found += other.found
        self.paths += other.paths
        self.flaws += other.flaws


def _best_reading(
    file: str, lines: Sequence[str], grammar: BoxGrammar
) -> tuple[list[FoundMap], TextGrid]:
    """The bands of the reading with the fewest flaws, and its page with the pictures taken out."""
    best: tuple[tuple[int, int], TextGrid, BoxSearch, Tracing] | None = None
    for text_grid in readings(file, lines):
        search = BoxSearch(text_grid, grammar)
        tracing = Tracing(search.rest, search.found)
        score = -len(search.found), len(search.flaws) + len(tracing.flaws)
        if best is None or (score < best[0] and score[1] * 2 <= best[0][1]):
            best = score, text_grid, search, tracing
        if best[0][1] == 0:
            break
    assert best
    _, text_grid, search, tracing = best
    return _bands(text_grid, search, tracing), text_grid._replace(rows=tracing.prose)


def _bands(text_grid: TextGrid, search: BoxSearch, tracing: Tracing) -> list[FoundMap]:
    """The stretches of rows that boxes and lines hold together."""
    parts = [
        FoundMap(text_grid, (one.box.top, 0), one.box.top + one.box.height - 1, found=[one])
        for one in search.found
    ]
    for path in tracing.paths:
        rows = [row for row, _ in path.strokes]
        rows += [end.box.inside[0] for end in (path.start, path.end) if end]
        parts.append(FoundMap(text_grid, (min(rows), 0), max(rows), paths=[path]))
    for flaw in search.flaws + tracing.flaws:
        parts.append(FoundMap(text_grid, (flaw.cell[0], 0), flaw.cell[0], flaws=[flaw]))
    bands: list[FoundMap] = []
    for part in sorted(parts, key=lambda part: part.start):
        if bands and part.start[0] <= bands[-1].last_row:
            bands[-1].absorb(part)
        else:
            bands.append(part)
    return bands


def _join(bands: list[FoundMap], headings: list[Cell]) -> Iterator[FoundMap]:
    """Bands are one map until a heading comes between them or their names come again."""
    found_map: FoundMap | None = None
    seen: set[str] = set()
    for band in sorted(bands, key=lambda band: band.start):
        names = {one.name[:3].upper() + one.name[3:].rstrip("nsewc") for one in band.found}
        headed = False
        while headings and headings[0] < band.start:
            headed = bool(headings.pop(0))
        if found_map is None:
            found_map = band
        elif headed or _stands_apart(found_map, band, len(names & seen)):
            yield found_map
            found_map, seen = band, set()
        else:
            found_map.absorb(band)
        seen |= names
    if found_map:
        yield found_map


def _stands_apart(found_map: FoundMap, band: FoundMap, repeats: int) -> bool:
    between = found_map.text_grid.rows[found_map.last_row + 1 : max(band.start[0], 0)]
    if not band.found:
        return any(map(is_blank, between)) and not found_map.flaws
    if found_map.found and found_map.is_inline != band.is_inline:
        return True
    if between and not found_map.flaws and not band.flaws:
        return repeats > 0
    # A name or two that come again in one picture are slips, not a second map.
    return repeats > max(len(band.found) // 2, 2 if found_map.flaws else 1)


def _blocks(
    entries: Sequence[LegendEntry], found_maps: Sequence[FoundMap], keys: LegendKeys
) -> list[list[LegendEntry]]:
    """Legend lines that stand together, with no picture and no second heading among them."""
    starts = {found_map.start[0]: found_map.start for found_map in found_maps}
    blocks: list[list[LegendEntry]] = []
    for entry in entries:
        last = blocks[-1][-1] if blocks else None
        if (
            last is None
            or entry.cell[0] > last.last_row + 1
            or entry.depth != last.depth
            or any(last.cell < starts.get(r, last.cell) < entry.cell for r in _rows(last, entry))
            or (entry.key in keys.headings and any(e.key == entry.key for e in blocks[-1]))
        ):
            blocks.append([])
        blocks[-1].append(entry)
    return blocks


def _rows(first: LegendEntry, last: LegendEntry) -> range:
    return range(first.cell[0], last.cell[0] + 1)


def _share_out(
    blocks: list[list[LegendEntry]], found_maps: list[FoundMap], keys: LegendKeys
) -> None:
    """Give each block to the picture above or below it."""
    headed = [block for block in blocks if any(entry.key in keys.headings for entry in block)]
    # A writer puts every heading above its picture, or every one below.
    below = bool(headed) and headed[0][0].cell > found_maps[0].start < found_maps[-1].start
    below = below and headed[-1][0].cell > found_maps[-1].start
    index = 0
    for block in blocks:
        while index < len(found_maps) and found_maps[index].start < block[0].cell:
            index += 1
        near = found_maps[max(index - 1, 0) : index + 1]
        alike = [found_map for found_map in near if found_map.depth == block[0].depth]
        if not alike and (len(found_maps) > 1 or block[0].depth > near[0].depth):
            continue
        near = alike or near
        if any(entry.key in keys.headings for entry in block):
            found_map = near[0 if below else -1]
        elif near[-1].legend:
            found_map = near[-1]
        else:
            found_map = min(near, key=lambda found_map: found_map.distance(block))
        found_map.legend.append(block)


def _without_pictures(blocks: list[list[LegendEntry]], text_grid: TextGrid) -> Iterator[FoundMap]:
    for block in blocks:
        yield FoundMap(text_grid, block[0].cell, block[-1].last_row, legend=[block])


def _is_whole(block: Sequence[LegendEntry], keys: LegendKeys) -> bool:
    return keys.headings < {entry.key for entry in block}


def _enforce_limits(found_map: FoundMap) -> None:
    file, line = found_map.text_grid.file, found_map.text_grid.numbers[max(found_map.start[0], 0)]
    PROVINCES.enforce(len(found_map.found), file, line)
    if found_map.found and not found_map.is_inline:
        columns = [
            one.box.left + side for one in found_map.found for side in (0, one.box.width - 1)
        ]
        columns += [column for path in found_map.paths for _, column in path.strokes]
        PICTURE_SIDE.enforce(max(columns) - min(columns) + 1, file, line)
        PICTURE_SIDE.enforce(found_map.last_row - found_map.start[0] + 1, file, line)


def find_maps(
    file: str, lines: Sequence[str], grammar: BoxGrammar, keys: LegendKeys
) -> tuple[list[FoundMap], list[Diagnostic]]:
    """The maps in the order in which they stand, and warnings about the text around them."""
    if len(lines) > _PARTS * (first := _PARTS * PICTURE_SIDE.most):
        # A picture that is too tall is seen to be so long before its end.
        for band in _best_reading(file, lines[:first], grammar)[0]:
            _enforce_limits(band)
    bands, prose = _best_reading(file, lines, grammar)
    text_grid = bands[0].text_grid if bands else prose
    rows = list(prose.rows)
    runs = list(inline.find_runs(rows, grammar, keys.pattern()))
    if bands or not all(run.mention for run in runs):
        runs = [run for run in runs if not run.mention]
    inline.take_out(rows, runs)
    for found, flaws, _ in runs:
        bands.append(
            FoundMap(text_grid, found[0].box.inside, found[-1].box.top, found, flaws=flaws)
        )
    entries = find_entries(rows, keys, flowing=bool(runs) or not bands)
    found_maps = list(_join(bands, [entry.cell for entry in entries if entry.key in keys.headings]))
    blocks = _blocks(entries, found_maps, keys)
    spare = [block for block in blocks if _is_whole(block, keys)]
    if found_maps:
        _share_out(blocks, found_maps, keys)
        spare = []
    for found_map in found_maps:
        _enforce_limits(found_map)
        found_map.legend.sort(key=found_map.distance)
        # A second whole legend is that of a map whose picture is missing.
        for block in [block for block in found_map.legend if _is_whole(block, keys)][1:]:
            found_map.legend.remove(block)
            spare.append(block)
    found_maps += _without_pictures(spare, text_grid)
    found_maps.sort(key=lambda found_map: found_map.start)
    return found_maps, list(misspelt_keys(text_grid, entries, keys))
