"""Drawing shapes on a page of a PDF, as lines and real text."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from reportlab.pdfgen.canvas import Canvas as ReportLabCanvas

from warroom.canvas.palette import WHITE, to_rgb
from warroom.canvas.shapes import Circle, Lines, Pen, Polygon, Polyline, Text, bounds
from warroom.outputs.pdf.text import copied_as, pdf_font
from warroom.outputs.shapes.geometry import (
    HALO_REACH,
    SHARE_ON_THE_LEFT,
    Primitive,
    extent,
    hatch_lines,
)
from warroom.text.characters import printable

# The numbers that the PDF standard gives to round ends and corners, and to two ways to draw text.
_ROUND: Final = 1
_FILLED: Final = 0
_OUTLINED: Final = 1

# ReportLab is slow to build long paths, so these are written with PDF's own operators.
_FILL_EVEN_ODD = "f*"
_CLIP_EVEN_ODD = "W* n"
_STROKE = "S"
# A shape with this many points is worth storing only once.
_LONG_OUTLINE = 30


class ShapePainter:
    """Draws the shapes of one PDF. A long outline that is on many pages is stored only once."""

    def __init__(self, pdf: ReportLabCanvas) -> None:
        self._pdf = pdf
        self._drawn_once: set[Polygon | Lines] = set()
        self._form_names: dict[Polygon | Lines, str] = {}

    def draw(self, shapes: Iterable[Primitive], background: str, is_copyable: bool) -> None:
        """Draw shapes. The caller has set the page's coordinates to those of their drawing.

        Whatever has the colour of the `background` is left as white paper, which saves ink.
        """
        pdf = self._pdf
        _make_lines_round(pdf)
        for shape in shapes:
            if isinstance(shape, Polygon) and shape.fill == background:
                shape = shape._replace(fill=WHITE)
            match shape:
                case Polygon(lines) | Lines(lines) if sum(map(len, lines)) >= _LONG_OUTLINE:
                    self._draw_long(shape)
                case Polygon() | Lines():
                    _draw_paths(pdf, shape)
                case Circle((x, y), radius, fill, pen):
                    pdf.addLiteral(_fill_colour(fill) + _pen(pen))
                    pdf.circle(x, y, radius, stroke=pen is not None, fill=fill is not None)
                case Text():
                    _draw_text(pdf, shape, is_copyable)

    def _draw_long(self, shape: Polygon | Lines) -> None:
        """From its second use on, a shape is a form, which is PDF's name for a shared drawing."""
        if shape not in self._drawn_once:
            self._drawn_once.add(shape)
            _draw_paths(self._pdf, shape)
            return
        if shape not in self._form_names:
            self._form_names[shape] = f"shape{len(self._form_names)}"
            box = extent(shape)
            left, top = math.floor(box.left), math.floor(box.top)
            self._pdf.beginForm(self._form_names[shape], left, top, box.right, box.bottom)
            _make_lines_round(self._pdf)
            _draw_paths(self._pdf, shape)
            self._pdf.endForm()
        self._pdf.doForm(self._form_names[shape])


def _make_lines_round(pdf: ReportLabCanvas) -> None:
    pdf.setLineCap(_ROUND)
    pdf.setLineJoin(_ROUND)


def _path(lines: tuple[Polyline, ...], is_closed: bool) -> str:
    commands = []
    for line in filter(None, lines):
        first, *rest = [f"{round(x, 2):g} {round(y, 2):g}" for x, y in line]
        commands += [f"{first} m", *[f"{point} l" for point in rest]]
        if is_closed:
            commands.append("h")
    return " ".join(commands)


@lru_cache(maxsize=1024)
def _levels(colour: str) -> str:
    return " ".join(f"{level / 255:.3f}" for level in to_rgb(colour))


def _fill_colour(colour: str | None) -> str:
    return f"{_levels(colour)} rg " if colour else ""


def _pen(pen: Pen | None) -> str:
    if pen is None:
        return ""
    dashes = " ".join(f"{length:.2f}" for length in pen.dashes)
    return f"{_levels(pen.colour)} RG {pen.width:.2f} w [{dashes}] 0 d "


def _stroke(pdf: ReportLabCanvas, path: str, pen: Pen) -> None:
    if path:
        pdf.addLiteral(f"{_pen(pen)}{path} {_STROKE}")


def _draw_paths(pdf: ReportLabCanvas, shape: Polygon | Lines) -> None:
    if isinstance(shape, Polygon):
        _draw_polygon(pdf, shape)
    else:
        _stroke(pdf, _path(shape.lines, is_closed=False), shape.pen)


def _draw_polygon(pdf: ReportLabCanvas, polygon: Polygon) -> None:
    outline = _path(polygon.rings, is_closed=True)
    if not outline:
        return
    if polygon.fill:
        pdf.addLiteral(f"{_fill_colour(polygon.fill)}{outline} {_FILL_EVEN_ODD}")
    if polygon.hatches:
        pdf.saveState()
        pdf.addLiteral(f"{outline} {_CLIP_EVEN_ODD}")
        for hatch in polygon.hatches:
            lines = tuple(hatch_lines(hatch, bounds(polygon.rings)))
            _stroke(pdf, _path(lines, is_closed=False), hatch.pen)
        pdf.restoreState()
    if polygon.pen:
        _stroke(pdf, outline, polygon.pen)


def _draw_text(pdf: ReportLabCanvas, text: Text, is_copyable: bool) -> None:
    if text.halo:
        pdf.addLiteral(_pen(Pen(text.halo, 2 * HALO_REACH * text.size)))
        with copied_as(pdf, ""):
            _draw_letters(pdf, text, is_outline=True)
    if is_copyable:
        _draw_letters(pdf, text)
    else:
        with copied_as(pdf, ""):
            _draw_letters(pdf, text)


def _draw_letters(pdf: ReportLabCanvas, text: Text, is_outline: bool = False) -> None:
    words, font = printable(text.text), pdf_font(text.is_bold)
    left = text.at[0] - pdf.stringWidth(words, font, text.size) * SHARE_ON_THE_LEFT[text.align]
    letters = pdf.beginText()
    # A drawing's y grows downwards, which would turn the letters upside down.
    letters.setTextTransform(1, 0, 0, -1, round(left, 2), round(text.baseline, 2))
    letters.setFont(font, text.size)
    letters.setTextRenderMode(_OUTLINED if is_outline else _FILLED)
    letters.textOut(words)
    letters.setTextRenderMode(_FILLED)
    pdf.addLiteral(_fill_colour(text.colour))
    pdf.drawText(letters)
