"""What changed between two positions, as `warroom diff` reports it.

Only orders can show which unit went where, so units are reported as gone or new, never as moved.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, noun
from warroom.diplomacy.reports.phrases import describe_dislodged, place_names
from warroom.interfaces.presenter import Difference
from warroom.text.words import series


def difference(before: Position, after: Position) -> Difference:
    """Compare two positions, in sentences and as data. They must have the same provinces."""
    if before.board.provinces.keys() != after.board.provinces.keys():
        message = "the positions are on different boards"
        remedy = "compare two positions of one game"
        raise WarroomError(Diagnostic(codes.DIFFERENT_BOARDS, message, remedy))
    powers = list(dict.fromkeys([*before.board.powers, *after.board.powers, NEUTRAL]))
    return Difference(_as_sentences(before, after, powers), _as_data(before, after, powers))


def _centers_only_in(position: Position, other: Position, power: str) -> list[str]:
    """The centres that a power owns in `position`, and is known not to own in `other`."""
    if other.centers is None:
        return []
    return [code for code in position.centers_of(power) if other.centers.get(code) != power]


# Sentences


def _as_sentences(before: Position, after: Position, powers: list[str]) -> Canvas:
    canvas = Canvas()
    canvas.add_line(Span(f"From {before.phase.in_words} to {after.phase.in_words}", HEADING))
    has_changes = False
    for power in powers:
        sentences = [
            *describe_unit_changes(before, after, power),
            *describe_gains_and_losses(before, after, power),
        ]
        if not sentences:
            continue
        has_changes = True
        canvas.add_line()
        canvas.add_line(Span(power.title(), HEADING))
        for sentence in sentences:
            canvas.add_line(f"  {sentence}")

    if before.centers is None or after.centers is None:
        canvas.add_line("Who owns the centres is not known in both positions.")
    elif not has_changes:
        canvas.add_line("No unit or centre has changed.")
    if before.board.borders != after.board.borders:
        canvas.add_line("The two maps do not have the same borders.")
    return canvas


def describe_unit_changes(before: Position, after: Position, power: str) -> Iterator[str]:
    """Yield a sentence for a power's units that are gone, and one for those that are new."""
    old_units = set(before.units_of(power))
    new_units = set(after.units_of(power))
    if gone := sorted(old_units - new_units):
        yield f"Gone: {_name_units(before.board, gone)}."

    added = sorted(new_units - old_units)
    # If a unit stands where one like it had been dislodged, it is new too.
    added += [unit for unit in before.dislodged if unit.power == power and unit in after.units]
    if added:
        yield f"New: {_name_units(after.board, added)}."


def describe_gains_and_losses(before: Position, after: Position, power: str) -> Iterator[str]:
    """Yield sentences for a power's newly dislodged units, and the centres it gained and lost."""
    for unit, retreats in after.dislodged.items():
        if unit.power != power:
            continue
        is_unchanged = unit in before.dislodged and before.dislodged[unit] == retreats
        if not is_unchanged:
            yield describe_dislodged(after, unit)
    if gained := _centers_only_in(after, before, power):
        yield f"{power.title()} gains {place_names(after.board, gained)}."
    if lost := _centers_only_in(before, after, power):
        yield f"{power.title()} loses {place_names(after.board, lost)}."


def _name_units(board: Board, units: Iterable[Unit]) -> str:
    """A list such as `army in Paris and fleet in Brest`."""
    return series(f"{noun(unit.kind)} in {board.place_in_words(unit.location)}" for unit in units)


# Data


def _as_data(before: Position, after: Position, powers: list[str]) -> dict[str, Any]:
    """The object that `diff --format json` prints."""
    return {
        "game": "diplomacy",
        "from": before.phase,
        "to": after.phase,
        "units": _unit_changes(set(before.units), set(after.units), powers),
        "dislodged": _unit_changes(set(before.dislodged), set(after.dislodged), powers),
        "centers": _center_changes(before, after, powers),
    }


def _unit_changes(old: set[Unit], new: set[Unit], powers: list[str]) -> dict[str, Any]:
    """The units that were added and removed, for each power that has any."""
    changes = {}
    for power in powers:
        added = sorted(str(unit) for unit in new - old if unit.power == power)
        removed = sorted(str(unit) for unit in old - new if unit.power == power)
        if added or removed:
            changes[power] = {"added": added, "removed": removed}
    return changes


def _center_changes(before: Position, after: Position, powers: list[str]) -> dict[str, Any] | None:
    """The centres gained and lost, for each power that has any. None if the owners are unknown."""
    if before.centers is None or after.centers is None:
        return None
    changes = {}
    for power in powers:
        gained = _centers_only_in(after, before, power)
        lost = _centers_only_in(before, after, power)
        if gained or lost:
            changes[power] = {"gained": gained, "lost": lost}
    return changes
