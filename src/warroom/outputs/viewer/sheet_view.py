"""A sheet that scrolls. Only the rows in sight are rendered, so its size does not matter."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from warroom.canvas.canvas import Role
from warroom.outputs.palette import DARK, on_screen
from warroom.outputs.sheet import Sheet

# Neither needs colour.
CHANGED, FOUND = Style(underline=True, bold=True), Style(reverse=True)


@cache
def _style(role: Role) -> Style:
    ink, ground, is_bold = on_screen(role, DARK)
    return Style(color=ink, bgcolor=ground or DARK["ground"], bold=is_bold)


class SheetView(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = f"SheetView {{ background: {DARK['ground']}; scrollbar-size: 1 1; }}"

    sheet = Sheet([])

    def show(self, sheet: Sheet, changed: Collection[str] = (), found: str | None = None) -> None:
        self.sheet = sheet
        self._marks: dict[int, list[tuple[int, int, Style]]] = defaultdict(list)
        for key, style in (*((key, CHANGED) for key in changed), (found or "", FOUND)):
            if key in sheet.areas:
                top, left, height, width = sheet.areas[key]
                # Of a framed box, only what it holds.
                inset = height > 2
                for row in range(top + inset, top + height - inset):
                    self._marks[row].append((left + inset, left + width - inset, style))
        self.virtual_size = Size(max(map(cell_len, sheet.lines()), default=0), sheet.height)
        self.refresh()

    def centre(self, key: str) -> None:
        top, left, height, width = self.sheet.areas[key]
        self.scroll_to_region(Region(left, top, width, height), center=True, animate=False)

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        blank = _style(Role())
        if top + y >= self.sheet.height:
            return Strip.blank(self.size.width, blank)
        strip = Strip(Segment(text, _style(role)) for text, role in self.sheet.rows[top + y])
        for start, end, style in self._marks.get(top + y, ()):
            marked = Strip(Segment.apply_style(strip.crop(start, end), post_style=style))
            strip = Strip.join([strip.crop(0, start), marked, strip.crop(end)])
        return strip.crop_extend(left, left + self.size.width, blank)
