"""The built-in boards. Each is a data file that is its own picture, in the opening position."""

import pkgutil
from dataclasses import replace
from functools import cache

from warroom.asciimap.picture import Picture
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.maps.decode_boxes import Transcript, maps_in
from warroom.diplomacy.maps.own_board import own_board
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import FLEET, Unit

# The standard board's other starts: the powers that play if not all do, and the units that differ.
_STARTS: dict[str, tuple[tuple[str, ...], tuple[Unit, ...]]] = {
    "standard_fleet_rome": ((), (Unit("ITALY", FLEET, "ROM"),)),
    "standard_france_austria": (("AUSTRIA", "FRANCE"), ()),
    "standard_germany_italy": (("GERMANY", "ITALY"), ()),
}
NAMES = ("standard", "ancmed", "modern", "pure", *_STARTS)


def _transcript(file: str) -> Transcript:
    lines = (
        (pkgutil.get_data("warroom.diplomacy", f"boards/{file}") or b"")
        .decode("ascii")
        .splitlines()
    )
    (found_map,), _ = maps_in(file, lines)
    transcript = Transcript(found_map)
    if transcript.faults:
        raise DamagedError(*transcript.faults)
    return transcript


def _other_start(name: str) -> Position:
    usual, (powers, changed) = opening("standard"), _STARTS[name]
    powers = powers or usual.board.powers
    provinces = {
        code: place if place.home in powers else place._replace(home=None)
        for code, place in usual.board.provinces.items()
    }
    changed_board = replace(usual.board, name=name, powers=powers, provinces=provinces)
    units = {unit.province: unit for unit in (*usual.units, *changed) if unit.power in powers}
    centers = {code: power for power in powers for code in changed_board.home_centers(power)}
    return Position(changed_board, usual.phase, units.values(), centers)


@cache
def opening(name: str) -> Position:
    if name in _STARTS:
        return _other_start(name)
    transcript = _transcript(f"{name}.txt")
    return transcript.position(replace(own_board(transcript), is_built_in=True))


def board(name: str) -> Board:
    return opening(name).board


@cache
def picture(name: str, style: str) -> Picture | None:
    """How a board is laid out in the `compact` or the `glance` style, if it has a file for that."""
    try:
        return _transcript(f"{'standard' if name in _STARTS else name}-{style}.txt").picture()
    except FileNotFoundError:
        return None
