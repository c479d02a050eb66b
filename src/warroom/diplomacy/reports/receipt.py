"""What was understood from the letters, before the phase is played. It gives away no result."""

from collections.abc import Sequence
from typing import Any

from warroom.canvas.canvas import Canvas
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.model.orders import WAIVE
from warroom.diplomacy.reports.results import (
    PhaseReport,
    titled_canvas,
    was_sent_for_this_phase,
    with_sections,
)
from warroom.text.words import capitalised, count, series


def orders_in_force(phase: PhaseReport) -> dict[str, list[str]]:
    """The orders of each power that has any."""
    orders: dict[str, list[str]] = {}
    for result in phase.results:
        if result.is_followed:
            orders.setdefault(result.power, []).append(result.order)
    return orders


def missing_powers(phase: PhaseReport) -> list[str]:
    """The powers that have something to order, and have sent nothing for this phase."""
    heard_from = {result.power for result in phase.results if was_sent_for_this_phase(result)}
    with_defaults = {result.power for result in phase.results if not result.is_given}
    return [power for power in phase.before.board.powers if power in with_defaults - heard_from]


def unordered_units(phase: PhaseReport) -> dict[str, list[str]]:
    """The units of each power that need an order and have none. A Winter has none of those."""
    units: dict[str, list[str]] = {}
    if not phase.before.phase.is_adjustment:
        for result in phase.results:
            if not result.is_given and result.power in phase.before.board.powers:
                units.setdefault(result.power, []).append(result.order.rpartition(" ")[0])
    return units


def receipt_dict(
    phase: PhaseReport, diagnostics: Sequence[Diagnostic], player: str | None
) -> dict[str, Any]:
    """The JSON of `orders`, for all powers or for one."""
    powers = [player] if player else phase.before.board.powers
    return {
        "phase": str(phase.before.phase),
        "orders": {power: own for power, own in orders_in_force(phase).items() if power in powers},
        "missing": [power for power in missing_powers(phase) if power in powers],
        "unordered": {
            power: own for power, own in unordered_units(phase).items() if power in powers
        },
        "diagnostics": [diagnostic.as_dict() for diagnostic in diagnostics],
    }


def receipt(phase: PhaseReport, diagnostics: Sequence[Diagnostic], player: str | None) -> Canvas:
    """The text of `orders`. For one `player`, it also says what was wrong with the letter."""
    missing = missing_powers(phase)
    sections = {}
    for power in [player] if player else phase.before.board.powers:
        if power not in missing or player:
            sections[power.title()] = _describe_power(phase, power, power in missing)
    if player:
        sections["Please check"] = [line for one in diagnostics for line in _describe_problem(one)]

    canvas = titled_canvas(phase.game_name, f"Orders received for {phase.before.phase.in_words}")
    with_sections(canvas, {heading: lines for heading, lines in sections.items() if lines})

    if player and not sections[player.title()]:
        canvas.add_line()
        canvas.add_line(f"{player.title()} has nothing to order.")
    elif not player:
        names = series(power.title() for power in missing)
        canvas.add_line()
        canvas.add_line(f"No orders from {names}." if missing else "Every power has sent orders.")
    return canvas


def _describe_power(phase: PhaseReport, power: str, is_missing: bool) -> list[str]:
    lines = ["No orders received."] if is_missing else orders_in_force(phase).get(power, [])
    if units := unordered_units(phase).get(power):
        lines.append(f"No order for {series(units)}.")
    if phase.before.phase.is_adjustment:
        defaults = [one for one in phase.results if one.power == power and not one.is_given]
        if defaults:
            noun = "build" if defaults[0].order == WAIVE else "removal"
            lines.append(f"No order for {count(len(defaults), noun)}.")
    return lines


def _describe_problem(diagnostic: Diagnostic) -> list[str]:
    """A diagnostic for a player, without its place and its help, which are for the game master."""
    sentence = f"{capitalised(diagnostic.message)}."
    if not diagnostic.excerpt:
        return [sentence]
    return [f'"{diagnostic.excerpt.strip()}"', f"  {sentence}"]
