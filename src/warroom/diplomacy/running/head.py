"""What stands above a game file's history: the map, its settings, and any notes around it."""

from collections.abc import Sequence
from dataclasses import replace

from warroom.asciimap.parse.found_map import FoundMap
from warroom.canvas.options import ATLAS, STYLES, DrawOptions
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.formats import recognisers
from warroom.diplomacy.formats.settings import setting_lines, take_settings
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


class Head:
    """The lines above a history. The last of them is empty.

    Attributes:
        settings: The lines that the game master has typed into the legend, as they were typed.
        drawing: The options with which the map was drawn, so that they stay chosen.
        is_only_a_map: True if there is one map, with no settings and no notes.
    """

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = list(lines)
        found = list(setting_lines(lines))
        self.settings = [line.text for line in found if line.key != "style"]

        _, remaining = take_settings(lines)
        for line in setting_lines(remaining):
            remaining[line.row] = ""
        source = Source("", "\n".join(remaining))
        found_maps, _ = maps_in("", source.lines)
        self._above: list[str] = []
        self._below: list[str] = []
        self.is_only_a_map = False
        if not found_maps:
            self.drawing = DrawOptions("list" if " board." in source.text else "full")
        else:
            self.drawing = _drawing_of(found_maps[-1])
            # A report above the map would soon be out of date.
            if len(found_maps) == 1 and not recognisers.is_reports(source):
                first, last = _extent(found_maps[0])
                self._above = _without_blank_ends(remaining[:first])
                self._below = _without_blank_ends(remaining[last + 1 :])
                self.is_only_a_map = not (found or self._above or self._below)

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

        if drawing.style == "list":
            paragraphs = [settings, str(listing(position, drawing)).split("\n")]
        else:
            board_line, *others = str(draw(position, drawing)).split("\n")
            paragraphs = [self._above, [board_line, *settings, *others], self._below]
        return [line for paragraph in paragraphs if paragraph for line in (*paragraph, "")]


def _without_blank_ends(lines: Sequence[str]) -> list[str]:
    text = "\n".join(lines).strip("\n")
    return text.split("\n") if text.strip() else []


def _extent(found_map: FoundMap) -> tuple[int, int]:
    """The indexes of the first and the last line of a map and its legend."""
    rows = [max(found_map.first_row, 0), found_map.last_row]
    for block in found_map.legend:
        rows += [block[0].first_row, block[-1].last_row]
    numbers = found_map.text_grid.line_numbers
    return numbers[min(rows)] - 1, numbers[min(max(rows), len(numbers) - 1)] - 1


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
