"""The saved games of the `diplomacy` package, DipNet, Cicero and AI_Diplomacy."""

import json
from functools import partial
from typing import Any

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import ReadError, WarroomError
from warroom.diplomacy.formats import turns
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL
from warroom.inputs.documents import Document, JsonPath
from warroom.text.words import quoted, series

_PHASE_KEYS = ("name", "state", "orders", "results", "messages")


class _Game(msgspec.Struct):
    phases: list[Any]
    id: str | int | None = None
    map: str | None = None
    rules: list[str] | None = None


class _Phase(msgspec.Struct):
    name: str
    state: dict[str, Any]


def _read_phase(reader: turns.GameReader, document: Document, value: Any, path: JsonPath) -> None:
    head = document.typed(value, _Phase, path)
    phase = reader.phase(head.name, (*path, "name"))
    position = reader.position(phase, head.state, (*path, "state"))
    reader.add(position, value, turns.others(value, _PHASE_KEYS), path)


def read(document: Document) -> Game:
    head = document.typed(document.value, _Game)
    name = (head.map or "standard").strip().lower()
    if name not in built_in.NAMES:
        message = f"the game is on the board {quoted(name)}, which is not built in"
        remedy = f"saved games can be read on these boards: {series(built_in.NAMES)}"
        raise ReadError(document.place(Diagnostic(codes.UNKNOWN_BOARD, message, remedy), ["map"]))
    reader = turns.GameReader(document, built_in.board(name))
    for index, value in enumerate(head.phases):
        reader.attempt(partial(_read_phase, reader, document, value, ("phases", index)))
    return reader.game(head.id, head.rules, turns.others(document.value, _Game.__struct_fields__))


def _builds(position: Position, power: str) -> dict[str, Any]:
    """What the power may build, or must disband, in an adjustment phase."""
    units, centers = position.counts(power)
    due = centers - units if centers is not None and position.phase.kind == "Adjustments" else 0
    if due <= 0:
        return {"count": due, "homes": []}
    occupied = {unit.province for unit in position.units}
    homes = [
        c for c in position.board.build_centers(power, position.centers or {}) if c not in occupied
    ]
    return {"count": min(due, len(homes)), "homes": homes}


def _state(position: Position) -> dict[str, Any]:
    board = position.board
    powers = [*board.powers, *[NEUTRAL] * bool(position.units_of(NEUTRAL))]
    standing, dislodged = turns.by_power(position.units), turns.by_power(position.dislodged)
    retreats = turns.retreats_by_power(position)
    centers = {power: position.centers_of(power) for power in board.powers}
    return {
        "name": position.phase,
        "units": {p: standing.get(p, []) + [f"*{u}" for u in dislodged.get(p, [])] for p in powers},
        "retreats": {power: retreats.get(power, {}) for power in powers},
        "centers": centers,
        **({"centers_unknown": True} if position.centers is None else {}),
        "homes": {power: board.home_centers(power) for power in board.powers},
        "builds": {power: _builds(position, power) for power in board.powers},
    }


def write(game: Game) -> str:
    if not game.board.is_built_in:
        message = "a dipnet file only names its board, and this board is not built in"
        remedy = "convert to json or ascii-map, which hold the board itself"
        raise WarroomError(Diagnostic(codes.UNKNOWN_BOARD, message, remedy))
    saved: dict[str, Any] = {"id": game.id, "map": game.board.name}
    if game.rules is not None:
        saved["rules"] = game.rules
    saved["phases"] = [
        {"name": turn.position.phase, "state": _state(turn.position), **turns.play(turn)}
        | turns.others(turn.extra, _PHASE_KEYS)
        for turn in game.turns
    ]
    return json.dumps(saved | turns.others(game.extra, _Game.__struct_fields__)) + "\n"
