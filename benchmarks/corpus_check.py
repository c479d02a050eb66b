"""`warroom check --jobs 1` on a corpus, beside the `diplomacy` package playing its phases again.

Usage: python benchmarks/corpus_check.py [FOLDER] [--games N] [--runs N]
"""

import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from measuring import DEMO_GAME, MIB, REAL_DATA, WARROOM, argument_parser, command_times, run

REAL_GAMES = REAL_DATA / "diplomacy/games"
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
    parser = argument_parser(__doc__, runs=3)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()
    lines = game_lines(options.folder)
    games = [json.loads(line) for line in lines]
    phases = sum(len(game["phases"]) - 1 for game in islice(cycle(games), options.games))
    check = [WARROOM, "check", "--jobs", "1"]
    with tempfile.TemporaryDirectory() as folder:
        corpus = write_corpus(Path(folder, "corpus.jsonl"), lines, options.games)
        ours, theirs = command_times(
            [[*check, corpus], [sys.executable, "-c", PEER, corpus]], options.runs
        )
        usual = run(*check, corpus)
        large = run(*check, write_corpus(Path(folder, "large.jsonl"), lines, options.games * 10))
    print(f"{options.games} games from {len(lines)} files, {phases} phases")
    print(f"warroom    {ours:6.2f} s  {phases / ours:6.0f} phases a second")
    print(f"diplomacy  {theirs:6.2f} s  {phases / theirs:6.0f} phases a second")
    print(f"warroom is {theirs / ours:.1f} times as fast (median of {options.runs} runs)")
    print(f"peak memory: {usual.peak_bytes // MIB} MiB")
    print(f"ten times the games: {large.peak_bytes // MIB} MiB in {large.seconds:.1f} s")


if __name__ == "__main__":
    main()
