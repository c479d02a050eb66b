"""Reading and writing warroom's own JSON: a whole game, or the one position that `show` prints.

`record.schema.json` is generated from `RECORD_SHAPES`, and a test keeps the two in step.
"""

import json
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct, to_builtins

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.model.dialects import DIALECTS
from warroom.empire.model.fields import Fields
from warroom.empire.model.game import Game
from warroom.empire.model.grid import Coordinates, parse_grid
from warroom.empire.model.position import WORLD_SIZE, Position, Setup
from warroom.empire.model.sector import AmigaSector, Designation, WolfpackSector
from warroom.empire.model.sector_conversion import flatten_sector, make_sectors
from warroom.inputs.documents import Document, JsonPath
from warroom.text.characters import to_ascii

FORMAT_VERSION = 1

# The keys of a sector that are written only if they have something in them.
_OPTIONAL_KEYS = ("idle_thresholds", "exchange", "other")
# The keys that a player's sector has only if their values are known.
_DEITY_KEYS = ("owner", "plague_stage", "plague_time", "last_update")
_MOST_REALM_DIGITS = 3

_SectorT = TypeVar("_SectorT", AmigaSector, WolfpackSector)
# -8:8,-5:5
_RealmArea = Annotated[str, Meta(pattern=r"^-?\d{1,9}:-?\d{1,9},-?\d{1,9}:-?\d{1,9}$")]


class _Header(Struct, kw_only=True):
    """The keys that describe the game. `designations` has only those that the game has changed."""

    game: Literal["empire"]
    dialect: Literal["amiga", "wolfpack"]
    world: tuple[int, int]
    assumptions: list[str] = []
    designations: dict[Designation, str] = {}
    realms: dict[str, _RealmArea] = {}


class _Position(Struct, Generic[_SectorT]):
    """The sectors that were dumped at one moment."""

    sectors: list[_SectorT]
    time: datetime | None = None
    deity: bool | None = None


class _Record(_Header, Generic[_SectorT]):
    """The dumps of a game of Empire, as `warroom convert --to json` writes them."""

    format_version: Literal[1]
    positions: Annotated[list[_Position[_SectorT]], Meta(min_length=1)]


# The shape of a whole game and of one position, by dialect.
RECORD_SHAPES: Mapping[str, type[_Record[Any]]] = {
    "amiga": _Record[AmigaSector],
    "wolfpack": _Record[WolfpackSector],
}
_POSITION_SHAPES: Mapping[str, type[_Position[Any]]] = {
    "amiga": _Position[AmigaSector],
    "wolfpack": _Position[WolfpackSector],
}


def read(document: Document) -> Game:
    """Read a whole game or one position. A sector that is impossible is reported and skipped."""
    document.require_version(FORMAT_VERSION)
    header = document.typed(document.value, _Header)
    reader = _PositionReader(document, _read_setup(document, header))

    positions = []
    if "format_version" in document.value:
        record = document.typed(document.value, RECORD_SHAPES[header.dialect])
        for index, saved in enumerate(record.positions):
            positions.append(reader.read(saved, path=("positions", index)))
    else:
        saved = document.typed(document.value, _POSITION_SHAPES[header.dialect])
        positions.append(reader.read(saved, path=()))
    return Game(tuple(positions), tuple(reader.diagnostics), document.source.file)


def _read_setup(document: Document, header: _Header) -> Setup:
    width, height = header.world
    try:
        grid = parse_grid(header.dialect, f"{width}x{height}")
    except WarroomError as error:
        raise DamagedError(document.place(error.diagnostics[0], ["world"])) from None

    designations = dict(DIALECTS[header.dialect].designations)
    for designation, name in header.designations.items():
        designations[designation] = to_ascii(name)

    realms = {}
    for number, area in header.realms.items():
        if number.isdecimal() and len(number) <= _MOST_REALM_DIGITS:
            realms[int(number)] = area

    assumptions = {}
    for sentence in header.assumptions:
        # The format keeps only the sentences, so the one about the world is known by its advice.
        subject = WORLD_SIZE if "--world" in sentence else sentence
        assumptions[subject] = to_ascii(sentence)
    return Setup(grid, designations, realms, assumptions)


