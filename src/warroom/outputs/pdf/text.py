"""The fonts of a PDF, and what a reader gets on copying its text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas as ReportLabCanvas

from warroom.outputs.font import font_name, read_font


@cache
def pdf_font(is_bold: bool) -> str:
    """The name of a font, which is registered with ReportLab on first use."""
    name = font_name(is_bold)
    registerFont(TTFont(name, io.BytesIO(read_font(is_bold))))
    return name


@contextmanager
def copied_as(pdf: ReportLabCanvas, text: str) -> Iterator[None]:
    """Make a PDF reader copy whatever is drawn in this block as exactly `text`.

    Otherwise a reader guesses the spaces from the gaps, which shifts the columns of a map.
    """
    # PDF takes the text as hexadecimal UTF-16, beginning with a byte order mark.
    hexadecimal = "feff" + text.encode("utf-16-be").hex()
    pdf.addLiteral(f"/Span <</ActualText <{hexadecimal}>>> BDC")
    yield
    pdf.addLiteral("EMC")
