"""The built-in boards, as they were traced from the maps of their openings in `boards/`."""

from dataclasses import replace
from functools import cache
from typing import Any

from warroom.asciimap.picture import Picture
from warroom.asciimap.traced import read_traced, traced_picture
from warroom.diplomacy.model.board import Board, Province
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import FLEET, Unit
from warroom.diplomacy.model.variant_rules import VariantRules

# Some boards are the standard one with another start, and have no file of their own. These start
# with different units,
_CHANGED_UNITS = {"standard_fleet_rome": (Unit("ITALY", FLEET, "ROM"),)}
# and these with only some of the powers.
_FEWER_POWERS = {
    "standard_france_austria": ("AUSTRIA", "FRANCE"),
    "standard_germany_italy": ("GERMANY", "ITALY"),
}
# On these a power builds in any centre that it owns.
_BUILD_ANYWHERE = ("build_anywhere", "chaos")
_OTHER_STARTS = (*_CHANGED_UNITS, *_FEWER_POWERS, *_BUILD_ANYWHERE)
NAMES = ("standard", "ancmed", "modern", "pure", *_OTHER_STARTS)


def _traced_board(fields: dict[str, Any]) -> Board:
    provinces = {
        code: Province(code, name, terrain, is_center, home, tuple(spellings))
        for code, name, terrain, is_center, home, spellings in fields["provinces"]
    }
    first_year, victory, builds, ports = fields["variant_rules"]
    return Board(
        name=fields["name"],
        powers=tuple(fields["powers"]),
        provinces=provinces,
        borders=frozenset(map(tuple, fields["borders"])),
        coasts={coast: frozenset(touched) for coast, touched in fields["coasts"]},
        crossers={tuple(pair): kinds for pair, kinds in fields["crossers"]},
        shores=frozenset(fields["shores"]),
        picture=traced_picture(fields),
        variant_rules=VariantRules(first_year, victory, builds, frozenset(ports)),
        is_built_in=True,
    )


def _chaos(base: Board) -> Position:
    """Each centre is a power of its own, which begins by building its first unit."""
    owners = {code: one.name.upper() for code, one in base.provinces.items() if one.is_center}
    provinces = {code: one._replace(home=owners.get(code)) for code, one in base.provinces.items()}
    chaos = replace(base, powers=tuple(sorted(owners.values())), provinces=provinces)
    return Position(chaos, "W1900A", (), owners)


def _other_start(name: str) -> Position:
    """The opening of one of the boards that are made from the standard one."""
    standard = opening("standard")
    powers = _FEWER_POWERS.get(name, standard.board.powers)

    provinces = dict(standard.board.provinces)
    for code, province in standard.board.provinces.items():
        if province.home not in powers:
            provinces[code] = province._replace(home=None)
    new_board = replace(standard.board, name=name, powers=powers, provinces=provinces)
    if name in _BUILD_ANYWHERE:
        new_board = replace(new_board, variant_rules=VariantRules(builds="any centre"))
    if name == "chaos":
        return _chaos(new_board)

    units = {unit.province: unit for unit in standard.units if unit.power in powers}
    for unit in _CHANGED_UNITS.get(name, ()):
        units[unit.province] = unit
    return Position(new_board, standard.phase, units.values(), dict(new_board.home_owners))


@cache
def opening(name: str) -> Position:
    """The first position of a game on the board with this name, which is one of `NAMES`."""
    if name in _OTHER_STARTS:
        return _other_start(name)
    fields = read_traced("diplomacy", name)
    units = [Unit(*unit) for unit in fields["units"]]
    return Position(_traced_board(fields), fields["phase"], units, dict(fields["centers"]))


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
        return traced_picture(read_traced("diplomacy", f"{file_name(name)}-{style}"))
    except FileNotFoundError:
        return None


def variant_name(name: str) -> str:
    """The name for a board that is called after a built-in one, but differs from it."""
    return f"{name} variant"
