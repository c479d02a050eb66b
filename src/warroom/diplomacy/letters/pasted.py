"""The layout of orders that were copied from a page of Backstabbr.

Each order has its result, and a dislodged unit's retreat is on the line below its order:

    Fall 1902
    France
    A Bur H  FAILS (Insufficient hold strength)
    A Bur Retreat to Gas  SUCCEEDS
    A Mar - Spa  SUCCEEDS

The retreat need not name its unit, and its indentation is often lost, so its words decide.
This module finds the lines. What their orders mean is left to `words` and `meaning`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diplomacy.letters.spelling import typing_errors
from warroom.diplomacy.model.phase import Phase

# `Fall 1902`, `1902 Fall` or `== Spring of 1901 Results ==`
_SEASON_HEADING = re.compile(
    r"(?i)\W*(?P<phase>(?:spring|fall|autumn|winter),? +(?:of +)?\d{4}"
    r"|\d{4},? +(?:spring|fall|autumn|winter))(?: +\w+)?\W*"
)
# `France` or `Austria-Hungary:`
_POWER_HEADING = re.compile(r"(?P<power>[A-Za-z-]+):?")
# `A PAR - BUR FAILS (Attack strength is not greater)`
_ORDER_WITH_RESULT = re.compile(
    r"(?i)(?P<order>.*?)\s*\b(?P<result>SUCCEEDS|FAILS)\b[\s(:-]*(?P<reason>.*?)[\s).]*"
)
# The last word before any reason, which may be a result with a typo.
_ORDER_WITH_LAST_WORD = re.compile(
    r"(?P<order>[^(]*) (?P<word>[A-Za-z]+)(?: ?\((?P<reason>.*?)\)?)?"
)
_RESULTS = {"SUCCEEDS": "SUCCEEDS", "SUCCEEDED": "SUCCEEDS", "FAILS": "FAILS", "FAILED": "FAILS"}
# The start of an order that may have no result: `A PAR`, `PAR - BUR` or `STP/SC H`.
_START_OF_ORDER = re.compile(r"(?i)[AF] +[A-Z]{3}\b|[A-Z]{3}(?:/\w\w)? ?(?:- ?[A-Z]{3}\b| [HSC]\b)")
# `A BUR`, `Army BUR` or `BUR`
_UNIT = re.compile(r"(?i)(?:(?:A|F|army|fleet) +)?(?P<province>[A-Z]{3})\b")
_RETREAT = re.compile(r"(?i)\bretreats?\b")
_DISBANDMENT = re.compile(r"(?i)\bdisband")
_BARE_RETREAT = re.compile(r"(?i)retreats?\b|disband\w*$")
# The first word of `Retreat: A BUR - GAS` or `retreat: disband`, but not of `retreats to GAS`.
_RETREAT_LABEL = re.compile(r"(?i)^retreats?\W*(?=[AF] +[A-Z]{3}\b|disband)")
_LONGEST_LINE = 300


class PastedOrder(NamedTuple):
    """One order, as text. `number` is its line number, and `power` is the heading above it.

    `result` is `SUCCEEDS`, `FAILS` or empty, and `reason` is what the site wrote after it. `typo`
    is the result as it was written, if it was misspelt.
    """

    number: int
    power: str
    order: str
    result: str
    reason: str
    is_retreat: bool
    typo: str = ""


class Season(NamedTuple):
    """The heading of a season, which is on line `number`, and the orders below it."""

    phase: Phase
    number: int
    lines: list[PastedOrder]


def seasons(lines: Sequence[str]) -> list[Season]:
    """List the seasons of a text. The list is empty unless some power's order has a result."""
    if not _mentions_a_result(lines):
        return []

    found: list[Season] = []
    has_result = False
    for item in _scan(lines):
        if isinstance(item, Season):
            found.append(item)
        elif found:
            found[-1].lines.append(item)
            if item.result and item.power and not item.typo:
                has_result = True
    return found if has_result else []


