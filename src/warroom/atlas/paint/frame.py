"""Putting a title above a map, and a legend below it."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from warroom.atlas.paint.colours import FAINT_INK, INK, PAPER
from warroom.atlas.paint.scaling import scaled
from warroom.canvas.shapes import (
    CHARACTER_WIDTH,
    LEGEND_TAG,
    TITLE_TAG,
    Drawing,
    Group,
    Pen,
    Point,
    Polygon,
    Rectangle,
    Shape,
    Text,
    text_width,
)
from warroom.text.characters import display_width, printable

_MARGIN = 14
_LEAST_WIDTH = 560
_TITLE_SIZE = 22
_TITLE_HEIGHT = 44
_TEXT_SIZE = 13
_DETAIL_SIZE = 10
_ROW_HEIGHT = 38
_NOTE_HEIGHT = 19
_SYMBOL_GAP = 6
_ENTRY_GAP = 13
_LONGEST_ENTRY = 60
_OUTLINE_PEN = Pen(INK, 1.5)


class LegendEntry(NamedTuple):
    """A symbol and what it means. `detail` is a second, smaller line.

    `draw` makes the symbol around a point. It may be `width` wide, and about 32 high.
    """

    draw: Callable[[Point], Sequence[Shape]]
    text: str
    detail: str = ""
    width: float = 30


def framed(
    shapes: Sequence[Shape],
    map_view: Rectangle,
    title: str,
    legend: Sequence[Sequence[LegendEntry]],
    notes: Sequence[str] = (),
) -> Drawing:
    """A whole drawing, made from the shapes of a map that lies in `map_view`.

    Each section of the `legend` starts a new row. The notes are wrapped below it.
    """
    width = max(map_view.width, _LEAST_WIDTH)
    left = map_view.left - (width - map_view.width) / 2
    top = map_view.top - _TITLE_HEIGHT

    legend_shapes: list[Shape] = []
    y = map_view.bottom + _MARGIN / 2
    for section in legend:
        for row in _rows(section, width):
            legend_shapes += _draw_row(row, left, y + _ROW_HEIGHT / 2)
            y += _ROW_HEIGHT
    for line in _wrap_notes(notes, width):
        legend_shapes.append(Text((left, y + _NOTE_HEIGHT / 2), line, _TEXT_SIZE, INK, "start"))
        y += _NOTE_HEIGHT

    heading = _title(printable(title), (left, top + _TITLE_HEIGHT / 2), width)
    view = Rectangle(left - _MARGIN, top, width + 2 * _MARGIN, y + _MARGIN / 2 - top)
    all_shapes = (
        *shapes,
        Polygon((map_view.corners,), pen=_OUTLINE_PEN),
        Group((heading,), (TITLE_TAG,)),
        Group(tuple(legend_shapes), (LEGEND_TAG,)),
    )
    return Drawing(view, map_view, PAPER, all_shapes)


def framed_at_scale(
    shapes: Sequence[Shape],
    map_view: Rectangle,
    title: str,
    legend: Sequence[Sequence[LegendEntry]],
    notes: Sequence[str],
    scale: float,
) -> Drawing:
    """Like `framed`, but with the title and the legend enlarged, to suit a very large map."""
    small_view = Rectangle(*(length / scale for length in map_view))
    frame = framed([], small_view, title, legend, notes)
    view = Rectangle(*(length * scale for length in frame.view))
    enlarged = [scaled(shape, scale) for shape in frame.shapes]
    return Drawing(view, map_view, frame.background, (*shapes, *enlarged))


def _title(title: str, at: Point, width: float) -> Text:
    """The title, in a smaller size if it would be too wide."""
    size = min(_TITLE_SIZE, width / max(text_width(title, 1), 1))
    return Text(at, title, size, INK, "start", is_bold=True)


def _entry_text(text: str) -> str:
    text = printable(text)
    if len(text) > _LONGEST_ENTRY:
        return text[: _LONGEST_ENTRY - 3] + "..."
    return text


def _entry_width(entry: LegendEntry) -> float:
    text = text_width(_entry_text(entry.text), _TEXT_SIZE)
    detail = text_width(_entry_text(entry.detail), _DETAIL_SIZE)
    return entry.width + _SYMBOL_GAP + max(text, detail)


def _rows(entries: Sequence[LegendEntry], width: float) -> list[list[LegendEntry]]:
    """Share entries among the fewest rows of this width."""
    rows: list[list[LegendEntry]] = []
    room = 0.0
    for entry in entries:
        if not rows or _entry_width(entry) > room:
            rows.append([])
            room = width
        rows[-1].append(entry)
        room -= _entry_width(entry) + _ENTRY_GAP
    return rows


def _draw_row(entries: Sequence[LegendEntry], left: float, y: float) -> list[Shape]:
    shapes: list[Shape] = []
    for entry in entries:
        shapes += entry.draw((left + entry.width / 2, y))
        x = left + entry.width + _SYMBOL_GAP
        text = _entry_text(entry.text)
        if entry.detail:
            detail = _entry_text(entry.detail)
            shapes.append(Text((x, y - 7), text, _TEXT_SIZE, INK, "start", is_bold=True))
            shapes.append(Text((x, y + 8), detail, _DETAIL_SIZE, FAINT_INK, "start"))
        else:
            shapes.append(Text((x, y), text, _TEXT_SIZE, INK, "start"))
        left += _entry_width(entry) + _ENTRY_GAP
    return shapes


def _wrap_notes(notes: Sequence[str], width: float) -> list[str]:
    columns = int(width / (_TEXT_SIZE * CHARACTER_WIDTH))
    lines = []
    for note in map(printable, notes):
        # textwrap counts a wide character, as in Chinese, as one column, but it takes two.
        has_wide_characters = display_width(note) > len(note)
        length = columns // 2 if has_wide_characters else columns
        lines += textwrap.wrap(note, length, subsequent_indent="  ", break_on_hyphens=False)
    return lines
