"""Drawing a sheet as pixels, for a PNG or a GIF.

Both are written with a palette of at most 256 colours. Each text style takes 16 entries of it,
which shade from the style's background to its foreground and so give characters smooth edges.
"""

import io
from collections.abc import Collection, Sequence
from functools import cache
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from warroom.canvas.canvas import LINE, TEXT, Area
from warroom.canvas.palette import LIGHT, TextStyle, blend, screen_style, to_rgb
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.outputs.font import BASELINE, CELL_HEIGHT, CELL_WIDTH, read_font
from warroom.outputs.lines import Directions, find_line_cells, line_paths
from warroom.outputs.sheet import Sheet

# The limits of one image, in pixels.
_MAX_AREA = 80_000_000
_MAX_SIDE = 65_535
# The blank cells on each side of the sheet.
_MARGIN_COLUMNS = 2
_MARGIN_ROWS = 1

_SHADES_PER_STYLE = 16
_GREY_LEVELS = 256
_WHITE = 255
# Pillow does not smooth lines, so they are drawn this many times too large and then reduced.
_LINE_MAGNIFICATION = 4
_FONT_SIZE_PER_LINE_WIDTH = 11

# The outline around a place that has changed. Its measurements are in pixels.
_OUTLINE_STYLE = TextStyle(LIGHT["changed"], None, is_bold=False)
_OUTLINE_WIDTH = 2
_OUTLINE_RADIUS = 4

# What one cell shows: a character, or a piece of a line.
_Glyph: TypeAlias = str | Directions


@cache
def pillow_font(size: float, is_bold: bool) -> ImageFont.FreeTypeFont:
    """The regular or the bold font, at a size in pixels."""
    return ImageFont.truetype(io.BytesIO(read_font(is_bold)), size)


def _cell_size(font_size: int) -> tuple[int, int]:
    """The width and height of one cell, in pixels."""
    return round(font_size * CELL_WIDTH), round(font_size * CELL_HEIGHT)


def _image_size(columns: int, rows: int, font_size: int) -> tuple[int, int]:
    """The width and height of an image with its margins, in pixels."""
    cell_width, cell_height = _cell_size(font_size)
    return (columns + 2 * _MARGIN_COLUMNS) * cell_width, (rows + 2 * _MARGIN_ROWS) * cell_height


def _choose_font_size(columns: int, rows: int, font_sizes: Sequence[int]) -> int:
    """The first font size at which the image is within the limits."""
    for font_size in font_sizes:
        width, height = _image_size(columns, rows, font_size)
        if width * height <= _MAX_AREA and max(width, height) <= _MAX_SIDE:
            return font_size
    message = f"{columns:,} columns by {rows:,} rows are too many for one picture"
    remedy = "write a .pdf instead, or choose a smaller part of the game"
    raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, remedy))


