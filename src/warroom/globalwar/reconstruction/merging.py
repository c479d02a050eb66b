"""Joining a log to its data file, unless that is of another game or moment."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.globalwar import events as e
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.reconstruction.reconstruct import Reconstruction
from warroom.text.dates import find_date
from warroom.text.words import series

_EPOCH = datetime(1985, 1, 1)
# In days. A turn may be stamped when it ends, and the log has when it began.
_LONGEST_CALL = 2 / 24


class Merged(NamedTuple):
    reconstruction: Reconstruction
    diagnostics: list[Diagnostic]


def _errors(course: Reconstruction) -> set[int]:
    return {fault.event.line for fault in course.findings if fault.severity == "error"}


def _is_later(log: Log, data: DataFile) -> bool:
    """Whether the data file has a turn after the log's last.

    What its days mean is not certain, so they count only if one of them agrees with the log.
    """
    dates = {v.player: v.date for v in log.events if isinstance(v, e.Campaign)}
    days = {
        player: (date - _EPOCH) / timedelta(days=1)
        for player, text in dates.items()
        if (date := find_date(text))
    }
    offsets = [abs(s.last_turn - days[s.player]) for s in data.seats if s.player in days]
    if min(offsets, default=1) >= 1:
        return False
    slack = _LONGEST_CALL if min(offsets) < _LONGEST_CALL else 1
    return any(seat.last_turn > max(days.values()) + slack for seat in data.seats)


def _misfit(log: Log, board: Board, data: DataFile, alone: Reconstruction) -> Reconstruction | str:
    """The course with the data file, or why there is none."""
    if data.is_waiting:
        return "its game has not begun"
    if strangers := sorted(set(alone.seen) - set(data.names())):
        return f"it has no player {series(map(str, strangers), 'or')}"
    course = Reconstruction(log, board, data)
    if (course.roster.teams is not None) != data.is_team_game:
        return "it is of a normal game, and the log has teams"
    if course.misfits:
        return f"the two disagree about {series((board[c].name for c in course.misfits), most=3)}"
    # Teams that were only assumed give way to the data file, which shows the errors they explained.
    was_assumed = alone.roster.teams is not None and not data.is_team_game
    if not was_assumed and (lines := _errors(course) - _errors(alone)):
        return f"with it, line {min(lines)} of the log makes no sense"
    return "it has a later turn than the log" if _is_later(log, data) else course


def merge(log: Log, board: Board, data: DataFile | None, file: str | None) -> Merged:
    alone = Reconstruction(log, board, None)
    if data is None:
        return Merged(alone, [])
    course = _misfit(log, board, data, alone)
    if isinstance(course, str):
        message = f"the data file is of another game or moment than {log.file}: {course}"
        remedy = "it is not used; take both files at the same time, or leave out --data"
        return Merged(alone, [Diagnostic(codes.DATA_FILE_MISMATCH, message, remedy, file=file)])
    if any(alone.position(alone.campaigns).armies):
        return Merged(course, [])
    message = "the log has no count to check the data file by, so it is assumed to be this game's"
    return Merged(course, [replace(warning(codes.DATA_FILE_MISMATCH, message), file=file)])
