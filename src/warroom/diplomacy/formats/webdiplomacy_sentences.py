"""Reading the orders in webDiplomacy's order archive, such as `The army at Paris hold.`"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.formats.recorded_orders import Locator, RecordedOrder
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import MOVEMENT_ACTIONS, Action, Order, waiver
from warroom.diplomacy.model.site_codes import board_location
from warroom.diplomacy.model.unit import Unit
from warroom.text.words import closest, quoted

_UNIT = r"the (?P<kind>army|fleet) at (?P<location>.+?)"
_VIA = r"(?P<via> via convoy)?"
# The first form that fits counts.
_FORMS: tuple[tuple[Action, str], ...] = (
    ("support", rf"{_UNIT} support hold to (?P<aided>.+?){_VIA}"),
    ("support", rf"{_UNIT} support move to (?P<target>.+) from (?P<aided>.+?){_VIA}"),
    ("convoy", rf"{_UNIT} convoy to (?P<target>.+) from (?P<aided>.+?){_VIA}"),
    ("move", rf"{_UNIT} move to (?P<target>.+?){_VIA}"),
    ("hold", rf"{_UNIT} hold"),
    ("retreat", rf"{_UNIT} retreat to (?P<target>.+)"),
    ("disband", rf"{_UNIT} disband"),
    ("disband", r"destroy the unit at (?P<location>.+)"),
    ("build", r"build (?P<kind>army|fleet) at (?P<location>.+)"),
    ("waive", r"do not use build order"),
)
# A bracket that is not a coast: `(fail)` or `(dislodged)`. Its end may be cut off.
_TAG = re.compile(r"\((?!\w+ coast\))([^()]*)\)?")
_KNOWN_TAGS = ("fail", "dislodged")
_PLACE = re.compile(r"(?P<name>.*?)(?: \((?P<coast>north|south|east) coast\))?")
# The site's spellings that the board lacks. It calls Bulgaria's east coast the north coast.
_SITE_NAMES = {"skagerrack": "SKA", "gulf of lion": "LYO"}
_SITE_COASTS = {"BUL/NC": "BUL/EC"}


class Sentence(NamedTuple):
    """One order with its result. `power` is the heading above it, in capitals."""

    power: str
    text: str
    locate: Locator


def changes_position(text: str) -> bool:
    """True for an order that moved, removed or added a unit."""
    text = text.lower()
    is_passive = re.search(" hold| support | convoy to ", text) is not None
    return "(dislodged)" in text or not (is_passive or "(fail)" in text)


class SeasonOrders:
    """The orders of one season, by phase. Creating it raises DamagedError if one cannot be read."""

    def __init__(self, sentences: Iterable[Sentence], board: Board) -> None:
        self.moves: list[RecordedOrder] = []
        self.dislodged: list[Unit] = []
        self.retreats: list[RecordedOrder] = []
        self.builds: list[RecordedOrder] = []
        self.warnings: list[Diagnostic] = []

        self._board = board
        for sentence in sentences:
            # Errors point at the sentence that is being read.
            self._locate = sentence.locate
            self._read_sentence(sentence.power, sentence.text.lower())

    def _read_sentence(self, power: str, text: str) -> None:
        if power not in self._board.powers:
            raise self._error("this order is not below the name of a power of the standard board")
        order = self._read_order(power, _TAG.sub("", text).rstrip(". "))
        tags = [self._read_tag(tag) for tag in _TAG.findall(text)]

        if "fail" in tags:
            recorded = RecordedOrder(order, False, self._locate, ("failed",))
        else:
            recorded = RecordedOrder(order, True, self._locate)
        if order.action in MOVEMENT_ACTIONS:
            self.moves.append(recorded)
            if "dislodged" in tags:
                self.dislodged.append(order.unit)
        elif text.startswith("the "):
            self.retreats.append(recorded)
        else:
            self.builds.append(recorded)

    def _read_order(self, power: str, text: str) -> Order:
        for action, form in _FORMS:
            match = re.fullmatch(form, text)
            if match is None:
                continue
            if action == "waive":
                return waiver(power)
            parts = match.groupdict(default="")
            kind = parts.get("kind", "")[:1].upper()
            unit = Unit(power, kind, self._read_location(parts["location"]))
            target = self._read_location(parts["target"]) if "target" in parts else None
            aided = self._read_location(parts["aided"]) if "aided" in parts else None
            return Order(unit, action, target, aided, action == "move" and bool(parts["via"]))
        raise self._error("this order cannot be read")

    def _read_location(self, text: str) -> str:
        place = _PLACE.fullmatch(text)
        assert place is not None
        code = _SITE_NAMES.get(place["name"]) or board_location(self._board, place["name"])
        if code not in self._board.provinces:
            raise self._error(f"the standard board has no province {quoted(text)}")
        if place["coast"] is None:
            return code
        coast = f"{code}/{place['coast'][0].upper()}C"
        return _SITE_COASTS.get(coast, coast)

    def _read_tag(self, written: str) -> str:
        if written in _KNOWN_TAGS:
            return written
        tag = closest(written, _KNOWN_TAGS)
        if tag is None:
            raise self._error(f"{quoted(written)} is not a result")
        message = f"{quoted(written)} is not a result, and is read as {quoted(tag)}"
        diagnostic = warning(codes.MISSPELT_RESULT, message, "correct it if that is wrong")
        self.warnings.append(self._locate(diagnostic))
        return tag

    def _error(self, message: str) -> DamagedError:
        remedy = (
            "this season is left out; it may be damaged, or from a variant that is not built in"
        )
        diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, remedy)
        return DamagedError(self._locate(diagnostic))
