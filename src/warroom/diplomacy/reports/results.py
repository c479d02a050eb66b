"""The report that a game master posts."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diplomacy.model.orders import Result
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.adjustments import due
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.step import victor
from warroom.text.characters import to_ascii
from warroom.text.words import count, series


def _centres(before: Position, after: Position) -> Iterator[str]:
    for power in before.board.powers:
        old, new = set(before.centers_of(power)), set(after.centers_of(power))
        changes = [
            f"{verb} {series(sorted(codes))}"
            for verb, codes in (("gains", new - old), ("loses", old - new))
            if codes
        ]
        if changes:
            yield f"{power.title()} {', '.join(changes)}, and has {count(len(new), 'centre')}."


def _to_do(position: Position) -> Iterator[str]:
    for unit, places in position.dislodged.items():
        yield f"{unit.power.title()}'s {unit} may retreat to {series(places or (), 'or')}."
    referee = Referee(position)
    for power, number in due(referee).items() if position.phase.kind == "Adjustments" else ():
        if number < 0:
            yield f"{power.title()} must disband {count(-number, 'unit')}."
        else:
            sites = series(
                referee.sites(power), "or" if number < len(referee.sites(power)) else "and"
            )
            yield f"{power.title()} may build {count(number, 'unit')}, in {sites}."


def report(before: Position, after: Position, results: Sequence[Result], rules: str) -> Canvas:
    sections = {
        power.title() or "Not known whose": [
            f"{result.order}{'' if result.is_given else ' (no order)'}: {result.cause}."
            for result in group
        ]
        for power, group in groupby(results, attrgetter("power"))
    }
    if centres := list(_centres(before, after)):
        sections["Centres"] = centres
    if winner := after.phase.kind is None and victor(after):
        centers = count(len(after.centers_of(winner)), "centre")
        sections[f"{winner.title()} wins, with {centers}."] = []
    else:
        sections[f"Next is {after.phase.in_words}."] = list(_to_do(after))
    canvas = Canvas()
    canvas.add_line(Span(f"Results of {before.phase.in_words}", HEADING), f", by the {rules} rules")
    for heading, lines in sections.items():
        canvas.add_line()
        canvas.add_line(Span(heading, HEADING))
        for line in lines:
            canvas.add_line(to_ascii(f"  {line}"))
    return canvas
