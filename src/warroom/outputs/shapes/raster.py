"""Drawing shapes as pixels, for a PNG or a GIF."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from PIL import Image

from warroom.canvas.palette import to_rgb
from warroom.canvas.shapes import (
    Circle,
    Drawing,
    Lines,
    Pen,
    Polygon,
    Polyline,
    Rectangle,
    Text,
    text_width,
)
from warroom.outputs.shapes.geometry import (
    HALO_REACH,
    SHARE_ON_THE_LEFT,
    Primitive,
    circle_outline,
    flatten,
)
from warroom.outputs.shapes.masks import Mask, MaskMaker, without_blanks

# A picture is scaled down until it is within these limits, in pixels.
_MAX_AREA = 36_000_000
_MAX_FRAME_AREA = 12_000_000
_MAX_SIDE = 16_000
# The last of a palette's 256 entries is left free, for the transparent pixels of a GIF.
_PALETTE_SIZE = 255
TRANSPARENT = 255
# The rest of a palette is kept for the shades along the edges of shapes.
_MAX_EXACT_COLOURS = 160
# Pillow finds the nearest colour only roughly, and might choose a closer shade for a plain area.
_LEAST_SHADE_DISTANCE = 11


def _trimmed(layers: Iterable[tuple[str, Mask]]) -> list[tuple[str, Mask]]:
    return [(colour, part) for colour, mask in layers for part in without_blanks(mask)]


class ShapeRasterizer:
    """Draws the part of a drawing that is in `view`, at `scale` pixels to a point if that fits.

    For an animation, it reuses the masks of the shapes that a frame shares with the one before.
    """

    def __init__(self, view: Rectangle, scale: float, is_animated: bool = False) -> None:
        max_area = _MAX_FRAME_AREA if is_animated else _MAX_AREA
        scale_for_area = math.sqrt(max_area / (view.width * view.height))
        scale_for_side = _MAX_SIDE / max(view.width, view.height)
        self._masks = MaskMaker(view, min(scale, scale_for_area, scale_for_side))
        self._colour_counts: Counter[str] = Counter()
        self._is_animated = is_animated
        self._layers_by_shape: dict[Primitive, list[tuple[str, Mask]]] = {}

    def draw(self, drawing: Drawing) -> Image.Image:
        """A picture in full colour."""
        image = Image.new("RGB", self._masks.size, drawing.background)
        self._colour_counts = Counter([drawing.background])
        earlier, self._layers_by_shape = self._layers_by_shape, {}
        for shape in flatten(drawing.shapes):
            layers: Iterable[tuple[str, Mask]] = self._layers(shape)
            if self._is_animated:
                layers = self._layers_by_shape[shape] = earlier.get(shape) or _trimmed(layers)
            for colour, mask in layers:
                image.paste(colour, mask.corner, mask.coverage)
                self._colour_counts[colour] += mask.coverage.width * mask.coverage.height
        return image

    def with_palette(self, image: Image.Image) -> Image.Image:
        """A copy of the last picture, or of a part of it, in the few colours of a palette.

        The shapes' own colours are in the palette, so that plain areas stay plain.
        """
        commonest = self._colour_counts.most_common(_MAX_EXACT_COLOURS)
        exact = [to_rgb(colour) for colour, _ in commonest]
        reduced = image.quantize(_PALETTE_SIZE - len(exact), Image.Quantize.FASTOCTREE)
        levels = bytes(reduced.getpalette() or ())
        palette = b"".join(exact)
        for start in range(0, len(levels), 3):
            shade = levels[start : start + 3]
            if min(map(partial(math.dist, shade), exact)) >= _LEAST_SHADE_DISTANCE:
                palette += shade

        reduced.putpalette(palette)
        result = image.quantize(palette=reduced, dither=Image.Dither.NONE)
        result.putpalette(palette.ljust(3 * (TRANSPARENT + 1), b"\0"))
        return result

    def _layers(self, shape: Primitive) -> Iterator[tuple[str, Mask]]:
        """Each colour of a shape and the pixels that it covers, from the bottom up."""
        masks = self._masks
        match shape:
            case Polygon(rings, fill, pen, hatches):
                if fill or hatches:
                    area = masks.area(rings)
                    if fill:
                        yield fill, area
                    for hatch in hatches:
                        yield hatch.pen.colour, masks.hatch(rings, area, hatch)
                if pen:
                    yield from self._lines([(*ring, *ring[:1]) for ring in rings], pen)
            case Lines(lines, pen):
                yield from self._lines(lines, pen)
            case Circle(centre, radius, fill, pen):
                if fill:
                    yield fill, masks.circle(centre, radius)
                if pen and pen.dashes:
                    yield from self._lines([circle_outline(centre, radius)], pen)
                elif pen:
                    reach = pen.width / 2
                    yield pen.colour, masks.circle(centre, radius + reach, radius - reach)
            case Text(is_aligned=True):
                # Pillow rounds the width of each character, and the error adds up along a line.
                for character in _characters(shape):
                    yield from self._layers(character)
            case Text():
                if shape.halo:
                    yield shape.halo, masks.text(shape, HALO_REACH * shape.size)
                yield shape.colour, masks.text(shape)

    def _lines(self, lines: Iterable[Polyline], pen: Pen) -> Iterator[tuple[str, Mask]]:
        for line in lines:
            for mask in self._masks.line(line, pen):
                yield pen.colour, mask


def _characters(text: Text) -> Iterator[Text]:
    """Each visible character of a text, as a text of its own."""
    x, y = text.at
    x -= text_width(text.text, text.size) * SHARE_ON_THE_LEFT[text.align]
    for character in text.text:
        if character != " ":
            yield text._replace(at=(x, y), text=character, align="start", is_aligned=False)
        x += text_width(character, text.size)
