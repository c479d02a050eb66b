"""`warroom show --style atlas` beside `--style full`, each as a whole process.

Usage: python benchmarks/atlas.py [MAP...] [--runs N]

Without a map, it times the built-in boards and a synthetic board of 150 provinces.
"""

import random
import tempfile
from itertools import product
from pathlib import Path

from measuring import PACKAGE, WARROOM, argument_parser, command_times, run

BUILT_IN_BOARDS = ("standard", "ancmed", "modern", "pure")
ROWS, COLUMNS = 10, 15


def synthetic_map(folder: Path) -> Path:
    """Lay out a board on which a quarter of the provinces are seas, and most have six borders."""
    chance = random.Random(0)
    names = {
        (row, column): f"P{chr(ord('A') + row)}{chr(ord('A') + column)}"
        for row, column in product(range(ROWS), range(COLUMNS))
    }
    neighbours = {slot: [] for slot in names}
    for row, column in names:
        falling = (row, column), (row + 1, column + 1)
        rising = (row + 1, column), (row, column + 1)
        straight = [((row, column), (row, column + 1)), ((row, column), (row + 1, column))]
        for first, second in [*straight, chance.choice([falling, rising])]:
            if first in names and second in names:
                neighbours[first].append(second)
                neighbours[second].append(first)

    seas = set(chance.sample(list(names), len(names) // 4))
    board, coordinates = [], []
    for (row, column), name in names.items():
        near = neighbours[row, column]
        terrain = "COAST" if seas.intersection(near) else "LAND"
        if (row, column) in seas:
            terrain = "WATER"
        board.append(f"{terrain} {name} ABUTS {' '.join(names[slot] for slot in near)}\n")
        coordinates.append(f"{name} {100 * column} {100 * row}\n")
    board_file, coordinates_file = folder / "synthetic.map", folder / "coordinates.txt"
    board_file.write_text("".join(board))
    coordinates_file.write_text("".join(coordinates))
    result = folder / "synthetic-150.txt"
    run(WARROOM, "diplomacy", "layout", board_file, "--coords", coordinates_file, "-o", result)
    return result


def usual_maps(folder: Path) -> list[Path]:
    maps = [folder / f"{name}.txt" for name in BUILT_IN_BOARDS]
    for path in maps:
        run(WARROOM, "diplomacy", "new", "--board", path.stem, "-o", path)
    return [*maps, PACKAGE / "globalwar/samples/globalwar-game.log", synthetic_map(folder)]


def measure(source: Path, output: Path, runs: int) -> list[str]:
    """The seconds for the full map and for the atlas, and their ratio."""
    show = [WARROOM, "show", source, "-o", output, "--style"]
    full, atlas = command_times([[*show, "full"], [*show, "atlas"]], runs)
    return [f"{full:.2f} s", f"{atlas:.2f} s", f"{atlas / full:.1f}"]


def main() -> None:
    parser = argument_parser(__doc__, runs=9)
    parser.add_argument("maps", nargs="*", type=Path)
    options = parser.parse_args()
    print("| Board | SVG, full | SVG, atlas | Ratio | Text, full | Text, atlas | Ratio |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in options.maps or usual_maps(folder):
            cells = [source.stem]
            for output in ("out.svg", "out.txt"):
                cells += measure(source, folder / output, options.runs)
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
