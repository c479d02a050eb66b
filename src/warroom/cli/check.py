from collections.abc import Iterator
from dataclasses import replace
from operator import methodcaller

import click

from warroom.cli import console, options
from warroom.cli.batch import Batch
from warroom.cli.inputs import Reading
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import BrokenJsonError, DamagedError
from warroom.core.words import count


class _Tally:
    def __init__(self, batch: Batch, strict: bool) -> None:
        self.files: set[str] = set()
        self.records = self.errors = self.warnings = 0
        self._batch, self._strict = batch, strict

    def findings(self) -> Iterator[Diagnostic]:
        outcomes = self._batch.outcomes(methodcaller("check"), (DamagedError, BrokenJsonError))
        for file, _, result, diagnostics in outcomes:
            self.files.add(file)
            self.records += 1
            for found in diagnostics if result is None else result:
                finding = replace(found, severity="error") if self._strict else found
                self.errors += finding.severity == "error"
                self.warnings += finding.severity == "warning"
                console.exit_with_at_least(int(self.errors > 0))
                yield finding
        if not self.records:
            self._batch.require_a_record()

    def __str__(self) -> str:
        checked = count(len(self.files), "file")
        if self.records > len(self.files):
            checked = f"{count(self.records, 'record')} in {checked}"
        line = (
            f"Checked {checked}: {count(self.errors, 'error')}, {count(self.warnings, 'warning')}"
        )
        if self._batch.refused:
            line += f"; {count(self._batch.refused, 'file')} could not be checked"
        if self._batch.passed_over:
            line += f"; passed over {count(self._batch.passed_over, 'file')} with no record"
        return line + "."


@click.command()
@click.argument("paths", type=options.PATH, metavar="PATH...", nargs=-1, required=True)
@options.formats("text", "json")
@click.option("--strict", is_flag=True, help="Count warnings as errors.")
@options.jobs
@options.reading
def check(
    paths: tuple[str, ...], format: str | None, strict: bool, jobs: int, reading: Reading
) -> None:
    """Report what is damaged or impossible in records.

    \b
    Example: warroom check letter.txt games/
    """
    batch = Batch(paths, reading, jobs)
    tally = _Tally(batch, strict)
    if format == "json":
        findings = [finding.as_dict() for finding in tally.findings()]
        counts = {"files": len(tally.files), "errors": tally.errors, "warnings": tally.warnings}
        counts |= {
            "records": tally.records,
            "refused": batch.refused,
            "passed_over": batch.passed_over,
        }
        console.write([console.as_json({**counts, "diagnostics": findings}), "\n"])
    else:
        console.write(f"{finding}\n\n" for finding in tally.findings())
        console.write([f"{tally}\n"])
