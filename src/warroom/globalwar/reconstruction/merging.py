"""Combining a log with its data file, unless that is from another game or another moment."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.globalwar.events import Campaign
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.reconstruction.reconstruct import Reconstruction
from warroom.text.dates import find_date
from warroom.text.words import series

# A data file gives a date as the days since this one.
_EPOCH = datetime(1985, 1, 1)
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
            days[player] = (date - _EPOCH) / timedelta(days=1)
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


def _obvious_mismatch(data: DataFile, log_alone: Reconstruction) -> str | None:
    """Why a data file cannot even be tried with a log, or None if it can."""
    if data.is_waiting:
        return "its game has not begun"
    if missing := sorted(log_alone.named_players - set(data.names())):
        return f"it has no player {series(map(str, missing), 'or')}"
    return None


def _mismatch(
    log: Log, board: Board, data: DataFile, log_alone: Reconstruction, together: Reconstruction
) -> str | None:
    """Why a data file that was tried with a log does not fit it, or None if it fits."""
    if together.roster.teams is not None and not data.is_team_game:
        return "it is from a normal game, and the log has teams"
    if together.mismatched_countries:
        names = [board[country].name for country in together.mismatched_countries]
        return f"the two disagree about {series(names, most=3)}"

    # If teams were wrongly assumed, the errors that they explained are the log's own.
    were_teams_assumed = log_alone.roster.teams is not None and not data.is_team_game
    new_errors = _error_lines(together) - _error_lines(log_alone)
    if new_errors and not were_teams_assumed:
        return f"with it, line {min(new_errors)} of the log makes no sense"
    if _has_later_turn(data, log):
        return "it has a later turn than the log"
    return None


def _refusal(log: Log, reason: str, data_file_name: str | None) -> Diagnostic:
    message = f"the data file is from another game or moment than {log.file}: {reason}"
    remedy = "it is not used; copy both files at the same time, or leave out --data"
    return Diagnostic(codes.DATA_FILE_MISMATCH, message, remedy, file=data_file_name)


def merge(log: Log, board: Board, data: DataFile | None, data_file_name: str | None) -> Merged:
    """Reconstruct a log, using its data file if there is one and it fits."""
    log_alone = Reconstruction(log, board, None)
    if data is None:
        return Merged(log_alone, [])
    if reason := _obvious_mismatch(data, log_alone):
        return Merged(log_alone, [_refusal(log, reason, data_file_name)])
    together = Reconstruction(log, board, data)
    if reason := _mismatch(log, board, data, log_alone, together):
        return Merged(log_alone, [_refusal(log, reason, data_file_name)])

    if any(log_alone.position(log_alone.campaigns).armies):
        return Merged(together, [])
    message = "the log has no count to check the data file by, so it is assumed to be this game's"
    unchecked = replace(warning(codes.DATA_FILE_MISMATCH, message), file=data_file_name)
    return Merged(together, [unchecked])
