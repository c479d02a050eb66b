"""Spreading work over several processes."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_QUEUED_PER_JOB = 8


def _start_worker() -> None:
    # Only the main process answers Ctrl-C, or each worker would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _hold_signals(False)


def _hold_signals(is_held: bool) -> None:
    """Make the signals that end the command wait, or let them through again."""
    if sys.platform != "win32":
        action = signal.SIG_BLOCK if is_held else signal.SIG_UNBLOCK
        signal.pthread_sigmask(action, [signal.SIGINT, signal.SIGTERM])


def parallel_map(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> Iterator[_Result]:
    """Like `map`, on `jobs` processes. Results keep their order, and few tasks are in memory."""
    jobs = min(jobs, os.cpu_count() or 1)
    other_children = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    queue: deque[Future[_Result]] = deque()
    try:
        for task in tasks:
            # A pool that is interrupted while it starts its workers cannot stop them.
            _hold_signals(True)
            try:
                queue.append(pool.submit(work, task))
            finally:
                _hold_signals(False)
            if len(queue) > jobs * _QUEUED_PER_JOB:
                yield queue.popleft().result()
        for future in queue:
            yield future.result()
    except BrokenProcessPool as error:
        message = "a worker process was killed, so not every record was read"
        remedy = "it may have run out of memory: try again with fewer --jobs"
        raise WarroomError(Diagnostic(codes.WORKER_KILLED, message, remedy)) from error
    except BaseException:
        # The command is ending early, so the work in hand is of no use.
        for worker in set(multiprocessing.active_children()) - other_children:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
