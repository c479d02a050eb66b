"""What changed between two positions. Which unit went where is told only by orders."""

from collections.abc import Iterable, Iterator
from typing import Any

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, noun
from warroom.diplomacy.reports.listing import dislodgement, places
from warroom.interfaces.presenter import Difference
from warroom.text.words import series


def _units_only_in(position: Position, other: Position, power: str) -> list[Unit]:
    return sorted(set(position.units_of(power)) - set(other.units_of(power)))


def _centers_only_in(position: Position, other: Position, power: str) -> list[str]:
    if position.centers is None or other.centers is None:
        return []
    return [code for code in position.centers_of(power) if other.centers.get(code) != power]


def _newly_dislodged(before: Position, after: Position, power: str) -> list[Unit]:
    return [
        unit
        for unit, retreats in after.dislodged.items()
        if unit.power == power and before.dislodged.get(unit, "standing") != retreats
    ]


def _back_in_place(before: Position, after: Position, power: str) -> list[Unit]:
    return [unit for unit in before.dislodged if unit.power == power and unit in after.units]


def _units(position: Position, units: Iterable[Unit]) -> str:
    return series(f"{noun(unit.kind)} in {places(position, [unit.location])}" for unit in units)


def unit_changes(before: Position, after: Position, power: str) -> Iterator[str]:
    if gone := _units_only_in(before, after, power):
        yield f"Gone: {_units(before, gone)}."
    if new := _units_only_in(after, before, power) + _back_in_place(before, after, power):
        yield f"New: {_units(after, new)}."


def outcomes(before: Position, after: Position, power: str) -> Iterator[str]:
    """The units that a power has had dislodged, and the centres that it has gained and lost."""
    for unit in _newly_dislodged(before, after, power):
        yield dislodgement(after, unit)
    if gained := _centers_only_in(after, before, power):
        yield f"{power.title()} gains {places(after, gained)}."
    if lost := _centers_only_in(before, after, power):
        yield f"{power.title()} loses {places(after, lost)}."


def _data(before: Position, after: Position) -> dict[str, Any]:
    def by_power(old: dict[str, set[str]], new: dict[str, set[str]], *words: str) -> Any:
        pairs = {p: (sorted(new[p] - old[p]), sorted(old[p] - new[p])) for p in old}
        return {p: dict(zip(words, pair, strict=True)) for p, pair in pairs.items() if any(pair)}

    def names(units: Iterable[Unit]) -> dict[str, set[str]]:
        return {p: {str(unit) for unit in units if unit.power == p} for p in _powers(before, after)}

    def centers(position: Position) -> dict[str, set[str]]:
        return {power: set(position.centers_of(power)) for power in _powers(before, after)}

    is_known = before.centers is not None and after.centers is not None
    return {
        "game": "diplomacy",
        "from": before.phase,
        "to": after.phase,
        "units": by_power(names(before.units), names(after.units), "added", "removed"),
        "dislodged": by_power(names(before.dislodged), names(after.dislodged), "added", "removed"),
        "centers": by_power(centers(before), centers(after), "gained", "lost")
        if is_known
        else None,
    }


def _powers(before: Position, after: Position) -> list[str]:
    return list(dict.fromkeys([*before.board.powers, *after.board.powers, NEUTRAL]))


def difference(before: Position, after: Position) -> Difference:
    if before.board.provinces.keys() != after.board.provinces.keys():
        message = "the positions are on different boards"
        raise WarroomError(
            Diagnostic(codes.DIFFERENT_BOARDS, message, "compare two positions of one game")
        )
    canvas = Canvas()
    canvas.add_line(Span(f"From {before.phase.in_words} to {after.phase.in_words}", HEADING))
    paragraphs = {
        power: [*unit_changes(before, after, power), *outcomes(before, after, power)]
        for power in _powers(before, after)
    }
    for power, sentences in paragraphs.items():
        if sentences:
            canvas.add_line()
            canvas.add_line(Span(power.title(), HEADING))
            for sentence in sentences:
                canvas.add_line(f"  {sentence}")
    if before.centers is None or after.centers is None:
        canvas.add_line("Who owns the centres is not known in both positions.")
    elif not any(paragraphs.values()):
        canvas.add_line("No unit or centre has changed.")
    if before.board.borders != after.board.borders:
        canvas.add_line("The two maps do not have the same borders.")
    return Difference(canvas, _data(before, after))
