"""Rendering the drawings of a replay as an animated GIF."""

from collections.abc import Callable, Iterable, Iterator

from PIL import GifImagePlugin, Image, ImageChops

from warroom.canvas.shapes import Drawing, bounds
from warroom.outputs.gif import END_OF_FILE, frame_duration, gif_header
from warroom.outputs.shapes.raster import TRANSPARENT, ShapeRasterizer

_PIXELS_PER_POINT = 1
# A frame is drawn over the one before it.
_KEEP_FRAME = 1


def render_gif(make_drawings: Callable[[], Iterable[Drawing]]) -> Iterator[bytes]:
    """Render drawings as the pieces of a GIF file, whose frames are large enough for any of them.

    `make_drawings` is called twice, once to measure the drawings and once to draw them.
    """
    views = [drawing.view.corners for drawing in make_drawings()]
    rasterizer = ShapeRasterizer(bounds(views), _PIXELS_PER_POINT, is_animated=True)

    previous_image = None
    for number, drawing in enumerate(make_drawings(), 1):
        image = rasterizer.draw(drawing)
        if previous_image is None:
            corner, part = (0, 0), rasterizer.with_palette(image)
            # Pillow may change the picture that it makes a header for.
            yield from gif_header(part.copy())
        else:
            corner, part = _changed_part(rasterizer, previous_image, image)
        yield from GifImagePlugin.getdata(
            part,
            corner,
            duration=frame_duration(number, len(views)),
            include_color_table=True,
            transparency=TRANSPARENT,
            disposal=_KEEP_FRAME,
        )
        previous_image = image
    yield END_OF_FILE


def _changed_part(
    rasterizer: ShapeRasterizer, before: Image.Image, after: Image.Image
) -> tuple[tuple[int, int], Image.Image]:
    """The corner and the picture of the part that differs. Unchanged pixels are transparent.

    That keeps the file small, and stops edges from flickering when the palette changes.
    """
    difference = ImageChops.difference(before, after)
    # If nothing changed, a frame still needs one pixel.
    box = difference.getbbox() or (0, 0, 1, 1)
    sum_of_channels = difference.crop(box).convert("L", (1, 1, 1, 0))
    is_unchanged = sum_of_channels.point(lambda level: 255 if level == 0 else 0, "1")
    part = rasterizer.with_palette(after.crop(box))
    part.paste(TRANSPARENT, mask=is_unchanged)
    return box[:2], part
