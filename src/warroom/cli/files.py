"""Writing a map or a replay as the kind of file that its name stands for."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import click

from warroom import formats
from warroom.cli import console
from warroom.core.canvas import Canvas
from warroom.core.protocols import Position, Record
from warroom.core.view import View

if TYPE_CHECKING:
    from warroom.outputs.replay import Replay

PICTURES = ("ans", "svg", "png", "pdf", "html")
MAP_ENDINGS = ".txt .json .ans .svg .png .pdf .html"


class Destination(NamedTuple):
    output: str | None
    color: str
    paper: str = "a4"

    def kind(self, *others: str, asked: str | None = None) -> str:
        """Text, a picture, or one of the `others`."""
        ending = console.format_for(self.output, None, ("text", *others, *PICTURES))
        if asked and ending in PICTURES:
            raise click.UsageError(f"A .{ending} file cannot hold {asked}: leave out --format.")
        return asked or ending


def replay_of(
    file: str, record: Record, moments: range, view: View, player: int | None, messages: bool
) -> "Replay":
    from warroom.outputs.replay import Replay

    # Where the file was kept is nobody's business who is sent the page.
    name = "" if file == "-" else os.path.basename(os.path.abspath(file))  # noqa: PTH100, PTH119
    return Replay(formats.GAMES[record.game].title, name, record, moments, view, player, messages)


def picture(
    kind: str,
    canvas: Canvas,
    title: str,
    describe: Callable[[], Canvas],
    paper: str,
    is_prose: bool,
) -> str | bytes:
    from warroom.outputs.sheet import Sheet

    sheet = Sheet.of(canvas)
    if kind == "pdf":
        from warroom.outputs.pdf import pdf

        return pdf(sheet, title, paper, is_prose)
    sheet = sheet.wrapped() if is_prose else sheet
    if kind == "ans":
        from warroom.outputs.ansi import for_bbs

        return for_bbs(sheet.rows)
    words = " ".join(str(describe()).split())
    if kind == "svg":
        from warroom.outputs.svg import svg

        return svg(sheet, title, words)
    from warroom.outputs.raster import png

    return png(sheet, title, words)


def position_file(
    position: Position, game: str, view: View, kind: str, to: Destination
) -> Iterable[str | bytes]:
    title = formats.GAMES[game].title
    if kind == "json":
        if view.around is not None:
            raise click.UsageError("JSON holds the whole position: leave out --around.")
        return [console.as_json(position.as_dict()) + "\n"]
    if kind == "text":
        return [console.rendered(position._canvas(view), to.color, to.output)]
    if kind == "html":
        from warroom.outputs.page import page
        from warroom.outputs.replay import Alone, Replay

        return [page(Replay(title, "", Alone(position), range(1), view))]
    words = partial(position._canvas, View("list", view.around))
    title = f"{title}: {position._caption()}"
    return [picture(kind, position._canvas(view), title, words, to.paper, view.style == "list")]


def replay_file(replay: "Replay", kind: str, paper: str) -> Iterable[str | bytes]:
    if kind == "html":
        from warroom.outputs.page import page

        return [page(replay)]
    if kind == "pdf":
        from warroom.outputs.pdf import booklet

        return [booklet(replay, paper)]
    from warroom.outputs.raster import gif

    return gif(lambda: console.counted(replay.frames(replay.view), "frame"))
