"""Rendering a map or a replay as the kind of file that `-o` names."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import click

from warroom import registry
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.cli import console, output
from warroom.inputs.formats import GameModel

if TYPE_CHECKING:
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
    if kind == "html" and not console.is_given("style"):
        return replace(drawing, style=ATLAS)
    return drawing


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
    from warroom.outputs.rendering import render_map

    return render_map(presenter, index, drawing, title, kind, destination.paper)


def write_position(
    game: GameModel, index: int, drawing: DrawOptions, kinds: dict[Destination, str]
) -> None:
    """Write one position to each destination."""
    contents = {
        destination.path: [render_position(game, index, drawing, kind, destination)]
        for destination, kind in kinds.items()
    }
    output.write_all(contents)
