"""A sheet as an SVG, with real text."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from warroom.outputs.palette import LIGHT, on_screen
from warroom.outputs.sheet import Run, Sheet, parted, paths
from warroom.text.characters import printable

# The size of the type, its cell, the baseline in that, and the margin.
_SIZE, _WIDE, _TALL, _BASELINE, _MARGIN = 15, 9, 18, 14, 18
_FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"


def _x(column: float) -> str:
    return f"{_MARGIN + column * _WIDE:g}"


def _y(row: float) -> str:
    return f"{_MARGIN + row * _TALL:g}"


def _span(run: Run, is_drawn: bool) -> str:
    """Each character has its own place, so that the grid holds in any font.

    Only words have other scripts, whose letters may need to join.
    """
    if run.text.isspace():
        return run.text
    ink, _, is_bold = on_screen(run.role)
    places = " ".join(
        _x(run.column + offset) for offset in range(len(run.text) if run.text.isascii() else 1)
    )
    fill = "none" if is_drawn else ink
    look = f' fill="{fill}"' * (fill != LIGHT["text"]) + ' font-weight="bold"' * is_bold
    return f'<tspan x="{places}"{look}>{escape(run.text, quote=False)}</tspan>'


def _elements(sheet: Sheet) -> Iterator[str]:
    yield f'<rect width="100%" height="100%" fill="{LIGHT["ground"]}"/>'
    for row, column, text, role in sheet.runs():
        if ground := on_screen(role).ground:
            size = f'width="{len(text) * _WIDE}" height="{_TALL}"'
            yield f'<rect x="{_x(column)}" y="{_y(row)}" {size} fill="{ground}"/>'
    strokes = sheet.strokes()
    lines = ("M" + " ".join(f"{_x(x)},{_y(y)}" for y, x in path) for path in paths(strokes))
    pen = f'stroke="{LIGHT["line"]}" stroke-width="1.3" stroke-linecap="round" fill="none"'
    yield f'<path {pen} d="{"".join(lines)}"/>'
    for row, runs in groupby(parted(sheet, strokes), lambda pair: pair[0].row):
        spans = "".join(_span(*pair) for pair in runs)
        baseline = _MARGIN + row * _TALL + _BASELINE
        yield f'<text x="{_MARGIN}" y="{baseline}" xml:space="preserve">{spans}</text>'


def svg(sheet: Sheet, title: str, description: str) -> str:
    width, height = sheet.width * _WIDE + 2 * _MARGIN, sheet.height * _TALL + 2 * _MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-labelledby="title" '
        f'aria-describedby="description" font-family="{_FONTS}" font-size="{_SIZE}" '
        f'fill="{LIGHT["text"]}" style="font-variant-ligatures: none">'
    )
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        opening,
        f'<title id="title">{escape(printable(title))}</title>',
        f'<desc id="description">{escape(printable(description))}</desc>',
        *_elements(sheet),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
