"""The `reports` format: the reports that a game master published, with or without their maps."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, place_in_text, warning
from warroom.diagnostics.errors import DamagedError, UnrecognisedError, WarroomError
from warroom.diplomacy.formats import ascii_map, recognisers
from warroom.diplomacy.formats.position_before import position_before, units_in_report
from warroom.diplomacy.formats.reported_phase import (
    ReportedPhase,
    play_again,
    power_in_heading,
    read_heading,
    read_results,
)
from warroom.diplomacy.formats.settings import (
    SettingLine,
    Settings,
    read_settings,
    setting_lines,
    take_settings,
    with_settings,
)
from warroom.diplomacy.letters.message import Line
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.editions import DEFAULT
from warroom.diplomacy.model.game import EDITS_KEY, Game, Turn
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.reports.results import CENTRES_HEADING, EDITS_HEADING, GAME_OVER
from warroom.diplomacy.words.changes import apply_changes
from warroom.diplomacy.words.sentences import read_lists
from warroom.inputs.source import Source
from warroom.text.words import quoted, series

_END_OF_REPORT = re.compile(r"(?i)Next is \w+ \d+|.{1,40} wins, with \d+")
_BOARD_OF_REPORT = re.compile(r"(?i)On the (?P<board>.{1,60}) board\.")
# The first release also printed the orders that were not played, which say nothing about the game.
_NOT_PLAYED = re.compile(
    r"(?<! is)(?:: (?:illegal: |cannot be read|ambiguous: |replaced by a later))"
)
_HEADING_OF_NO_POWER = "not known whose"
# A mail program may wrap the sentence that names the powers of a draw.
_MOST_LINES_OF_ENDING = 8


@dataclass
class _Report:
    """The text of one report. `depth` is how many times it has been quoted."""

    reported: ReportedPhase
    depth: int
    game: str | None
    board: str = "standard"
    results: list[Line] = field(default_factory=list)
    edits: list[Line] = field(default_factory=list)
    centres: list[Line] = field(default_factory=list)
    is_whole: bool = False


def read(source: Source) -> Game:
    """Read all the reports and maps in a text as one game."""
    settings = list(setting_lines(source.lines))
    reports = list(_find_reports(source, settings))
    if not reports:
        raise UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, "there is no report here"))
    maps, diagnostics = _read_maps(source)
    board = maps[-1].board if maps else _named_board(reports[-1])
    reports = _newest_of_each_phase(reports, diagnostics)
    for report in reports:
        read_results(report.reported, _unwrapped(report.results, board), board)

    builder = _RecordBuilder(reports, maps, board)
    diagnostics += builder.warnings
    if not builder.turns:
        raise DamagedError(*(replace(one, severity="error") for one in diagnostics))

    rules = reports[-1].reported.rules if reports else DEFAULT
    extra = {} if rules == DEFAULT else {"edition": rules}
    game = Game(tuple(builder.turns), _name_of_game(reports), (), extra, tuple(diagnostics))
    ending = read_settings(_result_lines(source.lines, settings), game[-1], source.file).ending
    return with_settings(game, Settings(ending=ending))


def _name_of_game(reports: Sequence[_Report]) -> str | None:
    return next((report.game for report in reversed(reports) if report.game), None)


def _result_lines(lines: Sequence[str], settings: Sequence[SettingLine]) -> list[SettingLine]:
    """List the `Result` lines of final reports and maps. Any other may be a player's proposal."""
    in_legends = set(take_settings(lines)[0])
    found = []
    for line in settings:
        above = " ".join(lines[max(line.row - _MOST_LINES_OF_ENDING, 0) : line.row])
        if line.key == "result" and (line in in_legends or GAME_OVER in above):
            found.append(line)
    return found


def _find_reports(source: Source, settings: Sequence[SettingLine]) -> Iterator[_Report]:
    names = {line.row + 1: line.value for line in settings if line.key == "game"}
    report = None
    section: list[Line] | None = None
    for number, written in enumerate(source.lines, 1):
        line = Line(number, recognisers.unquoted(written))
        if reported := read_heading(line, source.file):
            report = _Report(reported, recognisers.quoting_depth(written), names.get(number - 1))
            section = report.results
            yield report
        elif report is None or section is None or not line.text:
            continue
        elif _END_OF_REPORT.match(line.text):
            report.is_whole = True
            section = None
        elif board := _BOARD_OF_REPORT.fullmatch(line.text):
            report.board = board["board"].lower()
        elif line.text.lower() == CENTRES_HEADING.lower():
            section = report.centres
        elif line.text.lower() == EDITS_HEADING.lower():
            section = report.edits
        elif section is report.edits and not line.text.endswith("."):
            section = report.results
            section.append(line)
        else:
            section.append(line)


def _read_maps(source: Source) -> tuple[list[Position], list[Diagnostic]]:
    """Read the maps, or else any positions in the list style."""
    try:
        if recognisers.is_ascii_map(source):
            game = ascii_map.read(source)
            return list(game), list(game.diagnostics)
        return [position for position, _ in read_lists(source.lines, source.file)], []
    except DamagedError as error:
        return [], list(error.diagnostics)
    except UnrecognisedError:
        return [], []


def _named_board(report: _Report) -> Board:
    if report.board in built_in.NAMES:
        return built_in.board(report.board)
    message = f"the board {quoted(report.board)} is not built in, and the reports have no map"
    remedy = "add any map of this game to the file"
    reported = report.reported
    raise DamagedError(reported.error(codes.UNKNOWN_BOARD, message, remedy, reported.heading))


