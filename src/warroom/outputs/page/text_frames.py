"""Storing the maps that are drawn in characters, as rows that `text_picture.js` shows."""

from typing import TypeAlias, TypedDict

from warroom.canvas.options import DrawOptions
from warroom.outputs.lines import LineCells, find_line_cells, line_paths, text_by_row
from warroom.outputs.page.colours import css_class
from warroom.outputs.replay import LIST_STYLE, Frame
from warroom.outputs.sheet import Sheet

# The class of the characters that are hidden because a real line is drawn in their place.
_DRAWN_CLASS = "drawn"
# The styles that do not show which places are adjacent.
_STYLES_WITHOUT_BORDERS = ("glance", "inline")

# One row of text, as a flat list: some text, its CSS class, more text, its class, and so on.
Row: TypeAlias = list[str]
# The key of a place, with its top, left, height and width. Row 0 is the first row of the picture.
PlaceArea: TypeAlias = tuple[str, tuple[int, int, int, int]]
# The geometry of a map: its lines as an SVG path, and the areas of its places.
TextShape: TypeAlias = tuple[str, tuple[PlaceArea, ...]]


class TextFrame(TypedDict):
    """One map at one moment."""

    legend: list[Row]  # the rows above the picture
    rows: list[Row]  # the picture
    notes: list[Row]  # the rows below it
    changed: list[str]  # the keys of the places to outline
    has_places: bool  # False if it is in sentences
    shape: int  # an index into the page's `shapes`
    warning: str  # why the text may not read back as a position, or empty if it will


def text_frame(
    frame: Frame, options: DrawOptions, shape_numbers: dict[TextShape, int]
) -> TextFrame:
    """Convert one frame. If its shape is new, it is given the next number in `shape_numbers`."""
    sheet = frame.sheet
    line_cells = find_line_cells(sheet)
    shape = _shape(sheet, line_cells)
    shape_number = shape_numbers.setdefault(shape, len(shape_numbers))

    rows = _map_rows(sheet, line_cells)
    top, bottom = sheet.picture_rows.start, sheet.picture_rows.stop
    return TextFrame(
        legend=rows[:top],
        rows=rows[top:bottom],
        notes=rows[bottom:],
        changed=frame.changed,
        has_places=bool(sheet.areas),
        shape=shape_number,
        warning=_copy_warning(sheet, options),
    )


def _copy_warning(sheet: Sheet, options: DrawOptions) -> str:
    """What to tell a reader who copies a map that may not read back. It is empty if it will."""
    if options.layer is not None:
        return "warroom cannot read this game's maps back, so keep the original file."
    if options.around:
        return "warroom cannot read an excerpt back."
    if options.style == LIST_STYLE:
        return "warroom can read this style back only for Diplomacy on a built-in board."
    # A position that cannot be drawn has a sentence in place of its map.
    if not sheet.areas:
        return "warroom cannot read sentences back."
    if options.style in _STYLES_WITHOUT_BORDERS:
        return "warroom can read this style back only if the board is built in."
    return ""


def _shape(sheet: Sheet, line_cells: LineCells) -> TextShape:
    """The geometry of a map, measured from the top of its picture so that no legend affects it."""
    legend_height = sheet.picture_rows.start
    commands = []
    for path in line_paths(line_cells):
        points = [f"{column:g},{row - legend_height:g}" for row, column in path]
        commands.append("M" + " ".join(points))
    areas = []
    for key, (top, left, height, width) in sheet.areas.items():
        areas.append((key, (top - legend_height, left, height, width)))
    return "".join(commands), tuple(areas)


def _map_rows(sheet: Sheet, line_cells: LineCells) -> list[Row]:
    """The rows of a map. Neighbouring runs that have the same class are joined."""
    rows: list[Row] = [[] for _ in sheet.rows]
    for row_number, runs in text_by_row(sheet, line_cells).items():
        row = rows[row_number]
        previous_class = None
        for run, is_drawn in runs:
            run_class = _DRAWN_CLASS if is_drawn else css_class(run.role)
            if run_class == previous_class:
                # The row ends with the previous run's text and its class.
                row[-2] += run.text
            else:
                row += [run.text, run_class]
            previous_class = run_class
    return rows