def for_phase(lines: Sequence[str], is_retreat: bool) -> list[str]:
    """Keep only the retreats, or only the other orders, of a text that has both.

    The orders of the other phase are blanked, so that every line keeps its number.
    """
    kept = list(lines)
    if not _mentions_a_result(lines):
        return kept
    orders = [item for item in _scan(lines) if isinstance(item, PastedOrder)]
    if not any(line.is_retreat for line in orders):
        return kept

    for line in orders:
        if line.is_retreat != is_retreat:
            kept[line.number - 1] = ""
        elif is_retreat:
            # The written line may lack its unit, which `order` has.
            kept[line.number - 1] = line.order
    return kept


def _mentions_a_result(lines: Sequence[str]) -> bool:
    """True if any line has SUCCEEDS or FAILS. This is much faster than scanning the lines."""
    text = "\n".join(lines).upper()
    return "SUCCEEDS" in text or "FAILS" in text


def _scan(lines: Sequence[str]) -> Iterator[PastedOrder | Season]:
    """Yield each order, and an empty Season for each heading of a season."""
    power = ""
    phase: Phase | None = None
    # The unit of the order above, for as long as its retreat may follow.
    unit_above: re.Match[str] | None = None
    indent_above = 0

    for number, written in enumerate(lines, 1):
        text = " ".join(written[:_LONGEST_LINE].split())
        if not text:
            continue
        if heading := _SEASON_HEADING.fullmatch(text):
            phase = Phase(heading["phase"])
            yield Season(phase, number, [])
            power = ""
            unit_above = None
            continue

        line = _split_line(number, power, text)
        has_result = bool(line.order and line.result)
        is_winter = phase is not None and phase.is_adjustment
        indent = _indent(written)
        if unit_above and not is_winter and _is_retreat_of(unit_above, line, indent > indent_above):
            yield line._replace(order=_retreat_order(line.order, unit_above), is_retreat=True)
            unit_above = None
        elif has_result or _START_OF_ORDER.match(text):
            yield line._replace(is_retreat=has_result and _is_named_retreat(line.order, phase))
            unit_above = _UNIT.match(line.order) if has_result else None
            indent_above = indent
        elif heading := _POWER_HEADING.fullmatch(text):
            power = heading["power"]
            unit_above = None


def _split_line(number: int, power: str, text: str) -> PastedOrder:
    """Split a line into its order, its result and the reason. The last two may be empty."""
    if match := _ORDER_WITH_RESULT.fullmatch(text):
        result = match["result"].upper()
        return PastedOrder(number, power, match["order"], result, match["reason"], False)

    match = _ORDER_WITH_LAST_WORD.fullmatch(text)
    if match and (_START_OF_ORDER.match(text) or _BARE_RETREAT.match(match["order"])):
        word = match["word"]
        for spelling, result in _RESULTS.items():
            if typing_errors(word.upper(), spelling) is not None:
                reason = match["reason"] or ""
                return PastedOrder(number, power, match["order"], result, reason, False, word)
    return PastedOrder(number, power, text, "", "", False)


def _is_retreat_of(unit: re.Match[str], line: PastedOrder, is_indented: bool) -> bool:
    """True if a line is the retreat of the unit whose order is above it."""
    if _BARE_RETREAT.match(line.order):
        return True
    own_unit = _UNIT.match(line.order)
    if own_unit is None:
        return is_indented and bool(line.result or line.order.startswith("-"))
    is_same_unit = own_unit["province"].lower() == unit["province"].lower()
    has_its_words = bool(_RETREAT.search(line.order) or _DISBANDMENT.search(line.order))
    return is_same_unit and (is_indented or has_its_words)


def _is_named_retreat(order: str, phase: Phase | None) -> bool:
    """True if an order's own words make it a retreat. In a Winter, `Disband` is an adjustment."""
    if _RETREAT.search(order):
        return True
    return phase is not None and phase.is_movement and _DISBANDMENT.search(order) is not None


def _indent(line: str) -> int:
    expanded = line.expandtabs()
    return len(expanded) - len(expanded.lstrip())


def _retreat_order(text: str, unit: re.Match[str]) -> str:
    """Make a whole order of a retreat, which need not name its unit again."""
    order = _RETREAT_LABEL.sub("", text)
    if re.search(rf"(?i)\b{unit['province']}\b", order):
        return order
    return f"{unit[0]} {order}"
