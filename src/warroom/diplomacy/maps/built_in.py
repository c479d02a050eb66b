"""The built-in boards. Each is stored in `boards/` as an ordinary map of its opening position."""

import pkgutil
from dataclasses import replace
from functools import cache

from warroom.asciimap.picture import Picture
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.maps.decode_boxes import DecodedMap, maps_in
from warroom.diplomacy.maps.legend_reading import read_legend
from warroom.diplomacy.maps.own_board import own_board
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import FLEET, Unit

# Some boards are the standard one with another start, and have no file of their own. These start
# with different units,
_CHANGED_UNITS = {"standard_fleet_rome": (Unit("ITALY", FLEET, "ROM"),)}
# and these with only some of the powers.
_FEWER_POWERS = {
    "standard_france_austria": ("AUSTRIA", "FRANCE"),
    "standard_germany_italy": ("GERMANY", "ITALY"),
}
_OTHER_STARTS = (*_CHANGED_UNITS, *_FEWER_POWERS)
NAMES = ("standard", "ancmed", "modern", "pure", *_OTHER_STARTS)


def _decode_file(file: str) -> DecodedMap:
    """Decode the only map in one of the package's files."""
    data = pkgutil.get_data("warroom.diplomacy", f"boards/{file}") or b""
    found_maps, _ = maps_in(file, data.decode("ascii").splitlines())
    (found_map,) = found_maps
    decoded = DecodedMap(found_map, read_legend(found_map))
    if decoded.diagnostics:
        raise DamagedError(*decoded.diagnostics)
    return decoded


def _other_start(name: str) -> Position:
    """The opening of one of the boards that are made from the standard one."""
    standard = opening("standard")
    powers = _FEWER_POWERS.get(name, standard.board.powers)

    provinces = dict(standard.board.provinces)
    for code, province in standard.board.provinces.items():
        if province.home not in powers:
            provinces[code] = province._replace(home=None)
    new_board = replace(standard.board, name=name, powers=powers, provinces=provinces)

    units = {unit.province: unit for unit in standard.units if unit.power in powers}
    for unit in _CHANGED_UNITS.get(name, ()):
        units[unit.province] = unit
    centers = {code: power for power in powers for code in new_board.home_centers(power)}
    return Position(new_board, standard.phase, units.values(), centers)


@cache
def opening(name: str) -> Position:
    """The first position of a game on the board with this name, which is one of `NAMES`."""
    if name in _OTHER_STARTS:
        return _other_start(name)
    decoded = _decode_file(f"{name}.txt")
    return decoded.position(replace(own_board(decoded), is_built_in=True))


def board(name: str) -> Board:
    """The board with this name, which is one of `NAMES`."""
    return opening(name).board


def file_name(name: str) -> str:
    """The name under which a board's pictures are stored."""
    return "standard" if name in _OTHER_STARTS else name


@cache
def picture(name: str, style: str) -> Picture | None:
    """A board's stored picture in the `compact` or the `glance` style, or None if it has none."""
    try:
        return _decode_file(f"{file_name(name)}-{style}.txt").picture()
    except FileNotFoundError:
        return None
