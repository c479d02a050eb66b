"""Finding the pixels that a shape covers, with smooth edges.

Pillow does not smooth edges, so each shape is drawn several times too large and then reduced.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops, ImageDraw

from warroom.canvas.shapes import Hatch, Pen, Point, Polyline, Rectangle, Text, bounds
from warroom.outputs.raster import pillow_font
from warroom.outputs.shapes.geometry import hatch_lines, split_into_dashes
from warroom.text.characters import printable

_MAGNIFICATION = 4
# A large shape is magnified in strips of about this many pixels, which bounds the memory.
_STRIP_AREA = 1_000_000
# The area in pixels above which a mask is split.
_LARGEST_PIECE = 10_000
_TILE_SIDE = 128
_COVERED = 255
# Pillow's names for the start, the middle and the end of a baseline.
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}

# Draws on a magnified image. The point is where its top left corner is, in magnified pixels.
_Painter: TypeAlias = Callable[[Image.Image, Point], None]


class Mask(NamedTuple):
    """How much of each pixel is covered, in a part of the picture that starts at `corner`."""

    corner: tuple[int, int]
    coverage: Image.Image


class MaskMaker:
    """Makes the masks for a picture of `view`, with `scale` pixels to a point."""

    def __init__(self, view: Rectangle, scale: float) -> None:
        self.size = max(round(view.width * scale), 1), max(round(view.height * scale), 1)
        self._view = view
        self._scale = scale
        self._zoom = scale * _MAGNIFICATION

    def area(self, rings: tuple[Polyline, ...]) -> Mask:
        """The inside of a polygon."""

        def paint(image: Image.Image, corner: Point) -> None:
            outlines = [self._magnify(ring, corner) for ring in rings if len(ring) >= 3]
            if outlines:
                ImageDraw.Draw(image).polygon(outlines[0], _COVERED)
            for outline in outlines[1:]:
                _invert_inside(image, outline)

        return self._mask(bounds(rings), paint)

    def hatch(self, rings: tuple[Polyline, ...], area: Mask, hatch: Hatch) -> Mask:
        """The lines of a hatch inside a polygon, whose own mask is `area`."""
        box = bounds(rings)
        dashes = []
        for line in hatch_lines(hatch, box):
            dashes += split_into_dashes(line, hatch.pen.dashes)
        lines = self._stroke(dashes, hatch.pen.width, box)
        return Mask(lines.corner, ImageChops.multiply(lines.coverage, area.coverage))

    def line(self, line: Polyline, pen: Pen) -> Iterator[Mask]:
        """The masks that make up one line."""
        return self._pieces(split_into_dashes(line, pen.dashes), pen.width)

    def circle(self, centre: Point, radius: float, hole_radius: float = 0) -> Mask:
        """A disc, or a ring if it has a hole."""

        def paint(image: Image.Image, corner: Point) -> None:
            (middle,) = self._magnify((centre,), corner)
            draw = ImageDraw.Draw(image)
            _draw_disc(draw, middle, 2 * radius * self._zoom, _COVERED)
            if hole_radius > 0:
                _draw_disc(draw, middle, 2 * hole_radius * self._zoom, 0)

        return self._mask(bounds([(centre,)], radius), paint)

    def text(self, text: Text, reach: float = 0) -> Mask:
        """The letters of a text, thickened by `reach` points on every side."""
        x, x_remainder = divmod(round((text.at[0] - self._view.left) * self._zoom), _MAGNIFICATION)
        y = round((text.baseline - self._view.top) * self._scale)
        (left, top), coverage = _letters(
            printable(text.text),
            max(text.size * self._zoom, 1),
            text.is_bold,
            _ANCHORS[text.align],
            round(reach * self._zoom),
            x_remainder,
        )
        return Mask((x + left, y + top), coverage)

    def _pieces(self, dashes: list[Polyline], width: float) -> Iterator[Mask]:
        """Halve a line until its pieces have small masks, since most of a large one is blank."""
        box = bounds(dashes, width)
        is_large = box.width * box.height * self._scale**2 > _LARGEST_PIECE
        if is_large and len(dashes) > 1:
            middle = len(dashes) // 2
            yield from self._pieces(dashes[:middle], width)
            yield from self._pieces(dashes[middle:], width)
        elif is_large and len(dashes[0]) > 2:
            middle = len(dashes[0]) // 2
            yield from self._pieces([dashes[0][: middle + 1], dashes[0][middle:]], width)
        else:
            yield self._stroke(dashes, width, box)

    def _stroke(self, dashes: list[Polyline], pen_width: float, box: Rectangle) -> Mask:
        width = max(round(pen_width * self._zoom), 1)

        def paint(image: Image.Image, corner: Point) -> None:
            draw = ImageDraw.Draw(image)
            for dash in dashes:
                points = self._magnify(dash, corner)
                draw.line(points, _COVERED, width)
                # These make the ends and corners round. Both ends of a dot are the same.
                for point in set(points):
                    _draw_disc(draw, point, width, _COVERED)

        return self._mask(box, paint)

    def _magnify(self, points: Polyline, corner: Point) -> list[Point]:
        zoom = self._zoom
        left = self._view.left * zoom + corner[0]
        top = self._view.top * zoom + corner[1]
        return [(x * zoom - left, y * zoom - top) for x, y in points]

    def _mask(self, box: Rectangle, paint: _Painter) -> Mask:
        """The mask of what `paint` draws in the visible part of a box."""
        left = max(math.floor((box.left - self._view.left) * self._scale), 0)
        top = max(math.floor((box.top - self._view.top) * self._scale), 0)
        right = min(math.floor((box.right - self._view.left) * self._scale) + 1, self.size[0])
        bottom = min(math.floor((box.bottom - self._view.top) * self._scale) + 1, self.size[1])
        width, height = right - left, bottom - top
        if width <= 0 or height <= 0:
            return Mask((0, 0), Image.new("L", (1, 1)))

        coverage = Image.new("L", (width, height))
        strip_height = min(_STRIP_AREA // width, height)
        for row in range(0, height, strip_height):
            strip = Image.new("L", (width * _MAGNIFICATION, strip_height * _MAGNIFICATION))
            paint(strip, (left * _MAGNIFICATION, (top + row) * _MAGNIFICATION))
            coverage.paste(strip.reduce(_MAGNIFICATION), (0, row))
        return Mask((left, top), coverage)


def without_blanks(mask: Mask) -> Iterator[Mask]:
    """The parts of a mask that cover something. They are quicker to paste than the whole of it."""
    (x, y), coverage = mask
    if coverage.width * coverage.height <= _LARGEST_PIECE:
        yield mask
        return
    for top in range(0, coverage.height, _TILE_SIDE):
        for left in range(0, coverage.width, _TILE_SIDE):
            tile = coverage.crop((left, top, left + _TILE_SIDE, top + _TILE_SIDE))
            if box := tile.getbbox():
                yield Mask((x + left + box[0], y + top + box[1]), tile.crop(box))


def _invert_inside(image: Image.Image, outline: list[Point]) -> None:
    """Add a ring to a polygon. Where it overlaps the other rings, it makes a hole."""
    box = bounds([outline], 1)
    left, top = max(int(box.left), 0), max(int(box.top), 0)
    right, bottom = min(int(box.right) + 1, image.width), min(int(box.bottom) + 1, image.height)
    if left < right and top < bottom:
        part = image.crop((left, top, right, bottom))
        inside = Image.new("L", part.size)
        ImageDraw.Draw(inside).polygon([(x - left, y - top) for x, y in outline], _COVERED)
        image.paste(ImageChops.difference(part, inside), (left, top))


def _draw_disc(draw: ImageDraw.ImageDraw, centre: Point, diameter: float, level: int) -> None:
    x, y = centre
    # Pillow's boxes include their last pixel.
    radius = max(diameter - 1, 0) / 2
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), level)


@lru_cache(maxsize=4096)
def _letters(text: str, size: float, is_bold: bool, anchor: str, reach: int, shift: int) -> Mask:
    """The mask of a text whose anchor is at the origin. The lengths are in magnified pixels."""
    font = pillow_font(size, is_bold)
    box = font.getbbox(text, anchor=anchor, stroke_width=reach)
    left, top, right, bottom = (math.floor(side / _MAGNIFICATION) for side in box)
    width, height = right - left + 2, bottom - top + 1
    image = Image.new("L", (width * _MAGNIFICATION, height * _MAGNIFICATION))
    origin = (shift - left * _MAGNIFICATION, -top * _MAGNIFICATION)
    ImageDraw.Draw(image).text(origin, text, _COVERED, font, anchor, stroke_width=reach)
    return Mask((left, top), image.reduce(_MAGNIFICATION))
