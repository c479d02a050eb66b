"""Reading the `.map` files of the `diplomacy` package and the DPjudge.

A file may include others and then change what they say, so a later line replaces an earlier one.
That is reported only if both lines are in the same file. `map_file_powers` reads the lines about
the powers, and `map_file_borders` interprets the lines about places.
"""

import os
import re
from collections.abc import Collection
from pathlib import Path

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import errors
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.unit import province_of
from warroom.diplomacy.model.variant_rules import Builds
from warroom.diplomacy.variants.board_spec import BoardSpec, FileLine, ProvinceNames
from warroom.diplomacy.variants.map_file_borders import (
    TERRAINS,
    Place,
    add_places,
    check_uncrossable_borders,
)
from warroom.diplomacy.variants.map_file_powers import PowerReader
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.text.words import quoted, series, suggestion

_KEYWORDS = (
    *TERRAINS, "BEGIN", "CENTERS", "DROP", "DUMMIES", "INHABITS", "HOMES", "MAP", "NEUTRAL",
    "OWNS", "RULES", "UNITS", "UNOWNED", "UNPLAYED", "USES", "VICTORY",
)  # fmt: skip
_BUILD_RULES: dict[str, Builds] = {"BUILD_ANY": "any centre", "!BUILD_ANY": "home centres"}
_MOST_INCLUDES = 50

# A line that is certainly part of the board, and not of a letter around it.
_CERTAIN_LINE = re.compile(
    rf"""
    \s*(?:
        (?:{"|".join(_KEYWORDS)}|USE|RULE)\b    # Any keyword, if it is in capitals.
      | (?i:
            \w+\s+\S+\s+abuts\b                 # coast bre abuts eng
          | (?:map|uses?)\s+\S*\w\s*$           # use standard
          | [af]\s+\w{{3}}(?:/\w+)?\s*$         # f stp/sc
          | (?:begin|victory)\b.*\d             # victory 18
          | \w+\s*\(\w+\)                       # France (French)
          | \w[^=]*=\s*\w                       # Paris = par
        )
    )
    """,
    re.VERBOSE,
)
_COMMENT_AT_END = r"\s#.*"
_COMMA_AFTER_WORD = r"(?<=\w),"
# The `BRE` of `COAST BRE ABUTS ENG`.
_PLACE_CODE = r"\b(\w+)\s+ABUTS\b"
# `SPRING 1901 MOVEMENT`.
_FIRST_PHASE = r"(?P<season>\w+) (?P<year>[0-9]{1,4}) (?P<kind>\w+)"


def read(source: Source) -> BoardSpec:
    """Read a `.map` file and those that it includes. Problems go to the result's `diagnostics`."""
    path = Path(source.file)
    spec = BoardSpec(source.file, path.stem)
    reader = _MapFileReader(spec)
    try:
        reader.read_file(source, including_files=())
    except WarroomError as error:
        spec.diagnostics += error.diagnostics
    reader.finish()

    drawing = path.parent / f"{path.stem}.svg"
    if drawing.is_file():
        spec.coordinates_file = str(drawing)
    return spec


def _is_prose(line: str, place_codes: set[str]) -> bool:
    """True if a line above or below the board is a sentence, and not a line that was mistyped."""
    words = line.upper().split()
    first, *rest = words
    if words[-1].endswith((".", ",", ":", "!", "?")):
        return True
    if rest and place_codes.issuperset(rest):
        # This is a power and its home centres.
        return False
    is_keyword = first in _KEYWORDS or first == "RULE"
    may_be_power = line.isupper() and first.isidentifier()
    return not is_keyword and not may_be_power


def _split_words(line: str) -> list[str]:
    # Commas separate words too, except in the full name of a province.
    if "=" not in line:
        line = re.sub(_COMMA_AFTER_WORD, " ", line)
    return line.split()


def _is_place_line(keyword: str, arguments: list[str]) -> bool:
    """True for `COAST BRE ABUTS ...`, and for a place with no neighbours such as `SHUT SWI`."""
    if keyword not in TERRAINS or not arguments:
        return False
    return len(arguments) == 1 or arguments[1] == "ABUTS"


