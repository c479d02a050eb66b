"""The checks of a log that need neither owners nor armies: its borders and its dates."""

from datetime import datetime, timedelta

from warroom.diagnostics import codes
from warroom.globalwar.events import Attack, Campaign
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.log import Log
from warroom.globalwar.reconstruction.findings import Finding
from warroom.text.dates import find_date

# Clocks go back by this much when summer time ends.
_CLOCK_CHANGE = timedelta(hours=1)


def _check_borders(log: Log, board: Board) -> list[Finding]:
    """A warning for the first attack between each two countries that have no known border."""
    # For each country, the countries that it may attack without a warning.
    allowed = {country.number: set(board.neighbours(country.number)) for country in board.countries}

    findings = []
    for event in log.events:
        if type(event) is Attack and event.target not in allowed[event.source]:
            allowed[event.source].add(event.target)
            allowed[event.target].add(event.source)
            names = f"{board[event.source].name} and {board[event.target].name}"
            message = f"no border is known between {names}"
            remedy = "the borders are inferred from Risk; if the game has this one, use --board"
            findings.append(
                Finding(event, "source", codes.ATTACK_WITHOUT_BORDER, message, remedy, "warning")
            )
    return findings


def _is_before(date: datetime, text: str, other: datetime) -> bool:
    """True if a date is surely before another. If its `text` has no time, it may be any time."""
    if ":" in text:
        return date < other
    return date.date() < other.date()


def _unreadable_date(campaign: Campaign) -> Finding:
    message = "this date cannot be read, or is ambiguous, so it is not checked"
    remedy = "a date is written like Sun Jul 16, 1989 10:42 pm; only the first is reported"
    return Finding(campaign, "date", codes.UNREADABLE_CAMPAIGN_DATE, message, remedy, "warning")


def _date_out_of_order(
    campaign: Campaign, date: datetime, previous: Campaign | None, previous_date: datetime
) -> Finding:
    where = f"the one on line {previous.line}" if previous else "the game's start"
    message = f"this campaign is dated before {where}, {previous_date:%Y-%m-%d %H:%M}"
    if previous_date - date <= _CLOCK_CHANGE:
        remedy = "the clock was probably set back, as at the end of summer time"
        return Finding(campaign, "date", codes.DATES_OUT_OF_ORDER, message, remedy, "warning")
    remedy = "one date is wrong, or the clock was set back"
    return Finding(campaign, "date", codes.DATES_OUT_OF_ORDER, message, remedy)


def _check_dates(log: Log) -> list[Finding]:
    """A finding for each campaign dated before the last, and a warning for the first bad date."""
    findings = []
    previous_date = find_date(log.date_line)
    previous: Campaign | None = None
    has_warned = False
    for event in log.events:
        if type(event) is not Campaign:
            continue
        date = find_date(event.date)
        if date is None:
            if not has_warned:
                findings.append(_unreadable_date(event))
            has_warned = True
            continue
        if previous_date and _is_before(date, event.date, previous_date):
            findings.append(_date_out_of_order(event, date, previous, previous_date))
        previous_date = date
        previous = event
    return findings


def check_borders_and_dates(log: Log, board: Board) -> list[Finding]:
    """The findings that are the same with any data file, and under any interpretation."""
    return _check_borders(log, board) + _check_dates(log)
