"""The layout of text from Backstabbr: orders with SUCCEEDS or FAILS, and retreats indented."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diplomacy.model.phase import Phase

_SEASON = re.compile(r"(?i)\W*(spring|fall|autumn|winter),? +(?:of +)?(\d{4})(?: +\w+)?\W*")
_RESULT = re.compile(r"(?i)(.*?)\s*\b(SUCCEEDS|FAILS)\b[\s(:-]*(.*?)[\s).]*")
_UNIT = re.compile(r"(?i)(?:(?:A|F|army|fleet) +)?[A-Z]{3}\b")
_ORDER = re.compile(r"(?i)[AF] +[A-Z]{3}\b|[A-Z]{3}(?:/\w\w)? ?(?:- ?[A-Z]{3}\b| [HSC]\b)")
_RETREAT = re.compile(r"(?i)(?:retreats?\W*(?=[AF] +[A-Z]{3}\b|disband))?(.*)")
_POWER = re.compile(r"([A-Za-z-]+):?")
_LONGEST_LINE = 300


class Line(NamedTuple):
    number: int
    power: str
    order: str
    result: str
    reason: str
    is_retreat: bool


class Season(NamedTuple):
    phase: Phase
    number: int
    lines: list[Line]


def _scan(lines: Sequence[str]) -> Iterator[Line | Season]:
    power, margin = "", 0
    above: Line | None = None
    for number, written in enumerate(lines, 1):
        text = " ".join(written[:_LONGEST_LINE].split())
        if season := _SEASON.fullmatch(text):
            yield Season(Phase(f"{season[1]} {season[2]}"), number, [])
            power, above = "", None
            continue
        indent = len(written.expandtabs()) - len(written.expandtabs().lstrip())
        tagged = _RESULT.fullmatch(text)
        order, result, reason = tagged.groups() if tagged else (text, "", "")
        unit = _UNIT.match(above.order) if above and text and indent > margin else None
        if unit:
            # A retreat need not name its unit again.
            order = _RETREAT.sub(r"\1", order, count=1)
            is_named = unit[0][-3:].lower() in order.lower()
            order = order if is_named else f"{unit[0]} {order}"
            yield Line(number, power, order, result.upper(), reason, True)
            above = None
        elif (tagged and order) or _ORDER.match(text):
            line = Line(number, power, order, result.upper(), reason, False)
            above, margin = line if tagged else None, indent
            yield line
        elif name := _POWER.fullmatch(text):
            power, above = name[1], None


def _has_results(lines: Sequence[str]) -> bool:
    return any(
        "SUCCEEDS" in line or "FAILS" in line for line in map(str.upper, filter(None, lines))
    )


def seasons(lines: Sequence[str]) -> list[Season]:
    """None unless some order has a result."""
    found: list[Season] = []
    for one in _scan(lines) if _has_results(lines) else ():
        if isinstance(one, Season):
            found.append(one)
        elif found:
            found[-1].lines.append(one)
    has_result = any(line.result and line.power for season in found for line in season.lines)
    return found if has_result else []


def for_phase(lines: Sequence[str], is_retreat: bool) -> list[str]:
    """The same lines, with only the moves or only the retreats of a season that has both."""
    orders = [one for one in _scan(lines) if isinstance(one, Line)] if _has_results(lines) else []
    kept = list(lines)
    for line in orders if any(line.is_retreat for line in orders) else ():
        if line.is_retreat != is_retreat:
            kept[line.number - 1] = ""
        elif is_retreat:
            kept[line.number - 1] = line.order
    return kept
