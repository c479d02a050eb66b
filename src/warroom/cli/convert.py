from collections.abc import Iterable

import click

from warroom import formats, loading
from warroom.cli import console, inputs, options
from warroom.cli.batch import Batch
from warroom.core.protocols import Record
from warroom.core.tables import csv_stream


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--to", type=options.choice(*formats.WRITABLE), required=True, help="The format.")
@options.output
@options.game
@options.reading
def convert(
    file: str, to: str, output: str | None, game: str | None, reading: inputs.Reading
) -> None:
    """Write a whole record in another format.

    JSON has a game a line, so a file of many games converts whole. A name that ends in .gz is
    compressed.

    \b
    Example: warroom convert game.json --to csv -o orders.csv
    """
    records: Iterable[Record]
    if game is None and to in (formats.CSV, *formats.JSON_FORMATS):
        records = (record for _, _, record in Batch([file], reading).results(lambda record: record))
    else:
        records = [inputs.open_record(file, reading, game)]
    with inputs.about(file):
        if to == formats.CSV:
            console.write(csv_stream(record._table() for record in records), output)
        else:
            is_whole = game is None and to in formats.JSON_FORMATS and not reading.options
            console.write((loading.written(record, to) for record in records), output, is_whole)
