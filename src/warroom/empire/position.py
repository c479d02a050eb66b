"""A country's sectors at one moment, or the world's as its deity sees them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.empire.dialects import DIALECTS, NOWHERE, Dialect, Place
from warroom.empire.dump import Columns, Dump
from warroom.empire.grid import Grid
from warroom.empire.sector import AmigaSector, WolfpackSector, from_row
from warroom.empire.selection import Selection
from warroom.interfaces.presenter import Difference, Figure, PlaceDetail
from warroom.text.words import count


@dataclass(frozen=True)
class Setting:
    """What a file says about its game, beside the sectors. `assumptions` are by their subject."""

    grid: Grid
    designations: Mapping[str, str]
    realms: Mapping[int, str] = field(default_factory=dict)
    assumptions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """Immutable, comparable, hashable and picklable. `str()` gives its map.

    `time` is that of its first dump, and is no part of ==. Positions come from `warroom.load`.
    """

    time: datetime | None
    is_deity: bool
    _setting: Setting
    _places: Sequence[Place]
    _columns: Columns
    _dumps: Sequence[Dump] = ()
    # Whether a sector that it lacks may be the country's all the same.
    _is_partial: bool = False
    # More places that its map has room for.
    _room: Collection[Place] = ()
    # What this was selected from, and how.
    _source: "tuple[Position, Selection] | None" = None

    @property
    def dialect(self) -> str:
        """`amiga` or `wolfpack`."""
        return self._grid.dialect

    @property
    def world(self) -> tuple[int, int]:
        """Its width and height."""
        return self._grid.width, self._grid.height

    @property
    def sectors(self) -> tuple[AmigaSector | WolfpackSector, ...]:
        """Row by row."""
        return tuple(map(self._sector, self._in_order()))

    def sector(self, first: int, second: int) -> AmigaSector | WolfpackSector | None:
        """The sector at a row and column, or on Wolfpack at x and y. None if it is not dumped."""
        row = self._rows.get(self._grid.wrapped(*self._grid.as_written((first, second))))
        return None if row is None else self._sector(row)

    def select(self, sectors: str) -> "Position":
        """Just the sectors that the game's `<sectors>` language names."""
        return self._selected(self._selection(sectors))

    def draw(
        self, style: str = "full", *, around: str | None = None, layer: str | None = None
    ) -> str:
        """The map as text, with the options of `warroom show`."""
        return str(self._canvas(DrawOptions(style, around, layer=layer)))

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""
        from warroom.empire.formats import json

        return json.position_dict(self)

    # Drawing and reports are built on positions, so they are imported where they are called.
    def _canvas(self, view: DrawOptions) -> Canvas:
        if view.style == "list":
            from warroom.empire.reports.listing import listing

            return listing(self, view)
        from warroom.empire.maps.drawing import draw

        return draw(self, view)

    def _difference(self, later: "Position") -> Difference:
        from warroom.empire.reports.changes import difference

        return difference(self, later)

    def _caption(self) -> str:
        return self._when() if self.time else "At an unknown time"

    def _details(self) -> dict[str, PlaceDetail]:
        from warroom.empire.reports.listing import detail

        return {self._label(row): detail(self, row) for row in self._in_order()}

    def _find(self, place: str) -> str:
        return self._grid.label(self._grid.find(place))

    def _players(self) -> dict[int, str]:
        owners = set(self._column("owner")) if self.is_deity else set()
        return {owner: f"Country {owner}" for owner in sorted(filter(None, owners))}

    def _figures(self) -> list[Figure]:
        from warroom.empire.reports.figures import figures

        return figures(self)

    def _layers(self) -> list[str]:
        from warroom.empire.maps.layers import usual_layers

        return usual_layers(self)

    @property
    def _grid(self) -> Grid:
        return self._setting.grid

    @property
    def _dialect(self) -> Dialect:
        return DIALECTS[self.dialect]

    @property
    def _whole(self) -> "Position":
        """All that was dumped, whatever was selected."""
        return self._source[0]._whole if self._source else self

    @cached_property
    def _rows(self) -> dict[Place, int]:
        return {place: row for row, place in enumerate(self._places)}

    def _in_order(self) -> list[int]:
        return sorted(range(len(self._places)), key=self._places.__getitem__)

    def _column(self, name: str) -> Sequence[Any]:
        """Its values, all None if it was not dumped."""
        values = self._columns.get(name) or [None] * len(self._places)
        return list(values) if isinstance(values, bytes) else values

    def _values(self, row: int) -> dict[str, Any]:
        return {name: values[row] for name, values in self._columns.items()}

    def _value(self, row: int, name: str) -> Any:
        return self._columns[name][row] if name in self._columns else None

    def _sector(self, row: int) -> AmigaSector | WolfpackSector:
        return from_row(self._places[row], self._values(row), self._dialect)

    def _label(self, row: int) -> str:
        return self._grid.label(self._places[row])

    def _noun(self, row: int) -> str:
        return self._setting.designations.get(self._value(row, "designation"), "sector")

    def _deliveries(self, row: int) -> Iterator[tuple[str, str]]:
        """Each commodity that a sector sends, with its direction."""
        for commodity in self._dialect.commodities:
            if (direction := self._value(row, f"{commodity}_direction")) not in (None, NOWHERE):
                yield commodity, direction

    def _selection(self, text: str) -> Selection:
        return Selection(text, self._grid, self._setting.designations, self._setting.realms)

    def _selected(self, selection: Selection) -> "Position":
        rows = list(dict.fromkeys(selection.rows(self._places, self._columns)))
        columns = {name: [values[row] for row in rows] for name, values in self._columns.items()}
        places = [self._places[row] for row in rows]
        return replace(self, _places=places, _columns=columns, _source=(self, selection))

    def _stamp(self) -> str | None:
        return self.time.isoformat() if self.time else None

    def _when(self) -> str:
        if self.time is None:
            return "an unknown time"
        return self.time.ctime() + " UTC" * bool(self.time.tzinfo)

    def _heading(self) -> str:
        whose = "the deity's view of " * self.is_deity
        chosen = f" in {self._source[1].text}" if self._source else ""
        sectors = count(len(self._places), "sector")
        return f"{self._dialect.title}, {self._when()}: {whose}{sectors}{chosen}"

    @cached_property
    def _facts(self) -> tuple[Any, ...]:
        order = self._in_order()
        columns = ((name, tuple(map(v.__getitem__, order))) for name, v in self._columns.items())
        known = frozenset(column for column in columns if column[1].count(None) < len(order))
        return self._grid, self.is_deity, tuple(sorted(self._places)), known

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._facts == other._facts

    def __hash__(self) -> int:
        return hash(self._facts)

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Position of {self._heading()}>"