class Rasterizer:
    """Draws sheets of up to `columns` by `rows` cells as images, which are all the same size.

    It uses the first of `font_sizes` at which an image is not too large, and raises WarroomError
    if there is none.
    """

    def __init__(self, columns: int, rows: int, font_sizes: Sequence[int]) -> None:
        self._font_size = _choose_font_size(columns, rows, font_sizes)
        self._cell_width, self._cell_height = _cell_size(self._font_size)
        self._image_size = _image_size(columns, rows, self._font_size)
        # The styles in the palette, in order. Plain text is first, so that a new image, whose
        # pixels are all 0, has the colour of the background.
        self._styles = [screen_style(TEXT), _OUTLINE_STYLE]
        self._cell_images: dict[tuple[_Glyph, TextStyle], Image.Image] = {}

    def draw(self, sheet: Sheet, outlined: Collection[str] = ()) -> Image.Image:
        """Draw a sheet, with an outline around the places whose keys are in `outlined`.

        Each pixel of the result is an index into the palette. Use `with_palette` to get colours.
        """
        image = Image.new("L", self._image_size)
        line_cells = find_line_cells(sheet)
        for row, first_column, text, role in sheet.runs():
            style = screen_style(role)
            for column, character in enumerate(text, first_column):
                if character == " " and not style.background:
                    continue
                glyph: _Glyph = character
                if role == LINE:
                    glyph = line_cells.get((row, column), character)
                image.paste(self._cell_image(glyph, style), self._top_left(row, column))
        for key in outlined:
            self._draw_outline(image, sheet.areas[key])
        return image

    def with_palette(self, image: Image.Image) -> Image.Image:
        """A copy of a drawn image, or of a part of one, with the colours that its pixels mean."""
        palette = b""
        for style in self._styles:
            background = style.background or LIGHT["background"]
            for shade in range(_SHADES_PER_STYLE):
                fraction = shade / (_SHADES_PER_STYLE - 1)
                palette += to_rgb(blend(background, style.foreground, fraction))
        copy = image.copy()
        copy.putpalette(palette)
        return copy

    def _top_left(self, row: int, column: int) -> tuple[int, int]:
        """The x and y of a cell's first pixel."""
        x = (column + _MARGIN_COLUMNS) * self._cell_width
        y = (row + _MARGIN_ROWS) * self._cell_height
        return x, y

    def _shades(self, style: TextStyle) -> range:
        """The palette indexes of a style, from background to foreground. A new style is added."""
        if style not in self._styles:
            self._styles.append(style)
        first = self._styles.index(style) * _SHADES_PER_STYLE
        return range(first, first + _SHADES_PER_STYLE)

    def _cell_image(self, glyph: _Glyph, style: TextStyle) -> Image.Image:
        """The pixels of one cell. They are drawn only once for each glyph and style."""
        if (glyph, style) not in self._cell_images:
            if isinstance(glyph, str):
                mask = self._character_mask(glyph, style.is_bold)
            else:
                mask = self._line_mask(glyph)
            shades = self._shades(style)
            greys_per_shade = _GREY_LEVELS // _SHADES_PER_STYLE
            index_by_grey = [shades[grey // greys_per_shade] for grey in range(_GREY_LEVELS)]
            self._cell_images[glyph, style] = mask.point(index_by_grey)
        return self._cell_images[glyph, style]

    def _character_mask(self, character: str, is_bold: bool) -> Image.Image:
        """One cell with a character in it, in white on black."""
        mask = Image.new("L", (self._cell_width, self._cell_height))
        font = pillow_font(self._font_size, is_bold)
        baseline = round(self._font_size * BASELINE)
        # The anchor "ls" places text by the left end of its baseline.
        ImageDraw.Draw(mask).text((0, baseline), character, _WHITE, font, anchor="ls")
        return mask

    def _line_mask(self, directions: Directions) -> Image.Image:
        """One cell with a piece of a line in it, in white on black."""
        width = self._cell_width * _LINE_MAGNIFICATION
        height = self._cell_height * _LINE_MAGNIFICATION
        line_width = round(self._font_size * _LINE_MAGNIFICATION / _FONT_SIZE_PER_LINE_WIDTH)
        mask = Image.new("L", (width, height))
        for path in line_paths({(0, 0): directions}):
            # The path is doubled in length about the cell's middle. Its square ends then lie
            # outside the cell, and leave no notch where two cells meet.
            points = [((2 * x - 0.5) * width, (2 * y - 0.5) * height) for y, x in path]
            ImageDraw.Draw(mask).line(points, _WHITE, line_width, joint="curve")
        return mask.reduce(_LINE_MAGNIFICATION)

    def _draw_outline(self, image: Image.Image, area: Area) -> None:
        """Draw a rounded rectangle just outside an area."""
        left, top = self._top_left(area.top, area.left)
        right, bottom = self._top_left(area.top + area.height, area.left + area.width)
        # Pillow's rectangles include their last pixel.
        corners = (
            left - _OUTLINE_WIDTH,
            top - _OUTLINE_WIDTH,
            right + _OUTLINE_WIDTH - 1,
            bottom + _OUTLINE_WIDTH - 1,
        )
        foreground = self._shades(_OUTLINE_STYLE)[-1]
        ImageDraw.Draw(image).rounded_rectangle(
            corners, _OUTLINE_RADIUS, outline=foreground, width=_OUTLINE_WIDTH
        )
