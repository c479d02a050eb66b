"""Writing on the map: the names of places, coasts and continents, and the supply centres."""

from collections.abc import Collection

from warroom.atlas.geography import Geography
from warroom.atlas.paint import colours, pieces
from warroom.atlas.paint.ground import shown_connectors
from warroom.atlas.regions import CAPTION_SIZE, COAST_LABEL_SIZE, Regions
from warroom.atlas.scene import Scene
from warroom.canvas.shapes import Group, Lines, Pen, Point, Polyline, Shape, Text
from warroom.text.characters import printable

_SHORE_PEN = Pen(colours.SEA_INK, 2.8)


def draw_labels(
    geography: Geography, regions: Regions, scene: Scene, keys: Collection[str]
) -> list[Shape]:
    """The labels of the places with these keys."""
    shapes: list[Shape] = []
    for key, place in geography.places.items():
        if key not in keys:
            continue
        spots = regions.spots[key]
        colour = colours.SEA_INK if place.terrain == "sea" else colours.INK
        halo = _halo(geography, scene, key)
        label = printable(place.label)
        is_bold = place.terrain == "land"
        shapes.append(
            Text(spots.label.at, label, spots.label.size, colour, "middle", is_bold, halo)
        )
        for name, coast in spots.coasts.items():
            shapes += coast_shapes(coast.shore, name.lower(), coast.label, halo)
        if spots.centre is not None:
            mark = pieces.centre_mark(spots.centre, pieces.look_of(scene, scene.owners.get(key, 0)))
            shapes.append(Group(tuple(mark), (("centre", key),)))

    for connector in shown_connectors(regions, keys):
        # Each stub is labelled with the place at the other end.
        for at, key in zip(connector.labels, reversed(connector.border), strict=False):
            name = printable(geography.places[key].label)
            shapes.append(_small_label(name, at, colours.SHALLOWS))
    if scene.shown is None:
        for name, at in regions.captions.items():
            shapes.append(Text(at, name.upper(), CAPTION_SIZE, colours.SEA_INK, is_bold=True))
    return shapes


def coast_shapes(
    shore: tuple[Polyline, ...], name: str, at: Point, halo: str | None
) -> list[Shape]:
    """One part of a split coast: a heavy line along its shore, and its name."""
    return [Lines(shore, _SHORE_PEN), _small_label(name, at, halo)]


def _small_label(text: str, at: Point, halo: str | None) -> Text:
    return Text(at, text, COAST_LABEL_SIZE, colours.SEA_INK, is_bold=True, halo=halo)


def _halo(geography: Geography, scene: Scene, key: str) -> str | None:
    """The colour that clears a place's pattern from round its labels, if it has a pattern."""
    if geography.places[key].terrain == "impassable":
        return colours.IMPASSABLE
    owner = scene.owners.get(key)
    if owner and geography.places[key].terrain == "land" and not scene.is_faded(owner):
        return colours.owned_fill(owner)
    return None
