"""The `.map` files of the `diplomacy` package and the DPjudge."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import errors
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.board import Terrain
from warroom.diplomacy.model.unit import ARMY, FLEET, parse_unit, province_of
from warroom.diplomacy.model.variant_rules import Builds
from warroom.diplomacy.variants.board_spec import ANY, At, Survey
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.text.words import closest, quoted, series, suggestion

_TERRAINS: dict[str, Terrain] = {
    "LAND": "land", "COAST": "land", "PORT": "land", "WATER": "sea", "SHUT": "impassable",
}  # fmt: skip
_BUILDS: dict[str, Builds] = {"BUILD_ANY": "any centre", "!BUILD_ANY": "home centres"}
_POWER = re.compile(r"([A-Z_][\w+-]{0,38})(?: ?\([^()]*\))?((?: [-+*]?\w{3})*)", re.ASCII)
_KEYWORDS = (
    *_TERRAINS, "BEGIN", "CENTERS", "DROP", "DUMMIES", "INHABITS", "HOMES", "MAP", "NEUTRAL",
    "OWNS", "RULES", "UNITS", "UNOWNED", "UNPLAYED", "USES", "VICTORY",
)  # fmt: skip
_MOST_INCLUDES = 50


# Lines that no letter around a board would have.
_SURE = re.compile(
    rf"\s*(?:(?:{'|'.join(_KEYWORDS)}|USE|RULE)\b|(?i:\w+\s+\S+\s+abuts\b|(?:map|uses?)\s+\S*\w\s*$"
    r"|[af]\s+\w{3}(?:/\w+)?\s*$|(?:begin|victory)\b.*\d|\w+\s*\(\w+\)|\w[^=]*=\s*\w))"
)


def _is_prose(line: str, place_codes: set[str]) -> bool:
    words = line.upper().split()
    if words[-1][-1] in ".,:!?" or (words[1:] and place_codes.issuperset(words[1:])):
        return words[-1] not in place_codes
    is_listing = words[0] in (*_KEYWORDS, "RULE") or (line.isupper() and words[0].isidentifier())
    return not is_listing


class _Place(NamedTuple):
    """In `abuts`, small letters keep fleets out, and only a first capital keeps armies out."""

    terrain: str
    abuts: list[str]
    at: At


@dataclass
class _Reader:
    survey: Survey
    places: dict[str, _Place] = field(default_factory=dict)
    power: str | None = None
    # The powers that own other centres than their homes.
    owned: dict[str, list[str]] = field(default_factory=dict)
    declared: dict[str, At] = field(default_factory=dict)
    inhabited: set[str] = field(default_factory=set)
    includes: int = 0

    def _refuse(self, message: str, remedy: str | None, at: At) -> None:
        self.survey.report(codes.UNREADABLE_BOARD, message, remedy, at)

    def _warn_unless_among(self, names: list[str], known: Collection[str], at: At) -> None:
        for name in (name for name in names if name not in known):
            self.survey.warn(
                codes.UNDEFINED_BOARD_NAME,
                f"there is no {quoted(name)}",
                suggestion(name, known),
                at,
            )

    def read(self, source: Source, above: tuple[Path, ...]) -> None:
        sure = [number for number, line in enumerate(source.lines, 1) if _SURE.match(line)]
        place_codes = {*re.findall(r"(\w+)\s+ABUTS\b", source.text.upper()), *self.places}
        for number, line in enumerate((re.sub(r"\s#.*", "", line) for line in source.lines), 1):
            words = re.sub(r"(?<=\w),", " ", line).split() if "=" not in line else line.split()
            at = At(source.file, number)
            if not words or words[0].startswith(("#", "```")):
                continue
            if sure and not sure[0] <= number <= sure[-1] and _is_prose(line, place_codes):
                side = "above" if number < sure[0] else "below"
                message = f"the text {side} the board is passed over"
                self.survey.warn(codes.UNREADABLE_BOARD, message, "begin such lines with #", at)
            else:
                self._read_line(words, at, above)

    def _include(self, name: str, at: At, above: tuple[Path, ...]) -> Path:
        path = Path(at.file).parent / (name if Path(name).suffix else f"{name}.map")
        chain, self.includes = (*above, Path(at.file).resolve()), self.includes + 1
        if not os.path.isfile(path):
            message = f"there is no file {quoted(path.name)} to include"
            self._refuse(message, "put it beside this one", at)
        elif path.resolve() in chain:
            self._refuse(f"{quoted(name)} includes itself", "remove one of the lines that do", at)
        elif self.includes > _MOST_INCLUDES:
            self._refuse(f"a board may include {_MOST_INCLUDES} files", "join some of them", at)
        else:
            self.read(open_source(path), chain)
        return path

    def _read_line(self, words: list[str], at: At, above: tuple[Path, ...]) -> None:
        survey, text = self.survey, " ".join(words)
        key, *rest = text.upper().split()
        if "=" in text:
            self._read_names(text, at)
        elif key in ("USE", "USES", "MAP") and rest:
            for name in words[1:]:
                drawing = self._include(name, at, above).with_suffix(".svg")
                survey.coordinates = str(drawing) if os.path.isfile(drawing) else survey.coordinates
        elif key in _TERRAINS and rest and rest[1:2] in ([], ["ABUTS"]):
            if (old := self.places.get(rest[0])) and old.at.file == at.file and old.at != at:
                message = f"{rest[0]} is also described on line {old.at.line}"
                survey.warn(codes.DUPLICATE_BOARD_NAME, message, "the later line counts", at)
            self.places[rest[0]] = _Place(key, words[3:], at)
        elif key == "DROP":
            self._drop(rest, at)
        elif key == "BEGIN":
            self._begin(rest, at)
        elif key == "VICTORY" and rest and all(re.fullmatch("[0-9]{1,4}", n) for n in rest):
            survey.terms = survey.terms._replace(victory=int(rest[-1]))
            if rest[1:]:
                survey.passes_over("a count for victory that changes by the year", at)
        elif key in ("RULE", "RULES"):
            for rule in (rule for rule in rest if rule in _BUILDS):
                survey.terms = survey.terms._replace(builds=_BUILDS[rule])
            if others := [rule for rule in rest if rule not in _BUILDS]:
                survey.passes_over(series(others), at)
        elif key == "UNPLAYED":
            self._warn_unless_among(
                [w for w in rest if w not in ("ALL", "EXCEPT")], survey.powers, at
            )
            self._unplayed(rest)
        elif key in ("DUMMY", "DUMMIES"):
            survey.passes_over("powers that nobody plays", at)
        else:
            self._read_holdings(key, rest, text.upper(), at)

    def _read_names(self, text: str, at: At) -> None:
        name, _, aliases = text.partition("=")
        code, *others = aliases.split() or [""]
        if not code:
            self._refuse("this name has no code", "write it like: Paris = par", at)
        elif "/" not in code:
            old = self.survey.names.get(code.upper())
            if old and old[1].file == at.file and old[1] != at:
                message = f"{code.upper()} is also the code of {quoted(old[0][0])}"
                self.survey.report(codes.DUPLICATE_BOARD_NAME, message, "give each its own", at)
            # A question mark is on a spelling that could mean several provinces.
            others = [other.replace("+", " ").title() for other in others if other[-1] != "?"]
            self.survey.names[code.upper()] = [name.strip(), *others], at

    def _begin(self, words: list[str], at: At) -> None:
        when = re.fullmatch(r"(\w+) ([0-9]{1,4}) (\w+)", " ".join(words))
        if not when or not int(when[2]):
            self._refuse("this is no phase", "write it like: BEGIN SPRING 1901 MOVEMENT", at)
            return
        self.survey.terms = self.survey.terms._replace(first_year=int(when[2]))
        if (when[1], when[3]) != ("SPRING", "MOVEMENT"):
            self.survey.passes_over("a game that begins in another phase than the Spring", at)

    def _drop(self, dropped: list[str], at: At) -> None:
        self._warn_unless_among(dropped, [*self.places, *map(province_of, self.places)], at)

        def stays(location: str) -> bool:
            return not {location.upper(), province_of(location.upper())} & {*dropped}

        self.places = {
            location: place._replace(abuts=[*filter(stays, place.abuts)])
            for location, place in self.places.items()
            if stays(location)
        }
        self.survey.names = {code: said for code, said in self.survey.names.items() if stays(code)}
        self.survey.homes = {
            code: power for code, power in self.survey.homes.items() if stays(code)
        }
        self.survey.centers = {code: at for code, at in self.survey.centers.items() if stays(code)}
        self.survey.units = {u: at for u, at in self.survey.units.items() if stays(u.location)}

    def _forget(self, power: str | None, homes: bool = False, units: bool = False) -> None:
        survey = self.survey
        survey.homes = {c: p for c, p in survey.homes.items() if not (homes and p == power)}
        survey.units = {u: at for u, at in survey.units.items() if not (units and u.power == power)}

    def _unplayed(self, words: list[str]) -> None:
        powers = self.survey.powers
        named = [p for p in powers if p not in words] if words[:1] == ["ALL"] else words
        for power in [p for p in powers if p in (named if words else [self.power])]:
            powers.remove(power)
            self.owned.pop(power, None)
            self._forget(power, homes=True, units=True)
        self.power = None

    def _list_centers(self, place_codes: list[str], home: str | None, at: At) -> None:
        survey = self.survey
        for code in place_codes:
            if code[0] in "+*":
                survey.passes_over("factories and partisans", at)
            elif code[0] == "-":
                survey.homes.pop(code[1:], None)
                if home is None:
                    survey.centers.pop(code[1:], None)
            else:
                if (
                    home
                    and survey.homes.get(code, home) != home
                    and survey.centers[code].file == at.file
                ):
                    message = f"{code} is also a home centre of {survey.homes[code].title()}"
                    survey.warn(codes.DUPLICATE_BOARD_NAME, message, "the later line counts", at)
                survey.centers[code] = at
                survey.homes |= {code: home} if home else {}

    def _read_holdings(self, key: str, rest: list[str], text: str, at: At) -> None:
        survey, power = self.survey, self.power
        if key in ("UNOWNED", "NEUTRAL") or (key == "CENTERS" and not power):
            self.power = None
            self._list_centers(rest, None, at)
        elif power and key in ("OWNS", "CENTERS"):
            self.owned[power] = self.owned.get(power, []) * (key == "OWNS") + rest
            self._list_centers(rest, None, at)
        elif power and key in ("INHABITS", "HOME", "HOMES"):
            self.owned.setdefault(power, [c for c, p in survey.homes.items() if p == power])
            self._forget(power, homes=key != "INHABITS" or power not in self.inhabited)
            self.inhabited.add(power)
            self._list_centers(rest, power, at)
        elif power and key == "UNITS":
            self._forget(power, units=True)
        elif power and (unit := parse_unit(power, text)):
            for old in [old for old in survey.units if old.province == unit.province]:
                if (said := survey.units.pop(old)).file == at.file and said != at:
                    message = f"{unit.province} also has a unit on line {said.line}"
                    survey.warn(codes.DUPLICATE_BOARD_NAME, message, "the later line counts", at)
            survey.units[unit] = at
        elif len(key) > 1 and key not in _KEYWORDS and (line := _POWER.fullmatch(text)):
            self.power = line[1].lstrip("_").replace("+", "")
            self.declared.setdefault(self.power, at)
            survey.powers += [self.power] * (self.power not in survey.powers)
            self._list_centers(line[2].split(), self.power, at)
        else:
            remedy = "write a province like: COAST BRE ABUTS ENG GAS MAO PAR PIC"
            self._refuse(f"{quoted(text)} cannot be read", remedy, at)

    def _check_powers(self) -> None:
        """Any other word begins a power, so a title or a mistyped keyword looks like one."""
        survey = self.survey
        armed = {unit.power for unit in survey.units}
        for power in [power for power in survey.powers if power not in armed]:
            if meant := closest(power, _KEYWORDS, 0.8):
                self._refuse(
                    f"{quoted(power)} is no keyword", f"did you mean {meant}?", self.declared[power]
                )
            elif power not in {*survey.homes.values(), *self.owned}:
                survey.powers.remove(power)
                message = (
                    f"{quoted(power)} has no centre and no unit, so it is not taken for a power"
                )
                survey.warn(
                    codes.UNREADABLE_BOARD, message, "begin a title with #", self.declared[power]
                )

    def _check_uncrossed(self) -> None:
        """The borders that no unit can cross are in no link, and so in no other check."""
        survey = self.survey
        listed = {
            (province_of(here), province_of(word.upper())): place.at
            for here, place in self.places.items()
            for word in place.abuts
        }
        crossed = {frozenset(map(province_of, ends)) for _, *ends in survey.links}
        for (one, other), at in listed.items():
            if frozenset((one, other)) in crossed or not survey.is_known(other, at):
                continue
            if (other, one) not in listed:
                message = f"{one} borders {other}, but {other} does not border {one}"
                survey.report(
                    codes.INVALID_BORDER,
                    message,
                    "list the border on both sides, or on neither",
                    at,
                )
            elif one < other:
                message = f"no unit can cross between {one} and {other}, so that border is left out"
                survey.warn(codes.INVALID_BORDER, message, "a province on the sea is a COAST", at)

    def finish(self) -> None:
        survey, places = self.survey, self.places
        split = {province_of(location) for location in places if "/" in location}

        def holds(kind: str, location: str) -> bool:
            """A place that is not described is reported with its link."""
            terrain = places[location].terrain if location in places else "COAST"
            if kind == ARMY:
                return terrain in ("LAND", "COAST", "PORT")
            return terrain in ("WATER", "COAST", "PORT") and location not in split

        for here, (terrain, abuts, at) in places.items():
            if "/" not in here:
                survey.terrains[here] = _TERRAINS[terrain], at
            if terrain != "WATER" and holds(FLEET, here):
                survey.shores[here] = at
            for word in abuts:
                there, code = word.upper(), province_of(word.upper())
                is_closed = "SHUT" in (terrain, code in places and places[code].terrain)
                by_sea = holds(FLEET, here) and holds(FLEET, there) and not word.islower()
                by_land = "/" not in here and holds(ARMY, here) and holds(ARMY, code)
                if is_closed:
                    survey.links[ANY, province_of(here), code] = at
                if by_sea:
                    survey.links[FLEET, here, there] = at
                if by_land and (word.isupper() or word.islower()):
                    survey.links[ARMY, here, code] = at
        survey.owners = {c: p for c, p in survey.homes.items() if p not in self.owned}
        survey.owners |= {
            code: power for power, place_codes in self.owned.items() for code in place_codes
        }
        if not errors(survey.faults):
            self._check_uncrossed()
            self._check_powers()
            for code, (_, at) in survey.names.items():
                self._warn_unless_among([code], survey.terrains, at)
        ports = frozenset(code for code, place in places.items() if place.terrain == "PORT")
        survey.terms = survey.terms._replace(ports=ports)


def read(source: Source) -> Survey:
    path = Path(source.file)
    reader = _Reader(Survey(source.file, path.stem))
    try:
        reader.read(source, ())
    except WarroomError as error:
        reader.survey.faults += error.diagnostics
    reader.finish()
    if (drawing := path.parent / f"{path.stem}.svg").is_file():
        reader.survey.coordinates = str(drawing)
    return reader.survey
