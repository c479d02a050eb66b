"""The position in which a game begins, on a built-in board or on the board that a map shows."""

import os

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.formats import ascii_map, recognisers
from warroom.diplomacy.formats.table import FORMATS
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.position import Position
from warroom.inputs.files import open_source
from warroom.inputs.pictures import is_picture
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source
from warroom.inputs.unwrapping import read_side_file
from warroom.text.words import closest, quoted, series


def _unknown_board(name: str) -> WarroomError:
    if match := closest(name, built_in.NAMES):
        remedy = f"did you mean {match}?"
    else:
        remedy = f"use {series([*built_in.NAMES, 'the name of a map file'], 'or')}"
    message = f"there is no board {quoted(name)}"
    return WarroomError(Diagnostic(codes.UNKNOWN_BOARD, message, remedy))


def _read_map(source: Source) -> Game:
    if is_picture(source):
        return GameReader([FORMATS]).read(source)
    if recognisers.is_board_file(source) and not recognisers.is_ascii_map(source):
        remedy = f"draw it first: warroom diplomacy layout {source.file} -o board.txt"
        message = "this board has no picture"
        raise WarroomError(Diagnostic(codes.UNKNOWN_BOARD, message, remedy, file=source.file))
    return ascii_map.read(source)


def _is_opening(position: Position) -> bool:
    """True if a position on a board of its own can be the first of a game."""
    if position.dislodged:
        return False
    board = position.board
    if board.variant_rules.first_year:
        return position.phase == board.variant_rules.first_phase
    # With no first year on the map, any Spring will do in which each power owns just its homes.
    homes = board.home_owners
    return position.phase.season == "Spring" and (not homes or homes == position.centers)


def start_with_warnings(board: str | os.PathLike[str]) -> tuple[Position, tuple[Diagnostic, ...]]:
    """The opening position for the name of a board or the path of a map, and the map's warnings."""
    if isinstance(board, str) and board.lower() in built_in.NAMES:
        return built_in.opening(board.lower()), ()
    if not os.path.exists(board):
        raise _unknown_board(str(board))

    game = read_side_file(open_source(board), _read_map)
    if errors(game.diagnostics):
        raise DamagedError(*game.diagnostics)

    first = game[0]
    if first.board.is_built_in and first.board.name:
        usual = built_in.opening(first.board.name)
        # A map of the first phase is the opening, whatever its designer has changed.
        return (first if first.phase == usual.phase else usual), game.diagnostics
    if not _is_opening(first):
        message = (
            f"this map is of {first.phase.in_words}, and does not show how a game on it begins"
        )
        remedy = "use a map of the first Spring, in which each power owns just its home centres"
        raise WarroomError(Diagnostic(codes.NOT_AN_OPENING, message, remedy, file=str(board)))
    return first, game.diagnostics
