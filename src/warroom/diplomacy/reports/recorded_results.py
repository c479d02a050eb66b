"""What a record itself says came of an order, without playing it again."""

from collections.abc import Iterable

from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import province_of
from warroom.diplomacy.rules.step import LAST_YEAR


def next_recorded_position(game: Game, index: int) -> Position | None:
    """The position that a turn led to, or None if the record ends or has a gap there."""
    if index + 1 == len(game):
        return None
    after = game[index + 1]
    return after if _follows_directly(game[index].phase, after.phase) else None


def _follows_directly(earlier: Phase, later: Phase) -> bool:
    """True if `later` comes after `earlier`, with no movement phase between them."""
    year = earlier.year
    if year is None:
        return False
    if later.is_completed:
        return True
    if earlier.season == "Spring":
        return earlier < later <= f"F{year}M"
    next_year = min(year + 1, LAST_YEAR)
    return earlier < later <= f"S{next_year}M"


def recorded_results(turn: Turn, order: Order) -> list[str]:
    """The words that the record has for an order, such as `bounce`. A success has none."""
    unit = order.unit
    words = turn.results.get(str(unit))
    if words is None:
        # A record may list a fleet without its coast.
        words = turn.results.get(f"{unit.kind} {unit.province}", ())
    return [word for word in words if word]


def recorded_failures(
    turn: Turn, order: Order, all_orders: Iterable[Order], after: Position | None
) -> list[str] | None:
    """The words for what went wrong with an order, or None if the record does not show its fate.

    `after` is the position that the turn led to, if that is known.
    """
    if turn.results:
        words = recorded_results(turn, order)
        if order.action == "disband":
            return [word for word in words if word != "disband"]
        return words
    if after is not None and _has_evidently_failed(order, all_orders, after):
        return ["failed"]
    return None


def _has_evidently_failed(order: Order, all_orders: Iterable[Order], after: Position) -> bool:
    """True if the next position proves that a move or a retreat was not made."""
    if order.action not in ("move", "retreat") or order.target is None:
        return False
    unit = order.unit
    if order.action == "move" and unit in after.dislodged:
        return True

    # Units have no identity, so any unit of the same power and kind could be this one.
    possible_places = {
        other.province
        for other in after.units
        if other.power == unit.power and other.kind == unit.kind
    }
    if province_of(order.target) not in possible_places:
        return True
    if unit.province not in possible_places:
        return False
    # There is such a unit at both ends. This one stayed, unless another was sent to take its place.
    own_orders = (other for other in all_orders if other.unit.power == unit.power)
    return not any(_takes_place_of(other, order) for other in own_orders)


def _takes_place_of(follower: Order, leader: Order) -> bool:
    """True if `follower` sends a unit of the same kind to the province that `leader` leaves."""
    if follower.action != leader.action or follower.unit.kind != leader.unit.kind:
        return False
    return follower.target is not None and province_of(follower.target) == leader.unit.province
