"""`warroom stats`, which counts holdings over time, or scores games."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import click

from warroom import registry
from warroom.canvas.canvas import Canvas
from warroom.canvas.tables import Table, csv_stream
from warroom.cli import console, options, output, score_tables
from warroom.cli.batch import Batch
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.inputs.formats import GameModel
from warroom.interfaces.presenter import League, Scorecard, Statistics
from warroom.text.characters import printable
from warroom.text.words import count

# The file and line of a record, and its figures.
_RecordStatistics: TypeAlias = tuple[str, int | None, Statistics]
# The format of each output, and then its text. The key None is the standard output.
_Formats: TypeAlias = Mapping[str | None, str]
_Contents: TypeAlias = dict[str | None, output.Chunks]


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
        ranking = league([statistics.entry for _, _, statistics in members])
        if ranking:
            yield ranking.text
            continue
        included = {one.companion for file, _, one in members if one.companion != file}
        for file, line, statistics in members:
            if file not in included:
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
    leagues: dict[League, list[object]] = {}
    before = '{"records": [\n'
    for file, line, statistics in records:
        record = {"file": file, "line": line, "rows": statistics.table.as_dicts()}
        yield before + output.json_text(record | (statistics.details or {}))
        before = ",\n"
        if statistics.league:
            leagues.setdefault(statistics.league, []).append(statistics.entry)
    yield "\n]"

    league_rows = []
    for league, entries in leagues.items():
        if ranking := league(entries):
            league_rows += ranking.table.as_dicts()
    if league_rows:
        yield f', "league": {output.json_text(league_rows, depth=1)}'
    yield "}\n"


def _scorecard(system: str, game: GameModel) -> tuple[Scorecard | None]:
    # To a batch, a plain None would mean that the record could not be read.
    return (registry.present(game).scorecard(system),)


def _scored_games(batch: Batch, system: str) -> list[score_tables.ScoredGame]:
    games = []
    problems = []
    for file, line, (card,) in batch.values(partial(_scorecard, system)):
        if card:
            games.append(score_tables.ScoredGame(file, line, card))
        else:
            message = "this is not a game of Diplomacy, so it is not scored"
            remedy = "for its figures, leave out --score"
            problems.append(Diagnostic(codes.INVALID_REQUEST, message, remedy, file=file))
    if not games:
        raise WarroomError(*problems)
    console.report(replace(problem, severity="warning") for problem in problems)
    return games


def _score_contents(batch: Batch, formats: _Formats, system: str, color: str) -> _Contents:
    games = _scored_games(batch, system)
    contents: _Contents = {}
    for path, file_format in formats.items():
        if file_format == "text":
            contents[path] = [output.canvas_text(score_tables.as_text(games, system), color, path)]
        elif file_format == "csv":
            contents[path] = csv_stream([score_tables.as_table(games)])
        else:
            contents[path] = [output.json_text(score_tables.as_json(games, system)), "\n"]
    return contents


def _statistics_contents(batch: Batch, formats: _Formats, color: str) -> _Contents:
    records: Iterable[_RecordStatistics] = batch.values(_statistics)
    if len(formats) > 1:
        # With one path the records are streamed, but a stream can be used only once.
        records = list(records)

    contents: _Contents = {}
    for path, file_format in formats.items():
        if file_format == "text":
            contents[path] = _as_text(records, color, path)
        elif file_format == "csv":
            contents[path] = csv_stream(_as_tables(records))
        else:
            contents[path] = _as_json(records)
    return contents


@click.command(cls=SectionedCommand)
@click.argument("inputs", type=options.PATH, metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--score",
    "system",
    type=options.Choice("sum-of-squares", "draw-size"),
    help="Score games of Diplomacy out of 100, and add up the scores of several.",
)
@options.result_format("text", "csv", "json")
@options.jobs
@options.output_paths(".txt .csv .json")
@options.color
@options.reading()
def stats(
    inputs: tuple[str, ...],
    system: str | None,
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
    batch = Batch(inputs, reading, jobs, pairs_files=True)
    if system:
        output.write_all(_score_contents(batch, formats, system, color))
    else:
        output.write_all(_statistics_contents(batch, formats, color))
    if batch.skipped:
        console.note(f"Skipped {count(len(batch.skipped), 'file')} with no record.")
