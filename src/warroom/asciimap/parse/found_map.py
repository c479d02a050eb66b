"""A map as it is written in a text, before a game has given its symbols any meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warroom.asciimap.parse.boxes import FoundBox
from warroom.asciimap.parse.flaws import Flaw
from warroom.asciimap.parse.legend import LegendEntry
from warroom.asciimap.parse.text_grid import TextGrid, quote_depth
from warroom.asciimap.parse.tracing import TracedLine
from warroom.asciimap.picture import Cell
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import PICTURE_SIDE, PROVINCES


class FoundAtlas(NamedTuple):
    """What an atlas has besides its labels.

    `damage` has the error that stops it from being read, if any, and `flaw_count` says how much is
    wrong. `dislodged` has the cell and the text of each dislodged piece.
    """

    damage: list[Diagnostic]
    flaw_count: int
    dislodged: Sequence[tuple[Cell, str]] = ()


@dataclass
class FoundMap:
    """One map in a text. Its picture runs from the cell `start` to the row `last_row`.

    `boxes` has its boxes or inline words, and `paths` has its lines. `legend` has its entries in
    blocks of adjacent rows, with the block nearest to the picture first. If the map is only a
    legend, `start` and `last_row` are those of the legend. `atlas` is None for the other styles.
    """

    text_grid: TextGrid
    start: Cell
    last_row: int
    boxes: list[FoundBox] = field(default_factory=list)
    paths: list[TracedLine] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    legend: list[list[LegendEntry]] = field(default_factory=list)
    atlas: FoundAtlas | None = None

    @property
    def first_row(self) -> int:
        """The top row of the picture. It is -1 if the text begins below a box's top edge."""
        return self.start[0]

    @property
    def depth(self) -> int:
        """How many times the map has been quoted."""
        if not self.boxes:
            return quote_depth(self.text_grid.rows[max(self.first_row, 0)])
        # Look only to the left of the first box, because the side of its frame may be a `>` too.
        box = self.boxes[0].box
        row, _ = box.inside
        return quote_depth(self.text_grid.rows[row][: max(box.left, 0)])

    @property
    def is_inline(self) -> bool:
        """True if the map is made of inline words, or is only a legend."""
        if self.atlas:
            return False
        if not self.boxes:
            return not self.flaws
        return all(found.box.shape == "inline" for found in self.boxes)

    def distance(self, block: Sequence[LegendEntry]) -> int:
        """The number of rows between the picture and a block of legend entries."""
        rows_if_above = self.first_row - block[-1].last_row - 1
        if rows_if_above > 0:
            return rows_if_above
        rows_if_below = block[0].first_row - self.last_row - 1
        return max(rows_if_below, 0)

    def is_isolated(self, block: Sequence[LegendEntry]) -> bool:
        """True for a single legend line away from the picture, which may be part of a letter."""
        return len(block) == 1 and self.distance(block) > 1

    def damage(self) -> list[Diagnostic]:
        """The errors that explain the map's flaws, with one error for each likely cause."""
        if self.atlas:
            return self.atlas.damage
        if not self.flaws:
            return []
        # Imported here for start-up time: every command reads a built-in map, which has no flaws.
        from warroom.asciimap.parse.damage import describe_flaw, explain_flaws

        if self.is_inline:
            return [describe_flaw(self.text_grid, flaw) for flaw in self.flaws]
        return explain_flaws(self.text_grid, self.flaws, range(self.first_row, self.last_row + 1))

    def extend(self, below: "FoundMap") -> None:
        """Add the boxes, lines and flaws of a further part of the same picture."""
        self.last_row = max(self.last_row, below.last_row)
        self.boxes += below.boxes
        self.paths += below.paths
        self.flaws += below.flaws

    def enforce_limits(self) -> None:
        """Raise LimitError if the map has too many provinces, columns or rows."""
        file = self.text_grid.file
        line = self.text_grid.line_numbers[max(self.first_row, 0)]
        PROVINCES.enforce(len(self.boxes), file, line)
        if self.boxes and not self.is_inline:
            PICTURE_SIDE.enforce(self._width(), file, line)
            PICTURE_SIDE.enforce(self.last_row - self.first_row + 1, file, line)

    def _width(self) -> int:
        """The number of columns from the leftmost box or stroke to the rightmost."""
        columns = []
        for found in self.boxes:
            columns += [found.box.left, found.box.left + found.box.width - 1]
        for path in self.paths:
            columns += [column for _, column in path.strokes]
        return max(columns) - min(columns) + 1
