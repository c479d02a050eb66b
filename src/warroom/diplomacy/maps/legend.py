"""Reading a Diplomacy map's legend."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from warroom.asciimap.parse.legend import LegendEntry, LegendItem, LegendKeys
from warroom.asciimap.parse.maps import FoundMap
from warroom.asciimap.picture import Cell
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.board import Border, border
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, Unit, parse_unit
from warroom.diplomacy.model.variant_rules import BUILDS, VariantRules
from warroom.text.characters import to_ascii
from warroom.text.words import quoted

_T = TypeVar("_T")

# The name under which a board with no name is written.
UNNAMED = "custom"
CROSSERS = {"Armies only": ARMY, "Fleets only": FLEET, "Armies and fleets": ARMY + FLEET}
_EXAMPLES = {
    "Powers": "1 Austria 3/3",
    "Dislodged": "Russia A GAL (may retreat to BOH SIL)",
    "Also adjacent": "AAA-BBB",
    "Home centres": "Austria (BUD TRI VIE)",
    "Names": "NWG Norwegian Sea (NRG, NWS)",
    "Coasts": "STP/NC (BAR NWY)",
    "Coastal": "POR",
    "Ports": "BAL",
    "First year": "1901",
    "Victory": "18 centres",
    "Builds in": "any centre",
    **dict.fromkeys(CROSSERS, "AAA-BBB"),
}
KEYS = LegendKeys(
    {key.lower(): key for key in ("Board", "Phase", "Around", "Borders", "Key", *_EXAMPLES)}
    | {"home centers": "Home centres"},
    headings=frozenset({"Board", "Phase"}),
)

_POWER = re.compile(
    r"([0-9A-Z]) ?[= ] ?([A-Z][^/]{0,39}?)(?: ([0-9]{1,4}) ?/ ?([0-9]{1,4}|\?))?", re.IGNORECASE
)
_PAIR = re.compile(r"(\w{1,5}) ?- ?(\w{1,5})")
_DISLODGED = re.compile(r"(.+?)(?:'S)? ((?:A|F|ARMY|FLEET) \S+)")
_RETREATS = re.compile(r"(?:(?:MAY|CAN) )?(?:RETREATS? )?TO (.+)|(NO RETREATS?|NONE)")


class Said(NamedTuple, Generic[_T]):
    """Something that the legend says, and where."""

    value: _T
    cell: Cell


class Count(NamedTuple):
    """A power's units and centres. The centres are None where they are given as unknown."""

    units: int
    centers: int | None


