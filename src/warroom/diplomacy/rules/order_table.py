"""The orders of movement phases, parsed once for each board and kept by their text.

Games repeat their orders: a few thousand texts make up nearly all of them. Whether an order is
legal depends only on the board and on the units that it names, unless it involves a convoy. So once
the referee has accepted a text, it is enough to see that those units are there.
"""

from functools import lru_cache

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.unit import province_of

# A table that reaches this size is emptied. The standard board has fewer legal orders than this.
MOST_ORDERS = 2**16


class MovementOrder:
    """A legal order of a movement phase, for whichever power has the unit.

    Attributes:
        text: The order in the notation of saved games.
        province: The province of the ordered unit, whose `kind` and `location` are also here.
        target: The location that the unit, or the one that it helps, is to move to, if any.
        destination: The province of `target`.
        aided: The province of the unit that is supported or convoyed, if any.
        aided_unit: The kind and the location of that unit.
        by_convoy: Whether a move asks for a convoy.
        is_overseas: Whether only a convoy can bring the moving unit to `destination`.
        depends_on_fleets: Whether it is legal only while other fleets stand on a route for it.
        plain_result: The result that it had when it last simply worked, kept to be used again.
    """

    __slots__ = (
        "action",
        "aided",
        "aided_unit",
        "by_convoy",
        "depends_on_fleets",
        "destination",
        "is_overseas",
        "kind",
        "location",
        "plain_result",
        "province",
        "target",
        "text",
    )

    def __init__(self, board: Board, order: Order, text: str) -> None:
        self.text = text
        self.action = order.action
        self.kind = order.unit.kind
        self.location = order.unit.location
        self.province = province_of(self.location)
        self.target = order.target
        self.destination = province_of(order.target) if order.target else None
        self.aided = province_of(order.aided) if order.aided else None
        self.aided_unit = (order.aided_kind, order.aided or "")
        self.by_convoy = order.by_convoy
        self.plain_result: Result | None = None

        mover = self.aided_unit if self.aided else (self.kind, self.location)
        self.is_overseas = self.target is not None and self.destination not in board.landings[mover]
        self.depends_on_fleets = self.is_overseas or self.by_convoy
        if self.action == "convoy":
            # A fleet that touches both shores is a whole route by itself.
            shores = board.landings[self.kind, self.location]
            self.depends_on_fleets = self.aided not in shores or self.destination not in shores


class OrderTable:
    """The orders that have been legal on one board. `by_text` is filled as they are played."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.by_text: dict[str, MovementOrder] = {}

    def entry(self, legal_order: Order) -> MovementOrder:
        """The entry for an order that the referee has returned."""
        text = str(legal_order)
        entry = self.by_text.get(text)
        if entry is None:
            if len(self.by_text) >= MOST_ORDERS:
                self.by_text.clear()
            entry = self.by_text[text] = MovementOrder(self._board, legal_order, text)
        return entry


@lru_cache(maxsize=8)
def order_table(board: Board) -> OrderTable:
    """The table that all the games on a board share."""
    return OrderTable(board)
