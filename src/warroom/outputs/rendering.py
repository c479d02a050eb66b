"""Rendering a position, some prose or a replay as one kind of file.

Each renderer is slow to import, so it is imported only when it is used.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.interfaces.presenter import Presenter
from warroom.text.picture_metadata import EXCERPT, pack

if TYPE_CHECKING:
    from warroom.canvas.shapes import Drawing
    from warroom.outputs.replay import Progress, Replay


class PictureMetadata(NamedTuple):
    """What a picture holds besides what it shows.

    `description` is for people who cannot see it, and `position` is what warroom reads back.
    """

    title: str
    description: str = ""
    position: str = ""


def render_picture(
    kind: str, canvas: Canvas, metadata: PictureMetadata, paper: str, is_prose: bool
) -> str | bytes:
    """Render a canvas as `pdf`, `ans`, `svg` or `png`. Prose is wrapped; a map is not."""
    from warroom.outputs.sheet import Sheet
    from warroom.outputs.wrapping import wrap_prose

    sheet = Sheet.from_canvas(canvas)
    if kind == "pdf":
        from warroom.outputs.pdf.pages import render_pdf

        return render_pdf(sheet, metadata.title, paper, is_prose)
    if is_prose:
        sheet = wrap_prose(sheet)
    if kind == "ans":
        from warroom.outputs.ansi import render_ans

        return render_ans(sheet.rows, sheet.picture)
    if kind == "svg":
        from warroom.outputs.svg import render_svg

        return render_svg(sheet, *metadata)
    from warroom.outputs.png import render_png

    return render_png(sheet, *metadata)


def _render_shapes(
    kind: str, shapes: "Drawing", metadata: PictureMetadata, paper: str
) -> str | bytes:
    if kind == "pdf":
        from warroom.outputs.pdf.atlas_pages import render_pdf

        return render_pdf(shapes, metadata.title, paper)
    if kind == "svg":
        from warroom.outputs.shapes.svg import render_svg

        return render_svg(shapes, *metadata)
    from warroom.outputs.shapes.png import render_png

    return render_png(shapes, *metadata)


def _position_metadata(
    presenter: Presenter, index: int, drawing: DrawOptions, game_title: str, kind: str
) -> PictureMetadata:
    title = f"{game_title}: {presenter.caption(index)}"
    if kind not in ("svg", "png"):
        return PictureMetadata(title)
    # The description has the orders that the picture has, and not those that could be given.
    in_words = replace(drawing, style="list", layer=None, lists_orders=drawing.with_orders)
    listing = presenter.draw(index, in_words)
    if drawing.around is not None:
        # Whoever is sent an excerpt must not be able to get the rest of the map out of it.
        return PictureMetadata(title, as_one_line(listing), EXCERPT)
    position = pack(presenter.shown_dict(index, drawing))
    return PictureMetadata(title, as_one_line(listing), position)


def as_one_line(canvas: Canvas) -> str:
    """The words on a canvas, for the description of a picture."""
    return " ".join(str(canvas).split())


def render_map(
    presenter: Presenter, index: int, drawing: DrawOptions, game_title: str, kind: str, paper: str
) -> str | bytes:
    """Render one position as `html`, `pdf`, `ans`, `svg` or `png`."""
    if kind == "html":
        from warroom.outputs.page.document import render_page
        from warroom.outputs.replay import SinglePosition

        return render_page(SinglePosition(presenter, index, drawing, game_title))

    if drawing.style == ATLAS and kind != "ans":
        shapes = presenter.draw_shapes(index, drawing)
        metadata = _position_metadata(presenter, index, drawing, game_title, kind)
        return _render_shapes(kind, shapes, metadata, paper)
    canvas = presenter.draw(index, replace(drawing, in_cp437=kind == "ans"))
    metadata = _position_metadata(presenter, index, drawing, game_title, kind)
    return render_picture(kind, canvas, metadata, paper, drawing.style == "list")


def render_still_gif(presenter: Presenter, index: int, drawing: DrawOptions) -> Iterable[bytes]:
    """Render one position as the pieces of a GIF with one frame."""
    if drawing.style == ATLAS:
        from warroom.outputs.shapes import gif

        shapes = presenter.draw_shapes(index, drawing)
        return gif.render_gif(lambda: [shapes])
    from warroom.outputs.gif import render_gif
    from warroom.outputs.replay import Frame
    from warroom.outputs.sheet import Sheet

    frame = Frame(Sheet.from_canvas(presenter.draw(index, drawing)), changed=[])
    return render_gif(lambda: [frame])


def render_replay(
    replay: "Replay", kind: str, paper: str, progress: "Progress" = iter
) -> Iterable[str | bytes]:
    """Render a replay as the pieces of an `html`, `pdf` or `gif` file."""
    if kind == "html":
        from warroom.outputs.page.document import render_page

        return [render_page(replay, progress)]
    if kind == "pdf":
        from warroom.outputs.pdf.booklet import render_booklet

        return [render_booklet(replay, paper, progress)]
    if replay.options.style == ATLAS:
        from warroom.outputs.shapes import gif

        return gif.render_gif(lambda: progress(replay.drawings()))
    from warroom.outputs.gif import render_gif

    return render_gif(lambda: progress(replay.frames(replay.options_with_marks)))
