"""One moment of a game: the units and centres before the orders of a phase."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Final, NamedTuple

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.unit import Unit


class Counts(NamedTuple):
    """How many units and centres a power has. `centers` is None if the owners are unknown."""

    units: int
    centers: int | None


class Position:
    """A position as it was recorded, whether or not it is possible. Names are the board's codes.

    `centers` gives the power that owns each owned centre, and is None if the owners are unknown.
    `dislodged` gives each dislodged unit's retreats, or None if those are unknown. A dislodged unit
    is not among `units`. Everything is sorted, so that equal positions look the same.
    """

    __slots__ = ("board", "centers", "dislodged", "phase", "units")

    def __init__(
        self,
        board: Board,
        phase: str,
        units: Iterable[Unit],
        centers: Mapping[str, str] | None,
        dislodged: Mapping[Unit, Iterable[str] | None] = MappingProxyType({}),
    ) -> None:
        owners = None if centers is None else MappingProxyType(dict(sorted(centers.items())))
        retreats: dict[Unit, tuple[str, ...] | None] = {}
        for unit in sorted(dislodged):
            places = dislodged[unit]
            retreats[unit] = None if places is None else tuple(sorted(set(places)))

        self.board: Final = board
        self.phase: Final = Phase(phase)
        self.units: Final = tuple(sorted(units))
        self.centers: Final[Mapping[str, str] | None] = owners
        self.dislodged: Final[Mapping[Unit, tuple[str, ...] | None]] = MappingProxyType(retreats)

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
