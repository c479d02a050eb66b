"""The `ascii-map` format: a text with one or more maps, each of which is one position of a game."""

from dataclasses import replace
from typing import NamedTuple

from warroom.asciimap.parse.found_map import FoundMap
from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.diplomacy.maps.decode_boxes import maps_in
from warroom.diplomacy.maps.to_position import read_map
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.position import Position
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
    found_maps, diagnostics = maps_in(source.file, source.lines)
    if not found_maps:
        remedy = "a map has provinces such as |@1 *2| over | PAR |"
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, "there is no map here", remedy, file=source.file)
        )

    valid_maps = []
    for found_map in found_maps:
        result = read_map(found_map)
        diagnostics += result.diagnostics
        if result.position is not None:
            valid_maps.append(_ValidMap(found_map, result.position, result.doubts))
    if valid_maps:
        return _build_game(valid_maps, diagnostics)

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


def _build_game(maps: list[_ValidMap], diagnostics: list[Diagnostic]) -> Game:
    """Put the maps in order of play, leaving out repeats and the maps of other boards."""
    # Of two maps of one phase, the newer is the one that is quoted less, or else comes later.
    oldest_first = sorted(maps, key=lambda one: (one.position.phase, -one.found_map.depth))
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
