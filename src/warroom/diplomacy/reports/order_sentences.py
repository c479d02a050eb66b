"""The orders of a recorded turn, and what came of them, in sentences.

If the record follows the rules, each order is given the cause that the rules find for it. If it
does not, each order is given whatever result the record has.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from warroom.canvas.canvas import FAILED, TEXT, Role
from warroom.diplomacy.audit import check_turn
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.orders import Order, Result, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.site_codes import board_order
from warroom.diplomacy.model.unit import Unit, noun
from warroom.diplomacy.reports.played_orders import PlayedOrder, played_orders
from warroom.diplomacy.reports.recorded_results import (
    has_evidently_failed,
    position_after,
    recorded_results,
)
from warroom.diplomacy.rules.causes import UNEVENTFUL_CAUSES
from warroom.diplomacy.rules.legality import Illegal
from warroom.diplomacy.rules.step import illegal_result, replaced_result
from warroom.text.characters import printable
from warroom.text.words import count, quoted, series

# The result for each order, as the record wrote it, and for each unit that had no order.
OrderResults: TypeAlias = Mapping[Order | Unit, Result]

# How the results of saved games read in a sentence. The others are shown as they are.
_RESULT_WORDING = {"bounce": "bounced", "disband": "disbanded", "cut": "support cut"}
_LONGEST_QUOTED_ORDER = 200


class Sentence(NamedTuple):
    """One line of a story. If it tells of an order, `order` is the atlas's name for that."""

    text: str
    role: Role = TEXT
    order: str | None = None


def find_results(game: Game, index: int) -> OrderResults:
    """Play a turn again to find its results. There are none if the record breaks the rules.

    If the record does not show what the turn led to, only illegal and replaced orders have one.
    """
    check = check_turn(game, index)
    if check is None or not check.agrees:
        return _ignored_orders(game, index) if position_after(game, index) is None else {}
    by_text = {(result.power, result.order): result for result in check.step.results(brief=True)}

    results: dict[Order | Unit, Result] = {}
    for result in by_text.values():
        if not result.is_given and (default_order := parse_order(result.power, result.order)):
            results[default_order.unit] = result
    for order, verdict in zip(check.orders, check.step.verdicts, strict=True):
        if isinstance(verdict, Illegal):
            results[order] = illegal_result(order, verdict)
        elif followed := by_text.get((order.unit.power, str(verdict))):
            results[order] = followed
        else:
            results[order] = replaced_result(order)
    return results


def _ignored_orders(game: Game, index: int) -> OrderResults:
    results: dict[Order | Unit, Result] = {}
    for played in played_orders(game, index):
        if played.order is None and (order := parse_order(played.power, played.written)):
            results[order] = Result(played.power, played.name, False, played.cause)
    return results


def describe_orders(
    turn: Turn,
    after: Position | None,
    power: str,
    results: OrderResults,
    played: Sequence[PlayedOrder],
) -> Iterator[Sentence]:
    """Yield a sentence for each order of a power, and for each of its units that needed one.

    `after` is the position that the turn led to, if that is known. The sentence for an order that
    failed has the role FAILED. A written order is named only if it is in `played`.
    """
    followed = [one for one in played if one.power == power and one.order is not None]
    names = {one.written: one.name for one in followed if one.written}
    texts = turn.orders.get(power) or ()
    written = [parse_order(power, text) for text in texts]
    parsed = [order and board_order(turn.position.board, order) for order in written]
    orders = [order for order in parsed if order is not None]

    for text, order in zip(texts, parsed, strict=True):
        if order is None:
            yield Sentence(
                f"Written as {quoted(text, _LONGEST_QUOTED_ORDER)}.", order=names.get(text)
            )
            continue
        if order.action == "waive":
            yield Sentence("A build is waived.")
            continue
        result = results.get(order)
        if result is None:
            outcome = _recorded_outcome(turn, order, orders, after)
            has_failed = outcome is not None
        else:
            outcome = None if result.cause in UNEVENTFUL_CAUSES else result.cause
            has_failed = not result.succeeds
        sentence = order_in_words(turn.position.board, order)
        if outcome is not None:
            sentence += f": {outcome}"
        yield Sentence(f"{sentence}.", FAILED if has_failed else TEXT, names.get(text))

    if turn.position.phase.is_adjustment:
        yield from _describe_civil_disorder(turn.position, power, results)
    else:
        yield from _describe_unordered_units(turn.position, power, orders, results)
    # If there are results, they have said this already.
    if after is not None and not results:
        yield from map(Sentence, _describe_destroyed_units(turn.position, after, power))


def _unit_in_words(board: Board, unit: Unit) -> str:
    """The subject of a sentence, such as `Army in Paris`."""
    return f"{noun(unit.kind).title()} in {board.place_in_words(unit.location)}"


def order_in_words(board: Board, order: Order) -> str:
    """An order as a sentence with no full stop, such as `Army in Paris moves to Burgundy`."""
    if order.action == "waive":
        return "A build is waived"
    subject = _unit_in_words(board, order.unit)
    if order.action == "build":
        return f"{subject} is built"
    sentence = f"{subject} {order.action}s"
    if order.aided:
        sentence += f" {board.place_in_words(order.aided)}"
    if order.target:
        sentence += f" to {board.place_in_words(order.target)}"
    if order.by_convoy:
        sentence += " by convoy"
    return sentence


def _recorded_outcome(
    turn: Turn, order: Order, own_orders: list[Order], after: Position | None
) -> str | None:
    """What the record shows went wrong with an order, or None if it shows nothing."""
    if not turn.results:
        if after is not None and has_evidently_failed(order, own_orders, after):
            return "failed"
        return None

    words = []
    for word in recorded_results(turn, order):
        repeats_the_order = word == "disband" and order.action == "disband"
        if not repeats_the_order:
            words.append(_RESULT_WORDING.get(word) or printable(word))
    return series(words) if words else None


def _describe_unordered_units(
    position: Position, power: str, orders: list[Order], results: OrderResults
) -> Iterator[Sentence]:
    """Yield a sentence for each unit that was given no order in a movement or a retreat phase."""
    if position.phase.is_completed:
        return
    units = position.dislodged if position.phase.is_retreat else position.units
    ordered_provinces = {order.unit.province for order in orders}
    for unit in units:
        if unit.power != power or unit.province in ordered_provinces:
            continue
        sentence = f"{_unit_in_words(position.board, unit)} has no order"
        result = results.get(unit)
        if result is None or result.cause == "holds":
            yield Sentence(f"{sentence}.")
        else:
            yield Sentence(f"{sentence}: {result.cause}.", order=result.order)


def _describe_civil_disorder(
    position: Position, power: str, results: OrderResults
) -> Iterator[Sentence]:
    """Yield a sentence for each unit that was disbanded with no order in an adjustment phase."""
    for unit in position.units:
        if unit.power == power and unit in results:
            result = results[unit]
            text = f"{_unit_in_words(position.board, unit)} is {result.cause}."
            yield Sentence(text, order=result.order)


def _describe_destroyed_units(before: Position, after: Position, power: str) -> Iterator[str]:
    """Count the units that vanish in a movement phase. Some records drop those with no retreat."""
    if not before.phase.is_movement or after.phase.is_completed:
        return
    lost = len(before.units_of(power)) - len(after.units_of(power))
    if lost > 0:
        yield f"{power.title()} loses {count(lost, 'unit')} with no retreat."
