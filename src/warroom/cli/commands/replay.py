"""`warroom replay`, which tells a game in words, or as a page, a booklet or a GIF."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from warroom import registry
from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.cli import console, options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game
from warroom.cli.rendering import Destination, choose_kinds, make_replay, options_for
from warroom.outputs.rendering import PictureMetadata, as_one_line, render_picture, render_replay
from warroom.writing import REPLAY_FORMATS


def _progress(kind: str, total: int) -> Callable[[Iterable[Any]], Iterable[Any]]:
    """Show how far a page, a booklet or a GIF has come. Each makes several passes."""
    line = console.current_state().progress
    passes = itertools.count(1)

    def show(items: Iterable[Any]) -> Iterator[Any]:
        text = f"{kind.upper()}, pass {next(passes)}"
        for number, item in enumerate(items, 1):
            line.update(f"{text}: position {number} of {total}", number / total)
            yield item

    return show


def _render_story(
    story: Canvas, game_title: str, kind: str, destination: Destination
) -> str | bytes:
    if kind == "text":
        return output.canvas_text(story, destination.color, destination.path)
    metadata = PictureMetadata(f"The story of a game of {game_title}", as_one_line(story))
    return render_picture(kind, story, metadata, destination.paper, is_prose=True)


@click.command(cls=SectionedCommand)
@click.argument("file", type=options.PATH)
@click.option("--from", "first", default="start", metavar="WHEN", help="The first turn to include.")
@click.option("--to", "last", default="end", metavar="WHEN", help="The last turn to include.")
@options.story
@options.destinations(".txt .html .pdf .gif .ans .svg .png")
@options.drawing
@options.which_game
@options.reading()
def replay(
    file: str,
    first: str,
    last: str,
    player: str | None,
    messages: bool,
    destinations: list[Destination],
    drawing: DrawOptions,
    which: str | None,
    reading: ReadOptions,
) -> None:
    """Replay a game in words, or as a page, a booklet or a GIF.

    \b
    Example: warroom replay game.json --from "fall 1902" --player france
    Example: warroom replay game.json -o game.html
    """
    kinds = choose_kinds(destinations, "gif")
    has_maps = any(kind in REPLAY_FORMATS for kind in kinds.values())
    if not has_maps and drawing != DrawOptions():
        raise click.UsageError("A story has no map to style: write a .html, .pdf or .gif with -o.")
    game = open_game(file, reading, which)
    presenter = registry.present(game)

    with errors_about(file):
        indexes = range(presenter.find_position(first), presenter.find_position(last) + 1)
        if not indexes:
            raise click.UsageError(f"--from {first} is later than --to {last}.")
        number = None if player is None else presenter.find_player(player)

        contents: dict[str | None, output.Chunks] = {}
        for destination, kind in kinds.items():
            if kind in REPLAY_FORMATS:
                chosen = options_for(kind, drawing)
                with_maps = make_replay(file, game, indexes, chosen, number, messages)
                progress = _progress(kind, len(indexes))
                chunks = render_replay(with_maps, kind, destination.paper, progress)
            else:
                story = presenter.story(indexes, number, messages)
                chunks = [_render_story(story, registry.GAMES[game.game].title, kind, destination)]
            contents[destination.path] = chunks
        output.write_all(contents)
