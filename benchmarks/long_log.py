"""Reading and checking a long Global War log, beside splitting its lines and converting numbers.

Usage: python benchmarks/long_log.py [--lines N] [--runs N]
"""

import argparse
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import warroom
from warroom import globalwar

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from simulator import Simulation


def synthetic_log(lines: int, teams: bool) -> bytes:
    game = Simulation(seed=1, players=6, teams=teams)
    while len(game.lines) < lines:
        game.play(len(game.history) + 100, is_endless=True)
    del game.lines[lines:]
    return game.log()


def baseline(log: bytes) -> None:
    """It keeps nothing, so it spends no time on memory."""
    for line in log.decode("cp437").splitlines():
        words = line.split()
        if words[0] == "B":
            int(words[1])
        elif words[0] in "DARVEFCSOTGPK":
            list(map(int, words[1:]))


def checked(log: bytes) -> object:
    game = warroom.loads(log)
    assert isinstance(game, globalwar.Game)
    assert not game.check()
    return game


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(lines: int, teams: bool, runs: int) -> bytes:
    log = synthetic_log(lines, teams)
    # The two take turns, so that a busy machine slows both. The first round only warms caches.
    rounds = [
        (seconds(lambda: checked(log)), seconds(lambda: baseline(log))) for _ in range(runs + 1)
    ]
    ours, plain = (statistics.median(times) for times in zip(*rounds[1:], strict=True))
    kind = "team" if teams else "normal"
    print(f"{lines:>9,} lines, {kind:<6} {ours:.3f} s, baseline {plain:.3f} s: {ours / plain:.1f}x")
    return log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    compare(options.lines, False, options.runs)
    compare(options.lines, True, options.runs)
    longest = compare(options.lines * 10, False, 3)
    tracemalloc.start()
    checked(longest)
    print(f"The longest peaks at {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MiB")
    tracemalloc.stop()
    print(f"odds 1000 1000 takes {seconds(lambda: globalwar.odds(1000, 1000)):.2f} s")


if __name__ == "__main__":
    main()
