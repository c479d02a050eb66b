"""The saved games of the `diplomacy` package, DipNet, Cicero and AI_Diplomacy."""

import json
from typing import Any

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import ReadError, WarroomError
from warroom.diplomacy.formats.json_turns import TurnReader, WellFormedTurn, extra_keys
from warroom.diplomacy.formats.json_writing import activity_dict, retreats_by_power, units_by_power
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL
from warroom.inputs.documents import Document, JsonPath
from warroom.text.words import quoted, series

# Any other keys belong to another program, and are kept as they are.
_GAME_KEYS = ("phases", "id", "map", "rules")
_TURN_KEYS = ("name", "state", "orders", "results", "messages")


class _SavedGame(msgspec.Struct):
    """The top of the document. `map` is the name of the board."""

    phases: list[Any]
    id: str | int | None = None
    map: str | None = None
    rules: list[str] | None = None


class _SavedTurn(msgspec.Struct):
    """One item of `phases`. `name` is the phase, and `state` is the position."""

    name: str
    state: dict[str, Any]


def read(document: Document) -> Game:
    """Read a saved game. A turn that cannot be read is reported and skipped."""
    saved = document.typed(document.value, _SavedGame)
    reader = TurnReader(document, _built_in_board(document, saved.map or "standard"))
    for index, value in enumerate(saved.phases):
        reader.log.attempt(_read_turn, reader, value, ("phases", index))
    return reader.finish(saved.id, saved.rules, extra_keys(document.value, _GAME_KEYS))


def _built_in_board(document: Document, written_name: str) -> Board:
    name = written_name.strip().lower()
    if name in built_in.NAMES:
        return built_in.board(name)
    message = f"the game is on the board {quoted(name)}, which is not built in"
    remedy = f"saved games can be read on these boards: {series(built_in.NAMES)}"
    raise ReadError(document.place(Diagnostic(codes.UNKNOWN_BOARD, message, remedy), ["map"]))


def _read_turn(reader: TurnReader, value: Any, path: JsonPath) -> None:
    try:
        well_formed = msgspec.convert(value, WellFormedTurn)
    except (msgspec.ValidationError, UnicodeError):
        _read_turn_in_parts(reader, value, path)
    else:
        reader.add_well_formed_turn(well_formed, extra_keys(value, _TURN_KEYS), path)


def _read_turn_in_parts(reader: TurnReader, value: Any, path: JsonPath) -> None:
    """Read as much of a turn as can be read, and report each part that has the wrong shape."""
    saved = reader.document.typed(value, _SavedTurn, path)
    phase = reader.read_phase(saved.name, (*path, "name"))
    position = reader.read_position(phase, saved.state, (*path, "state"))
    reader.add_turn(position, value, extra_keys(value, _TURN_KEYS), path)


def write(game: Game) -> str:
    """A game as one line of JSON. Raises WarroomError if its board is not built in."""
    if not game.board.is_built_in:
        message = "a dipnet file only names its board, and this board is not built in"
        remedy = "convert to json or ascii-map, which hold the board itself"
        raise WarroomError(Diagnostic(codes.UNKNOWN_BOARD, message, remedy))

    saved: dict[str, Any] = {"id": game.id, "map": game.board.name}
    if game.rules is not None:
        saved["rules"] = game.rules
    saved["phases"] = [_turn_dict(turn) for turn in game.turns]
    saved.update(extra_keys(game.extra, _GAME_KEYS))
    return json.dumps(saved) + "\n"


def _turn_dict(turn: Turn) -> dict[str, Any]:
    return {
        "name": turn.position.phase,
        "state": _state_dict(turn.position),
        **activity_dict(turn),
        **extra_keys(turn.extra, _TURN_KEYS),
    }


def _state_dict(position: Position) -> dict[str, Any]:
    """A position as the `diplomacy` package wants it, with every power under every key."""
    board = position.board
    unit_owners = list(board.powers)
    if position.units_of(NEUTRAL):
        unit_owners.append(NEUTRAL)

    units = units_by_power(position.units)
    for unit in position.dislodged:
        units.setdefault(unit.power, []).append(f"*{unit}")
    retreats = retreats_by_power(position)

    state: dict[str, Any] = {
        "name": position.phase,
        "units": {power: units.get(power, []) for power in unit_owners},
        "retreats": {power: retreats.get(power, {}) for power in unit_owners},
        "centers": {power: position.centers_of(power) for power in board.powers},
    }
    if position.centers is None:
        state["centers_unknown"] = True
    state["homes"] = {power: board.home_centers(power) for power in board.powers}
    state["builds"] = {power: _builds_dict(position, power) for power in board.powers}
    return state


def _builds_dict(position: Position, power: str) -> dict[str, Any]:
    """How many units a power may build, and where. A negative count is of units to disband."""
    if position.centers is None or not position.phase.is_adjustment:
        return {"count": 0, "homes": []}
    spare_centers = len(position.centers_of(power)) - len(position.units_of(power))
    if spare_centers <= 0:
        return {"count": spare_centers, "homes": []}
    sites = position.build_sites(power)
    return {"count": min(spare_centers, len(sites)), "homes": sites}
