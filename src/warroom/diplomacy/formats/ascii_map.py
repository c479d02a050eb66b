"""Maps in a text: each picture is one position of the record."""

import re
from dataclasses import replace

from warroom.core.diagnostics import Diagnostic, errors, warning
from warroom.core.errors import DamagedError, UnrecognisedError
from warroom.core.sources import Source
from warroom.diplomacy.game import Game, Turn
from warroom.diplomacy.maps.notation import GRAMMAR
from warroom.diplomacy.maps.reading import Reading, read_sheet
from warroom.diplomacy.maps.transcript import sheets_in
from warroom.diplomacy.position import Position

_CLUE = re.compile(
    "|".join([GRAMMAR.full.pattern, GRAMMAR.compact.pattern, GRAMMAR.word.pattern, "o~~~~~o"])
    + r"|(?i:powers *:)"
)


def recognise(source: Source) -> bool:
    return any(map(_CLUE.search, filter(None, source.lines)))


def _game(sound: list[tuple[Position, Reading]], diagnostics: list[Diagnostic]) -> Game:
    # Of two maps of one phase, the one that is quoted less, or else stands lower, is the newer.
    sound.sort(key=lambda pair: (pair[0].phase, -pair[1].sheet.depth))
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
            fault = warning("MAP015", message, "to read one map alone, put it in a file by itself")
            diagnostics.append(reading.sheet.page.place(fault, reading.sheet.start))
    diagnostics.sort(key=lambda fault: fault.line or 0)
    return Game(tuple(map(Turn, positions)), diagnostics=tuple(diagnostics), _doubts=tuple(doubts))


def read(source: Source) -> Game:
    sheets, diagnostics = sheets_in(source.file, source.lines)
    if not sheets:
        remedy = "a map has provinces such as |@1 *2| over | PAR |"
        raise UnrecognisedError(
            Diagnostic("WR002", "there is no map here", remedy, file=source.file)
        )
    readings = [read_sheet(sheet) for sheet in sheets]
    diagnostics += [fault for reading in readings for fault in reading.diagnostics]
    if sound := [(reading.position, reading) for reading in readings if reading.position]:
        return _game(sound, diagnostics)
    if not errors(diagnostics):
        # There are only parts of maps, and with nothing else to read that is an error.
        diagnostics[-1] = replace(diagnostics[-1], severity="error")
    raise DamagedError(*diagnostics)


def write(game: Game) -> str:
    return "\n\n".join(map(str, game)) + "\n"
