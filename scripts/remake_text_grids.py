"""Remake the stored text grids of the built-in boards that are not drawn by hand.

Usage: python scripts/remake_text_grids.py
"""

from itertools import groupby
from pathlib import Path

from warroom.atlas.text.growing import grow_grid
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.geography import geography

FOLDER = Path(__file__).parent.parent / "src" / "warroom" / "atlas" / "text" / "boards"


def file_text(name, grid):
    lines = [f"# The {name} board, made by scripts/remake_text_grids.py.", ""]
    for row in grid.tiles:
        words = []
        end = 0
        for key, run in groupby(row):
            end += len(list(run))
            words.append(f"{key} {end}")
        lines.append(" ".join(words))
    lines += [f"caption {row},{column} {text}" for (row, column), text in grid.captions]
    return "\n".join(lines) + "\n"


def main():
    for name in ("ancmed", "modern", "pure"):
        grid = grow_grid(geography(built_in.board(name)))
        (FOLDER / f"{name}.txt").write_text(file_text(name, grid))


if __name__ == "__main__":
    main()
