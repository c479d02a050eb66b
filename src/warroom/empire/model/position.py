"""A country's sectors at one moment, or the whole world's as the deity sees them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.dialects import DIALECTS, Dialect
from warroom.empire.model.dump import Dump
from warroom.empire.model.extras import NO_EXTRAS, Extras
from warroom.empire.model.fields import NO_DIRECTION, Fields, direction_field, pick_sectors
from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.nation import Unit, UnitKind
from warroom.empire.model.rulebook import Rulebook
from warroom.empire.model.selection import Selection
from warroom.empire.model.selection_parser import parse_selection
from warroom.text.words import count

# The key in `Setup.assumptions` that is there while the world's size is only a guess.
WORLD_SIZE = "world"


class Setup(NamedTuple):
    """What a file says about its game, apart from the sectors.

    `designations` gives the name of each designation. `realms` gives the area of each realm, as a
    selection. `assumptions` has a sentence for each thing that had to be guessed, by its subject.
    `rulebook` has the constants and tables that a Wolfpack capture gives.
    """

    grid: Grid
    designations: Mapping[str, str]
    realms: Mapping[int, str]
    assumptions: Mapping[str, str]
    rulebook: Rulebook = Rulebook()


class SelectedFrom(NamedTuple):
    """The position that another was selected from, and the selection that was used."""

    position: "Position"
    selection: Selection


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """The sectors that were dumped at one moment. A sector is known by its index.

    `coordinates` and each of the `fields` have one item for each sector. `dumps` are those that it
    was read from, and is empty for JSON. `time` is that of the first dump. `is_partial` is True if
    the country may have sectors that are missing here. `extras` has the rest of a Wolfpack capture.

    Two positions are equal if they have the same sectors in the same world, whatever their times.
    """

    time: datetime | None
    is_deity: bool
    setup: Setup
    coordinates: Sequence[Coordinates]
    fields: Fields
    dumps: Sequence[Dump] = ()
    is_partial: bool = False
    selected_from: SelectedFrom | None = None
    extras: Extras = NO_EXTRAS

    @property
    def grid(self) -> Grid:
        """The world that the sectors are in."""
        return self.setup.grid

    @property
    def dialect(self) -> Dialect:
        """The version of Empire that is played."""
        return DIALECTS[self.setup.grid.dialect]

    # All the sectors

    @property
    def sector_count(self) -> int:
        """The number of sectors."""
        return len(self.coordinates)

    @cached_property
    def index_at(self) -> Mapping[Coordinates, int]:
        """The index of each sector, by its coordinates."""
        return {coordinates: index for index, coordinates in enumerate(self.coordinates)}

    def sorted_indexes(self) -> list[int]:
        """The indexes of all the sectors, row by row from the top left."""
        return sorted(range(self.sector_count), key=self.coordinates.__getitem__)

    def field_values(self, field: str) -> Sequence[Any]:
        """One field of every sector. The values are all None if the field was not dumped."""
        if field not in self.fields:
            return [None] * self.sector_count
        values = self.fields[field]
        # The Amiga's small numbers are kept as bytes, which cannot be searched for None.
        return list(values) if isinstance(values, bytes) else values

    def owners(self) -> list[int]:
        """The numbers of the countries that own sectors, sorted. Only the deity sees any."""
        if not self.is_deity:
            return []
        return sorted({owner for owner in self.field_values("owner") if owner})

    # One sector

    def value(self, index: int, field: str) -> Any:
        """One field of one sector, or None if it is unknown."""
        if field not in self.fields:
            return None
        return self.fields[field][index]

    def sector_values(self, index: int) -> dict[str, Any]:
        """All the fields of one sector, as a new dictionary."""
        return {field: values[index] for field, values in self.fields.items()}

    def label(self, index: int) -> str:
        """A sector's coordinates as the game writes them, such as `0,-1`."""
        return self.setup.grid.label(self.coordinates[index])

    def designation_name(self, index: int) -> str:
        """What a sector is, such as `gold mine`, or just `sector` if that is unknown."""
        return self.setup.designations.get(self.value(index, "designation"), "sector")

    def distribution_centre(self, index: int) -> Coordinates | None:
        """The coordinates of a Wolfpack sector's distribution centre, or None if unknown."""
        row = self.value(index, "distribution_y")
        column = self.value(index, "distribution_x")
        if row is None or column is None:
            return None
        return row, column

    def deliveries(self, index: int) -> Iterator[tuple[str, str]]:
        """Yield each commodity that a sector delivers, with its direction."""
        for commodity, directions in self._delivery_directions:
            if directions[index] not in (None, NO_DIRECTION):
                yield commodity, directions[index]

    @cached_property
    def _delivery_directions(self) -> list[tuple[str, Sequence[Any]]]:
        """Each commodity whose directions were dumped, with the direction of every sector."""
        return [
            (commodity, self.fields[direction_field(commodity)])
            for commodity in self.dialect.commodities
            if direction_field(commodity) in self.fields
        ]

    # Units

    @cached_property
    def units_at(self) -> Mapping[Coordinates, Sequence[tuple[UnitKind, Unit]]]:
        """The units in each sector that has any, whether or not the sector was dumped."""
        units_at: dict[Coordinates, list[tuple[UnitKind, Unit]]] = {}
        for kind, unit in self.extras.all_units():
            units_at.setdefault(unit.coordinates, []).append((kind, unit))
        return units_at

    # Selections

    @property
    def whole(self) -> "Position":
        """Everything that was dumped at this moment, before any selection."""
        if self.selected_from is None:
            return self
        return self.selected_from.position.whole

    def parse_selection(self, text: str) -> Selection:
        """Parse a selection with this game's world, designations and realms."""
        setup = self.setup
        return parse_selection(text, self.grid, setup.designations, setup.realms, self.fields)

    def select(self, text: str) -> "Position":
        """A copy with only the sectors that some text in the `<sectors>` language names."""
        return self.apply_selection(self.parse_selection(text))

    def subset(self, indexes: Sequence[int]) -> "Position":
        """A copy with only the sectors at these indexes. Its dumps and extras stay as they are."""
        coordinates = [self.coordinates[index] for index in indexes]
        return replace(self, coordinates=coordinates, fields=pick_sectors(self.fields, indexes))

    def apply_selection(self, selection: Selection) -> "Position":
        """A copy with only the sectors that a selection matches, each of them once."""
        part = self.subset(list(dict.fromkeys(selection.matches(self.coordinates, self.fields))))
        extras = self.extras.within({*part.coordinates, *self._undumped_matches(selection)})
        return replace(part, selected_from=SelectedFrom(self, selection), extras=extras)

    def _undumped_matches(self, selection: Selection) -> list[Coordinates]:
        """The selected sectors that are known only from the map, or from the units in them."""
        places = sorted({*self.extras.known_map, *self.units_at} - self.index_at.keys())
        if not places:
            return []
        unknown = dict.fromkeys(self.fields, (None,) * len(places))
        return [places[index] for index in selection.matches(places, unknown)]

    # The world's size

    def dumped_coordinates(self) -> list[Coordinates]:
        """The coordinates of each sector as a dump has them, whatever the world's size."""
        return list(map(self.grid.to_dumped, self.coordinates))

    def with_grid(self, grid: Grid) -> "Position":
        """A copy in a world of another size. Raises WarroomError if a sector does not fit."""
        if self.selected_from is not None:
            # The same selection may match other sectors in the new world.
            source, selection = self.selected_from
            return source.with_grid(grid).select(selection.text)

        dumped = self.dumped_coordinates()
        for index, coordinates in enumerate(dumped):
            if not grid.can_hold(coordinates):
                message = f"a world of {grid} has no room for the sector at {self.label(index)}"
                remedy = f"it fits in a world of {self.grid}"
                raise WarroomError(Diagnostic(codes.INVALID_WORLD_SIZE, message, remedy))

        assumptions = dict(self.setup.assumptions)
        assumptions.pop(WORLD_SIZE, None)
        setup = self.setup._replace(grid=grid, assumptions=assumptions)
        extras = self.extras.wrapped(grid)
        resized = replace(self, setup=setup, coordinates=grid.from_dumped(dumped), extras=extras)
        if len(resized.index_at) == self.sector_count:
            return resized
        return self._without_repeats(resized)

    def _without_repeats(self, resized: "Position") -> "Position":
        """Keep each sector once, if the Amiga printed it on both sides of the world's edge."""
        first_indexes: dict[Coordinates, int] = {}
        for index, coordinates in enumerate(resized.coordinates):
            first = first_indexes.setdefault(coordinates, index)
            if first != index and self.sector_values(first) != self.sector_values(index):
                message = (
                    f"in a world of {resized.grid}, {self.label(first)} and {self.label(index)} "
                    "would be one sector, but their values differ"
                )
                remedy = f"they fit in a world of {self.grid}"
                raise WarroomError(Diagnostic(codes.INVALID_WORLD_SIZE, message, remedy))
        return resized.subset(list(first_indexes.values()))

    # In words

    @property
    def iso_time(self) -> str | None:
        """The time as JSON and CSV have it, or None if it is unknown."""
        return self.time.isoformat() if self.time else None

    @property
    def time_in_words(self) -> str:
        """The time as the game prints it, or `an unknown time`."""
        if self.time is None:
            return "an unknown time"
        if zone := self.time.tzname():
            return f"{self.time.ctime()} {zone}"
        return self.time.ctime()

    @property
    def title(self) -> str:
        """One line that names the game, the time and the number of sectors."""
        contents = count(self.sector_count, "sector")
        if self.sector_count == 0 and self.selected_from is None:
            contents = self.extras.summary() or contents
        if self.is_deity:
            contents = f"the deity's view of {contents}"
        if self.selected_from is not None:
            contents += f" in {self.selected_from.selection.text}"
        return f"{self.dialect.title}, {self.time_in_words}: {contents}"

    @cached_property
    def _comparison_key(self) -> tuple[Any, ...]:
        order = self.sorted_indexes()
        known_fields = set()
        for field, values in self.fields.items():
            sorted_values = tuple(map(values.__getitem__, order))
            # A field that is unknown in every sector is the same as one that was not dumped.
            if sorted_values.count(None) < len(sorted_values):
                known_fields.add((field, sorted_values))
        return self.grid, self.is_deity, tuple(sorted(self.coordinates)), frozenset(known_fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._comparison_key == other._comparison_key

    def __hash__(self) -> int:
        return hash(self._comparison_key)


def looks_partial(sector_count: int, earlier_count: int) -> bool:
    """True if a dump has under half the sectors of an earlier one, so may be of just one area."""
    return sector_count * 2 < earlier_count
