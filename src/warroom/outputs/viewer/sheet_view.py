"""The widget that shows a map or its events in the viewer."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from warroom.canvas.canvas import TEXT, Area, Role
from warroom.canvas.palette import DARK, screen_style
from warroom.outputs.sheet import Sheet
from warroom.text.characters import display_width

# Both can be seen in a terminal that has no colours.
_CHANGED_STYLE = Style(underline=True, bold=True)
_FOUND_STYLE = Style(reverse=True)
# A place that is taller than this is a box with a frame around it.
_MAX_UNFRAMED_HEIGHT = 2


class _Highlight(NamedTuple):
    """An extra style for the columns of one row from `start` up to, but not including, `end`."""

    start: int
    end: int
    style: Style


@cache
def _rich_style(role: Role) -> Style:
    style = screen_style(role, DARK)
    background = style.background or DARK["background"]
    return Style(color=style.foreground, bgcolor=background, bold=style.is_bold)


def _without_frame(area: Area) -> Area:
    if area.height <= _MAX_UNFRAMED_HEIGHT:
        return area
    return Area(area.top + 1, area.left + 1, area.height - 2, area.width - 2)


def _apply_highlight(strip: Strip, highlight: _Highlight) -> Strip:
    before = strip.crop(0, highlight.start)
    inside = strip.crop(highlight.start, highlight.end)
    after = strip.crop(highlight.end)
    highlighted = Strip(Segment.apply_style(inside, post_style=highlight.style))
    return Strip.join([before, highlighted, after])


class SheetView(ScrollView, can_focus=True, inherit_bindings=False):
    """A pane that scrolls over a sheet.

    Only the rows that are in sight are rendered, so a large sheet is as quick as a small one.
    """

    DEFAULT_CSS = f"SheetView {{ background: {DARK['background']}; scrollbar-size: 1 1; }}"

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.sheet = Sheet([])
        self._highlights_by_row: dict[int, list[_Highlight]] = {}

    def show(self, sheet: Sheet, changed: Collection[str] = (), found: str | None = None) -> None:
        """Show a sheet, with the `changed` places underlined and the `found` place reversed."""
        self.sheet = sheet
        self._highlights_by_row = {}
        for key in changed:
            self._highlight_place(key, _CHANGED_STYLE)
        if found is not None:
            self._highlight_place(found, _FOUND_STYLE)
        width = max(map(display_width, sheet.lines()), default=0)
        self.virtual_size = Size(width, sheet.height)
        self.refresh()

    def scroll_to_place(self, key: str) -> None:
        """Scroll until a place is in the middle of the pane."""
        area = self.sheet.areas[key]
        region = Region(area.left, area.top, area.width, area.height)
        self.scroll_to_region(region, center=True, animate=False)

    def render_line(self, y: int) -> Strip:
        """Render the line that is `y` rows below the top of the pane. Textual calls this."""
        first_column, first_row = self.scroll_offset
        row = first_row + y
        blank_style = _rich_style(TEXT)
        if row >= self.sheet.height:
            return Strip.blank(self.size.width, blank_style)
        strip = Strip(Segment(text, _rich_style(role)) for text, role in self.sheet.rows[row])
        for highlight in self._highlights_by_row.get(row, []):
            strip = _apply_highlight(strip, highlight)
        return strip.crop_extend(first_column, first_column + self.size.width, blank_style)

    def _highlight_place(self, key: str, style: Style) -> None:
        """Add a style to the contents of a place, if the place is on this sheet."""
        if key not in self.sheet.areas:
            return
        area = _without_frame(self.sheet.areas[key])
        highlight = _Highlight(area.left, area.left + area.width, style)
        for row in range(area.top, area.top + area.height):
            self._highlights_by_row.setdefault(row, []).append(highlight)
