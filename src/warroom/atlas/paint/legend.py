"""The legend of a board's map, which explains only the symbols that the map has."""

from collections.abc import Callable, Collection
from functools import partial

from warroom.atlas.geography import Geography
from warroom.atlas.paint import colours, order_symbols, pieces
from warroom.atlas.paint.frame import LegendEntry
from warroom.atlas.paint.ground import connector_shapes, shown_connectors
from warroom.atlas.paint.labels import coast_shapes
from warroom.atlas.paint.orders import aids_undrawn_move
from warroom.atlas.polylines import moved
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER, Regions
from warroom.atlas.scene import OrderMark, Scene
from warroom.canvas.shapes import Hatch, Lines, Point, Polygon, Polyline, Shape, rectangle_around

_SWATCH_WIDTH = 34
_SWATCH_HEIGHT = 32
_PATCH_WIDTH = 18
_LINE_WIDTH = 36
_RING_RADIUS = 11


def legend(
    geography: Geography, regions: Regions, scene: Scene, keys: Collection[str]
) -> list[list[LegendEntry]]:
    """The sections of the legend: the players, the symbols of the map, and those of the orders."""
    players = [
        LegendEntry(
            partial(_player_swatch, scene, number), player.name, player.summary, _SWATCH_WIDTH
        )
        for number, player in scene.players.items()
    ]
    symbols = _piece_entries(scene) + _ground_entries(geography, regions, scene, keys)
    return [players, symbols, _order_entries(scene)]


def _swatch(
    at: Point, width: float, height: float, fill: str, hatches: tuple[Hatch, ...]
) -> Polygon:
    box = rectangle_around(at, width, height)
    return Polygon((box.corners,), fill, colours.LAND_BORDER_PEN, hatches)


def _player_swatch(scene: Scene, player: int, at: Point) -> list[Shape]:
    """A player's piece on a patch of their land."""
    fill, hatches = colours.owned_fill(player), colours.owned_hatches(player)
    patch = _swatch(at, _SWATCH_WIDTH, _SWATCH_HEIGHT, fill, hatches)
    look = pieces.look_of(scene, player)
    if any(piece.kind == "count" for piece in scene.pieces):
        return [patch, *pieces.army_count("", moved(at, -9, 1), look)]
    return [patch, *pieces.unit("army", moved(at, -5, -4), look, radius=11)]


def _piece_entries(scene: Scene) -> list[LegendEntry]:
    entries = []
    kinds = {piece.kind for piece in scene.pieces}
    if "count" in kinds:
        entries.append(_count_entry(scene))
    else:
        for kind in ("army", "fleet"):
            entries.append(
                LegendEntry(partial(pieces.unit, kind, look=pieces.PLAIN, radius=11), kind)
            )
    if any(piece.is_dislodged for piece in scene.pieces):
        draw = partial(pieces.dislodged_unit, "army", look=pieces.PLAIN)
        entries.append(LegendEntry(draw, "dislodged"))
    has_unknown_piece = any(
        piece.player is None or piece.armies == pieces.UNKNOWN for piece in scene.pieces
    )
    if has_unknown_piece or None in scene.owners.values():
        unknown = pieces.PLAIN._replace(letter=pieces.UNKNOWN)
        entries.append(LegendEntry(partial(pieces.centre_mark, look=unknown), "unknown", width=16))
    return entries


def _count_entry(scene: Scene) -> LegendEntry:
    """An example of a count, which belongs to the first player."""
    look = pieces.PLAIN
    text = "7 armies"
    if scene.players:
        player = scene.players[min(scene.players)]
        look = look._replace(letter=player.letter, team=player.team)
        text += f" of player {player.letter}"
        if player.team:
            text += f", in team {player.team}"
    return LegendEntry(partial(pieces.army_count, "7", look=look), text, width=48)


def _ground_entries(
    geography: Geography, regions: Regions, scene: Scene, keys: Collection[str]
) -> list[LegendEntry]:
    places = {key: place for key, place in geography.places.items() if key in keys}
    entries = []
    owners = [scene.owners.get(key, 0) for key, place in places.items() if place.has_centre]
    if example := min(filter(None, owners), default=None):
        draw = partial(pieces.centre_mark, look=pieces.look_of(scene, example))
        entries.append(LegendEntry(draw, "supply centre and its owner", width=16))
    if 0 in owners:
        draw = partial(pieces.centre_mark, look=pieces.PLAIN)
        entries.append(LegendEntry(draw, "unowned centre", width=16))
    if any(place.coasts for place in places.values()):
        entries.append(LegendEntry(_split_coast, "split coast"))
    if entry := _impassable_entry(geography, keys):
        entries.append(entry)
    if any(key in scene.homes for key in places):
        entries.append(LegendEntry(_home_country, "home country", width=_PATCH_WIDTH))
    if len({place.group for place in places.values()}) > 1:
        entries.append(LegendEntry(_continent_border, "edge of a continent", width=_LINE_WIDTH))
    connectors = shown_connectors(regions, keys)
    if any(not connector.labels for connector in connectors):
        entries.append(LegendEntry(_connector, "joins two neighbours", width=_LINE_WIDTH))
    if any(connector.labels for connector in connectors):
        entries.append(LegendEntry(_stub, "leads to the neighbour named", width=_LINE_WIDTH))
    return entries


