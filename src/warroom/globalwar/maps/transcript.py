"""What the boxes and the legend of one world map say."""

import re
from collections.abc import Iterator, Sequence

from warroom.asciimap.parse.boxes import FoundBox
from warroom.asciimap.parse.legend import LegendEntry
from warroom.asciimap.parse.maps import FoundMap, find_maps
from warroom.asciimap.picture import Cell, Line, Picture
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.globalwar.board import Board, Place
from warroom.globalwar.events import CONTINENTS, COUNTRIES
from warroom.globalwar.maps.notation import GRAMMAR, KEYS
from warroom.names import folded
from warroom.text.characters import to_ascii
from warroom.text.words import quoted, series, suggestion

_SYMBOLS = re.compile(r"([1-6?])= *([0-9]{1,9}|\?|\*+)")
_CAPTION = re.compile(
    r"(?<!\S)(?:Africa|Asia|Australia|Europe|(?:North|South|[NS]\.) America)(?!\S)", re.IGNORECASE
)
_COUNTS = r"(?: (?:has )?([0-9]{1,2})\+?/([0-9]{1,12})\+?)"
_NUMBER = "([1-9]|[1-3][0-9]|4[0-2])"
# What each item of a legend line looks like, with an example.
_FORMS = {
    "Campaign": (r"(?:([0-9]{1,9})|unknown)(?: \(.*)?", "12"),
    "Players": (rf"([1-6])(?: (.*?))??{_COUNTS}?(?: ?\(.*)?|perhaps more.*|\(.*", "1 Red has 9/20"),
    "Teams": (r"([1-6]) ?(?:and|with|[-+&]) ?([1-6])|unknown", "1 and 4"),
    "Winner": (r"([1-6])", "3"),
    "Armies": (r"(\w{1,5}) ([0-9]{1,9})", "CHINA 1200"),
    "Also adjacent": (r"(\w{1,5}) ?- ?(\w{1,5})", "ALASK-KAMCH"),
    "Countries": (rf"{_NUMBER} ([A-Z]{{3}}\w?\w?) ([^()]+?)(?: \((.*)\))?", "13 BRITN Britain"),
    "Continents": (r"([^()]+?) ?\((.+)\)", "Africa (IRAN)"),
}  # fmt: skip


def maps_in(file: str, lines: Sequence[str]) -> tuple[list[FoundMap], list[Diagnostic]]:
    return find_maps(file, lines, GRAMMAR, KEYS)


