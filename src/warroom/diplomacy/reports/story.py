"""A game in sentences, one phase at a time, as `warroom replay` prints it."""

from collections.abc import Iterator
from typing import TypeAlias

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diplomacy.model.game import EDITS_KEY, Game, Turn
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL
from warroom.diplomacy.reports.changes import describe_gains_and_losses, describe_unit_changes
from warroom.diplomacy.reports.order_sentences import Sentence, describe_orders
from warroom.diplomacy.reports.played_orders import PlayedTurn
from warroom.diplomacy.rules.ending import ending_of
from warroom.text.characters import printable

# The recipient of a message that is sent to every player.
_EVERYONE = "GLOBAL"

# What each power did in one turn.
Paragraphs: TypeAlias = dict[str, list[Sentence]]


def story(game: Game, indexes: range, player: int | None, with_messages: bool) -> Canvas:
    """Describe the turns at these indexes, each under the name of its phase."""
    canvas = Canvas()
    for index in indexes:
        if index != indexes[0]:
            canvas.add_line()
        canvas.add_line(Span(game[index].phase.in_words, HEADING))
        paragraphs = turn_paragraphs(game, index)
        canvas.add(events(game, index, paragraphs, player, with_messages, indent="  "))
    return canvas


def turn_paragraphs(game: Game, index: int) -> Paragraphs:
    """Describe what each power did in a turn."""
    turn = game.turns[index]
    powers = _all_powers(game, turn)
    if any(turn.orders.values()):
        return _paragraphs_from_orders(PlayedTurn(game, index), powers)
    if index + 1 == len(game):
        return {}
    return _paragraphs_from_positions(turn.position, game[index + 1], powers)


def events(
    game: Game,
    index: int,
    paragraphs: Paragraphs,
    player: int | None,
    with_messages: bool,
    indent: str = "",
) -> Canvas:
    """Describe what was played from one position, power by power.

    `player` is the number of a power, counting from 1. If it is given, only that power's orders
    are described, and only the messages that it could see.
    """
    turn = game.turns[index]
    after = game[index + 1] if index + 1 < len(game) else None
    only_power = game.board.powers[player - 1] if player else None
    powers = [only_power] if only_power else _all_powers(game, turn)

    has_orders = any(turn.orders.values())
    sections = {printable(power.title()): paragraphs.get(power, []) for power in powers}
    messages = _message_lines(turn, only_power) if with_messages else []
    sections["Messages"] = [Sentence(line) for line in messages]

    canvas = Canvas()
    edits = turn.extra.get(EDITS_KEY)
    if isinstance(edits, list) and edits:
        changes = printable("; ".join(map(str, edits)))
        canvas.add_line(f"{indent}The game master changed the position: {changes}.")
    if after is not None and not has_orders:
        canvas.add_line(f"{indent}No orders are recorded. Next is {after.phase.in_words}.")
    elif only_power and has_orders and not any(sections.values()):
        canvas.add_line(f"{indent}{only_power.title()} has no orders.")
    for heading, sentences in sections.items():
        if sentences:
            canvas.add_line(indent, Span(heading, HEADING))
        for sentence in sentences:
            canvas.add_line(Span(f"{indent}  {sentence.text}", sentence.role), order=sentence.order)
    if after is None:
        canvas.add_line(indent + _closing_line(game, powers))
    return canvas


def _all_powers(game: Game, turn: Turn) -> list[str]:
    """The board's powers, then any others that the record gives orders for, then the neutrals."""
    return list(dict.fromkeys([*game.board.powers, *turn.orders, NEUTRAL]))


def _paragraphs_from_orders(played: PlayedTurn, powers: list[str]) -> Paragraphs:
    """For each power, its orders and what came of them."""
    paragraphs = {}
    for power in powers:
        paragraphs[power] = list(describe_orders(played, power))
        if played.after is not None:
            changes = describe_gains_and_losses(played.turn.position, played.after, power)
            paragraphs[power] += map(Sentence, changes)
    return paragraphs


def _paragraphs_from_positions(before: Position, after: Position, powers: list[str]) -> Paragraphs:
    """For each power, what changed in a turn for which no orders are recorded."""
    return {
        power: [
            *map(Sentence, describe_unit_changes(before, after, power)),
            *map(Sentence, describe_gains_and_losses(before, after, power)),
        ]
        for power in powers
    }


def _message_lines(turn: Turn, reader: str | None) -> Iterator[str]:
    """Yield the lines of a turn's messages. If `reader` is a power, only of those that it saw."""
    for message in turn.messages:
        sender = (message.sender or "?").upper()
        recipient = (message.recipient or "?").upper()
        is_public = recipient == _EVERYONE
        if reader is not None and not is_public and reader not in (sender, recipient):
            continue
        addressee = "everyone" if is_public else recipient.title()
        first_line, *other_lines = message.message.splitlines() or [""]
        yield printable(f"{sender.title()} to {addressee}: {first_line}")
        for line in other_lines:
            yield f"  {printable(line)}"


def _closing_line(game: Game, powers: list[str]) -> str:
    """The line for the last position in a record, with the number of centres of each power."""
    position = game[-1]
    ending = "The game is over." if position.phase.is_completed else "The record ends here."
    if result := ending_of(game):
        ending = f"The game is over. {result.in_words}"
    scores = []
    for power in powers:
        if centers := position.counts(power).centers:
            scores.append(f"{power.title()} {centers}")
    if not scores:
        return ending
    return f"{ending} Centres: {', '.join(scores)}."
