"""`warroom check`, which reports what is wrong with records."""

from collections.abc import Iterator
from dataclasses import replace

import click

from warroom import registry
from warroom.cli import console, options, output
from warroom.cli.batch import Batch
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import BrokenJsonError, DamagedError
from warroom.inputs.formats import GameModel
from warroom.text.words import count


def _check_game(game: GameModel) -> tuple[Diagnostic, ...]:
    return registry.present(game).check()


class _Checker:
    """Checks the records of a batch, and counts what it finds on the way."""

    def __init__(self, batch: Batch, strict: bool) -> None:
        self.files: set[str] = set()
        self.records = 0
        self.errors = 0
        self.warnings = 0
        self._batch = batch
        self._strict = strict

    def diagnostics(self) -> Iterator[Diagnostic]:
        for result in self._batch.results(_check_game, damage=(DamagedError, BrokenJsonError)):
            self.files.add(result.file)
            self.records += 1
            found = result.diagnostics if result.value is None else result.value
            for diagnostic in found:
                yield self._count(diagnostic)
        if self.records == 0:
            self._batch.fail_without_records()

    def _count(self, diagnostic: Diagnostic) -> Diagnostic:
        if self._strict:
            diagnostic = replace(diagnostic, severity="error")
        if diagnostic.severity == "error":
            self.errors += 1
            console.exit_with_at_least(console.FOUND_ERRORS)
        else:
            self.warnings += 1
        return diagnostic

    def summary(self) -> str:
        checked = count(len(self.files), "file")
        if self.records > len(self.files):
            checked = f"{count(self.records, 'record')} in {checked}"
        found = f"{count(self.errors, 'error')}, {count(self.warnings, 'warning')}"
        line = f"Checked {checked}: {found}"
        if self._batch.refused:
            line += f"; {count(self._batch.refused, 'file')} could not be checked"
        if self._batch.skipped:
            line += f"; skipped {count(len(self._batch.skipped), 'file')} with no record"
        return line + "."


def _print_report(checker: _Checker) -> None:
    diagnostics = checker.diagnostics()
    try:
        output.write(f"{diagnostic}\n\n" for diagnostic in diagnostics)
    except BrokenPipeError:
        # A reader such as `head` has stopped, but the exit status must still tell of an error.
        while not checker.errors and next(diagnostics, None):
            pass
        raise
    output.write([checker.summary(), "\n"])


@click.command(cls=SectionedCommand)
@click.argument("paths", type=options.PATH, metavar="PATH...", nargs=-1, required=True)
@options.result_format("text", "json")
@click.option("--strict", is_flag=True, help="Count warnings as errors.")
@options.jobs
@options.reading()
def check(
    paths: tuple[str, ...], format: str | None, strict: bool, jobs: int, reading: ReadOptions
) -> None:
    """Report what is damaged or impossible in records.

    \b
    Example: warroom check letter.txt games/
    """
    batch = Batch(paths, reading, jobs)
    checker = _Checker(batch, strict)
    if format == "json":
        diagnostics = [diagnostic.as_dict() for diagnostic in checker.diagnostics()]
        report = {
            "files": len(checker.files),
            "errors": checker.errors,
            "warnings": checker.warnings,
            "records": checker.records,
            "refused": batch.refused,
            "passed_over": len(batch.skipped),
            "diagnostics": diagnostics,
        }
        output.write([output.json_text(report), "\n"])
    else:
        _print_report(checker)
