import sys
from collections.abc import Iterable, Iterator
from operator import methodcaller

import click

from warroom.cli import console, options
from warroom.cli.batch import Batch
from warroom.core.protocols import Statistics
from warroom.core.tables import Table, csv_stream
from warroom.core.words import count, printable

Results = Iterable[tuple[str, int | None, Statistics]]


def _text(results: Results, color: str, output: str | None) -> Iterator[str]:
    gap = ""
    for file, line, statistics in results:
        yield f"{gap}{printable(file)}{f', line {line}' if line else ''}\n\n"
        yield console.rendered(statistics.text, color, output)
        gap = "\n"


def _csv(results: Results) -> Iterator[str]:
    return csv_stream(
        Table(["file", "line", *table.columns], [[file, line, *row] for row in table.rows])
        for file, line, (_, table) in results
    )


def _json(results: Results) -> Iterator[str]:
    opening = '{"records": [\n'
    for file, line, (_, table) in results:
        rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        yield opening + console.as_json({"file": file, "line": line, "rows": rows})
        opening = ",\n"
    yield "\n]}\n"


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@options.formats("text", "csv", "json")
@options.jobs
@options.output
@options.color
@options.read_as
def stats(
    paths: tuple[str, ...],
    format: str | None,
    jobs: int,
    output: str | None,
    color: str,
    read_as: str | None,
) -> None:
    """Count each player's holdings over time.

    For Diplomacy these are the centres and units at the end of each year.

    \b
    Example: warroom stats games/ -o centres.csv
    """
    format = console.format_for(output, format, ("text", "csv", "json"))
    batch = Batch(paths, read_as, jobs)
    results = batch.results(methodcaller("_statistics"))
    if format == "text":
        console.write(_text(results, color, output), output)
    else:
        console.write(_csv(results) if format == "csv" else _json(results), output)
    if batch.passed_over:
        print(f"Passed over {count(batch.passed_over, 'file')} with no record.", file=sys.stderr)
