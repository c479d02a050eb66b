"""The report that a game master posts after adjudicating a phase."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diplomacy.model.orders import ILLEGAL, OTHER_PHASE, Order, Result, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import noun, province_of
from warroom.diplomacy.reports.order_sentences import order_in_words
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.causes import UNEVENTFUL_CAUSES
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.step import winner
from warroom.text.characters import to_ascii
from warroom.text.words import count, series


def report(
    before: Position, after: Position, results: Sequence[Result], rules: str, in_sentences: bool
) -> Canvas:
    """Report each unit's final order, the centres that changed hands, and what comes next.

    It has nothing else from a letter, so it can be published. `results` must be sorted by power.
    `rules` is the name of the edition that was used.
    """
    sections = {}
    for power, own_results in groupby(results, lambda result: result.power):
        if lines := list(_describe_results(before, list(own_results), in_sentences)):
            sections[power.title()] = lines
    if changes := list(_describe_center_changes(before, after, in_sentences)):
        sections["Centres"] = changes

    winning_power = winner(after) if after.phase.is_completed else None
    if winning_power:
        centers = count(len(after.centers_of(winning_power)), "centre")
        sections[f"{winning_power.title()} wins, with {centers}."] = []
    else:
        choices = [
            *_describe_retreats(after, in_sentences),
            *_describe_adjustments(after, in_sentences),
        ]
        sections[f"Next is {after.phase.in_words}."] = choices

    canvas = Canvas()
    canvas.add_line(Span(f"Results of {before.phase.in_words}", HEADING), f", by the {rules} rules")
    for heading, lines in sections.items():
        canvas.add_line()
        canvas.add_line(Span(heading, HEADING))
        for line in lines:
            canvas.add_line(to_ascii(f"  {line}"))
    return canvas


def _describe_results(
    before: Position, results: Sequence[Result], in_sentences: bool
) -> Iterator[str]:
    """Yield the lines for one power."""
    played = [result for result in results if result.is_followed or not result.is_given]
    is_silent = not any(one.is_given and not one.cause.startswith(OTHER_PHASE) for one in results)
    if played and is_silent:
        yield "No orders received."
        # That line says enough about a unit that holds and a build that is waived.
        played = [result for result in played if result.cause not in ("holds", "waived")]

    for result in played:
        order = parse_order(result.power, result.order)
        assert order is not None, "the order of a played result is in the notation of saved games"
        text = order_in_words(before.board, order) if in_sentences else result.order
        if not result.is_given:
            text += f" ({_why_no_order(order, results)})"
        if in_sentences and result.cause in UNEVENTFUL_CAUSES:
            yield f"{text}."
        else:
            yield f"{text}: {result.cause}."


def _why_no_order(default: Order, results: Sequence[Result]) -> str:
    """Say why a unit does what it does by default. Its last order may have been illegal."""
    for result in reversed(results):
        is_illegal = result.cause.startswith(ILLEGAL)
        # The unit's kind may have been left out, or be wrong.
        provinces = [province_of(word) for word in result.order.split()[:2]]
        if is_illegal and default.unit.province in provinces:
            return f"{result.order} is {result.cause}"
    return "no order"


def _places(position: Position, locations: Sequence[str], in_sentences: bool) -> Sequence[str]:
    if in_sentences:
        return [position.board.place_in_words(location) for location in locations]
    return locations


def _describe_center_changes(
    before: Position, after: Position, in_sentences: bool
) -> Iterator[str]:
    """Yield a sentence for each power that has gained or lost a centre."""
    for power in before.board.powers:
        old = set(before.centers_of(power))
        new = set(after.centers_of(power))
        changes = []
        if gained := new - old:
            changes.append(f"gains {series(_places(before, sorted(gained), in_sentences))}")
        if lost := old - new:
            changes.append(f"loses {series(_places(before, sorted(lost), in_sentences))}")
        if changes:
            yield f"{power.title()} {', '.join(changes)}, and has {count(len(new), 'centre')}."


def _describe_retreats(position: Position, in_sentences: bool) -> Iterator[str]:
    for unit, retreats in position.dislodged.items():
        piece = str(unit)
        if in_sentences:
            piece = f"{noun(unit.kind)} in {position.board.place_in_words(unit.location)}"
        places = series(_places(position, retreats or (), in_sentences), "or")
        yield f"{unit.power.title()}'s {piece} may retreat to {places}."


def _describe_adjustments(position: Position, in_sentences: bool) -> Iterator[str]:
    """Yield a sentence for each power that may build or must disband in this phase."""
    if not position.phase.is_adjustment:
        return
    referee = Referee(position)
    for power, number in adjustments_due(referee).items():
        if number < 0:
            yield f"{power.title()} must disband {count(-number, 'unit')}."
        else:
            sites = referee.build_sites(power)
            has_choice = number < len(sites)
            places = series(_places(position, sites, in_sentences), "or" if has_choice else "and")
            yield f"{power.title()} may build {count(number, 'unit')}, in {places}."
