"""A position in text with the orders that were played from it, as `show --orders` prints it."""

from collections.abc import Collection, Sequence

from warroom.asciimap.marks import MARKS, ORDERS_HEADING
from warroom.asciimap.paint.orders import ListedOrder, paint_orders
from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps.writing import draw, shown_provinces
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.reports.listing import listing
from warroom.diplomacy.reports.order_sentences import describe_orders
from warroom.diplomacy.reports.played_orders import PlayedOrder, PlayedTurn
from warroom.diplomacy.rules.causes import UNEVENTFUL_CAUSES
from warroom.text.characters import printable


def draw_with_orders(game: Game, index: int, options: DrawOptions) -> Canvas:
    """Draw a position with its ordered units marked, and list the orders below."""
    position = game[index]
    turn = PlayedTurn(game, index)
    shown = None if options.around is None else shown_provinces(position.board, options.around)
    played = _wanted_orders(turn.orders, position.board, options.player, shown)
    if options.style == "list":
        canvas = listing(position, options)
    else:
        canvas = draw(position, options, _marks(played))

    if not options.lists_orders:
        return canvas
    if not played:
        canvas.add_line()
        canvas.add_line(_no_orders_sentence(options))
    elif options.style == "list":
        canvas.add(_order_sentences(turn, played, shown))
    else:
        by_power: dict[str, list[ListedOrder]] = {}
        for entry in played:
            by_power.setdefault(entry.power.title(), []).append(_listed(entry))
        canvas.add(paint_orders(f"{ORDERS_HEADING} {position.phase.in_words}", by_power))
    return canvas


def _wanted_orders(
    played: list[PlayedOrder], board: Board, player: int | None, shown: Collection[str] | None
) -> list[PlayedOrder]:
    """The orders of the chosen player and of the provinces shown, in the order of the powers."""
    if player is not None:
        played = [entry for entry in played if entry.power == board.powers[player - 1]]
    if shown is not None:
        played = [entry for entry in played if _is_in(entry.saved.order, shown)]
    ranks = {power: rank for rank, power in enumerate(board.powers)}
    return sorted(played, key=lambda entry: ranks.get(entry.power, len(ranks)))


def _is_in(order: Order | None, provinces: Collection[str]) -> bool:
    return order is not None and order.unit.province in provinces


def _marks(played: Sequence[PlayedOrder]) -> dict[Unit, str]:
    return {
        entry.order.unit: MARKS[entry.succeeds]
        for entry in played
        if entry.order is not None and entry.order.action not in ("build", "waive")
    }


def _listed(entry: PlayedOrder) -> ListedOrder:
    if entry.cause and entry.cause not in UNEVENTFUL_CAUSES:
        return ListedOrder(f"{entry.name} ({entry.cause})", entry.succeeds)
    return ListedOrder(entry.name, entry.succeeds)


def _no_orders_sentence(options: DrawOptions) -> str:
    sentence = "No orders are recorded"
    if options.player is not None:
        sentence += " for this power"
    if options.around is not None:
        sentence += " in these provinces"
    return f"{sentence}."


def _order_sentences(
    turn: PlayedTurn, played: Sequence[PlayedOrder], shown: Collection[str] | None
) -> Canvas:
    """A paragraph for each power, in the words of the game's story."""
    canvas = Canvas()
    for power in dict.fromkeys(entry.power for entry in played):
        canvas.add_line()
        canvas.add_line(Span(f"These are the orders of {printable(power.title())}.", HEADING))
        for sentence in describe_orders(turn, power):
            if shown is None or _is_in(parse_order(power, sentence.order or ""), shown):
                canvas.add_line(Span(sentence.text, sentence.role))
        if shown is not None:
            # The sentence for an ignored order does not name it, and so was left out above.
            for entry in played:
                if entry.power == power and entry.order is None:
                    canvas.add_line(f"{entry.name}: {entry.cause}.")
    return canvas
