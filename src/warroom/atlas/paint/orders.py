"""Drawing the orders of a scene, each as one group of shapes."""

from warroom.atlas.geography import Geography, place_of
from warroom.atlas.paint import order_symbols, pieces
from warroom.atlas.paint.order_lines import OrderLines
from warroom.atlas.paint.order_symbols import RING_RADIUS
from warroom.atlas.regions import DISLODGED_RADIUS, Regions, piece_spot
from warroom.atlas.scene import OrderMark, Scene
from warroom.canvas.shapes import Group, Point, Polyline, Shape

# Later kinds are drawn over earlier ones. A support's ring must lie on top of its move.
_KINDS = ("hold", "convoy", "move", "attack", "retreat", "support", "build", "disband")
_RESULTS = {True: "true", False: "false", None: "unknown"}


def draw_orders(geography: Geography, regions: Regions, scene: Scene) -> list[Group]:
    """A group for each order, tagged with its name, its result and its player.

    Any order may run over another, so a copy of each cross follows, in a group of its own.
    """
    if not scene.orders:
        return []
    painter = _OrderPainter(geography, regions, scene)
    orders = sorted(scene.orders, key=lambda order: _KINDS.index(order.kind))
    # A failed arrow can stop short of the head of one that succeeded, so it is laid out later.
    in_turn = sorted(orders, key=lambda one: (_KINDS.index(one.kind), one.succeeds is False))
    shapes = {order: painter.shapes(order) for order in in_turn}

    groups = []
    crosses = []
    for order in orders:
        player = ("player", str(order.player))
        if order.succeeds is False:
            cross = order_symbols.cross(painter.cross_spot(order))
            shapes[order] += cross
            crosses.append(Group(tuple(cross), (("cross", order.name), player)))
        tags = (
            ("order", order.name),
            ("succeeds", _RESULTS[order.succeeds]),
            player,
            ("from", place_of(order.location)),
        )
        groups.append(Group(tuple(shapes[order]), tags))
    return groups + crosses


def aids_undrawn_move(order: OrderMark, scene: Scene) -> bool:
    """True for a support or a convoy of a move that is not among the scene's orders."""
    is_aid = order.kind in ("support", "convoy") and len(order.path) > 1
    return is_aid and _aided_move(order, scene) is None


def _aided_move(aid: OrderMark, scene: Scene) -> OrderMark | None:
    ends = (place_of(aid.path[0]), place_of(aid.path[-1]))
    for order in scene.orders or ():
        if order.kind == "move" and (place_of(order.path[0]), place_of(order.path[-1])) == ends:
            return order
    return None


class _OrderPainter:
    def __init__(self, geography: Geography, regions: Regions, scene: Scene) -> None:
        self._spots = regions.spots
        self._scene = scene
        self._lines = OrderLines(geography, regions, scene)
        self._drawn_lines: dict[OrderMark, list[Polyline]] = {}

    def shapes(self, order: OrderMark) -> list[Shape]:
        """The shapes of an order, without its cross."""
        if order.is_arrow:
            return self._arrow(order)
        if order.kind == "support":
            return self._support(order)
        if order.kind == "convoy":
            return self._convoy(order)
        if order.kind in ("build", "disband"):
            return self._adjustment(order)
        return order_symbols.hold(piece_spot(self._spots, order.location), order.succeeds)

    def cross_spot(self, order: OrderMark) -> Point:
        """Where the cross of a failed order goes. Ask when every order has its shapes."""
        if order.is_arrow:
            return self._drawn_lines[order][-1][-1]
        if order.kind == "support":
            return self._lines.cross_on_support(self._drawn_lines[order][0])
        return self._lines.cross_on_ring(*self._ring(order))

    def _arrow(self, order: OrderMark) -> list[Shape]:
        is_retreat = order.kind == "retreat"
        if is_retreat:
            lines = self._lines.retreat(order)
        else:
            lines = self._lines.move(order.path, has_failed=order.succeeds is False)
        self._drawn_lines[order] = lines
        return order_symbols.arrow(lines, order.succeeds, is_retreat)

    def _support(self, order: OrderMark) -> list[Shape]:
        shapes: list[Shape] = []
        if len(order.path) == 1:
            lines = self._lines.hold_support(order)
            shapes += order_symbols.hold_support(lines, order.succeeds)
        else:
            if move := _aided_move(order, self._scene):
                move_lines = self._lines.move(move.path, has_failed=move.succeeds is False)
            else:
                move_lines = self._lines.move(order.path)
                shapes += order_symbols.unordered_move(move_lines)
            lines = self._lines.move_support(order, move_lines[-1])
            shapes += order_symbols.move_support(lines, order.succeeds)
        self._drawn_lines[order] = lines
        return shapes

    def _convoy(self, order: OrderMark) -> list[Shape]:
        shapes: list[Shape] = []
        move = _aided_move(order, self._scene)
        if move is None or order.location not in move.path:
            shapes += order_symbols.unordered_move(self._lines.move(order.path))
        at = piece_spot(self._spots, order.location)
        return shapes + order_symbols.convoy(at, order.succeeds)

    def _adjustment(self, order: OrderMark) -> list[Shape]:
        at, radius = self._ring(order)
        is_build = order.kind == "build"
        shapes: list[Shape] = []
        if is_build:
            look = pieces.look_of(self._scene, order.player)
            shapes += pieces.unit(order.builds or "army", at, look)
        self._lines.keep_clear(order_symbols.badge_spot(at, radius))
        return shapes + order_symbols.adjustment(at, is_build, order.succeeds, radius)

    def _ring(self, order: OrderMark) -> tuple[Point, float]:
        """The middle and the radius of the ring round the unit that has an order."""
        if order.kind == "disband":
            for piece in self._scene.pieces:
                if piece.is_dislodged and piece.location == order.location:
                    at = piece_spot(self._spots, order.location, is_dislodged=True)
                    return at, DISLODGED_RADIUS + 7
        return piece_spot(self._spots, order.location), RING_RADIUS
