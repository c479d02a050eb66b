"""World maps in a text. Each map is one position of the game."""

from typing import NamedTuple

from warroom.asciimap.parse.found_map import FoundMap
from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import warning
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.globalwar.maps.decode_boxes import find_world_maps
from warroom.globalwar.maps.to_position import read_position
from warroom.globalwar.model.position import Position
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.html_text import without_html
from warroom.inputs.source import Source


class _ValidMap(NamedTuple):
    """A position, and the map that it was read from."""

    position: Position
    found_map: FoundMap


def _oldest_first(valid_map: _ValidMap) -> tuple[bool, int, int]:
    """A sort key: by campaign, with unknown campaigns last, and then the most quoted first."""
    turn = valid_map.position.turn
    return turn is None, turn or 0, -valid_map.found_map.depth


def read(source: Source) -> Game:
    """Read every map in a text. Raises DamagedError if none of them is valid."""
    source = without_html(source)
    found_maps, diagnostics = find_world_maps(source.file, source.lines)
    if not found_maps:
        raise UnrecognisedError

    valid_maps = []
    for found_map in found_maps:
        position, problems = read_position(found_map)
        diagnostics += problems
        if position:
            valid_maps.append(_ValidMap(position, found_map))
    if not valid_maps:
        raise DamagedError(*diagnostics)

    # The sort is stable, so of two maps that tie, the one further down the text is the newer.
    valid_maps.sort(key=_oldest_first)
    board = valid_maps[-1].position.board
    positions: list[Position] = []
    for position, found_map in valid_maps:
        if position.board != board:
            message = "this map shows a different board from the newest map, and is skipped"
            diagnostic = warning(codes.CONFLICTING_MAPS, message)
            diagnostics.append(found_map.text_grid.place(diagnostic, found_map.start))
        elif not positions or position != positions[-1]:
            positions.append(position)
    return Game(board, maps=tuple(positions), read_diagnostics=tuple(diagnostics))


def write(game: Game) -> str:
    """The full map of every position, separated by empty lines."""
    from warroom.globalwar.maps.writing import draw

    return "\n\n".join(str(draw(position, DrawOptions())) for position in game) + "\n"