def _newest_of_each_phase(
    reports: Sequence[_Report], diagnostics: list[Diagnostic]
) -> list[_Report]:
    """Put the reports in order of play. A correction comes later, and is quoted no more deeply."""
    by_phase: dict[Phase, _Report] = {}
    game = _name_of_game(reports)
    for report in sorted(reports, key=lambda report: -report.depth):
        if not report.is_whole:
            diagnostics.append(_warning(report, "this report is cut short, so it is skipped"))
        elif report.game and game and report.game != game:
            message = f"this report is of the game {quoted(report.game)}, so it is skipped"
            diagnostics.append(_warning(report, message))
        else:
            by_phase[report.reported.phase] = report
    return [by_phase[phase] for phase in sorted(by_phase)]


def _unwrapped(lines: Sequence[Line], board: Board) -> list[Line]:
    """Join the lines that a mail program has wrapped. Each result ends in a full stop."""
    joined: list[Line] = []
    is_open = False
    for line in lines:
        if is_open:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
        is_heading = power_in_heading(line.text, board) or line.text.lower() == _HEADING_OF_NO_POWER
        is_open = (is_open or not is_heading) and not line.text.endswith(".")
    return [
        line
        for line in joined
        if not _NOT_PLAYED.search(line.text) and line.text.lower() != _HEADING_OF_NO_POWER
    ]


def _warning(report: _Report, message: str) -> Diagnostic:
    remedy = "add the whole report with its map, or the report before it"
    problem = warning(codes.INCOMPLETE_REPORT, message, remedy)
    return place_in_text(problem, report.reported.file, *report.reported.heading, 0)


class _RecordBuilder:
    """Puts reports and maps together. `turns` is the game, and `warnings` is what is wrong."""

    def __init__(self, reports: Sequence[_Report], maps: Sequence[Position], board: Board) -> None:
        self.warnings: list[Diagnostic] = []
        self._board = board
        self._maps = {position.phase: position for position in maps}
        self._turns = {position.phase: Turn(position) for position in maps}
        self._inferred = self._work_backwards(reports)
        for report in reports:
            self._add(report)
        self.turns = [self._turns[phase] for phase in sorted(self._turns)]

    def _work_backwards(self, reports: Sequence[_Report]) -> dict[Phase, Position]:
        """Find the position before each report that is followed by a known one."""
        inferred: dict[Phase, Position] = {}
        for report in reversed(reports):
            phase = report.reported.phase
            known = self._maps | inferred
            later = [one for one in known if one > phase]
            if phase in known or not later or errors(report.reported.problems):
                continue
            after = known[min(later)]
            centres = " ".join(line.text for line in report.centres)
            before = position_before(report.reported, centres, after)
            try:
                _, result, disagreements = play_again(report.reported, before)
            except WarroomError:
                continue
            if result == after and not disagreements:
                inferred[phase] = before
        return inferred

    def _add(self, report: _Report) -> None:
        reported = report.reported
        if reported.problems:
            self._warn_of(reported.problems)
            return
        edits = [line.text.removesuffix(".") for line in report.edits]
        before = self._position_for(report, edits)
        if before is None:
            self.warnings.append(_warning(report, "the position before this report is unknown"))
            return
        try:
            turn, after, disagreements = play_again(reported, before)
        except WarroomError as error:
            self.warnings.append(_warning(report, error.diagnostics[0].message))
            return
        self._warn_of(disagreements)
        self._turns[reported.phase] = replace(turn, extra={EDITS_KEY: edits} if edits else {})
        if after.phase not in self._maps and not disagreements:
            self._turns[after.phase] = Turn(after)

    def _warn_of(self, problems: Sequence[Diagnostic]) -> None:
        for problem in problems:
            remedy = "the report may have been changed on its way"
            self.warnings.append(
                replace(problem, code=codes.INCOMPLETE_REPORT, help=remedy, severity="warning")
            )

    def _position_for(self, report: _Report, edits: Sequence[str]) -> Position | None:
        """Return the position that a report was played from, if the text determines it."""
        phase = report.reported.phase
        if phase in self._turns:
            return _edited(self._turns[phase].position, edits)
        if phase in self._inferred:
            return self._inferred[phase]

        units = units_in_report(report.reported)
        if self._board.is_built_in:
            opening = _edited(built_in.opening(self._board.name or ""), edits)
            silent = [one for one in opening.units if one.power in report.reported.silent_powers]
            if phase == opening.phase and (
                phase.is_adjustment or {*units, *silent} == {*opening.units}
            ):
                return opening
        if not phase.is_movement or self._maps:
            return None
        message = "there is no map before this report, so the owners of the centres are unknown"
        if silent_powers := report.reported.silent_powers:
            message += f", and the units of {series(map(str.title, silent_powers))} are missing"
        self.warnings.append(_warning(report, message))
        return Position(self._board, phase, units, None)


def _edited(position: Position, edits: Sequence[str]) -> Position:
    """Make a game master's changes, unless the position is from a map that has them already."""
    # A report does not say which changes were made together, as those of a swap must be.
    edited = position
    pending: list[str] = []
    for edit in edits:
        pending.append(edit)
        with suppress(WarroomError):
            edited, _ = apply_changes(edited, "; ".join(pending))
            pending = []
    return position if pending else edited
