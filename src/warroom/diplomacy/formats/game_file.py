"""The `game-file` format: a game's current map, with its settings, above its history.

Only the first position is stored. The others come from playing the history again, and the last of
them must be the one on the map.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, place_in_text
from warroom.diagnostics.errors import DamagedError, UnrecognisedError, WarroomError
from warroom.diplomacy.formats import ascii_map, history, recognisers
from warroom.diplomacy.formats.history import Entry
from warroom.diplomacy.formats.reported_phase import (
    ReportedPhase,
    play_again,
    read_heading,
    read_results,
)
from warroom.diplomacy.formats.settings import (
    Settings,
    misplaced_setting,
    misspelt_settings,
    read_settings,
    setting_lines,
    settings_in_history,
    settings_of_game_file,
    take_settings,
    with_settings,
)
from warroom.diplomacy.letters.message import Line
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.decode_boxes import maps_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.editions import DEFAULT
from warroom.diplomacy.model.game import EDITS_KEY, Game, Turn
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, province_of
from warroom.diplomacy.rules.comparison import discrepancies
from warroom.diplomacy.words.changes import apply_changes
from warroom.diplomacy.words.positions import read_position
from warroom.inputs.source import Source

_MOST_DIFFERENCES = 3


@dataclass
class GameFile:
    """All that a game file, or a map with no history yet, holds.

    `positions` has the position after each of the `entries`. `has_errors` is true of a file whose
    game must not be played on.
    """

    game: Game
    settings: Settings
    entries: list[Entry] = field(default_factory=list)
    positions: list[Position] = field(default_factory=list)

    @property
    def position(self) -> Position:
        """The position that is to be played next."""
        return self.game.turns[-1].position

    @property
    def rules(self) -> str:
        """The name of the edition by which the next phase is played."""
        return self.settings.rules or DEFAULT

    @property
    def has_errors(self) -> bool:
        """True if the file is damaged, or has a setting that cannot be read."""
        return bool(errors(self.game.diagnostics) or self.settings.diagnostics)


def read(source: Source) -> Game:
    """Read a game file as a record. If it is damaged, the phases before the damage are kept."""
    return read_game_file(source).game


def read_game_file(source: Source) -> GameFile:
    """Read a game file, or a text that has one position and may become one."""
    start = history.find_history(source.lines)
    head = source.lines[:start]
    if start is None:
        shown = _read_head(head, source.file)
        settings = _read_settings(head, shown.turns[-1].position, source.file)
        return GameFile(with_settings(shown, settings), settings)

    lines = list(source.lines)
    misplaced = settings_in_history(lines, start)
    for line in misplaced:
        lines[line.row] = ""
    entries = history.read_entries(lines, start, source.file)
    try:
        shown = _read_head(head, source.file)
        board, on_map, diagnostics = shown.board, shown.turns[-1].position, [*shown.diagnostics]
    except (DamagedError, UnrecognisedError) as error:
        board, on_map, diagnostics = _named_board(head, error), None, [*error.diagnostics]

    replay = _Replay(entries, board, source.file)
    diagnostics += replay.problems
    last = replay.positions[-1]
    if on_map is not None and not replay.problems and on_map != last:
        diagnostics += _differences(last, on_map, head, replay, source.file)
    elif not replay.problems and replay.unlisted:
        diagnostics.append(_cut_short(replay.unlisted[0], entries[-1], source.file))

    settings = _read_settings(head, last, source.file)
    settings.diagnostics += [misplaced_setting(line, source.file) for line in misplaced]
    game = Game(tuple(replay.turns), rules=(), diagnostics=tuple(diagnostics))
    return GameFile(with_settings(game, settings), settings, entries, replay.positions)


def _read_settings(head: Sequence[str], position: Position, file: str) -> Settings:
    settings = read_settings(settings_of_game_file(head, position), position, file)
    settings.diagnostics += misspelt_settings(head, file)
    return settings


def _read_head(head: Sequence[str], file: str) -> Game:
    """Read the map, or the position in words, that stands above the history."""
    _, lines = take_settings(head)
    for setting in setting_lines(lines):
        lines[setting.row] = ""
    source = Source(file, "\n".join(lines))
    if not recognisers.is_ascii_map(source) and recognisers.may_be_words(source):
        from warroom.diplomacy.formats import words

        return words.read(source)
    return ascii_map.read(source)


def _named_board(head: Sequence[str], error: WarroomError) -> Board:
    """Return the built-in board that a damaged map names, or else raise the map's error."""
    for line in head:
        key, _, value = line.lower().partition(":")
        if key.strip() == "board" and value.strip() in built_in.NAMES:
            return built_in.board(value.strip())
    raise DamagedError(*error.diagnostics)


