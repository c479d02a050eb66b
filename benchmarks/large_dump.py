"""Time loading a deity's dump of the largest Amiga world, and compare that with a plain loop.

Usage: python benchmarks/large_dump.py [--runs N]
"""

import random
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from measuring import argument_parser, call_times, run

import warroom


class Field(NamedTuple):
    """A hexadecimal number in a sector's line."""

    digits: int
    highest: int


WORLD_SIZE = 256
# A line starts with two digits for the row, two for the column, and the designation.
FIRST_FIELD_START = 5
# Designations are drawn from this string, so the sea is the most common.
DESIGNATIONS = "....-^cumwbx+"
FIELDS = [
    *[Field(2, 127)] * 4,  # civilians, military, production and mobility
    Field(2, 100),  # efficiency
    *[Field(2, 127)] * 5,  # shells, guns, planes, ore and bars
    *[Field(2, 255)] * 3,  # the defender, and the iron and gold deposits
    *[Field(1, 8), Field(2, 255)] * 7,  # the direction and the threshold of each commodity
    Field(1, 1),  # contracted
    Field(1, 1),  # checkpoint
    Field(2, 20),  # owner
    Field(2, 3),  # plague stage
    Field(2, 255),  # plague time
    Field(8, 2**31),  # last update
]
LOADING_PROGRAM = "import sys, warroom; warroom.load(sys.argv[1])"


def synthetic_dump() -> str:
    """A dump of every sector, with random values that are the same on every run."""
    rng = random.Random(1)
    lines = ["Thu Mar 16 20:11:16 1989"]
    for row in range(WORLD_SIZE):
        for column in range(WORLD_SIZE):
            numbers = "".join(f"{rng.randint(0, one.highest):0{one.digits}X}" for one in FIELDS)
            lines.append(f"{row:02X}{column:02X}{rng.choice(DESIGNATIONS)}{numbers}")
    return "\n".join(lines) + "\n"


def number_spans() -> list[tuple[int, int]]:
    """The start and the end of each number in a line, including the row and the column."""
    spans = [(0, 2), (2, 4)]
    start = FIRST_FIELD_START
    for field in FIELDS:
        spans.append((start, start + field.digits))
        start += field.digits
    return spans


def baseline(path: Path) -> None:
    """Convert every number in the file with a plain loop, which keeps and checks nothing."""
    spans = number_spans()
    _date, *lines = path.read_text().splitlines()
    for line in lines:
        [int(line[start:end], 16) for start, end in spans]


def main() -> None:
    """Run the benchmark and print its figures."""
    runs = argument_parser(__doc__, runs=7).parse_args().runs

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dump.txt")
        path.write_text(synthetic_dump())
        usage = run(sys.executable, "-c", LOADING_PROGRAM, path)
        print(f"A process that loads it peaks at {usage.peak_bytes / 1e6:.0f} MB")
        works = [lambda: warroom.load(path, strict=True), lambda: baseline(path)]
        ours, plain = call_times(works, runs)
    print(f"warroom {ours:.3f} s, baseline {plain:.3f} s: {plain / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
