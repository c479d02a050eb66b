"""A position in text with the orders that were played from it, as `show --orders` prints it."""

from collections.abc import Sequence

from warroom.asciimap.marks import MARKS, ORDERS_HEADING
from warroom.asciimap.paint.orders import ListedOrder, paint_orders
from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps.writing import draw, shown_provinces
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.orders import parse_order
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.reports.listing import listing
from warroom.diplomacy.reports.order_sentences import describe_orders, find_results
from warroom.diplomacy.reports.played_orders import PlayedOrder, played_orders
from warroom.diplomacy.reports.recorded_results import position_after
from warroom.diplomacy.rules.causes import UNEVENTFUL_CAUSES
from warroom.text.characters import printable


def draw_with_orders(game: Game, index: int, options: DrawOptions) -> Canvas:
    """Draw a position with its ordered units marked, and list the orders below."""
    position = game[index]
    played = _wanted_orders(game, index, options)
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
        canvas.add(_order_sentences(game, index, played, is_excerpt=options.around is not None))
    else:
        by_power: dict[str, list[ListedOrder]] = {}
        for entry in played:
            by_power.setdefault(entry.power.title(), []).append(_listed(entry))
        canvas.add(paint_orders(f"{ORDERS_HEADING} {position.phase.in_words}", by_power))
    return canvas


def _wanted_orders(game: Game, index: int, options: DrawOptions) -> list[PlayedOrder]:
    """The orders of the chosen player and of the provinces shown, in the order of the powers."""
    board = game[index].board
    played = played_orders(game, index)
    if options.player is not None:
        played = [entry for entry in played if entry.power == board.powers[options.player - 1]]
    if options.around is not None:
        shown = shown_provinces(board, options.around)
        played = [entry for entry in played if _province(entry) in shown]
    ranks = {power: rank for rank, power in enumerate(board.powers)}
    return sorted(played, key=lambda entry: ranks.get(entry.power, len(ranks)))


def _province(entry: PlayedOrder) -> str | None:
    """The province of the unit that an order names, even if the order is illegal."""
    order = entry.order or parse_order(entry.power, entry.name)
    return order.unit.province if order else None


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
    game: Game, index: int, played: Sequence[PlayedOrder], is_excerpt: bool
) -> Canvas:
    """A paragraph for each power, in the words of the game's story."""
    after = position_after(game, index)
    results = find_results(game, index)
    canvas = Canvas()
    for power in dict.fromkeys(entry.power for entry in played):
        canvas.add_line()
        canvas.add_line(Span(f"These are the orders of {printable(power.title())}.", HEADING))
        for sentence in describe_orders(game.turns[index], after, power, results, played):
            # Only the sentences about the followed orders in `played` have names.
            if sentence.order is not None or not is_excerpt:
                canvas.add_line(Span(sentence.text, sentence.role))
        if is_excerpt:
            for entry in played:
                if entry.power == power and (entry.order is None or not entry.written):
                    canvas.add_line(f"{entry.name}: {entry.cause}.")
    return canvas
