"""Parsing one item of a legend's line, such as `1 Austria 3/3` in `Powers: 1 Austria 3/3, ...`.

Each reader adds its item to the legend. It returns False if the item is malformed or repeated.
"""

import re
from collections.abc import Callable
from functools import partial

from warroom.asciimap.marks import MARK_CHARACTERS
from warroom.asciimap.parse.legend import LegendItem
from warroom.asciimap.picture import Cell
from warroom.diplomacy.maps.legend import CROSSING_KEYS, Legend, Stated, legend_spelling
from warroom.diplomacy.maps.notation import NO_OWNER, UNKNOWN_OWNER
from warroom.diplomacy.model.board import Border, border
from warroom.diplomacy.model.position import Counts
from warroom.diplomacy.model.unit import NEUTRAL, parse_unit
from warroom.diplomacy.model.variant_rules import BUILDS

# These patterns are compiled when they are first used, because most legends need few of them.
# `1 AUSTRIA 3/3`, `A AUSTRIA 3/?` or `1=AUSTRIA`.
_POWER = (
    r"(?P<symbol>[0-9A-Z]) ?[= ] ?(?P<name>[A-Z][^/]{0,39}?)"
    r"(?: (?P<units>[0-9]{1,4}) ?/ ?(?P<centers>[0-9]{1,4}|\?))?"
)
# `PAR-BUR`.
_BORDER = r"(\w{1,5}) ?- ?(\w{1,5})"
# `RUSSIA A GAL` or `RUSSIA'S ARMY GAL`.
_DISLODGED_UNIT = r"(?P<power>.+?)(?:'S)? (?P<unit>(?:A|F|ARMY|FLEET) \S+)"
# `MAY RETREAT TO BOH OR SIL`, `TO BOH` or `NO RETREAT`.
_RETREATS = r"(?:(?:MAY|CAN) )?(?:RETREATS? )?TO (?P<places>.+)|NO RETREATS?|NONE"
# `STP/NC`.
_SPLIT_COAST = r"\w+/[NSEW]C"
# `1901` or `18 centres`.
_NUMBER = r"0*([1-9][0-9]{0,3})(?: centres?)?"


def _capitals(item: LegendItem) -> str:
    """The words before an item's brackets, in ASCII capitals."""
    return legend_spelling(" ".join(item.words or ())).upper()


def _locations(text: str) -> list[str]:
    """The codes in a list that is separated by spaces or commas."""
    return text.upper().replace(",", " ").split()


