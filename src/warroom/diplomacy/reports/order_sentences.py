"""The orders of a recorded turn, and what came of them, in sentences.

If the record follows the rules, each order is given the cause that the rules find for it. If it
does not, each order is given whatever result the record has.
"""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.canvas.canvas import FAILED, TEXT, Role
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit, noun
from warroom.diplomacy.reports.played_orders import PlayedOrder, PlayedTurn
from warroom.diplomacy.rules.causes import UNEVENTFUL_CAUSES
from warroom.text.characters import printable
from warroom.text.words import count, quoted, series

# How the results of saved games read in a sentence. The others are shown as they are.
_RESULT_WORDING = {"bounce": "bounced", "disband": "disbanded", "cut": "support cut"}
_LONGEST_QUOTED_ORDER = 200


class Sentence(NamedTuple):
    """One line of a story. If it tells of an order, `order` is the atlas's name for that."""

    text: str
    role: Role = TEXT
    order: str | None = None


def describe_orders(played: PlayedTurn, power: str) -> Iterator[Sentence]:
    """Yield a sentence for each order of a power, and for each of its units that needed one."""
    position = played.turn.position
    given = [entry for entry in played.orders if entry.power == power and entry.saved.text]
    for entry in given:
        yield _describe_order(played, entry)

    if position.phase.is_adjustment:
        yield from _describe_civil_disorder(played, power)
    elif not position.phase.is_completed:
        yield from _describe_unordered_units(played, power, given)
    # The results that the rules give have said this already.
    if played.after is not None and not played.follows_rules:
        yield from map(Sentence, _describe_destroyed_units(position, played.after, power))


def _describe_order(played: PlayedTurn, entry: PlayedOrder) -> Sentence:
    """The sentence for an order that was given. It has the role FAILED if the order failed."""
    power, written, order = entry.saved
    if order is None or parse_order(power, written) is None:
        text = f"Written as {quoted(written, _LONGEST_QUOTED_ORDER)}"
    else:
        text = order_in_words(played.turn.position.board, order)
    if order is None or order.action == "waive":
        return Sentence(f"{text}.")

    # A record that breaks the rules may have followed an order that they ignore.
    is_surely_ignored = entry.order is None and played.after is None
    if played.follows_rules or is_surely_ignored:
        outcome = "" if entry.cause in UNEVENTFUL_CAUSES else entry.cause
        has_failed = not entry.succeeds
    else:
        failures = played.failures_in_record(order) or ()
        outcome = series(_RESULT_WORDING.get(word) or printable(word) for word in failures)
        has_failed = bool(failures)
    if outcome:
        text += f": {outcome}"
    return Sentence(f"{text}.", FAILED if has_failed else TEXT, entry.name if entry.order else None)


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


def _describe_unordered_units(
    played: PlayedTurn, power: str, given: list[PlayedOrder]
) -> Iterator[Sentence]:
    """Yield a sentence for each unit that was given no order in a movement or a retreat phase."""
    position = played.turn.position
    units = position.dislodged if position.phase.is_retreat else position.units
    ordered_provinces = {entry.saved.order.unit.province for entry in given if entry.saved.order}
    for unit in units:
        if unit.power != power or unit.province in ordered_provinces:
            continue
        sentence = f"{_unit_in_words(position.board, unit)} has no order"
        result = played.defaults.get(unit)
        if result is None or result.cause == "holds":
            yield Sentence(f"{sentence}.")
        else:
            yield Sentence(f"{sentence}: {result.cause}.", order=result.order)


def _describe_civil_disorder(played: PlayedTurn, power: str) -> Iterator[Sentence]:
    """Yield a sentence for each unit that was disbanded with no order in an adjustment phase."""
    position = played.turn.position
    for unit in position.units:
        if unit.power == power and (result := played.defaults.get(unit)):
            text = f"{_unit_in_words(position.board, unit)} is {result.cause}."
            yield Sentence(text, order=result.order)


def _describe_destroyed_units(before: Position, after: Position, power: str) -> Iterator[str]:
    """Count the units that vanish in a movement phase. Some records drop those with no retreat."""
    if not before.phase.is_movement or after.phase.is_completed:
        return
    lost = len(before.units_of(power)) - len(after.units_of(power))
    if lost > 0:
        yield f"{power.title()} loses {count(lost, 'unit')} with no retreat."
