"""What the benchmarks share: their options, and ways to time a function or a process.

Times are processor time. Unlike the time on the clock, other work on the machine hardly moves it.
"""

import argparse
import compileall
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import warroom

PACKAGE = Path(warroom.__file__).parent
WARROOM = shutil.which("warroom", path=Path(sys.executable).parent) or "warroom"
DEMO_GAME = PACKAGE / "diplomacy/samples/diplomacy-game.json"
# Other people's records, which may be beside the checkout.
REAL_DATA = Path(__file__).resolve().parents[2] / "shared/data"
MACHINE = f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"

MIB = 2**20
# The bytes in the system's unit of peak memory.
_MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024
# A process inherits its parent's peak memory, so a command is started by this small program.
_LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
process = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(process, 0)
print([os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss])
"""


class Usage(NamedTuple):
    """How a process ended, and what it used."""

    status: int
    seconds: float
    peak_bytes: int


def argument_parser(description: str, runs: int | None = None) -> argparse.ArgumentParser:
    """A parser for a script's options. It has `--runs` if that is given a default."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    if runs is not None:
        parser.add_argument("--runs", type=int, default=runs)
    return parser


@cache
def write_bytecode() -> None:
    """An installed package has its bytecode, as the peer does; a checkout may not."""
    compileall.compile_dir(PACKAGE, quiet=1)


def run(*command: str | Path, may_fail: bool = False) -> Usage:
    """Run a command, and discard its output. If it fails, the script ends with its message."""
    write_bytecode()
    launcher = [sys.executable, "-S", "-c", _LAUNCHER]
    result = subprocess.run([*launcher, *command], capture_output=True, text=True, check=True)
    status, time_used, peak = json.loads(result.stdout)
    if status and not may_fail:
        sys.exit(f"{' '.join(map(str, command))} failed\n{result.stderr}")
    return Usage(status, time_used, peak * _MEMORY_UNIT)


def seconds(work: Callable[[], object]) -> float:
    """The time that one call takes."""
    start = time.process_time()
    work()
    return time.process_time() - start


def medians(rounds: Iterable[Iterable[float]]) -> list[float]:
    """The median of each measurement, given rounds that all make the same ones."""
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def median_times(timers: list[Callable[[], float]], runs: int) -> list[float]:
    """The median of the times that each function returns.

    They take turns, so that a busy machine slows them all. An extra first round warms the caches.
    """
    _, *rounds = [[timer() for timer in timers] for _ in range(runs + 1)]
    return medians(rounds)


def command_times(commands: Iterable[list[str | Path]], runs: int) -> list[float]:
    """The median time of each command as a whole process."""
    return median_times([lambda one=one: run(*one).seconds for one in commands], runs)


def call_times(works: Iterable[Callable[[], object]], runs: int) -> list[float]:
    """The median time of a call to each function."""
    return median_times([lambda one=one: seconds(one) for one in works], runs)
