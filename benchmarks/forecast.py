"""Time forecasting synthetic Wolfpack countries of 1,000 and 10,000 sectors, and compare the two.

Usage: python benchmarks/forecast.py [--runs N]
"""

import random
import tempfile
from collections.abc import Callable
from functools import partial
from math import isqrt
from pathlib import Path

from measuring import WARROOM, argument_parser, run, seconds

from warroom import empire
from warroom.empire.api import unwrap_game
from warroom.empire.model.position import Position
from warroom.empire.outlook import Outlook, feeding

SIZES = (1000, 10_000)
# The sectors of each square of this side share a warehouse.
DISTRICT = 10
HEADER = """World size is 256 by 128.
An update consists of 60 empire time units.
Options enabled in this game: NO_PLAGUE
Options disabled in this game: NOFOOD
(#1) Synthetic Nation Report
The treasury has $90000000.00     Military reserves: 0
Education.......... 30.00       Happiness....... 30.00
Technology.........100.00       Research........ 50.00
"""
LETTERS = "cmsgpidbfolhur"
STOCKS = "shell gun pet iron dust bar oil lcm hcm rad"


def synthetic_sector(rng: random.Random, row: int, step: int) -> dict[str, object]:
    """A busy sector, which is this many steps along its row. About one in 16 will starve."""
    centre_row, centre_step = row - row % DISTRICT, step - step % DISTRICT
    designation = "w" if (row, step) == (centre_row, centre_step) else rng.choice("mgaojktlpb+")
    return {
        "x": 2 * step + row % 2 - 100,
        "y": row - 50,
        "des": "c" if (row, step) == (0, 1) else designation,
        "sdes": "_",
        "*": ".",
        "dist_x": 2 * centre_step - 100,
        "dist_y": centre_row - 50,
        **dict.fromkeys(["off", "uw", "mil", "avail", "road"], 0),
        **{name: rng.randint(0, 100) for name in ["eff", "mob", "min", "gold", "fert"]},
        **{name: rng.randint(0, 100) for name in ["ocontent", "uran", *STOCKS.split()]},
        "work": 100,
        "civ": rng.randint(100, 1000),
        "food": rng.randint(0, 250),
        **{f"{letter}_dist": rng.choice([0, 1, 50]) for letter in LETTERS},
        **{f"{letter}_del": rng.choice("ujnbgy" + "." * 60) for letter in LETTERS},
        **{f"{letter}_cut": 16 for letter in LETTERS},
    }


def synthetic_capture(size: int) -> str:
    """A square country, with random values that are the same on every run."""
    rng = random.Random(1)
    sectors = [synthetic_sector(rng, *divmod(number, isqrt(size))) for number in range(size)]
    rows = [" ".join(map(str, sector.values())) for sector in sectors]
    return "\n".join([HEADER, "DUMP SECTOR 1000", " ".join(sectors[0]), *rows, f"{size} sectors\n"])


def read(text: str) -> Position:
    """The position in a capture."""
    return unwrap_game(empire.loads(text, strict=True))[-1]


def peak_megabytes(text: str) -> float:
    """The peak memory of `warroom empire forecast -o`, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "capture.txt")
        path.write_text(text)
        usage = run(WARROOM, "empire", "forecast", path, "-o", Path(folder, "next.json"))
    return usage.peak_bytes / 1e6


def main() -> None:
    """Print the least processor time at each size, and their ratio."""
    runs = argument_parser(__doc__, runs=3).parse_args().runs

    captures = [synthetic_capture(size) for size in SIZES]
    tasks: dict[str, Callable[[str], object]] = {
        "read and forecast": lambda text: Outlook(read(text)).report(),
        "read and feed": lambda text: feeding(read(text)),
    }
    for name, task in tasks.items():
        best = [float("inf")] * len(SIZES)
        for _ in range(runs):
            for index, text in enumerate(captures):
                best[index] = min(best[index], seconds(partial(task, text)))
        times = ", ".join(
            f"{size:,} sectors {s:.2f} s" for size, s in zip(SIZES, best, strict=True)
        )
        print(f"{name}: {times}, ratio {best[1] / best[0]:.1f}")
    print(f"peak memory for {SIZES[-1]:,} sectors: {peak_megabytes(captures[-1]):.0f} MB")


if __name__ == "__main__":
    main()
