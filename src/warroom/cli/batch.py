"""Doing one thing to every record in many files and folders, one record at a time."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from warroom import registry
from warroom.cli import console
from warroom.cli.input_files import ReadOptions, open_argument
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, UnrecognisedError, WarroomError
from warroom.inputs import folders
from warroom.inputs.files import collecting_opened_paths
from warroom.inputs.formats import GameModel
from warroom.inputs.source import Source

_T = TypeVar("_T")


class RecordResult(NamedTuple, Generic[_T]):
    """What the work gave for one record. `value` is None if the record could not be read."""

    file: str
    line: int | None
    value: _T | None
    diagnostics: Sequence[Diagnostic]


class _Task(NamedTuple):
    """A record to work on. One that `is_in_folder` was not named by the user.

    `companions` are the other inputs whose names differ from its file's only in the extension.
    """

    source: Source
    is_in_folder: bool
    companions: Sequence[str] = ()


class _Attempt(NamedTuple, Generic[_T]):
    """What a worker sends back. `error` is set if the record could not be read.

    `inputs` are the record's own file, and any others that were opened to read it.
    """

    result: RecordResult[_T]
    is_in_folder: bool
    error: WarroomError | None
    inputs: set[str]


def _attempt(work: Callable[[GameModel], _T], reading: ReadOptions, task: _Task) -> _Attempt[_T]:
    # This may be running in a new process.
    console.collect_garbage_rarely()
    source = task.source
    line = source.line or source.first_line
    with collecting_opened_paths() as inputs:
        inputs.add(source.file)
        try:
            game = reading.read(source)
        except WarroomError as error:
            failure = RecordResult[_T](source.file, line, None, error.diagnostics)
            return _Attempt(failure, task.is_in_folder, error, inputs)
        with_companions = registry.GAMES[game.game].with_companions
        if with_companions and task.companions:
            game = with_companions(game, task.companions)
    result = RecordResult(source.file, line, work(game), game.diagnostics)
    return _Attempt(result, task.is_in_folder, None, inputs)


class Batch:
    """The records in some files and folders.

    `refused` counts the files that could not be used at all, which are reported here. `skipped`
    has the files in folders that hold no record. With `pairs_files`, a record is completed from
    the inputs that have the same name, as a log is from its data file.
    """

    def __init__(
        self, paths: Sequence[str], reading: ReadOptions, jobs: int = 1, pairs_files: bool = False
    ) -> None:
        self.refused = 0
        self.skipped: set[str] = set()
        self._paths = paths
        self._reading = reading
        self._jobs = jobs
        self._files_by_stem = folders.files_by_stem(paths) if pairs_files else {}

    def _tasks(self) -> Iterator[_Task]:
        for path in dict.fromkeys(self._paths):
            if os.path.isdir(path):
                yield from self._folder_tasks(path)
            else:
                yield from self._file_tasks(path, is_in_folder=False)

    def _folder_tasks(self, top: str) -> Iterator[_Task]:
        for entry in folders.walk(top, registry.FORMAT_TABLES):
            if isinstance(entry, WarroomError):
                self._refuse(entry)
            elif isinstance(entry, Source):
                console.current_state().inputs.update(entry.parts)
                yield _Task(entry, is_in_folder=True)
            else:
                yield from self._file_tasks(entry, is_in_folder=True)

    def _file_tasks(self, path: str, is_in_folder: bool) -> Iterator[_Task]:
        companions = [one for one in self._files_by_stem.get(folders.stem(path), []) if one != path]
        try:
            for source in open_argument(path):
                yield _Task(source, is_in_folder, companions)
        except WarroomError as error:
            self._refuse(error)

    def _refuse(self, error: WarroomError) -> None:
        console.report(error.diagnostics)
        console.exit_with_at_least(console.FAILED)
        self.refused += 1

    def _attempts(self, work: Callable[[GameModel], _T]) -> Iterator[_Attempt[_T]]:
        attempt = partial(_attempt, work, self._reading)
        if self._jobs == 1:
            return map(attempt, self._tasks())
        from warroom.cli.parallel import parallel_map

        return parallel_map(attempt, self._tasks(), self._jobs)

    def results(
        self, work: Callable[[GameModel], _T], damage: tuple[type[WarroomError], ...]
    ) -> Iterator[RecordResult[_T]]:
        """Yield a result for each record, whether or not it could be read.

        A file that the user named and that cannot be read is refused, unless its error is one of
        the kinds in `damage`.
        """
        used: set[str] = set()
        attempts = console.with_progress(self._attempts(work), "record")
        for result, is_in_folder, error, inputs in attempts:
            if is_in_folder and isinstance(error, UnrecognisedError):
                self.skipped.add(result.file)
                continue
            used |= inputs
            if error is None or is_in_folder or result.line or isinstance(error, damage):
                yield result
            else:
                self._refuse(error)

        # A skipped file is not an input. It may well be the output of the last run.
        state = console.current_state()
        state.inputs -= self.skipped
        state.inputs |= used

    def values(self, work: Callable[[GameModel], _T]) -> Iterator[tuple[str, int | None, _T]]:
        """Yield the file, line and value for each readable record, and report all diagnostics."""
        has_value = False
        for result in self.results(work, damage=(DamagedError,)):
            console.report(result.diagnostics)
            if result.value is not None:
                has_value = True
                yield result.file, result.line, result.value
        if has_value:
            return
        self.fail_without_records()
        # The reasons have been reported. Raising keeps an output file from being written.
        if console.current_state().exit_status == console.FOUND_ERRORS:
            raise DamagedError
        raise WarroomError

    def fail_without_records(self) -> None:
        """Say that no record was found, unless an error has explained that already."""
        if not console.current_state().exit_status:
            message = "there is no map or saved game here"
            raise WarroomError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=self._paths[0]))
