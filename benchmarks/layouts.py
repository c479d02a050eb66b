"""Lay out every real board, with and without its coordinates, and check what reads back.

Usage: python benchmarks/layouts.py [NAME...] [--seeds N]
"""

import sys
import time
from importlib.metadata import distribution
from pathlib import Path

from measuring import REAL_DATA, argument_parser

from warroom.asciimap.picture import BEND, CROSSING
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.formats import ascii_map
from warroom.diplomacy.formats.board import read_spec
from warroom.diplomacy.lay_out import lay_out_board
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.unit import province_of
from warroom.diplomacy.variants.board_spec import UNSPECIFIED, BoardSpec, Link
from warroom.diplomacy.variants.to_opening import opening_position
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.layout.engine import LayoutOptions

BOARDS = REAL_DATA / "diplomacy/boards"
# This board is a data file of the `diplomacy` package, and has no coordinates.
COLONIAL = Path(str(distribution("diplomacy").locate_file("diplomacy/maps/colonial.map")))
# The file of each board, and the name of the variant if the file has several.
FILES = {
    "pure": ("map-files/pure.map", None),
    "hundred": ("jdip/hundred/variants.xml", "h32"),
    "sailho": ("jdip/sailho/variants.xml", "sailho"),
    "standard": ("map-files/standard.map", None),
    "ancmed": ("map-files/ancmed.map", None),
    "loeb9": ("jdip/loeb9/variants.xml", None),
    "colonial": (COLONIAL, None),
    "modern": ("map-files/modern.map", None),
    "youngstown": ("jdip/youngstown/variants.xml", None),
}
HEADER = (
    "| Board | Provinces | Places | Seed | Size | Cells each | Bends | Crossings | Listed | s |"
)


def moves_in_file(spec: BoardSpec) -> set[Link]:
    """Every move that a board file allows."""
    # jDip lists moves into an impassable province, and then forbids them.
    impassable = {code for code, one in spec.provinces.items() if one.terrain == "impassable"}
    moves = set()
    for link in spec.links:
        if link.kind == UNSPECIFIED or link.origin in impassable or link.destination in impassable:
            continue
        if province_of(link.origin) != province_of(link.destination):
            moves.add(link)
    return moves


def moves_on_board(board: Board) -> set[Link]:
    """Every move that a board allows."""
    moves = set()
    for (kind, origin), destinations in board.destinations.items():
        moves.update(Link(kind, origin, destination) for destination in destinations)
    return moves


def reads_back(text: str, spec: BoardSpec) -> bool:
    """True if a map has no diagnostics, and has the same moves and borders as a board file."""
    game = ascii_map.read(Source("map", text))
    return (
        not game.diagnostics
        and moves_on_board(game.board) == moves_in_file(spec)
        and game.board.borders == opening_position(spec).board.borders
    )


def measure(name: str, with_coordinates: bool, seed: int) -> str:
    """Lay out one board, and return its row of the table."""
    file, variant = FILES[name]
    source = open_source(BOARDS / file)
    coordinates_file = None if with_coordinates else "none"
    start = time.process_time()
    position, _ = lay_out_board(source, variant, coordinates_file, LayoutOptions(seed=seed))
    seconds = time.process_time() - start

    text = str(draw(position, DrawOptions()))
    if not reads_back(text, read_spec(source, variant)):
        sys.exit(f"{name} does not read back as its source")

    board = position.board
    _legend, picture = text.split("\n\n", 1)
    rows = picture.splitlines()
    width = max(len(row) for row in rows)
    crossing_lines = [line for line in board.picture.lines if CROSSING in line.strokes.values()]
    undrawn = len(board.borders) - len(board.picture.lines)
    cells = [
        name,
        len(board.provinces),
        "yes" if with_coordinates else "no",
        seed,
        f"{width}x{len(rows)}",
        width * len(rows) // len(board.provinces),
        picture.count(BEND),
        len(crossing_lines) // 2,
        f"{undrawn} of {len(board.borders)}",
        f"{seconds:.0f}",
    ]
    return f"| {' | '.join(str(cell) for cell in cells)} |"


def main() -> None:
    """Print a Markdown table with a row for each layout."""
    parser = argument_parser(__doc__)
    parser.add_argument("names", nargs="*", default=list(FILES))
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    if not BOARDS.exists():
        sys.exit("the real boards are not beside the checkout")
    # The engine is compiled when it is first used, and that is left out of the times.
    measure("pure", False, 0)
    print(HEADER)
    for seed in range(arguments.seeds):
        for name in arguments.names:
            if name != "colonial":
                print(measure(name, True, seed), flush=True)
            print(measure(name, False, seed), flush=True)


if __name__ == "__main__":
    main()