def _read_power(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    if not item.words:
        # This is only a note in brackets, such as `(units/centres)`.
        return True
    match = re.fullmatch(_POWER, _capitals(item))
    if not match or match["symbol"] in legend.powers:
        return False
    symbol = match["symbol"]
    power = NEUTRAL if symbol == NO_OWNER else match["name"]
    if any(stated.value == power for stated in legend.powers.values()):
        return False

    legend.powers[symbol] = Stated(power, cell)
    if match["units"]:
        centers = None if match["centers"] == UNKNOWN_OWNER else int(match["centers"])
        legend.counts[power] = Stated(Counts(int(match["units"]), centers), cell)
    # The name for neutral units is not allowed for a real power.
    return power != NEUTRAL or symbol == NO_OWNER


def _read_dislodged(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    text = _capitals(item)
    if text == "NONE":
        return True
    match = re.fullmatch(_DISLODGED_UNIT, text)
    if not match:
        return False
    unit = parse_unit(match["power"], match["unit"].rstrip(MARK_CHARACTERS))
    if unit is None or unit in legend.dislodged:
        return False

    details = " ".join(_locations(item.details or ""))
    retreats = re.fullmatch(_RETREATS, details)
    if not retreats:
        legend.dislodged[unit] = Stated(None, cell)
        return details in ("", "RETREATS UNKNOWN")
    words = (retreats["places"] or "").split()
    legend.dislodged[unit] = Stated([word for word in words if word != "OR"], cell)
    return True


def _parse_border(item: LegendItem) -> Border | None:
    match = re.fullmatch(_BORDER, item.text.upper())
    if not match:
        return None
    one, other = match.groups()
    return None if one == other else border(one, other)


def _read_border(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    pair = _parse_border(item)
    if pair is None:
        return False
    legend.borders.append(Stated(pair, cell))
    return True


def _read_crossing(kinds: str, legend: Legend, item: LegendItem, cell: Cell) -> bool:
    """Read a border that only these kinds of unit cross. It may be repeated under the same key."""
    pair = _parse_border(item)
    if pair is None:
        return False
    first = legend.crossers.setdefault(pair, Stated(kinds, cell))
    return first.value == kinds


def _read_homes(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    """Read `Austria (BUD TRI VIE)`, `Austria BUD TRI VIE`, `none` or `unknown`."""
    words = _capitals(item).split()
    if item.details is None:
        power = " ".join(words[:1])
        centers = words[1:]
    else:
        power = " ".join(words)
        centers = _locations(item.details)
    if not centers:
        return power in ("NONE", "UNKNOWN")

    is_repeated = any(code in legend.homes for code in centers)
    for code in centers:
        legend.homes[code] = Stated(power, cell)
    return not is_repeated


def _read_names(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    """Read `NWG Norwegian Sea (NRG, NWS)` or `NWG = Norwegian Sea`."""
    if item.words is None:
        return False
    words = [word for word in item.words if word != "="]
    if len(words) < 2:
        return False
    code = words[0].upper()
    if code in legend.names:
        return False

    names = [" ".join(words[1:])]
    if item.details:
        names += item.details.split(",")
    spellings = [legend_spelling(name.strip()) for name in names if name]
    legend.names[code] = Stated(tuple(spellings), cell)
    return True


def _read_coast(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    """Read `STP/NC (BAR NWY)`. The brackets are optional."""
    locations = _locations(" ".join(item.words or ())) + _locations(item.details or "")
    if len(locations) < 2:
        return False
    coast, *touched = locations
    if not re.fullmatch(_SPLIT_COAST, coast) or coast in legend.coasts:
        return False
    legend.coasts[coast] = Stated(frozenset(touched), cell)
    return True


def _read_shores(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    legend.shores += [Stated(code, cell) for code in _locations(item.text)]
    return True


def _rule_text(item: LegendItem) -> str:
    return item.text.lower().replace("center", "centre")


def _read_ports(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    ports = legend.variant_rules.ports.union(_locations(item.text))
    legend.variant_rules = legend.variant_rules._replace(ports=ports)
    return True


def _read_builds(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    text = _rule_text(item)
    if text not in BUILDS:
        return False
    legend.variant_rules = legend.variant_rules._replace(builds=text)
    return True


def _read_victory(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    number = re.fullmatch(_NUMBER, _rule_text(item))
    if not number:
        return False
    legend.variant_rules = legend.variant_rules._replace(victory=int(number[1]))
    return True


def _read_first_year(legend: Legend, item: LegendItem, cell: Cell) -> bool:
    number = re.fullmatch(_NUMBER, _rule_text(item))
    if not number:
        return False
    legend.variant_rules = legend.variant_rules._replace(first_year=int(number[1]))
    return True


# The reader for each key in `legend.ITEM_EXAMPLES`.
ITEM_READERS: dict[str, Callable[[Legend, LegendItem, Cell], bool]] = {
    "Powers": _read_power,
    "Dislodged": _read_dislodged,
    "Also adjacent": _read_border,
    "Home centres": _read_homes,
    "Names": _read_names,
    "Coasts": _read_coast,
    "Coastal": _read_shores,
    "Ports": _read_ports,
    "First year": _read_first_year,
    "Victory": _read_victory,
    "Builds in": _read_builds,
    **{key: partial(_read_crossing, kinds) for key, kinds in CROSSING_KEYS.items()},
}
