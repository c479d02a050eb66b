"""Make the stored regions of the built-in boards again.

Usage: python scripts/remake_regions.py [NAME...]

A board's regions come from its outline in scripts/outlines/. They are checked against the
board's borders, and written to src/warroom/atlas/boards/.
"""

import argparse
import sys
from pathlib import Path

from warroom.atlas import stored
from warroom.atlas.finish.finishing import finish
from warroom.atlas.geography import Geography
from warroom.atlas.regions import Regions
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.maps import built_in as diplomacy_boards
from warroom.diplomacy.maps.geography import geography as diplomacy_geography
from warroom.globalwar.maps import built_in as globalwar_boards
from warroom.globalwar.maps.geography import geography as globalwar_geography

from outline_reader import OutlineError, read_outline

OUTLINES = Path(__file__).parent / "outlines"
BOARDS = Path(__file__).parent.parent / "src" / "warroom" / "atlas" / "boards"
NAMES = ("standard", "modern", "ancmed", "pure", "world")


def geography_of(name: str) -> Geography:
    if name == "world":
        return globalwar_geography(globalwar_boards.world())
    return diplomacy_geography(diplomacy_boards.board(name))


def make_regions(name: str) -> Regions:
    return finish(geography_of(name), read_outline(OUTLINES / f"{name}.txt"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"one of {', '.join(NAMES)}")
    for name in parser.parse_args().names or NAMES:
        if name not in NAMES:
            parser.error(f"{name!r} is not one of {', '.join(NAMES)}")
        try:
            regions = make_regions(name)
        except (OutlineError, WarroomError) as error:
            sys.exit(f"{name}: {error}")
        (BOARDS / f"{name}.json").write_text(stored.dumps(regions), "utf-8", newline="\n")
        connectors = ", ".join("-".join(connector.border) for connector in regions.connectors)
        print(f"{name}: {len(regions.spots)} regions; connectors: {connectors or 'none'}")


if __name__ == "__main__":
    main()
