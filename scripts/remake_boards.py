"""Trace the maps of the built-in boards, and store the results that warroom reads as it starts.

Each map in a game's `boards/` folder becomes a JSON file in `boards/traced/`. A map that is named
like `standard-compact` gives only a picture.

Usage: python scripts/remake_boards.py
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from warroom.asciimap.picture import Picture
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.maps import decode_boxes as diplomacy_boxes
from warroom.diplomacy.maps.legend_reading import read_legend
from warroom.diplomacy.maps.own_board import own_board
from warroom.diplomacy.model.position import Position
from warroom.globalwar.maps import decode_boxes as world_boxes
from warroom.globalwar.maps.to_board import read_countries_and_borders
from warroom.globalwar.model.board import WORLD, Board

SOURCE = Path(__file__).parent.parent / "src" / "warroom"
DIPLOMACY = SOURCE / "diplomacy" / "boards"
GLOBAL_WAR = SOURCE / "globalwar" / "boards"


def decode_diplomacy(path: Path) -> diplomacy_boxes.DecodedMap:
    (found_map,), _ = diplomacy_boxes.maps_in(path.name, path.read_text("ascii").splitlines())
    decoded = diplomacy_boxes.DecodedMap(found_map, read_legend(found_map))
    if decoded.diagnostics:
        raise DamagedError(*decoded.diagnostics)
    return decoded


def decode_world(path: Path) -> world_boxes.DecodedMap:
    (found_map,), _ = world_boxes.find_world_maps(path.name, path.read_text("ascii").splitlines())
    return world_boxes.DecodedMap(found_map)


def trace_opening(path: Path) -> Position:
    decoded = decode_diplomacy(path)
    return decoded.position(replace(own_board(decoded), is_built_in=True))


def trace_world(path: Path) -> Board:
    return read_countries_and_borders(decode_world(path), defaults=(), name=WORLD)


def picture_fields(picture: Picture) -> dict[str, Any]:
    return {
        "boxes": list(picture.boxes.items()),
        "lines": [(line.ends, list(line.strokes.items())) for line in picture.lines],
        "captions": list(picture.captions),
    }


def opening_fields(opening: Position) -> dict[str, Any]:
    board = opening.board
    return {
        "name": board.name,
        "powers": board.powers,
        "variant_rules": board.variant_rules,
        "provinces": list(board.provinces.values()),
        "borders": sorted(board.borders),
        "coasts": list(board.coasts.items()),
        "crossers": list(board.crossers.items()),
        "shores": board.shores,
        "phase": opening.phase,
        "units": list(opening.units),
        "centers": list((opening.centers or {}).items()),
        **picture_fields(board.picture),
    }


def world_fields(world: Board) -> dict[str, Any]:
    return {
        "countries": list(world.countries),
        "borders": sorted(world.borders),
        **picture_fields(world.picture),
    }


def traced_maps() -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each built-in map, and the fields that are traced from it."""
    for path in sorted(DIPLOMACY.glob("*.txt")):
        if "-" in path.stem:
            yield path, picture_fields(decode_diplomacy(path).picture())
        else:
            yield path, opening_fields(trace_opening(path))
    for path in sorted(GLOBAL_WAR.glob("*.txt")):
        if "-" in path.stem:
            yield path, picture_fields(decode_world(path).picture())
        else:
            yield path, world_fields(trace_world(path))


def to_json(value: Any) -> str:
    """JSON on one line, in which a set is a sorted list."""
    return json.dumps(value, separators=(",", ":"), default=sorted)


def dumps(fields: dict[str, Any]) -> str:
    """JSON with one item of each list to a line, so that a change to a map is a small diff."""
    parts = []
    for key, value in fields.items():
        if isinstance(value, list) and value:
            items = ",\n".join(map(to_json, value))
            parts.append(f'"{key}":[\n{items}\n]')
        else:
            parts.append(f'"{key}":{to_json(value)}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main() -> None:
    for path, fields in traced_maps():
        stored = path.parent / "traced" / f"{path.stem}.json"
        stored.parent.mkdir(exist_ok=True)
        stored.write_text(dumps(fields), "ascii", newline="\n")
        print(stored.relative_to(SOURCE))


if __name__ == "__main__":
    main()
