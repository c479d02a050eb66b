"""Areas of a page, and how much text fits in them."""

from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER

from warroom.canvas.shapes import Rectangle
from warroom.outputs.font import CELL_HEIGHT, CELL_WIDTH

MARGIN = 30
FOOTER_HEIGHT = 12
# Text that is smaller than this is hard to read.
MIN_FONT_SIZE = 5.5
PROSE_FONT_SIZE = 9.0
MAX_FONT_SIZE = 14.0
# A small drawing is enlarged by no more than this.
MAX_SCALE = 1.25

_PAPER_SIZES = {"a4": A4, "letter": LETTER}


class PageArea(NamedTuple):
    """A part of a page. `x` and `y` are measured from the page's top left corner."""

    x: float
    y: float
    width: float
    height: float

    def font_size_to_fit(self, columns: int, rows: int) -> float:
        """The largest font size, up to MAX_FONT_SIZE, at which this much text fits."""
        size_for_width = self.width / CELL_WIDTH / max(columns, 1)
        size_for_height = self.height / CELL_HEIGHT / max(rows, 1)
        return min(size_for_width, size_for_height, MAX_FONT_SIZE)

    def scale_to_fit(self, view: Rectangle) -> float:
        """The largest scale, up to a limit, at which this much of a drawing fits."""
        return min(self.width / view.width, self.height / view.height, MAX_SCALE)

    def columns_at(self, font_size: float) -> int:
        """The number of columns of text that fit at a font size."""
        return int(self.width / font_size / CELL_WIDTH)

    def rows_at(self, font_size: float) -> int:
        """The number of rows of text that fit at a font size."""
        return int(self.height / font_size / CELL_HEIGHT)

    def centre_strip(self, width: float) -> "PageArea":
        """An area of this width and of the full height, in the middle of this one."""
        return self._replace(x=self.x + (self.width - width) / 2, width=width)


class Paper(NamedTuple):
    """The area inside the margins and above the footer, for each way that a page can be turned."""

    portrait: PageArea
    landscape: PageArea

    @classmethod
    def named(cls, name: str) -> "Paper":
        """The paper that is called `a4` or `letter`."""
        short_side, long_side = _PAPER_SIZES[name]
        return cls(_content_area(short_side, long_side), _content_area(long_side, short_side))

    @property
    def orientations(self) -> list[PageArea]:
        """Both areas. Portrait is first, so that it is chosen if both are equally good."""
        return [self.portrait, self.landscape]


def _content_area(page_width: float, page_height: float) -> PageArea:
    width = page_width - 2 * MARGIN
    height = page_height - 2 * MARGIN - FOOTER_HEIGHT
    return PageArea(MARGIN, MARGIN, width, height)
