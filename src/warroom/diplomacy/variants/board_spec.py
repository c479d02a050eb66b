"""What a board file says, whatever its format, and what is wrong with it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from warroom.asciimap.picture import grid
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.limits import PROVINCES
from warroom.diplomacy.maps.notation import NUMBERS
from warroom.diplomacy.model.board import Board, Border, Province, Terrain, border
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import FLEET, NEUTRAL, Unit, noun, province_of
from warroom.diplomacy.model.variant_rules import VariantRules
from warroom.diplomacy.rules import validity
from warroom.names import folded
from warroom.text.characters import to_ascii
from warroom.text.words import quoted, series, suggestion

# For a border that is listed with no word on who crosses it.
ANY = ""
_CODE = re.compile(r"[A-Z0-9]{1,5}|[A-Z0-9]{1,3}/[NSEW]C")


class At(NamedTuple):
    file: str
    line: int | None


@dataclass
class Survey:
    """`links` has who can go from where to where. Everything is mapped to where it is said."""

    file: str
    name: str
    terrains: dict[str, tuple[Terrain, At]] = field(default_factory=dict)
    names: dict[str, tuple[list[str], At]] = field(default_factory=dict)
    links: dict[tuple[str, str, str], At] = field(default_factory=dict)
    # Where a fleet can stand on land.
    shores: dict[str, At] = field(default_factory=dict)
    powers: list[str] = field(default_factory=list)
    centers: dict[str, At] = field(default_factory=dict)
    homes: dict[str, str] = field(default_factory=dict)
    owners: dict[str, str] = field(default_factory=dict)
    units: dict[Unit, At] = field(default_factory=dict)
    terms: VariantRules = field(default_factory=VariantRules)
    # The file that has the provinces' places on a real map.
    coordinates: str | None = None
    faults: list[Diagnostic] = field(default_factory=list)
    _said: set[str] = field(default_factory=set)

    def _note(self, fault: Diagnostic, at: At) -> None:
        if fault.message not in self._said:
            self._said.add(fault.message)
            self.faults.append(replace(fault, file=at.file, line=at.line))

    def report(self, code: str, message: str, remedy: str | None, at: At) -> None:
        self._note(Diagnostic(code, message, remedy), at)

    def warn(self, code: str, message: str, remedy: str, at: At) -> None:
        self._note(warning(code, message, remedy), at)

    def passes_over(self, rule: str, at: At) -> None:
        message = f"warroom does not play this rule: {rule}"
        self.warn(codes.UNSUPPORTED_BOARD_RULE, message, "the game master must apply it", at)

    def is_known(self, location: str, at: At) -> bool:
        code = province_of(location)
        if code not in self.terrains or (code != location and location not in self.shores):
            known = {**self.terrains, **self.shores}
            self.report(
                codes.UNDEFINED_BOARD_NAME,
                f"there is no {quoted(location)}",
                suggestion(location, known),
                at,
            )
            return False
        return True

    def _check_places(self) -> None:
        PROVINCES.enforce(len(self.terrains), self.file)
        places = {code: at for code, (_, at) in self.terrains.items()} | self.shores
        for code, at in places.items():
            if not _CODE.fullmatch(code):
                remedy = "use up to 5 letters or digits; with coasts, up to 3 and NC, SC, EC or WC"
                self.report(
                    codes.UNREADABLE_BOARD, f"{quoted(code)} does not fit in a box", remedy, at
                )
        if len(self.powers) > len(NUMBERS):
            message = f"a map has symbols for {len(NUMBERS)} powers, not {len(self.powers)}"
            self.report(codes.UNREADABLE_BOARD, message, None, At(self.file, None))
        if (self.terms.victory or 0) > len(self.centers):
            message = f"nobody can win {self.terms.victory} centres, of {len(self.centers)}"
            self.warn(
                codes.UNREADABLE_BOARD, message, "lower the count for victory", At(self.file, None)
            )
        for code, at in self.centers.items():
            if self.is_known(code, at) and self.terrains[province_of(code)][0] != "land":
                self.report(
                    codes.UNREADABLE_BOARD,
                    f"the centre {code} is not land",
                    "a box cannot show that",
                    at,
                )

    def _sound_links(self) -> dict[Border, str]:
        """Who crosses each border."""
        crossers: dict[Border, set[str]] = defaultdict(set)
        for (kind, here, there), at in self.links.items():
            ends = province_of(here), province_of(there)
            if not (self.is_known(here, at) and self.is_known(there, at)) or len({*ends}) == 1:
                continue
            is_closed = any(self.terrains[code][0] == "impassable" for code in ends)
            if (kind, there, here) not in self.links and not is_closed:
                who = f" for the {noun(kind)}" if kind else ""
                message = f"{here} borders {there}{who}, but {there} does not border {here}"
                self.report(
                    codes.INVALID_BORDER,
                    message,
                    "list the border on both sides, or on neither",
                    at,
                )
            crossers[border(*ends)].add(kind)
        return {pair: "".join(sorted(kinds)) for pair, kinds in crossers.items()}

    def _provinces(self) -> Iterator[Province]:
        meanings: dict[str, set[str]] = defaultdict(set)
        for code, (names, _) in self.names.items():
            for name in names:
                meanings[folded(name)].add(code)
        for code, (terrain, at) in self.terrains.items():
            written, at = self.names.get(code, ([], at))
            # A legend keeps these characters for itself.
            plain = (" ".join(re.sub(r"[^\w' .-]", " ", to_ascii(n)).split()) for n in written)
            name, *others = [one.strip(".")[:50] for one in plain if folded(one)] or [code]
            if len(twins := meanings[folded(name)]) > 1 and code == max(twins):
                message = f"{quoted(name)} is a name of {series(sorted(twins))}"
                self.warn(codes.DUPLICATE_BOARD_NAME, message, "orders must use their codes", at)
            # Orders may shorten a name in any case.
            spellings = {
                folded(other): other
                for other in others
                if len(meanings[folded(other)]) == 1
                and folded(other).upper() not in self.terrains
                and not folded(name).startswith(folded(other))
            }
            is_center = code in self.centers and terrain == "land"
            home = self.homes.get(code) if is_center else None
            yield Province(code, name, terrain, is_center, home, tuple(spellings.values()))

    def _board(self) -> Board:
        crossers = self._sound_links()
        coasts = {
            coast: frozenset(to for kind, at, to in self.links if (kind, at) == (FLEET, coast))
            for coast in self.shores
            if "/" in coast
        }
        provinces = {province.code: province for province in self._provinces()}
        parts = self.name, tuple(self.powers), provinces, frozenset(crossers), coasts
        usual = Board(*parts, {}, frozenset(), grid(provinces), self.terms)
        terms = self.terms._replace(
            first_year=self.terms.first_year or 1901, victory=usual.centers_to_win
        )
        usual = replace(usual, variant_rules=terms) if self.centers else usual
        # The legend lists only what the usual rule gets wrong.
        odd = {
            pair: who
            for pair, who in crossers.items()
            if who and usual.who_crosses(pair) not in (who, "")
        }
        board = replace(usual, crossers=odd)
        shores = {province_of(shore) for shore in self.shores} & provinces.keys()
        return replace(board, shores=frozenset(shores - board.coastal))

    def _check_reach(self, board: Board) -> None:
        left = {code for code, place in board.provinces.items() if place.terrain != "impassable"}
        groups = []
        while left:
            group = [left.pop()]
            for code in group:
                near = (n for n in board.adjacent[code] if board.who_crosses(border(code, n)))
                group += (new := left.intersection(near))
                left -= new
            groups.append(sorted(group))
        for group in sorted(groups, key=lambda group: (-len(group), group))[1:]:
            message = f"no border leads from the rest of the board to {series(group, most=6)}"
            self.warn(
                codes.ISOLATED_PROVINCES,
                message,
                "add one, or make it impassable",
                self.terrains[group[0]][1],
            )

    def opening(self) -> Position:
        """The first position, on a board with no lines yet. What is wrong goes to `faults`."""
        self._check_places()
        board = self._board()
        self._check_reach(board)
        units = [unit for unit, at in self.units.items() if self.is_known(unit.province, at)]
        for unit in units:
            if unit.power not in (*self.powers, NEUTRAL):
                message = f"there is no power {quoted(unit.power.title())}"
                self.report(
                    codes.UNDEFINED_BOARD_NAME,
                    message,
                    suggestion(unit.power, self.powers),
                    self.units[unit],
                )
        owners = {
            c: p for c, p in self.owners.items() if c in board.provinces and c in self.centers
        }
        position = Position(board, self.terms.first_phase, units, owners)
        for unit, _, fault in validity.faults(position):
            self.report(fault.code, fault.message, fault.help, self.units[unit])
        return position
