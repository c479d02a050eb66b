"""Recording a phase that has been played as a turn of a saved game."""

from collections.abc import Iterable

from warroom.diplomacy.model.game import Turn
from warroom.diplomacy.model.orders import WAIVE, Result, ResultKind
from warroom.diplomacy.model.position import Position

# What a saved game says of an order that fails. Of one that succeeds, it says nothing.
_WORDS: dict[ResultKind, str] = {
    "bounced": "bounce",
    "cut": "cut",
    "void": "void",
    "no convoy": "no convoy",
    "disrupted": "no convoy",
}


def recorded_turn(position: Position, results: Iterable[Result]) -> Turn:
    """The turn in which the orders that were played from a position had these results.

    It has the orders that were followed, so playing them again gives the same next position. An
    order that was illegal, unreadable or replaced is left out.
    """
    orders: dict[str, list[str]] = {power: [] for power in position.board.powers}
    words_by_unit = {}
    for result in results:
        if result.is_followed:
            orders[result.power].append(result.order)
        elif result.is_given:
            continue
        if result.order != WAIVE:
            kind, location, _ = result.order.split(" ", 2)
            words_by_unit[f"{kind} {location}"] = _words(result, position.phase.is_retreat)
    return Turn(position, {power: tuple(texts) for power, texts in orders.items()}, words_by_unit)


def _words(result: Result, is_retreat_phase: bool) -> tuple[str, ...]:
    """A result in the words of saved games, such as `cut` and `dislodged`."""
    words = []
    if not result.succeeds and result.kind in _WORDS:
        words.append(_WORDS[result.kind])
    if result.is_dislodged:
        words.append("dislodged")
    if is_retreat_phase and result.kind != "retreated":
        words.append("disband")
    return tuple(words)
