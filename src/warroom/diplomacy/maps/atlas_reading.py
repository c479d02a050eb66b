"""Turning the labels of an atlas into boxes, which are then read like those of any other map."""

from collections import Counter
from dataclasses import replace

from warroom.asciimap.marks import MARK_CHARACTERS
from warroom.asciimap.parse.boxes import FoundBox
from warroom.asciimap.parse.found_map import FoundMap
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diplomacy.maps import notation
from warroom.diplomacy.maps.decode_boxes import DecodedMap
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.site_codes import board_location
from warroom.diplomacy.model.unit import NEUTRAL
from warroom.text.words import quoted

_PUNCTUATION = str.maketrans("", "", "[]()" + MARK_CHARACTERS)


def not_built_in(found_map: FoundMap) -> Diagnostic:
    """The reason why the atlas of any other board gives no position."""
    message = "an atlas can be read back only if its Board line names a built-in board"
    remedy = "to continue the game, use a map in the full or the compact style"
    diagnostic = warning(codes.INCOMPLETE_MAP, message, remedy)
    return found_map.text_grid.place(diagnostic, found_map.start)


def _code(label: FoundBox) -> str:
    return label.name.partition(notation.CENTER)[0].upper()


def _as_box(label: FoundBox, board: Board) -> FoundBox:
    """A label such as `[#R]sc` above `STP*R`, as the compact box `#R*R` above `STPsc`."""
    written = label.symbols.translate(_PUNCTUATION)
    unit = written[:2] or notation.NO_UNIT * 2
    coast = written[2:].lower()

    _, star, owner = label.name.partition(notation.CENTER)
    province = board.provinces.get(board_location(board, _code(label)))
    if star:
        ground = notation.CENTER + (owner or notation.NO_OWNER)
    else:
        terrain = province.terrain if province else "land"
        ground = notation.TERRAIN_SYMBOLS[terrain] + notation.NO_OWNER
    return FoundBox(label.box, unit + ground, _code(label) + coast)


def with_boxes(found_map: FoundMap, board: Board) -> FoundMap:
    """A copy of an atlas with a box for each province, and without its captions."""
    written = {_code(label) for label in found_map.boxes}
    # If a province is missing, any unknown word that is as long as its code may be a typo.
    missing_lengths = {len(code) for code in board.provinces if code not in written}
    boxes = []
    for label in found_map.boxes:
        is_bare_word = not label.symbols and notation.CENTER not in label.name
        may_be_province = _code(label) in board.provinces or len(label.name) in missing_lengths
        if may_be_province or not is_bare_word:
            boxes.append(_as_box(label, board))
    return replace(found_map, boxes=boxes)


def check_dislodged_pieces(decoded: DecodedMap) -> None:
    """Check that the legend lists each dislodged unit that is drawn. Only the legend is read."""
    assert decoded.found_map.atlas is not None
    listed = Counter((unit.kind, unit.power) for unit in decoded.legend.dislodged)
    for cell, text in decoded.found_map.atlas.dislodged:
        symbol, owner = tuple(text.translate(_PUNCTUATION).upper())
        piece = (notation.UNITS[symbol], decoded.powers_by_symbol.get(owner, NEUTRAL))
        listed[piece] -= 1
        if listed[piece] < 0:
            message = f"the map has the dislodged unit {quoted(text)}, but the legend does not"
            remedy = "list it on a line like 'Dislodged: Russia A GAL', or remove it"
            decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)