def _are_numbers(words: list[str]) -> bool:
    return len(words) > 0 and all(re.fullmatch("[0-9]{1,4}", word) for word in words)


class _MapFileReader:
    """Adds the lines of a `.map` file, and of the files that it includes, to a spec."""

    def __init__(self, spec: BoardSpec) -> None:
        self._spec = spec
        self._powers = PowerReader(spec, _KEYWORDS)
        self._places: dict[str, Place] = {}
        self._includes = 0

    def read_file(self, source: Source, including_files: tuple[Path, ...]) -> None:
        """Read every line of a file. `including_files` is the chain of files that led to it."""
        certain = [n for n, line in enumerate(source.lines, 1) if _CERTAIN_LINE.match(line)]
        place_codes = set(re.findall(_PLACE_CODE, "\n".join(source.lines).upper()))
        place_codes.update(self._places)

        for number, written in enumerate(source.lines, 1):
            line = re.sub(_COMMENT_AT_END, "", written)
            words = _split_words(line)
            if not words or words[0].startswith(("#", "```")):
                continue
            where = FileLine(source.file, number)
            is_outside_board = certain and not certain[0] <= number <= certain[-1]
            if is_outside_board and _is_prose(line, place_codes):
                side = "above" if number < certain[0] else "below"
                message = f"the text {side} the board is skipped"
                self._spec.warn(codes.UNREADABLE_BOARD, message, "begin such lines with #", where)
            else:
                self._read_line(words, where, including_files)

    def finish(self) -> None:
        """Complete and check the spec, once every line has been read."""
        spec = self._spec
        add_places(spec, self._places)
        spec.owners = self._powers.starting_owners()
        if errors(spec.diagnostics):
            # A line that could not be read leaves gaps, which these checks would report again.
            return
        check_uncrossable_borders(spec, self._places)
        self._powers.check_powers()
        for code, entry in spec.names.items():
            self._warn_if_unknown([code], spec.provinces, entry.where)

    def _error(self, message: str, remedy: str, where: FileLine) -> None:
        self._spec.error(codes.UNREADABLE_BOARD, message, remedy, where)

    def _warn_if_unknown(self, names: list[str], known: Collection[str], where: FileLine) -> None:
        for name in names:
            if name not in known:
                message = f"there is no {quoted(name)}"
                self._spec.warn(codes.UNDEFINED_BOARD_NAME, message, suggestion(name, known), where)

    def _read_line(
        self, words: list[str], where: FileLine, including_files: tuple[Path, ...]
    ) -> None:
        text = " ".join(words)
        keyword, *arguments = text.upper().split()
        if "=" in text:
            self._read_names(text, where)
        elif keyword in ("USE", "USES", "MAP") and arguments:
            for name in words[1:]:
                self._include(name, where, including_files)
        elif _is_place_line(keyword, arguments):
            self._add_place(arguments[0], Place(keyword, neighbours=words[3:], where=where))
        elif keyword == "DROP":
            self._drop_places(arguments, where)
        elif keyword == "BEGIN":
            self._read_first_phase(arguments, where)
        elif keyword == "VICTORY" and _are_numbers(arguments):
            self._read_victory(arguments, where)
        elif keyword in ("RULE", "RULES"):
            self._read_rules(arguments, where)
        elif keyword == "UNPLAYED":
            named = [word for word in arguments if word not in ("ALL", "EXCEPT")]
            self._warn_if_unknown(named, self._spec.powers, where)
            self._powers.read_unplayed(arguments)
        elif keyword in ("DUMMY", "DUMMIES"):
            self._spec.warn_unsupported("powers that nobody plays", where)
        elif not self._powers.read_line([keyword, *arguments], where):
            remedy = "write a province like: COAST BRE ABUTS ENG GAS MAO PAR PIC"
            self._error(f"{quoted(text.upper())} cannot be read", remedy, where)

    def _include(self, name: str, where: FileLine, including_files: tuple[Path, ...]) -> None:
        this_file = Path(where.file)
        path = this_file.parent / (name if Path(name).suffix else f"{name}.map")
        chain = (*including_files, this_file.resolve())
        self._includes += 1
        if not os.path.isfile(path):
            message = f"there is no file {quoted(path.name)} to include"
            self._error(message, "put it beside this one", where)
        elif path.resolve() in chain:
            message = f"{quoted(name)} includes itself"
            self._error(message, "remove one of the lines that form the loop", where)
        elif self._includes > _MOST_INCLUDES:
            message = f"a board may include at most {_MOST_INCLUDES} files"
            self._error(message, "join some of them", where)
        else:
            self.read_file(open_source(path), chain)

        drawing = path.with_suffix(".svg")
        if os.path.isfile(drawing):
            self._spec.coordinates_file = str(drawing)

    def _read_names(self, text: str, where: FileLine) -> None:
        """Read `North Sea = nth norsea north+sea`: a full name, a code and other spellings."""
        full_name, _, after = text.partition("=")
        words = after.split()
        if not words:
            self._error("this name has no code", "write it like: Paris = par", where)
            return
        code = words[0].upper()
        if "/" in code:
            # Coasts have no names of their own.
            return

        earlier = self._spec.names.get(code)
        if earlier and earlier.where.is_elsewhere_in_file(where):
            message = f"{code} is also the code of {quoted(earlier.names[0])}"
            remedy = "give each province its own code"
            self._spec.error(codes.DUPLICATE_BOARD_NAME, message, remedy, where)
        # A question mark ends a spelling that could mean several provinces.
        spellings = [word.replace("+", " ").title() for word in words[1:] if not word.endswith("?")]
        self._spec.names[code] = ProvinceNames([full_name.strip(), *spellings], where)

    def _add_place(self, location: str, place: Place) -> None:
        earlier = self._places.get(location)
        if earlier and earlier.where.is_elsewhere_in_file(place.where):
            message = f"{location} is also described on line {earlier.where.line}"
            self._spec.warn_redefined(message, place.where)
        self._places[location] = place

    def _drop_places(self, dropped: list[str], where: FileLine) -> None:
        """Remove provinces or coasts, with everything that has been said about them so far."""
        spec = self._spec
        self._warn_if_unknown(dropped, [*self._places, *map(province_of, self._places)], where)
        dropped_set = set(dropped)

        def is_kept(written: str) -> bool:
            location = written.upper()
            return location not in dropped_set and province_of(location) not in dropped_set

        kept_places = {}
        for location, place in self._places.items():
            if is_kept(location):
                neighbours = [neighbour for neighbour in place.neighbours if is_kept(neighbour)]
                kept_places[location] = place._replace(neighbours=neighbours)
        self._places = kept_places
        spec.names = {code: names for code, names in spec.names.items() if is_kept(code)}
        spec.homes = {code: power for code, power in spec.homes.items() if is_kept(code)}
        spec.centers = {code: line for code, line in spec.centers.items() if is_kept(code)}
        spec.units = {unit: line for unit, line in spec.units.items() if is_kept(unit.location)}

    def _read_first_phase(self, arguments: list[str], where: FileLine) -> None:
        spec = self._spec
        phase = re.fullmatch(_FIRST_PHASE, " ".join(arguments))
        if not phase or int(phase["year"]) == 0:
            remedy = "write it like: BEGIN SPRING 1901 MOVEMENT"
            self._error("this is not a valid phase", remedy, where)
            return
        spec.variant_rules = spec.variant_rules._replace(first_year=int(phase["year"]))
        if phase["season"] != "SPRING" or phase["kind"] != "MOVEMENT":
            spec.warn_unsupported("a game that does not begin with the Spring movement", where)

    def _read_victory(self, counts: list[str], where: FileLine) -> None:
        """Read the centres that win in each year. The last count holds for all later years."""
        spec = self._spec
        spec.variant_rules = spec.variant_rules._replace(victory=int(counts[-1]))
        if len(counts) > 1:
            spec.warn_unsupported("a count for victory that changes by the year", where)

    def _read_rules(self, rules: list[str], where: FileLine) -> None:
        spec = self._spec
        unsupported = []
        for rule in rules:
            if rule in _BUILD_RULES:
                spec.variant_rules = spec.variant_rules._replace(builds=_BUILD_RULES[rule])
            else:
                unsupported.append(rule)
        if unsupported:
            spec.warn_unsupported(series(unsupported), where)
