"""`warroom convert`, which writes a record in another format."""

from collections.abc import Iterable

import click

from warroom import registry
from warroom.canvas.tables import csv_stream
from warroom.cli import options, output
from warroom.cli.batch import Batch
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game
from warroom.cli.overwriting import is_same_file
from warroom.inputs.formats import GameModel
from warroom.writing import CSV, is_json_format, writable_formats, write_game


def _replaceable(file: str, paths: list[str | None], reading: ReadOptions, to: str) -> list[str]:
    """The outputs that are the input itself, if its conversion holds all of it."""
    same = [path for path in paths if path and is_same_file(path, file)]
    if not same or not is_json_format(to):
        return []
    from warroom.cli.round_trip import survives_conversion

    return same if survives_conversion(same[0], reading, to) else []


@click.command(cls=SectionedCommand)
@click.argument("file", type=options.PATH)
@click.option(
    "--to", type=options.Choice(*writable_formats()), required=True, help="The format to write."
)
@options.output_paths()
@options.which_game
@options.reading()
def convert(
    file: str, to: str, paths: list[str | None], which: str | None, reading: ReadOptions
) -> None:
    """Write a whole record in another format.

    JSON is written one game a line, so every game in a file is converted. An output whose name
    ends in .gz is compressed.

    \b
    Example: warroom convert game.json --to csv -o orders.csv
    """
    games: Iterable[GameModel]
    holds_many_games = to == CSV or is_json_format(to)
    if which is None and holds_many_games:
        games = (game for _, _, game in Batch([file], reading).values(lambda game: game))
    else:
        games = [open_game(file, reading, which)]

    with errors_about(file):
        if to == CSV:
            output.write_copies(csv_stream(registry.present(game).table() for game in games), paths)
        else:
            replaceable = _replaceable(file, paths, reading, to) if which is None else []
            output.write_copies((write_game(game, to) for game in games), paths, replaceable)
