"""Sheets as a PNG or an animated GIF."""

import io
import math
from collections.abc import Callable, Collection, Iterator
from functools import cache

from PIL import GifImagePlugin, Image, ImageChops, ImageDraw, ImageFont, PngImagePlugin

from warroom.asciimap.picture import Cell
from warroom.canvas.canvas import LINE, TEXT
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.outputs.palette import LIGHT, Look, channels, mixed, on_screen
from warroom.outputs.sheet import ADVANCE, BASELINE, LEADING, Sheet, font_file, paths

# Sizes of type whose cells are whole pixels wide, the largest first.
_SIZES = (20, 15, 10)
_MOST_PIXELS, _LONGEST_SIDE = 80_000_000, 65_535
# Each look has so many steps from its ground to its ink, and one palette holds all the looks.
_SHADES = 16
_FINE = 4
_MARK = Look(LIGHT["mark"], None, False)
_FRAME_MS, _LAST_FRAME_MS = 1200, 4000


@cache
def _font(size: int, is_bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(font_file(is_bold)), size)


class _Press:
    """Prints sheets of up to one size, a cell at a time."""

    def __init__(self, columns: int, rows: int, sizes: Collection[int]) -> None:
        for self._size in sizes:
            self._wide, self._tall = round(self._size * ADVANCE), round(self._size * LEADING)
            self._whole = (columns + 4) * self._wide, (rows + 2) * self._tall
            if math.prod(self._whole) <= _MOST_PIXELS and max(self._whole) <= _LONGEST_SIDE:
                break
        else:
            message = f"{columns:,} columns by {rows:,} rows are too many for one picture"
            raise WarroomError(
                Diagnostic(codes.UNWRITABLE_OUTPUT, message, "write a .pdf, or choose a part")
            )
        self._looks = [on_screen(TEXT), _MARK]
        self._tiles: dict[tuple[str | tuple[Cell, ...], Look], Image.Image] = {}

    def _shape(self, shape: str | tuple[Cell, ...], is_bold: bool) -> Image.Image:
        """A character, or a line's cell, as white on black."""
        if isinstance(shape, str):
            mask, font = Image.new("L", (self._wide, self._tall)), _font(self._size, is_bold)
            baseline = round(self._size * BASELINE)
            ImageDraw.Draw(mask).text((0, baseline), shape, 255, font, anchor="ls")
            return mask
        wide, tall = self._wide * _FINE, self._tall * _FINE
        mask = Image.new("L", (wide, tall))
        for path in paths({(0, 0): shape}):
            # Drawn past the cell's edges, so that its ends are not cut square.
            points = [((2 * x - 0.5) * wide, (2 * y - 0.5) * tall) for y, x in path]
            ImageDraw.Draw(mask).line(points, 255, round(self._size * _FINE / 11), joint="curve")
        return mask.reduce(_FINE)

    def _tile(self, shape: str | tuple[Cell, ...], look: Look) -> Image.Image:
        if (shape, look) not in self._tiles:
            self._looks += [look] * (look not in self._looks)
            first = self._looks.index(look) * _SHADES
            shades = [first + level * _SHADES // 256 for level in range(256)]
            self._tiles[shape, look] = self._shape(shape, look.is_bold).point(shades)
        return self._tiles[shape, look]

    def _corner(self, row: int, column: int) -> tuple[int, int]:
        return (column + 2) * self._wide, (row + 1) * self._tall

    def printed(self, sheet: Sheet, marked: Collection[str] = ()) -> Image.Image:
        """Its pixels are numbers in `palette`."""
        image, strokes = Image.new("L", self._whole), sheet.strokes()
        for row, first, text, role in sheet.runs():
            look = on_screen(role)
            for column, character in enumerate(text, first):
                if character != " " or look.ground:
                    shape = strokes.get((row, column), character) if role == LINE else character
                    image.paste(self._tile(shape, look), self._corner(row, column))
        for top, left, height, width in map(sheet.areas.__getitem__, marked):
            (x, y), (right, low) = self._corner(top, left), self._corner(top + height, left + width)
            outline = x - 2, y - 2, right + 1, low + 1
            ImageDraw.Draw(image).rounded_rectangle(outline, 4, outline=2 * _SHADES - 1, width=2)
        return image

    def coloured(self, image: Image.Image) -> Image.Image:
        shades = (
            mixed(ground or LIGHT["ground"], ink, step / (_SHADES - 1))
            for ink, ground, _ in self._looks
            for step in range(_SHADES)
        )
        copy = image.copy()
        copy.putpalette(b"".join(map(channels, shades)))
        return copy


def png(sheet: Sheet, title: str, description: str) -> bytes:
    press, file = _Press(sheet.width, sheet.height, _SIZES), io.BytesIO()
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Title", title)
    notes.add_text("Description", description, zip=True)
    press.coloured(press.printed(sheet)).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def gif(frames: Callable[[], Iterator[tuple[Sheet, Collection[str]]]]) -> Iterator[bytes]:
    """`frames` gives each sheet with the areas to outline. It is run twice, and none is kept."""
    sizes = [(sheet.width, sheet.picture.start, sheet.height) for sheet, _ in frames()]
    legend_rows = max(legend for _, legend, _ in sizes)
    rows = legend_rows + max(height - legend for _, legend, height in sizes)
    press, before = _Press(max(width for width, _, _ in sizes), rows, _SIZES[1:]), None
    for number, (sheet, marked) in enumerate(frames(), 1):
        image = press.printed(sheet.lowered(legend_rows), marked)
        if before is None:
            yield from GifImagePlugin.getheader(press.coloured(image), info={"loop": 0})[0]
        # Only what differs is stored.
        box = ImageChops.difference(before, image).getbbox() if before else (0, 0, *image.size)
        box = box or (0, 0, 1, 1)
        duration = _LAST_FRAME_MS if number == len(sizes) else _FRAME_MS
        part = press.coloured(image.crop(box))
        yield from GifImagePlugin.getdata(
            part, box[:2], duration=duration, include_color_table=True
        )
        before = image
    yield b";"
