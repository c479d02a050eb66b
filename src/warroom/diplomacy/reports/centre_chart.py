"""The centres that changed hands in a phase, and the zines' chart of all centres after a Fall."""

import textwrap
from collections.abc import Iterator

from warroom.asciimap.paint.legend import WIDTH
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.reports.phrases import place_names
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import count, series


def centre_changes(before: Position, after: Position, in_sentences: bool) -> Iterator[str]:
    """Yield a sentence for each power that has gained or lost a centre."""
    for power in before.board.powers:
        if before.centers_of(power) != after.centers_of(power):
            yield f"{_changes_and_count(before, after, power, in_sentences)}."


def centre_chart(before: Position, after: Position, in_sentences: bool) -> Iterator[str]:
    """Yield lines with each power's gains and losses, its centres by name, and its builds."""
    board = after.board
    due = adjustments_due(Referee(after)) if after.phase.is_adjustment else {}
    for power in board.powers:
        centers = after.centers_of(power)
        if not centers and not before.centers_of(power):
            continue
        text = _changes_and_count(before, after, power, in_sentences)
        text += f": {place_names(board, centers)}." if centers else "."
        if not after.phase.is_completed:
            text += f" {_describe_builds(due.get(power, 0))}"
        yield from _wrapped(text)

    if unowned := after.unowned_centers():
        yield from _wrapped(f"Unowned: {place_names(board, unowned)}.")


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH - 2, subsequent_indent="  ", break_on_hyphens=False)


def _changes_and_count(before: Position, after: Position, power: str, in_sentences: bool) -> str:
    """`Italy gains TUN, and has 4 centres`, or just `Italy has 3 centres`."""
    old = set(before.centers_of(power))
    new = set(after.centers_of(power))
    text = power.title()
    for verb, codes in (("gains", sorted(new - old)), ("loses", sorted(old - new))):
        if codes:
            text += f" {verb} {place_names(after.board, codes) if in_sentences else series(codes)},"
    if old != new:
        text += " and"
    return f"{text} has {count(len(new), 'centre')}"


def _describe_builds(number: int) -> str:
    if number > 0:
        return f"Builds {number}."
    return f"Removes {-number}." if number < 0 else "No builds."
