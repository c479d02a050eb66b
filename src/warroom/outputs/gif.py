"""Rendering the frames of a replay as an animated GIF."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from warroom.outputs.raster import Rasterizer
from warroom.outputs.replay import Frame

# At these sizes a cell is a whole number of pixels wide. The smaller one is for huge maps.
_FONT_SIZES = (15, 10)
_FRAME_MILLISECONDS = 1200
_LAST_FRAME_MILLISECONDS = 4000
_LOOP_FOREVER = 0
END_OF_FILE = b";"


class _Measurements(NamedTuple):
    """The number of frames, and the columns and rows that are enough for any of them."""

    frame_count: int
    columns: int
    legend_rows: int
    rows_below_legend: int


def render_gif(make_frames: Callable[[], Iterable[Frame]]) -> Iterator[bytes]:
    """Render frames as the pieces of a GIF file, with an outline around each changed place.

    `make_frames` is called twice, once to measure the frames and once to draw them, so that a long
    game never has to be held in memory.
    """
    measured = _measure(make_frames())
    rows = measured.legend_rows + measured.rows_below_legend
    rasterizer = Rasterizer(measured.columns, rows, _FONT_SIZES)

    previous_image = None
    for number, frame in enumerate(make_frames(), 1):
        image = rasterizer.draw(frame.sheet.pad_legend(measured.legend_rows), frame.changed)
        if previous_image is None:
            yield from gif_header(rasterizer.with_palette(image))

        # To keep the file small, a frame holds only the part that differs from the one before.
        left, top, right, bottom = _changed_rectangle(previous_image, image)
        part = rasterizer.with_palette(image.crop((left, top, right, bottom)))
        duration = frame_duration(number, measured.frame_count)
        # Each frame has its own palette, because a later one may use more styles than the first.
        yield from GifImagePlugin.getdata(
            part, (left, top), duration=duration, include_color_table=True
        )
        previous_image = image
    yield END_OF_FILE


def _measure(frames: Iterable[Frame]) -> _Measurements:
    frame_count = columns = legend_rows = rows_below_legend = 0
    for frame in frames:
        sheet = frame.sheet
        frame_count += 1
        columns = max(columns, sheet.width)
        legend_rows = max(legend_rows, sheet.legend_height)
        rows_below_legend = max(rows_below_legend, sheet.height - sheet.legend_height)
    return _Measurements(frame_count, columns, legend_rows, rows_below_legend)


def frame_duration(number: int, frame_count: int) -> int:
    """The milliseconds for which a frame is shown. Frames are numbered from 1."""
    return _LAST_FRAME_MILLISECONDS if number == frame_count else _FRAME_MILLISECONDS


def gif_header(first_image: Image.Image) -> list[bytes]:
    """The beginning of an animation that repeats for ever."""
    header, _used_colours = GifImagePlugin.getheader(first_image, info={"loop": _LOOP_FOREVER})
    return header


def _changed_rectangle(before: Image.Image | None, after: Image.Image) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the smallest rectangle that holds every changed pixel."""
    if before is None:
        return 0, 0, after.width, after.height
    rectangle = ImageChops.difference(before, after).getbbox()
    if rectangle is None:
        # Nothing changed, but a frame needs at least one pixel.
        return 0, 0, 1, 1
    return rectangle
