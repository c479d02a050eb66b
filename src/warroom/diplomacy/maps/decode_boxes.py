"""What the boxes and the legend of one map say, before it is known which board they are on."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from warroom.asciimap.parse.boxes import FoundBox
from warroom.asciimap.parse.maps import FoundMap, find_maps
from warroom.asciimap.picture import Cell, Line, Picture
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diplomacy.maps.legend import KEYS, Legend
from warroom.diplomacy.maps.notation import (
    COASTAL,
    GRAMMAR,
    GROUNDS,
    NOBODY,
    NONE,
    NUMBERS,
    UNITS,
    UNKNOWN,
    USUAL_POWERS,
    owner_symbols,
)
from warroom.diplomacy.model.board import Board, Border, Province, border
from warroom.diplomacy.model.phase import FIRST
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit
from warroom.text.words import count, quoted, series

_NAME = re.compile(r"\w{1,5}", re.ASCII)
_WITH_COAST = re.compile(r"(\w{1,3}?)([nsew])c?", re.IGNORECASE)


def maps_in(file: str, lines: Sequence[str]) -> tuple[list[FoundMap], list[Diagnostic]]:
    return find_maps(file, lines, GRAMMAR, KEYS)


class Square(NamedTuple):
    """One box. `owner` is who owns a centre, or the country in which other land lies."""

    found: FoundBox
    code: str
    coast: str | None
    unit: Unit | None
    ground: str
    owner: str | None

    @property
    def is_marked(self) -> bool:
        return self.found.symbols[2] == COASTAL

    def cell(self, symbol: int = 0) -> Cell:
        """Where a symbol is; a negative one is counted from the last."""
        row, column = self.found.box.inside
        return row, column + symbol % len(self.found.symbols)

    def name_cell(self) -> Cell:
        row, column = self.found.box.inside
        if self.found.box.shape == "inline":
            return row, column + len(self.found.symbols)
        return row + 1, column + (self.found.box.shape == "full" and len(self.found.name) < 4)

    def province(self) -> Province:
        """All that the box says of the province: a centre's home is in the legend."""
        terrain, is_center = GROUNDS[self.ground]
        return Province(self.code, self.code, terrain, is_center, None if is_center else self.owner)


