"""Reading what was traced from the built-in maps, so that no run has to trace them again.

`scripts/remake_boards.py` writes each map in a game's `boards/` as JSON in `boards/traced/`.
"""

import json
import os
from typing import Any

from warroom.asciimap.picture import Box, Line, Picture

_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def read_traced(game: str, name: str) -> dict[str, Any]:
    """The fields that were traced from one of a game's maps. Raises FileNotFoundError."""
    with open(os.path.join(_PACKAGE, game, "boards", "traced", f"{name}.json"), "rb") as file:
        fields: dict[str, Any] = json.load(file)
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
