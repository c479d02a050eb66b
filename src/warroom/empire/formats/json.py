"""Reading and writing warroom's own JSON: a whole game, or the one position that `show` prints.

`record.schema.json` is generated from `RECORD_SHAPES`, and a test keeps the two in step.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct, to_builtins

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.model.dialects import DIALECTS, WOLFPACK
from warroom.empire.model.extras import Extras
from warroom.empire.model.fields import Fields
from warroom.empire.model.game import Game
from warroom.empire.model.grid import Coordinates, parse_grid
from warroom.empire.model.nation import UNIT_KEYS, KnownSector, Nation, Trouble, Unit
from warroom.empire.model.position import WORLD_SIZE, Position, Setup
from warroom.empire.model.rulebook import Rulebook
from warroom.empire.model.sector import AmigaSector, Designation, Signed, WolfpackSector
from warroom.empire.model.sector_conversion import flatten_sector, make_sectors
from warroom.inputs.documents import Document, JsonPath
from warroom.text.characters import to_ascii

_FORMAT_VERSION = 1

# The keys of a sector that are written only if they have something in them.
_OPTIONAL_KEYS = ("idle_thresholds", "exchange", "other")
# The keys that a player's sector has only if their values are known.
_DEITY_KEYS = ("owner", "plague_stage", "plague_time", "last_update")
_MOST_REALM_DIGITS = 3

_SectorT = TypeVar("_SectorT", AmigaSector, WolfpackSector)
_PlacedT = TypeVar("_PlacedT", Unit, KnownSector)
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
    rules: Rulebook = Rulebook()


class _Position(Struct, Generic[_SectorT]):
    """The sectors that were dumped at one moment, and on Wolfpack the rest of the capture.

    A kind of unit is left out if it was not captured. `partial` is true if the country may have
    other sectors. `update_start` is the x and y from which the update goes through the sectors.
    """

    sectors: list[_SectorT]
    time: datetime | None = None
    deity: bool | None = None
    partial: bool = False
    nation: Nation | None = None
    ships: list[Unit] | None = None
    planes: list[Unit] | None = None
    land_units: list[Unit] | None = None
    nukes: list[Unit] | None = None
    known_map: list[KnownSector] = []
    troubles: list[Trouble] = []
    update_start: tuple[Signed, Signed] | None = None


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
    document.require_version(_FORMAT_VERSION)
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
    return Setup(grid, designations, realms, assumptions, header.rules)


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
        position = Position(saved.time, is_deity, self._setup, list(sectors), fields)
        if position.dialect is not WOLFPACK:
            return position
        return replace(position, is_partial=saved.partial, extras=self._extras(saved, path))

    def _extras(self, saved: _Position[Any], path: JsonPath) -> Extras:
        units = {}
        for kind, key in UNIT_KEYS.items():
            if getattr(saved, key) is not None:
                on_grid = self._on_grid(getattr(saved, key), [*path, key])
                units[kind] = sorted(on_grid, key=lambda unit: unit.id)
        dumped = {(sector.y, sector.x) for sector in saved.sectors}
        known_map = {
            (known.y, known.x): known.designation
            for known in self._on_grid(saved.known_map, [*path, "known_map"])
            if (known.y, known.x) not in dumped
        }
        start = saved.update_start and (saved.update_start[1], saved.update_start[0])
        return Extras(saved.nation, units, known_map, saved.troubles, start)

    def _on_grid(self, things: Iterable[_PlacedT], path: JsonPath) -> list[_PlacedT]:
        """The units or known sectors that are in a valid sector. The others are reported."""
        valid = []
        for index, thing in enumerate(things):
            if self._coordinates_problem((thing.y, thing.x), ()) is None:
                valid.append(thing)
                continue
            message = f"{thing.x},{thing.y} is off the grid"
            diagnostic = Diagnostic(codes.VALUE_OUT_OF_RANGE, message, "this entry is skipped")
            self.diagnostics.append(self._document.place(diagnostic, [*path, index]))
        return valid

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
        "format_version": _FORMAT_VERSION,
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
    if setup.rulebook != Rulebook():
        keys["rules"] = _as_parsed(setup.rulebook)
    return keys


def _position_keys(position: Position) -> dict[str, Any]:
    return {
        "time": position.iso_time,
        "deity": position.is_deity,
        "sectors": [_sector_dict(sector, position.is_deity) for sector in make_sectors(position)],
        **_extra_keys(position),
    }


def _extra_keys(position: Position) -> dict[str, Any]:
    """The keys for the rest of a Wolfpack capture. Those with nothing to say are left out."""
    extras = position.extras
    keys: dict[str, Any] = {}
    is_part = position.is_partial or position.sector_count < position.whole.sector_count
    if is_part and position.dialect is WOLFPACK and not position.is_deity:
        keys["partial"] = True
    if extras.nation is not None:
        keys["nation"] = extras.nation
    for kind, units in extras.units.items():
        keys[UNIT_KEYS[kind]] = units
    if extras.known_map:
        known = sorted(extras.known_map.items())
        keys["known_map"] = [KnownSector(x, y, designation) for (y, x), designation in known]
    if extras.troubles:
        keys["troubles"] = extras.troubles
    if extras.update_start is not None:
        keys["update_start"] = position.grid.to_game_order(extras.update_start)
    return {key: _as_parsed(value) for key, value in keys.items()}


def _as_parsed(value: object) -> Any:
    """What a parser makes of a value's JSON, which has no tuples and only strings for keys."""
    return json.loads(json.dumps(to_builtins(value)))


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