class Transcript:
    """A sheet, decoded. `like` is a built-in board that it resembles, which settles its powers."""

    def __init__(
        self, found_map: FoundMap, legend: Legend | None = None, like: Board | None = None
    ):
        self.found_map = found_map
        self.legend = legend or Legend(found_map)
        self.faults = list(self.legend.faults)
        self.squares: dict[str, Square] = {}
        self._codes: dict[FoundBox, str] = {}
        self._split = {
            coast[:-3] for coast in (*self.legend.coasts, *(like.coasts if like else ()))
        }
        self._owners = self._owners_by_symbol(like)
        self.powers = tuple(self._owners.values())
        for found in found_map.found:
            self._decode(found)

    def report(self, code: str, message: str, remedy: str, cell: Cell) -> None:
        self.faults.append(self.found_map.text_grid.place(Diagnostic(code, message, remedy), cell))

    def _owners_by_symbol(self, like: Board | None) -> dict[str, str]:
        stated = {symbol: said.value for symbol, said in self.legend.powers.items()}
        stated.pop(NOBODY, None)
        usual = like.powers if like else USUAL_POWERS
        if stated and not (like and set(stated.values()) <= set(usual)):
            return stated
        written = [one.symbols[at].upper() for one in self.found_map.found for at in (1, -1)]
        written = [symbol for symbol in written if symbol in NUMBERS]
        used = set(written)
        if not like and len(used) > len(usual) and used == set(NUMBERS[: len(used)]):
            message = f"the map has {count(len(used), 'power')}, and no legend names them"
            remedy = "they are called Player 1 and so on; add a line like 'Powers: 1 Rome, 2 Egypt'"
            fault = warning(codes.MAP_ASSUMPTION, message, remedy)
            self.faults.append(
                self.found_map.text_grid.place(fault, self.found_map.found[0].box.inside)
            )
            return {symbol: f"PLAYER {n}" for n, symbol in enumerate(NUMBERS[: len(used)], 1)}
        symbols = owner_symbols(usual, letters=sum(map(str.isalpha, written)) * 2 > len(written))
        return {symbols[power]: power for power in usual if power not in stated.values()} | stated

    def _name(self, found: FoundBox, has_fleet: bool) -> tuple[str, str | None]:
        """The province and any coast: `STPsc` or `STPs`, in any case if the coasts are known."""
        name = found.name
        if match := _WITH_COAST.fullmatch(name):
            code = match[1]
            is_plain = code.isupper() and name[len(code) :].islower() and has_fleet
            if code.upper() in self._split or (is_plain and len(name) > 3):
                return code.upper(), f"{match[2]}C".upper()
        return name.upper(), None

    def _slip(self, found: FoundBox) -> tuple[int, str, Collection[str]] | None:
        """The first wrong symbol: its index, what it should have told, and what may stand there."""
        symbols = found.symbols.upper()
        owners = [NOBODY, *self._owners]
        last = len(symbols) - 1
        expected: list[tuple[int, str, Collection[str]]] = [
            (0, "unit", [*UNITS, NONE]),
            (1, "owner of a unit", owners)
            if symbols[0] in UNITS
            else (1, "owner of no unit", NONE),
            *([(2, "mark", [COASTAL, " "])] if last == 4 else []),
            (last - 1, "kind of province", GROUNDS),
            (last, "owner", [*owners, UNKNOWN] if symbols[-2] == "*" else owners),
        ]
        return next((rule for rule in expected if symbols[rule[0]] not in rule[2]), None)

    def _decode(self, found: FoundBox) -> None:
        symbols = "".join(symbol.upper()[0] for symbol in found.symbols)
        code, coast = self._name(found, UNITS.get(symbols[0]) == "F")
        self._codes[found] = code
        square = Square(found, code, coast, None, symbols[-2], self._owners.get(symbols[-1]))
        if not _NAME.fullmatch(found.name):
            remedy = "a name is up to five letters or digits"
            self.report(
                codes.UNKNOWN_SYMBOL, f"{quoted(found.name)} is no name", remedy, square.name_cell()
            )
        elif slip := self._slip(found._replace(symbols=symbols)):
            index, meaning, allowed = slip
            message = f"unknown symbol {quoted(found.symbols[index])} for the {meaning} in {code}"
            remedy = f"write {series((symbol.strip() or 'a space' for symbol in allowed), 'or')}"
            if not errors(self.legend.faults):
                self.report(codes.UNKNOWN_SYMBOL, message, remedy, square.cell(index))
        elif code in self.squares:
            line = self.found_map.text_grid.numbers[self.squares[code].name_cell()[0]]
            remedy = f"the other is on line {line}: correct one of the names"
            self.report(
                codes.DUPLICATE_MAP_NAME, f"{code} is on the map twice", remedy, square.name_cell()
            )
        elif symbols[0] in UNITS:
            power = self._owners.get(symbols[1], NEUTRAL)
            location = f"{code}/{coast}" if coast else code
            square = square._replace(unit=Unit(power, UNITS[symbols[0]], location))
        elif coast:
            remedy = f"write {code}, or put the fleet back"
            self.report(
                codes.UNKNOWN_SYMBOL, f"{code} has a coast and no fleet", remedy, square.name_cell()
            )
        self.squares.setdefault(code, square)

    def lines(self) -> list[Line]:
        return [
            Line(border(self._codes[path.start], self._codes[path.end]), path.strokes)
            for path in self.found_map.paths
            if path.end
        ]

    def borders(self) -> frozenset[Border]:
        drawn = (line.ends for line in self.lines())
        return frozenset([*drawn, *(said.value for said in self.legend.borders)])

    def picture(self) -> Picture:
        boxes = {code: square.found.box for code, square in self.squares.items()}
        return Picture(boxes, self.lines()).trimmed()

    def unknown_centers(self) -> Iterable[Square]:
        return (square for square in self.squares.values() if square.found.symbols[-1] == UNKNOWN)

    def centers(self) -> dict[str, str] | None:
        counted_unknown = any(said.value.centers is None for said in self.legend.counts.values())
        owned = {s.code: s.owner for s in self.squares.values() if s.ground == "*" and s.owner}
        return None if any(self.unknown_centers()) or (counted_unknown and not owned) else owned

    def position(self, board: Board) -> Position:
        units = [square.unit for square in self.squares.values() if square.unit]
        dislodged = {unit: said.value for unit, said in self.legend.dislodged.items()}
        return Position(board, self.legend.phase or FIRST, units, self.centers(), dislodged)
