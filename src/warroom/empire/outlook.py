"""What `warroom empire forecast` and `warroom empire feed` give for a position."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import to_builtins

from warroom.canvas.canvas import Canvas
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.empire.formats.json import position_dict
from warroom.empire.model.position import Position
from warroom.empire.reports import relief_report
from warroom.empire.reports.forecast_report import forecast_report
from warroom.empire.rules.forecast import forecast, prepare, require_possible
from warroom.empire.rules.forecast_notes import forecast_notes
from warroom.empire.rules.output_words import product_name
from warroom.empire.rules.relief import plan_relief
from warroom.empire.rules.wolfpack_advice.country_warnings import unit_starvation

_FORECAST = "This is a forecast"
_PROVENANCE = re.compile(
    rf"{_FORECAST} from (?P<time>[^,]*)(?:, (?P<updates>[0-9]{{1,9}}) updates ahead)?\."
)


class Outlook:
    """The forecast for a position. If sectors were selected, it lists only those.

    Raises WarroomError if the position cannot be forecast.
    """

    def __init__(self, position: Position) -> None:
        self._selected = position
        self._result = forecast(position)
        require_possible(self._result)
        notes = [*position.setup.assumptions.values(), *forecast_notes(self._result)]
        self._notes = [note for note in dict.fromkeys(notes) if not note.startswith(_FORECAST)]

    def _provenance(self) -> str:
        """The sentence that marks a saved position as a forecast, and says how far ahead it is."""
        before = self._result.before
        for note in before.setup.assumptions.values():
            if earlier := _PROVENANCE.fullmatch(note):
                updates = int(earlier["updates"] or 1) + 1
                return f"{_FORECAST} from {earlier['time']}, {updates} updates ahead."
        return f"{_FORECAST} from {before.time_in_words}."

    def report(self) -> Canvas:
        """The forecast in words and tables."""
        notes = self._notes
        if self._result.before.time is None:
            # The title cannot say what the forecast starts from.
            notes = [self._provenance(), *notes]
        return forecast_report(self._result, self._selected, notes)

    def as_dict(self) -> dict[str, Any]:
        """The position after the update as `show --format json` has it, and what happens in it."""
        result, selected = self._result, self._selected
        before, events = result.before, result.events
        after = result.after
        if selected.selected_from is not None:
            after = _same_places(after, selected)

        def place(sector: int) -> dict[str, int]:
            y, x = before.coordinates[sector]
            return {"x": x, "y": y}

        outputs = {output.sector: output for output in events.outputs}
        sectors = [i for i in before.sorted_indexes() if before.coordinates[i] in selected.index_at]
        keys = position_dict(after)
        keys["assumptions"] = [self._provenance(), *self._notes]
        keys["nation"] = to_builtins(result.after.extras.nation)
        keys["starvation"] = [
            {**place(sector), "deaths": events.deaths[sector]}
            for sector in sectors
            if sector in events.deaths
        ]
        keys["unit_starvation"] = [
            {"kind": unit.kind, "id": unit.before.id, "deaths": deaths}
            for unit, deaths in events.unit_deaths
            if unit.before.coordinates in selected.units_at
        ]
        keys["production"] = [
            {
                **place(sector),
                "product": product_name(outputs[sector]),
                "amount": round(outputs[sector].amount, 4),
                "limit": outputs[sector].limit.name.lower(),
            }
            for sector in sectors
            if sector in outputs
        ]
        return keys


def _same_places(after: Position, selected: Position) -> Position:
    """The sectors that were selected before the update, whether or not they still match."""
    kept = [index for index, place in enumerate(after.coordinates) if place in selected.index_at]
    places = {*selected.coordinates, *selected.units_at, *selected.extras.known_map}
    return replace(
        after.subset(kept),
        is_partial=after.is_partial or len(kept) < after.sector_count,
        extras=after.extras.within(places),
    )


class Feeding(NamedTuple):
    """The commands that move food, some sentences about them, and who still starves."""

    commands: str
    remarks: list[str]
    warnings: list[Diagnostic]


def feeding(position: Position) -> Feeding:
    """Plan to feed the selected sectors from all the others. Raises WarroomError as above."""
    whole = position.whole
    country = prepare(whole, needs_nation=False)
    relief = plan_relief(country, position.index_at)

    remarks = [relief_report.relief_summary(relief, position.selected_from is not None)]
    if whole.setup.rulebook.options is None:
        remarks.append("The game is assumed to need no food: run 'xdump version *' to be sure.")
    if whole.is_partial:
        remarks.append("The dump may hold only a part of the country, and only that is covered.")
    warnings = [
        *relief_report.unsaved_warnings(relief, whole.grid),
        *unit_starvation(forecast(whole, needs_nation=False), position),
    ]
    return Feeding(relief_report.move_commands(relief, whole.grid), remarks, warnings)
