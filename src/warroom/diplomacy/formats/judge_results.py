"""Reading the entries of a judge's report: orders with their results, retreats and centres."""

import re

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.formats.judge_reports import ENTRY, Report
from warroom.diplomacy.formats.recorded_orders import RecordedOrder
from warroom.diplomacy.letters.grammar.parsing import parse_order_text
from warroom.diplomacy.letters.grammar.wording import Wording
from warroom.diplomacy.letters.grammar.words import PLACE, Name, split_words
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Action, Order, waiver
from warroom.diplomacy.model.unit import Unit
from warroom.names import folded
from warroom.text.words import quoted

# How an order begins, after its power: `Army ...`, `Builds a ...`, `1 unused build waived.`
_ORDER_START = re.compile(
    r"(?i)(?:army|fleet|builds? an?|removes?|defaults)\b|.*\b(?:waived?|pending)\b"
)
# `Build waived.` or `2 unused builds waived.` Older judges write `2 builds pending.`
_WAIVED = re.compile(
    r"(?i)(?:(?P<number>\d) (?:unusable |unused )?)?builds? (?:waived|pending)|waives?\b"
)
# The result of a failed order: `(*bounce, dislodged*)`. It is any bracket that is not a coast or
# part of `_NO_ORDER`, so that one with a typo is not overlooked. Its end may be cut off.
_TAGS = re.compile(r"(?i)\((?!\w+ coast\)|[nsew]c\)|disband\))([^()]*)\)?")
# `Army Smyrna, No Order Processed.` A dislodged unit's line adds `(DISBAND)`.
_NO_ORDER = re.compile(r"(?i),? no order processed(?: \(disband\))?")
# `Defaults, removing the army in Albania.`
_DEFAULT_REMOVAL = re.compile(r"(?i)^defaults,? removing")
# `Galicia can retreat to Bohemia or Vienna.` or `Greece with no valid retreats was destroyed.`
_FATE = re.compile(
    r"(?i)(?P<location>.*?) "
    r"(?:can retreat to (?P<retreats>.*?)|with no valid retreats was destroyed)\.?$"
)
# A dislodged unit in the reply to `list`: `Fleet Sweden can retreat to Finland.`
_DISLODGED_UNIT = re.compile(r"(?i)(?P<kind>army|fleet) (?P<fate>.* (?:can retreat|with no) .*)")
_LIST_SEPARATOR = re.compile("(?i),| or ")
_DISLODGED_TAGS = frozenset(["dislodged", "destroyed"])
_KNOWN_TAGS = _DISLODGED_TAGS | {"bounce", "cut", "void", "no convoy"}


