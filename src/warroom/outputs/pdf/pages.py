"""Laying out one map, or some prose, on as many pages as it needs."""

import math
from collections.abc import Collection

from warroom.canvas.canvas import Area
from warroom.outputs.font import CELL_WIDTH
from warroom.outputs.pdf.document import PdfDocument
from warroom.outputs.pdf.geometry import MIN_FONT_SIZE, PROSE_FONT_SIZE, PageArea
from warroom.outputs.sheet import Sheet
from warroom.outputs.wrapping import wrap_prose
from warroom.text.words import count

# Neighbouring tiles share more rows and columns than any box has, so each box is whole on a tile.
_OVERLAP_ROWS = 5
_OVERLAP_COLUMNS = 9


def render_pdf(sheet: Sheet, title: str, paper_name: str, is_prose: bool) -> bytes:
    """Render a map or some prose as a PDF file, on `a4` or `letter` paper."""
    document = PdfDocument(paper_name, title)
    if is_prose:
        add_prose(document, sheet, footer=title)
    else:
        add_map(document, sheet)
    return document.finish()


def add_prose(document: PdfDocument, sheet: Sheet, footer: str, is_copyable: bool = True) -> None:
    """Add portrait pages of wrapped text. An empty sheet adds none."""
    page = document.paper.portrait
    wrapped = wrap_prose(sheet, page.columns_at(PROSE_FONT_SIZE))
    rows_per_page = page.rows_at(PROSE_FONT_SIZE)
    for first_row in range(0, wrapped.height, rows_per_page):
        part = Sheet(wrapped.rows[first_row : first_row + rows_per_page])
        with document.page(page, footer):
            document.draw_sheet(part, page, PROSE_FONT_SIZE, is_copyable=is_copyable)


def add_map(
    document: PdfDocument, sheet: Sheet, footer: str = "", outlined: Collection[str] = ()
) -> None:
    """Add a page with a whole map on it, turned whichever way makes the map larger.

    If the map is then too small to read, that page is an overview. It is followed by the map cut
    into tiles of one page each, and then by the legend.
    """
    columns, rows = sheet.width, sheet.height
    page = max(document.paper.orientations, key=lambda area: area.font_size_to_fit(columns, rows))
    font_size = page.font_size_to_fit(columns, rows)
    box = page.centre_strip(columns * font_size * CELL_WIDTH)
    if font_size >= MIN_FONT_SIZE:
        with document.page(page, footer):
            document.draw_sheet(sheet, box, font_size, outlined=outlined)
        return

    top, bottom = sheet.picture_rows.start, sheet.picture_rows.stop
    picture = Sheet(sheet.rows[top:bottom])
    legend = Sheet(sheet.rows[:top] + sheet.rows[bottom:])
    tile_page = min(document.paper.orientations, key=lambda area: len(_cut_tiles(picture, area)))
    tiles = _cut_tiles(picture, tile_page)

    with document.page(page, f"The whole map, and its {count(len(tiles), 'tile')}"):
        document.draw_sheet(sheet, box, font_size, outlined=outlined)
        tiles_on_sheet = [tile._replace(top=tile.top + top) for tile in tiles]
        document.draw_tile_outlines(tiles_on_sheet, box, font_size)
    _add_tiles(document, picture, tiles, tile_page)
    add_prose(document, legend, "Legend", is_copyable=False)


def _add_tiles(document: PdfDocument, picture: Sheet, tiles: list[Area], page: PageArea) -> None:
    """Add one page for each tile of a picture."""
    picture_width = picture.width
    for number, tile in enumerate(tiles, 1):
        last_row = min(tile.top + tile.height, picture.height)
        last_column = min(tile.left + tile.width, picture_width)
        footer = (
            f"Tile {number} of {len(tiles)}: "
            f"rows {tile.top + 1}-{last_row}, columns {tile.left + 1}-{last_column}"
        )
        font_size = page.font_size_to_fit(tile.width, tile.height)
        with document.page(page, footer):
            document.draw_sheet(picture.crop(tile), page, font_size, is_copyable=False)


def _cut_tiles(picture: Sheet, page: PageArea) -> list[Area]:
    """Cut a picture into the fewest equal tiles that are readable on a page, in reading order."""
    row_ranges = _split_evenly(picture.height, page.rows_at(MIN_FONT_SIZE), _OVERLAP_ROWS)
    column_ranges = _split_evenly(picture.width, page.columns_at(MIN_FONT_SIZE), _OVERLAP_COLUMNS)
    tiles = []
    for rows in row_ranges:
        for columns in column_ranges:
            tiles.append(Area(rows.start, columns.start, len(rows), len(columns)))
    return tiles


def _split_evenly(length: int, max_part_length: int, overlap: int) -> list[range]:
    """Cover a length with the fewest equal parts, of which each overlaps the next.

    The last part may reach a little past the end.
    """
    part_count = max(math.ceil((length - overlap) / (max_part_length - overlap)), 1)
    step = math.ceil((length - overlap) / part_count)
    starts = [part * step for part in range(part_count)]
    return [range(start, start + step + overlap) for start in starts]
