"""What a history costs: `play` on a game file of 100 phases, and on a new one at the same position.

Usage: python benchmarks/long_game.py [--runs N]
"""

import random
import shutil
import tempfile
from pathlib import Path

from click.testing import CliRunner
from measuring import WARROOM, argument_parser, median_times, run

from warroom import diplomacy
from warroom.cli import main as warroom_command

PHASES = 100


def set_up(*arguments: str | Path) -> None:
    """Run a command in this process, which is quicker for setting up."""
    result = CliRunner().invoke(warroom_command, ["diplomacy", *map(str, arguments)])
    assert result.exit_code == 0, result.output


def write_random_orders(game: Path, letter: Path, chance: random.Random) -> None:
    """Write a legal order for every unit and centre, under the headings of its phase and power."""
    position = diplomacy.load(game)[-1]
    lines = [position.phase.in_words]
    for power in position.board.powers:
        choices = diplomacy.legal_orders(position, power).values()
        lines += [power, *(chance.choice(orders) for orders in choices)]
    letter.write_text("\n".join(lines))


def main() -> None:
    runs = argument_parser(__doc__, runs=21).parse_args().runs

    with tempfile.TemporaryDirectory() as folder:
        long, new, copy, letter = (
            Path(folder, f"{name}.txt") for name in ("long", "new", "copy", "letter")
        )
        chance = random.Random(0)
        set_up("new", "-o", long)
        for _ in range(PHASES):
            write_random_orders(long, letter, chance)
            set_up("play", long, letter)
        set_up("new", "--from", long, "-o", new)
        write_random_orders(long, letter, chance)

        def play(game: Path) -> float:
            shutil.copy(game, copy)
            return run(WARROOM, "diplomacy", "play", copy, letter).seconds

        short_time, long_time = median_times([lambda: play(new), lambda: play(long)], runs)
    print(f"a new file    {short_time:.3f} s")
    print(f"{PHASES} phases    {long_time:.3f} s, {long_time / short_time:.2f} times as long")


if __name__ == "__main__":
    main()
