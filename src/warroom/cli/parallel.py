"""Spreading work over several processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_QUEUED_PER_JOB = 8


def parallel_map(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> Iterator[_Result]:
    """Like `map`, on `jobs` processes. Results keep their order, and few tasks are in memory."""
    jobs = min(jobs, os.cpu_count() or 1)
    # Only the main process answers Ctrl-C, or each worker would print a traceback.
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore_interrupts)
    queue: deque[Future[_Result]] = deque()
    try:
        for task in tasks:
            queue.append(pool.submit(work, task))
            if len(queue) > jobs * _QUEUED_PER_JOB:
                yield queue.popleft().result()
        for future in queue:
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
