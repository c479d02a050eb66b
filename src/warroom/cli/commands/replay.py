"""`warroom replay`, which tells a game in words, or as a page, a booklet or a GIF."""

import click

from warroom import registry
from warroom.canvas.options import DrawOptions
from warroom.cli import options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game
from warroom.cli.rendering import Destination, make_replay, render_picture, render_replay

_KINDS_WITH_MAPS = ("html", "pdf", "gif")


@click.command(cls=SectionedCommand)
@click.argument("file", type=options.PATH)
@click.option("--from", "first", default="start", metavar="WHEN", help="The first turn to include.")
@click.option("--to", "last", default="end", metavar="WHEN", help="The last turn to include.")
@options.story
@options.destination(".txt .html .pdf .gif .ans .svg .png")
@options.drawing
@options.which_game
@options.reading()
def replay(
    file: str,
    first: str,
    last: str,
    player: str | None,
    messages: bool,
    destination: Destination,
    drawing: DrawOptions,
    which: str | None,
    reading: ReadOptions,
) -> None:
    """Replay a game in words, or as a page, a booklet or a GIF.

    \b
    Example: warroom replay game.json --from "fall 1902" --player france
    Example: warroom replay game.json -o game.html
    """
    kind = destination.kind("gif")
    if kind not in _KINDS_WITH_MAPS and drawing != DrawOptions():
        raise click.UsageError("A story has no map to style: write a .html, .pdf or .gif with -o.")
    game = open_game(file, reading, which)
    presenter = registry.present(game)

    with errors_about(file):
        indexes = range(presenter.find_position(first), presenter.find_position(last) + 1)
        if not indexes:
            raise click.UsageError(f"--from {first} is later than --to {last}.")
        number = None if player is None else presenter.find_player(player)
        if kind in _KINDS_WITH_MAPS:
            with_maps = make_replay(file, game, indexes, drawing, number, messages)
            output.write(render_replay(with_maps, kind, destination.paper), destination.path)
            return
        story = presenter.story(indexes, number, messages)

    content: str | bytes
    if kind == "text":
        content = output.canvas_text(story, destination.color, destination.path)
    else:
        title = f"The story of a game of {registry.GAMES[game.game].title}"
        content = render_picture(kind, story, title, lambda: story, destination.paper, True)
    output.write([content], destination.path)
