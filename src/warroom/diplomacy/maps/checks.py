"""Checking that the parts of a map agree with each other, once its board is known.

Each check adds what it finds to the diagnostics of the decoded map.
"""

from warroom.asciimap.checksum import lost_line_warning, verify_checksum
from warroom.diagnostics import codes
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.checksum import checksum_facts
from warroom.diplomacy.maps.decode_boxes import DecodedMap
from warroom.diplomacy.maps.notation import OWNER_INDEX, SPARE_INDEX
from warroom.diplomacy.maps.own_board import check_on_map
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Counts, Position
from warroom.diplomacy.model.unit import NEUTRAL, province_of
from warroom.text.words import count, quoted, suggestion

_MOST_COUNTS_LISTED = 2


def check_checksum(decoded: DecodedMap, board: Board) -> None:
    """Warn if the board is not the one with which the map was drawn."""
    legend = decoded.legend
    if legend.checksum is None:
        return
    stated, cell = legend.checksum
    if "Borders" in legend.key_cells:
        # This map shows only a part of its board, so its facts cannot be compared.
        lost = [key for key in ("Board", "Powers") if key not in legend.key_cells]
        problem = lost_line_warning(lost[0]) if lost else None
    else:
        problem = verify_checksum(stated, checksum_facts(board), "Board" in legend.key_cells)
    if problem:
        decoded.diagnostics.append(decoded.found_map.text_grid.place(problem, cell))


def check_unknown_owners(decoded: DecodedMap) -> None:
    """Check that the owners of the centres are either all known or all unknown."""
    boxes = decoded.boxes.values()
    unknown = [box for box in boxes if box.has_unknown_owner]
    known = [box for box in boxes if box.is_center and not box.has_unknown_owner]
    if unknown and known:
        # The mistake is probably in the smaller group.
        suspect = min(unknown, known, key=len)[0]
        message = f"unknown symbol or owner in {suspect.code}: only some centres are marked '?'"
        remedy = "give every centre an owner, with 0 for none, or mark them all unknown"
        decoded.error(codes.UNKNOWN_SYMBOL, message, remedy, suspect.symbol_cell(OWNER_INDEX))


def check_dislodged(decoded: DecodedMap, board: Board) -> None:
    """Check that the board has the power, the province and the retreats of each dislodged unit."""
    for unit, (retreats, cell) in decoded.legend.dislodged.items():
        provinces = [unit.province]
        if retreats:
            provinces += [province_of(location) for location in retreats]
        if not check_on_map(decoded, provinces, cell, board.provinces):
            continue
        if unit.power not in board.powers and unit.power != NEUTRAL:
            message = f"there is no power {quoted(unit.power.title())}"
            remedy = suggestion(unit.power, [power.title() for power in board.powers])
            decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)


def check_coastal_marks(decoded: DecodedMap, board: Board) -> None:
    """Check that only coastal provinces have the coastal mark."""
    for code, box in decoded.boxes.items():
        if box.is_marked_coastal and not board.is_coastal(code):
            message = f"{code} is marked as coastal, but it is not land with a line to a sea"
            remedy = "remove the ~, or draw the line"
            cell = box.symbol_cell(SPARE_INDEX)
            decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)


def check_phase(decoded: DecodedMap, position: Position) -> None:
    """Warn if the phase had to be assumed, or is too early for a built-in board.

    A map that has lost its legend must not silently turn a game in progress into Spring 1901.
    """
    legend = decoded.legend
    board = position.board
    if not board.is_built_in:
        # A hand-drawn map needs no phase, but one with a checksum was drawn with one.
        if legend.checksum and not legend.phase:
            _warn_of_assumed_phase(decoded, position)
        return
    opening = built_in.opening(board.name or "")
    if legend.phase:
        if legend.phase < opening.phase:
            message = f"{legend.phase.in_words} is before a game on the {board.name} board begins"
            remedy = "write the year in full"
            decoded.warn(codes.MAP_ASSUMPTION, message, remedy, legend.key_cells["Phase"])
    elif position != opening and not position.dislodged:
        _warn_of_assumed_phase(decoded, position)


def _warn_of_assumed_phase(decoded: DecodedMap, position: Position) -> None:
    message = f"the map names no phase, so it is taken to be {position.phase.in_words}"
    remedy = "put a line such as 'Phase: Fall 1903 Movement' above it, quoted as the map is"
    cell = min(decoded.legend.key_cells.values(), default=decoded.found_map.start)
    decoded.warn(codes.MAP_ASSUMPTION, message, remedy, cell)


def _counts_in_words(counts: Counts) -> str:
    centers = "unknown centres" if counts.centers is None else count(counts.centers, "centre")
    return f"{count(counts.units, 'unit')} and {centers}"


def check_counts(decoded: DecodedMap, position: Position) -> None:
    """Check the legend's counts of units and centres, which act as a checksum for the boxes."""
    differences = []
    cells = []
    for power, (stated, cell) in decoded.legend.counts.items():
        actual = position.counts(power)
        if actual != stated:
            differences.append(
                f"{power.title()} has {_counts_in_words(actual)}, not {_counts_in_words(stated)}"
            )
            cells.append(cell)
    if not differences:
        return

    message = f"the map contradicts its legend: {'; '.join(differences[:_MOST_COUNTS_LISTED])}"
    unlisted = len(differences) - _MOST_COUNTS_LISTED
    if unlisted > 0:
        message += f"; and {count(unlisted, 'more power differs', 'more powers differ')}"
    remedy = "look for a miscopied or missing box; if you changed the map, change the counts too"
    decoded.error(codes.WRONG_LEGEND_COUNTS, message, remedy, cells[0])
