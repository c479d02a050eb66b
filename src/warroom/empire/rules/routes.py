"""Where deliveries and distribution lead, and the advice on that which both games share."""

from collections.abc import Iterator

from warroom.diagnostics import codes
from warroom.empire.model.fields import NO_DIRECTION, direction_field
from warroom.empire.model.position import Position
from warroom.empire.rules.findings import Finding, Rule
from warroom.text.words import series

MISSING_IS_FOREIGN = "A sector that is not in the dump is assumed not to be yours."

_MOST_SECTORS_NAMED_IN_LOOP = 6


def delivery_routes(position: Position, commodity: str) -> dict[int, int | None]:
    """The receiver for each sector that delivers a commodity. It is None if it was not dumped."""
    routes = {}
    for sender, direction in enumerate(position.fields.get(direction_field(commodity), ())):
        if direction not in (None, NO_DIRECTION):
            destination = position.grid.neighbour(position.coordinates[sender], direction)
            routes[sender] = position.index_at.get(destination)
    return routes


def is_foreign(position: Position, sector: int, other: int | None) -> bool:
    """True if `other` is known not to belong to a sector's country. It is None if not dumped."""
    if other is None:
        # A player's full dump has all their sectors. What the deity did not dump is just unknown.
        return not position.is_deity and not position.is_partial
    if not position.is_deity:
        return False
    return bool(position.value(sector, "owner") != position.value(other, "owner"))


def _delivery_loops(position: Position) -> Iterator[Finding]:
    """The first sector of each loop of deliveries."""
    for commodity in position.dialect.commodities:
        for loop in _find_loops(delivery_routes(position, commodity)):
            start = loop.index(min(loop))
            first, *others = loop[start:] + loop[:start]
            labels = series(map(position.label, others), most=_MOST_SECTORS_NAMED_IN_LOOP)
            yield Finding(first, f"{commodity}, by way of {labels}")


def _find_loops(routes: dict[int, int | None]) -> Iterator[list[int]]:
    """Yield the sectors of each loop, in the order in which the commodity passes through them."""
    unvisited = dict(routes)
    for start in routes:
        path = []
        sector: int | None = start
        while sector is not None and sector in unvisited:
            path.append(sector)
            sector = unvisited.pop(sector)
        if sector is not None and sector in path:
            yield path[path.index(sector) :]


def deliveries_abroad(position: Position) -> Iterator[Finding]:
    """Sectors that deliver to a foreign sector that has no checkpoint."""
    grid = position.grid
    for commodity in position.dialect.commodities:
        for sender, receiver in delivery_routes(position, commodity).items():
            has_checkpoint = receiver is not None and position.value(receiver, "checkpoint")
            if is_foreign(position, sender, receiver) and not has_checkpoint:
                direction = position.value(sender, direction_field(commodity))
                destination = grid.neighbour(position.coordinates[sender], direction)
                yield Finding(sender, f"{commodity} to {grid.label(destination)}")


def cut_off_sectors(position: Position) -> Iterator[int]:
    """The Wolfpack sectors that are known to have no path to their distribution centre."""
    regions: dict[int, tuple[set[int], bool]] = {}
    for sector, coordinates in enumerate(position.coordinates):
        centre = position.distribution_centre(sector)
        if centre is None or position.grid.wrap(*centre) == coordinates:
            continue
        if sector not in regions:
            region, is_complete = _region(position, sector)
            regions |= dict.fromkeys(region, (region, is_complete))
        region, is_complete = regions[sector]
        end = position.index_at.get(position.grid.wrap(*centre))
        if is_foreign(position, sector, end) or (is_complete and end not in region):
            yield sector


def _region(position: Position, start: int) -> tuple[set[int], bool]:
    """The country's sectors that are joined to one, and whether the dump must have them all."""
    region = {start}
    unexplored = [start]
    is_complete = True
    while unexplored:
        coordinates = position.coordinates[unexplored.pop()]
        for offset in position.dialect.directions.values():
            neighbour = position.index_at.get(position.grid.move(coordinates, offset))
            if neighbour in region or is_foreign(position, start, neighbour):
                continue
            if neighbour is None:
                is_complete = False
            else:
                region.add(neighbour)
                unexplored.append(neighbour)
    return region, is_complete


LOOP_RULE = Rule(
    codes.DELIVERY_LOOP,
    _delivery_loops,
    "a delivery goes round in a loop",
    "goods can circle forever and use up mobility: end the route where they are needed",
)
