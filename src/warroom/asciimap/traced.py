"""Reading what was traced from the built-in maps, so that no run has to trace them again.

`scripts/remake_boards.py` writes each map in a game's `boards/` as JSON in `boards/traced/`.
"""

import json
import pkgutil
from typing import Any

from warroom.asciimap.picture import Box, Line, Picture


def read_traced(package: str, name: str) -> dict[str, Any]:
    """The fields that were traced from one of a game's maps. Raises FileNotFoundError."""
    data = pkgutil.get_data(package, f"boards/traced/{name}.json") or b""
    fields: dict[str, Any] = json.loads(data)
    return fields


def traced_picture(fields: dict[str, Any]) -> Picture:
    """The picture in the fields of a traced map."""
    boxes = {name: Box(*box) for name, box in fields["boxes"]}
    lines = [
        Line(tuple(ends), {(row, column): stroke for (row, column), stroke in strokes})
        for ends, strokes in fields["lines"]
    ]
    captions = [(tuple(cell), text) for cell, text in fields["captions"]]
    return Picture(boxes, lines, captions)
