"""Rendering shapes as a PNG picture."""

from warroom.canvas.shapes import Drawing
from warroom.outputs.png import png_file
from warroom.outputs.shapes.raster import ShapeRasterizer

_PIXELS_PER_POINT = 1.5


def render_png(drawing: Drawing, title: str, description: str, position: str = "") -> bytes:
    """Render a drawing as a PNG file, with the other arguments in its metadata."""
    rasterizer = ShapeRasterizer(drawing.view, _PIXELS_PER_POINT)
    image = rasterizer.with_palette(rasterizer.draw(drawing))
    return png_file(image, title, description, position)
