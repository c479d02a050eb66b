"""Reading a position from a saved game: each power's units, retreats and centres."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeAlias

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.formats.json_diagnostics import DiagnosticLog
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Centers, Dislodged, Position, sorted_centers
from warroom.diplomacy.model.site_codes import board_location, board_unit
from warroom.diplomacy.model.unit import NEUTRAL, Unit, parse_unit, province_of
from warroom.diplomacy.rules import validity
from warroom.inputs.documents import JsonPath
from warroom.text.words import quoted, suggestion

_ListsByPower: TypeAlias = dict[str, list[str] | None]


class State(msgspec.Struct):
    """A position as it is saved.

    A dislodged unit is under `dislodged`, or among `units` with a `*` before it. `retreats` is by
    power and then by unit.
    """

    units: _ListsByPower
    centers: _ListsByPower | None = None
    dislodged: _ListsByPower | None = None
    retreats: dict[str, dict[str, list[str] | None] | None] | None = None
    # The `diplomacy` package cannot load a state without `centers`, so a flag cancels them.
    centers_unknown: bool = False

    def __post_init__(self) -> None:
        if self.centers_unknown:
            self.centers = None


class _Entry(msgspec.Struct):
    """A unit or a centre that is listed under a power. `power_key` is the file's own spelling."""

    power: str
    power_key: str
    text: str
    path: JsonPath


class _ListedUnits:
    """The units of one position, and where the file lists each of them."""

    def __init__(self) -> None:
        self.standing: list[Unit] = []
        self.dislodged: dict[Unit, Sequence[str] | None] = {}
        self._standing_paths: dict[Unit, JsonPath] = {}
        self._dislodged_paths: dict[Unit, JsonPath] = {}

    def add_standing(self, unit: Unit, path: JsonPath) -> None:
        self.standing.append(unit)
        self._standing_paths[unit] = path

    def add_dislodged(self, unit: Unit, path: JsonPath, retreats: list[str] | None = None) -> None:
        self.dislodged[unit] = retreats
        self._dislodged_paths[unit] = path

    def path_of(self, unit: Unit, is_dislodged: bool) -> JsonPath:
        if is_dislodged:
            return self._dislodged_paths[unit]
        return self._standing_paths[unit]


