"""Each reader on a synthetic input of usual size, and on one ten times as large.

Usage: python benchmarks/growth.py
"""

import json
import random
import sys
import tempfile
import tracemalloc
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from long_log import synthetic_log
from measuring import MIB, seconds

import warroom
from warroom import diplomacy
from warroom.diplomacy.adjudication import adjudicate_letters
from warroom.diplomacy.maps import built_in
from warroom.inputs.source import Source

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import sites
import support

SCRATCH = tempfile.TemporaryDirectory()
Task = Callable[[], object]


@cache
def game(phases: int) -> diplomacy.Game:
    """A synthetic game of random orders."""
    rng = random.Random(1)
    position = diplomacy.start()
    turns = []
    for _ in range(phases):
        # The strong stand still, so that nobody wins and the game can be of any length.
        orders = support.random_orders(rng, position)
        centers = Counter(position.centers.values())
        orders = {power: texts for power, texts in orders.items() if centers[power] < 10}
        after = diplomacy.adjudicate(position, orders).position
        turns.append(diplomacy.Turn(position, {p: tuple(texts) for p, texts in orders.items()}))
        position = after
    return diplomacy.Game((*turns, diplomacy.Turn(position)))


def text(content: str | bytes) -> Task:
    """The task of reading some content. It must be valid, or the reader would stop early."""
    for diagnostic in warroom.loads(content).diagnostics:
        if diagnostic.severity == "error":
            sys.exit(str(diagnostic))
    return partial(warroom.loads, content)


def seasons(phases: int) -> Task:
    pages = sites.backstabbr_pages(game(phases))
    return partial(warroom.load, sites.save_pages(pages, Path(SCRATCH.name, str(phases))))


def paste(phases: int) -> Task:
    """Text as it is pasted from Backstabbr, with each retreat below the order of its unit."""
    lines_by_season: dict[str, dict[str, str]] = {}
    for position, orders, _ in sites.played(game(phases)):
        season = lines_by_season.setdefault(f"{position.phase.season} {position.phase.year}", {})
        for order, result in orders:
            line = f"{result.order} {'SUCCEEDS' if result.succeeds else 'FAILS'}"
            above = season.get(order.unit.province)
            season[order.unit.province] = (
                f"{above}\n    {line}" if above else f"{result.power}\n{line}"
            )
    return text(
        "\n".join(
            part for name, season in lines_by_season.items() for part in (name, *season.values())
        )
    )


def board(provinces: int) -> Task:
    def near(n: int) -> str:
        return " ".join(f"P{m}" for m in (n - 10, n - 1, n + 1, n + 10) if 0 <= m < provinces)

    return text("\n".join(f"LAND P{n} ABUTS {near(n)}" for n in range(provinces)))


def letter(copies: int) -> Task:
    data = (support.SAMPLES / "synthetic" / "orders.txt").read_bytes() * copies
    return lambda: adjudicate_letters(
        built_in.opening("standard"), [Source("letter", data)], "datc"
    )


def hexes(sectors: int) -> list[str]:
    return [f"{n % 100 * 2 + n // 100 % 2 - 100} {n // 100 - 50}" for n in range(sectors)]


def xdump(sectors: int) -> Task:
    fields = [f'"{name}" 1 0 0 -1' for name in ("xloc", "yloc", "des", "effic")]
    rows = [f"{place} 10 100" for place in hexes(sectors)]
    return text(
        "\n".join(["XDUMP meta sect 1", *fields, "/4", "XDUMP sect 1", *rows, f"/{sectors}"])
    )


def amiga(sectors: int) -> Task:
    return text(
        support.amiga(*(support.amiga_line(*divmod(n, 100), "m", 128) for n in range(sectors)))
    )


def world_maps(maps: int) -> Task:
    return text("\n\n".join(map(str, warroom.loads(synthetic_log(9000, False))[:maps])))


# The usual size, its unit, and the task of reading so many.
READERS: dict[str, tuple[int, str, Callable[[int], Task]]] = {
    "dipnet": (40, "phases", lambda n: text(warroom.dumps(game(n), "dipnet"))),
    "json": (40, "phases", lambda n: text(warroom.dumps(game(n)))),
    "backstabbr, folder": (40, "phases", seasons),
    "backstabbr, text": (40, "phases", paste),
    "webdiplomacy": (40, "phases", lambda n: text(json.dumps(sites.webdiplomacy_status(game(n))))),
    "judge": (40, "phases", lambda n: text("\n".join(sites.judge_mails(game(n))))),
    "ascii-map, Diplomacy": (4, "maps", lambda n: text(warroom.dumps(game(n), "ascii-map"))),
    "ascii-map, Global War": (4, "maps", world_maps),
    "board": (90, "provinces", board),
    "letters": (7, "letters", letter),
    "globalwar-log": (5000, "lines", lambda n: text(synthetic_log(n, False))),
    "amiga-dump": (1000, "sectors", amiga),
    "wolfpack-dump": (
        1000,
        "sectors",
        lambda n: text(support.wolfpack("x y des eff", *(f"{at} m 9" for at in hexes(n)))),
    ),
    "wolfpack-xdump": (1000, "sectors", xdump),
}


def measure(task: Task) -> tuple[float, int]:
    """The least of three times, and the peak of Python's memory."""
    least = min(seconds(task) for _ in range(3))
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return least, peak


def main() -> None:
    print("| Reader | Usual size | ms | MiB | Time at ten times | Memory |")
    for name, (size, unit, task) in READERS.items():
        usual_time, usual_peak = measure(task(size))
        larger_time, larger_peak = measure(task(size * 10))
        usual = f"{size:,} {unit} | {usual_time * 1000:.0f} | {usual_peak / MIB:.1f}"
        growth = f"{larger_time / usual_time:.1f}x | {larger_peak / usual_peak:.1f}x"
        print(f"| {name} | {usual} | {growth} |", flush=True)


if __name__ == "__main__":
    main()