def _impassable_entry(geography: Geography, keys: Collection[str]) -> LegendEntry | None:
    """One entry with a patch for each kind of ground that no piece can enter, if there is any."""
    patches: list[tuple[str, tuple[Hatch, ...]]] = []
    terrains = {place.terrain for key, place in geography.places.items() if key in keys}
    if NO_MANS_LAND in keys or "impassable" in terrains:
        patches.append((colours.IMPASSABLE, colours.IMPASSABLE_HATCHES))
    if OPEN_WATER in keys and geography.has_seas:
        patches.append((colours.SEA, colours.CLOSED_WATER_HATCHES))
    if not patches:
        return None

    def draw(at: Point) -> list[Shape]:
        shapes: list[Shape] = []
        for number, (fill, hatches) in enumerate(patches):
            middle = moved(at, (number - (len(patches) - 1) / 2) * _PATCH_WIDTH, 0)
            shapes.append(_swatch(middle, _PATCH_WIDTH, _PATCH_WIDTH, fill, hatches))
        return shapes

    return LegendEntry(draw, "impassable", width=len(patches) * _PATCH_WIDTH)


def _level_line(at: Point) -> tuple[Polyline]:
    return ((moved(at, 2 - _LINE_WIDTH / 2, 0), moved(at, _LINE_WIDTH / 2 - 6, 0)),)


def _split_coast(at: Point) -> list[Shape]:
    shore = (moved(at, -13, -3), moved(at, -4, -8), moved(at, 5, -5), moved(at, 13, -8))
    return coast_shapes((shore,), "nc", moved(at, 0, 4), halo=None)


def _home_country(at: Point) -> list[Shape]:
    patch = _swatch(at, _PATCH_WIDTH, _PATCH_WIDTH, colours.LAND, ())
    return [patch._replace(pen=colours.FRONTIER_PEN)]


def _continent_border(at: Point) -> list[Shape]:
    return [Lines(_level_line(at), colours.CONTINENT_PEN)]


def _connector(at: Point) -> list[Shape]:
    (line,) = _level_line(at)
    return connector_shapes((line,), dots=(line[0], line[-1]))


def _stub(at: Point) -> list[Shape]:
    (line,) = _level_line(at)
    return connector_shapes((line,), dots=(line[0],))


def _convoy(at: Point) -> list[Shape]:
    radius = _RING_RADIUS - 1
    return order_symbols.convoy(at, True, radius) + pieces.unit("fleet", at, pieces.PLAIN, radius)


def _failed_move(at: Point) -> list[Shape]:
    (line,) = _level_line(at)
    return order_symbols.arrow((line,), False) + order_symbols.cross(line[-1])


def _order_entries(scene: Scene) -> list[LegendEntry]:
    orders = scene.orders or ()
    meanings = set()
    for order in orders:
        meanings.add(_meaning(order))
        if aids_undrawn_move(order, scene):
            meanings.add("the move that it is for")
        if order.succeeds is False:
            meanings.add("no conquest" if order.kind == "attack" else "failed")
        if order.succeeds is None and order.is_arrow:
            meanings.add("result unknown")

    symbols: dict[str, Callable[[Point], list[Shape]]] = {
        "move": lambda at: order_symbols.arrow(_level_line(at), True),
        "conquest": lambda at: order_symbols.arrow(_level_line(at), True),
        "hold": lambda at: order_symbols.hold(at, True, _RING_RADIUS),
        "support to move": lambda at: order_symbols.move_support(_level_line(at), True),
        "support to hold": lambda at: order_symbols.hold_support(_level_line(at), True),
        "convoy": _convoy,
        "the move that it is for": lambda at: order_symbols.unordered_move(_level_line(at)),
        "retreat": lambda at: order_symbols.arrow(_level_line(at), True, is_retreat=True),
        "build": lambda at: order_symbols.adjustment(at, True, True, _RING_RADIUS),
        "disband": lambda at: order_symbols.adjustment(at, False, True, _RING_RADIUS),
        "failed": _failed_move,
        "no conquest": _failed_move,
        "result unknown": lambda at: order_symbols.arrow(_level_line(at), None),
    }
    return [
        LegendEntry(draw, meaning, width=_LINE_WIDTH)
        for meaning, draw in symbols.items()
        if meaning in meanings
    ]


def _meaning(order: OrderMark) -> str:
    """What the legend calls an order."""
    if order.kind == "support":
        return "support to hold" if len(order.path) == 1 else "support to move"
    if order.kind == "attack":
        return "conquest"
    return order.kind
