"""`warroom check --jobs 1` on a corpus, beside the `diplomacy` package playing its phases again.

Usage: python benchmarks/corpus_check.py [FOLDER] [--games N] [--runs N]
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import warroom

ROOT = Path(__file__).parent.parent
REAL_GAMES = ROOT.parent / "shared/data/diplomacy/games"
DEMO_GAME = ROOT / "src/warroom/diplomacy/samples/diplomacy-game.json"
WARROOM = shutil.which("warroom", path=Path(sys.executable).parent) or "warroom"
PEER = """
import json, sys
from diplomacy import Game
for line in open(sys.argv[1]):
    game = Game(rules=["NO_PRESS", "POWER_CHOICE", "IGNORE_ERRORS"])
    for phase in json.loads(line)["phases"][:-1]:
        if game.get_current_phase() == phase["name"]:
            for power, orders in phase["orders"].items():
                game.set_orders(power, orders or [])
            game.process()
"""


def measure(command: list[str]) -> tuple[float, int]:
    """The processor time that a process takes, and its peak memory in MiB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def game_lines(folder: Path | None) -> list[str]:
    """Each saved game in a folder, or else each of the real games, as one line of JSON."""
    folders = [folder] if folder else [REAL_GAMES / "saved", REAL_GAMES / "cicero"]
    files = sorted(file for one in folders for file in one.glob("*.json")) or [DEMO_GAME]
    return [json.dumps(json.loads(file.read_bytes())) + "\n" for file in files]


def write_corpus(path: Path, lines: list[str], games: int) -> str:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(islice(cycle(lines), games))
    return str(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    lines = game_lines(options.folder)
    games = [json.loads(line) for line in lines]
    phases = sum(len(game["phases"]) - 1 for game in islice(cycle(games), options.games))
    compileall.compile_dir(Path(warroom.__file__).parent, quiet=1)
    check = [WARROOM, "check"]
    with tempfile.TemporaryDirectory() as folder:
        corpus = write_corpus(Path(folder, "corpus.jsonl"), lines, options.games)
        commands = [*check, "--jobs", "1", corpus], [sys.executable, "-c", PEER, corpus]
        # The two take turns, so that a busy machine slows both.
        rounds = [[measure(command) for command in commands] for _ in range(options.runs)]
        large = write_corpus(Path(folder, "large.jsonl"), lines, options.games * 10)
        large_seconds, large_peak = measure([*check, "--jobs", "1", large])
    ours, theirs = (statistics.median(run[side][0] for run in rounds) for side in (0, 1))
    print(f"{options.games} games from {len(lines)} files, {phases} phases")
    print(f"warroom    {ours:6.2f} s  {phases / ours:6.0f} phases a second")
    print(f"diplomacy  {theirs:6.2f} s  {phases / theirs:6.0f} phases a second")
    print(f"warroom is {theirs / ours:.1f} times as fast (median of {options.runs} runs)")
    print(f"peak memory: {rounds[0][0][1]} MiB; ten times the games: {large_peak} MiB", end="")
    print(f" in {large_seconds:.1f} s")


if __name__ == "__main__":
    main()