class Legend:
    """What a sheet's legend says, not yet checked against its picture. `keys` are those it has."""

    def __init__(self, found_map: FoundMap) -> None:
        self.faults: list[Diagnostic] = []
        self.keys: dict[str, Cell] = {}
        self.board: str | None = None
        self.phase: Phase | None = None
        self.powers: dict[str, Said[str]] = {}
        self.counts: dict[str, Said[Count]] = {}
        self.dislodged: dict[Unit, Said[list[str] | None]] = {}
        self.borders: list[Said[Border]] = []
        self.homes: dict[str, Said[str]] = {}
        self.names: dict[str, Said[tuple[str, ...]]] = {}
        self.coasts: dict[str, Said[frozenset[str]]] = {}
        self.crossers: dict[Border, Said[str]] = {}
        self.shores: list[Said[str]] = []
        self.terms = VariantRules()
        self._page = found_map.text_grid
        firm: list[LegendEntry] = []
        loose: list[LegendEntry] = []
        for block in found_map.legend:
            (loose if len(block) == 1 and found_map.distance(block) > 1 else firm).extend(block)
        stated = {entry.key for entry in firm if not _is_sentence(entry)} & KEYS.headings
        for entry in sorted(firm, key=lambda entry: entry.cell):
            if entry.key not in stated or not _is_sentence(entry):
                self.faults += self._read(entry)
        names = {found.name.upper() for found in found_map.found} if loose else set()
        for entry in loose:
            self._consider(entry, found_map, names)

    def _consider(self, entry: LegendEntry, found_map: FoundMap, names: set[str]) -> None:
        """A lone line away from the picture may be the letter's, so it spoils nothing."""
        if entry.key in KEYS.headings:
            if entry.key not in self.keys and not _is_sentence(entry):
                self.faults += self._read(entry)
            return
        words = set(re.findall(r"\w+", entry.text.upper()))
        is_about_the_map = not names.isdisjoint(words) or not _is_sentence(entry)
        if entry.key in _EXAMPLES and is_about_the_map:
            if faults := Legend(replace(found_map, legend=[]))._read(entry):
                message = "this is no line of the legend, and is passed over"
                self.faults.append(
                    replace(
                        faults[0],
                        code=codes.SKIPPED_LEGEND_LINE,
                        severity="warning",
                        message=message,
                    )
                )
            else:
                self.faults += self._read(entry)

    def _read(self, entry: LegendEntry) -> list[Diagnostic]:
        if entry.key == "Board":
            fault = self._board(entry)
        elif entry.key == "Phase":
            fault = self._phase(entry)
        else:
            fault = None
        self.keys.setdefault(entry.key, entry.cell)
        if entry.key not in _EXAMPLES:
            return [self._page.place(fault, entry.cell)] if fault else []
        for item in entry.items():
            cell = entry.cell_of(self._page, item.text)
            if item.words is None or not _READERS[entry.key](self, entry.key, item, cell):
                message = f"the legend's {quoted(item.text)} cannot be read"
                remedy = f"write it like '{entry.key}: {_EXAMPLES[entry.key]}', and each only once"
                return [
                    self._page.place(
                        Diagnostic(codes.UNREADABLE_LEGEND_LINE, message, remedy), cell
                    )
                ]
        return []

    def _board(self, entry: LegendEntry) -> Diagnostic | None:
        name = to_ascii(" ".join(entry.value.split()).rstrip(".,;") or entry.text)
        if self.board and name.lower() != self.board.lower():
            return Diagnostic(
                codes.UNREADABLE_LEGEND_LINE, "the legend names two boards", "remove one"
            )
        self.board = name or None
        return None

    def _phase(self, entry: LegendEntry) -> Diagnostic | None:
        try:
            phase = _phase_in(entry)
        except WarroomError as error:
            return error.diagnostics[0]
        if self.phase and phase != self.phase:
            return Diagnostic(
                codes.UNREADABLE_LEGEND_LINE, "the legend names two phases", "remove one"
            )
        self.phase = phase
        return None

    def _power(self, key: str, item: LegendItem, cell: Cell) -> bool:
        if not item.words:
            return True
        match = _POWER.fullmatch(to_ascii(" ".join(item.words)).upper())
        if not match or match[1] in self.powers:
            return False
        power = NEUTRAL if match[1] == "0" else match[2]
        if any(said.value == power for said in self.powers.values()):
            return False
        self.powers[match[1]] = Said(power, cell)
        if match[3]:
            centers = None if match[4] == "?" else int(match[4])
            self.counts[power] = Said(Count(int(match[3]), centers), cell)
        return power != NEUTRAL or match[1] == "0"

    def _dislodged(self, key: str, item: LegendItem, cell: Cell) -> bool:
        text = to_ascii(" ".join(item.words or ())).upper()
        match = _DISLODGED.fullmatch(text)
        unit = parse_unit(match[1], match[2]) if match else None
        if unit is None or unit in self.dislodged:
            return text == "NONE"
        details = " ".join((item.details or "").upper().replace(",", " ").split())
        retreats = _RETREATS.fullmatch(details)
        places = [p for p in (retreats[1] or "").split() if p != "OR"] if retreats else None
        self.dislodged[unit] = Said(places, cell)
        return bool(retreats) or details in ("", "RETREATS UNKNOWN")

    def _pair(self, key: str, item: LegendItem, cell: Cell) -> bool:
        match = _PAIR.fullmatch(item.text.upper())
        if not match or match[1] == match[2]:
            return False
        pair = border(match[1], match[2])
        if key in CROSSERS:
            return self.crossers.setdefault(pair, Said(CROSSERS[key], cell)).value == CROSSERS[key]
        self.borders.append(Said(pair, cell))
        return True

    def _homes(self, key: str, item: LegendItem, cell: Cell) -> bool:
        words = to_ascii(" ".join(item.words or ())).upper().split()
        if item.details is None:
            power, place_codes = " ".join(words[:1]), words[1:]
        else:
            power, place_codes = " ".join(words), _codes(item.details)
        is_new = self.homes.keys().isdisjoint(place_codes)
        self.homes.update(dict.fromkeys(place_codes, Said(power, cell)))
        return is_new and (bool(place_codes) or power in ("NONE", "UNKNOWN"))

    def _name(self, key: str, item: LegendItem, cell: Cell) -> bool:
        words = [word for word in item.words or () if word != "="]
        if len(words) < 2 or words[0].upper() in self.names:
            return False
        names = [" ".join(words[1:]), *(item.details or "").split(",")]
        self.names[words[0].upper()] = Said(tuple(to_ascii(n.strip()) for n in names if n), cell)
        return True

    def _coast(self, key: str, item: LegendItem, cell: Cell) -> bool:
        coast, *touched = _codes(f"{' '.join(item.words or ())} {item.details or ''}") or [""]
        if not re.fullmatch(r"\w+/[NSEW]C", coast) or not touched or coast in self.coasts:
            return False
        self.coasts[coast] = Said(frozenset(touched), cell)
        return True

    def _shore(self, key: str, item: LegendItem, cell: Cell) -> bool:
        self.shores += [Said(code, cell) for code in _codes(item.text)]
        return True

    def _term(self, key: str, item: LegendItem, cell: Cell) -> bool:
        text, terms = item.text.lower().replace("center", "centre"), self.terms
        number = re.fullmatch(r"0*([1-9][0-9]{0,3})(?: centres?)?", text)
        if key == "Ports":
            self.terms = terms._replace(ports=terms.ports.union(_codes(text)))
        elif key == "Builds in" and text in BUILDS:
            self.terms = terms._replace(builds=text)
        elif key == "Victory" and number:
            self.terms = terms._replace(victory=int(number[1]))
        elif key == "First year" and number:
            self.terms = terms._replace(first_year=int(number[1]))
        else:
            return False
        return True


