"""Warroom's own JSON: a whole game, or the one position that `show` prints."""

import json
from functools import partial
from typing import Any

import msgspec

from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.diplomacy.formats import ascii_map, turns
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import FIRST
from warroom.diplomacy.model.position import Position
from warroom.inputs.documents import Document, JsonPath
from warroom.inputs.source import Source
from warroom.text.words import quoted

FORMAT_VERSION = 1


class _Record(msgspec.Struct):
    board: str | None = None
    board_map: list[str] | None = None
    id: str | int | None = None
    rules: list[str] | None = None
    phases: list[Any] | None = None
    extra: dict[str, Any] = {}


class _Phase(msgspec.Struct):
    phase: str
    extra: dict[str, Any] = {}


def _board(document: Document, head: _Record) -> Board:
    if head.board_map is None:
        if (name := (head.board or "").lower()) in built_in.NAMES:
            return built_in.board(name)
        message = f"the board {quoted(head.board or '')} is not built in, and has no board_map"
        fault = Diagnostic(codes.UNKNOWN_BOARD, message, "convert the game again from its map")
        raise DamagedError(document.place(fault, ["board"]))
    text = "\n".join(head.board_map)
    try:
        game = ascii_map.read(Source(document.source.file, text))
        faults = errors(game.diagnostics)
    except ReadError as error:
        faults = list(error.diagnostics)
    if faults:
        fault = Diagnostic(faults[0].code, faults[0].message, faults[0].help)
        raise DamagedError(document.place(fault, ["board_map", (faults[0].line or 1) - 1]))
    return game.board


def _read_phase(reader: turns.GameReader, document: Document, value: Any, path: JsonPath) -> None:
    head = document.typed(value, _Phase, path)
    position = reader.position(reader.phase(head.phase, (*path, "phase")), value, path)
    reader.add(position, value, head.extra, path)


def read(document: Document) -> Game:
    document.require_version(FORMAT_VERSION)
    head = document.typed(document.value, _Record)
    reader = turns.GameReader(document, _board(document, head))
    if head.phases is None:
        _read_phase(reader, document, document.value, ())
    for index, value in enumerate(head.phases or ()):
        reader.attempt(partial(_read_phase, reader, document, value, ("phases", index)))
    return reader.game(head.id, head.rules, head.extra)


def _head(board: Board) -> dict[str, Any]:
    head: dict[str, Any] = {"game": "diplomacy", "board": board.name}
    if not board.is_built_in:
        style = "compact" if board.picture.is_all("compact") else "full"
        head["board_map"] = str(
            draw(Position(board, FIRST, (), {}), DrawOptions(style))
        ).splitlines()
    return head


def _state(position: Position) -> dict[str, Any]:
    owned = {power: position.centers_of(power) for power in position.board.powers}
    return {
        "phase": str(position.phase),
        "units": turns.by_power(position.units),
        "dislodged": turns.by_power(position.dislodged),
        "retreats": turns.retreats_by_power(position),
        "centers": None if position.centers is None else {p: c for p, c in owned.items() if c},
    }


def position_dict(position: Position) -> dict[str, Any]:
    return _head(position.board) | _state(position)


def write(game: Game) -> str:
    record = {
        "format_version": FORMAT_VERSION,
        **_head(game.board),
        "id": game.id,
        "rules": game.rules,
        "phases": [
            {**_state(turn.position), **turns.play(turn), "extra": turn.extra}
            for turn in game.turns
        ],
        "extra": game.extra,
    }
    return json.dumps(record) + "\n"
