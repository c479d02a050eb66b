"""Rendering a sheet as a PNG picture."""

import io

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from warroom.outputs.raster import Rasterizer
from warroom.outputs.sheet import Sheet

# At these sizes a cell is a whole number of pixels wide. The smaller ones are for huge sheets.
_FONT_SIZES = (20, 15, 10)


def render_png(sheet: Sheet, title: str, description: str) -> bytes:
    """Render a sheet as a PNG file, with a title and a description in its metadata."""
    rasterizer = Rasterizer(sheet.width, sheet.height, _FONT_SIZES)
    return png_file(rasterizer.with_palette(rasterizer.draw(sheet)), title, description)


def png_file(image: Image.Image, title: str, description: str) -> bytes:
    """The contents of a PNG file with this picture and this metadata."""
    metadata = PngInfo()
    metadata.add_text("Title", title)
    metadata.add_text("Description", description, zip=True)
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=metadata)
    return file.getvalue()
