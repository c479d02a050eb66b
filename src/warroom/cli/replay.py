import click

from warroom.cli import console, inputs, options


@click.command()
@click.argument("file")
@click.option("--from", "first", default="start", metavar="WHEN", help="The first turn to tell.")
@click.option("--to", "last", default="end", metavar="WHEN", help="The last turn to tell.")
@click.option("--player", metavar="WHO", help="Keep only what this player did.")
@click.option("--messages", is_flag=True, help="Add the players' messages, private ones too.")
@options.output
@options.color
@options.game
@options.reading
def replay(
    file: str,
    first: str,
    last: str,
    player: str | None,
    messages: bool,
    output: str | None,
    color: str,
    game: str | None,
    reading: inputs.Reading,
) -> None:
    """Tell a game in words.

    \b
    Example: warroom replay game.json --from "fall 1902" --player france
    """
    console.format_for(output, None, ["text"])
    record = inputs.open_record(file, reading, game)
    with inputs.about(file):
        moments = range(record._index(first), record._index(last) + 1)
        if not moments:
            raise click.UsageError(f"--from {first} is later than --to {last}.")
        story = record._story(moments, player, messages)
    console.write([console.rendered(story, color, output)], output)
