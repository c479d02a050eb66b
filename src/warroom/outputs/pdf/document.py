"""Drawing sheets and shapes on the pages of a PDF."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Final

from reportlab.pdfgen.canvas import Canvas as ReportLabCanvas

from warroom.canvas.canvas import Area
from warroom.canvas.palette import BLACK, paper_style
from warroom.canvas.shapes import Drawing
from warroom.outputs.font import BASELINE, CELL_HEIGHT, CELL_WIDTH
from warroom.outputs.lines import LineCells, find_line_cells, line_paths, text_by_row
from warroom.outputs.pdf.geometry import FOOTER_HEIGHT, MARGIN, PageArea, Paper
from warroom.outputs.pdf.shapes import ShapePainter
from warroom.outputs.pdf.text import copied_as, pdf_font
from warroom.outputs.shapes.geometry import flatten
from warroom.outputs.sheet import Sheet
from warroom.text.characters import printable

_FOOTER_FONT_SIZE = 7
_FOOTER_BASELINE = MARGIN - 2
_MAX_FOOTER_LENGTH = 100
_TILE_NUMBER_FONT_SIZE = 28
_DASH_LENGTH = 3
_FONT_SIZE_PER_LINE_WIDTH = 13
_MIN_OUTLINE_WIDTH = 0.5

# The numbers that the PDF standard gives to two ways of rendering text, and to a line ending.
_VISIBLE: Final = 0
_INVISIBLE: Final = 3
_ROUND_CAP: Final = 1


class PdfDocument:
    """A PDF that is being written. Draw inside `with document.page(...)`, and then call `finish`.

    Callers measure down from the top of a page. This class converts that to the coordinates of
    PDF, which go up from the bottom.
    """

    def __init__(self, paper_name: str, title: str) -> None:
        self.paper = Paper.named(paper_name)
        self._page_height = 0.0
        self._file = io.BytesIO()
        # `invariant` leaves out the time, so that the same game always gives the same file.
        self._pdf = ReportLabCanvas(self._file, invariant=True, lang="en")
        self._pdf.setTitle(printable(title))
        self._pdf.setCreator("warroom")
        self._pdf.setAuthor("")
        self._pdf.setSubject("")
        self._shape_painter = ShapePainter(self._pdf)

    @contextmanager
    def page(self, content_area: PageArea, footer: str = "") -> Iterator[None]:
        """Add a page that is turned to suit one of the paper's areas.

        The page is numbered only if it has a footer.
        """
        self._page_height = content_area.height + 2 * MARGIN + FOOTER_HEIGHT
        self._pdf.setPageSize((content_area.width + 2 * MARGIN, self._page_height))
        yield
        if footer:
            self._draw_footer(footer, right=content_area.x + content_area.width)
        self._pdf.showPage()

    def bookmark_next_page(self, key: str, title: str) -> None:
        """List the next page in the table of contents. Each bookmark needs a key of its own."""
        self._pdf.bookmarkPage(key)
        self._pdf.addOutlineEntry(title, key)

    def draw_sheet(
        self,
        sheet: Sheet,
        box: PageArea,
        font_size: float,
        *,
        outlined: Collection[str] = (),
        is_copyable: bool = True,
    ) -> None:
        """Draw a sheet, starting at the top left corner of `box`.

        `outlined` has the keys of the places to draw an outline around. A sheet that repeats an
        earlier one should not be copyable, so that the text of the file has each map only once.
        """
        line_cells = find_line_cells(sheet)
        self._draw_backgrounds(sheet, box, font_size)
        self._draw_lines(line_cells, box, font_size)
        self._draw_text(sheet, line_cells, box, font_size, is_copyable)
        for key in outlined:
            self._draw_outline(sheet.areas[key], box, font_size)

    def draw_shapes(
        self,
        drawing: Drawing,
        box: PageArea,
        scale: float,
        *,
        is_copyable: bool = True,
    ) -> None:
        """Draw a drawing, starting at the top left corner of `box`."""
        view = drawing.view
        self._pdf.saveState()
        self._pdf.translate(box.x, self._page_height - box.y)
        self._pdf.scale(scale, -scale)
        self._pdf.translate(-view.left, -view.top)
        edge = self._pdf.beginPath()
        edge.rect(*view)
        self._pdf.clipPath(edge, stroke=0)
        self._shape_painter.draw(flatten(drawing.shapes), drawing.background, is_copyable)
        self._pdf.restoreState()

    def draw_tile_outlines(self, tiles: list[Area], box: PageArea, font_size: float) -> None:
        """Draw numbered, dashed outlines over a sheet. Nothing may follow them on their page."""
        self._pdf.setDash(_DASH_LENGTH, _DASH_LENGTH)
        for number, tile in enumerate(tiles, 1):
            self._draw_outline(tile, box, font_size, label=str(number))

    def finish(self) -> bytes:
        """End the document, and return the contents of its file."""
        self._pdf.save()
        return self._file.getvalue()

    def _draw_footer(self, footer: str, right: float) -> None:
        text = f"{printable(footer)[:_MAX_FOOTER_LENGTH]}  -  page {self._pdf.getPageNumber()}"
        self._pdf.setFillColor(BLACK)
        self._pdf.setFont(pdf_font(False), _FOOTER_FONT_SIZE)
        with copied_as(self._pdf, ""):
            self._pdf.drawRightString(right, _FOOTER_BASELINE, text)

    def _to_pdf_point(
        self, row: float, column: float, box: PageArea, font_size: float
    ) -> tuple[float, float]:
        """The x and y, in PDF's coordinates, of the top left corner of a cell."""
        x = box.x + column * (font_size * CELL_WIDTH)
        y = self._page_height - box.y - row * (font_size * CELL_HEIGHT)
        return x, y

    def _draw_backgrounds(self, sheet: Sheet, box: PageArea, font_size: float) -> None:
        cell_width = font_size * CELL_WIDTH
        cell_height = font_size * CELL_HEIGHT
        for row, column, text, role in sheet.runs():
            if background := paper_style(role).background:
                left, bottom = self._to_pdf_point(row + 1, column, box, font_size)
                self._pdf.setFillColor(background)
                self._pdf.rect(left, bottom, len(text) * cell_width, cell_height, stroke=0, fill=1)
        self._pdf.setFillColor(BLACK)

    def _draw_lines(self, line_cells: LineCells, box: PageArea, font_size: float) -> None:
        self._pdf.setLineWidth(font_size / _FONT_SIZE_PER_LINE_WIDTH)
        self._pdf.setLineCap(_ROUND_CAP)
        for path in line_paths(line_cells):
            points = [self._to_pdf_point(row, column, box, font_size) for row, column in path]
            start, middle, end = points
            self._pdf.lines([(*start, *middle), (*middle, *end)])

    def _draw_text(
        self,
        sheet: Sheet,
        line_cells: LineCells,
        box: PageArea,
        font_size: float,
        is_copyable: bool,
    ) -> None:
        plain_lines = sheet.lines()
        for row, runs in text_by_row(sheet, line_cells).items():
            left, top = self._to_pdf_point(row, 0, box, font_size)
            text_object = self._pdf.beginText(left, top - font_size * BASELINE)
            for run, is_drawn in runs:
                text_object.setFont(pdf_font(paper_style(run.role).is_bold), font_size)
                text_object.setTextRenderMode(_INVISIBLE if is_drawn else _VISIBLE)
                text_object.textOut(run.text)
            text_object.setTextRenderMode(_VISIBLE)
            with copied_as(self._pdf, plain_lines[row] if is_copyable else ""):
                self._pdf.drawText(text_object)

    def _draw_outline(self, area: Area, box: PageArea, font_size: float, label: str = "") -> None:
        """Draw a rounded rectangle around an area, with a large label in its middle."""
        left, bottom = self._to_pdf_point(area.top + area.height, area.left, box, font_size)
        width = area.width * (font_size * CELL_WIDTH)
        height = area.height * (font_size * CELL_HEIGHT)
        side_padding = font_size / 4
        corner_radius = font_size / 3
        # A thick outline would hide the text of an area that is only one row high.
        line_width = font_size / 5 if area.height > 1 else font_size / 10

        self._pdf.setLineWidth(max(line_width, _MIN_OUTLINE_WIDTH))
        self._pdf.roundRect(
            left - side_padding, bottom, width + 2 * side_padding, height, corner_radius
        )
        if label:
            self._pdf.setFont(pdf_font(True), _TILE_NUMBER_FONT_SIZE)
            with copied_as(self._pdf, ""):
                self._pdf.drawCentredString(left + width / 2, bottom + height / 2, label)
