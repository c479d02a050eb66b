"""Games in the mail of the Ken Lowe judges: one mail, several pasted together, or an mbox.

`judge_reports` finds the reports in the mails and `judge_results` reads each one. This module puts
them in order and plays them.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.formats.game_builder import GameBuilder
from warroom.diplomacy.formats.judge_reports import Report, find_reports
from warroom.diplomacy.formats.judge_results import Results
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.unit import Unit
from warroom.inputs.source import Source
from warroom.text.words import quoted


def read(source: Source) -> Game:
    """Read the first game that the mails name. They may be in any order."""
    reports = find_reports(source)
    if not reports:
        message = "there is no heading such as 'Movement results for Spring of 1901.'"
        raise DamagedError(Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, file=source.file))

    builder = GameBuilder()
    game_name = next((report.game for report in reports if report.game), "")
    own_reports = []
    other_reports = []
    for report in reports:
        if report.game and report.game.lower() != game_name.lower():
            other_reports.append(report)
        else:
            own_reports.append(report)
    builder.diagnostics += _other_games(other_reports, game_name)

    own_reports.sort(key=_order_of_play)
    for _, copies in groupby(own_reports, _order_of_play):
        # A reply may quote a mail, whole or in part, so the fullest copy is the one to read.
        fullest, *others = sorted(copies, key=lambda report: len(report.entries), reverse=True)
        builder.diagnostics += _conflicts(fullest, others)
        builder.attempt(partial(_play, fullest, builder))
    return builder.finish(id=game_name or None)


def _order_of_play(report: Report) -> tuple[Phase, bool]:
    """A sort key. A starting position comes before the results of the same phase."""
    return report.phase, not report.is_start


def _other_games(reports: Sequence[Report], game_name: str) -> list[Diagnostic]:
    """A diagnostic for each game that these reports belong to, at its first report."""
    # Going backwards, each game's earlier reports replace its later ones.
    first_reports = {report.game or "": report for report in reversed(reports)}
    diagnostics = []
    for name, report in first_reports.items():
        message = f"this mail is from the game {quoted(name)}, not {quoted(game_name)}"
        remedy = "that game's mails are left out; save each game in a file of its own"
        diagnostics.append(report.locate(Diagnostic(codes.MAIL_OF_OTHER_GAME, message, remedy)))
    return diagnostics


def _conflicts(fullest: Report, copies: Iterable[Report]) -> list[Diagnostic]:
    """A diagnostic for each copy of a report that says something that the fullest does not."""
    known_entries = {entry.text for entry in fullest.entries}
    diagnostics = []
    for copy in copies:
        if any(entry.text not in known_entries for entry in copy.entries):
            message = f"another mail has a different version of {copy.phase.in_words}"
            remedy = "this one is left out; if it is the right one, remove the other"
            diagnostics.append(copy.locate(Diagnostic(codes.DUPLICATE_PHASE, message, remedy)))
    return diagnostics


def _play(report: Report, builder: GameBuilder) -> None:
    """Add one report to the game. Raises DamagedError if it cannot be read or does not fit."""
    if report.variant != "standard":
        message = f"the game uses the variant {quoted(report.variant)}, which is not built in"
        diagnostic = Diagnostic(codes.UNKNOWN_BOARD, message, "this mail is left out")
        raise DamagedError(report.locate(diagnostic))

    results = Results(report, builder.board)
    if report.phase.is_movement:
        _set_up_movement(report, results.units, builder)
    else:
        builder.advance_to(report.phase, report.locate)
    if not report.is_start:
        builder.play(results.orders, report.locate, dislodged=results.dislodged)

    builder.set_retreats(results.retreats)
    if results.centers:
        # The owners that are listed after a Fall are those of the Winter.
        builder.skip_empty_retreats()
        builder.set_centers(results.centers)


def _set_up_movement(report: Report, units: Sequence[Unit], builder: GameBuilder) -> None:
    """Begin a movement phase. Its report lists every unit, so no earlier mail is needed."""
    if not units:
        message = "no unit is listed below this heading"
        diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, "save the whole mail")
        raise DamagedError(report.locate(diagnostic))
    position = builder.set_up(report.phase, units, report.locate)

    # At the start of a game, the owners of the centres are known without being listed.
    opening = built_in.opening("standard")
    if position.phase == opening.phase and position.units == opening.units:
        builder.set_centers(opening.centers)
