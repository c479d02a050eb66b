"""The orders of movement phases, parsed once for each board and kept by their text.

Games repeat their orders: a few thousand texts make up nearly all of them. Whether an order is
legal depends only on the board and on the units that it names, unless it involves a convoy. So once
the referee has accepted a text, it is enough to see that those units are there.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.unit import FLEET, Unit, province_of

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
        ferries: The seas in any one of which a fleet is such a route by itself.
        plain_result: The result that it had when it last simply worked, kept to be used again.
    """

    __slots__ = (
        "action",
        "aided",
        "aided_unit",
        "by_convoy",
        "depends_on_fleets",
        "destination",
        "ferries",
        "is_overseas",
        "kind",
        "location",
        "plain_result",
        "province",
        "target",
        "text",
    )

    def __init__(self, board: Board, order: Order, text: str) -> None:
        (_, kind, location), action, target, aided, by_convoy, aided_kind = order
        self.text = text
        self.action = action
        self.kind = kind
        self.location = location
        self.province = province_of(location)
        self.target = target
        self.destination = province_of(target) if target else None
        self.aided = province_of(aided) if aided else None
        self.aided_unit = (aided_kind, aided or "")
        self.by_convoy = by_convoy
        self.plain_result: Result | None = None

        mover = self.aided_unit if aided else (kind, location)
        self.is_overseas = target is not None and self.destination not in board.landings[mover]
        self.depends_on_fleets = self.is_overseas or self.by_convoy
        self.ferries: Collection[str] = ()
        if action == "convoy":
            # A fleet that touches both shores is a whole route by itself.
            shores = board.landings[self.kind, self.location]
            self.depends_on_fleets = self.aided not in shores or self.destination not in shores
        elif self.depends_on_fleets and self.destination:
            touching = board.seas_touching
            between = touching[self.aided or self.province] & touching[self.destination]
            # A fleet cannot both convoy an army and support it.
            self.ferries = between - {self.province}

    def has_ferry(self, units: Mapping[str, Unit]) -> bool:
        """True if one of these units, by province, is a fleet that makes a route for this order."""
        return any(units[sea].kind == FLEET for sea in self.ferries if sea in units)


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
