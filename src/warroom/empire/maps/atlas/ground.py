"""The parts of a map that are the same on every layer: coasts, borders and unknown ground."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from warroom.atlas.paint import colours
from warroom.atlas.paint.frame import LegendEntry
from warroom.canvas.palette import blend
from warroom.canvas.shapes import Hatch, Lines, Pen, Point, Polygon, Polyline, Shape
from warroom.empire.maps.atlas import kinds
from warroom.empire.maps.atlas.lattice import Cell, join
from warroom.empire.maps.atlas.layout import Detail, Layout
from warroom.empire.maps.atlas.part import Part, line_entry
from warroom.empire.maps.layer import UNKNOWN
from warroom.empire.model.dialects import SEA
from warroom.empire.model.position import Position

UNKNOWN_GROUND = "#efeeea"
_UNKNOWN_HATCHES = (Hatch(135, 5, Pen("#d2d0c9", 0.7)),)
_UNSELECTED_LAND = "#fefdf8"
_UNSELECTED_SEA = "#e1edf5"
_FAINT_PEN = Pen("#c4c1b8", 0.8)
_SEA_GRID_PEN = Pen(blend(colours.SEA, colours.SEA_INK, 0.18), 0.8)
_LAND_GRID_PEN = Pen("#8f8876", 0.8)
_EDGE_PEN = Pen(colours.LAND_BORDER_PEN.colour, 1.2)
_POSSIBLE_COAST_COLOUR = "#2a6f9e"
# Countries in more pieces than this are so scattered that their borders would hide the map.
MOST_TERRITORIES = 1000


class Territory(NamedTuple):
    """Some sectors of one country that are joined by their sides."""

    owner: int
    cells: list[Cell]
    outline: tuple[Polyline, ...]


class Ground:
    """The sectors of one position on a layout. `indexes` has the index of each, by its cell.

    Its lines take a while to find in a large world, so they are kept for the other layers.
    """

    def __init__(self, position: Position, layout: Layout) -> None:
        self.position = position
        self.layout = layout
        self.lattice = layout.lattice
        index_at = position.index_at
        self.indexes = {
            cell: index_at[coordinates]
            for cell, coordinates in layout.places.items()
            if coordinates in index_at
        }

    def _pen(self, colour: str, width: float, dashes: tuple[float, ...] = ()) -> Pen:
        """A pen for sectors of the usual size, made thinner for smaller ones."""
        factor = max(self.layout.scale, 0.35)
        return Pen(colour, round(width * factor, 2), tuple(length * factor for length in dashes))

    @cached_property
    def known(self) -> dict[Cell, str | None]:
        """The last known designation of each cell that is on the country's map, but not dumped."""
        known_map = self.position.whole.extras.known_map
        places = self.lattice.window.place(known_map)
        if self.layout.detail is Detail.CLOSE_UP:
            places = {cell: place for cell, place in places.items() if cell in self.layout.places}
        return {cell: known_map[place] for cell, place in places.items()}

    @cached_property
    def _designations(self) -> dict[Cell, str | None]:
        """The designation of each cell that was dumped or is known, whether or not selected."""
        whole = self.position.whole
        places = self.layout.places
        if whole is not self.position:
            places = self.lattice.window.place(whole.coordinates)
        designations = whole.field_values("designation")
        dumped = {
            cell: designations[whole.index_at[coordinates]]
            for cell, coordinates in places.items()
            if coordinates in whole.index_at
        }
        return dumped | {cell: mark or UNKNOWN for cell, mark in self.known.items()}

    @cached_property
    def _water(self) -> set[Cell]:
        names = self.position.setup.designations
        wet = {SEA, *(mark for mark, name in names.items() if kinds.kind_of(name) is kinds.BRIDGE)}
        return {cell for cell, designation in self._designations.items() if designation in wet}

    @property
    def _bridges(self) -> list[Cell]:
        return sorted(cell for cell in self._water if self._designations[cell] != SEA)

    def _is_unknown(self, cell: Cell) -> bool:
        """True if a sector was neither dumped nor seen. It may be off the map."""
        whole = self.position.whole
        coordinates = whole.grid.wrap(*cell)
        return coordinates not in whole.index_at and coordinates not in whole.extras.known_map

    def _swatch(self, text: str, fill: str, hatches: tuple[Hatch, ...] = ()) -> LegendEntry:
        def draw(at: Point) -> list[Shape]:
            return [Polygon((self.lattice.ring_around(at, 26),), fill, _FAINT_PEN, hatches)]

        return LegendEntry(draw, text)

    @cached_property
    def surroundings(self) -> Part:
        """The ground that was not dumped, and the sectors that are not selected."""
        shapes: list[Shape] = []
        legend = []
        if self._unknown_rings:
            shapes.append(Polygon(self._unknown_rings, hatches=_UNKNOWN_HATCHES))
            text = "unknown" if self.known else "not in the dump"
            legend.append(self._swatch(text, UNKNOWN_GROUND, _UNKNOWN_HATCHES))

        unselected = self._designations.keys() - self.indexes.keys() - self.known.keys()
        for cells, fill, text in (
            (unselected - self._water, _UNSELECTED_LAND, "not selected"),
            (unselected & self._water, _UNSELECTED_SEA, "water, not selected"),
        ):
            if cells:
                shapes.append(Polygon(self.lattice.outline(cells), fill))
                legend.append(self._swatch(text, fill))
        return Part(shapes, legend)

    @cached_property
    def backdrop(self) -> list[Shape]:
        """What lies under the sectors."""
        if self.layout.detail is Detail.CLOSE_UP or not self._unknown_rings:
            return []
        return [Polygon((self.lattice.bounds.corners,), UNKNOWN_GROUND)]

    @cached_property
    def _unknown_rings(self) -> tuple[Polyline, ...]:
        window = self.lattice.window
        if self.layout.detail is Detail.CLOSE_UP:
            return self.lattice.outline(
                self.layout.places.keys() - self.indexes.keys() - self.known.keys()
            )
        cell_count = len(window.rows) * len(window.columns) // (2 if self.lattice.is_hex else 1)
        if len(self._designations) >= cell_count:
            return ()
        return (self.lattice.bounds.corners, *self.lattice.outline(self._designations))

    @cached_property
    def grid_lines(self) -> list[Shape]:
        """The thin lines between sectors. Small sectors have none."""
        if self.layout.detail is Detail.SMALL:
            return []
        cells: Collection[Cell] = self.layout.places
        if self.layout.detail is Detail.FULL:
            cells = dict.fromkeys(self.lattice.window.cells())

        sides_by_pen = defaultdict(list)
        for cell, neighbour, side in self.lattice.sides(cells):
            if neighbour in cells and neighbour < cell:
                continue
            shown = [one for one in (cell, neighbour) if one in self.indexes or one in self.known]
            if not shown:
                sides_by_pen[_FAINT_PEN].append(side)
            elif self._water.issuperset(shown):
                sides_by_pen[_SEA_GRID_PEN].append(side)
            else:
                sides_by_pen[_LAND_GRID_PEN].append(side)
        return [Lines(join(sides), pen) for pen, sides in sides_by_pen.items()]

    @cached_property
    def coasts(self) -> Part:
        """The coast where both sides are known, and where it may be if only the land is."""
        known, water = self._designations, self._water
        coastal = self.position.field_values("coastal")
        land = [cell for cell, designation in known.items() if designation and cell not in water]
        coast, possible, edge = [], [], []
        for cell, neighbour, side in self.lattice.sides(land):
            if neighbour in water:
                coast.append(side)
            elif neighbour in self.known and cell in self.indexes:
                edge.append(side)
            elif neighbour not in known and cell in self.indexes and self._is_unknown(neighbour):
                if coastal[self.indexes[cell]] and not self._is_beside_known_water(cell):
                    possible.append(side)
                else:
                    edge.append(side)

        for _, neighbour, side in self.lattice.sides(self._bridges):
            if neighbour not in known and self._is_unknown(neighbour):
                edge.append(side)

        coast_pen = self._pen(colours.COAST_PEN.colour, 3)
        possible_pen = self._pen(_POSSIBLE_COAST_COLOUR, 4, (0, 7))
        shapes: list[Shape] = []
        legend = []
        if edge:
            shapes.append(Lines(join(edge), _EDGE_PEN))
        if coast:
            shapes.append(Lines(join(coast), coast_pen, (("line", "coast"),)))
            legend.append(line_entry(coast_pen, "coast"))
        if possible:
            shapes.append(Lines(join(possible), possible_pen, (("line", "possible-coast"),)))
            legend.append(
                line_entry(possible_pen, "coastal, but the dump does not say on which side")
            )
        return Part(shapes, legend)

    def _is_beside_known_water(self, cell: Cell) -> bool:
        return not self._water.isdisjoint(self.lattice.neighbours(cell))

    @cached_property
    def owners(self) -> dict[Cell, int]:
        """The country of each sector that has one. Only the deity sees any."""
        if not self.position.is_deity:
            return {}
        owners = self.position.field_values("owner")
        return {cell: owners[index] for cell, index in self.indexes.items() if owners[index]}

    @cached_property
    def has_several_countries(self) -> bool:
        """True if the dump has sectors of more than one country."""
        return len(self.position.whole.owners()) > 1

    @cached_property
    def territories(self) -> list[Territory]:
        """Each unbroken piece of each country. There are none if they are too many to draw."""
        cells_by_owner = defaultdict(list)
        for cell, owner in self.owners.items():
            cells_by_owner[owner].append(cell)
        pieces = []
        for owner, cells in sorted(cells_by_owner.items()):
            pieces += [(owner, piece) for piece in self.lattice.pieces(cells)]
            if len(pieces) > MOST_TERRITORIES:
                return []
        return [Territory(owner, cells, self.lattice.outline(cells)) for owner, cells in pieces]
