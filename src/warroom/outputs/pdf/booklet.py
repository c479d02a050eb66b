"""Laying out a replay as a booklet, with the map and the events of one position on each page."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from warroom.canvas.options import ATLAS
from warroom.canvas.shapes import bounds
from warroom.outputs.font import CELL_HEIGHT, CELL_WIDTH
from warroom.outputs.pdf.atlas_pages import add_drawing, least_readable_scale
from warroom.outputs.pdf.document import PdfDocument
from warroom.outputs.pdf.geometry import MAX_SCALE, MIN_FONT_SIZE, PROSE_FONT_SIZE, PageArea, Paper
from warroom.outputs.pdf.pages import add_map, add_prose
from warroom.outputs.replay import LIST_STYLE, Frame, Progress, Replay
from warroom.outputs.sheet import Sheet
from warroom.outputs.wrapping import wrap_prose

# The least room that is kept for the events when they are beside the map, and when below it.
_MIN_EVENTS_WIDTH = 200
_MIN_EVENTS_HEIGHT = 220
# The space between the map and the events.
_GAP = 14
_EVENTS_FONT_SIZES = (9, 8, 7, 6)


class _MapSize(NamedTuple):
    """The room that a map needs at a scale of 1, and the scales at which it may be printed.

    The scale of a map in characters is its font size.
    """

    width: float
    height: float
    least_scale: float
    greatest_scale: float

    def scale_to_fit(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height, self.greatest_scale)


class _Layout(NamedTuple):
    """One way to share a page between a map, at its top left, and the events."""

    page: PageArea
    map_scale: float
    is_map_readable: bool
    events_box: PageArea


def render_booklet(replay: Replay, paper_name: str, progress: Progress = iter) -> bytes:
    """Render a replay as a PDF file, on `a4` or `letter` paper.

    Every position has the same layout. Whatever does not fit on its page follows on extra pages.
    """
    document = PdfDocument(paper_name, replay.file_name)
    events_by_index = {
        index: replay.events(index, replay.player) for index in progress(replay.indexes)
    }
    if replay.options.style == ATLAS:
        _add_drawings(document, replay, events_by_index, progress)
    else:
        _add_sheets(document, replay, events_by_index, progress)
    return document.finish()


def _add_drawings(
    document: PdfDocument, replay: Replay, events_by_index: dict[int, Sheet], progress: Progress
) -> None:
    views = []
    least_scale = 0.0
    for drawing in progress(replay.drawings()):
        views.append(drawing.view.corners)
        least_scale = max(least_scale, least_readable_scale(drawing))
    view = bounds(views)
    size = _MapSize(view.width, view.height, least_scale, MAX_SCALE)
    layout = _choose_layout(document.paper, size, events_by_index.values())

    for index, drawing in zip(progress(replay.indexes), replay.drawings(), strict=True):
        caption = replay.presenter.caption(index)
        footer = f"{caption}  -  {replay.file_name}"
        events = events_by_index[index]
        document.bookmark_next_page(str(index), caption)
        if layout.is_map_readable:
            with _page_with_events(document, layout, events, footer):
                document.draw_shapes(drawing._replace(view=view), layout.page, layout.map_scale)
        else:
            add_drawing(document, drawing, footer)
            add_prose(document, events, footer)


def _add_sheets(
    document: PdfDocument, replay: Replay, events_by_index: dict[int, Sheet], progress: Progress
) -> None:
    layout = _choose_layout(
        document.paper, _largest_sheet(replay, progress), events_by_index.values()
    )
    frames = replay.frames(replay.options_with_marks)
    for index, frame in zip(progress(replay.indexes), frames, strict=True):
        caption = replay.presenter.caption(index)
        footer = _footer(caption, frame, replay.file_name)
        events = events_by_index[index]
        document.bookmark_next_page(str(index), caption)
        if replay.options.style == LIST_STYLE:
            add_prose(document, Sheet([*frame.sheet.rows, [], *events.rows]), footer)
        elif layout.is_map_readable:
            with _page_with_events(document, layout, events, footer):
                document.draw_sheet(
                    frame.sheet, layout.page, layout.map_scale, outlined=frame.changed
                )
        else:
            add_map(document, frame.sheet, footer, frame.changed)
            add_prose(document, events, footer)


def _largest_sheet(replay: Replay, progress: Progress) -> _MapSize:
    """The size that is enough for every map of a replay in characters."""
    columns = rows = 1
    for index in progress(replay.indexes):
        sheet = replay.draw(index, replay.options_with_marks)
        columns = max(columns, sheet.width)
        rows = max(rows, sheet.height)
    return _MapSize(columns * CELL_WIDTH, rows * CELL_HEIGHT, MIN_FONT_SIZE, PROSE_FONT_SIZE)


def _footer(caption: str, frame: Frame, file_name: str) -> str:
    if frame.changed:
        return f"{caption}; changes are outlined  -  {file_name}"
    return f"{caption}  -  {file_name}"


def _choose_layout(paper: Paper, size: _MapSize, all_events: Collection[Sheet]) -> _Layout:
    """The best layout for maps of this size and for the events of all the positions.

    A readable map matters most. Next comes the number of positions whose events fit on their page,
    then the size of the map, and last the room for the events.
    """
    layouts = []
    for page in paper.orientations:
        layouts.append(_events_beside_map(page, size))
        layouts.append(_events_below_map(page, size))

    def score(layout: _Layout) -> tuple[bool, int, float, float]:
        box = layout.events_box
        smallest_font = min(_EVENTS_FONT_SIZES)
        fitting = [events for events in all_events if _fits(events, box, smallest_font)]
        return layout.is_map_readable, len(fitting), layout.map_scale, box.width * box.height

    return max(layouts, key=score)


def _events_beside_map(page: PageArea, size: _MapSize) -> _Layout:
    scale = size.scale_to_fit(page.width - _MIN_EVENTS_WIDTH - _GAP, page.height)
    used_width = size.width * scale + _GAP
    events_box = page._replace(x=page.x + used_width, width=page.width - used_width)
    return _Layout(page, scale, scale >= size.least_scale, events_box)


def _events_below_map(page: PageArea, size: _MapSize) -> _Layout:
    scale = size.scale_to_fit(page.width, page.height - _MIN_EVENTS_HEIGHT - _GAP)
    used_height = size.height * scale + _GAP
    events_box = page._replace(y=page.y + used_height, height=page.height - used_height)
    return _Layout(page, scale, scale >= size.least_scale, events_box)


def _fits(events: Sheet, box: PageArea, font_size: float) -> bool:
    return wrap_prose(events, box.columns_at(font_size)).height <= box.rows_at(font_size)


def _wrap_to_fit(events: Sheet, box: PageArea) -> tuple[Sheet, int]:
    """Wrap events for the largest font size at which they fit in a box, or else the smallest.

    Returns the wrapped events and that size.
    """
    for font_size in _EVENTS_FONT_SIZES:
        wrapped = wrap_prose(events, box.columns_at(font_size))
        if wrapped.height <= box.rows_at(font_size):
            break
    return wrapped, font_size


@contextmanager
def _page_with_events(
    document: PdfDocument, layout: _Layout, events: Sheet, footer: str
) -> Iterator[None]:
    """Add a page with the events, and more pages if they do not fit. Draw its map in the block."""
    wrapped, font_size = _wrap_to_fit(events, layout.events_box)
    rows_that_fit = layout.events_box.rows_at(font_size)
    with document.page(layout.page, footer):
        yield
        document.draw_sheet(Sheet(wrapped.rows[:rows_that_fit]), layout.events_box, font_size)
    add_prose(document, Sheet(wrapped.rows[rows_that_fit:]), footer)
