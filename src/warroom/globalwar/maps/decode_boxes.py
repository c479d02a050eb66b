"""The first step in reading a world map: finding what its boxes and its legend say."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.asciimap.checksum import looks_like_checksum
from warroom.asciimap.parse.boxes import FoundBox
from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.parse.legend import LegendEntry
from warroom.asciimap.parse.maps import find_maps
from warroom.asciimap.picture import Cell, Line, Picture
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.globalwar.maps.grammar import GRAMMAR, KEYS
from warroom.text.characters import to_ascii
from warroom.text.words import quoted, suggestion

# The first row of a box, such as `3= 12`, `?=?` or `3=***`.
_SYMBOLS = re.compile(r"[1-6?]= *(?:[0-9]{1,9}|\?|\*+)")
_CONTINENT_CAPTION = re.compile(
    r"(?<!\S)(?:Africa|Asia|Australia|Europe|(?:North|South|[NS]\.) America)(?!\S)", re.IGNORECASE
)


class _ItemForm(NamedTuple):
    """The pattern for each item of one legend key, and an example for error messages."""

    pattern: str
    example: str


# A remark in brackets, which is ignored.
_REMARK = r"\(.*"
_TOTALS = r" (?:has )?(?P<countries>[0-9]{1,2}|\?)\+?/(?P<armies>[0-9]{1,12}|\?)\+?"
_PLAYER = rf"(?P<player>[1-6])(?: (?P<name>.*?))??(?:{_TOTALS})?(?: ?{_REMARK})?"
_COUNTRY_NUMBER = "[1-9]|[1-3][0-9]|4[0-2]"
_COUNTRY = rf"(?P<number>{_COUNTRY_NUMBER}) (?P<code>[A-Z]{{3}}\w?\w?) (?P<name>[^()]+?)"
_ITEM_FORMS = {
    "Campaign": _ItemForm(rf"(?:(?P<number>[0-9]{{1,9}})|unknown)(?: {_REMARK})?", "12"),
    "Players": _ItemForm(rf"{_PLAYER}|(?P<more>perhaps more.*)|{_REMARK}", "1 Red has 9/20"),
    "Teams": _ItemForm(r"(?P<one>[1-6]) ?(?:and|with|[-+&]) ?(?P<other>[1-6])|unknown", "1 and 4"),
    "Winner": _ItemForm(r"(?P<number>[1-6])", "3"),
    "Armies": _ItemForm(r"(?P<code>\w{1,5}) (?P<armies>[0-9]{1,9})", "CHINA 1200"),
    "Also adjacent": _ItemForm(r"(?P<one>\w{1,5}) ?- ?(?P<other>\w{1,5})", "ALASK-KAMCH"),
    "Countries": _ItemForm(rf"{_COUNTRY}(?: \((?P<spellings>.*)\))?", "13 BRITN Britain"),
    "Continents": _ItemForm(r"(?P<name>[^()]+?) ?\((?P<codes>.+)\)", "Africa (IRAN)"),
}


class BoxSymbols(NamedTuple):
    """The owner and the armies in a box, as they are written."""

    owner: str
    armies: str


def find_world_maps(file: str, lines: Sequence[str]) -> tuple[list[FoundMap], list[Diagnostic]]:
    """Every world map in a text, and warnings about the text around them."""
    return find_maps(file, lines, GRAMMAR, KEYS)


def _has_valid_items(entry: LegendEntry) -> bool:
    """True if every item of a legend line matches the pattern for its key."""
    if entry.key == "Checksum":
        return looks_like_checksum(entry.text)
    form = _ITEM_FORMS.get(entry.key)
    for item in entry.items():
        if form is None or not re.fullmatch(form.pattern, item.text, re.IGNORECASE):
            return False
    return True


def _legend_entries(found_map: FoundMap) -> list[LegendEntry]:
    """The lines of the legend. A lone invalid line far from the picture is part of a letter."""
    entries = []
    for block in found_map.legend:
        if found_map.is_isolated(block):
            entries += [entry for entry in block if _has_valid_items(entry)]
        else:
            entries += block
    return entries


class DecodedMap:
    """The boxes and the legend of one map. `boxes` has each box, by the code of its country.

    The first error raises DamagedError, since any later errors may only be its consequences.
    """

    def __init__(self, found_map: FoundMap) -> None:
        if damage := found_map.damage():
            raise DamagedError(*damage)
        self.found_map = found_map
        self.boxes: dict[str, FoundBox] = {}
        self._entries = _legend_entries(found_map)
        for found_box in found_map.boxes:
            self._add_box(found_box)

    def _add_box(self, found_box: FoundBox) -> None:
        code = found_box.name.upper()
        cell = found_box.box.inside
        if not _SYMBOLS.fullmatch(found_box.symbols):
            message = f"{quoted(found_box.symbols)} in {quoted(code)} is not an owner and armies"
            remedy = "write a player from 1 to 6, = and a count, with ? for what is unknown"
            raise self.error(codes.UNKNOWN_SYMBOL, message, remedy, cell)
        if code in self.boxes:
            message = f"{code} is on the map twice"
            raise self.error(codes.DUPLICATE_MAP_NAME, message, "correct one of the names", cell)
        self.boxes[code] = found_box

    def place(self, diagnostic: Diagnostic, cell: Cell) -> Diagnostic:
        """A copy of a diagnostic that points at a cell of this map."""
        return self.found_map.text_grid.place(diagnostic, cell)

    def error(self, code: str, message: str, remedy: str, cell: Cell) -> DamagedError:
        """The exception to raise for an error at a cell of this map."""
        return DamagedError(self.place(Diagnostic(code, message, remedy), cell))

    def symbols(self, code: str) -> BoxSymbols:
        """What is written in the first row of a country's box."""
        owner, _, armies = self.boxes[code].symbols.partition("=")
        return BoxSymbols(owner, armies.strip())

    def require_box(self, name: str, cell: Cell) -> str:
        """The code that the legend means by `name` at `cell`. It must be on the map."""
        code = name.upper()
        if code not in self.boxes:
            message = f"the legend names {quoted(name)}, which is not on the map"
            remedy = suggestion(name, self.boxes)
            raise self.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)
        return code

    def entries(self, key: str) -> list[LegendEntry]:
        """The legend's lines with this key."""
        return [entry for entry in self._entries if entry.key == key]

    def items(self, key: str) -> Iterator[tuple[re.Match[str], Cell]]:
        """Yield each item of the legend's lines with this key, as a match and its place."""
        form = _ITEM_FORMS[key]
        for entry in self.entries(key):
            texts = [item.text for item in entry.items()]
            # A full stop usually just ends the line, but it may be part of a name such as `U.S.`.
            keeps_full_stop = key == "Countries" and entry.ends_with(".")
            for number, text in enumerate(texts, 1):
                cell = entry.cell_of(self.found_map.text_grid, text)
                whole_text = text + "." if keeps_full_stop and number == len(texts) else text
                match = re.fullmatch(form.pattern, to_ascii(whole_text), re.IGNORECASE)
                if match is None:
                    message = f"the legend's {quoted(text)} cannot be read"
                    remedy = f"write it like '{key}: {form.example}'"
                    raise self.error(codes.UNREADABLE_LEGEND_LINE, message, remedy, cell)
                yield match, cell

    def picture(self) -> Picture:
        """Where the map's boxes, lines and captions are."""
        lines = []
        for start, end, strokes in self.found_map.paths:
            if end is None:
                end = start
            one, other = sorted([start.name.upper(), end.name.upper()])
            lines.append(Line((one, other), strokes))
        boxes = {code: found_box.box for code, found_box in self.boxes.items()}
        return Picture(boxes, lines, self._captions()).trimmed()

    def _captions(self) -> list[tuple[Cell, str]]:
        """The names of continents that are written in the picture, or in a row next to it."""
        legend_rows = {row for row, _ in (entry.cell for entry in self._entries)}
        rows = self.found_map.text_grid.rows
        top_row, _ = self.found_map.start
        first = max(top_row - 1, 0)
        last = min(self.found_map.last_row + 1, len(rows) - 1)

        captions = []
        for row in range(first, last + 1):
            if row not in legend_rows:
                for match in _CONTINENT_CAPTION.finditer(rows[row]):
                    captions.append(((row, match.start()), match[0]))
        return captions
