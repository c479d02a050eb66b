"""Showing the sectors that a Wolfpack country has on its map, but not in its dump."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from warroom.canvas.canvas import FRAME, Span
from warroom.canvas.canvas import SEA as SEA_ROLE
from warroom.empire.maps.layer import UNKNOWN
from warroom.empire.maps.unit_facts import describe_unit
from warroom.empire.model.dialects import SEA
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position

# This follows the letter of a sector that is not the country's, so that colour is not needed.
_FOREIGN_SIGN = "'"
_MOST_UNITS_LISTED = 100


class KnownMarks(NamedTuple):
    """The marks of the sectors that are known only from the map, and the key's entries for them."""

    marks: Mapping[Coordinates, Span]
    key: Mapping[str, str]


def map_extent(position: Position) -> Collection[Coordinates]:
    """The sectors that a map should cover: those that were dumped, and those that are known."""
    if not position.extras.known_map:
        return position.index_at
    return {*position.coordinates, *position.extras.known_map}


def known_ground(position: Position, coordinates: Coordinates) -> str | None:
    """What the country's map has at a sector that was not dumped, such as `sea`, or None."""
    if coordinates not in position.extras.known_map:
        return None
    designation = position.extras.known_map[coordinates]
    if designation is None:
        return "foreign land"
    return position.setup.designations.get(designation, "land")


def foreign_meaning(position: Position) -> str:
    """What the land on the map is, if it is not in the dump."""
    return "land that is not in the dump" if position.whole.is_partial else "land that is not yours"


def known_marks(position: Position, with_letters: bool) -> KnownMarks:
    """The sea is a dot. Land has its last known letter if `with_letters`, and otherwise a `?`."""
    names = position.setup.designations
    # A map alone does not say whose anything is.
    sign = _FOREIGN_SIGN if position.whole.sector_count else ""
    marks = {}
    key = {}
    for coordinates, designation in position.extras.known_map.items():
        if designation == SEA:
            marks[coordinates] = Span(SEA, SEA_ROLE)
            key[SEA] = names[SEA]
        elif designation is None or not with_letters:
            marks[coordinates] = Span(UNKNOWN, FRAME)
            key[UNKNOWN] = foreign_meaning(position) if sign else "foreign land"
        else:
            marks[coordinates] = Span(designation + sign, FRAME)
            key[designation] = names.get(designation, "land")
    if any(len(mark.text) > 1 for mark in marks.values()):
        key[sign] = f"after a letter: {foreign_meaning(position)}"
    return KnownMarks(marks, key)


def merged_key(layer_key: Mapping[str, str], known: KnownMarks) -> dict[str, str]:
    """A layer's key, with the entries for the known sectors."""
    key = dict(layer_key)
    for mark, meaning in known.key.items():
        if key.setdefault(mark, meaning) != meaning:
            key[mark] += f", or {meaning}"
    return key


def empty_map_notes(position: Position) -> list[str]:
    """What there is to say of a position with no sectors: its units, if it has any."""
    notes = [
        f"At {position.grid.label(unit.coordinates)}: {describe_unit(kind, unit)}"
        for kind, unit in position.extras.all_units()
    ]
    if len(notes) > _MOST_UNITS_LISTED:
        notes[_MOST_UNITS_LISTED:] = ["For the other units, use warroom stats."]
    if notes or position.extras.known_map:
        return notes
    return ["No sector is selected."]
