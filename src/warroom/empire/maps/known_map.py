"""Showing the sectors that a Wolfpack country has on its map, but not in its dump."""

from warroom.empire.model.dialects import SEA
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position


def known_ground(position: Position, coordinates: Coordinates) -> str | None:
    """What the country's map has at a sector that was not dumped, such as `sea`, or None."""
    if coordinates not in position.extras.known_map:
        return None
    designation = position.extras.known_map[coordinates]
    if designation is None:
        return "foreign land"
    if designation == SEA:
        return "sea"
    return position.setup.designations.get(designation, "land")
