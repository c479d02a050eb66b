"""Combining a log with its data file, unless that is from another game or another moment.

The log is written as a caller plays, and the data file is saved only now and then. So after a
dropped call the log may be a little ahead, and the data file then fits an earlier line of it.
"""

from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.globalwar.events import (
    Attack,
    Campaign,
    Casualties,
    Conquest,
    Deployment,
    Fortification,
    Gift,
    Surrender,
    Trade,
    Unreadable,
)
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import EPOCH, DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.reconstruction.armies import ArmyTracker
from warroom.globalwar.reconstruction.log_checks import check_borders_and_dates
from warroom.globalwar.reconstruction.reconstruct import Reconstruction
from warroom.text.dates import find_date
from warroom.text.words import series

_STATES_A_COUNT = (Attack, Conquest, Deployment, Gift, Surrender, Trade)
_CHANGES_THE_WORLD = (
    Casualties,
    Conquest,
    Deployment,
    Fortification,
    Gift,
    Surrender,
    Trade,
    Unreadable,
)
# A log may be ahead of its data file by one round of a full game.
_MOST_CAMPAIGNS_AHEAD = 6
_MOST_MOMENTS_TRIED = 6
_ONE_DAY = 1
# In days. The data file may date a turn by its end, whereas the log dates it by its beginning.
_LONGEST_CALL = 2 / 24


class Merged(NamedTuple):
    """The reconstruction to use, and any diagnostic about the data file."""

    reconstruction: Reconstruction
    diagnostics: list[Diagnostic]


def _last_campaign_days(log: Log) -> dict[int, float]:
    """The day of each player's last campaign, counted as a data file counts it."""
    last_dates = {event.player: event.date for event in log.events if isinstance(event, Campaign)}
    days = {}
    for player, text in last_dates.items():
        if date := find_date(text):
            days[player] = (date - EPOCH) / timedelta(days=1)
    return days


def _has_later_turn(data: DataFile, log: Log) -> bool:
    """True if the data file dates a turn after the last one in the log.

    The meaning of its days is not certain, so they are trusted only if one agrees with the log.
    """
    days = _last_campaign_days(log)
    differences = [
        abs(seat.last_turn - days[seat.player]) for seat in data.seats if seat.player in days
    ]
    if not differences or min(differences) >= _ONE_DAY:
        return False
    # Unless the time of day agrees too, only whole days can be compared.
    margin = _LONGEST_CALL if min(differences) < _LONGEST_CALL else _ONE_DAY
    return any(seat.last_turn > max(days.values()) + margin for seat in data.seats)


def _error_lines(reconstruction: Reconstruction) -> set[int]:
    return {one.event.line for one in reconstruction.findings if one.severity == "error"}


def _obvious_mismatch(data: DataFile, log: Log) -> str | None:
    """Why a data file cannot even be tried with a log, or None if it can."""
    if data.is_waiting:
        return "its game has not begun"
    if data.is_finished and not log.campaign_starts:
        return "its game is over, and the log has no campaign"
    if missing := sorted(log.named_players - set(data.names())):
        return f"it has no player {series(map(str, missing), 'or')}"
    return None


class _Matcher:
    """Tries a data file at different lines of a log."""

    def __init__(self, log: Log, board: Board, data: DataFile) -> None:
        self._log = log
        self._board = board
        self._data = data
        self._log_findings = check_borders_and_dates(log, board)

    @cached_property
    def log_alone(self) -> Reconstruction:
        """The reconstruction without the data file, which is not needed if all is well."""
        return Reconstruction(self._log, self._board, self._log_findings)

    def together(self, events_ahead: int = 0) -> Reconstruction:
        """The reconstruction in which this many events came after the data file was saved."""
        return Reconstruction(self._log, self._board, self._log_findings, self._data, events_ahead)

    def mismatch(self, together: Reconstruction) -> str | None:
        """Why the data file does not fit the log where it was tried, or None if it fits."""
        if together.roster.teams is not None and not self._data.is_team_game:
            return "it is from a normal game, and the log has teams"
        if together.mismatched_countries:
            names = [self._board[country].name for country in together.mismatched_countries]
            return f"the two disagree about {series(names, most=3)}"
        if new_errors := self._new_errors(together):
            return f"with it, line {min(new_errors)} of the log makes no sense"
        if _has_later_turn(self._data, self._log):
            return "it has a later turn than the log"
        return None

    def _new_errors(self, together: Reconstruction) -> set[int]:
        """The lines that are errors only because of the data file."""
        lines = _error_lines(together)
        if not lines:
            return lines
        if self.log_alone.roster.teams is not None and not self._data.is_team_game:
            # Teams were wrongly assumed, so the errors that they explained are the log's own.
            return set()
        return lines - _error_lines(self.log_alone)

    def _likely_events_ahead(self) -> list[int]:
        """The numbers of last events without which the armies fit the data file, fewest first."""
        events = self._log.events
        recent_starts = self._log.campaign_starts[-_MOST_CAMPAIGNS_AHEAD:]
        first = recent_starts[0] if recent_starts else len(events)
        tracker = ArmyTracker(self._board)
        tracker.follow(events[:first], ())
        numbers = []
        for index, event in enumerate(events[first:], first):
            if isinstance(event, _CHANGES_THE_WORLD) and tracker.allows(self._data.armies):
                numbers.append(len(events) - index)
            tracker.follow([event], ())
        return sorted(numbers)[:_MOST_MOMENTS_TRIED]

    def with_log_ahead(self) -> Reconstruction | None:
        """The reconstruction in which the data file fits a recent line of the log, if any does."""
        for events_ahead in self._likely_events_ahead():
            together = self.together(events_ahead)
            if self.mismatch(together) is None:
                return together
        return None


def _ahead_warning(log: Log, events_ahead: int, data_file_name: str | None) -> Diagnostic:
    line = log.events[-events_ahead].line
    message = (
        f"the log is ahead of this data file, which was saved before line {line} of {log.file}"
    )
    remedy = (
        "the data file still gives the names and the deal, and the later moves are taken to stand"
    )
    return replace(warning(codes.DATA_FILE_MISMATCH, message, remedy), file=data_file_name)


def _refusal(log: Log, reason: str, data_file_name: str | None) -> Diagnostic:
    message = f"the data file is from another game or moment than {log.file}: {reason}"
    remedy = "it is not used; copy both files at the same time, or leave out --data"
    return Diagnostic(codes.DATA_FILE_MISMATCH, message, remedy, file=data_file_name)


def merge(log: Log, board: Board, data: DataFile | None, data_file_name: str | None) -> Merged:
    """Reconstruct a log, using its data file if there is one and it fits."""
    if data is None:
        return Merged(Reconstruction(log, board, check_borders_and_dates(log, board)), [])
    matcher = _Matcher(log, board, data)
    if reason := _obvious_mismatch(data, log):
        return Merged(matcher.log_alone, [_refusal(log, reason, data_file_name)])
    together = matcher.together()
    if reason := matcher.mismatch(together):
        if ahead := matcher.with_log_ahead():
            return Merged(ahead, [_ahead_warning(log, ahead.events_ahead, data_file_name)])
        return Merged(matcher.log_alone, [_refusal(log, reason, data_file_name)])

    if not log.campaign_starts or not log.event_types.isdisjoint(_STATES_A_COUNT):
        return Merged(together, [])
    message = "the log has no count to check the data file by, so it is assumed to be this game's"
    unchecked = replace(warning(codes.DATA_FILE_MISMATCH, message), file=data_file_name)
    return Merged(together, [unchecked])
