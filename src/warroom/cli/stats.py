import sys
from collections.abc import Iterable, Iterator
from itertools import starmap
from operator import methodcaller

import click

from warroom.cli import console, options
from warroom.cli.batch import Batch
from warroom.cli.inputs import Reading
from warroom.core.canvas import Canvas
from warroom.core.protocols import League, Statistics
from warroom.core.tables import Table, csv_stream
from warroom.core.words import count, printable

Result = tuple[str, int | None, Statistics]
Results = Iterable[Result]


def _titled(file: str, line: int | None, statistics: Statistics) -> Canvas:
    canvas = Canvas()
    canvas.add_line(f"{printable(file)}{f', line {line}' if line else ''}")
    canvas.add_line()
    canvas.add(statistics.text)
    return canvas


def _reports(results: Results) -> Iterator[Canvas]:
    """A report for each record, but one league table for all those that make one."""
    held: dict[League, list[Result]] = {}
    for result in results:
        if league := result[2].league:
            held.setdefault(league, []).append(result)
        else:
            yield _titled(*result)
    for league, members in held.items():
        table = league([(file, statistics.entry) for file, _, statistics in members])
        yield from [table.text] if table else starmap(_titled, members)


def _text(results: Results, color: str, output: str | None) -> Iterator[str]:
    gap = ""
    for report in _reports(results):
        yield gap + console.rendered(report, color, output)
        gap = "\n"


def _csv(results: Results) -> Iterator[str]:
    return csv_stream(
        Table(["file", "line", *table.columns], [[file, line, *row] for row in table.rows])
        for file, line, (_, table, *_) in results
    )


def _json(results: Results) -> Iterator[str]:
    opening = '{"records": [\n'
    entries: dict[League, list[tuple[str, object]]] = {}
    for file, line, (_, table, details, entry, league) in results:
        record = {"file": file, "line": line, "rows": table.as_dicts(), **(details or {})}
        yield opening + console.as_json(record)
        opening = ",\n"
        if league:
            entries.setdefault(league, []).append((file, entry))
    tables = filter(None, (league(members) for league, members in entries.items()))
    rows = [row for ranked in tables for row in ranked.table.as_dicts()]
    yield "\n]" + (f', "league": {console.as_json(rows, 1)}' if rows else "") + "}\n"


@click.command()
@click.argument("paths", type=options.PATH, metavar="PATH...", nargs=-1, required=True)
@options.formats("text", "csv", "json")
@options.jobs
@options.output
@options.color
@options.reading
def stats(
    paths: tuple[str, ...],
    format: str | None,
    jobs: int,
    output: str | None,
    color: str,
    reading: Reading,
) -> None:
    """Count each player's holdings over time, and how they played.

    Many records of a game that ranks its players make one league table.

    \b
    Example: warroom stats games/ -o centres.csv
    """
    format = console.format_for(output, format, ("text", "csv", "json"))
    batch = Batch(paths, reading, jobs)
    results = batch.results(methodcaller("_statistics"))
    if format == "text":
        console.write(_text(results, color, output), output)
    else:
        console.write(_csv(results) if format == "csv" else _json(results), output)
    if batch.passed_over:
        print(f"Passed over {count(batch.passed_over, 'file')} with no record.", file=sys.stderr)
