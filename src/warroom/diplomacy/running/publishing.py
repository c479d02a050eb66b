"""What a game master publishes after playing: the report, the map and the picture."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.formats.game_file import GameFile
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.presenter import DiplomacyPresenter
from warroom.diplomacy.recording import recorded_turn
from warroom.diplomacy.reports.results import PhaseReport, final_report, report, result_dict
from warroom.diplomacy.rules.ending import ending_of


class Publication:
    """The phases that were just played. With none, it is about a game that has ended."""

    def __init__(self, file: GameFile, phases: Sequence[PhaseReport], drawing: DrawOptions) -> None:
        self._phases = phases
        self._drawing = drawing
        turns = [recorded_turn(phase.before, phase.results) for phase in phases]
        last = Turn(phases[-1].after if phases else file.position)
        self._game = replace(file.game, turns=(*turns, last), rules=(), diagnostics=())

    def report(self) -> Canvas:
        """The report of each phase."""
        canvas = Canvas()
        for index, phase in enumerate(self._phases):
            if index > 0:
                canvas.add_line()
            canvas.add(report(phase, self._drawing.style == "list", with_chart=True))
        ending = ending_of(self._game)
        if ending and not self._phases:
            canvas.add(final_report(self._game.turns[-1].position, ending, self._game.id))
        return canvas

    def report_with_map(self) -> Canvas:
        """The report, above the map of the position that is to be played next."""
        canvas = self.report()
        canvas.add_line()
        canvas.add(DiplomacyPresenter(self._game).draw(len(self._game) - 1, self._drawing))
        return canvas

    def as_dict(self) -> dict[str, Any]:
        """The next position, with the results of the orders that were played."""
        results = []
        for phase in self._phases:
            for result in phase.results:
                if result.is_followed or not result.is_given:
                    results.append(result_dict(result) | {"phase": str(phase.before.phase)})
        return DiplomacyPresenter(self._game).as_dict(len(self._game) - 1) | {"results": results}

    def pictured(self) -> tuple[Game, int]:
        """A game, and the index of the phase to draw: the last one with moves, if there is one."""
        movements = [i for i, phase in enumerate(self._phases) if phase.before.phase.is_movement]
        return self._game, max(movements, default=0)
