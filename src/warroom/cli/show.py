import click

from warroom.cli import console, files, inputs, options
from warroom.core.view import View


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--at", default="end", metavar="WHEN", help="start, end, or a moment: F1903M, 12.")
@options.view
@options.formats("text", "json")
@options.destination(files.MAP_ENDINGS)
@options.game
@options.reading
def show(
    file: str,
    at: str,
    view: View,
    format: str | None,
    to: files.Destination,
    game: str | None,
    reading: inputs.Reading,
) -> None:
    """Draw a position as a map.

    \b
    Example: warroom show game.json --at F1903M -o map.pdf
    """
    kind = to.kind("json", asked=format)
    record = inputs.open_record(file, reading, game)
    with inputs.about(file):
        console.write(files.position_file(record.at(at), record.game, view, kind, to), to.output)
