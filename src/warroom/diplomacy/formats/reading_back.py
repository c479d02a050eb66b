"""Checking that the map of a new board will be read as that board."""

from warroom.canvas.options import DrawOptions
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.formats import ascii_map
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.inputs.source import Source


def on_board(position: Position, board: Board) -> Position:
    """The same phase, units and centres on another board."""
    return Position(board, position.phase, position.units, position.centers, position.dislodged)


def plays_the_same(one: Board, other: Board) -> bool:
    """True if two boards give the same game, even if they spell their names differently."""
    return (
        one.destinations == other.destinations
        and one.coastal == other.coastal
        and one.home_owners == other.home_owners
        and one.centers_to_win == other.centers_to_win
        and one.variant_rules.builds == other.variant_rules.builds
        and one.variant_rules.ports == other.variant_rules.ports
    )


def reads_back(position: Position, style: str) -> bool:
    """True if the map of a position reads back as the same game, with no diagnostics."""
    try:
        text = str(draw(position, DrawOptions(style)))
        game = ascii_map.read(Source("map", text))
    except WarroomError:
        return False
    if game.diagnostics or game.board.borders != position.board.borders:
        return False
    if not plays_the_same(game.board, position.board):
        return False
    return on_board(game[0], position.board) == position
