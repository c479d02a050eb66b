"""The report that a game master posts after adjudicating a phase."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diplomacy.model.orders import Result
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.step import winner
from warroom.text.characters import to_ascii
from warroom.text.words import count, series


def report(before: Position, after: Position, results: Sequence[Result], rules: str) -> Canvas:
    """Report each power's results, the centres that changed hands, and what comes next.

    `results` must be sorted by power. `rules` is the name of the edition that was used.
    """
    sections = {}
    for power, own_results in groupby(results, lambda result: result.power):
        heading = power.title() if power else "Not known whose"
        sections[heading] = [_describe_result(result) for result in own_results]
    if changes := list(_describe_center_changes(before, after)):
        sections["Centres"] = changes

    winning_power = winner(after) if after.phase.is_completed else None
    if winning_power:
        centers = count(len(after.centers_of(winning_power)), "centre")
        sections[f"{winning_power.title()} wins, with {centers}."] = []
    else:
        choices = [*_describe_retreats(after), *_describe_adjustments(after)]
        sections[f"Next is {after.phase.in_words}."] = choices

    canvas = Canvas()
    canvas.add_line(Span(f"Results of {before.phase.in_words}", HEADING), f", by the {rules} rules")
    for heading, lines in sections.items():
        canvas.add_line()
        canvas.add_line(Span(heading, HEADING))
        for line in lines:
            canvas.add_line(to_ascii(f"  {line}"))
    return canvas


def _describe_result(result: Result) -> str:
    if result.is_given:
        return f"{result.order}: {result.cause}."
    return f"{result.order} (no order): {result.cause}."


def _describe_center_changes(before: Position, after: Position) -> Iterator[str]:
    """Yield a sentence for each power that has gained or lost a centre."""
    for power in before.board.powers:
        old = set(before.centers_of(power))
        new = set(after.centers_of(power))
        changes = []
        if gained := new - old:
            changes.append(f"gains {series(sorted(gained))}")
        if lost := old - new:
            changes.append(f"loses {series(sorted(lost))}")
        if changes:
            yield f"{power.title()} {', '.join(changes)}, and has {count(len(new), 'centre')}."


def _describe_retreats(position: Position) -> Iterator[str]:
    for unit, retreats in position.dislodged.items():
        yield f"{unit.power.title()}'s {unit} may retreat to {series(retreats or (), 'or')}."


def _describe_adjustments(position: Position) -> Iterator[str]:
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
            places = series(sites, "or" if has_choice else "and")
            yield f"{power.title()} may build {count(number, 'unit')}, in {places}."
