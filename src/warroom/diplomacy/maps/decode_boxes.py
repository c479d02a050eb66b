"""Decoding the symbols in a map's boxes, before it is known which board they are on."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warroom.asciimap.parse.boxes import FoundBox
from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.parse.maps import find_maps
from warroom.asciimap.picture import Cell, Line, Picture
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diplomacy.maps import notation
from warroom.diplomacy.maps.grammar import GRAMMAR, KEYS
from warroom.diplomacy.maps.legend import Legend
from warroom.diplomacy.maps.legend_codes import use_board_codes
from warroom.diplomacy.maps.notation import (
    GROUND_INDEX,
    OWNER_INDEX,
    SPARE_INDEX,
    UNIT_INDEX,
    UNIT_OWNER_INDEX,
)
from warroom.diplomacy.model.board import Board, Border, Province, border
from warroom.diplomacy.model.phase import FIRST
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.site_codes import board_location
from warroom.diplomacy.model.unit import FLEET, NEUTRAL, Unit, province_of
from warroom.text.words import count, quoted, series

_VALID_NAME = re.compile(r"\w{1,5}", re.ASCII)
# `STPsc`, or `STPs` in a compact box.
_NAME_WITH_COAST = re.compile(r"(?P<code>\w{1,3}?)(?P<side>[nsew])c?", re.IGNORECASE)
_SYMBOLS_IN_FULL_BOX = 5
_USUAL_CODE_LENGTH = 3


def maps_in(file: str, lines: Sequence[str]) -> tuple[list[FoundMap], list[Diagnostic]]:
    """Find the Diplomacy maps in a text. Returns them with warnings about the text around them."""
    return find_maps(file, lines, GRAMMAR, KEYS)


class DecodedBox(NamedTuple):
    """What one box shows.

    `ground` is the symbol for the kind of province. `owner` is the power that owns a centre, or
    for any other province the power in whose country it lies.
    """

    found: FoundBox
    code: str
    unit: Unit | None
    ground: str
    owner: str | None

    @property
    def is_center(self) -> bool:
        """True if the box shows a supply centre."""
        return self.ground == notation.CENTER

    @property
    def is_land(self) -> bool:
        """True if the box shows land that can be entered, with or without a centre."""
        return self.ground in (notation.CENTER, notation.LAND)

    @property
    def is_marked_coastal(self) -> bool:
        """True if the box has the coastal mark in its spare cell."""
        return self.found.symbols[SPARE_INDEX] == notation.COASTAL_MARK

    @property
    def has_unknown_owner(self) -> bool:
        """True if the box has a `?` in place of its owner."""
        return self.found.symbols[OWNER_INDEX] == notation.UNKNOWN_OWNER

    def symbol_cell(self, index: int = UNIT_INDEX) -> Cell:
        """The cell of one of the symbols. A negative index counts from the end."""
        row, column = self.found.box.inside
        if self.found.box.shape == "atlas":
            # The centre follows the name, as in `PAR*F`.
            if index < 0:
                return row + 1, column + len(self.code) + index - GROUND_INDEX
            return row, column + index
        if index < 0:
            index += len(self.found.symbols)
        return row, column + index

    def name_cell(self) -> Cell:
        """The cell in which the name begins."""
        row, column = self.found.box.inside
        shape = self.found.box.shape
        if shape == "inline":
            return row, column + len(self.found.symbols)
        if shape == "full" and len(self.found.name) <= _USUAL_CODE_LENGTH:
            # A full box centres its name.
            return row + 1, column + 1
        return row + 1, column

    def province(self) -> Province:
        """The province as far as the box shows it. Only the legend gives a centre's home."""
        home = None if self.is_center else self.owner
        return Province(self.code, self.code, notation.TERRAINS[self.ground], self.is_center, home)


class _WrongSymbol(NamedTuple):
    """A symbol that is not allowed: its index in the box, its purpose, and what is allowed."""

    offset: int
    purpose: str
    allowed: Iterable[str]


