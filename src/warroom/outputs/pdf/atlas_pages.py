"""Laying out a drawing on one page, or on tiles if it would be too small to read."""

import math
from statistics import median_low

from warroom.canvas.palette import BLACK, WHITE
from warroom.canvas.shapes import (
    LEGEND_TAG,
    Drawing,
    Group,
    Pen,
    Polygon,
    Rectangle,
    Shape,
    Text,
    bounds,
)
from warroom.outputs.pdf.document import PdfDocument
from warroom.outputs.pdf.geometry import PageArea
from warroom.outputs.shapes.geometry import extent, flatten
from warroom.text.words import count

# The labels of an atlas are short and in capitals, so they can be smaller than prose.
_MIN_LABEL_SIZE = 4
# Once a map needs tiles anyway, its labels get at least this size.
_TILE_LABEL_SIZE = 5.5
# Text that is larger than this in a drawing is a heading or a scale, and not a label.
_LARGEST_LABEL = 13
# Neighbouring tiles share a strip that is this many times as wide as a label is high.
_TILE_OVERLAP = 6
_TILE_NUMBER_SIZE = 20
_TILE_OUTLINE_WIDTH = 0.8
_TILE_OUTLINE_DASH = 3
_LEGEND_MARGIN = 14


def render_pdf(drawing: Drawing, title: str, paper_name: str) -> bytes:
    """Render a drawing as a PDF file, on `a4` or `letter` paper."""
    document = PdfDocument(paper_name, title)
    add_drawing(document, drawing)
    return document.finish()


def least_readable_scale(drawing: Drawing) -> float:
    """The smallest scale at which the labels on a map can be read on paper."""
    return _MIN_LABEL_SIZE / _label_size(drawing)


def add_drawing(document: PdfDocument, drawing: Drawing, footer: str = "") -> None:
    """Add a page with a whole drawing on it, turned whichever way makes the drawing larger.

    If the map is then too small to read, that page is an overview. It is followed by the map cut
    into tiles of one page each, and then by the legend.
    """
    view = drawing.view
    page = _best_page(document, view)
    if page.scale_to_fit(view) >= least_readable_scale(drawing):
        _add_page(document, page, drawing, footer)
        return

    tile_page = min(document.paper.orientations, key=lambda area: len(_cut_tiles(drawing, area)))
    tiles = _cut_tiles(drawing, tile_page)
    outlines = _tile_outlines(tiles, page.scale_to_fit(view))
    overview = drawing._replace(shapes=(*drawing.shapes, *outlines))
    _add_page(document, page, overview, f"The whole map, and its {count(len(tiles), 'tile')}")

    extents = [(shape, extent(shape)) for shape in flatten(drawing.shapes)]
    for number, tile in enumerate(tiles, 1):
        visible = tuple(shape for shape, box in extents if box.overlaps(tile))
        part = drawing._replace(view=tile, shapes=visible)
        _add_page(document, tile_page, part, f"Tile {number} of {len(tiles)}", is_copyable=False)

    legend = tuple(filter(_is_legend, drawing.shapes))
    if corners := [extent(shape).corners for shape in flatten(legend)]:
        part = drawing._replace(view=bounds(corners, _LEGEND_MARGIN), shapes=legend)
        _add_page(document, _best_page(document, part.view), part, "Legend", is_copyable=False)


def _best_page(document: PdfDocument, view: Rectangle) -> PageArea:
    return max(document.paper.orientations, key=lambda area: area.scale_to_fit(view))


def _add_page(
    document: PdfDocument,
    page: PageArea,
    drawing: Drawing,
    footer: str,
    is_copyable: bool = True,
) -> None:
    scale = page.scale_to_fit(drawing.view)
    with document.page(page, footer):
        box = page.centre_strip(drawing.view.width * scale)
        document.draw_shapes(drawing, box, scale, is_copyable=is_copyable)


def _is_legend(shape: Shape) -> bool:
    return isinstance(shape, Group) and LEGEND_TAG in shape.tags


def _label_size(drawing: Drawing) -> float:
    """The usual size of the text on a map."""
    on_map = flatten(shape for shape in drawing.shapes if not _is_legend(shape))
    sizes = [shape.size for shape in on_map if isinstance(shape, Text)]
    return min(median_low(sizes or [_LARGEST_LABEL]), _LARGEST_LABEL)


def _cut_tiles(drawing: Drawing, page: PageArea) -> list[Rectangle]:
    """Cut a map into the fewest equal tiles that are readable on a page, in reading order."""
    whole, label_size = drawing.map_view, _label_size(drawing)
    scale = _TILE_LABEL_SIZE / label_size
    shared = _TILE_OVERLAP * label_size
    columns = max(math.ceil((whole.width - shared) / (page.width / scale - shared)), 1)
    rows = max(math.ceil((whole.height - shared) / (page.height / scale - shared)), 1)
    x_step = (whole.width - shared) / columns
    y_step = (whole.height - shared) / rows

    tiles = []
    for row in range(rows):
        for column in range(columns):
            left, top = whole.left + column * x_step, whole.top + row * y_step
            tiles.append(Rectangle(left, top, x_step + shared, y_step + shared))
    return tiles


def _tile_outlines(tiles: list[Rectangle], scale: float) -> list[Shape]:
    """Numbered, dashed outlines, for a drawing that is printed at this scale."""
    dash = _TILE_OUTLINE_DASH / scale
    pen = Pen(BLACK, _TILE_OUTLINE_WIDTH / scale, (dash, dash))
    outlines: list[Shape] = []
    for number, tile in enumerate(tiles, 1):
        middle = (tile.left + tile.width / 2, tile.top + tile.height / 2)
        size = min(_TILE_NUMBER_SIZE / scale, tile.width / 3)
        outlines.append(Polygon((tile.corners,), pen=pen))
        outlines.append(Text(middle, str(number), size, BLACK, is_bold=True, halo=WHITE))
    return outlines
