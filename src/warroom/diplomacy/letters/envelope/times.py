"""Reading the time of a mail or a post, and putting messages in order of time."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise

from warroom.diplomacy.letters.message import Message

# A chat or a mail program shows times in its user's zone, and does not say which that is.
UNKNOWN_ZONE = timezone(timedelta(0), "local time")
_FURTHEST_ZONE = timedelta(hours=14)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_CLOCK = (
    r"(?<![\d:+])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?"
    r"(?P<zone> ?(?:gmt|utc)?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b"
    r"| ?(?:gmt|utc?|z)\b)?"
)
_DATES = (
    r"(?P<year>\d{4})[./-](?P<month>\d\d?)[./-](?P<day>\d\d?)",
    r"\b(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)\b",
    rf"\b(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -]{_MONTH},?[ -](?P<year>\d{{4}}|\d\d)\b",
    rf"\b{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})\b",
)
# The day comes first in some countries, and the month in others.
_DATE_IN_EITHER_ORDER = r"\b(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)\b"
_LONGEST_TIME = 100


def parse_time(text: str) -> datetime | None:
    """The moment in a text such as `Mon, 2 Mar 2026 21:14 +0100`, or None if it is not certain."""
    text = " ".join(text[:_LONGEST_TIME].lower().split())
    clock = re.search(_CLOCK, text)
    if clock is None:
        return None
    date = _date(" ".join(text.replace(clock[0], " ").split()))
    if date is None:
        return None

    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    try:
        return datetime(
            *date, hour, int(clock["minute"]), int(clock["second"] or 0), 0, _zone(clock)
        )
    except ValueError:
        return None


def _date(text: str) -> tuple[int, int, int] | None:
    for pattern in _DATES:
        if date := re.search(pattern, text):
            month = date["month"]
            number = int(month) if month.isdecimal() else _MONTHS.index(month) + 1
            return _full_year(date["year"]), number, int(date["day"])
    if date := re.search(_DATE_IN_EITHER_ORDER, text):
        smaller, larger = sorted([int(date[1]), int(date[2])])
        if larger > len(_MONTHS) or smaller == larger:
            return _full_year(date[3]), smaller, larger
    return None


def _full_year(digits: str) -> int:
    """Two digits are a year from 1969 to 2068, as in POSIX."""
    year = int(digits)
    if len(digits) > 2:
        return year
    return year + (1900 if year >= 69 else 2000)


def _zone(clock: re.Match[str]) -> timezone:
    if not clock["zone"]:
        return UNKNOWN_ZONE
    if not clock["sign"]:
        return UTC
    offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
    return timezone(offset if clock["sign"] == "+" else -offset)


def oldest_first(messages: Sequence[Message]) -> list[Message]:
    """Sort the messages that have a time among themselves. The others keep their places."""
    times = {index: message.time for index, message in enumerate(messages) if message.time}
    by_time = sorted(times, key=times.__getitem__)
    local = {index for index in times if times[index].tzinfo is UNKNOWN_ZONE}

    groups = [by_time]
    for earlier, later in pairwise(by_time):
        is_mixed = (earlier in local) != (later in local)
        if is_mixed and times[later] - times[earlier] < _FURTHEST_ZONE:
            # Which of the two came first depends on the zone, so each kind is sorted apart.
            groups = [
                [index for index in by_time if index in local],
                [index for index in by_time if index not in local],
            ]
            break

    ordered = list(messages)
    for group in groups:
        for place, index in zip(sorted(group), group, strict=True):
            ordered[place] = messages[index]
    return ordered
