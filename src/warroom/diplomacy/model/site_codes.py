"""Other sites' codes for provinces, such as `Mid`, `Nrg` and `Gol`."""

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.unit import Unit
from warroom.names import folded


def board_location(board: Board, text: str) -> str:
    """A location in the board's own code: `MAO` for `Mid`. An unknown one is only put in capitals.

    Only a spelling that the board lists counts, so nothing is guessed.
    """
    name, slash, coast = text.strip().upper().partition("/")
    if name not in board.provinces and (province := board.spellings.get(folded(name))):
        name = province.code
    return f"{name}{slash}{coast}"


def board_unit(board: Board, unit: Unit) -> Unit:
    """The same unit, with its location in the board's own code."""
    return unit._replace(location=board_location(board, unit.location))


def board_order(board: Board, order: Order) -> Order:
    """The same order, with every location in the board's own code."""
    places = (order.unit.location, order.target, order.aided)
    if all(not place or place in board.provinces for place in places):
        return order
    return order._replace(
        unit=board_unit(board, order.unit),
        target=order.target and board_location(board, order.target),
        aided=order.aided and board_location(board, order.aided),
    )
