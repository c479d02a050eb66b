"""Reading the lines of a `.map` file that give the powers, their centres and their units.

    FRANCE (FRENCH) BRE MAR PAR
    F BRE
    A PAR
    UNOWNED BEL HOL

A line that names a power also lists its home centres. The lines below it belong to that power,
until another power is named.
"""

import re
from collections.abc import Collection

from warroom.diagnostics import codes
from warroom.diplomacy.model.unit import Unit, parse_unit
from warroom.diplomacy.variants.board_spec import BoardSpec, FileLine
from warroom.text.words import closest, quoted

# `FRANCE (FRENCH) BRE MAR PAR`. The adjective and the centres are optional.
_POWER_LINE = re.compile(
    r"(?P<power>[A-Z_][\w+-]{0,38})(?: ?\([^()]*\))?(?P<centers>(?: [-+*]?\w{3})*)", re.ASCII
)


class PowerReader:
    """Adds the powers and what they hold to a spec. None of `keywords` can name a power."""

    def __init__(self, spec: BoardSpec, keywords: Collection[str]) -> None:
        self._spec = spec
        self._keywords = keywords
        self._current_power: str | None = None
        self._first_lines: dict[str, FileLine] = {}
        # The centres of each power that begins with others than its home centres.
        self._owned_centers: dict[str, list[str]] = {}
        # The powers whose first list of home centres has been replaced already.
        self._powers_with_new_homes: set[str] = set()

    def read_line(self, words: list[str], where: FileLine) -> bool:
        """Read a line whose words are in capitals. Returns False if it is not about the powers."""
        keyword, *arguments = words
        text = " ".join(words)
        power = self._current_power

        if keyword in ("UNOWNED", "NEUTRAL") or (keyword == "CENTERS" and not power):
            self._current_power = None
            self._read_centers(arguments, None, where)
        elif power and keyword in ("OWNS", "CENTERS"):
            self._read_owned_centers(power, arguments, where, is_addition=keyword == "OWNS")
        elif power and keyword in ("INHABITS", "HOME", "HOMES"):
            self._read_new_homes(power, arguments, where, is_addition=keyword == "INHABITS")
        elif power and keyword == "UNITS":
            self._remove_units(power)
        elif power and (unit := parse_unit(power, text)):
            self._add_unit(unit, where)
        elif len(keyword) > 1 and keyword not in self._keywords:
            return self._read_power_line(text, where)
        else:
            return False
        return True

    def read_unplayed(self, arguments: list[str]) -> None:
        """Remove powers: those that are listed, `ALL`, `ALL EXCEPT` some, or the current one."""
        spec = self._spec
        if not arguments:
            unplayed = [power for power in spec.powers if power == self._current_power]
        elif arguments[0] == "ALL":
            unplayed = [power for power in spec.powers if power not in arguments]
        else:
            unplayed = [power for power in spec.powers if power in arguments]

        for power in unplayed:
            spec.powers.remove(power)
            self._owned_centers.pop(power, None)
            self._remove_homes(power)
            self._remove_units(power)
        self._current_power = None

    def starting_owners(self) -> dict[str, str]:
        """The owner of each centre when the game begins. By default a power owns its homes."""
        homes = self._spec.homes
        owners = {code: power for code, power in homes.items() if power not in self._owned_centers}
        for power, centers in self._owned_centers.items():
            for code in centers:
                owners[code] = power
        return owners

    def check_powers(self) -> None:
        """Report the titles and mistyped keywords that were read as the names of powers."""
        spec = self._spec
        powers_with_units = {unit.power for unit in spec.units}
        suspects = [power for power in spec.powers if power not in powers_with_units]
        for power in suspects:
            where = self._first_lines[power]
            has_centers = power in spec.homes.values() or power in self._owned_centers
            if keyword := closest(power, self._keywords, likeness=0.8):
                message = f"{quoted(power)} is not a valid keyword"
                spec.error(codes.UNREADABLE_BOARD, message, f"did you mean {keyword}?", where)
            elif not has_centers:
                spec.powers.remove(power)
                message = f"{quoted(power)} has no centre and no unit, so it is not read as a power"
                spec.warn(codes.UNREADABLE_BOARD, message, "begin a title with #", where)

    def _read_power_line(self, text: str, where: FileLine) -> bool:
        match = _POWER_LINE.fullmatch(text)
        if not match:
            return False
        power = match["power"].lstrip("_").replace("+", "")
        self._current_power = power
        self._first_lines.setdefault(power, where)
        if power not in self._spec.powers:
            self._spec.powers.append(power)
        self._read_centers(match["centers"].split(), power, where)
        return True

    def _read_owned_centers(
        self, power: str, centers: list[str], where: FileLine, is_addition: bool
    ) -> None:
        earlier = self._owned_centers.get(power, []) if is_addition else []
        self._owned_centers[power] = earlier + centers
        self._read_centers(centers, None, where)

    def _read_new_homes(
        self, power: str, centers: list[str], where: FileLine, is_addition: bool
    ) -> None:
        """Replace a power's home centres. An addition extends an earlier line of this kind."""
        # The power still begins with the centres that it has owned so far.
        old_homes = [code for code, home in self._spec.homes.items() if home == power]
        self._owned_centers.setdefault(power, old_homes)
        if not is_addition or power not in self._powers_with_new_homes:
            self._remove_homes(power)
        self._powers_with_new_homes.add(power)
        self._read_centers(centers, power, where)

    def _read_centers(self, words: list[str], home_power: str | None, where: FileLine) -> None:
        """Read a list of centres, which are the homes of `home_power` if that is given."""
        spec = self._spec
        for word in words:
            if word.startswith(("+", "*")):
                spec.warn_unsupported("factories and partisans", where)
            elif word.startswith("-"):
                # In a list of homes this removes the home, and in any other the whole centre.
                code = word.removeprefix("-")
                spec.homes.pop(code, None)
                if home_power is None:
                    spec.centers.pop(code, None)
            elif home_power:
                self._add_home(word, home_power, where)
            else:
                spec.centers[word] = where

    def _add_home(self, code: str, power: str, where: FileLine) -> None:
        spec = self._spec
        earlier_power = spec.homes.get(code, power)
        # A file may change what an included file says, but should not contradict itself.
        if earlier_power != power and spec.centers[code].file == where.file:
            spec.warn_redefined(f"{code} is also a home centre of {earlier_power.title()}", where)
        spec.centers[code] = where
        spec.homes[code] = power

    def _add_unit(self, unit: Unit, where: FileLine) -> None:
        spec = self._spec
        replaced = [other for other in spec.units if other.province == unit.province]
        for other in replaced:
            earlier = spec.units.pop(other)
            if earlier.is_elsewhere_in_file(where):
                message = f"{unit.province} also has a unit on line {earlier.line}"
                spec.warn_redefined(message, where)
        spec.units[unit] = where

    def _remove_homes(self, power: str) -> None:
        spec = self._spec
        spec.homes = {code: home for code, home in spec.homes.items() if home != power}

    def _remove_units(self, power: str) -> None:
        spec = self._spec
        spec.units = {unit: where for unit, where in spec.units.items() if unit.power != power}