def _codes(text: str) -> list[str]:
    return text.upper().replace(",", " ").split()


def _phase_in(entry: LegendEntry) -> Phase:
    try:
        return Phase(entry.text)
    except WarroomError:
        return Phase(entry.value.rstrip(".;"))


def _is_sentence(entry: LegendEntry) -> bool:
    """Whether a line that begins with a key looks nothing like a legend's line."""
    if entry.key == "Phase":
        return not re.search("[0-9]|^completed", entry.text, re.IGNORECASE)
    if entry.key == "Board":
        return len(entry.value.split()) > 3
    if entry.key in ("First year", "Victory", "Builds in"):
        return not re.fullmatch(r"(?i)\d+( cent\w+)?|(any|home) cent.*", entry.text)
    return not re.search(r"\b[A-Z]{2,5}\b|^\w [A-Z]|^\w ?=|^\d \w+(,|$)|\w/\w", entry.text)


_READERS: dict[str, Callable[[Legend, str, LegendItem, Cell], bool]] = {
    "Powers": Legend._power,
    "Dislodged": Legend._dislodged,
    "Home centres": Legend._homes,
    "Names": Legend._name,
    "Coasts": Legend._coast,
    "Coastal": Legend._shore,
    **dict.fromkeys(["Ports", "First year", "Victory", "Builds in"], Legend._term),
    **dict.fromkeys(["Also adjacent", *CROSSERS], Legend._pair),
}
