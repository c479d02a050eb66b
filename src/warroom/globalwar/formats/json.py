"""Warroom's own JSON: a whole record, or the one position that `show` prints.

`record.schema.json` is made from the structs here, and a test checks that the two agree.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, to_builtins

from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.globalwar.events import COUNTRIES, AnyEvent, Count, CountryNumber, Event, PlayerNumber
from warroom.globalwar.formats.globalwar_log import report_unreadable_lines
from warroom.globalwar.maps import built_in
from warroom.globalwar.model.board import WORLD, Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.model.position import Position
from warroom.globalwar.model.roster import Roster, Wanted
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.documents import Document, JsonPath
from warroom.inputs.source import Source

_FORMAT_VERSION = 1


class _Country(Struct):
    """The owner and armies of one country. Each is null if it is unknown."""

    number: CountryNumber
    owner: PlayerNumber | None
    armies: Count | None


class _Player(Struct):
    """A player who is known to be in the game."""

    number: PlayerNumber
    name: str | None = None


class _Position(Struct):
    """The world at one moment. `player_count` is null if there may be more players."""

    countries: Annotated[list[_Country], Meta(min_length=COUNTRIES, max_length=COUNTRIES)]
    turn: Count | None = None
    winner: PlayerNumber | None = None
    players: list[_Player] = []
    player_count: int | None = None
    teams: tuple[tuple[PlayerNumber, PlayerNumber], ...] | None = None
    assumptions: tuple[str, ...] = ()
    players_wanted: tuple[PlayerNumber, PlayerNumber] | None = None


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


# Reading


def _wrong_shape(document: Document, cause: str, path: JsonPath) -> DamagedError:
    message = f"the JSON has the wrong shape: {cause}"
    diagnostic = Diagnostic(codes.WRONG_JSON_SHAPE, message, "correct the value")
    return DamagedError(document.place(diagnostic, path))


def _read_board(document: Document, record: _Record) -> tuple[Board, list[Diagnostic]]:
    """The board of a record, and any warnings about its map."""
    if record.board_map is None:
        if record.board is None or record.board.lower() != WORLD:
            cause = "a board that is not built in needs a board_map"
            raise _wrong_shape(document, cause, ["board"])
        return built_in.world(), []
    from warroom.globalwar.maps.to_position import read_board

    try:
        board, warnings = read_board(Source(document.source.file, "\n".join(record.board_map)))
    except ReadError as error:
        diagnostic = error.diagnostics[0]
        index = diagnostic.line - 1 if diagnostic.line else 0
        raise _wrong_shape(document, diagnostic.message, ["board_map", index]) from None
    unplaced = [warning(one.code, one.message, one.help) for one in warnings]
    return board, [document.place(one, ["board_map"]) for one in unplaced]


def _read_position(document: Document, saved: _Position, board: Board, path: JsonPath) -> Position:
    if len({country.number for country in saved.countries}) < COUNTRIES:
        raise _wrong_shape(document, "a country is listed twice", [*path, "countries"])
    countries = sorted(saved.countries, key=lambda country: country.number)
    owners = tuple(country.owner for country in countries)
    armies = tuple(country.armies for country in countries)

    # An owner is a player, even if the list of players leaves them out.
    names: dict[int, str | None] = {owner: None for owner in owners if owner is not None}
    for player in saved.players:
        names[player.number] = player.name
    roster = Roster(
        players=dict(sorted(names.items())),
        is_complete=saved.player_count is not None,
        teams=saved.teams,
        assumptions=saved.assumptions,
        wanted=Wanted(*saved.players_wanted) if saved.players_wanted else None,
    )
    return Position(saved.turn, saved.winner, owners, armies, board, roster)


def _read_positions(document: Document, record: _Record, board: Board) -> tuple[Position, ...]:
    if not record.positions:
        # The whole document is one position, as `show` prints it.
        saved = document.typed(document.value, _Position)
        return (_read_position(document, saved, board, []),)
    return tuple(
        _read_position(document, saved, board, ["positions", index])
        for index, saved in enumerate(record.positions)
    )


def _require_rising_lines(document: Document, events: Sequence[Event]) -> None:
    for index, (previous, event) in enumerate(pairwise(events), 1):
        if event.line <= previous.line:
            cause = "each event's line must be greater than the one before"
            raise _wrong_shape(document, cause, ["events", index, "line"])


def read(document: Document) -> Game:
    """Read a record or a single position."""
    document.require_version(_FORMAT_VERSION)
    record = document.typed(document.value, _Record)
    board, warnings = _read_board(document, record)
    game = _read_game(document, record, board)
    return replace(game, read_diagnostics=(*warnings, *game.read_diagnostics))


def _read_game(document: Document, record: _Record, board: Board) -> Game:
    if record.events is not None:
        _require_rising_lines(document, record.events)
        file = document.source.file
        log = Log(record.heading, record.events, f"the log in {file}")
        diagnostics = tuple(report_unreadable_lines(log))
        return Game(board, log, record.data, read_diagnostics=diagnostics, data_file_name=file)
    if record.data:
        return Game(board, data=record.data)
    return Game(board, maps=_read_positions(document, record, board))


# Writing


def _empty_map(board: Board) -> list[str]:
    """The lines of a map of the board on which everything is unknown."""
    from warroom.globalwar.maps.writing import draw

    unknown = (None,) * COUNTRIES
    position = Position(None, None, unknown, unknown, board, Roster({}))
    style = "compact" if board.picture.is_all("compact") else "full"
    return str(draw(position, DrawOptions(style))).splitlines()


def _board_keys(board: Board) -> dict[str, Any]:
    keys: dict[str, Any] = {"game": "globalwar", "board": board.name}
    if not board.is_built_in:
        keys["board_map"] = _empty_map(board)
    return keys


def _position_keys(position: Position) -> dict[str, Any]:
    roster = position.roster
    keys: dict[str, Any] = {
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
    if roster.wanted:
        keys["players_wanted"] = list(roster.wanted)
    return keys


def position_dict(position: Position) -> dict[str, Any]:
    """The object that `show --format json` prints."""
    return _board_keys(position.board) | _position_keys(position)


def write(game: Game) -> str:
    """The whole record, as one line of JSON."""
    record = {"format_version": _FORMAT_VERSION, **_board_keys(game.board)}
    if game.shown_log:
        record["heading"] = game.shown_log.heading
        record["events"] = [{"token": event.token, **to_builtins(event)} for event in game.events]
    if game.used_data:
        record["data"] = to_builtins(game.used_data)
    if game.maps:
        record["positions"] = [_position_keys(position) for position in game.maps]
    return json.dumps(record) + "\n"
