"""One moment of a game: the units and centres before the orders of a phase."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.phase import Phase, as_phase
from warroom.diplomacy.model.unit import Unit, province_of

Centers: TypeAlias = Mapping[str, str]
Dislodged: TypeAlias = Mapping[Unit, tuple[str, ...] | None]
NOBODY_DISLODGED: Dislodged = MappingProxyType({})


class Counts(NamedTuple):
    """How many units and centres a power has. `centers` is None if the owners are unknown."""

    units: int
    centers: int | None


def sorted_centers(centers: Mapping[str, str]) -> Centers:
    """The owners of the centres, as a position keeps them."""
    return MappingProxyType({code: centers[code] for code in sorted(centers)})


class Position:
    """A position as it was recorded, whether or not it is possible. Names are the board's codes.

    `centers` gives the power that owns each owned centre, and is None if the owners are unknown.
    `dislodged` gives each dislodged unit's retreats, or None if those are unknown. A dislodged unit
    is not among `units`. Everything is sorted, so that equal positions look the same.

    A position never changes. The rules need its units only by province, and most other code needs
    them only in order, so each of those forms is made from the other when it is first asked for.
    `is_known_possible` is set by whatever finds every unit well placed, to save a second look.
    """

    __slots__ = (
        "_by_province",
        "_center_counts",
        "_units",
        "board",
        "centers",
        "dislodged",
        "is_known_possible",
        "phase",
    )

    def __init__(
        self,
        board: Board,
        phase: str,
        units: Iterable[Unit],
        centers: Mapping[str, str] | None,
        dislodged: Mapping[Unit, Iterable[str] | None] = NOBODY_DISLODGED,
    ) -> None:
        retreats: dict[Unit, tuple[str, ...] | None] = {}
        for unit in sorted(dislodged):
            places = dislodged[unit]
            retreats[unit] = None if places is None else tuple(sorted(set(places)))

        self.board = board
        self.phase = as_phase(phase)
        self.centers = None if centers is None else sorted_centers(centers)
        self.dislodged: Dislodged = MappingProxyType(retreats)
        self.is_known_possible = False
        self._units: tuple[Unit, ...] | None = tuple(sorted(units))
        self._by_province: dict[str, Unit] | None = None
        self._center_counts: dict[str, int] | None = None

    @staticmethod
    def from_parts(
        board: Board,
        phase: Phase,
        by_province: dict[str, Unit],
        centers: Centers | None,
        dislodged: Dislodged = NOBODY_DISLODGED,
    ) -> "Position":
        """A position that shares its parts with the caller, who must not change them afterwards.

        `centers` and `dislodged` must be read-only and sorted already, as another position's are.
        """
        position = object.__new__(Position)
        position.board = board
        position.phase = phase
        position.centers = centers
        position.dislodged = dislodged
        position.is_known_possible = False
        position._units = None
        position._center_counts = None
        position._by_province = by_province
        return position

    @property
    def units(self) -> tuple[Unit, ...]:
        """The units that are not dislodged, sorted."""
        if self._units is None:
            self._units = tuple(sorted(self.by_province.values()))
        return self._units

    @property
    def by_province(self) -> dict[str, Unit]:
        """The units that are not dislodged, by province and in no fixed order. Do not change it."""
        if self._by_province is None:
            self._by_province = {province_of(unit.location): unit for unit in self.units}
        return self._by_province

    def has_shared_province(self) -> bool:
        """True if two units stand in one province, so that `by_province` lacks one of them."""
        return self._units is not None and len(self._units) != len(self.by_province)

    def has_same_units(self, other: "Position") -> bool:
        """True if the two positions have equal `units`."""
        if self._units is None and other._units is None:
            return self._by_province == other._by_province
        return self.units == other.units

    def unit_at(self, province: str) -> Unit | None:
        """The unit that stands in a province, which may be given by any of its names."""
        code = self.board.find(province).code
        for unit in self.units:
            if unit.province == code:
                return unit
        return None

    def units_of(self, power: str) -> list[Unit]:
        """The units of a power, including the dislodged ones."""
        return [unit for unit in (*self.units, *self.dislodged) if unit.power == power]

    def centers_of(self, power: str) -> list[str]:
        """The centres that a power is known to own."""
        if self.centers is None:
            return []
        return [code for code, owner in self.centers.items() if owner == power]

    def build_sites(self, power: str) -> list[str]:
        """The empty centres in which a power may build."""
        occupied = self.by_province
        centers = self.board.build_centers(power, self.centers or {})
        return [code for code in centers if code not in occupied]

    def unowned_centers(self) -> list[str]:
        """The centres that are not known to have an owner."""
        return sorted(self.board.center_codes.difference(self.centers or ()))

    def center_counts(self) -> Mapping[str, int]:
        """How many centres each power has, if it is known to have any."""
        if self._center_counts is None:
            counts: dict[str, int] = {}
            for power in (self.centers or {}).values():
                counts[power] = counts.get(power, 0) + 1
            self._center_counts = counts
        return self._center_counts

    def counts(self, power: str) -> Counts:
        """How many units and centres a power has."""
        centers = None if self.centers is None else len(self.centers_of(power))
        return Counts(len(self.units_of(power)), centers)

    def _comparison_key(self) -> tuple[Any, ...]:
        centers = None if self.centers is None else tuple(self.centers.items())
        return self.phase, self.units, centers, tuple(self.dislodged.items()), self.board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._comparison_key() == other._comparison_key()

    def __hash__(self) -> int:
        return hash(self._comparison_key())
