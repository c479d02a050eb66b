"""World maps in a text: each picture is one position of the record."""

import re

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import warning
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.globalwar.game import Game
from warroom.globalwar.maps.reading import read_map
from warroom.globalwar.maps.transcript import maps_in
from warroom.globalwar.position import Position
from warroom.inputs.source import Source

_SYMBOLS = re.compile(r"[1-6?]=\s{0,2}[0-9?]")
_CLUES = re.compile(r"(?i)key:\s+global\swar|(?:ALASK|KAMCH|MADAG|NGUIN|VENEZ|WAFRI|AFGHA|WESUS)\b")


def recognise(source: Source) -> bool:
    return bool(_SYMBOLS.search(source.text) and _CLUES.search(source.text))


def read(source: Source) -> Game:
    found_maps, diagnostics = maps_in(source.file, source.lines)
    if not found_maps:
        raise UnrecognisedError
    sound = []
    for found_map in found_maps:
        position, faults = read_map(found_map)
        diagnostics += faults
        if position:
            sound.append((position, found_map))
    if not sound:
        raise DamagedError(*diagnostics)
    # Of two maps of one campaign, the one that is quoted less, or else stands lower, is the newer.
    sound.sort(key=lambda pair: (pair[0].turn is None, pair[0].turn or 0, -pair[1].depth))
    board = sound[-1][0]._board
    positions: list[Position] = []
    for position, found_map in sound:
        if position._board != board:
            message = "this map is of another board than the newest, and is passed over"
            diagnostics.append(
                found_map.text_grid.place(warning(codes.CONFLICTING_MAPS, message), found_map.start)
            )
        elif positions[-1:] != [position]:
            positions.append(position)
    return Game(board, _maps=tuple(positions), _faults=tuple(diagnostics))


def write(game: Game) -> str:
    return "\n\n".join(map(str, game)) + "\n"
