"""Painting a whole map of a board at one moment."""

from collections.abc import Collection

from warroom.atlas.geography import Geography, place_of
from warroom.atlas.paint import pieces
from warroom.atlas.paint.colours import PAPER
from warroom.atlas.paint.frame import framed
from warroom.atlas.paint.ground import SHALLOWS_WIDTH, draw_ground, shown_connectors
from warroom.atlas.paint.labels import draw_labels
from warroom.atlas.paint.legend import legend
from warroom.atlas.paint.orders import draw_orders
from warroom.atlas.regions import Regions, piece_spot
from warroom.atlas.scene import Piece, Scene
from warroom.canvas.shapes import Drawing, Group, Polygon, Rectangle, Shape, bounds
from warroom.text.words import count

_EXCERPT_MARGIN = 24


def paint(geography: Geography, regions: Regions, scene: Scene) -> Drawing:
    """Paint a scene on a board's regions, with a title and a legend."""
    if scene.shown is None:
        keys = dict.fromkeys(regions.rings)
        view = Rectangle(0, 0, regions.width, regions.height)
    else:
        keys = dict.fromkeys(sorted(scene.shown))
        view = _excerpt_view(regions, keys)
        scene = _excerpt(scene, keys)

    shapes: list[Shape] = [
        *draw_ground(geography, regions, scene, keys),
        *draw_labels(geography, regions, scene, keys),
        _mask(view),
        *draw_orders(geography, regions, scene),
        *(_piece_group(regions, scene, piece) for piece in scene.pieces),
    ]
    notes = [*scene.notes, *_connector_notes(geography, regions, keys)]
    return framed(shapes, view, scene.title, legend(geography, regions, scene, keys), notes)


def _connector_notes(geography: Geography, regions: Regions, keys: Collection[str]) -> list[str]:
    """The connectors of a grown board in words, because they may be too crowded to follow."""
    if geography.stored_name is not None:
        return []
    pairs = []
    for connector in shown_connectors(regions, keys):
        pairs.append("-".join(geography.places[key].label for key in connector.border))
    if not pairs:
        return []
    return [f"Neighbours that do not touch: {', '.join(pairs)}."]


def _excerpt_view(regions: Regions, keys: Collection[str]) -> Rectangle:
    """The rectangle that holds some regions and the connectors between them."""
    lines = [ring for key in keys for ring in regions.rings[key]]
    for connector in shown_connectors(regions, keys):
        lines += [*connector.lines, connector.labels]
    return bounds(lines).grown(_EXCERPT_MARGIN, _EXCERPT_MARGIN)


def _excerpt(scene: Scene, keys: Collection[str]) -> Scene:
    """A scene with only the pieces and the orders that lie wholly in some places."""
    shown_pieces = [piece for piece in scene.pieces if place_of(piece.location) in keys]
    if scene.orders is None:
        return scene._replace(pieces=shown_pieces)

    shown_orders = []
    partly_shown = []
    for order in scene.orders:
        are_shown = [place_of(location) in keys for location in (order.location, *order.path)]
        if all(are_shown):
            shown_orders.append(order)
        elif any(are_shown):
            partly_shown.append(order.name)
    notes = list(scene.notes)
    if partly_shown:
        orders = count(len(partly_shown), "order")
        notes.append(f"Not drawn, {orders} reaching outside this map: {'; '.join(partly_shown)}.")
    return scene._replace(pieces=shown_pieces, orders=shown_orders, notes=notes)


def _mask(view: Rectangle) -> Polygon:
    """A band of paper round the map, which hides the ends of the wide lines along its coasts."""
    outer = view.grown(SHALLOWS_WIDTH, SHALLOWS_WIDTH)
    return Polygon((outer.corners, view.corners), PAPER)


def _piece_group(regions: Regions, scene: Scene, piece: Piece) -> Group:
    at = piece_spot(regions.spots, piece.location, piece.is_dislodged)
    look = pieces.look_of(scene, piece.player)
    tags = [("unit", piece.name), ("power", piece.power)]
    if piece.kind == "count":
        shapes = pieces.army_count(piece.armies, at, look)
    elif piece.is_dislodged:
        shapes = pieces.dislodged_unit(piece.kind, at, look)
        tags.append(("dislodged", "true"))
    else:
        shapes = pieces.unit(piece.kind, at, look)
    return Group(tuple(shapes), tuple(tags))
