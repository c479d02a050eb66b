"""How the CPU time of a booklet and of a GIF grows, from a game of 28 phases to one of 280.

Usage: python benchmarks/long_replay.py [--style STYLE] [KIND...]
"""

import argparse
import random
import tempfile
from pathlib import Path

from large_text import measure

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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", default="full")
    parser.add_argument("kinds", nargs="*", default=["pdf", "gif"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for phases in (SHORT, LONG):
            Path(folder, str(phases)).write_text(warroom.dumps(random_game(phases), "json"))
        for kind in options.kinds:
            command = ["-m", "warroom", "replay", "--style", options.style]
            command += ["-o", f"{folder}/replay.{kind}"]
            short_status, short, _ = measure(*command, f"{folder}/{SHORT}")
            long_status, long, mib = measure(*command, f"{folder}/{LONG}")
            assert short_status == long_status == 0
            times = f"{short:.1f} s and {long:.1f} s, {long / short:.1f} times as long"
            print(f"{options.style} {kind}: {times}, in {mib:.0f} MiB", flush=True)


if __name__ == "__main__":
    main()
