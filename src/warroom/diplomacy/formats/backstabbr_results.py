"""How Backstabbr presents a season's results, in saved files, pages and pasted text."""

from collections.abc import Sequence

from warroom.diplomacy.formats.game_builder import GameBuilder
from warroom.diplomacy.formats.recorded_orders import Locator, RecordedOrder
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.phase import Phase

SUCCEEDS = "SUCCEEDS"
FAILS = "FAILS"


def recorded_order(order: Order, result: str, reason: str, locate: Locator) -> RecordedOrder:
    """An order with the site's result, which is SUCCEEDS or FAILS, and the site's reason."""
    if result == SUCCEEDS:
        return RecordedOrder(order, True, locate)
    return RecordedOrder(order, False, locate, _failure_tags(order, reason.lower()))


def _failure_tags(order: Order, reason: str) -> tuple[str, ...]:
    """The site's reason for a failure, in the words of saved games."""
    if order.action == "hold":
        # A hold fails only by being dislodged, and the builder adds that tag.
        return ()
    if order.action == "support" and reason.startswith(("disrupted", "displaced")):
        return ("cut",)
    if order.action == "retreat" or reason.startswith("attack strength"):
        return ("bounce",)
    if reason.startswith(("invalid", "illegal", "no matching")) or "can't" in reason:
        return ("void",)
    return ("failed",)


def play_season(
    builder: GameBuilder, phase: Phase, orders: Sequence[RecordedOrder], locate: Locator
) -> None:
    """Play the moves or the adjustments of a season. Its retreats are left to the caller.

    A season with no orders is not over yet, so it is not played. The exception is a Winter in
    which every build was waived. The site also shows a Winter in which nothing is due.
    """
    builder.advance_to(phase, locate)
    if orders or (phase.is_adjustment and not builder.has_nothing_to_play()):
        builder.play(orders, locate)
