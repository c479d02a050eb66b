"""Lay out every real board, with and without its coordinates, and check what reads back.

Usage: python benchmarks/layouts.py [NAME...] [--seeds N]
"""

import argparse
import sys
import time
from pathlib import Path

import warroom
from warroom.diplomacy.formats.board import opening, survey_of
from warroom.diplomacy.lay_out import lay_out_board
from warroom.diplomacy.model.unit import province_of
from warroom.inputs.files import open_source
from warroom.layout.engine import LayoutOptions

BOARDS = Path(__file__).parent.parent.parent / "shared/data/diplomacy/boards"
FILES = {
    "pure": ("map-files/pure.map", None),
    "hundred": ("jdip/hundred/variants.xml", "h32"),
    "sailho": ("jdip/sailho/variants.xml", "sailho"),
    "standard": ("map-files/standard.map", None),
    "ancmed": ("map-files/ancmed.map", None),
    "loeb9": ("jdip/loeb9/variants.xml", None),
    "modern": ("map-files/modern.map", None),
    "youngstown": ("jdip/youngstown/variants.xml", None),
}


def measure(name: str, has_places: bool, seed: int) -> str:
    file, variant = FILES[name]
    source = open_source(BOARDS / file)
    start = time.perf_counter()
    position, _ = lay_out_board(
        source, variant, None if has_places else "none", LayoutOptions(seed=seed)
    )
    seconds = time.perf_counter() - start
    traced, survey = warroom.loads(str(position), strict=True)[0].board, survey_of(source, variant)
    # jDip lists moves into an impassable province, and then forbids them.
    closed = {code for code, (terrain, _) in survey.terrains.items() if terrain == "impassable"}
    links = ((kind, a, b) for kind, a, b in survey.links if kind and closed.isdisjoint((a, b)))
    written = {(kind, a, b) for kind, a, b in links if province_of(a) != province_of(b)}
    moves = {(*unit, to) for unit, places in traced._moves.items() for to in places}
    if moves != written or traced.borders != opening(survey).board.borders:
        sys.exit(f"{name} does not read back as its source")
    picture = str(position).split("\n\n", 1)[1]
    rows, size = picture.splitlines(), len(traced.provinces)
    width, listed = max(map(len, rows)), len(traced.borders) - len(position.board._picture.lines)
    crossings = sum("X" in line.strokes.values() for line in position.board._picture.lines) // 2
    return (
        f"| {name} | {size} | {'yes' if has_places else 'no'} | {seed} | {width}x{len(rows)} "
        f"| {width * len(rows) // size} | {picture.count('+')} | {crossings} "
        f"| {listed} of {len(traced.borders)} | {seconds:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(FILES))
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if not BOARDS.exists():
        sys.exit("the real boards are not beside the checkout")
    print(
        "| Board | Provinces | Places | Seed | Size | Cells each | Bends | Crossings | Listed | s |"
    )
    for seed in range(options.seeds):
        for name in options.names:
            for has_places in (True, False):
                print(measure(name, has_places, seed), flush=True)


if __name__ == "__main__":
    main()
