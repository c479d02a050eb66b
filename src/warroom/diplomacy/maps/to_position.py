"""Turning one map that was found in a text into a position."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from warroom.asciimap.parse.found_map import FoundMap
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diplomacy.maps import built_in, checks, matching
from warroom.diplomacy.maps.decode_boxes import DecodedMap
from warroom.diplomacy.maps.legend import Legend
from warroom.diplomacy.maps.legend_reading import read_legend
from warroom.diplomacy.maps.own_board import own_board
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules import validity
from warroom.text.words import series

# After one of these, nothing else that the picture seems to show can be trusted.
_FATAL_DAMAGE = (codes.WRAPPED_MAP, codes.TRUNCATED_MAP, codes.MISALIGNED_ROWS)
# The codes for problems with the drawing, as opposed to the position, begin with this.
_MAP_CODE_PREFIX = "MAP"


class MapResult(NamedTuple):
    """The result of reading one map.

    `position` is None if the map is too damaged to give one. `doubts` are warnings that the
    position is unlikely, which only `check` reports.
    """

    position: Position | None
    diagnostics: list[Diagnostic]
    doubts: list[Diagnostic]


def read_map(found_map: FoundMap) -> MapResult:
    """Read the position that a map shows, with everything that is wrong with the map."""
    result = _read(found_map)
    return result._replace(diagnostics=_merge_repeats(result.diagnostics))


def _failure(diagnostics: list[Diagnostic]) -> MapResult:
    return MapResult(None, diagnostics, doubts=[])


def _read(found_map: FoundMap) -> MapResult:
    legend = read_legend(found_map)
    if reason := _why_incomplete(found_map, legend):
        return _failure([reason])
    damage = found_map.damage()
    if any(diagnostic.code in _FATAL_DAMAGE for diagnostic in damage):
        return _failure(damage)

    named_board = matching.named_board(legend)
    if found_map.atlas:
        return _read_atlas(found_map, legend, named_board)
    similar_board = named_board or matching.resembled_board(found_map, legend)
    decoded = DecodedMap(found_map, legend, similar_board)
    if errors(decoded.diagnostics):
        return _failure(damage + decoded.diagnostics)

    if damage:
        # Broken lines leave the position intact only if the legend says which board this is.
        board = named_board if named_board and _has_every_box(decoded, named_board) else None
    elif named_board and _is_drawn_as_own_board(legend):
        board = _board_or_namesake(decoded, named_board)
    elif named_board:
        board = _confirm_named_board(decoded, named_board)
    else:
        board = _infer_board(decoded, similar_board)
        if errors(decoded.diagnostics):
            board = None
    if board is None:
        return _failure(damage + decoded.diagnostics)
    return _checked_position(decoded, board, damage)


def _read_atlas(found_map: FoundMap, legend: Legend, named_board: Board | None) -> MapResult:
    """Read an atlas. Its borders are not traced, so it must be on a built-in board."""
    from warroom.diplomacy.maps import atlas_reading

    if damage := found_map.damage():
        return _failure(damage)
    board = named_board
    if "Board" not in legend.key_cells:
        board = matching.resembled_board(found_map, legend)
    if board is None or "Borders" in legend.key_cells:
        return _failure([atlas_reading.not_built_in(found_map)])

    decoded = DecodedMap(atlas_reading.with_boxes(found_map, board), legend, board)
    if not errors(decoded.diagnostics):
        atlas_reading.check_dislodged_pieces(decoded)
    if errors(decoded.diagnostics) or _confirm_named_board(decoded, board) is None:
        return _failure(decoded.diagnostics)
    return _checked_position(decoded, board, damage=[])


# Maps that hold no position


def _is_map_of_empty_board(legend: Legend) -> bool:
    """True if the legend counts nothing on a built-in board. Such an inline map has no boxes."""
    if not legend.counts:
        return False
    total = 0
    for stated in legend.counts.values():
        total += stated.value.units + (stated.value.centers or 0)
    # Dislodged units are counted too, but they have no boxes.
    return total == len(legend.dislodged) and matching.named_board(legend) is not None


def _why_incomplete(found_map: FoundMap, legend: Legend) -> Diagnostic | None:
    """The reason why a map cannot hold a whole position, whatever is in its boxes."""
    if "Around" in legend.key_cells:
        message = "this map shows only one province and its neighbours, not a whole position"
        remedy = "for a map that can be read back, leave out --around"
        diagnostic = warning(codes.INCOMPLETE_MAP, message, remedy)
        return found_map.text_grid.place(diagnostic, legend.key_cells["Around"])

    has_picture = found_map.boxes or found_map.flaws or found_map.atlas
    if not has_picture and not _is_map_of_empty_board(legend):
        remedy = "copy the whole map again"
        diagnostic = Diagnostic(codes.TRUNCATED_MAP, "this legend has no map", remedy)
        return found_map.text_grid.place(diagnostic, (found_map.last_row, 0))
    return None


# Choosing the board


def _has_every_box(decoded: DecodedMap, board: Board) -> bool:
    if decoded.found_map.is_inline:
        # It leaves out empty provinces, so a lost box cannot be noticed.
        return False
    return not any(mismatch.affects_position for mismatch in matching.mismatches(decoded, board))


def _is_drawn_as_own_board(legend: Legend) -> bool:
    """True if a legend has lines that the map of a built-in board never has."""
    keys = legend.key_cells.keys()
    return "Borders" in keys or keys >= {"First year", "Victory", "Home centres"}


def _board_or_namesake(decoded: DecodedMap, board: Board) -> Board | None:
    """The built-in board that a board file is named after, or its own board if the two differ."""
    mismatches = matching.mismatches(decoded, board)
    if not mismatches:
        return board
    name = built_in.variant_name(board.name or "")
    difference = mismatches[0]
    message = f"this is not quite the {board.name} board: {difference.description}"
    remedy = f"it is read as a board of its own; to confirm that, write 'Board: {name}'"
    decoded.warn(codes.NEARLY_A_BUILT_IN_BOARD, message, remedy, difference.cell)
    namesake = replace(_infer_board(decoded, similar_board=None), name=name)
    return None if errors(decoded.diagnostics) else namesake


def _confirm_named_board(decoded: DecodedMap, board: Board) -> Board | None:
    """Report how a map differs from the board that it names. Returns the board if it is usable."""
    mismatches = matching.mismatches(decoded, board)
    for mismatch in mismatches:
        message = f"the legend says that this is the {board.name} board, but {mismatch.description}"
        remedy = "correct the map; if it is a variant, give it another name on the Board line"
        decoded.error(codes.PICTURE_DIFFERS_FROM_BOARD, message, remedy, mismatch.cell)
    if any(mismatch.affects_position for mismatch in mismatches):
        return None
    return board


def _infer_board(decoded: DecodedMap, similar_board: Board | None) -> Board:
    """The board of a map that names no built-in one: the one that it resembles, or its own."""
    legend = decoded.legend
    found_map = decoded.found_map
    if "Borders" in legend.key_cells:
        message = "this style does not show the borders of a board that is not built in"
        remedy = "to continue the game, use a map in the full or the compact style"
        decoded.warn(codes.MAP_ASSUMPTION, message, remedy, legend.key_cells["Borders"])
        return own_board(decoded)

    # Warroom writes the home centres of every board that is not built in.
    describes_board = "Home centres" in legend.key_cells
    if similar_board is None or (describes_board and legend.own_board_name):
        return own_board(decoded)

    name = similar_board.name
    mismatches = matching.mismatches(decoded, similar_board)
    if not mismatches:
        if describes_board and legend.checksum:
            # Only a board that is not built in has both. This one may differ in its names.
            return own_board(decoded)
        if found_map.is_inline:
            message = f"this inline map names no board, so it is taken to be on the {name} board"
            remedy = f"put 'Board: {name}' before it"
            decoded.warn(codes.MAP_ASSUMPTION, message, remedy, found_map.start)
        return similar_board
    if found_map.is_inline and len(found_map.boxes) < len(similar_board.powers):
        # So few provinces are an example of the notation, and not a miscopied game.
        return own_board(decoded)

    differences = series([mismatch.description for mismatch in mismatches], most=3)
    message = f"this is nearly the {name} board, but {differences}"
    remedy = "it is read as a board of its own; if you did not mean that, correct the map"
    decoded.warn(codes.NEARLY_A_BUILT_IN_BOARD, message, remedy, mismatches[0].cell)
    if decoded.borders() and not describes_board:
        return own_board(decoded, similar_board)
    return own_board(decoded)


# Checking the position


def _checked_position(decoded: DecodedMap, board: Board, damage: list[Diagnostic]) -> MapResult:
    """Put a map's units on its board, and check the result. `damage` is that of its picture."""
    checks.check_checksum(decoded, board)
    already_reported = len(decoded.diagnostics)
    checks.check_unknown_owners(decoded)
    checks.check_dislodged(decoded, board)
    if len(decoded.diagnostics) > already_reported:
        return _failure(damage + decoded.diagnostics)

    position, retreat_problems = validity.remove_impossible_retreats(decoded.position(board))
    checks.check_coastal_marks(decoded, board)
    checks.check_phase(decoded, position)
    impossible_units = _place_at_units(decoded, validity.find_problems(position))
    if not damage and not errors(impossible_units):
        # Either of those would explain wrong counts, and one report is enough.
        checks.check_counts(decoded, position)

    diagnostics = damage + decoded.diagnostics + impossible_units
    diagnostics += _place_at_units(decoded, retreat_problems)
    doubts = (
        [] if errors(diagnostics) else _place_at_units(decoded, validity.find_unlikely(position))
    )
    return MapResult(position, diagnostics, doubts)


def _place_at_units(
    decoded: DecodedMap, problems: Iterable[validity.UnitProblem]
) -> list[Diagnostic]:
    """Point each problem at its unit: in its box, or in the legend if it is dislodged."""
    diagnostics = []
    for problem in problems:
        if problem.is_dislodged:
            cell = decoded.legend.dislodged[problem.unit].cell
        else:
            cell = decoded.boxes[problem.unit.province].symbol_cell()
        diagnostics.append(decoded.found_map.text_grid.place(problem.diagnostic, cell))
    return diagnostics


def _merge_repeats(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Merge three or more like problems with the drawing, which usually have a single cause."""
    merged = []
    for code, run in groupby(diagnostics, lambda diagnostic: diagnostic.code):
        first, *rest = run
        if len(rest) > 1 and code.startswith(_MAP_CODE_PREFIX):
            merged.append(replace(first, message=f"{first.message} (and {len(rest)} more like it)"))
        else:
            merged += [first, *rest]
    return merged