class DecodedMap:
    """One map with its legend parsed and its boxes decoded. It collects the map's diagnostics.

    `similar_board` is a built-in board that the map names or resembles. It supplies the powers and
    the split coasts that the legend leaves out.
    """

    def __init__(
        self, found_map: FoundMap, legend: Legend, similar_board: Board | None = None
    ) -> None:
        self.found_map = found_map
        self.legend = legend
        self.diagnostics = list(legend.diagnostics)
        self.powers_by_symbol = self._identify_powers(similar_board)
        self.powers = tuple(self.powers_by_symbol.values())

        # Other sites' codes count only on a named board, because a variant may have its own `MID`.
        self._named_board = None
        if similar_board and similar_board.name == (legend.board_name or "").lower():
            self._named_board = similar_board
            use_board_codes(legend, similar_board)

        self._split_provinces = {province_of(coast) for coast in legend.coasts}
        if similar_board:
            self._split_provinces.update(province_of(coast) for coast in similar_board.coasts)

        self.boxes: dict[str, DecodedBox] = {}
        self._codes_by_box: dict[FoundBox, str] = {}
        for found in found_map.boxes:
            box = self._decode_box(found)
            self._codes_by_box[found] = box.code
            self.boxes.setdefault(box.code, box)

    # Diagnostics

    def error(self, code: str, message: str, remedy: str, cell: Cell) -> None:
        """Report an error at a cell of the map."""
        diagnostic = Diagnostic(code, message, remedy)
        self.diagnostics.append(self.found_map.text_grid.place(diagnostic, cell))

    def warn(self, code: str, message: str, remedy: str, cell: Cell) -> None:
        """Report a warning at a cell of the map."""
        diagnostic = warning(code, message, remedy)
        self.diagnostics.append(self.found_map.text_grid.place(diagnostic, cell))

    # What the map shows

    def lines(self) -> list[Line]:
        """The lines that join two boxes."""
        lines = []
        for path in self.found_map.paths:
            if path.end:
                ends = border(self._codes_by_box[path.start], self._codes_by_box[path.end])
                lines.append(Line(ends, path.strokes))
        return lines

    def borders(self) -> frozenset[Border]:
        """The borders that are drawn as lines or listed in the legend."""
        drawn = [line.ends for line in self.lines()]
        listed = [stated.value for stated in self.legend.borders]
        return frozenset(drawn + listed)

    def picture(self) -> Picture:
        """The places of the boxes and lines, apart from the text around them."""
        places = {code: box.found.box for code, box in self.boxes.items()}
        return Picture(places, self.lines()).trimmed()

    def center_owners(self) -> dict[str, str] | None:
        """The power that owns each owned centre, or None if the owners are unknown."""
        if any(box.has_unknown_owner for box in self.boxes.values()):
            return None
        owners = {
            code: box.owner for code, box in self.boxes.items() if box.is_center and box.owner
        }
        # An inline map leaves out empty centres, so only its legend may say that they are unknown.
        is_count_unknown = any(one.value.centers is None for one in self.legend.counts.values())
        if is_count_unknown and not owners:
            return None
        return owners

    def position(self, board: Board) -> Position:
        """The position that the map shows, on this board."""
        units = [box.unit for box in self.boxes.values() if box.unit]
        dislodged = {unit: stated.value for unit, stated in self.legend.dislodged.items()}
        return Position(board, self.legend.phase or FIRST, units, self.center_owners(), dislodged)

    # Decoding

    def _identify_powers(self, similar_board: Board | None) -> dict[str, str]:
        """The power for each symbol: from the legend, or else the usual ones."""
        named = {symbol: stated.value for symbol, stated in self.legend.powers.items()}
        named.pop(notation.NO_OWNER, None)
        usual = similar_board.powers if similar_board else notation.USUAL_POWERS
        # A legend may list only some of the powers of a built-in board.
        may_be_partial = similar_board is not None and set(named.values()) <= set(usual)
        if named and not may_be_partial:
            return named

        written = _power_symbols_in(self.found_map.boxes)
        used = set(written)
        # A variant that states its home centres may have fewer powers than the board it resembles.
        if named and "Home centres" in self.legend.key_cells and used <= named.keys():
            return named
        is_numbered_in_order = used == set(notation.POWER_SYMBOLS[: len(used)])
        if similar_board is None and len(used) > len(usual) and is_numbered_in_order:
            return self._numbered_players(len(used))

        letters = [symbol for symbol in written if symbol.isalpha()]
        symbols = notation.owner_symbols(usual, use_letters=len(letters) > len(written) / 2)
        unnamed = {symbols[power]: power for power in usual if power not in named.values()}
        return unnamed | named

    def _numbered_players(self, total: int) -> dict[str, str]:
        message = f"the map has {count(total, 'power')}, but no legend names them"
        remedy = "they are called Player 1 and so on; add a line like 'Powers: 1 Rome, 2 Egypt'"
        self.warn(codes.MAP_ASSUMPTION, message, remedy, self.found_map.boxes[0].box.inside)
        symbols = notation.POWER_SYMBOLS[:total]
        return {symbol: f"PLAYER {number}" for number, symbol in enumerate(symbols, 1)}

    def _split_name(self, name: str, has_fleet: bool) -> tuple[str, str | None]:
        """Split a name such as `STPsc` into the province's code and its coast, if it has one."""
        match = _NAME_WITH_COAST.fullmatch(name)
        if match:
            code = match["code"]
            # Unless the province is known to have split coasts, the case of the letters must show
            # the coast: `ROME` is not the east coast of `ROM`.
            is_written_as_coast = (
                has_fleet
                and len(name) > _USUAL_CODE_LENGTH
                and code.isupper()
                and name.removeprefix(code).islower()
            )
            if code.upper() in self._split_provinces or is_written_as_coast:
                return code.upper(), f"{match['side'].upper()}C"
        return name.upper(), None

    def _first_wrong_symbol(self, symbols: str) -> _WrongSymbol | None:
        owners = [notation.NO_OWNER, *self.powers_by_symbol]
        if symbols[UNIT_INDEX] in notation.UNITS:
            if symbols[UNIT_OWNER_INDEX] not in owners:
                return _WrongSymbol(UNIT_OWNER_INDEX, "owner of a unit", owners)
        elif symbols[UNIT_INDEX] != notation.NO_UNIT:
            return _WrongSymbol(UNIT_INDEX, "unit", [*notation.UNITS, notation.NO_UNIT])
        elif symbols[UNIT_OWNER_INDEX] != notation.NO_UNIT:
            return _WrongSymbol(UNIT_OWNER_INDEX, "owner of an absent unit", [notation.NO_UNIT])

        marks = (notation.COASTAL_MARK, " ")
        if len(symbols) == _SYMBOLS_IN_FULL_BOX and symbols[SPARE_INDEX] not in marks:
            return _WrongSymbol(SPARE_INDEX, "coastal mark", [notation.COASTAL_MARK, "a space"])
        if symbols[GROUND_INDEX] not in notation.TERRAINS:
            return _WrongSymbol(GROUND_INDEX, "kind of province", notation.TERRAINS)
        if symbols[GROUND_INDEX] == notation.CENTER:
            owners.append(notation.UNKNOWN_OWNER)
        if symbols[OWNER_INDEX] not in owners:
            return _WrongSymbol(OWNER_INDEX, "owner", owners)
        return None

    def _decode_box(self, found: FoundBox) -> DecodedBox:
        """Decode one box. If it has a problem, that is reported and the box is given no unit."""
        # The capital of a letter such as `ß` is two letters, which would shift the other symbols.
        symbols = "".join([symbol.upper()[0] for symbol in found.symbols])
        kind = notation.UNITS.get(symbols[UNIT_INDEX])
        code, coast = self._split_name(found.name, has_fleet=kind == FLEET)
        if self._named_board:
            code = board_location(self._named_board, code)
        owner = self.powers_by_symbol.get(symbols[OWNER_INDEX])
        box = DecodedBox(found, code, None, symbols[GROUND_INDEX], owner)

        if not _VALID_NAME.fullmatch(found.name):
            message = f"{quoted(found.name)} is not a valid name"
            remedy = "a name is up to five letters or digits"
            self.error(codes.UNKNOWN_SYMBOL, message, remedy, box.name_cell())
        elif wrong := self._first_wrong_symbol(symbols):
            self._report_wrong_symbol(box, wrong)
        elif code in self.boxes:
            self._report_duplicate(box)
        elif kind:
            power = self.powers_by_symbol.get(symbols[UNIT_OWNER_INDEX], NEUTRAL)
            location = f"{code}/{coast}" if coast else code
            return box._replace(unit=Unit(power, kind, location))
        elif coast:
            message = f"{code} has a coast and no fleet"
            remedy = f"write {code}, or put the fleet back"
            self.error(codes.UNKNOWN_SYMBOL, message, remedy, box.name_cell())
        return box

    def _report_wrong_symbol(self, box: DecodedBox, wrong: _WrongSymbol) -> None:
        if errors(self.legend.diagnostics):
            # The symbol may be defined on the line of the legend that could not be read.
            return
        symbol = quoted(box.found.symbols[wrong.offset])
        message = f"unknown symbol {symbol} for the {wrong.purpose} in {box.code}"
        remedy = f"write {series(wrong.allowed, 'or')}"
        self.error(codes.UNKNOWN_SYMBOL, message, remedy, box.symbol_cell(wrong.offset))

    def _report_duplicate(self, box: DecodedBox) -> None:
        other_row, _ = self.boxes[box.code].name_cell()
        other_line = self.found_map.text_grid.line_numbers[other_row]
        message = f"{box.code} is on the map twice"
        remedy = f"the other is on line {other_line}: correct one of the names"
        self.error(codes.DUPLICATE_MAP_NAME, message, remedy, box.name_cell())


def _power_symbols_in(boxes: Iterable[FoundBox]) -> list[str]:
    """Every symbol in these boxes that stands for a power, in capitals and with repeats."""
    written = []
    for found in boxes:
        written += [found.symbols[UNIT_OWNER_INDEX].upper(), found.symbols[OWNER_INDEX].upper()]
    return [symbol for symbol in written if symbol in notation.POWER_SYMBOLS]
