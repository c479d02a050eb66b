"""Everything that a Wolfpack capture says about one moment, apart from the dumped sectors."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from warroom.empire.model.dialects import Offset
from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.nation import UNIT_NOUNS, Nation, Trouble, Unit, UnitKind
from warroom.text.words import count, series


class Extras(NamedTuple):
    """A country's treasury and levels, its units, and what it knows of the world.

    `units` has only the kinds that were captured, each in order of id. `known_map` has the last
    known designation of sectors that were not dumped, or None for unidentified foreign land.
    `update_start` is the corner from which the update goes through the sectors, row by row.
    """

    nation: Nation | None = None
    units: Mapping[UnitKind, Sequence[Unit]] = {}
    known_map: Mapping[Coordinates, str | None] = {}
    troubles: Sequence[Trouble] = ()
    update_start: Coordinates | None = None

    def all_units(self) -> Iterator[tuple[UnitKind, Unit]]:
        """Yield each unit with its kind: ships, then planes, land units and nukes."""
        for kind in UNIT_NOUNS:
            for unit in self.units.get(kind, ()):
                yield kind, unit

    def within(self, places: Collection[Coordinates]) -> "Extras":
        """A copy with only what is in these sectors. A part of a country has no treasury."""
        return Extras(
            units={
                kind: [unit for unit in units if unit.coordinates in places]
                for kind, units in self.units.items()
            },
            known_map={place: mark for place, mark in self.known_map.items() if place in places},
            troubles=[one for one in self.troubles if (one.y, one.x) in places],
            update_start=self.update_start,
        )

    def wrapped(self, grid: Grid, shift: Offset = (0, 0)) -> "Extras":
        """A copy whose units and map are all within a world's edges, after moving by `shift`."""
        units: dict[UnitKind, list[Unit]] = {kind: [] for kind in self.units}
        for kind, unit in self.all_units():
            row, column = grid.move(unit.coordinates, shift)
            units[kind].append(replace(unit, x=column, y=row))
        known_map = {grid.move(place, shift): mark for place, mark in self.known_map.items()}
        return self._replace(units=units, known_map=known_map)

    def summary(self) -> str:
        """What there is, such as `4 ships and a map of 90 sectors`. It may be empty."""
        parts = [count(len(units), UNIT_NOUNS[kind]) for kind, units in self.units.items() if units]
        if self.known_map:
            parts.append(f"a map of {count(len(self.known_map), 'sector')}")
        return series(parts)


NO_EXTRAS = Extras()
