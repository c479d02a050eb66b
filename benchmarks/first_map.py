"""Start to first map: `warroom show` beside the `diplomacy` package, each as a whole process.

Usage: python benchmarks/first_map.py [GAME.json] [--runs N]
"""

import sys
from pathlib import Path

from measuring import DEMO_GAME, MACHINE, REAL_DATA, WARROOM, argument_parser, command_times

REAL_GAME = REAL_DATA / "diplomacy/games/cicero/game_433761_ENGLAND_AG.json"
GAME = REAL_GAME if REAL_GAME.exists() else DEMO_GAME
PEER = """
import json, sys
from diplomacy.utils.export import from_saved_game_format
with open(sys.argv[1]) as file:
    print(from_saved_game_format(json.load(file)).render())
"""
# What no version of warroom that uses these libraries can beat.
FLOOR = "import gc, click, msgspec; gc.freeze()"


def main() -> None:
    parser = argument_parser(__doc__, runs=21)
    parser.add_argument("game", nargs="?", default=GAME)
    options = parser.parse_args()
    commands = [
        [WARROOM, "show", options.game],
        [sys.executable, "-c", PEER, options.game],
        [sys.executable, "-c", FLOOR],
    ]
    ours, theirs, floor = command_times(commands, options.runs)
    print(f"{Path(options.game).name}, processor time, median of {options.runs} runs")
    print(MACHINE)
    print(f"warroom    {ours:.3f} s")
    print(f"diplomacy  {theirs:.3f} s")
    print(f"Only importing click and msgspec takes {floor:.3f} s, a ratio of {theirs / floor:.1f}")
    print(f"warroom is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
