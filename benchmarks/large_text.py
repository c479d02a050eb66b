"""The CPU time and the memory with which `show` refuses a large text that holds no record.

The baseline is a process that only reads the file and splits it into words, a megabyte at a time.

Usage: python benchmarks/large_text.py [--mib N] [NAME...]
"""

import sys
import tempfile
from pathlib import Path

from measuring import MIB, WARROOM, argument_parser, run

PROSE = "It was a long way to the coast, and the army had not eaten for a day.\n"
# Each of these is a clue to one format or more, and together they make no record.
NEAR_CLUES = (
    "Powers: many\no~~~~~o --*x 3= 1 ALASK\nResults of Spring 1901\nresults for Spring of 1901\n"
    "history, format\nF Nth owns\nNOW ( SPR\nDUMP SECTOR\n] Command\nKey: Global War\n"
    "A PAR SUCCEEDS\nSpring, 1901 the army at\nunitsByPlayer\ncoast abuts\nD 3\n"
)
TEXTS = {
    "prose": PROSE.encode(),
    "accents": "Ren\u00e9e\u2019s army \u2192 the coast.\n".encode(),
    "utf-16": PROSE.encode("utf-16-le"),
    "one-line": PROSE.replace("\n", " ").encode(),
    "one-word": b"a",
    "blank-lines": b"\n",
    "short-lines": b"a\n",
    "braces": b"a\n{ b }\n",
    "colours": b"\x1b[31ma\x1b[0m\n",
    "mail-headers": b"From: a@example.org\nSubject: b\n\nc\n",
    "near-clues": NEAR_CLUES.encode(),
    "legends": b"Powers: 1 Austria\n",
    "frames": b"o~~~~~o\n",
    "prompts": b"[5:640] Command : \n",
    "histories": b"History, format 1\n",
    "units": b"F Nth\n",
}
BASELINE = (
    "import sys\nfile = open(sys.argv[1], 'rb')\nwhile part := file.read(2**20): part.split()"
)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--mib", type=int, default=255)
    parser.add_argument("names", nargs="*", default=list(TEXTS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        for name in options.names:
            megabyte = TEXTS[name] * (MIB // len(TEXTS[name]))
            with path.open("wb") as file:
                file.writelines([megabyte] * options.mib)
            ours = run(WARROOM, "show", path, may_fail=True)
            baseline = run(sys.executable, "-c", BASELINE, path)
            used = f"{ours.seconds:5.1f} s  {ours.peak_bytes / MIB:5.0f} MiB"
            ratio = f"{ours.seconds / baseline.seconds:.1f} times the baseline"
            print(f"{name:13} exit {ours.status}  {used}  {ratio}", flush=True)


if __name__ == "__main__":
    main()
