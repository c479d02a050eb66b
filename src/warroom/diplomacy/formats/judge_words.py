"""The sentences of a judge's results."""

import re
from collections.abc import Iterable

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.formats.game_builder import Deed, Place
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.letters.words import Name, wording
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.unit import Unit
from warroom.names import folded
from warroom.text.words import quoted

_ENTRY = re.compile(
    r"(?i)([a-z-]+): (.*)|the (\w+) (army|fleet) in (.*)|ownership of|the following units"
)
_ORDER = re.compile(r"(?i)(?:army|fleet|builds? an?|removes?|defaults)\b|.*\bwaived?\b")
_TAGS = re.compile(r"\(\*(.*?)(?:\*\)|$)")
_UNORDERED = re.compile(r"(?i),? no order processed")
_FATE = re.compile(r"(?i)(.*?) (?:can retreat to (.*?)|with no valid retreats was destroyed)\.?$")
_WAIVED = re.compile(r"(?i)(?:(\d) (unusable |unused )?)?builds? waived|waives?\b")


def is_entry(line: str) -> bool:
    return _ENTRY.match(line) is not None


class Results:
    """`centers` is empty unless the mail lists them."""

    def __init__(
        self, board: Board, phase: Phase, entries: Iterable[tuple[str, Place]], is_start: bool
    ) -> None:
        self._is_start = is_start
        self.dislodged: set[Unit] = set()
        self._board, self._phase, self._names = board, phase, names_of(board)
        self.units: list[Unit] = []
        self.deeds: list[Deed] = []
        self.centers: dict[str, str] = {}
        self.retreats: dict[Unit, list[str]] = {}
        is_ownership = False
        for text, self._place in entries:
            entry = _ENTRY.match(text)
            if entry is None:
                raise self._error("this order cannot be read")
            if entry[3]:
                self._read_retreats(self._power(entry[3]), entry[4], entry[5])
            elif not entry[1]:
                is_ownership = text.lower().startswith("ownership")
            elif _ORDER.match(entry[2]) and "supply cent" not in entry[2].lower():
                self._read_order(self._power(entry[1]), entry[2])
            elif self._names.power(entry[1]) and not re.match(r"\d", entry[2]):
                if not is_ownership:
                    raise self._error("this order cannot be read")
                self._read_centers(self._power(entry[1]), entry[2])

    def _error(self, message: str) -> DamagedError:
        remedy = "this mail is left out; is it damaged, or of a variant that has no board here?"
        return DamagedError(self._place(Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, remedy)))

    def _power(self, name: str) -> str:
        if power := self._names.power(name):
            return power
        raise self._error(f"the standard board has no power {quoted(name)}")

    def _location(self, name: Name) -> str:
        """A judge writes names out, so a likeness is not enough."""
        known = self._board.spellings
        spellings = (name.text, f"{name.text} sea", f"{name.text} ocean", f"gulf of {name.text}")
        place_codes = [known[key].code for key in map(folded, spellings) if key in known]
        place_codes = place_codes or sorted(self._names._begun_by(name.text.split()))
        if len(set(place_codes)) != 1:
            raise self._error(f"the standard board has no province {quoted(name.text)}")
        return f"{place_codes[0]}/{name.coast}" if name.coast else place_codes[0]

    def _places(self, text: str) -> list[str]:
        names = (wording(part, self._names).names for part in re.split("(?i),| or ", text))
        return [self._location(name) for found in names for name in found]

    def _read_centers(self, power: str, text: str) -> None:
        for code in self._places(text):
            is_center = code in self._board.provinces and self._board.provinces[code].is_center
            if not is_center or self.centers.setdefault(code, power) != power:
                raise self._error(f"{code} is no centre, or is listed twice")

    def _read_retreats(self, power: str, kind: str, text: str) -> None:
        fate = _FATE.match(text)
        if not fate or len(places := self._places(fate[1])) != 1:
            raise self._error("what became of this unit cannot be read")
        unit = Unit(power, kind[0].upper(), places[0])
        self.retreats[unit] = self._places(fate[2] or "")
        self.dislodged.add(unit)

    def _read_order(self, power: str, text: str) -> None:
        if waived := _WAIVED.search(text):
            number = 0 if "unusable" in text.lower() else int(waived[1] or 1)
            self.deeds += [Deed(Order(Unit(power, "", ""), "waive"), True, self._place)] * number
            return
        tags = [t.strip().lower() for found in _TAGS.findall(text) for t in found.split(",")]
        words = _UNORDERED.sub("", _TAGS.sub("", text))
        said = wording(re.sub(r"(?i)^defaults,? removing", "removes", words), self._names)
        places = [*map(self._location, said.names)]
        action = said.action
        is_idle = said.shape == "UN" and (self._is_start or _UNORDERED.search(text))
        if not places or not said.names[0].kind or not (action or is_idle):
            raise self._error("this order cannot be read")
        unit = Unit(power, said.names[0].kind, places[0])
        self.units.append(unit)
        if {"dislodged", "destroyed"}.intersection(tags):
            self.dislodged.add(unit)
        if not action:
            return
        if action in ("support", "convoy"):
            order = Order(
                unit, action, [None, *places[2:]][-1], places[1], False, said.names[1].kind
            )
        else:
            action = "retreat" if (action, self._phase.kind) == ("move", "Retreats") else action
            order = Order(unit, action, [None, *places[1:]][-1], by_convoy=said.by_convoy)
        # The position shows who was dislodged.
        told = tuple(tag for tag in tags if tag not in ("dislodged", "destroyed"))
        told += ("bounce",) * (action == "retreat" and bool(tags) and not told)
        self.deeds.append(Deed(order, not tags, self._place, told))
