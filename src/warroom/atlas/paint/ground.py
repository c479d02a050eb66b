"""Drawing the ground: regions, coasts, borders and connectors."""

from collections.abc import Collection, Sequence

from warroom.atlas.geography import Geography
from warroom.atlas.paint import colours
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER, Connector, Edge, Regions
from warroom.atlas.scene import Scene
from warroom.canvas.palette import blend
from warroom.canvas.shapes import Circle, Lines, Pen, Point, Polygon, Polyline, Shape, Tags

SHALLOWS_WIDTH = 9
# The pens of the edges, in the order in which they are drawn.
_EDGE_PENS = (
    colours.SEA_BORDER_PEN,
    colours.LAND_BORDER_PEN,
    colours.FRONTIER_PEN,
    colours.CONTINENT_PEN,
    colours.COAST_PEN,
)
_FADED_STRENGTH = 0.35


def draw_ground(
    geography: Geography, regions: Regions, scene: Scene, keys: Collection[str]
) -> list[Shape]:
    """The regions with these keys, and the lines round them."""
    waters = [key for key in keys if _is_water(geography, key)]
    lands = [key for key in keys if not _is_water(geography, key)]
    lines_by_pen: dict[Pen, list[Polyline]] = {pen: [] for pen in _EDGE_PENS}
    shallows = []
    for edge in regions.edges:
        one, other = edge.keys
        if one in keys or other in keys:
            pen = _edge_pen(geography, scene, edge)
            lines_by_pen[pen].append(edge.line)
            if pen == colours.COAST_PEN and one in keys and other in keys:
                shallows.append(edge.line)

    shapes: list[Shape] = [_region(geography, regions, scene, key) for key in waters]
    if shallows:
        shapes.append(Lines(tuple(shallows), Pen(colours.SHALLOWS, SHALLOWS_WIDTH)))
    shapes += [_region(geography, regions, scene, key) for key in lands]
    shapes += [Lines(tuple(lines), pen) for pen, lines in lines_by_pen.items() if lines]
    for connector in shown_connectors(regions, keys):
        shapes += _connector(connector)
    return shapes


def shown_connectors(regions: Regions, keys: Collection[str]) -> list[Connector]:
    """The connectors between the places with these keys."""
    return [one for one in regions.connectors if all(key in keys for key in one.border)]


def connector_shapes(
    lines: tuple[Polyline, ...], dots: Sequence[Point], tags: Tags = ()
) -> list[Shape]:
    """Dashed lines, with a dot at some of their ends."""
    pen = colours.CONNECTOR_PEN
    return [Lines(lines, pen, tags), *(Circle(dot, 3, pen.colour) for dot in dots)]


def _connector(connector: Connector) -> list[Shape]:
    """A connector has one dot in each of its two regions."""
    lines = connector.lines
    dots = [line[0] for line in lines]
    if len(lines) == 1:
        dots.append(lines[0][-1])
    return connector_shapes(lines, dots, (("link", " ".join(connector.border)),))


def _is_water(geography: Geography, key: str) -> bool:
    return key == OPEN_WATER or (key in geography.places and geography.places[key].terrain == "sea")


def _region(geography: Geography, regions: Regions, scene: Scene, key: str) -> Polygon:
    rings = regions.rings[key]
    if key == OPEN_WATER:
        # Where seas are places, other water must not look like one of them.
        hatches = colours.CLOSED_WATER_HATCHES if geography.has_seas else ()
        return Polygon(rings, colours.SEA, hatches=hatches)
    if key == NO_MANS_LAND:
        return Polygon(rings, colours.IMPASSABLE, hatches=colours.IMPASSABLE_HATCHES)

    region = Polygon(rings, colours.LAND, tags=(("place", key),))
    terrain = geography.places[key].terrain
    if terrain == "impassable":
        return region._replace(fill=colours.IMPASSABLE, hatches=colours.IMPASSABLE_HATCHES)
    if terrain == "sea":
        return region._replace(fill=colours.SEA)
    if owner := scene.owners.get(key):
        fill = colours.owned_fill(owner)
        if scene.is_faded(owner):
            return region._replace(fill=blend(colours.LAND, fill, _FADED_STRENGTH))
        return region._replace(fill=fill, hatches=colours.owned_hatches(owner))
    home = scene.homes.get(key)
    if home and not scene.is_faded(home):
        return region._replace(fill=colours.home_fill(home))
    return region


def _edge_pen(geography: Geography, scene: Scene, edge: Edge) -> Pen:
    one, other = edge.keys
    if _is_water(geography, one) != _is_water(geography, other):
        return colours.COAST_PEN
    if _is_water(geography, one):
        return colours.SEA_BORDER_PEN
    if one in geography.places and other in geography.places:
        if geography.places[one].group != geography.places[other].group:
            return colours.CONTINENT_PEN
        if scene.homes.get(one) != scene.homes.get(other):
            return colours.FRONTIER_PEN
    return colours.LAND_BORDER_PEN
