"""Dates as old programs print them."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY, _YEAR = r"(\d\d?)(?:st|nd|rd|th)?", r"(\d{4}|\d\d)(?![\d:])"
# Each form with the places of its year, month and day.
_FORMS = [
    (re.compile(pattern, re.ASCII), order)
    for pattern, order in (
        (rf"\b{_MONTH} {_DAY}(?:, ?| )(?:[\d:]{{5,8}} (?:[a-z]{{3,4}} )?)?{_YEAR}", (3, 1, 2)),
        (rf"\b{_DAY}[ -]{_MONTH},?[ -]{_YEAR}", (3, 2, 1)),
        (r"\b(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)", (1, 2, 3)),
        (rf"\b(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}", (3, 1, 2)),
    )
]
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m?\b)?", re.ASCII)
# None of the games is older than this.
_FIRST_YEAR = 1970


def _plain(text: str) -> str:
    return " ".join(text[:200].lower().split())


def has_date(text: str) -> bool:
    """Whether something in the text is written like a date, even if it could be either of two."""
    plain = _plain(text)
    return any(form.search(plain) for form, _ in _FORMS)


def find_date(text: str) -> datetime | None:
    """The date in a text, at midnight if it has no time. None if it could be either of two."""
    plain = _plain(text)
    for form, order in _FORMS:
        if match := form.search(plain):
            year, month, day = match.group(*order)
            return _date(year, month, day, _TIME.search(plain), form is _FORMS[-1][0])
    return None


def _date(
    year: str, month: str, day: str, time: re.Match[str] | None, may_swap: bool
) -> datetime | None:
    y, m, d = int(year), int(month) if month.isdigit() else _MONTHS.index(month) + 1, int(day)
    if may_swap and m != d and max(m, d) <= len(_MONTHS):
        return None
    m, d = sorted((m, d)) if may_swap else (m, d)
    y = y if y > 99 else _FIRST_YEAR + (y - _FIRST_YEAR) % 100
    hour, minute, second, half = time.groups("0") if time else "0000"
    h = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "p")
    try:
        return datetime(y, m, d, h, int(minute), int(second))
    except ValueError:
        return None
