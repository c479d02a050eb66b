"""Phrases and sentences that several reports use."""

from collections.abc import Iterable

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit, with_owner
from warroom.text.words import capitalised, series


def place_names(board: Board, locations: Iterable[str], last: str = "and") -> str:
    """Name locations in alphabetical order, as in `London, the North Sea and Wales`."""
    names = [board.place_in_words(location) for location in locations]
    names.sort(key=lambda name: name.removeprefix("the "))
    return series(names, last)


def unit_with_owner(unit: Unit) -> str:
    """Name a unit at the start of a sentence, as in `France's army` or `A neutral fleet`."""
    return capitalised(with_owner(unit))


def describe_dislodged(position: Position, unit: Unit) -> str:
    """A sentence that says where a unit was dislodged, and where it may retreat."""
    retreats = position.dislodged[unit]
    if retreats is None:
        prospects = "its retreats are not known"
    elif retreats:
        prospects = f"may retreat to {place_names(position.board, retreats, 'or')}"
    else:
        prospects = "has no retreat"
    place = position.board.place_in_words(unit.location)
    return f"{unit_with_owner(unit)} is dislodged from {place}, and {prospects}."
