"""Time reading and checking a long Global War log, against only splitting it into numbers.

Usage: python benchmarks/long_log.py [--lines N] [--runs N]
"""

import sys
import tracemalloc
from pathlib import Path

from measuring import MIB, argument_parser, call_times, seconds

import warroom
from warroom import globalwar

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from simulator import Simulation

NUMERIC_TOKENS = "DARVEFCSOTGPK"


def synthetic_log(lines: int, teams: bool) -> bytes:
    """The log of a simulated game of six players, cut to this many lines."""
    game = Simulation(seed=1, players=6, teams=teams)
    while len(game.lines) < lines:
        game.play(len(game.history) + 100, is_endless=True)
    del game.lines[lines:]
    return game.log()


def baseline(log: bytes) -> None:
    """Split each line and convert its numbers. Nothing is kept, so no time goes on memory."""
    for line in log.decode("cp437").splitlines():
        words = line.split()
        if words[0] == "B":
            int(words[1])
        elif words[0] in NUMERIC_TOKENS:
            list(map(int, words[1:]))


def read_and_check(log: bytes) -> object:
    """Do the work of `warroom check`, including recognising the format."""
    game = warroom.loads(log)
    assert isinstance(game, globalwar.Game)
    assert not game.check()
    return game


def compare(lines: int, teams: bool, runs: int) -> bytes:
    """Print the median times for one log, and return that log."""
    log = synthetic_log(lines, teams)
    ours, plain = call_times([lambda: read_and_check(log), lambda: baseline(log)], runs)
    kind = "team" if teams else "normal"
    print(f"{lines:>9,} lines, {kind:<6} {ours:.3f} s, baseline {plain:.3f} s: {ours / plain:.1f}x")
    return log


def main() -> None:
    """Run every measurement."""
    parser = argument_parser(__doc__, runs=7)
    parser.add_argument("--lines", type=int, default=100_000)
    options = parser.parse_args()
    compare(options.lines, teams=False, runs=options.runs)
    compare(options.lines, teams=True, runs=options.runs)
    longest = compare(options.lines * 10, teams=False, runs=3)

    tracemalloc.start()
    read_and_check(longest)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"The longest peaks at {peak / MIB:.0f} MiB")
    print(f"odds 1000 1000 takes {seconds(lambda: globalwar.odds(1000, 1000)):.2f} s")


if __name__ == "__main__":
    main()
