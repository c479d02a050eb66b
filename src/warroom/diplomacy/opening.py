"""The position in which a game begins."""

import os

from warroom.core.diagnostics import Diagnostic, errors
from warroom.core.errors import DamagedError, WarroomError
from warroom.core.sources import sources
from warroom.core.words import closest, quoted, series
from warroom.diplomacy import boards
from warroom.diplomacy.position import Position


def start(board: str | os.PathLike[str] = "standard") -> Position:
    """The opening position on a built-in board, or on the board that a map file shows."""
    return start_with_warnings(board)[0]


def start_with_warnings(board: str | os.PathLike[str]) -> tuple[Position, tuple[Diagnostic, ...]]:
    if isinstance(board, str) and board.lower() in boards.NAMES:
        return boards.opening(board.lower()), ()
    from warroom.diplomacy.formats import ascii_map
    from warroom.diplomacy.formats import board as board_format

    if not os.path.exists(board):  # noqa: PTH110 (pathlib loads slowly)
        remedy = f"use {series([*boards.NAMES, 'the name of a map file'], 'or')}"
        remedy = (
            f"did you mean {meant}?" if (meant := closest(str(board), boards.NAMES)) else remedy
        )
        raise WarroomError(Diagnostic("DIP014", f"there is no board {quoted(str(board))}", remedy))
    source = next(sources(board))
    if board_format.recognise(source) and not ascii_map.recognise(source):
        remedy = f"draw it first: warroom diplomacy layout {board} -o board.txt"
        raise WarroomError(
            Diagnostic("DIP014", "this board has no picture", remedy, file=str(board))
        )
    game = ascii_map.read(source)
    if errors(game.diagnostics):
        raise DamagedError(*game.diagnostics)
    first = game[0]
    if first.board._is_built_in and first.board.name:
        # A map of the first phase is the start, whatever its designer has changed.
        usual = boards.opening(first.board.name)
        return first if first.phase == usual.phase else usual, game.diagnostics
    homes = {p.code: p.home for p in first.board.provinces.values() if p.is_center and p.home}
    terms = first.board._terms
    is_first = first.phase.season == "Spring" and (not homes or homes == first.centers)
    if first.dislodged or not (first.phase == terms.first_phase if terms.first_year else is_first):
        fault = Diagnostic(
            "DIP015",
            f"this map is of {first.phase.in_words}, and does not show how a game on it begins",
            "use a map of the first Spring, in which each power owns just its home centres",
            file=str(board),
        )
        raise WarroomError(fault)
    return first, game.diagnostics
