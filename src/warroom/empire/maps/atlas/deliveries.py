"""The deliveries on a map, gathered into one arrow for each sector and direction."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from warroom.empire.maps.atlas.lattice import Cell
from warroom.empire.maps.layer_names import LayerChoice
from warroom.empire.maps.route_layer import Routes
from warroom.empire.model.dialects import Offset
from warroom.empire.model.fields import NO_DIRECTION, direction_field
from warroom.empire.model.position import Position
from warroom.text.words import series

_MOST_SECTORS_NAMED = 12


class Arrow(NamedTuple):
    """All that the sector in a cell delivers to one neighbour."""

    cell: Cell
    offset: Offset
    commodities: tuple[str, ...]

    @property
    def target(self) -> Cell:
        """The neighbour's cell, which may be off the map."""
        return self.cell[0] + self.offset[0], self.cell[1] + self.offset[1]


def commodities_with_arrows(
    position: Position, choice: LayerChoice, with_orders: bool
) -> tuple[str, ...]:
    """The commodities whose deliveries are drawn on a layer."""
    if isinstance(choice, Routes):
        return choice.commodities
    if choice == "designation" or with_orders:
        return position.dialect.commodities
    return ()


def count_deliveries(position: Position, indexes: Collection[int], wanted: Collection[str]) -> int:
    """The number of deliveries of some commodities from some sectors."""
    total = 0
    for commodity in wanted:
        all_directions = position.field_values(direction_field(commodity))
        directions = [all_directions[index] for index in indexes]
        total += len(directions) - directions.count(NO_DIRECTION) - directions.count(None)
    return total


def find_arrows(
    position: Position, indexes: Mapping[Cell, int], wanted: Collection[str]
) -> list[Arrow]:
    """The arrows for some commodities from some sectors."""
    offsets = position.dialect.directions
    arrows = []
    for cell, index in indexes.items():
        sent: dict[str, list[str]] = {}
        for commodity, direction in position.deliveries(index):
            if commodity in wanted:
                sent.setdefault(direction, []).append(commodity)
        for direction, commodities in sent.items():
            arrows.append(Arrow(cell, offsets[direction], tuple(commodities)))
    return arrows


def unknown_delivery_notes(
    position: Position, indexes: Collection[int], wanted: Collection[str]
) -> list[str]:
    """A note if the dump leaves out some deliveries, so that no arrow does not mean no delivery."""
    unknown: set[int] = set()
    for commodity in wanted:
        directions = position.field_values(direction_field(commodity))
        if None in directions:
            unknown.update(index for index in indexes if directions[index] is None)
    if not unknown:
        return []
    if len(unknown) == len(indexes):
        return ["The dump does not give every delivery, so arrows may be missing."]
    labels = [position.label(index) for index in indexes if index in unknown]
    sectors = series(labels, most=_MOST_SECTORS_NAMED)
    return [f"The dump does not give every delivery of {sectors}, so arrows may be missing."]
