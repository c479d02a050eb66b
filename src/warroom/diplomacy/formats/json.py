"""Warroom's own JSON: a whole game, or the one position that `show` prints.

`record.schema.json` describes the format. The code for maps is slow to import, so it is imported
only for a game that has a board of its own.
"""

import json
from typing import Any

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.diplomacy.formats.json_turns import TurnReader
from warroom.diplomacy.formats.json_writing import activity_dict, retreats_by_power, units_by_power
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.phase import FIRST
from warroom.diplomacy.model.position import Position
from warroom.inputs.documents import Document, JsonPath
from warroom.inputs.source import Source
from warroom.text.words import quoted

FORMAT_VERSION = 1


class _SavedGame(msgspec.Struct):
    """The top of the document. A single position has no `phases`, and its own keys are here."""

    board: str | None = None
    board_map: list[str] | None = None
    id: str | int | None = None
    rules: list[str] | None = None
    phases: list[Any] | None = None
    extra: dict[str, Any] = {}


class _SavedTurn(msgspec.Struct):
    """The keys of a turn that TurnReader does not read by itself."""

    phase: str
    extra: dict[str, Any] = {}


def read(document: Document) -> Game:
    """Read a game or a single position. A turn that cannot be read is reported and skipped."""
    document.require_version(FORMAT_VERSION)
    saved = document.typed(document.value, _SavedGame)
    map_warnings: list[Diagnostic] = []
    if saved.board_map is None:
        board = _built_in_board(document, saved.board or "")
    else:
        board, map_warnings = _read_board_map(document, saved.board_map)

    reader = TurnReader(document, board)
    for problem in map_warnings:
        reader.log.report(*_in_board_map(problem))
    if saved.phases is None:
        position = dict(document.value)
        # `adjudicate` and `play` add a list of results, which belong to the phase before.
        if isinstance(position.get("results"), list):
            del position["results"]
        _read_turn(reader, position, ())
    else:
        for index, value in enumerate(saved.phases):
            reader.log.attempt(_read_turn, reader, value, ("phases", index))
    return reader.finish(saved.id, saved.rules, saved.extra)


def _read_turn(reader: TurnReader, value: Any, path: JsonPath) -> None:
    saved = reader.document.typed(value, _SavedTurn, path)
    phase = reader.read_phase(saved.phase, (*path, "phase"))
    position = reader.read_position(phase, value, path)
    reader.add_turn(position, value, saved.extra, path)


def _built_in_board(document: Document, name: str) -> Board:
    if name.lower() in built_in.NAMES:
        return built_in.board(name.lower())
    message = f"the board {quoted(name)} is not built in, and the game has no board_map"
    diagnostic = Diagnostic(codes.UNKNOWN_BOARD, message, "convert the game again from its map")
    raise DamagedError(document.place(diagnostic, ["board"]))


def _read_board_map(document: Document, lines: list[str]) -> tuple[Board, list[Diagnostic]]:
    """The board that these lines of a map show, and a warning if it differs from its checksum.

    Raises DamagedError for the map's first error.
    """
    from warroom.diplomacy.formats import ascii_map

    try:
        game = ascii_map.read(Source(document.source.file, "\n".join(lines)))
    except ReadError as error:
        raise _board_map_error(document, error.diagnostics[0]) from None
    map_errors = errors(game.diagnostics)
    if map_errors:
        raise _board_map_error(document, map_errors[0])
    return game.board, [one for one in game.diagnostics if one.code == codes.CHECKSUM_DIFFERS]


def _in_board_map(in_map: Diagnostic) -> tuple[Diagnostic, JsonPath]:
    """Move a diagnostic from a line of the map to that item of `board_map`."""
    diagnostic = Diagnostic(in_map.code, in_map.message, in_map.help, severity=in_map.severity)
    return diagnostic, ["board_map", (in_map.line or 1) - 1]


def _board_map_error(document: Document, in_map: Diagnostic) -> DamagedError:
    return DamagedError(document.place(*_in_board_map(in_map)))


def write(game: Game) -> str:
    """A whole game as one line of JSON."""
    saved = {
        "format_version": FORMAT_VERSION,
        **_board_dict(game.board),
        "id": game.id,
        "rules": game.rules,
        "phases": [_turn_dict(turn) for turn in game.turns],
        "extra": game.extra,
    }
    return json.dumps(saved) + "\n"


def position_dict(position: Position) -> dict[str, Any]:
    """One position with its board, as `show --format json` prints it."""
    return _board_dict(position.board) | _state_dict(position)


def _board_dict(board: Board) -> dict[str, Any]:
    keys: dict[str, Any] = {"game": "diplomacy", "board": board.name}
    if not board.is_built_in:
        keys["board_map"] = _empty_map(board)
    return keys


def _empty_map(board: Board) -> list[str]:
    """The lines of a board's map, with no units and no owners."""
    from warroom.canvas.options import DrawOptions
    from warroom.diplomacy.maps.writing import draw

    style = "compact" if board.picture.is_all("compact") else "full"
    empty = Position(board, FIRST, units=(), centers={})
    return str(draw(empty, DrawOptions(style))).splitlines()


def _turn_dict(turn: Turn) -> dict[str, Any]:
    return {**_state_dict(turn.position), **activity_dict(turn), "extra": turn.extra}


def _state_dict(position: Position) -> dict[str, Any]:
    return {
        "phase": str(position.phase),
        "units": units_by_power(position.units),
        "dislodged": units_by_power(position.dislodged),
        "retreats": retreats_by_power(position),
        "centers": _centers_by_power(position),
    }


def _centers_by_power(position: Position) -> dict[str, list[str]] | None:
    """The centres of each power that owns any, or None if the owners are unknown."""
    if position.centers is None:
        return None
    by_power = {power: position.centers_of(power) for power in position.board.powers}
    return {power: centers for power, centers in by_power.items() if centers}
