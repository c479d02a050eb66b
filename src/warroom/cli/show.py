import click

from warroom.cli import console, inputs, options
from warroom.core.protocols import Position
from warroom.core.view import View


def write_position(
    position: Position, view: View, format: str | None, output: str | None, color: str
) -> None:
    if console.format_for(output, format, ("text", "json")) == "text":
        text = console.rendered(position._canvas(view), color, output)
    elif view.around is None:
        text = console.as_json(position.as_dict()) + "\n"
    else:
        raise click.UsageError("JSON holds the whole position: leave out --around.")
    console.write([text], output)


@click.command()
@click.argument("file")
@click.option("--at", default="end", metavar="WHEN", help="start, end, or a moment: F1903M, 12.")
@options.view
@options.formats("text", "json")
@options.output
@options.color
@options.game
@options.reading
def show(
    file: str,
    at: str,
    view: View,
    format: str | None,
    output: str | None,
    color: str,
    game: str | None,
    reading: inputs.Reading,
) -> None:
    """Draw a position as a map.

    \b
    Example: warroom show game.json --at F1903M -o map.txt
    """
    record = inputs.open_record(file, reading, game)
    with inputs.about(file):
        write_position(record.at(at), view, format, output, color)
