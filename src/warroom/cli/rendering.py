"""Rendering a map or a replay as the kind of file that `-o` names."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import click
from click.core import ParameterSource

from warroom import registry
from warroom.canvas.canvas import Canvas
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.cli import console, output
from warroom.cli.output import Chunks
from warroom.inputs.formats import GameModel
from warroom.interfaces.presenter import Presenter
from warroom.text.picture_metadata import EXCERPT, pack

if TYPE_CHECKING:
    from warroom.canvas.shapes import Drawing
    from warroom.outputs.replay import Replay

_PICTURE_KINDS = ("ans", "svg", "png", "pdf", "html")
MAP_EXTENSIONS = ".txt .json .ans .svg .png .pdf .html"


class Destination(NamedTuple):
    """Where a result goes: the value of one `-o`, with `--color` and `--paper`."""

    path: str | None
    color: str
    paper: str = "a4"

    def kind(self, other_kind: str, asked: str | None = None) -> str:
        """The kind of file to write: `text`, a kind of picture such as `svg`, or `other_kind`.

        `asked` is the value of `--format`, if the command has that option.
        """
        kind = output.choose_format(self.path, None, ("text", other_kind, *_PICTURE_KINDS))
        if asked and kind in _PICTURE_KINDS:
            raise click.UsageError(f"A .{kind} file cannot hold {asked}: leave out --format.")
        return asked or kind


class PictureMetadata(NamedTuple):
    """What a picture holds besides what it shows.

    `description` is for people who cannot see it, and `position` is what warroom reads back.
    """

    title: str
    description: str = ""
    position: str = ""


def choose_kinds(
    destinations: list[Destination], other_kind: str, asked: str | None = None
) -> dict[Destination, str]:
    """The kind of file for each destination. Call this first, to refuse a bad name at once."""
    return {destination: destination.kind(other_kind, asked) for destination in destinations}


def make_replay(
    file: str,
    game: GameModel,
    indexes: range,
    drawing: DrawOptions,
    player: int | None,
    with_messages: bool,
) -> "Replay":
    """A replay of some of the positions in a file."""
    from warroom.outputs.replay import Replay

    # A replay is sent to other people, who should not see the folder that the file is in.
    name = "" if file == "-" else os.path.basename(os.path.abspath(file))
    return Replay(
        registry.present(game),
        indexes,
        drawing,
        title=registry.GAMES[game.game].title,
        file_name=name,
        player=player,
        with_messages=with_messages,
    )


def options_for(kind: str, drawing: DrawOptions) -> DrawOptions:
    """The drawing options for one kind of file. A page opens on the atlas by default."""
    source = click.get_current_context().get_parameter_source("style")
    if kind == "html" and source == ParameterSource.DEFAULT:
        return replace(drawing, style=ATLAS)
    return drawing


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

        return render_ans(sheet.rows)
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
    listing = presenter.draw(index, replace(drawing, style="list", layer=None))
    if drawing.around is not None:
        # Whoever is sent an excerpt must not be able to get the rest of the map out of it.
        return PictureMetadata(title, as_one_line(listing), EXCERPT)
    position = pack(presenter.shown_dict(index, drawing))
    return PictureMetadata(title, as_one_line(listing), position)


def as_one_line(canvas: Canvas) -> str:
    """The words on a canvas, for the description of a picture."""
    return " ".join(str(canvas).split())


def _refuse_drawing_options(drawing: DrawOptions) -> None:
    """JSON cannot follow the options that choose what a map shows."""
    if drawing.around is not None:
        raise click.UsageError("JSON holds the whole position: leave out --around.")
    if drawing.player is not None:
        raise click.UsageError("JSON holds the whole position: leave out --player.")
    if drawing.with_orders:
        raise click.UsageError(
            "JSON holds only the position: leave out --orders, or use warroom convert --to json."
        )


def render_position(
    game: GameModel, index: int, drawing: DrawOptions, kind: str, destination: Destination
) -> str | bytes:
    """Render one position as `text`, `json`, `html` or a picture."""
    presenter = registry.present(game)
    title = registry.GAMES[game.game].title
    drawing = options_for(kind, drawing)
    if kind == "json":
        _refuse_drawing_options(drawing)
        return output.json_text(presenter.as_dict(index)) + "\n"
    if kind == "text":
        canvas = presenter.draw(index, drawing)
        return output.canvas_text(canvas, destination.color, destination.path)
    if kind == "html":
        from warroom.outputs.page.document import render_page
        from warroom.outputs.replay import SinglePosition

        return render_page(SinglePosition(presenter, index, drawing, title))

    if drawing.style == ATLAS and kind != "ans":
        shapes = presenter.draw_shapes(index, drawing)
        metadata = _position_metadata(presenter, index, drawing, title, kind)
        return _render_shapes(kind, shapes, metadata, destination.paper)
    canvas = presenter.draw(index, drawing)
    metadata = _position_metadata(presenter, index, drawing, title, kind)
    return render_picture(kind, canvas, metadata, destination.paper, drawing.style == "list")


def write_position(
    game: GameModel, index: int, drawing: DrawOptions, kinds: dict[Destination, str]
) -> None:
    """Write one position to each destination."""
    contents = {
        destination.path: [render_position(game, index, drawing, kind, destination)]
        for destination, kind in kinds.items()
    }
    output.write_all(contents)


def render_replay(replay: "Replay", kind: str, paper: str) -> Chunks:
    """Render a replay as `html`, `pdf` or `gif`."""
    if kind == "html":
        from warroom.outputs.page.document import render_page

        return [render_page(replay)]
    if kind == "pdf":
        from warroom.outputs.pdf.booklet import render_booklet

        return [render_booklet(replay, paper)]
    if replay.options.style == ATLAS:
        from warroom.outputs.shapes import gif

        return gif.render_gif(lambda: console.with_progress(replay.drawings(), "frame"))
    from warroom.outputs.gif import render_gif

    options = replay.options_with_marks
    return render_gif(lambda: console.with_progress(replay.frames(options), "frame"))
