"""`warroom convert`, which writes a record in another format."""

from collections.abc import Iterable

import click

from warroom import registry
from warroom.canvas.tables import csv_stream
from warroom.cli import options, output
from warroom.cli.batch import Batch
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game
from warroom.inputs.formats import GameModel
from warroom.writing import CSV, is_json_format, writable_formats, write_game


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
            keeps_everything = False
            may_replace = which is None and is_json_format(to) and not reading.game_options
            if may_replace and file != "-" and any(output.is_input(path, file) for path in paths):
                from warroom.cli.round_trip import holds_everything

                keeps_everything = holds_everything(file, reading, to)
            output.write_copies((write_game(game, to) for game in games), paths, keeps_everything)
