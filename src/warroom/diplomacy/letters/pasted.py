"""The layout of orders that were copied from a page of Backstabbr.

Each order has its result, and a dislodged unit's retreat is indented below its order:

    Fall 1902
    France
    A BUR H FAILS (Dislodged)
        - GAS SUCCEEDS
    A MAR - SPA SUCCEEDS

This module finds the lines. What their orders mean is left to `words` and `meaning`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diplomacy.model.phase import Phase

# `Fall 1902`, or `== Spring of 1901 Results ==`
_SEASON_HEADING = re.compile(
    r"(?i)\W*(?P<season>spring|fall|autumn|winter),? +(?:of +)?(?P<year>\d{4})(?: +\w+)?\W*"
)
# `France` or `Austria-Hungary:`
_POWER_HEADING = re.compile(r"(?P<power>[A-Za-z-]+):?")
# `A PAR - BUR FAILS (Attack strength is not greater)`
_ORDER_WITH_RESULT = re.compile(
    r"(?i)(?P<order>.*?)\s*\b(?P<result>SUCCEEDS|FAILS)\b[\s(:-]*(?P<reason>.*?)[\s).]*"
)
# The start of an order that may have no result: `A PAR`, `PAR - BUR` or `STP/SC H`.
_START_OF_ORDER = re.compile(r"(?i)[AF] +[A-Z]{3}\b|[A-Z]{3}(?:/\w\w)? ?(?:- ?[A-Z]{3}\b| [HSC]\b)")
# `A BUR`, `Army BUR` or `BUR`
_UNIT = re.compile(r"(?i)(?:(?:A|F|army|fleet) +)?(?P<province>[A-Z]{3})\b")
# The first word of `Retreat: A BUR - GAS` or `retreat: disband`, but not of `retreats to GAS`.
_RETREAT_LABEL = re.compile(r"(?i)^retreats?\W*(?=[AF] +[A-Z]{3}\b|disband)")
_LONGEST_LINE = 300


class PastedOrder(NamedTuple):
    """One order, as text. `number` is its line number, and `power` is the heading above it.

    `result` is `SUCCEEDS`, `FAILS` or empty, and `reason` is what the site wrote after it.
    """

    number: int
    power: str
    order: str
    result: str
    reason: str
    is_retreat: bool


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
            if item.result and item.power:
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
    # The unit of the order above, for as long as its retreat may follow.
    unit_above: re.Match[str] | None = None
    indent_above = 0

    for number, written in enumerate(lines, 1):
        text = " ".join(written[:_LONGEST_LINE].split())
        if not text:
            continue
        if heading := _SEASON_HEADING.fullmatch(text):
            yield Season(Phase(f"{heading['season']} {heading['year']}"), number, [])
            power = ""
            unit_above = None
            continue

        order, result, reason = _split_result(text)
        indent = _indent(written)
        if unit_above and indent > indent_above:
            retreat = _retreat_order(order, unit_above)
            yield PastedOrder(number, power, retreat, result, reason, is_retreat=True)
            unit_above = None
        elif (order and result) or _START_OF_ORDER.match(text):
            yield PastedOrder(number, power, order, result, reason, is_retreat=False)
            unit_above = _UNIT.match(order) if result else None
            indent_above = indent
        elif heading := _POWER_HEADING.fullmatch(text):
            power = heading["power"]
            unit_above = None


def _split_result(text: str) -> tuple[str, str, str]:
    """Split a line into its order, its result and the reason. The last two may be empty."""
    match = _ORDER_WITH_RESULT.fullmatch(text)
    if match is None:
        return text, "", ""
    return match["order"], match["result"].upper(), match["reason"]


def _indent(line: str) -> int:
    expanded = line.expandtabs()
    return len(expanded) - len(expanded.lstrip())


def _retreat_order(text: str, unit: re.Match[str]) -> str:
    """Make a whole order of an indented retreat, which need not name its unit again."""
    order = _RETREAT_LABEL.sub("", text)
    if unit["province"].lower() in order.lower():
        return order
    return f"{unit[0]} {order}"
