"""The `ascii-map` format: a text with one or more maps, each of which is one position of a game."""

from dataclasses import replace
from typing import NamedTuple

from warroom.asciimap.parse.found_map import FoundMap
from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.diplomacy.formats.settings import settings_of_map, take_settings, with_settings
from warroom.diplomacy.maps.decode_boxes import maps_in
from warroom.diplomacy.maps.legend_reading import read_legend
from warroom.diplomacy.maps.to_position import read_map
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.inputs.html_text import without_html
from warroom.inputs.source import Source


class _ValidMap(NamedTuple):
    """A map that gave a position, with the warnings that this position is unlikely."""

    found_map: FoundMap
    position: Position
    doubts: list[Diagnostic]


def read(source: Source) -> Game:
    """Read all the maps in a text as one game. A damaged map is reported and left out.

    Raises UnrecognisedError if there is no map, and DamagedError if none gives a position.
    """
    source = without_html(source)
    _, lines = take_settings(source.lines)
    found_maps, diagnostics = maps_in(source.file, lines)
    if not found_maps:
        remedy = "a map has provinces such as |@1 *2| over | PAR |"
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, "there is no map here", remedy, file=source.file)
        )

    valid_maps = []
    damaged_maps = []
    for found_map in found_maps:
        result = read_map(found_map)
        diagnostics += result.diagnostics
        if result.position is not None:
            valid_maps.append(_ValidMap(found_map, result.position, result.doubts))
        elif errors(result.diagnostics):
            damaged_maps.append(found_map)
    if valid_maps:
        diagnostics += _newer_damage(damaged_maps, valid_maps)
        game = _build_game(valid_maps, diagnostics)
        return with_settings(game, settings_of_map(source.lines, game[-1], source.file))

    if not errors(diagnostics):
        # Part of a map is only a warning beside a whole one, but here there is nothing else.
        diagnostics[-1] = replace(diagnostics[-1], severity="error")
    raise DamagedError(*diagnostics)


def write(game: Game) -> str:
    """Write the full map of every position of a game."""
    return "\n\n".join(str(draw(position, DrawOptions())) for position in game) + "\n"


def _conflict(found_map: FoundMap, message: str) -> Diagnostic:
    remedy = "to read one map alone, put it in a file by itself"
    diagnostic = warning(codes.CONFLICTING_MAPS, message, remedy)
    return found_map.text_grid.place(diagnostic, found_map.start)


def _newer_damage(damaged_maps: list[FoundMap], valid_maps: list[_ValidMap]) -> list[Diagnostic]:
    """A warning if a damaged map is newer than all the others, which may then be out of date."""
    newest = max(_recency(one.position.phase, one.found_map) for one in valid_maps)
    newest_phase, _, _ = newest
    for found_map in damaged_maps:
        phase = read_legend(found_map).phase
        if phase is None and found_map.depth >= min(one.found_map.depth for one in valid_maps):
            # This may be only a box or two that explain the notation.
            continue
        if _recency(phase or newest_phase, found_map) > newest:
            message = "the newest map is damaged, so the last position is from an older one"
            remedy = "correct this map, or choose the older one with --at"
            diagnostic = warning(codes.NEWEST_MAP_DAMAGED, message, remedy)
            return [found_map.text_grid.place(diagnostic, found_map.start)]
    return []


def _recency(phase: Phase, found_map: FoundMap) -> tuple[Phase, int, int]:
    """Of two maps of one phase, the newer is the one that is quoted less, or else comes later."""
    return phase, -found_map.depth, found_map.first_row


def _build_game(maps: list[_ValidMap], diagnostics: list[Diagnostic]) -> Game:
    """Put the maps in order of play, leaving out repeats and the maps of other boards."""
    oldest_first = sorted(maps, key=lambda one: _recency(one.position.phase, one.found_map))
    # A letter may explain the notation with a box or two, so the game is on the largest board.
    # Of boards of the same size, it is on the newest.
    boards = [one.position.board for one in reversed(oldest_first)]
    board = max(boards, key=lambda board: len(board.provinces))

    turns = []
    doubts = []
    conflicts = []
    previous: Position | None = None
    for found_map, position, own_doubts in oldest_first:
        if position.board != board:
            message = "this map shows a different board from the others, so it is skipped"
            conflicts.append(_conflict(found_map, message))
            continue
        if position == previous:
            continue
        if previous is not None and previous.phase == position.phase:
            message = f"another map shows {position.phase} differently; this is taken as the newer"
            conflicts.append(_conflict(found_map, message))
        turns.append(Turn(position))
        doubts += own_doubts
        previous = position

    by_line = sorted(diagnostics + conflicts, key=lambda diagnostic: diagnostic.line or 0)
    return Game(tuple(turns), diagnostics=tuple(by_line), doubts=tuple(doubts))
