import click

from warroom import formats
from warroom.cli import console, files, inputs, options
from warroom.core.view import View

_WITH_MAPS = ("html", "pdf", "gif")


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--from", "first", default="start", metavar="WHEN", help="The first turn to tell.")
@click.option("--to", "last", default="end", metavar="WHEN", help="The last turn to tell.")
@options.story
@options.destination(".txt .html .pdf .gif .ans .svg .png")
@options.view
@options.game
@options.reading
def replay(
    file: str,
    first: str,
    last: str,
    player: str | None,
    messages: bool,
    to: files.Destination,
    view: View,
    game: str | None,
    reading: inputs.Reading,
) -> None:
    """Tell a game in words, or as a page, a booklet or a GIF.

    \b
    Example: warroom replay game.json --from "fall 1902" --player france
    Example: warroom replay game.json -o game.html
    """
    kind = to.kind("gif")
    if kind not in _WITH_MAPS and view != View():
        raise click.UsageError("A story has no map to style: write a .html, .pdf or .gif with -o.")
    record = inputs.open_record(file, reading, game)
    with inputs.about(file):
        moments = range(record._index(first), record._index(last) + 1)
        if not moments:
            raise click.UsageError(f"--from {first} is later than --to {last}.")
        number = None if player is None else record._player(player)
        if kind in _WITH_MAPS:
            shown = files.replay_of(file, record, moments, view, number, messages)
            console.write(files.replay_file(shown, kind, to.paper), to.output)
            return
        story = record._story(moments, number, messages)
    if kind == "text":
        console.write([console.rendered(story, to.color, to.output)], to.output)
    else:
        title = f"The story of a game of {formats.GAMES[record.game].title}"
        console.write([files.picture(kind, story, title, lambda: story, to.paper, True)], to.output)
