"""Games in the mail of the Ken Lowe judges: one mail, several pasted together, or an mbox.

`judge_reports` finds the reports in the mails and `judge_results` reads each one. This module puts
them in order and plays them. Only results move units: receipts, press and notices are skipped.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, EmptyError, ReadError
from warroom.diplomacy.formats.game_builder import GameBuilder
from warroom.diplomacy.formats.judge_reports import Mailbox, Report
from warroom.diplomacy.formats.judge_results import Results
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import Phase
from warroom.inputs.source import Source
from warroom.text.words import quoted


def read(source: Source) -> Game:
    """Read the first game that the mails name. They may be in any order."""
    mailbox = Mailbox(source)
    facts = [report for report in mailbox.reports if report.content != "receipt"]
    reports = [report for report in facts if not report.is_press]
    if not reports:
        raise _nothing_to_read(mailbox, source)

    builder = GameBuilder()
    game_name = _first_game(reports)
    own_reports = []
    other_reports = []
    for report in reports:
        if report.game and report.game.lower() != game_name.lower():
            other_reports.append(report)
        else:
            own_reports.append(report)
    builder.diagnostics += _other_games(other_reports, game_name)

    own_reports.sort(key=_order_of_play)
    unfinished = _unfinished(own_reports)
    for key, copies in groupby(own_reports, _order_of_play):
        # A reply may quote a mail, whole or in part, so the fullest copy is the one to read.
        fullest, *others = sorted(copies, key=lambda report: len(report.entries), reverse=True)
        if fullest.content == "results":
            builder.diagnostics += _conflicts(fullest, others)
        builder.attempt(partial(_play, fullest, builder, key in unfinished))

    known = {_order_of_play(report) for report in reports}
    for report in facts:
        if report.content == "results" and _order_of_play(report) not in known:
            builder.diagnostics.append(_only_in_press(report))
    return builder.finish(id=game_name or None)


def _first_game(reports: Sequence[Report]) -> str:
    """The name of the first game, or an empty one. The judge's banner gives it a capital."""
    names = [report.game for report in reports if report.game]
    spellings = [name for name in names if name.lower() == names[0].lower()]
    return max(spellings, default="")


def _order_of_play(report: Report) -> tuple[Phase, bool]:
    """A sort key. A position comes before the results of the same phase."""
    return report.phase, report.content == "results"


def _unfinished(reports: Sequence[Report]) -> set[tuple[Phase, bool]]:
    """The `_order_of_play` of each report that should have the judge's last lines, and does not.

    People also paste just the orders. So those lines are expected only below the judge's banner,
    or in results if several other results all have them.
    """
    closed = {_order_of_play(report) for report in reports if report.is_closed}
    with_banner = {_order_of_play(report) for report in reports if report.has_banner}
    results = {_order_of_play(report) for report in reports if report.content == "results"}
    if len(results) > 2 and len(results - closed) == 1:
        return (with_banner | results) - closed
    return with_banner - closed


def _nothing_to_read(mailbox: Mailbox, source: Source) -> ReadError:
    """The error for mail that has no results and no position. It says what the mail is instead."""
    remedy = "save the mails with the results, or the judge's reply to 'history' or 'list'"
    if mailbox.summaries:
        message = "a judge's summary has no units and no orders, so it is not a record of the game"
        locate = mailbox.summaries[0]
    elif not mailbox.reports:
        message = "there is no heading such as 'Movement results for Spring of 1901.'"
        return DamagedError(Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, file=source.file))
    elif mailbox.reports[0].is_press:
        message = "this is a player's press, and only the judge's own results move units"
        locate = mailbox.reports[0].locate
    else:
        message = "this is a receipt for orders, which does not say what came of them"
        locate = mailbox.reports[0].locate
    return EmptyError(locate(Diagnostic(codes.MAIL_WITHOUT_RESULTS, message, remedy)))


def _only_in_press(report: Report) -> Diagnostic:
    message = f"these results of {report.phase.in_words} are in a player's press, and are ignored"
    remedy = "if they are real, save the judge's own mail too"
    return report.locate(warning(codes.MAIL_WITHOUT_RESULTS, message, remedy))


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


def _play(report: Report, builder: GameBuilder, is_unfinished: bool) -> None:
    """Add one report to the game. Raises DamagedError if it cannot be read or does not fit."""
    if report.variant != "standard":
        message = f"the game uses the variant {quoted(report.variant)}, which is not built in"
        diagnostic = Diagnostic(codes.UNKNOWN_BOARD, message, "this mail is left out")
        raise DamagedError(report.locate(diagnostic))

    results = Results(report, builder.board)
    if is_unfinished and not (report.content == "position" and _is_opening(report, results)):
        _report_unfinished(report, results, builder)
    if report.content == "position":
        _set_up(report, results, builder)
    elif report.phase.is_movement:
        # These results list every unit, so no earlier mail is needed.
        _set_up(report, results, builder)
        builder.play(results.orders, report.locate, dislodged=results.retreats)
    else:
        builder.advance_to(report.phase, report.locate)
        builder.play(results.orders, report.locate)

    builder.set_retreats(results.retreats)
    if results.centers and report.content == "results":
        # The owners that are listed after a Fall are those of the Winter.
        builder.skip_empty_retreats()
    builder.set_centers(results.centers)
    builder.diagnostics += results.warnings


def _report_unfinished(report: Report, results: Results, builder: GameBuilder) -> None:
    """Warn that a report may be cut short. Raises DamagedError if it lacks units or centres."""
    known = builder.position
    if known and builder.is_next(report.phase):
        lacks_units = report.phase.is_movement and set(results.units) < set(known.units)
        # A centre that has an owner always has one from then on.
        lacks_centers = results.centers and set(known.centers or ()).difference(results.centers)
        if lacks_units or lacks_centers:
            message = f"the report of {report.phase.in_words} is cut short"
            remedy = "this mail is left out; save the whole of it"
            error = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, remedy)
            raise DamagedError(report.locate(error))

    message = f"the report of {report.phase.in_words} lacks the judge's usual last lines"
    remedy = "it is assumed to be whole; if the mail is cut short, save it again"
    builder.diagnostics.append(report.locate(warning(codes.MAY_BE_CUT_SHORT, message, remedy)))


def _is_opening(report: Report, results: Results) -> bool:
    """True if a report has exactly the units with which a game begins."""
    opening = built_in.opening("standard")
    return report.phase == opening.phase and set(results.units) == set(opening.units)


def _set_up(report: Report, results: Results, builder: GameBuilder) -> None:
    """Begin a phase with the units that a report lists."""
    if not results.units:
        message = "no unit is listed below this heading"
        diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, "save the whole mail")
        raise DamagedError(report.locate(diagnostic))
    dislodged = results.retreats if report.content == "position" else {}
    builder.set_up(report.phase, results.units, report.locate, dislodged)
    if _is_opening(report, results):
        # The owners of the centres are known without being listed.
        builder.set_centers(builder.board.home_owners)
