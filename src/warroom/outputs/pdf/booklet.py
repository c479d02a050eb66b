"""Laying out a replay as a booklet, with the map and the events of one position on each page."""

from collections.abc import Collection
from typing import NamedTuple

from warroom.outputs.font import CELL_HEIGHT, CELL_WIDTH
from warroom.outputs.pdf.document import PdfDocument
from warroom.outputs.pdf.geometry import MIN_FONT_SIZE, PROSE_FONT_SIZE, Paper, Rectangle
from warroom.outputs.pdf.pages import add_map, add_prose
from warroom.outputs.replay import LIST_STYLE, Frame, Replay
from warroom.outputs.sheet import Sheet
from warroom.outputs.wrapping import wrap_prose

# The least room that is kept for the events when they are beside the map, and when below it.
_MIN_EVENTS_WIDTH = 200
_MIN_EVENTS_HEIGHT = 220
# The space between the map and the events.
_GAP = 14
_EVENTS_FONT_SIZES = (9, 8, 7, 6)


class _Layout(NamedTuple):
    """One way to share a page between a map, at its top left, and the events."""

    page: Rectangle
    map_font_size: float
    events_box: Rectangle

    @property
    def is_map_readable(self) -> bool:
        return self.map_font_size >= MIN_FONT_SIZE


def render_booklet(replay: Replay, paper_name: str) -> bytes:
    """Render a replay as a PDF file, on `a4` or `letter` paper.

    Every position has the same layout. Whatever does not fit on its page follows on extra pages.
    """
    document = PdfDocument(paper_name, replay.file_name)
    columns, rows = _largest_map(replay)
    events_by_index = {index: replay.events(index, replay.player) for index in replay.indexes}
    layout = _choose_layout(document.paper, columns, rows, events_by_index.values())

    for index, frame in zip(replay.indexes, replay.frames(replay.options), strict=True):
        caption = replay.presenter.caption(index)
        footer = _footer(caption, frame, replay.file_name)
        events = events_by_index[index]
        document.bookmark_next_page(str(index), caption)
        if replay.options.style == LIST_STYLE:
            add_prose(document, Sheet([*frame.sheet.rows, [], *events.rows]), footer)
        elif layout.is_map_readable:
            _add_map_with_events(document, layout, frame, events, footer)
        else:
            add_map(document, frame.sheet, footer, frame.changed)
            add_prose(document, events, footer)
    return document.finish()


def _largest_map(replay: Replay) -> tuple[int, int]:
    """The number of columns and of rows that is enough for every map of a replay."""
    columns = rows = 0
    for index in replay.indexes:
        sheet = replay.draw(index, replay.options)
        columns = max(columns, sheet.width)
        rows = max(rows, sheet.height)
    return columns, rows


def _footer(caption: str, frame: Frame, file_name: str) -> str:
    if frame.changed:
        return f"{caption}; changes are outlined  -  {file_name}"
    return f"{caption}  -  {file_name}"


def _choose_layout(paper: Paper, columns: int, rows: int, all_events: Collection[Sheet]) -> _Layout:
    """The best layout for maps of this size and for the events of all the positions.

    A readable map matters most. Next comes the number of positions whose events fit on their page,
    then the size of the map, and last the room for the events.
    """
    layouts = []
    for page in paper.orientations:
        layouts.append(_events_beside_map(page, columns, rows))
        layouts.append(_events_below_map(page, columns, rows))

    def score(layout: _Layout) -> tuple[bool, int, float, float]:
        box = layout.events_box
        smallest_font = min(_EVENTS_FONT_SIZES)
        fitting = [events for events in all_events if _fits(events, box, smallest_font)]
        return layout.is_map_readable, len(fitting), layout.map_font_size, box.width * box.height

    return max(layouts, key=score)


def _events_beside_map(page: Rectangle, columns: int, rows: int) -> _Layout:
    map_box = page._replace(width=page.width - _MIN_EVENTS_WIDTH - _GAP)
    font_size = min(map_box.font_size_to_fit(columns, rows), PROSE_FONT_SIZE)
    used_width = columns * font_size * CELL_WIDTH + _GAP
    events_box = page._replace(x=page.x + used_width, width=page.width - used_width)
    return _Layout(page, font_size, events_box)


def _events_below_map(page: Rectangle, columns: int, rows: int) -> _Layout:
    map_box = page._replace(height=page.height - _MIN_EVENTS_HEIGHT - _GAP)
    font_size = min(map_box.font_size_to_fit(columns, rows), PROSE_FONT_SIZE)
    used_height = rows * font_size * CELL_HEIGHT + _GAP
    events_box = page._replace(y=page.y + used_height, height=page.height - used_height)
    return _Layout(page, font_size, events_box)


def _fits(events: Sheet, box: Rectangle, font_size: float) -> bool:
    return wrap_prose(events, box.columns_at(font_size)).height <= box.rows_at(font_size)


def _wrap_to_fit(events: Sheet, box: Rectangle) -> tuple[Sheet, int]:
    """Wrap events for the largest font size at which they fit in a box, or else the smallest.

    Returns the wrapped events and that size.
    """
    for font_size in _EVENTS_FONT_SIZES:
        wrapped = wrap_prose(events, box.columns_at(font_size))
        if wrapped.height <= box.rows_at(font_size):
            break
    return wrapped, font_size


def _add_map_with_events(
    document: PdfDocument, layout: _Layout, frame: Frame, events: Sheet, footer: str
) -> None:
    """Add a page with a map and its events, and more pages for any events that do not fit."""
    wrapped, font_size = _wrap_to_fit(events, layout.events_box)
    rows_that_fit = layout.events_box.rows_at(font_size)
    with document.page(layout.page, footer):
        document.draw_sheet(frame.sheet, layout.page, layout.map_font_size, outlined=frame.changed)
        document.draw_sheet(Sheet(wrapped.rows[:rows_that_fit]), layout.events_box, font_size)
    add_prose(document, Sheet(wrapped.rows[rows_that_fit:]), footer)
