"""The report that a game master posts after adjudicating a phase."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diplomacy.model.orders import ILLEGAL, OTHER_PHASE, Order, Result, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, noun, province_of
from warroom.diplomacy.reports.centre_chart import centre_changes, centre_chart
from warroom.diplomacy.reports.order_sentences import order_in_words
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.causes import UNEVENTFUL_CAUSES
from warroom.diplomacy.rules.ending import Ending
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.step import winner
from warroom.text.characters import to_ascii
from warroom.text.words import count, series

# Published reports are read back, so these words and the layout are a format.
SILENT_POWER = "No orders received."
CENTRES_HEADING = "Centres"
EDITS_HEADING = "Changed by the game master"
GAME_OVER = "The game is over."


class PhaseReport(NamedTuple):
    """A phase that has been played. `results` are sorted by power.

    `rules` is the name of the edition. `edits` are the changes that were made before the phase.
    """

    before: Position
    after: Position
    results: Sequence[Result]
    rules: str
    game_name: str | None = None
    edits: Sequence[str] = ()


def result_dict(result: Result) -> dict[str, object]:
    """One item of `results` in the JSON of `adjudicate` and `play`."""
    return result._asdict() | {"is_followed": result.is_followed}


def report(phase: PhaseReport, in_sentences: bool, with_chart: bool = False) -> Canvas:
    """Report each unit's final order, the centres that changed hands, and what comes next.

    It has nothing else from a letter, so it can be published. `with_chart` lists all the centres
    once a Fall is over.
    """
    before, after = phase.before, phase.after
    sections: dict[str, list[str]] = {}
    if phase.edits:
        sections[EDITS_HEADING] = [f"{edit}." for edit in phase.edits]
    sections |= result_sections(phase, in_sentences)

    is_fall_over = before.phase.season == "Fall" and not after.phase.is_retreat
    if with_chart and is_fall_over and after.centers is not None:
        sections[CENTRES_HEADING] = list(centre_chart(before, after, in_sentences))
    elif changes := list(centre_changes(before, after, in_sentences)):
        sections[CENTRES_HEADING] = changes

    winning_power = winner(after) if after.phase.is_completed else None
    if winning_power:
        centers = count(len(after.centers_of(winning_power)), "centre")
        sections[f"{winning_power.title()} wins, with {centers}."] = []
    else:
        sections[f"Next is {after.phase.in_words}."] = [
            *_describe_retreats(after, in_sentences),
            *_describe_adjustments(after, in_sentences),
        ]

    canvas = titled_canvas(phase.game_name, results_heading(phase))
    if before.board.name != "standard":
        canvas.add_line(to_ascii(f"On the {before.board.name or 'custom'} board."))
    return with_sections(canvas, sections)


def final_report(position: Position, ending: Ending, game_name: str | None) -> Canvas:
    """Report how a game ended, with each power's centres."""
    canvas = titled_canvas(game_name, f"{GAME_OVER} {ending.in_words}")
    canvas.add_line(f"Result: {ending}")
    final = Position(position.board, "COMPLETED", position.units, position.centers)
    if position.centers is None:
        return canvas
    return with_sections(canvas, {CENTRES_HEADING: list(centre_chart(final, final, False))})


def results_heading(phase: PhaseReport) -> str:
    """The first line of a report."""
    return f"Results of {phase.before.phase.in_words}, by the {phase.rules} rules"


def result_sections(phase: PhaseReport, in_sentences: bool) -> dict[str, list[str]]:
    """The lines for each power that had something to order, by the power's name."""
    sections = {}
    for power, own_results in groupby(phase.results, lambda result: result.power):
        if lines := list(_describe_results(phase.before, list(own_results), in_sentences)):
            sections[power.title()] = lines
    return sections


def was_sent_for_this_phase(result: Result) -> bool:
    """True for an order that a player sent for the phase, whether or not it was played."""
    return result.is_given and not result.cause.startswith(OTHER_PHASE)


def titled_canvas(game_name: str | None, heading: str) -> Canvas:
    """A canvas that has the game's name, if it has one, and a heading."""
    canvas = Canvas()
    if game_name:
        canvas.add_line(to_ascii(f"Game: {game_name}"))
    canvas.add_line(Span(heading, HEADING))
    return canvas


def with_sections(canvas: Canvas, sections: dict[str, list[str]]) -> Canvas:
    """Add each heading with its lines to a canvas, and return the canvas."""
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
    is_silent = not any(map(was_sent_for_this_phase, results))
    if played and is_silent:
        if played[0].power != NEUTRAL:
            yield SILENT_POWER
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
