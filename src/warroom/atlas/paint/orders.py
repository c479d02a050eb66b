"""Drawing the orders of a scene, each as one group of shapes."""

from warroom.atlas.geography import Geography, place_of
from warroom.atlas.paint import order_symbols, pieces
from warroom.atlas.paint.order_lines import OrderLines
from warroom.atlas.regions import DISLODGED_RADIUS, Regions, piece_spot
from warroom.atlas.scene import OrderMark, Scene
from warroom.canvas.shapes import Group, Shape

# Later kinds are drawn over earlier ones. A support's ring must lie on top of its move.
_KINDS = ("hold", "convoy", "move", "attack", "retreat", "support", "build", "disband")
_RESULTS = {True: "true", False: "false", None: "unknown"}


def draw_orders(geography: Geography, regions: Regions, scene: Scene) -> list[Group]:
    """A group for each order, tagged with its name, its result and its player."""
    if not scene.orders:
        return []
    painter = _OrderPainter(geography, regions, scene)
    groups = []
    for order in sorted(scene.orders, key=lambda order: _KINDS.index(order.kind)):
        tags = (
            ("order", order.name),
            ("succeeds", _RESULTS[order.succeeds]),
            ("player", str(order.player)),
            ("from", place_of(order.location)),
        )
        groups.append(Group(tuple(painter.shapes(order)), tags))
    return groups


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

    def shapes(self, order: OrderMark) -> list[Shape]:
        if order.kind in ("move", "attack"):
            lines = self._lines.move(order.path, has_failed=order.succeeds is False)
            return order_symbols.arrow(lines, order.succeeds)
        if order.kind == "retreat":
            return order_symbols.arrow(self._lines.retreat(order), order.succeeds, is_retreat=True)
        if order.kind == "support":
            return self._support(order)
        if order.kind == "convoy":
            return self._convoy(order)
        if order.kind == "build":
            return self._build(order)
        if order.kind == "disband":
            return self._disbandment(order)
        return order_symbols.hold(piece_spot(self._spots, order.location), order.succeeds)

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
        if order.succeeds is False:
            shapes += order_symbols.cross(self._lines.cross_spot(lines[0]))
        return shapes

    def _convoy(self, order: OrderMark) -> list[Shape]:
        shapes: list[Shape] = []
        move = _aided_move(order, self._scene)
        if move is None or order.location not in move.path:
            shapes += order_symbols.unordered_move(self._lines.move(order.path))
        at = piece_spot(self._spots, order.location)
        return shapes + order_symbols.convoy(at, order.succeeds)

    def _build(self, order: OrderMark) -> list[Shape]:
        at = piece_spot(self._spots, order.location)
        new_unit = pieces.unit(
            order.builds or "army", at, pieces.look_of(self._scene, order.player)
        )
        return new_unit + order_symbols.adjustment(at, is_build=True, succeeds=order.succeeds)

    def _disbandment(self, order: OrderMark) -> list[Shape]:
        for piece in self._scene.pieces:
            if piece.is_dislodged and piece.location == order.location:
                at = piece_spot(self._spots, order.location, is_dislodged=True)
                return order_symbols.adjustment(
                    at, is_build=False, succeeds=order.succeeds, radius=DISLODGED_RADIUS + 7
                )
        at = piece_spot(self._spots, order.location)
        return order_symbols.adjustment(at, is_build=False, succeeds=order.succeeds)
