"""Doing one thing to every record in many files, as a stream."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from warroom import loading
from warroom.cli import console
from warroom.cli.inputs import Reading, open_sources
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import DamagedError, UnrecognisedError, WarroomError
from warroom.core.protocols import Record
from warroom.core.sources import Source

_T = TypeVar("_T")
_QUEUED_PER_JOB = 8


class Outcome(NamedTuple, Generic[_T]):
    """`result` is None if the record could not be read."""

    file: str
    line: int | None
    result: _T | None
    diagnostics: Sequence[Diagnostic]


class _Task(NamedTuple):
    source: Source
    is_in_folder: bool


def _attempt(work: Callable[[Record], _T], reading: Reading, task: _Task) -> tuple[Any, ...]:
    source, is_in_folder = task
    # As in the main process: a record is many small objects with no cycles.
    gc.set_threshold(100_000)
    try:
        record = reading.record(source)
    except WarroomError as error:
        return source.file, source.line, is_in_folder, error
    return source.file, source.line, is_in_folder, (work(record), record.diagnostics)


def _in_order(work: Callable[[_Task], _T], tasks: Iterator[_Task], jobs: int) -> Iterator[_T]:
    """Like `map`, on several processes, with few tasks in memory at once."""
    from concurrent.futures import Future, ProcessPoolExecutor

    jobs = min(jobs, os.cpu_count() or 1)
    quiet = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=quiet)
    queue: deque[Future[_T]] = deque()
    try:
        for task in tasks:
            queue.append(pool.submit(work, task))
            if len(queue) > jobs * _QUEUED_PER_JOB:
                yield queue.popleft().result()
        yield from (future.result() for future in queue)
    finally:
        pool.shutdown(cancel_futures=True)


class Batch:
    """The records in files and folders. A file that cannot be used at all is reported here."""

    def __init__(self, paths: Sequence[str], reading: Reading, jobs: int = 1) -> None:
        self.passed_over = self.refused = 0
        self._paths, self._reading, self._jobs = paths, reading, jobs

    def _files(self) -> Iterator[tuple[str | Source, bool]]:
        """Each file, or game of several files, and whether it was found in a folder."""
        for path in dict.fromkeys(self._paths):
            if not os.path.isdir(path):  # noqa: PTH112
                yield path, False
            for folder, folders, names in os.walk(path):
                folders[:] = sorted(name for name in folders if not name.startswith("."))
                files = (os.path.join(folder, n) for n in sorted(names) if n[0] != ".")  # noqa: PTH118
                games = loading.in_parts(folder, names)
                yield from ((game, True) for game in games)
                parts = {part for game in games for part in game.parts}
                yield from ((f, True) for f in files if os.path.isfile(f) and f not in parts)  # noqa: PTH113

    def _tasks(self) -> Iterator[_Task]:
        for name, is_in_folder in self._files():
            if isinstance(name, Source):
                console.status().parts += name.parts
                yield _Task(name, is_in_folder)
                continue
            console.status().inputs += [name, *self._reading.files()]
            try:
                yield from (_Task(source, is_in_folder) for source in open_sources(name))
            except WarroomError as error:
                self._refuse(error)

    def _refuse(self, error: WarroomError) -> None:
        console.report(error.diagnostics)
        console.exit_with_at_least(2)
        self.refused += 1

    def outcomes(
        self, work: Callable[[Record], _T], findings: tuple[type[WarroomError], ...]
    ) -> Iterator[Outcome[_T]]:
        """A file that was named and raises one of `findings` is an outcome, not a refusal."""
        attempt = partial(_attempt, work, self._reading)
        tasks = self._tasks()
        done = _in_order(attempt, tasks, self._jobs) if self._jobs > 1 else map(attempt, tasks)
        last_passed_over = None
        for file, line, is_in_folder, answer in console.counted(done, "record"):
            if not isinstance(answer, WarroomError):
                yield Outcome(file, line, *answer)
            elif is_in_folder and isinstance(answer, UnrecognisedError):
                self.passed_over += file != last_passed_over
                last_passed_over = file
            elif is_in_folder or line or isinstance(answer, findings):
                yield Outcome(file, line, None, answer.diagnostics)
            else:
                self._refuse(answer)

    def results(self, work: Callable[[Record], _T]) -> Iterator[tuple[str, int | None, _T]]:
        """The file, line and result of each sound record, with all faults reported."""
        is_empty = True
        for file, line, result, diagnostics in self.outcomes(work, (DamagedError,)):
            console.report(diagnostics)
            if result is not None:
                is_empty = False
                yield file, line, result
        if is_empty:
            self.require_a_record()
            # All has been said, but raising keeps an output file from being written.
            raise DamagedError if console.status().code == 1 else WarroomError

    def require_a_record(self) -> None:
        """To be called when there was none: fails, unless the reason has been reported."""
        if not console.status().code:
            fault = Diagnostic("WR002", "there is no map or saved game here", file=self._paths[0])
            raise WarroomError(fault)
