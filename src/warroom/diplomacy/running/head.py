"""What stands above a game file's history: the map, its settings, and any notes around it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.parse.text_grid import is_blank
from warroom.canvas.options import ATLAS, STYLES, DrawOptions
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.formats import recognisers
from warroom.diplomacy.formats.settings import settings_of_game_file, take_settings
from warroom.diplomacy.maps.decode_boxes import maps_in
from warroom.diplomacy.maps.notation import COASTAL_MARK, SPARE_INDEX
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.reports.listing import listing
from warroom.inputs.source import Source


def reads_back(style: str, board: Board) -> bool:
    """True if a map in a style holds the whole position and its board."""
    # No borders are read from the other styles, so the board must be known by its name.
    return style in ("full", "compact") or board.is_built_in


class Notes(NamedTuple):
    """The game master's own lines above a map and below it."""

    above: list[str]
    below: list[str]


class Head:
    """The lines above a history, which show a position. The last of them is empty.

    Attributes:
        settings: The lines that the game master has typed into the legend, as they were typed.
        notes: The other text above the map, and that below it.
        drawing: The options with which the map was drawn, so that they stay chosen.
        is_only_a_map: True if there is one map or list, with no settings and no notes.
    """

    def __init__(self, lines: Sequence[str], position: Position) -> None:
        lines = [line.rstrip("\r") for line in lines]
        found = settings_of_game_file(lines, position)
        self.settings = [line.text for line in found if line.key != "style"]

        _, remaining = take_settings(lines)
        taken = {line.text for line in found}
        remaining = ["" if text in taken else text for text in remaining]
        source = Source("", "\n".join(remaining))
        found_maps, _ = maps_in("", source.lines)

        notes = None
        if not found_maps:
            notes = _notes_around_list(remaining, position)
        elif len(found_maps) == 1:
            notes = _notes_around_map(remaining, found_maps[0])
        self.is_only_a_map = not found and notes == Notes([], [])
        # A report above the map would soon be out of date.
        self.notes = Notes([], []) if notes is None or recognisers.is_reports(source) else notes

        if found_maps:
            self.drawing = _drawing_of(found_maps[-1])
        else:
            self.drawing = DrawOptions("list" if " board." in source.text else "full")
        for line in found:
            if line.key == "style" and line.value.lower() in STYLES:
                self.drawing = replace(self.drawing, style=line.value.lower())

    def redrawn(self, position: Position, drawing: DrawOptions) -> list[str]:
        """Return the lines with the map of another position."""
        settings = list(self.settings)
        if not reads_back(drawing.style, position.board):
            settings.append(f"Style: {drawing.style}")
            is_compact = position.board.picture.is_all("compact")
            drawing = replace(drawing, style="compact" if is_compact else "full")

        above, below = self.notes
        if drawing.style == "list":
            paragraphs = [above, settings, str(listing(position, drawing)).split("\n"), below]
        else:
            board_line, *others = str(draw(position, drawing)).split("\n")
            paragraphs = [above, [board_line, *settings, *others], below]
        return [line for paragraph in paragraphs if paragraph for line in (*paragraph, "")]


def _without_blank_ends(lines: Sequence[str]) -> list[str]:
    text = "\n".join(lines).strip("\n")
    return text.split("\n") if text.strip() else []


def _notes_around_map(lines: Sequence[str], found_map: FoundMap) -> Notes:
    """Find the lines that are not part of a map. Those among its legend count as above it."""
    rows = set(range(max(found_map.first_row, 0), found_map.last_row + 1))
    for block in found_map.legend:
        for entry in block:
            rows.update(range(entry.first_row, entry.last_row + 1))
    numbers = found_map.text_grid.line_numbers
    of_map = {numbers[row] - 1 for row in rows if row < len(numbers)}
    first, last = min(of_map), max(of_map)
    among = [lines[i] for i in range(first, last) if i not in of_map and not is_blank(lines[i])]
    above = [*_without_blank_ends(lines[:first]), *among]
    return Notes(above, _without_blank_ends(lines[last + 1 :]))


def _notes_around_list(lines: Sequence[str], position: Position) -> Notes | None:
    """Find the lines around a position in the list style. Return None for any other words."""
    words = str(listing(position, DrawOptions("list"))).split()
    found = re.search(r"\s+".join(map(re.escape, words)), "\n".join(lines))
    if found is None:
        return None
    above, below = found.string[: found.start()], found.string[found.end() :]
    return Notes(_without_blank_ends([above]), _without_blank_ends([below]))


def _drawing_of(found_map: FoundMap) -> DrawOptions:
    """The drawing options that a map shows."""
    entries = [entry for block in found_map.legend for entry in block]
    first_power = next((entry.text for entry in entries if entry.key == "Powers"), "1")
    drawing = DrawOptions(owners="letters" if first_power[:1].isalpha() else "numbers")
    if found_map.atlas:
        return DrawOptions(ATLAS)
    if found_map.is_inline:
        return replace(drawing, style="inline")

    box = found_map.boxes[0].box
    if box.shape == "compact":
        return replace(drawing, style="compact" if found_map.paths else "glance")
    has_marks = any(found.symbols[SPARE_INDEX] == COASTAL_MARK for found in found_map.boxes)
    drawing = replace(drawing, mark_coasts=has_marks)

    rows = found_map.text_grid.rows
    top_edge = rows[max(box.top, 0)].ljust(box.left + 2)[box.left :]
    side = rows[box.top + 1][box.left :]
    try:
        return replace(drawing, border=top_edge[:2] + side[:1])
    except WarroomError:
        # A hand-drawn frame need not be one that warroom can draw.
        return drawing
