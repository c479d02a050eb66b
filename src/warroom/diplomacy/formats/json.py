"""Warroom's own JSON: a whole game, or the one position that `show` prints."""

import json
from functools import partial
from typing import Any

import msgspec

from warroom.core.diagnostics import Diagnostic, errors
from warroom.core.documents import Document, Path
from warroom.core.errors import DamagedError, ReadError
from warroom.core.sources import Source
from warroom.core.words import quoted
from warroom.diplomacy import boards
from warroom.diplomacy.board import Board
from warroom.diplomacy.formats import ascii_map, turns
from warroom.diplomacy.game import Game
from warroom.diplomacy.phase import FIRST
from warroom.diplomacy.position import Position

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


def recognise(document: Document) -> bool:
    value = document.value
    is_ours = isinstance(value, dict) and value.get("game") == "diplomacy"
    return is_ours and ("format_version" in value or "phase" in value)


def _board(document: Document, head: _Record) -> Board:
    if head.board_map is None:
        if (name := (head.board or "").lower()) in boards.NAMES:
            return boards.built_in(name)
        message = f"the board {quoted(head.board or '')} is not built in, and has no board_map"
        fault = Diagnostic("DIP014", message, "convert the game again from its map")
        raise DamagedError(document.place(fault, ["board"]))
    text = "\n".join(head.board_map).encode("utf-8", "replace")
    try:
        game = ascii_map.read(Source(document.source.file, text))
        faults = errors(game.diagnostics)
    except ReadError as error:
        faults = list(error.diagnostics)
    if faults:
        fault = Diagnostic(faults[0].code, faults[0].message, faults[0].help)
        raise DamagedError(document.place(fault, ["board_map", (faults[0].line or 1) - 1]))
    return game.board


def _read_phase(reader: turns.GameReader, document: Document, value: Any, path: Path) -> None:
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
    if not board._is_built_in:
        style = "compact" if board._picture.is_all("compact") else "full"
        head["board_map"] = Position(board, FIRST, (), {}).draw(style).splitlines()
    return head


def _state(position: Position) -> dict[str, Any]:
    owned = {power: position._centers_of(power) for power in position.board.powers}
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