class Transcript:
    """A sheet, decoded. The first fault raises DamagedError, since the rest may follow from it."""

    def __init__(self, found_map: FoundMap) -> None:
        self.found_map = found_map
        self.boxes: dict[str, FoundBox] = {}
        # A lone line away from the picture is taken to be part of the letter, unless it reads.
        self._entries = [
            entry
            for block in found_map.legend
            for entry in block
            if len(block) > 1 or found_map.distance(block) <= 1 or self._reads(entry)
        ]
        if damage := found_map.damage():
            raise DamagedError(*damage)
        for found in found_map.found:
            code = found.name.upper()
            if not _SYMBOLS.fullmatch(found.symbols):
                message = f"{quoted(found.symbols)} in {quoted(code)} is no owner and armies"
                remedy = "write a player from 1 to 6, = and a count, with ? for the unknown"
                raise self.error(codes.UNKNOWN_SYMBOL, message, remedy, found.box.inside)
            if self.boxes.setdefault(code, found) is not found:
                message = f"{code} is on the map twice"
                raise self.error(
                    codes.DUPLICATE_MAP_NAME, message, "correct one of the names", found.box.inside
                )

    def error(self, code: str, message: str, remedy: str, cell: Cell) -> DamagedError:
        return DamagedError(self.found_map.text_grid.place(Diagnostic(code, message, remedy), cell))

    def _reads(self, entry: LegendEntry) -> bool:
        form = _FORMS.get(entry.key, ("", ""))[0]
        return all(re.fullmatch(form, item.text, re.IGNORECASE) for item in entry.items())

    def entries(self, key: str) -> list[LegendEntry]:
        return [entry for entry in self._entries if entry.key == key]

    def items(self, key: str) -> Iterator[tuple[re.Match[str], Cell]]:
        form, example = _FORMS[key]
        for entry in self.entries(key):
            # A name may end in a full stop, which elsewhere only ends the line.
            dot = "." * (
                key == "Countries" and [entry.value, *entry.more][-1].rstrip().endswith(".")
            )
            texts = [item.text for item in entry.items()]
            for index, text in enumerate(texts, 1):
                cell = entry.cell_of(self.found_map.text_grid, text)
                whole = to_ascii(text + dot * (index == len(texts)))
                if not (match := re.fullmatch(form, whole, re.IGNORECASE)):
                    message = f"the legend's {quoted(text)} cannot be read"
                    raise self.error(
                        codes.UNREADABLE_LEGEND_LINE,
                        message,
                        f"write it like '{key}: {example}'",
                        cell,
                    )
                yield match, cell

    def symbols(self, code: str) -> tuple[str, str]:
        owner, _, armies = self.boxes[code].symbols.partition("=")
        return owner, armies.strip()

    def on_map(self, name: str, cell: Cell) -> str:
        if name.upper() not in self.boxes:
            message = f"the legend names {quoted(name)}, which is not on the map"
            raise self.error(
                codes.LEGEND_CONTRADICTS_PICTURE, message, suggestion(name, self.boxes), cell
            )
        return name.upper()

    def places(self, usual: Sequence[Place]) -> tuple[Place, ...]:
        """The `usual` countries, as the legend changes them. Each must have its box."""
        places = {place.number: place for place in usual}
        for match, cell in self.items("Countries"):
            number, spellings = (
                int(match[1]),
                filter(None, map(str.strip, (match[4] or "").split(","))),
            )
            continent = places[number].continent if number in places else 0
            places[number] = Place(
                number, self.on_map(match[2], cell), match[3], continent, (*spellings,)
            )
        numbers = {place.code: number for number, place in places.items()}
        self._require_boxes(numbers)
        for match, cell in self.items("Continents"):
            continent = self._continent(match[1], cell)
            for name in match[2].replace(",", " ").split():
                number = numbers[self.on_map(name, cell)]
                places[number] = places[number]._replace(continent=continent)
        return tuple(places[number] for number in sorted(places))

    def _require_boxes(self, numbers: dict[str, int]) -> None:
        missing = sorted(numbers.keys() - self.boxes.keys())
        for code, found in self.boxes.items():
            if code not in numbers:
                hint = f"{suggestion(code, missing)} " if missing else ""
                remedy = (
                    f"{hint}(to rename a country, add a line like 'Countries: 13 {code} Britain')"
                )
                raise self.error(
                    codes.LEGEND_CONTRADICTS_PICTURE,
                    f"{quoted(code)} is no country",
                    remedy,
                    found.box.inside,
                )
        if len(self.boxes) != COUNTRIES or len(numbers) != COUNTRIES:
            lacks = (
                f"lacks {series(missing, most=4)}" if missing else "gives two countries one name"
            )
            remedy = f"a map has all {COUNTRIES} countries: copy the whole of it again"
            raise self.error(
                codes.TRUNCATED_MAP, f"the map {lacks}", remedy, (self.found_map.last_row, 0)
            )

    def _continent(self, name: str, cell: Cell) -> int:
        wanted = re.sub("^(n)orth|^(s)outh", r"\1\2", folded(name))
        for number, known in enumerate(CONTINENTS, 1):
            if folded(known) == wanted:
                return number
        message = f"there is no continent {quoted(name)}"
        raise self.error(
            codes.LEGEND_CONTRADICTS_PICTURE, message, suggestion(name, CONTINENTS), cell
        )

    def picture(self) -> Picture:
        lines = []
        for start, end, strokes in self.found_map.paths:
            one, other = sorted((start.name.upper(), (end or start).name.upper()))
            lines.append(Line((one, other), strokes))
        boxes = {code: found.box for code, found in self.boxes.items()}
        return Picture(boxes, lines, list(self._captions())).trimmed()

    def _captions(self) -> Iterator[tuple[Cell, str]]:
        """The continents' names, where they are written in or next to the picture."""
        legend = {entry.cell[0] for entry in self._entries}
        rows = self.found_map.text_grid.rows
        for row in range(
            max(self.found_map.start[0] - 1, 0), min(self.found_map.last_row + 2, len(rows))
        ):
            for match in () if row in legend else _CAPTION.finditer(rows[row]):
                yield (row, match.start()), match[0]

    def board(self, usual: Sequence[Place], name: str | None) -> Board:
        places, picture = self.places(usual), self.picture()
        numbers = {place.code: place.number for place in places}
        pairs = [line.ends for line in picture.lines]
        for match, cell in self.items("Also adjacent"):
            pairs.append((self.on_map(match[1], cell), self.on_map(match[2], cell)))
        ends = ((numbers[one], numbers[other]) for one, other in pairs if one != other)
        return Board(places, frozenset((min(pair), max(pair)) for pair in ends), picture, name)
