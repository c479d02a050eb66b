"""The `words` format: positions that someone typed in words, or that are in the `list` style."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from warroom.asciimap.parse.text_grid import quote_depth
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, EmptyError, UnrecognisedError, WarroomError
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.validity import find_unlikely
from warroom.diplomacy.words.lines import Line, LineKind
from warroom.diplomacy.words.positions import read_pieces
from warroom.diplomacy.words.scanner import Spot
from warroom.diplomacy.words.sentences import read_lists
from warroom.inputs.documents import holds_json
from warroom.inputs.source import Source
from warroom.text.words import quoted, suggestion

_BOARD_LINE = r"(?i)\W*(?:board|variant|map)\W*:\W*(\w.*?)\W*"
# This may end as the heading of the list style does.
_PHASE_LINE = r"(?i)\W*(?:(?:phase|season|turn)\W*:\W*)?(\w.*?)(?:,? on the (.+) board)?\W*"
_SEASON_AND_YEAR = (
    r"(?i)\b(?:(?:spring|fall|autumn|winter|summer),? +(?:of +)?\d+(?: +(?:retreats?|builds?))?"
    r"|[SFW]\d{4}[MRA]?)\b"
)
# A short line that announces orders, such as `My builds:` or `Subject: Fall 1903 orders`.
_ORDERS_HEADING = (
    r"(?i)\W*(?:\w+\W+){0,6}(?:orders|builds?|removals?|disbands?)(?:\W+\w+){0,5}[\s:]*"
)
_MARKDOWN_HEADING = r"[\s>]*#+(?= [^,;]*$)"
# Telling prose from a position is slow, and nobody types this much.
_LONGEST_TEXT = 100_000


class _Found(NamedTuple):
    position: Position
    spot: Spot


def read(source: Source) -> Game:
    """Read every position in a text. Raises UnrecognisedError if it has none, or has orders."""
    if holds_json(source.cleaned() or source):
        raise _no_position(source)
    warnings: list[Diagnostic] = []
    found = [_Found(*one) for one in read_lists(source.lines, source.file)]
    if not found and len(source.text) <= _LONGEST_TEXT:
        reader = _TypedReader(source)
        found, warnings = reader.read(), reader.warnings
    if not found:
        raise _no_position(source)
    return _build_game(found, warnings, source.file)


def _no_position(source: Source) -> UnrecognisedError:
    message = "there is no position in words here"
    return UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=source.file))


def _build_game(found: list[_Found], warnings: list[Diagnostic], file: str) -> Game:
    """Put positions in order of play. Of two in one phase, the less quoted or later is newer."""
    found = sorted(found, key=lambda one: (one.position.phase, -quote_depth(one.spot.text)))
    remedy = "to read one alone, put it in a file by itself"
    turns: list[Turn] = []
    doubts = []
    for position, spot in found:
        previous = turns[-1].position if turns else None
        if position == previous:
            continue
        if previous and previous.board != position.board:
            message = "this position is on a different board from the others"
            raise DamagedError(
                spot.locate(Diagnostic(codes.DIFFERENT_BOARDS, message, remedy), file)
            )
        if previous and previous.phase == position.phase:
            message = f"{position.phase} is also given differently; this is taken as the newer"
            warnings.append(spot.locate(warning(codes.CONFLICTING_MAPS, message, remedy), file))
        turns.append(Turn(position))
        doubts += [spot.locate(problem.diagnostic, file) for problem in find_unlikely(position)]
    return Game(tuple(turns), diagnostics=tuple(warnings), doubts=tuple(doubts))


def _phase_of(text: str) -> Phase | None:
    """The phase that a line gives, if it has nothing else."""
    if match := re.fullmatch(_PHASE_LINE, text[:100]):
        with suppress(WarroomError):
            return Phase(re.sub(r"[:*]", " ", match[1]))
    return None


def _board_of(text: str) -> str | None:
    """The name of the board that a line gives, spelled as the built-in ones are."""
    name = None
    if match := re.fullmatch(_BOARD_LINE, text[:100]):
        name = match[1]
    elif _phase_of(text) and (match := re.fullmatch(_PHASE_LINE, text[:100])):
        name = match[2]
    return re.sub(r"[\s-]+", "_", name.lower()) if name else None


class _TypedReader:
    """Finds typed positions among other text."""

    def __init__(self, source: Source) -> None:
        self._file = source.file
        self._spots = [Spot(number, text, 0) for number, text in enumerate(source.lines, 1)]
        # The name of a board, for each line that gives one.
        self._board_lines = {spot: name for spot in self._spots if (name := _board_of(spot.text))}
        first = next(iter(self._board_lines.values()), None)
        self._board = built_in.board(first if first in built_in.NAMES else "standard")
        self.warnings: list[Diagnostic] = []

    def read(self) -> list[_Found]:
        found = []
        for heading, lines in self._sections():
            kinds = {line.kind for line in lines}
            if LineKind.PIECES in kinds or (heading and LineKind.STRAY_PIECES in kinds):
                body = _body(lines)
                self._refuse_orders(body, lines)
                self._require_built_in_board()
                found.append(self._read_position(heading, body, lines))
        return found

    def _require_built_in_board(self) -> None:
        for spot, name in self._board_lines.items():
            if name not in built_in.NAMES:
                message = f"the board {quoted(name)} is not built in, so words cannot describe it"
                problem = Diagnostic(codes.UNKNOWN_BOARD, message, suggestion(name, built_in.NAMES))
                raise DamagedError(spot.locate(problem, self._file))
            if name != self._board.name:
                problem = Diagnostic(codes.DIFFERENT_BOARDS, "a second board is named", "keep one")
                raise DamagedError(spot.locate(problem, self._file))

    def _sections(self) -> Iterator[tuple[Spot | None, list[Line]]]:
        """Yield each phase's line and the lines below it. A lone phase may be anywhere."""
        sections: list[tuple[Spot | None, list[Line]]] = [(None, [])]
        for spot in self._spots:
            if _phase_of(spot.text):
                sections.append((spot, []))
            elif both := self._phase_and_pieces(spot):
                sections.append(both)
            elif spot.text.strip() and spot not in self._board_lines:
                line = _line(spot, self._board)
                if line.kind != LineKind.BLANK:
                    sections[-1][1].append(line)
        if len(sections) == 2:
            (_, above), (heading, below) = sections
            yield heading, above + below
        else:
            yield from sections

    def _phase_and_pieces(self, spot: Spot) -> tuple[Spot, list[Line]] | None:
        """Split a line such as `Fall 1903. England: F Nth`."""
        opening = re.match(r"[^.:;]{1,40}[.:;]", spot.text)
        if opening and _phase_of(opening[0]):
            line = Line(spot.line, " " * opening.end() + spot.text[opening.end() :], self._board)
            if line.kind == LineKind.PIECES:
                return spot._replace(text=opening[0]), [line]
        return None

    def _refuse_orders(self, body: list[Line], lines: list[Line]) -> None:
        """A letter's lines look much like a position's. Only a position has centres."""
        has_centers = any(re.search(r"(?i)\b(?:cent(?:re|er)s?|owns)\b", one.text) for one in body)
        for line in body if has_centers else lines:
            is_heading = _is_outside(line, body) and re.fullmatch(_ORDERS_HEADING, line.text[:100])
            if is_heading or (line.kind != LineKind.PROSE and line.has_order()):
                message = "there is no map or saved game in this text, which seems to give orders"
                remedy = "a position in words has only units and centres, as in 'England: F Nth'"
                problem = Diagnostic(codes.UNRECOGNISED_FILE, message, remedy)
                raise EmptyError(Spot(line.number, line.text, 0).locate(problem, self._file))

    def _read_position(self, heading: Spot | None, body: list[Line], lines: list[Line]) -> _Found:
        spot = heading or Spot(body[0].number, body[0].text, 0)
        phase = _phase_of(spot.text) or self._assume_phase(spot, body, lines)
        numbered = [(line.number, line.text) for line in body]
        try:
            position = read_pieces(numbered, self._board, phase, self._file)
        except DamagedError as error:
            raise DamagedError(*map(self._with_board_hint, error.diagnostics)) from None

        for line in lines:
            is_below = line.number > body[-1].number
            is_doubtful = line.kind in (LineKind.DOUBTFUL, LineKind.NAMES) and (
                is_below or line.names_a_unit
            )
            if is_doubtful and _is_outside(line, body):
                message = "this line is not read as part of the position"
                remedy = "if it is part, write it like 'England: F Nth; centres Lon'"
                self._warn(
                    codes.SKIPPED_LEGEND_LINE, message, remedy, Spot(line.number, line.text, 0)
                )
        return _Found(position, spot)

    def _assume_phase(self, spot: Spot, body: list[Line], lines: list[Line]) -> Phase:
        """The phase that a title mentions, or else the first Spring."""
        phase = Phase(self._board.variant_rules.first_phase)
        if any("dislodged" in line.text.lower() for line in body):
            phase = Phase(f"Spring {phase.year} Retreats")
        for line in lines:
            mention = re.search(_SEASON_AND_YEAR, line.text)
            if mention and (mentioned := _phase_of(mention[0])):
                phase, spot = mentioned, Spot(line.number, line.text, mention.start())
        message = f"no line gives just the phase, so it is taken to be {phase.in_words}"
        self._warn(codes.MAP_ASSUMPTION, message, "add a line such as 'Fall 1903'", spot)
        return phase

    def _warn(self, code: str, message: str, remedy: str, spot: Spot) -> None:
        self.warnings.append(spot.locate(warning(code, message, remedy), self._file))

    def _with_board_hint(self, problem: Diagnostic) -> Diagnostic:
        is_guess = problem.help and problem.help.endswith("?")
        if self._board_lines or problem.code != codes.UNKNOWN_POWER or is_guess:
            return problem
        return replace(problem, help=f"{problem.help}; or add a line such as 'Board: modern'")


def _line(spot: Spot, board: Board) -> Line:
    """A `#` begins a comment, except in a heading such as `## England`."""
    if marks := re.match(_MARKDOWN_HEADING, spot.text):
        line = Line(spot.line, " " * marks.end() + spot.text[marks.end() :], board)
        if line.kind == LineKind.HEADING:
            return line
    return Line(spot.line, spot.text, board)


def _is_outside(line: Line, body: Sequence[Line]) -> bool:
    return not body[0].number <= line.number <= body[-1].number


def _body(lines: Sequence[Line]) -> list[Line]:
    """The lines from the first of a position to the last. All that are between must be read."""
    kinds = (LineKind.PIECES, LineKind.STRAY_PIECES, LineKind.HEADING)
    indexes = [index for index, line in enumerate(lines) if line.kind in kinds]
    end = indexes[-1] + 1
    while end < len(lines) and (
        lines[end].kind == LineKind.NAMES or lines[end - 1].text.rstrip().endswith((",", ":"))
    ):
        end += 1
    return list(lines[indexes[0] : end])
