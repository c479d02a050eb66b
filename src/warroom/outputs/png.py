"""Rendering a sheet as a PNG picture."""

import io

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from warroom.outputs.raster import Rasterizer
from warroom.outputs.sheet import Sheet
from warroom.text.picture_metadata import PNG_KEYWORD

# At these sizes a cell is a whole number of pixels wide. The smaller ones are for huge sheets.
_FONT_SIZES = (20, 15, 10)
# Programs that use Pillow cannot open a PNG in which a compressed text has more than 1 MiB.
_LONGEST_DESCRIPTION = 250_000


def render_png(sheet: Sheet, title: str, description: str, position: str = "") -> bytes:
    """Render a sheet as a PNG file, with the other arguments in its metadata."""
    rasterizer = Rasterizer(sheet.width, sheet.height, _FONT_SIZES)
    return png_file(rasterizer.with_palette(rasterizer.draw(sheet)), title, description, position)


def png_file(image: Image.Image, title: str, description: str, position: str) -> bytes:
    """The contents of a PNG file with this picture.

    `position` is the text that the picture carries, from `picture_metadata`. It may be empty.
    """
    if len(description) > _LONGEST_DESCRIPTION:
        description = description[:_LONGEST_DESCRIPTION] + "..."
    metadata = PngInfo()
    metadata.add_text("Title", title)
    metadata.add_text("Description", description, zip=True)
    if position:
        metadata.add_text(PNG_KEYWORD, position)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=metadata)
    return file.getvalue()
