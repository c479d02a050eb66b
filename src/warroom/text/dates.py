"""Finding a date in a line, in the forms that old programs print."""

import re
from datetime import datetime

_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTH_NAMES)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
_TIME_AND_ZONE = r"[\d:]{5,8} (?:[a-z]{3,4} )?"

# Jul 16, 1989, or Jul 16 22:42:00 EST 1989
_MONTH_FIRST = re.compile(rf"\b{_MONTH} {_DAY}(?:, ?| )(?:{_TIME_AND_ZONE})?{_YEAR}", re.ASCII)
# 16 July 1989
_DAY_FIRST = re.compile(rf"\b{_DAY}[ -]{_MONTH},?[ -]{_YEAR}", re.ASCII)
# 1989-07-16
_YEAR_FIRST = re.compile(r"\b(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)", re.ASCII)
# 7/16/89 or 16.7.89
_EITHER_ORDER = re.compile(rf"\b(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.]{_YEAR}", re.ASCII)
_FORMS = (_MONTH_FIRST, _DAY_FIRST, _YEAR_FIRST, _EITHER_ORDER)

_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m?\b)?", re.ASCII)
# None of the games is older than this, so a year of two digits is 1970 to 2069.
_FIRST_YEAR = 1970
_LONGEST_LINE = 200


def _normalise(text: str) -> str:
    return " ".join(text[:_LONGEST_LINE].lower().split())


def has_date(text: str) -> bool:
    """True if something in the text is written like a date, even an ambiguous one."""
    line = _normalise(text)
    return any(form.search(line) for form in _FORMS)


def find_date(text: str) -> datetime | None:
    """The date in a text, at midnight if it has no time.

    Returns None if there is no valid date, or if it is ambiguous, as 3/4/89 is.
    """
    line = _normalise(text)
    for form in _FORMS:
        if match := form.search(line):
            return _to_datetime(match, line)
    return None


def _to_datetime(match: re.Match[str], line: str) -> datetime | None:
    year = int(match["year"])
    if year < 100:
        year = _FIRST_YEAR + (year - _FIRST_YEAR) % 100

    day = int(match["day"])
    if match["month"].isdigit():
        month = int(match["month"])
    else:
        month = _MONTH_NAMES.index(match["month"]) + 1

    if match.re is _EITHER_ORDER:
        if month > 12:
            month, day = day, month
        elif day <= 12 and day != month:
            return None

    try:
        return datetime(year, month, day, *_time_of_day(line))
    except ValueError:
        return None


def _time_of_day(line: str) -> tuple[int, int, int]:
    match = _TIME.search(line)
    if match is None:
        return 0, 0, 0
    hour, minute, second = int(match[1]), int(match[2]), int(match[3] or 0)
    if match[4] == "a":
        hour = hour % 12
    elif match[4] == "p":
        hour = hour % 12 + 12
    return hour, minute, second
