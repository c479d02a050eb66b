"""Rendering a sheet as an SVG picture whose text can be selected and copied."""

from collections.abc import Iterator
from html import escape

from warroom.canvas.palette import LIGHT, screen_style
from warroom.outputs.lines import LineCells, find_line_cells, line_paths, text_by_row
from warroom.outputs.sheet import Run, Sheet
from warroom.outputs.svg_file import FONTS, svg_file

# All in pixels. The baseline is measured from the top of a cell.
_FONT_SIZE = 15
_CELL_WIDTH = 9
_CELL_HEIGHT = 18
_BASELINE = 14
_MARGIN = 18


def render_svg(sheet: Sheet, title: str, description: str, position: str = "") -> str:
    """Render a sheet as an SVG file. The title and the description are for screen readers."""
    line_cells = find_line_cells(sheet)
    elements = [*_backgrounds(sheet), _lines(line_cells), *_text_rows(sheet, line_cells)]
    return svg_file(_root_attributes(sheet), elements, title, description, position)


def _x(column: float) -> str:
    return f"{_MARGIN + column * _CELL_WIDTH:g}"


def _y(row: float) -> str:
    return f"{_MARGIN + row * _CELL_HEIGHT:g}"


def _root_attributes(sheet: Sheet) -> str:
    width = sheet.width * _CELL_WIDTH + 2 * _MARGIN
    height = sheet.height * _CELL_HEIGHT + 2 * _MARGIN
    return (
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{FONTS}" font-size="{_FONT_SIZE}" fill="{LIGHT["text"]}"'
    )


def _backgrounds(sheet: Sheet) -> Iterator[str]:
    """One rectangle for the whole picture, and one behind each run that has its own background."""
    yield f'<rect width="100%" height="100%" fill="{LIGHT["background"]}"/>'
    for row, column, text, role in sheet.runs():
        if background := screen_style(role).background:
            size = f'width="{len(text) * _CELL_WIDTH}" height="{_CELL_HEIGHT}"'
            yield f'<rect x="{_x(column)}" y="{_y(row)}" {size} fill="{background}"/>'


def _lines(line_cells: LineCells) -> str:
    """One `path` element that holds all the lines of the map."""
    commands = []
    for path in line_paths(line_cells):
        points = [f"{_x(column)},{_y(row)}" for row, column in path]
        commands.append("M" + " ".join(points))
    stroke = f'stroke="{LIGHT["line"]}" stroke-width="1.3" stroke-linecap="round" fill="none"'
    return f'<path {stroke} d="{"".join(commands)}"/>'


def _text_rows(sheet: Sheet, line_cells: LineCells) -> Iterator[str]:
    """One `text` element for each row that is not blank."""
    for row, runs in text_by_row(sheet, line_cells).items():
        spans = "".join(_text_span(run, is_drawn) for run, is_drawn in runs)
        baseline = _MARGIN + row * _CELL_HEIGHT + _BASELINE
        yield f'<text x="{_MARGIN}" y="{baseline}" xml:space="preserve">{spans}</text>'


def _text_span(run: Run, is_drawn: bool) -> str:
    """The markup for one run. It is invisible if a line `is_drawn` in its place."""
    if run.text.isspace():
        return run.text
    if run.text.isascii():
        # Each character is given its own position, so that the columns line up in any font.
        positions = " ".join(map(_x, range(run.column, run.column + len(run.text))))
    else:
        # Other scripts appear only in words, whose letters may need to join.
        positions = _x(run.column)

    style = screen_style(run.role)
    attributes = f'x="{positions}"'
    if is_drawn:
        attributes += ' fill="none"'
    elif style.foreground != LIGHT["text"]:
        attributes += f' fill="{style.foreground}"'
    if style.is_bold:
        attributes += ' font-weight="bold"'
    return f"<tspan {attributes}>{escape(run.text, quote=False)}</tspan>"