class _Replay:
    """Plays a history again, up to its first problem.

    Attributes:
        turns: The game so far. The last turn has no orders.
        positions: The position after each entry.
        last_lines: For each province, the last line that ordered a unit in it or into it.
        unlisted: The units that the last entry should have a line for, and does not.
    """

    def __init__(self, entries: Sequence[Entry], board: Board, file: str) -> None:
        self._file = file
        self._last_entry = entries[-1]
        start, *others = entries
        self.positions = [read_position(start.lines or [start.heading], board, file)]
        self.turns = [Turn(self.positions[0])]
        self.problems: list[Diagnostic] = []
        self.last_lines: dict[str, Line] = {}
        self.unlisted: list[Unit] = []
        for entry in others:
            if entry.is_edit:
                self._edit(entry)
            else:
                self._play(entry)
            if self.problems:
                break
            self.positions.append(self.turns[-1].position)

    def _add_problem(self, code: str, message: str, remedy: str | None, line: Line) -> None:
        self.problems.append(place_in_text(Diagnostic(code, message, remedy), self._file, *line, 0))

    def _edit(self, entry: Entry) -> None:
        turn = self.turns[-1]
        # The changes of one edit are made together, so that two units can swap.
        text = "; ".join(line.text for line in entry.lines)
        try:
            position, changes = apply_changes(turn.position, text)
        except WarroomError as error:
            cause = error.diagnostics[0]
            line = entry.lines[0] if entry.lines else entry.heading
            self._add_problem(codes.HISTORY_DISAGREES, cause.message, cause.help, line)
            return
        edits = [*turn.extra.get(EDITS_KEY, []), *changes]
        self.turns[-1] = Turn(position, extra={EDITS_KEY: edits})

    def _play(self, entry: Entry) -> None:
        before = self.turns[-1]
        phase = before.position.phase
        reported = read_heading(entry.heading, self._file)
        if reported is None or reported.phase != phase:
            message = f"the history above this line leads to {phase.in_words}"
            remedy = "a phase may be missing or repeated, or an order above may have been changed"
            self._add_problem(codes.HISTORY_DISAGREES, message, remedy, entry.heading)
            return

        read_results(reported, entry.lines, before.position.board)
        self.problems += reported.problems
        if self.problems:
            return
        try:
            turn, after, self.problems = play_again(reported, before.position)
        except WarroomError as error:
            cause = error.diagnostics[0]
            self._add_problem(codes.UNREADABLE_HISTORY, cause.message, cause.help, entry.heading)
            return
        if not self.problems:
            self.turns[-1:] = [replace(turn, extra=before.extra), Turn(after)]
            if entry is self._last_entry:
                self.unlisted = _unlisted_units(reported, before.position)
            for one in reported.orders:
                self.last_lines[one.order.unit.province] = one.line
                if one.order.target and not one.order.aided:
                    self.last_lines[province_of(one.order.target)] = one.line


def _unlisted_units(reported: ReportedPhase, before: Position) -> list[Unit]:
    """List the units that needed an order, and for which a phase's results have no line."""
    if before.phase.is_adjustment:
        return []
    listed = {one.order.unit for one in reported.orders}
    silent = (*reported.silent_powers, NEUTRAL)
    units = before.dislodged if before.phase.is_retreat else before.units
    return [unit for unit in units if unit not in listed and unit.power not in silent]


def _cut_short(unit: Unit, entry: Entry, file: str) -> Diagnostic:
    message = f"the last phase has no line for {unit.power.title()}'s {unit}"
    remedy = "the file may be cut short: restore the rest from a copy, or from the phase's report"
    error = Diagnostic(codes.UNREADABLE_HISTORY, message, remedy)
    return place_in_text(error, file, *entry.heading, 0)


def _differences(
    computed: Position, on_map: Position, head: Sequence[str], replay: _Replay, file: str
) -> list[Diagnostic]:
    """Return errors at the lines of the map, and of the history, that disagree."""
    remedy = "restore the line that was changed, and correct the game with 'warroom diplomacy edit'"

    def error(message: str, line: Line) -> Diagnostic:
        message = f"the history and the map disagree: {message}"
        return place_in_text(Diagnostic(codes.HISTORY_DISAGREES, message, remedy), file, *line, 0)

    if computed.phase != on_map.phase:
        message = f"the history leads to {computed.phase.in_words}"
        if computed.phase < on_map.phase:
            message += ", so it may be cut short"
        return [error(message, _line_of_phase(head))]

    found = []
    box_lines = _lines_of_boxes(head, file)
    for description, province, unit in list(discrepancies(computed, on_map))[:_MOST_DIFFERENCES]:
        line = box_lines.get(province) or _line_of_phase(head)
        found.append(error(f"on the map, {description}", line))
        if unit and unit not in on_map.units and province in replay.last_lines:
            message = f"this order leaves {unit}, which the map lacks"
            found.append(error(message, replay.last_lines[province]))
    return found or [error("one of them leaves something unknown", _line_of_phase(head))]


def _line_of_phase(head: Sequence[str]) -> Line:
    for number, text in enumerate(head, 1):
        if text.lower().lstrip().startswith("phase"):
            return Line(number, text)
    return Line(1, "")


def _lines_of_boxes(head: Sequence[str], file: str) -> dict[str, Line]:
    """The line that has the symbols of each province."""
    lines = {}
    found_maps, _ = maps_in(file, take_settings(head)[1])
    for found_map in found_maps:
        for found in found_map.boxes:
            row, _ = found.box.inside
            number = found_map.text_grid.line_numbers[row]
            lines[found.name.upper()] = Line(number, head[number - 1])
    return lines
