"""How the CPU time of a booklet and of a GIF grows, from a game of 28 phases to one of 280.

Usage: python benchmarks/long_replay.py [--style STYLE] [KIND...]
"""

import random
import tempfile
from pathlib import Path

from measuring import MIB, WARROOM, argument_parser, run

import warroom
from warroom import diplomacy

SHORT = 28
LONG = 280


def random_game(phases: int) -> diplomacy.Game:
    """A game in which every unit has a random legal order."""
    chance = random.Random(0)
    game = diplomacy.Game.start()
    while len(game) < phases:
        orders = {}
        for power in game.board.powers:
            choices = diplomacy.legal_orders(game[-1], power).values()
            orders[power] = [chance.choice(legal) for legal in choices]
        game = game.play(orders)
    return game


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--style", default="full")
    parser.add_argument("kinds", nargs="*", default=["pdf", "gif"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for phases in (SHORT, LONG):
            Path(folder, str(phases)).write_text(warroom.dumps(random_game(phases), "json"))
        for kind in options.kinds:
            replay = [WARROOM, "replay", "--style", options.style, "-o", f"{folder}/replay.{kind}"]
            short = run(*replay, f"{folder}/{SHORT}")
            long = run(*replay, f"{folder}/{LONG}")
            times = f"{short.seconds:.1f} s and {long.seconds:.1f} s"
            ratio = f"{long.seconds / short.seconds:.1f} times as long"
            memory = f"{long.peak_bytes / MIB:.0f} MiB"
            print(f"{options.style} {kind}: {times}, {ratio}, in {memory}", flush=True)


if __name__ == "__main__":
    main()
