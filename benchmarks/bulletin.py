"""Time a text bulletin of Global War, against `warroom check` on the same folder.

Usage: python benchmarks/bulletin.py [--runs N]
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from simulator import write_folder


def cpu_seconds(*arguments: str | Path) -> float:
    """The processor time of one command, including its start."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "warroom", *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(games: int, runs: int) -> None:
    """Print the median times for a folder of simulated games."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as out:
        lines = sum(len(game.lines) for game in write_folder(Path(folder), games))
        outputs = [f"--output={out}/bulletin.{kind}" for kind in ("txt", "asc", "ans")]
        commands = {
            "check": ["check", folder],
            "text": ["globalwar", "bulletin", folder],
            ".txt, .asc and .ans": ["globalwar", "bulletin", folder, *outputs],
        }
        times: dict[str, list[float]] = {name: [] for name in commands}
        # They take turns, so that a busy machine slows all. The first round only warms caches.
        for _ in range(runs + 1):
            for name, arguments in commands.items():
                times[name].append(cpu_seconds(*arguments))

    baseline = statistics.median(times.pop("check")[1:])
    print(f"{games} games, {lines:,} lines: check {baseline:.2f} s")
    for name, samples in times.items():
        ours = statistics.median(samples[1:])
        print(f"  bulletin as {name}: {ours:.2f} s, {ours / baseline:.2f}x")


def main() -> None:
    """Run every measurement."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    for games in (20, 99):
        compare(games, options.runs)


if __name__ == "__main__":
    main()
