"""Describing played orders to the atlas, with the locations that each one goes through."""

from collections import Counter
from collections.abc import Collection, Sequence

from warroom.atlas.scene import OrderMark
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import noun, province_of
from warroom.diplomacy.reports.played_orders import PlayedOrder
from warroom.diplomacy.rules.convoys import shortest_route
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.reach import reachable_locations
from warroom.diplomacy.rules.validity import without_unknown_coasts
from warroom.text.words import count

_MOST_LISTED = 40


def order_marks(position: Position, played: Sequence[PlayedOrder]) -> list[OrderMark]:
    """A mark for each order that was played, apart from waived builds."""
    paths = _PathFinder(without_unknown_coasts(position), played)
    marks = {}
    for entry in played:
        order = entry.order
        if order is None or order.action == "waive":
            continue
        player = position.board.powers.index(entry.power) + 1
        location = order.unit.location
        mark = OrderMark(entry.name, order.action, player, location, entry.succeeds)
        if order.action == "build":
            mark = mark._replace(builds=noun(order.unit.kind))
        # A record may repeat an order.
        marks[entry.name] = mark._replace(path=paths.path(order, entry.goes_by_convoy))
    return list(marks.values())


def undrawn_order_notes(played: Sequence[PlayedOrder]) -> list[str]:
    """Sentences that list the orders with no mark, up to a limit that keeps the legend short."""
    waivers = Counter(one.power for one in played if one.order and one.order.action == "waive")
    notes = [f"{power.title()} waives {count(times, 'build')}." for power, times in waivers.items()]

    ignored = [entry for entry in played if entry.order is None]
    names_by_cause: dict[tuple[str, str], list[str]] = {}
    for entry in ignored[:_MOST_LISTED]:
        names_by_cause.setdefault((entry.power, entry.cause), []).append(entry.name)
    for (power, cause), names in names_by_cause.items():
        notes.append(f"Not drawn: {power.title()}'s {', '.join(names)} ({cause}).")
    if len(ignored) > _MOST_LISTED:
        notes.append(f"Not drawn: {len(ignored) - _MOST_LISTED} more, which warroom replay lists.")
    return notes


class _PathFinder:
    def __init__(self, position: Position, played: Sequence[PlayedOrder]) -> None:
        self._board = position.board
        self._units = position.by_province
        self._convoys = [one for one in played if one.order and one.order.action == "convoy"]
        self._fleets = Referee(position).fleets_at_sea

    def path(self, order: Order, goes_by_convoy: bool) -> tuple[str, ...]:
        """The locations of a move, or of the move or the unit that an order aids."""
        start = order.aided or order.unit.location
        if order.target is None:
            return (start,) if order.aided else ()
        if order.action == "convoy":
            return self._convoy_path(start, order.target, order.unit.location)
        if order.action == "support":
            supported = self._units[province_of(start)]
            if landings := reachable_locations(self._board, supported, order.target):
                return start, landings[0] if len(landings) == 1 else order.target
            return self._convoy_path(start, order.target)
        if goes_by_convoy:
            return self._convoy_path(start, order.target)
        return start, order.target

    def _convoy_path(self, start: str, target: str, fleet: str | None = None) -> tuple[str, ...]:
        """A path through fleets, which includes `fleet` if one is given.

        It uses the convoys that worked if it can, and then any that were ordered. A convoy that
        nobody ordered is shown through the fleets that could have made it.
        """
        end = province_of(target)
        ordered = {}
        for entry in self._convoys:
            order = entry.order
            if order and order.aided == start and order.target == end:
                ordered[order.unit.province] = entry.succeeds
        working = {code for code, succeeds in ordered.items() if succeeds}
        for fleets in (working, ordered, self._fleets):
            if seas := self._seas(start, end, fleets, fleet):
                return (start, *seas, end)
        return start, end

    def _seas(self, start: str, end: str, fleets: Collection[str], via: str | None) -> list[str]:
        seas_touching = self._board.seas_touching
        if via is None:
            return shortest_route(seas_touching, start, end, fleets)
        halves: list[list[str]] = []
        for shore in (start, end):
            if via in seas_touching[shore]:
                halves.append([])
            elif half := shortest_route(seas_touching, shore, via, set(fleets) - {via}):
                halves.append(half)
            else:
                return []
        return [*halves[0], via, *reversed(halves[1])]
