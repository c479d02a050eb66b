"""Loading a deity's dump of the largest Amiga world, beside a plain loop over its fields.

Usage: python benchmarks/large_dump.py [--runs N]
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
from itertools import accumulate, pairwise
from pathlib import Path

from long_log import seconds

import warroom

# The digits and the highest value of each field that follows the designation.
FIELDS = [*[(2, 127)] * 4, (2, 100), *[(2, 127)] * 5, *[(2, 255)] * 3, *[(1, 8), (2, 255)] * 7]
FIELDS += [(1, 1), (1, 1), (2, 20), (2, 3), (2, 255), (8, 2**31)]
SLICES = [(0, 2), (2, 4), *pairwise(accumulate([5, *(digits for digits, _ in FIELDS)]))]
PEAK = """
import resource, sys, warroom
warroom.load(sys.argv[1])
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)
"""


def synthetic_dump() -> str:
    rng = random.Random(1)
    lines = ["Thu Mar 16 20:11:16 1989"]
    for place in range(256 * 256):
        fields = "".join(f"{rng.randint(0, most):0{digits}X}" for digits, most in FIELDS)
        lines.append(f"{place:04X}{rng.choice('....-^cumwbx+')}{fields}")
    return "\n".join(lines) + "\n"


def baseline(path: Path) -> None:
    """It keeps nothing and checks nothing."""
    for line in path.read_text().splitlines()[1:]:
        [int(line[start:end], 16) for start, end in SLICES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dump.txt")
        path.write_text(synthetic_dump())
        if sys.platform != "win32":
            peak = float(subprocess.check_output([sys.executable, "-c", PEAK, path]))
            print(f"A process that loads it peaks at {peak:.0f} MB")
        work = (lambda: warroom.load(path, strict=True), lambda: baseline(path))
        # The two take turns, so that a busy machine slows both. The first round only warms caches.
        rounds = [[*map(seconds, work)] for _ in range(runs + 1)]
    ours, plain = (statistics.median(times) for times in zip(*rounds[1:], strict=True))
    print(f"warroom {ours:.3f} s, baseline {plain:.3f} s: {plain / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