class PositionReader:
    """Reads the positions of one saved game, and reports what is wrong with them to `log`."""

    def __init__(self, board: Board, log: DiagnosticLog) -> None:
        self._board = board
        self._log = log
        self._valid_units = validity.valid_units(board)
        self._center_codes = board.center_codes
        # Centres change hands once a year, so most positions share them with the one before.
        self._last_listed_centers: _ListsByPower | None = None
        self._last_centers: Centers | None = None

    def read(self, phase: Phase, state: State, path: JsonPath) -> Position:
        """The position in `state`, which is at `path` in the document."""
        # Nearly everything in a saved game is valid. For speed, try the shortcuts first: they keep
        # no paths and report nothing, and they give None if anything needs a closer look.
        if state.centers != self._last_listed_centers:
            self._last_listed_centers = state.centers
            self._last_centers = self._centers_if_valid(state.centers)
        if self._last_centers is not None:
            ordinary = self._position_if_ordinary(phase, state, self._last_centers)
            if ordinary is not None:
                ordinary.is_known_possible = True
                return ordinary

        units = self._read_units(state, path)
        centers = self._last_centers
        if centers is None and state.centers is not None:
            centers = self._read_centers(state.centers, (*path, "centers"))
        position = Position(self._board, phase, units.standing, centers, units.dislodged)
        return self._checked(position, units)

    def _centers_if_valid(self, by_power: _ListsByPower | None) -> Centers | None:
        """The owner of each centre, if all are spelt as usual and listed only once."""
        if by_power is None or not self._board.power_set.issuperset(by_power):
            return None
        centers: dict[str, str] = {}
        number_listed = 0
        for power, center_codes in by_power.items():
            if center_codes:
                number_listed += len(center_codes)
                for code in center_codes:
                    centers[code] = power
        is_any_listed_twice = len(centers) != number_listed
        if is_any_listed_twice or not self._center_codes.issuperset(centers):
            return None
        return sorted_centers(centers)

    def _position_if_ordinary(
        self, phase: Phase, state: State, centers: Centers
    ) -> Position | None:
        """The position, if all its units are spelt as usual and nothing is wrong or unlikely."""
        assert state.centers is not None
        units: dict[str, Unit] = {}
        # The power and the text of each unit that is listed as dislodged.
        marked: list[tuple[str, str]] = []
        number_listed = 0
        is_movement = phase.is_movement
        for power, texts in state.units.items():
            if not texts:
                continue
            valid_units = self._valid_units.get(power)
            if valid_units is None:
                return None
            if is_movement and len(texts) > len(state.centers.get(power) or ()):
                return None
            number_listed += len(texts)
            for text in texts:
                if found := valid_units.get(text):
                    code, unit = found
                    units[code] = unit
                elif text.startswith("*"):
                    marked.append((power, text[1:]))
                else:
                    return None
        if len(units) + len(marked) != number_listed:
            # Two units share a province.
            return None

        if state.dislodged:
            for power, texts in state.dislodged.items():
                marked += [(power, text) for text in texts or ()]
        if not marked and not (state.retreats and any(state.retreats.values())):
            return Position.from_parts(self._board, phase, units, centers)
        dislodged = self._dislodged_if_ordinary(state, marked, units) if phase.is_retreat else None
        if dislodged is None:
            return None
        return Position.from_parts(self._board, phase, units, centers, dislodged)

    def _dislodged_if_ordinary(
        self, state: State, marked: list[tuple[str, str]], standing: Mapping[str, Unit]
    ) -> Dislodged | None:
        """The dislodged units, if each has an attacker and a list of retreats that are possible."""
        listed = {}
        for power, by_text in (state.retreats or {}).items():
            if by_text:
                for text, places in by_text.items():
                    listed[power, text] = places
        if not all(map(listed.__contains__, marked)):
            return None

        dislodged = {}
        provinces = set()
        for power, text in sorted(listed):
            places = listed[power, text]
            if places is None or text not in self._valid_units.get(power, ()):
                return None
            code, unit = self._valid_units[power][text]
            if code in provinces or code not in standing or standing[code].power == power:
                return None
            neighbours = self._board.destinations.get((unit.kind, unit.location), ())
            for place in places:
                if place not in neighbours or province_of(place) in standing:
                    return None
            provinces.add(code)
            dislodged[unit] = tuple(sorted(set(places)))
        return MappingProxyType(dislodged)

    def _read_units(self, state: State, path: JsonPath) -> _ListedUnits:
        units = _ListedUnits()
        for unit, entry in self._units_in(state.units, (*path, "units")):
            if entry.text.lstrip().startswith("*"):
                units.add_dislodged(unit, entry.path)
            else:
                units.add_standing(unit, entry.path)
        for unit, entry in self._units_in(state.dislodged, (*path, "dislodged")):
            units.add_dislodged(unit, entry.path)
        by_power = {power: by_unit for power, by_unit in (state.retreats or {}).items() if by_unit}
        for unit, entry in self._units_in(by_power, (*path, "retreats")):
            retreats = by_power[entry.power_key][entry.text]
            if retreats is not None:
                retreats = [board_location(self._board, location) for location in retreats]
            units.add_dislodged(unit, entry.path, retreats)
        return units

    def _units_in(
        self, by_power: Mapping[str, Any] | None, path: JsonPath
    ) -> Iterator[tuple[Unit, _Entry]]:
        """Yield each unit that can be read, with its entry. The others are reported."""
        for entry in self._entries(by_power or {}, path):
            text = entry.text.lstrip(" *")
            unit = parse_unit(entry.power, text)
            if unit is not None:
                unit = board_unit(self._board, unit)
            if unit is not None and unit.province in self._board.provinces:
                yield unit, entry
            else:
                self._log.report(self._unreadable_unit(text, unit), entry.path)

    def _unreadable_unit(self, text: str, unit: Unit | None) -> Diagnostic:
        if unit is None:
            message = f"{quoted(text)} is not a valid unit, and is left out"
            remedy = "write a unit as 'A PAR' or 'F STP/SC'"
        else:
            message = f"the board has no province {unit.province}, so the unit there is left out"
            remedy = suggestion(unit.province, self._board.provinces)
        return Diagnostic(codes.UNREADABLE_UNIT, message, remedy)

    def _entries(self, by_power: Mapping[str, Any], path: JsonPath) -> list[_Entry]:
        """What is listed under each power: the items of a list, or the keys of an object."""
        entries = []
        for power_key, listed in by_power.items():
            if not listed:
                continue
            power = self._read_power(power_key, (*path, power_key))
            if power is None:
                continue
            for index, text in enumerate(listed):
                step = index if isinstance(listed, list) else text
                entries.append(_Entry(power, power_key, text, (*path, power_key, step)))
        return entries

    def _read_power(self, name: str, path: JsonPath) -> str | None:
        power = name.strip().upper()
        if power in self._board.powers or power == NEUTRAL:
            return power
        message = f"the board has no power {quoted(name)}, so its units and centres are left out"
        remedy = suggestion(name, self._board.powers)
        self._log.report(Diagnostic(codes.UNKNOWN_POWER, message, remedy), path)
        return None

    def _read_centers(self, by_power: _ListsByPower, path: JsonPath) -> dict[str, str]:
        """The owner of each centre. One that is listed under two powers goes to the first."""
        centers: dict[str, str] = {}
        for entry in self._entries(by_power, path):
            code = board_location(self._board, entry.text)
            if code not in self._center_codes:
                self._log.report(self._not_a_center(entry.text, entry.power), entry.path)
            elif entry.power != NEUTRAL:
                first_owner = centers.setdefault(code, entry.power)
                if first_owner != entry.power:
                    self._log.report(_two_owners(code, first_owner, entry.power), entry.path)
        return centers

    def _not_a_center(self, text: str, power: str) -> Diagnostic:
        message = f"{quoted(text)} is not a centre, and is left out of {power.title()}'s centres"
        remedy = suggestion(text.strip().upper(), sorted(self._center_codes))
        return Diagnostic(codes.INVALID_CENTRE_OWNER, message, remedy)

    def _checked(self, recorded: Position, units: _ListedUnits) -> Position:
        """Report what is impossible or unlikely, and leave out the retreats that are impossible."""
        position, problems = validity.remove_impossible_retreats(recorded)
        problems += validity.find_problems(position)
        for unit, is_dislodged, diagnostic in problems:
            self._log.report(diagnostic, units.path_of(unit, is_dislodged))
        for unit, is_dislodged, diagnostic in validity.find_unlikely(position):
            self._log.report_doubt(diagnostic, units.path_of(unit, is_dislodged))
        return position


def _two_owners(code: str, first: str, second: str) -> Diagnostic:
    message = f"{code} is owned by both {first.title()} and {second.title()}"
    return Diagnostic(codes.INVALID_CENTRE_OWNER, message, "remove one; the first is shown")
