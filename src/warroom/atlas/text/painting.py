"""Painting the atlas of one position on a canvas."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from warroom.asciimap.picture import ATLAS_BOTTOM, ATLAS_SIDE, ATLAS_TOP
from warroom.atlas.geography import Border, Geography
from warroom.atlas.text.grid import LEAST_WIDTH, Grid, stored_grid
from warroom.atlas.text.ground import draw_ground, write_on_ground
from warroom.atlas.text.placing import label_areas
from warroom.canvas.canvas import FRAME, Area, Canvas, Span

# An excerpt shows at most this many rows and columns beyond the labels of its places.
_EXCERPT_ROWS = 3
_EXCERPT_COLUMNS = 7


class Label(NamedTuple):
    """What a game writes in a region, from the top down.

    `below` is for something rare, such as a dislodged unit. In a small region it covers the border.
    """

    symbols: Sequence[Span]
    name: Sequence[Span]
    below: Sequence[Span] = ()


class TextAtlas:
    """The empty map of a board, on which any position can be painted."""

    def __init__(self, geography: Geography, grid: Grid) -> None:
        self._undrawn = sorted(geography.borders - grid.drawn_borders)
        self._ground = draw_ground(grid, geography)
        self._areas = label_areas(grid, geography)

    def undrawn_borders(self, keys: Collection[str]) -> list[Border]:
        """The borders between these places that the legend has to list."""
        return [(one, other) for one, other in self._undrawn if one in keys and other in keys]

    def paint(self, labels: Mapping[str, Label]) -> Canvas:
        """Draw the map with these labels. If some places have none, it is cut down to the rest."""
        rows = [list(row) for row in self._ground]
        for key, label in labels.items():
            top, left, _, width = self._areas[key]
            write_on_ground(rows[top], left, *label.symbols)
            is_short = sum(len(span.text) for span in label.name) <= width - 2
            write_on_ground(rows[top + 1], left + 1 if is_short else left, *label.name)
            is_above_frame = top + 2 == len(rows) - 1
            write_on_ground(rows[top - 1 if is_above_frame else top + 2], left, *label.below)

        view = self._view(labels)
        canvas = _framed(
            [row[view.left :][: view.width] for row in rows[view.top :][: view.height]]
        )
        for key in labels:
            area = self._areas[key]
            canvas.areas[key] = area._replace(
                top=area.top - view.top + 1, left=area.left - view.left + 1
            )
        return canvas

    def _view(self, keys: Collection[str]) -> Area:
        """The part of the picture that goes inside the frame."""
        top, left = 1, 1
        bottom, right = len(self._ground) - 1, len(self._ground[0]) - 1
        if len(keys) < len(self._areas):
            areas = [self._areas[key] for key in keys]
            top = max(top, min(area.top for area in areas) - _EXCERPT_ROWS)
            left = max(left, min(area.left for area in areas) - _EXCERPT_COLUMNS)
            bottom = min(bottom, max(area.top + area.height for area in areas) + _EXCERPT_ROWS)
            right = min(right, max(area.left + area.width for area in areas) + _EXCERPT_COLUMNS)
            right = max(right, LEAST_WIDTH)
            left = min(left, right - LEAST_WIDTH + 1)
        return Area(top, left, bottom - top, right - left)


def _framed(rows: list[list[Span]]) -> Canvas:
    width = len(rows[0])
    side = Span(ATLAS_SIDE, FRAME)
    canvas = Canvas()
    canvas.add_line(Span(f"{ATLAS_TOP} ".ljust(width + 1, "-") + "+", FRAME))
    for row in rows:
        spans = [
            Span("".join(span.text for span in run), role)
            for role, run in groupby(row, key=lambda span: span.role)
        ]
        canvas.add_line(side, *spans, side)
    canvas.add_line(Span(f"{ATLAS_BOTTOM} ".ljust(width + 1, "-") + "+", FRAME))
    return canvas


@lru_cache(maxsize=8)
def text_atlas(geography: Geography) -> TextAtlas:
    """The atlas of a board. It is remembered, because a replay draws one board many times."""
    if geography.stored_name is not None:
        return TextAtlas(geography, stored_grid(geography.stored_name))
    from warroom.atlas.text.growing import grow_grid

    return TextAtlas(geography, grow_grid(geography))
