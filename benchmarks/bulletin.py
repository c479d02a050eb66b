"""Time a text bulletin of Global War, against `warroom check` on the same folder.

Usage: python benchmarks/bulletin.py [--runs N]
"""

import sys
import tempfile
from pathlib import Path

from measuring import WARROOM, argument_parser, command_times

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from simulator import write_folder


def compare(games: int, runs: int) -> None:
    """Print the median times for a folder of simulated games."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as out:
        lines = sum(len(game.lines) for game in write_folder(Path(folder), games))
        outputs = [f"--output={out}/bulletin.{kind}" for kind in ("txt", "asc", "ans")]
        check = [WARROOM, "check", folder]
        bulletin = [WARROOM, "globalwar", "bulletin", folder]
        baseline, text, files = command_times([check, bulletin, [*bulletin, *outputs]], runs)

    print(f"{games} games, {lines:,} lines: check {baseline:.2f} s")
    for name, ours in (("text", text), (".txt, .asc and .ans", files)):
        print(f"  bulletin as {name}: {ours:.2f} s, {ours / baseline:.2f}x")


def main() -> None:
    """Run every measurement."""
    options = argument_parser(__doc__, runs=7).parse_args()
    for games in (20, 99):
        compare(games, options.runs)


if __name__ == "__main__":
    main()
