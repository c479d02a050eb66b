"""Maps in a text: each picture is one position of the record."""

import re
from dataclasses import replace

from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.diplomacy.maps.decode_boxes import maps_in
from warroom.diplomacy.maps.notation import GRAMMAR
from warroom.diplomacy.maps.to_position import Reading, read_map
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.position import Position
from warroom.inputs.source import Source

_CLUE = re.compile(
    "|".join([GRAMMAR.full.pattern, GRAMMAR.compact.pattern, GRAMMAR.word.pattern, "o~~~~~o"])
    + r"|(?i:powers *:)"
)


def recognise(source: Source) -> bool:
    return any(map(_CLUE.search, filter(None, source.lines)))


def _game(sound: list[tuple[Position, Reading]], diagnostics: list[Diagnostic]) -> Game:
    # Of two maps of one phase, the one that is quoted less, or else stands lower, is the newer.
    sound.sort(key=lambda pair: (pair[0].phase, -pair[1].found_map.depth))
    # A letter may explain the notation with a box or two: the game is on the largest board.
    boards = [position.board for position, _ in reversed(sound)]
    board = max(boards, key=lambda board: len(board.provinces))
    positions: list[Position] = []
    doubts: list[Diagnostic] = []
    for position, reading in sound:
        message = None
        if position.board != board:
            message = "this map is of another board than the rest, and is passed over"
        elif positions[-1:] != [position]:
            if positions and positions[-1].phase == position.phase:
                message = (
                    f"another map shows {position.phase} otherwise; this is taken as the newer"
                )
            positions.append(position)
            doubts += reading.doubts
        if message:
            fault = warning(
                codes.CONFLICTING_MAPS, message, "to read one map alone, put it in a file by itself"
            )
            diagnostics.append(reading.found_map.text_grid.place(fault, reading.found_map.start))
    diagnostics.sort(key=lambda fault: fault.line or 0)
    return Game(tuple(map(Turn, positions)), diagnostics=tuple(diagnostics), doubts=tuple(doubts))


def read(source: Source) -> Game:
    found_maps, diagnostics = maps_in(source.file, source.lines)
    if not found_maps:
        remedy = "a map has provinces such as |@1 *2| over | PAR |"
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, "there is no map here", remedy, file=source.file)
        )
    readings = [read_map(found_map) for found_map in found_maps]
    diagnostics += [fault for reading in readings for fault in reading.diagnostics]
    if sound := [(reading.position, reading) for reading in readings if reading.position]:
        return _game(sound, diagnostics)
    if not errors(diagnostics):
        # There are only parts of maps, and with nothing else to read that is an error.
        diagnostics[-1] = replace(diagnostics[-1], severity="error")
    raise DamagedError(*diagnostics)


def write(game: Game) -> str:
    return "\n\n".join(str(draw(position, DrawOptions())) for position in game) + "\n"
