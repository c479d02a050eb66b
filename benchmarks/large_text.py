"""The CPU time and the memory with which warroom refuses a large text that holds no record.

The baseline is a process that only reads the file and splits it into words, a megabyte at a time.

Usage: python benchmarks/large_text.py [--mib N] [NAME...]
"""

import base64
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from measuring import DEMO_GAME, MIB, WARROOM, argument_parser, run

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
MAIL = b"From: a@example.org\nSubject: b\nContent-Transfer-Encoding: base64\n\n"
ENCODED_PROSE = base64.encodebytes(PROSE.encode() * 57)


class Case(NamedTuple):
    """A file of a `start` and a repeated `piece`, and the command that is given it."""

    piece: bytes
    start: bytes = b""
    command: tuple[str | Path, ...] = ("show",)
    most_mib: int = 255


CASES = {name: Case(piece) for name, piece in TEXTS.items()} | {
    "json": Case(b"1,", start=b'{"a": ['),
    # A longer mail is not decoded.
    "encoded-mail": Case(ENCODED_PROSE, start=MAIL, most_mib=35),
    "mailbox": Case(b"From a@example.org\n" + MAIL + ENCODED_PROSE + b"\n"),
    "letter": Case(PROSE.encode(), command=("diplomacy", "adjudicate", DEMO_GAME)),
    "board": Case(PROSE.encode(), command=("diplomacy", "layout")),
}
BASELINE = (
    "import sys\nfile = open(sys.argv[1], 'rb')\nwhile part := file.read(2**20): part.split()"
)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--mib", type=int, default=255)
    parser.add_argument("names", nargs="*", default=list(CASES))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        for name in options.names:
            case = CASES[name]
            megabyte = case.piece * (MIB // len(case.piece))
            with path.open("wb") as file:
                file.write(case.start)
                file.writelines([megabyte] * min(options.mib, case.most_mib))
            ours = run(WARROOM, *case.command, path, may_fail=True)
            baseline = run(sys.executable, "-c", BASELINE, path)
            used = f"{ours.seconds:5.1f} s  {ours.peak_bytes / MIB:5.0f} MiB"
            ratio = f"{ours.seconds / baseline.seconds:.1f} times the baseline"
            print(f"{name:13} exit {ours.status}  {used}  {ratio}", flush=True)


if __name__ == "__main__":
    main()
