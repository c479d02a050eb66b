"""Start to first map: `warroom show` beside the `diplomacy` package, each as a whole process.

Usage: python benchmarks/first_map.py [GAME.json] [--runs N]
"""

import argparse
import compileall
import os
import platform
import resource
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import warroom

ROOT = Path(__file__).parent.parent
REAL_GAME = ROOT.parent / "shared/data/diplomacy/games/cicero/game_433761_ENGLAND_AG.json"
DEMO_GAME = ROOT / "src/warroom/diplomacy/samples/diplomacy-game.json"
PEER = """
import json, sys
from diplomacy.utils.export import from_saved_game_format
with open(sys.argv[1]) as file:
    print(from_saved_game_format(json.load(file)).render())
"""
# What no version of warroom that uses these libraries can beat.
FLOOR = "import gc, click, msgspec; gc.freeze()"


def seconds(command: list[str]) -> float:
    """The processor time of a command. Unlike the time on the clock, other work hardly moves it."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default=REAL_GAME if REAL_GAME.exists() else DEMO_GAME)
    parser.add_argument("--runs", type=int, default=21)
    options = parser.parse_args()
    # An installed package has its bytecode, as the peer does; a checkout may not.
    compileall.compile_dir(Path(warroom.__file__).parent, quiet=1)
    script = shutil.which("warroom", path=Path(sys.executable).parent) or "warroom"
    commands = {
        "warroom": [script, "show", str(options.game)],
        "diplomacy": [sys.executable, "-c", PEER, str(options.game)],
        "floor": [sys.executable, "-c", FLOOR],
    }
    # They take turns, so that a busy machine slows them all. The first round only warms caches.
    rounds = [[seconds(command) for command in commands.values()] for _ in range(options.runs + 1)]
    ours, theirs, floor = (statistics.median(times) for times in zip(*rounds[1:], strict=True))
    print(f"{Path(options.game).name}, processor time, median of {options.runs} runs")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"warroom    {ours:.3f} s")
    print(f"diplomacy  {theirs:.3f} s")
    print(f"Only importing click and msgspec takes {floor:.3f} s, a ratio of {theirs / floor:.1f}")
    print(f"warroom is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
