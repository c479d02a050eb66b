"""Warroom's own JSON: a whole record, or the one position that `show` prints."""

import json
from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct, to_builtins

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.model.dialects import AMIGA, DIALECTS
from warroom.empire.model.game import Game
from warroom.empire.model.grid import (
    parse_grid,
)
from warroom.empire.model.position import WORLD_SIZE, Position, Setup
from warroom.empire.model.sector import AmigaSector, Designation, WolfpackSector
from warroom.empire.model.sector_conversion import flatten_sector, make_sectors
from warroom.inputs.documents import Document, JsonPath
from warroom.text.characters import to_ascii

FORMAT_VERSION = 1
_S = TypeVar("_S", AmigaSector, WolfpackSector)
_DEITYS = ("owner", "plague_stage", "plague_time", "last_update")
_IF_ANY = ("idle_thresholds", "exchange", "other")
_Area = Annotated[str, Meta(pattern=r"^-?\d{1,9}:-?\d{1,9},-?\d{1,9}:-?\d{1,9}$")]


class _Head(Struct, kw_only=True):
    """`designations` are those that a game has changed, and `realms` those that its file has."""

    game: Literal["empire"]
    dialect: Literal["amiga", "wolfpack"]
    world: tuple[int, int]
    assumptions: list[str] = []
    designations: dict[Designation, str] = {}
    realms: dict[str, _Area] = {}


class _Position(Struct, Generic[_S]):
    sectors: list[_S]
    time: datetime | None = None
    deity: bool | None = None


class _Record(_Head, Generic[_S]):
    """The dumps of a game of Empire, as `warroom convert --to json` writes them."""

    format_version: Literal[1]
    positions: Annotated[list[_Position[_S]], Meta(min_length=1)]


def _setting(document: Document, head: _Head) -> Setup:
    try:
        grid = parse_grid(head.dialect, "{}x{}".format(*head.world))
    except WarroomError as error:
        raise DamagedError(document.place(error.diagnostics[0], ["world"])) from None
    changed = {letter: to_ascii(name) for letter, name in head.designations.items()}
    realms = {int(n): area for n, area in head.realms.items() if n.isdecimal() and len(n) < 4}
    assumed = {
        WORLD_SIZE if "--world" in text else text: to_ascii(text) for text in head.assumptions
    }
    return Setup(grid, {**DIALECTS[head.dialect].designations, **changed}, realms, assumed)


def _flaw(sector: AmigaSector | WolfpackSector, setting: Setup) -> str | None:
    dialect = DIALECTS[setting.grid.dialect]
    sent = sector.deliveries or {}
    if sector.designation not in (None, *setting.designations):
        return "has no known designation"
    if (sector.plague_stage or 0) >= len(dialect.plague_stages):
        return "has no known stage of the plague"
    if any(one.direction not in (None, *dialect.directions) for one in sent.values()):
        return "delivers in a direction that this world does not have"
    if not set(dialect.commodities) >= {*sent, *sector.idle_thresholds}:
        return "delivers something that is no commodity"
    return None


def _position(
    document: Document,
    saved: _Position[Any],
    setting: Setup,
    path: JsonPath,
    faults: list[Diagnostic],
) -> Position:
    SECTORS.enforce(len(saved.sectors), document.source.file, document.source.line)
    grid, rows = setting.grid, {}
    for index, sector in enumerate(saved.sectors):
        place, values = flatten_sector(sector)
        flaw = _flaw(sector, setting) if place not in rows else "is listed twice"
        if (
            flaw := flaw
            if grid.has_sector(*place) and grid.wrap(*place) == place
            else "is off the grid"
        ):
            fault = Diagnostic(
                codes.VALUE_OUT_OF_RANGE,
                f"the sector at {grid.label(place)} {flaw}",
                "it is left out",
            )
            faults.append(document.place(fault, [*path, "sectors", index]))
        else:
            rows[place] = values
    names = dict.fromkeys(name for row in rows.values() for name in row if row[name] is not None)
    columns = {name: [row.get(name) for row in rows.values()] for name in names}
    is_deity = "plague_stage" in columns if saved.deity is None else saved.deity
    return Position(saved.time, is_deity, setting, list(rows), columns)


def read(document: Document) -> Game:
    document.require_version(FORMAT_VERSION)
    head = document.typed(document.value, _Head)
    setting = _setting(document, head)
    is_amiga = head.dialect == AMIGA.name
    saved: list[tuple[_Position[Any], JsonPath]]
    if "format_version" in document.value:
        record: Any = _Record[AmigaSector] if is_amiga else _Record[WolfpackSector]
        positions = document.typed(document.value, record).positions
        saved = [(one, ("positions", index)) for index, one in enumerate(positions)]
    else:
        shape: Any = _Position[AmigaSector] if is_amiga else _Position[WolfpackSector]
        saved = [(document.typed(document.value, shape), ())]
    faults: list[Diagnostic] = []
    positions = tuple(_position(document, one, setting, path, faults) for one, path in saved)
    return Game(positions, tuple(faults), document.source.file)


def _head(position: Position) -> dict[str, Any]:
    setting, usual = position.setup, position.dialect.designations
    changed = {
        letter: name for letter, name in setting.designations.items() if usual.get(letter) != name
    }
    optional = {"designations": changed, "realms": {str(n): a for n, a in setting.realms.items()}}
    return {
        "game": "empire",
        "dialect": position.dialect.name,
        "world": [position.grid.width, position.grid.height],
        "assumptions": list(setting.assumptions.values()),
        **{key: value for key, value in optional.items() if value},
    }


def _sector_dict(sector: AmigaSector | WolfpackSector, is_deity: bool) -> dict[str, Any]:
    values: dict[str, Any] = to_builtins(sector)
    for key in _IF_ANY:
        if not values.get(key):
            values.pop(key, None)
    for key in () if is_deity else _DEITYS:
        if values.get(key) is None:
            values.pop(key, None)
    if values.get("defender"):
        values["defender"] = list(values["defender"])
    return values


def _state(position: Position) -> dict[str, Any]:
    return {
        "time": position.iso_time,
        "deity": position.is_deity,
        "sectors": [_sector_dict(sector, position.is_deity) for sector in make_sectors(position)],
    }


def position_dict(position: Position) -> dict[str, Any]:
    return _head(position) | _state(position)


def write(game: Game) -> str:
    record = {"format_version": FORMAT_VERSION, **_head(game[0]), "positions": [*map(_state, game)]}
    return json.dumps(record) + "\n"
