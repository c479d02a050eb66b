"""The layer that shows Wolfpack's distribution centres, and the sectors that use each of them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import cycle
from string import ascii_uppercase

from warroom.empire.maps.layer import (
    BLANK_LAND,
    UNKNOWN,
    Layer,
    blank_mark,
    coloured,
    layer_error,
    used_meanings,
)
from warroom.empire.model.dialects import AMIGA, SEA
from warroom.empire.model.fields import level_field
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position
from warroom.empire.rules.routes import cut_off_sectors
from warroom.text.words import count, series

CUT_OFF = "!"
_MEANINGS = {BLANK_LAND: "has no centre", CUT_OFF: "cannot reach its centre", SEA: "sea"}
_MOST_SECTORS_NAMED = 6


def distribution_layer(position: Position) -> Layer:
    """Each centre as a capital letter, and the sectors that use it as that letter in lower case."""
    users = _users_by_centre(position)
    # A path may run through sectors that are not selected.
    cut_places = {position.whole.coordinates[sector] for sector in cut_off_sectors(position.whole)}
    cut_off = {sector for sector, place in enumerate(position.coordinates) if place in cut_places}
    letters = dict(zip(sorted(users), cycle(ascii_uppercase)))

    marks = []
    for sector, coordinates in enumerate(position.coordinates):
        centre = _centre(position, sector)
        if coordinates in letters:
            marks.append(letters[coordinates])
        elif centre is None:
            marks.append(UNKNOWN)
        elif centre == coordinates:
            marks.append(blank_mark(position.value(sector, "designation")))
        else:
            marks.append(CUT_OFF if sector in cut_off else letters[centre].lower())

    key = used_meanings(marks, _MEANINGS)
    notes = []
    if letters:
        key = {"A": "a distribution centre", "a": "uses A", **key}
    else:
        notes.append("No sector on this map has a distribution centre.")
    if len(letters) > len(ascii_uppercase):
        notes.append("The letters start again after Z. Choose a part with --sectors.")
    for centre, letter in letters.items():
        notes.append(f"{letter} at {_centre_note(position, centre, users[centre], cut_off)}")
    return Layer("distribution centres", coloured(position, marks), key, notes)


def require_centres(position: Position) -> None:
    """Raise WarroomError unless the distribution centres were dumped."""
    if position.dialect is AMIGA:
        raise layer_error("Amiga Empire has no distribution centres", "try --layer routes")
    if "distribution_x" not in position.fields or "distribution_y" not in position.fields:
        remedy = "save a dump with the columns dist_x and dist_y, or an xdump"
        raise layer_error("this dump does not hold the distribution centres", remedy)


def _centre(position: Position, sector: int) -> Coordinates | None:
    """A sector's centre, which is the sector itself if it has none, or None if it is unknown."""
    centre = position.distribution_centre(sector)
    return None if centre is None else position.grid.wrap(*centre)


def _users_by_centre(position: Position) -> dict[Coordinates, list[int]]:
    users = defaultdict(list)
    for sector in position.sorted_indexes():
        centre = _centre(position, sector)
        if centre is not None and centre != position.coordinates[sector]:
            users[centre].append(sector)
    return dict(users)


def _centre_note(
    position: Position, centre: Coordinates, users: Sequence[int], cut_off: Collection[int]
) -> str:
    """A note such as `-1,1 (warehouse, mobility 127) is the centre of 56 sectors.`"""
    index = position.index_at.get(centre)
    what = "not selected" if centre in position.whole.index_at else "not in the dump"
    if index is not None:
        what = position.designation_name(index)
        if (mobility := position.value(index, "mobility")) is not None:
            what += f", mobility {mobility}"
    noun = "sector" if position.selected_from is None else "selected sector"
    note = f"{position.grid.label(centre)} ({what}) is the centre of {count(len(users), noun)}"
    if index is not None:
        own_centre = _centre(position, index)
        if own_centre is not None and own_centre != centre:
            note += f", and itself uses {position.grid.label(own_centre)}"
    note += "."

    problems = {
        "Cannot reach it": [sector for sector in users if sector in cut_off],
        "No thresholds": [sector for sector in users if _has_no_thresholds(position, sector)],
    }
    for problem, sectors in problems.items():
        if sectors:
            note += f" {problem}: {series(map(position.label, sectors), most=_MOST_SECTORS_NAMED)}."
    return note


def _has_no_thresholds(position: Position, sector: int) -> bool:
    commodities = position.dialect.commodities
    return all(position.value(sector, level_field(name)) == 0 for name in commodities)
