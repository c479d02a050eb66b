"""One moment of a game: the position before a phase's orders."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NoReturn

from warroom.core.canvas import Canvas
from warroom.core.protocols import Detail, Difference, Figure
from warroom.core.view import View
from warroom.diplomacy.board import Board
from warroom.diplomacy.phase import Phase
from warroom.diplomacy.unit import Unit


class Position:
    """Immutable, comparable, hashable and picklable. `str()` gives its map.

    `centers` gives the power that owns each owned centre, and is None if ownership is unknown.
    `dislodged` gives each dislodged unit's retreats, or None if those are unknown; such a unit is
    not among `units`. A position is kept as it was recorded, whether or not it is possible.
    """

    __slots__ = ("board", "centers", "dislodged", "phase", "units")

    board: Board
    phase: Phase
    units: tuple[Unit, ...]
    centers: Mapping[str, str] | None
    dislodged: Mapping[Unit, tuple[str, ...] | None]

    def __init__(
        self,
        board: Board,
        phase: str,
        units: Iterable[Unit],
        centers: Mapping[str, str] | None,
        dislodged: Mapping[Unit, Iterable[str] | None] = MappingProxyType({}),
    ) -> None:
        retreats = {
            unit: None if (places := dislodged[unit]) is None else tuple(sorted(set(places)))
            for unit in sorted(dislodged)
        }
        owners = None if centers is None else MappingProxyType(dict(sorted(centers.items())))
        fix = object.__setattr__
        fix(self, "board", board)
        fix(self, "phase", Phase(phase))
        fix(self, "units", tuple(sorted(units)))
        fix(self, "centers", owners)
        fix(self, "dislodged", MappingProxyType(retreats))

    def unit_at(self, province: str) -> Unit | None:
        """The unit that stands in a province, given by any of its names."""
        code = self.board.find(province).code
        return next((unit for unit in self.units if unit.province == code), None)

    def draw(
        self,
        style: str = "full",
        *,
        around: str | None = None,
        border: str = "wave",
        owners: str = "numbers",
        mark_coasts: bool = False,
    ) -> str:
        """The map as text, with the options of `warroom show`."""
        return str(self._canvas(View(style, around, border, owners, mark_coasts)))

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""
        from warroom.diplomacy.formats import json

        return json.position_dict(self)

    # Drawing and reports are built on positions, so they are imported where they are called.
    def _canvas(self, view: View) -> Canvas:
        view.refuse_layer()
        if view.style == "list":
            from warroom.diplomacy.reports.listing import listing

            return listing(self, view.around)
        from warroom.diplomacy.maps.writing import draw

        return draw(self, view)

    def _difference(self, later: "Position") -> Difference:
        from warroom.diplomacy.reports.changes import difference

        return difference(self, later)

    def _caption(self) -> str:
        return self.phase.in_words

    def _details(self) -> dict[str, Detail]:
        from warroom.diplomacy.reports.listing import detail

        return {code: detail(self, code) for code in self.board.provinces}

    def _find(self, place: str) -> str:
        return self.board.find(place).code

    def _players(self) -> dict[int, str]:
        return dict(enumerate(map(str.title, self.board.powers), 1))

    def _figures(self) -> list[Figure]:
        return [
            Figure(measure, number, self._counts(power)[which])
            for measure, which in (("Centres", 1), ("Units", 0))
            for number, power in enumerate(self.board.powers, 1)
        ]

    def _layers(self) -> list[str]:
        return []

    def _units_of(self, power: str) -> list[Unit]:
        """A power's units, the dislodged ones included."""
        return [unit for unit in (*self.units, *self.dislodged) if unit.power == power]

    def _centers_of(self, power: str) -> list[str]:
        return [code for code, owner in (self.centers or {}).items() if owner == power]

    def _counts(self, power: str) -> tuple[int, int | None]:
        """How many units and centres a power has."""
        centers = None if self.centers is None else len(self._centers_of(power))
        return len(self._units_of(power)), centers

    def _facts(self) -> tuple[Any, ...]:
        centers = None if self.centers is None else tuple(self.centers.items())
        return self.phase, self.units, centers, tuple(self.dislodged.items()), self.board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __reduce__(self) -> tuple[Any, ...]:
        centers = None if self.centers is None else dict(self.centers)
        return Position, (self.board, str(self.phase), self.units, centers, dict(self.dislodged))

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a position cannot be changed")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Position {self.phase}: {len(self.units) + len(self.dislodged)} units>"
