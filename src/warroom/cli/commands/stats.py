"""`warroom stats`, which counts holdings over time."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import click

from warroom import registry
from warroom.canvas.canvas import Canvas
from warroom.canvas.tables import Table, csv_stream
from warroom.cli import options, output
from warroom.cli.batch import Batch
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions
from warroom.inputs.formats import GameModel
from warroom.interfaces.presenter import League, Statistics
from warroom.text.characters import printable
from warroom.text.words import count

# The file and line of a record, and its figures.
_RecordStatistics: TypeAlias = tuple[str, int | None, Statistics]


def _statistics(game: GameModel) -> Statistics:
    return registry.present(game).statistics()


def _with_title(file: str, line: int | None, statistics: Statistics) -> Canvas:
    title = printable(file)
    if line:
        title += f", line {line}"
    canvas = Canvas()
    canvas.add_line(title)
    canvas.add_line()
    canvas.add(statistics.text)
    return canvas


def _reports(records: Iterable[_RecordStatistics]) -> Iterator[Canvas]:
    """A report for each record, but one league table for all the records that make one."""
    leagues: dict[League, list[_RecordStatistics]] = {}
    for file, line, statistics in records:
        if statistics.league:
            leagues.setdefault(statistics.league, []).append((file, line, statistics))
        else:
            yield _with_title(file, line, statistics)

    for league, members in leagues.items():
        ranking = league([(file, statistics.entry) for file, _, statistics in members])
        if ranking:
            yield ranking.text
        else:
            for file, line, statistics in members:
                yield _with_title(file, line, statistics)


def _as_text(records: Iterable[_RecordStatistics], color: str, path: str | None) -> Iterator[str]:
    separator = ""
    for report in _reports(records):
        yield separator + output.canvas_text(report, color, path)
        separator = "\n"


def _as_tables(records: Iterable[_RecordStatistics]) -> Iterator[Table]:
    for file, line, statistics in records:
        table = statistics.table
        yield Table(["file", "line", *table.columns], [[file, line, *row] for row in table.rows])


def _as_json(records: Iterable[_RecordStatistics]) -> Iterator[str]:
    """One JSON object, written a record at a time."""
    leagues: dict[League, list[tuple[str, object]]] = {}
    before = '{"records": [\n'
    for file, line, statistics in records:
        record = {"file": file, "line": line, "rows": statistics.table.as_dicts()}
        yield before + output.json_text(record | (statistics.details or {}))
        before = ",\n"
        if statistics.league:
            leagues.setdefault(statistics.league, []).append((file, statistics.entry))
    yield "\n]"

    league_rows = []
    for league, entries in leagues.items():
        if ranking := league(entries):
            league_rows += ranking.table.as_dicts()
    if league_rows:
        yield f', "league": {output.json_text(league_rows, depth=1)}'
    yield "}\n"


@click.command(cls=SectionedCommand)
@click.argument("inputs", type=options.PATH, metavar="PATH...", nargs=-1, required=True)
@options.result_format("text", "csv", "json")
@options.jobs
@options.output_paths(".txt .csv .json")
@options.color
@options.reading()
def stats(
    inputs: tuple[str, ...],
    format: str | None,
    jobs: int,
    paths: list[str | None],
    color: str,
    reading: ReadOptions,
) -> None:
    """Count each player's holdings over time, and how they played.

    If the game ranks its players, several records are combined into one league table.

    \b
    Example: warroom stats games/ -o centres.csv
    """
    formats = {path: output.choose_format(path, format, ("text", "csv", "json")) for path in paths}
    batch = Batch(inputs, reading, jobs)
    records: Iterable[_RecordStatistics] = batch.values(_statistics)
    if len(paths) > 1:
        # With one path the records are streamed, but a stream can be used only once.
        records = list(records)

    contents: dict[str | None, output.Chunks] = {}
    for path, file_format in formats.items():
        if file_format == "text":
            contents[path] = _as_text(records, color, path)
        elif file_format == "csv":
            contents[path] = csv_stream(_as_tables(records))
        else:
            contents[path] = _as_json(records)
    output.write_all(contents)
    if batch.skipped:
        print(f"Skipped {count(batch.skipped, 'file')} with no record.", file=sys.stderr)