class Results:
    """What one report says. Creating it raises DamagedError if an entry cannot be read.

    `units` has every unit that is listed or ordered. `retreats` has the list of dislodged units,
    which outranks the tags: the judge may tag a unit `dislodged` although it stays. `centers` is
    empty unless the report lists the owners.
    """

    def __init__(self, report: Report, board: Board) -> None:
        self.units: list[Unit] = []
        self.orders: list[RecordedOrder] = []
        self.retreats: dict[Unit, list[str]] = {}
        self.centers: dict[str, str] = {}
        self.warnings: list[Diagnostic] = []

        self._report = report
        self._board = board
        self._names = names_of(board)
        self._is_in_ownership_list = False
        for entry in report.entries:
            # Errors point at the entry that is being read.
            self._locate = entry.locate
            self._read_entry(entry.text)

    def _read_entry(self, text: str) -> None:
        entry = ENTRY.match(text)
        if entry is None:
            raise self._error("this order cannot be read")
        if entry["nationality"]:
            self._read_fate(self._read_power(entry["nationality"]), entry["kind"], entry["fate"])
        elif entry["power"]:
            self._read_statement(entry["power"], entry["statement"])
        else:
            # This is the title of a list.
            self._is_in_ownership_list = text.lower().startswith("ownership")

    def _read_statement(self, name: str, statement: str) -> None:
        """Read what follows a name and a colon, if it is an order or a power's centres."""
        if dislodged := _DISLODGED_UNIT.match(statement):
            self._read_fate(self._read_power(name), dislodged["kind"], dislodged["fate"])
            return
        if _ORDER_START.match(statement) and "supply cent" not in statement.lower():
            self._read_order(self._read_power(name), statement)
            return

        power = self._names.power(name)
        # Skip `Unowned: Norway, Sweden.` and `Austria: 3 Supply centers, 1 Unit: Builds 2 units.`
        if power is None or statement[:1].isdecimal():
            return
        if not self._is_in_ownership_list:
            raise self._error("this order cannot be read")
        self._read_centers(power, statement)

    def _read_centers(self, power: str, text: str) -> None:
        for code in self._read_locations(text):
            province = self._board.provinces.get(code)
            if province is None or not province.is_center:
                raise self._error(f"{code} is not a centre")
            first_owner = self.centers.setdefault(code, power)
            if first_owner != power:
                raise self._error(f"{code} is listed under two powers")

    def _read_fate(self, power: str, kind: str, text: str) -> None:
        """Read where a dislodged unit can retreat, or that it was destroyed."""
        fate = _FATE.match(text)
        locations = self._read_locations(fate["location"]) if fate else []
        if fate is None or len(locations) != 1:
            raise self._error("this line about a dislodged unit cannot be read")
        unit = Unit(power, kind[0].upper(), locations[0])
        self.retreats[unit] = self._read_locations(fate["retreats"] or "")

    def _read_order(self, power: str, text: str) -> None:
        """Read an order with its result, a waived build, or a unit that has no order."""
        if waived := _WAIVED.search(text):
            # An unusable build is one that the power could not make, so it needs no order.
            if "unusable" not in text.lower():
                self._add_waived_builds(power, int(waived["number"] or 1))
            return

        words = parse_order_text(_bare_order(text), self._names)
        if words is None or not words.names or not words.names[0].kind:
            raise self._error("this order cannot be read")
        locations = [self._read_location(name) for name in words.names]
        action = words.order_action
        may_lack_order = self._report.content == "position" or _NO_ORDER.search(text) is not None
        if action is None and not (may_lack_order and words.action == "unit"):
            raise self._error("this order cannot be read")

        unit = Unit(power, words.names[0].kind, locations[0])
        self.units.append(unit)
        tags = _tags(text)
        for tag in tags:
            if tag not in _KNOWN_TAGS:
                self._warn_of_unknown_tag(tag)
        if action:
            if action == "move" and self._report.phase.is_retreat:
                action = "retreat"
            order = _order(unit, action, words, locations)
            # The judge tags only the orders that fail.
            succeeds = not tags
            self.orders.append(RecordedOrder(order, succeeds, self._locate, _results(action, tags)))

    def _warn_of_unknown_tag(self, tag: str) -> None:
        message = f"{quoted(tag)} is not one of the judge's results"
        remedy = "the order is taken to have failed, because the judge tags no others"
        self.warnings.append(self._locate(warning(codes.MISSPELT_RESULT, message, remedy)))

    def _add_waived_builds(self, power: str, number: int) -> None:
        for _ in range(number):
            self.orders.append(RecordedOrder(waiver(power), True, self._locate))

    def _read_power(self, name: str) -> str:
        power = self._names.power(name)
        if power is None:
            raise self._error(f"the standard board has no power {quoted(name)}")
        return power

    def _read_locations(self, text: str) -> list[str]:
        """Read a list such as `Budapest, Trieste` or `Bohemia or Vienna`."""
        locations = []
        for item in _LIST_SEPARATOR.split(text):
            for word in split_words(item, self._names):
                if word.role == PLACE:
                    locations.append(self._read_location(word.name))
        return locations

    def _read_location(self, name: Name) -> str:
        """The code of a province or a coast. A judge makes no typos, so none is corrected."""
        spellings = (name.text, f"{name.text} sea", f"{name.text} ocean", f"gulf of {name.text}")
        matches = {code for code in map(self._names.code_of, map(folded, spellings)) if code}
        if not matches:
            matches = self._names.provinces_begun_by(name.text.split())
        if len(matches) != 1:
            raise self._error(f"the standard board has no province {quoted(name.text)}")
        (code,) = matches
        return f"{code}/{name.coast}" if name.coast else code

    def _error(self, message: str) -> DamagedError:
        remedy = "this mail is left out; it may be damaged, or from a variant that is not built in"
        diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, remedy)
        return DamagedError(self._locate(diagnostic))


def _bare_order(text: str) -> str:
    """An order as a player would write it, without the judge's remarks."""
    text = _NO_ORDER.sub("", _TAGS.sub("", text))
    return _DEFAULT_REMOVAL.sub("removes", text)


def _tags(text: str) -> list[str]:
    """The judge's words for an order's result, such as `bounce` and `dislodged`."""
    tags = []
    for listed in _TAGS.findall(text):
        tags += [tag.strip("*. ").lower() for tag in listed.split(",")]
    return tags


def _results(action: Action, tags: list[str]) -> tuple[str, ...]:
    """The judge's tags in the words of saved games. The builder adds `dislodged` by itself."""
    results = tuple(tag for tag in tags if tag not in _DISLODGED_TAGS)
    if action == "retreat" and tags and not results:
        # A retreating unit is destroyed because its retreat bounced.
        return ("bounce",)
    return results


def _order(unit: Unit, action: Action, words: Wording, locations: list[str]) -> Order:
    """Put an order together. `locations` are all that it names, the unit's own first."""
    if action in ("support", "convoy"):
        _, aided, *route = locations
        target = route[-1] if route else None
        return Order(unit, action, target, aided, aided_kind=words.names[1].kind)
    _, *route = locations
    target = route[-1] if route else None
    return Order(unit, action, target, by_convoy=words.by_convoy)
