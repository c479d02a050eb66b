"""The maps in a text, each with its own picture and legend."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from warroom.core.diagnostics import Diagnostic
from warroom.core.limits import PICTURE_SIDE, PROVINCES
from warroom.drawing import damage, inline
from warroom.drawing.boxes import BoxSearch, Found, Grammar
from warroom.drawing.damage import Flaw
from warroom.drawing.legend import Entry, Keys, find_entries, misspelt_keys
from warroom.drawing.page import Page, is_blank, quote_depth, readings
from warroom.drawing.picture import Cell
from warroom.drawing.tracing import Path, Tracing

_PARTS = 4


@dataclass
class Sheet:
    """One map as it is written, from the cell `start` to the row `last_row`.

    `legend` holds its lines in blocks: a block's lines stand together.
    """

    page: Page
    start: Cell
    last_row: int
    found: list[Found] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    legend: list[list[Entry]] = field(default_factory=list)

    @property
    def depth(self) -> int:
        """How many times it has been quoted."""
        if not self.found:
            return quote_depth(self.page.rows[max(self.start[0], 0)])
        # The side of a box may be a `>` too.
        box = self.found[0].box
        return quote_depth(self.page.rows[box.inside[0]][: max(box.left, 0)])

    @property
    def is_inline(self) -> bool:
        return all(one.box.shape == "inline" for one in self.found) and (
            bool(self.found) or not self.flaws
        )

    def distance(self, block: Sequence[Entry]) -> int:
        """How many rows lie between the picture and some legend lines."""
        above = range(block[-1].last_row + 1, self.start[0])
        below = range(self.last_row + 1, block[0].cell[0])
        return len(above or below)

    def damage(self) -> list[Diagnostic]:
        if self.is_inline:
            return [damage.describe(self.page, flaw) for flaw in self.flaws]
        return damage.explain(self.page, self.flaws, range(self.start[0], self.last_row + 1))

    def absorb(self, other: "Sheet") -> None:
        self.last_row = max(self.last_row, other.last_row)
        self.found += other.found
        self.paths += other.paths
        self.flaws += other.flaws


def _best_reading(file: str, lines: Sequence[str], grammar: Grammar) -> tuple[list[Sheet], Page]:
    """The bands of the reading with the fewest flaws, and its page with the pictures taken out."""
    best: tuple[tuple[int, int], Page, BoxSearch, Tracing] | None = None
    for page in readings(file, lines):
        search = BoxSearch(page, grammar)
        tracing = Tracing(search.rest, search.found)
        score = -len(search.found), len(search.flaws) + len(tracing.flaws)
        if best is None or (score < best[0] and score[1] * 2 <= best[0][1]):
            best = score, page, search, tracing
        if best[0][1] == 0:
            break
    assert best
    _, page, search, tracing = best
    return _bands(page, search, tracing), page._replace(rows=tracing.prose)


def _bands(page: Page, search: BoxSearch, tracing: Tracing) -> list[Sheet]:
    """The stretches of rows that boxes and lines hold together."""
    parts = [
        Sheet(page, (one.box.top, 0), one.box.top + one.box.height - 1, found=[one])
        for one in search.found
    ]
    for path in tracing.paths:
        rows = [row for row, _ in path.strokes]
        rows += [end.box.inside[0] for end in (path.start, path.end) if end]
        parts.append(Sheet(page, (min(rows), 0), max(rows), paths=[path]))
    for flaw in search.flaws + tracing.flaws:
        parts.append(Sheet(page, (flaw.cell[0], 0), flaw.cell[0], flaws=[flaw]))
    bands: list[Sheet] = []
    for part in sorted(parts, key=lambda part: part.start):
        if bands and part.start[0] <= bands[-1].last_row:
            bands[-1].absorb(part)
        else:
            bands.append(part)
    return bands


def _join(bands: list[Sheet], headings: list[Cell]) -> Iterator[Sheet]:
    """Bands are one map until a heading comes between them or their names come again."""
    sheet: Sheet | None = None
    seen: set[str] = set()
    for band in sorted(bands, key=lambda band: band.start):
        names = {one.name[:3].upper() + one.name[3:].rstrip("nsewc") for one in band.found}
        headed = False
        while headings and headings[0] < band.start:
            headed = bool(headings.pop(0))
        if sheet is None:
            sheet = band
        elif headed or _stands_apart(sheet, band, len(names & seen)):
            yield sheet
            sheet, seen = band, set()
        else:
            sheet.absorb(band)
        seen |= names
    if sheet:
        yield sheet


def _stands_apart(sheet: Sheet, band: Sheet, repeats: int) -> bool:
    between = sheet.page.rows[sheet.last_row + 1 : max(band.start[0], 0)]
    if not band.found:
        return any(map(is_blank, between)) and not sheet.flaws
    if sheet.found and sheet.is_inline != band.is_inline:
        return True
    if between and not sheet.flaws and not band.flaws:
        return repeats > 0
    # A name or two that come again in one picture are slips, not a second map.
    return repeats > max(len(band.found) // 2, 2 if sheet.flaws else 1)


def _blocks(entries: Sequence[Entry], sheets: Sequence[Sheet], keys: Keys) -> list[list[Entry]]:
    """Legend lines that stand together, with no picture and no second heading among them."""
    starts = {sheet.start[0]: sheet.start for sheet in sheets}
    blocks: list[list[Entry]] = []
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


def _rows(first: Entry, last: Entry) -> range:
    return range(first.cell[0], last.cell[0] + 1)


def _share_out(blocks: list[list[Entry]], sheets: list[Sheet], keys: Keys) -> None:
    """Give each block to the picture above or below it."""
    headed = [block for block in blocks if any(entry.key in keys.headings for entry in block)]
    # A writer puts every heading above its picture, or every one below.
    below = bool(headed) and headed[0][0].cell > sheets[0].start < sheets[-1].start
    below = below and headed[-1][0].cell > sheets[-1].start
    index = 0
    for block in blocks:
        while index < len(sheets) and sheets[index].start < block[0].cell:
            index += 1
        near = sheets[max(index - 1, 0) : index + 1]
        alike = [sheet for sheet in near if sheet.depth == block[0].depth]
        if not alike and (len(sheets) > 1 or block[0].depth > near[0].depth):
            continue
        near = alike or near
        if any(entry.key in keys.headings for entry in block):
            sheet = near[0 if below else -1]
        elif near[-1].legend:
            sheet = near[-1]
        else:
            sheet = min(near, key=lambda sheet: sheet.distance(block))
        sheet.legend.append(block)


def _without_pictures(blocks: list[list[Entry]], page: Page) -> Iterator[Sheet]:
    for block in blocks:
        yield Sheet(page, block[0].cell, block[-1].last_row, legend=[block])


def _is_whole(block: Sequence[Entry], keys: Keys) -> bool:
    return keys.headings < {entry.key for entry in block}


def _enforce_limits(sheet: Sheet) -> None:
    file, line = sheet.page.file, sheet.page.numbers[max(sheet.start[0], 0)]
    PROVINCES.enforce(len(sheet.found), file, line)
    if sheet.found and not sheet.is_inline:
        columns = [one.box.left + side for one in sheet.found for side in (0, one.box.width - 1)]
        columns += [column for path in sheet.paths for _, column in path.strokes]
        PICTURE_SIDE.enforce(max(columns) - min(columns) + 1, file, line)
        PICTURE_SIDE.enforce(sheet.last_row - sheet.start[0] + 1, file, line)


def find_sheets(
    file: str, lines: Sequence[str], grammar: Grammar, keys: Keys
) -> tuple[list[Sheet], list[Diagnostic]]:
    """The maps in the order in which they stand, and warnings about the text around them."""
    if len(lines) > _PARTS * (first := _PARTS * PICTURE_SIDE.most):
        # A picture that is too tall is seen to be so long before its end.
        for band in _best_reading(file, lines[:first], grammar)[0]:
            _enforce_limits(band)
    bands, prose = _best_reading(file, lines, grammar)
    page = bands[0].page if bands else prose
    rows = list(prose.rows)
    runs = list(inline.find_runs(rows, grammar, keys.pattern()))
    if bands or not all(run.mention for run in runs):
        runs = [run for run in runs if not run.mention]
    inline.take_out(rows, runs)
    for found, flaws, _ in runs:
        bands.append(Sheet(page, found[0].box.inside, found[-1].box.top, found, flaws=flaws))
    entries = find_entries(rows, keys, flowing=bool(runs) or not bands)
    sheets = list(_join(bands, [entry.cell for entry in entries if entry.key in keys.headings]))
    blocks = _blocks(entries, sheets, keys)
    spare = [block for block in blocks if _is_whole(block, keys)]
    if sheets:
        _share_out(blocks, sheets, keys)
        spare = []
    for sheet in sheets:
        _enforce_limits(sheet)
        sheet.legend.sort(key=sheet.distance)
        # A second whole legend is that of a map whose picture is missing.
        for block in [block for block in sheet.legend if _is_whole(block, keys)][1:]:
            sheet.legend.remove(block)
            spare.append(block)
    sheets += _without_pictures(spare, page)
    sheets.sort(key=lambda sheet: sheet.start)
    return sheets, list(misspelt_keys(page, entries, keys))
