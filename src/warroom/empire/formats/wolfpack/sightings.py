"""What one report in a capture shows, before it is known which position that belongs to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warroom.empire.model.grid import Coordinates
from warroom.empire.model.nation import Nation, Trouble, Unit, UnitKind


class Losses(NamedTuple):
    """What `lost` names: sectors, and units by their kinds and ids."""

    sectors: frozenset[Coordinates]
    units: frozenset[tuple[UnitKind, int]]


class Sighting(NamedTuple):
    """One report, with the number of its first line and its time in seconds since 1970.

    `origin_moves` counts the times that the `origin` command was used above it.
    """

    line_number: int
    timestamp: int | None = None
    nation: Nation | None = None
    units: Mapping[UnitKind, Sequence[Unit]] = {}
    losses: Losses | None = None
    known_map: Mapping[Coordinates, str | None] = {}
    trouble: Trouble | None = None
    origin_moves: int = 0

    def places(self) -> list[Coordinates]:
        """The sectors that it has something to show in."""
        with_units = [unit.coordinates for units in self.units.values() for unit in units]
        return [*self.known_map, *with_units]
