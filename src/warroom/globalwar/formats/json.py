"""Warroom's own JSON: a whole record, or the one position that `show` prints."""

import json
from itertools import pairwise
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.globalwar import boards
from warroom.globalwar.board import WORLD, Board
from warroom.globalwar.datafile import DataFile
from warroom.globalwar.events import COUNTRIES, AnyEvent, Count, CountryNumber, PlayerNumber
from warroom.globalwar.formats.globalwar_log import unreadable_lines
from warroom.globalwar.game import Game
from warroom.globalwar.log import Log
from warroom.globalwar.position import Position
from warroom.globalwar.roster import Roster
from warroom.inputs.documents import Document, JsonPath
from warroom.inputs.source import Source

FORMAT_VERSION = 1


class _Country(Struct):
    number: CountryNumber
    owner: PlayerNumber | None
    armies: Count | None


class _Player(Struct):
    number: PlayerNumber
    name: str | None = None


class _Position(Struct):
    countries: Annotated[list[_Country], Meta(min_length=COUNTRIES, max_length=COUNTRIES)]
    turn: Count | None = None
    winner: PlayerNumber | None = None
    players: list[_Player] = []
    player_count: int | None = None
    teams: tuple[tuple[PlayerNumber, PlayerNumber], ...] | None = None
    assumptions: tuple[str, ...] = ()


class _Record(Struct):
    """A game of Global War, as `warroom convert --to json` writes it.

    It has a log's `events`, a `data` file, both of those, or else the `positions` of maps.
    `board_map` has the lines of an empty map, for a board that is not built in.
    """

    game: Literal["globalwar"]
    format_version: Literal[1] = 1
    board: str | None = WORLD
    board_map: list[str] | None = None
    heading: str = ""
    events: tuple[AnyEvent, ...] | None = None
    data: DataFile | None = None
    positions: list[_Position] = []


def recognise(value: Any) -> bool:
    is_ours = isinstance(value, dict) and value.get("game") == "globalwar"
    # What `diff` prints has countries too, but no turn.
    return is_ours and ("format_version" in value or "turn" in value)


def _damaged(document: Document, message: str, path: JsonPath) -> DamagedError:
    fault = Diagnostic(
        codes.WRONG_JSON_SHAPE, f"the JSON has the wrong shape: {message}", "correct the value"
    )
    return DamagedError(document.place(fault, path))


def _board(document: Document, record: _Record) -> Board:
    if record.board_map is None:
        if (record.board or "").lower() != WORLD:
            raise _damaged(document, "a board that is not built in needs a board_map", ["board"])
        return boards.world()
    from warroom.globalwar.maps.reading import board_in

    text = "\n".join(record.board_map).encode("utf-8", "replace")
    try:
        return board_in(Source(document.source.file, text))[0]
    except ReadError as error:
        fault = error.diagnostics[0]
        raise _damaged(document, fault.message, ["board_map", (fault.line or 1) - 1]) from None


def _position(document: Document, saved: _Position, board: Board, path: JsonPath) -> Position:
    countries = {country.number: country for country in saved.countries}
    if len(countries) < COUNTRIES:
        raise _damaged(document, "a country is listed twice", [*path, "countries"])
    owners = tuple(countries[place.number].owner for place in board.places)
    armies = tuple(countries[place.number].armies for place in board.places)
    players = dict.fromkeys(filter(None, owners)) | {p.number: p.name for p in saved.players}
    is_complete = saved.player_count is not None
    roster = Roster(dict(sorted(players.items())), is_complete, saved.teams, saved.assumptions)
    return Position(saved.turn, saved.winner, owners, armies, board, roster)


def read(document: Document) -> Game:
    document.require_version(FORMAT_VERSION)
    record, file = document.typed(document.value, _Record), document.source.file
    board = _board(document, record)
    if record.events is not None:
        for index, (before, event) in enumerate(pairwise(record.events), 1):
            if event.line <= before.line:
                raise _damaged(document, "lines must rise", ["events", index, "line"])
        log = Log(record.heading, record.events, f"the log in {file}")
        return Game(board, log, record.data, (), tuple(unreadable_lines(log)), file)
    if record.data:
        return Game(board, _data=record.data)
    saved: list[tuple[_Position, JsonPath]] = [
        (one, ("positions", index)) for index, one in enumerate(record.positions)
    ] or [(document.typed(document.value, _Position), ())]
    return Game(board, _maps=tuple(_position(document, one, board, path) for one, path in saved))


def _head(board: Board) -> dict[str, Any]:
    head: dict[str, Any] = {"game": "globalwar", "board": board.name}
    if not board.is_built_in:
        unknown = (None,) * COUNTRIES
        empty = Position(None, None, unknown, unknown, board, Roster({}))
        style = "compact" if board.picture.is_all("compact") else "full"
        head["board_map"] = empty.draw(style).splitlines()
    return head


def _state(position: Position) -> dict[str, Any]:
    roster = position._roster
    return {
        "turn": position.turn,
        "winner": position.winner,
        "players": [{"number": number, "name": name} for number, name in roster.players.items()],
        "player_count": len(roster.players) if roster.is_complete else None,
        "teams": None if roster.teams is None else [list(team) for team in roster.teams],
        "assumptions": list(roster.assumptions),
        "countries": [
            {"number": number, "name": name, "owner": owner, "armies": armies}
            for number, name, _, owner, armies in position.countries
        ],
    }


def position_dict(position: Position) -> dict[str, Any]:
    return _head(position._board) | _state(position)


def write(game: Game) -> str:
    record = {"format_version": FORMAT_VERSION, **_head(game._board)}
    if game._log:
        events = [{"token": event.token, **to_builtins(event)} for event in game.events]
        record |= {"heading": game._log.heading, "events": events}
    if data := game._course.data if game._log else game._shown_data:
        record["data"] = to_builtins(data)
    if game._maps:
        record["positions"] = [*map(_state, game._maps)]
    return json.dumps(record) + "\n"