class _PositionReader:
    """Reads the positions of one document, and collects their `diagnostics`."""

    def __init__(self, document: Document, setup: Setup) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._document = document
        self._setup = setup

    def read(self, saved: _Position[Any], path: JsonPath) -> Position:
        """The position that is saved at a path of the document."""
        source = self._document.source
        SECTORS.enforce(len(saved.sectors), source.file, source.line)

        sectors: dict[Coordinates, dict[str, Any]] = {}
        for index, sector in enumerate(saved.sectors):
            coordinates, values = flatten_sector(sector)
            problem = self._coordinates_problem(coordinates, sectors) or self._value_problem(sector)
            if problem is None:
                sectors[coordinates] = values
                continue
            message = f"the sector at {self._setup.grid.label(coordinates)} {problem}"
            diagnostic = Diagnostic(codes.VALUE_OUT_OF_RANGE, message, "the sector is skipped")
            self.diagnostics.append(self._document.place(diagnostic, [*path, "sectors", index]))

        fields = _group_by_field(sectors.values())
        is_deity = saved.deity
        if is_deity is None:
            is_deity = "plague_stage" in fields
        return Position(saved.time, is_deity, self._setup, list(sectors), fields)

    def _coordinates_problem(
        self, coordinates: Coordinates, earlier: Collection[Coordinates]
    ) -> str | None:
        """Why no sector can be added here, as the end of a sentence, or None if one can."""
        grid = self._setup.grid
        if not grid.has_sector(*coordinates) or grid.wrap(*coordinates) != coordinates:
            return "is off the grid"
        if coordinates in earlier:
            return "is listed twice"
        return None

    def _value_problem(self, sector: AmigaSector | WolfpackSector) -> str | None:
        """Why this game cannot have a sector, as the end of a sentence, or None if it can."""
        dialect = DIALECTS[self._setup.grid.dialect]
        deliveries = sector.deliveries or {}
        if sector.designation is not None and sector.designation not in self._setup.designations:
            return "has an unknown designation"
        if sector.plague_stage is not None and sector.plague_stage >= len(dialect.plague_stages):
            return "has an unknown stage of the plague"
        for delivery in deliveries.values():
            if delivery.direction is not None and delivery.direction not in dialect.directions:
                return "delivers in a direction that this world does not have"
        for commodity in (*deliveries, *sector.idle_thresholds):
            if commodity not in dialect.commodities:
                return "delivers something that is not a commodity"
        return None


def _group_by_field(sectors: Collection[Mapping[str, Any]]) -> Fields:
    """Regroup the values of some sectors by field, dropping any field that is always None."""
    known_fields: dict[str, None] = {}
    for values in sectors:
        for field, value in values.items():
            if value is not None:
                known_fields[field] = None
    return {field: [values.get(field) for values in sectors] for field in known_fields}


def write(game: Game) -> str:
    """A whole game as one line of JSON."""
    record = {
        "format_version": FORMAT_VERSION,
        **_header_keys(game[0]),
        "positions": [_position_keys(position) for position in game],
    }
    return json.dumps(record) + "\n"


def position_dict(position: Position) -> dict[str, Any]:
    """The object that `show --format json` prints."""
    return _header_keys(position) | _position_keys(position)


def _header_keys(position: Position) -> dict[str, Any]:
    setup = position.setup
    keys: dict[str, Any] = {
        "game": "empire",
        "dialect": position.dialect.name,
        "world": [setup.grid.width, setup.grid.height],
        "assumptions": list(setup.assumptions.values()),
    }
    usual = position.dialect.designations
    changed = {key: name for key, name in setup.designations.items() if usual.get(key) != name}
    if changed:
        keys["designations"] = changed
    if setup.realms:
        keys["realms"] = {str(number): area for number, area in setup.realms.items()}
    return keys


def _position_keys(position: Position) -> dict[str, Any]:
    return {
        "time": position.iso_time,
        "deity": position.is_deity,
        "sectors": [_sector_dict(sector, position.is_deity) for sector in make_sectors(position)],
    }


def _sector_dict(sector: AmigaSector | WolfpackSector, is_deity: bool) -> dict[str, Any]:
    values: dict[str, Any] = to_builtins(sector)
    for key in _OPTIONAL_KEYS:
        if not values.get(key):
            values.pop(key, None)
    if not is_deity:
        for key in _DEITY_KEYS:
            if values.get(key) is None:
                values.pop(key, None)
    if values.get("defender"):
        # It is a tuple, and `as_dict` should equal what a parser makes of the JSON.
        values["defender"] = list(values["defender"])
    return values
