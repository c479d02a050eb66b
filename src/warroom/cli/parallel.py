"""Spreading work over several processes."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from warroom.cli import signals
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_QUEUED_PER_JOB = 8


def _exit_with_parent() -> None:
    """If the command is killed outright, its workers would wait for more work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker() -> None:
    signals.leave_to_parent()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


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
            signals.hold(True)
            try:
                queue.append(pool.submit(work, task))
            finally:
                signals.hold(False)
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
