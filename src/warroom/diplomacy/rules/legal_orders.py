"""Listing every order that can be given in a position.

`Referee` has the rules. A movement phase has too many orders to ask it about each, so those are
put together from tables, and a test proves that the two agree.
"""

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache, partial
from itertools import chain

from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Order, waiver
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, province_of
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.validity import require_playable

# How many boards keep their tables, and how many `_Mover`s each of them keeps.
_MOST_BOARDS = 4
_MOST_MOVERS = 1024

_NO_FLEETS: frozenset[str] = frozenset()
# A program usually asks about one position for each power in turn.
_latest_lister: "_Lister | None" = None


def legal_orders(position: Position, power: str | None = None) -> dict[str, tuple[str, ...]]:
    """The legal orders of one power, or of all, by the province of each unit or empty centre.

    A move by convoy is listed with `VIA`. A support for a move to a split coast is listed both with
    the coast and without it.
    """
    global _latest_lister
    lister = _latest_lister
    if lister is None or lister.position is not position:
        lister = _latest_lister = _Lister(position)
    board = position.board
    powers = board.powers if power is None else (board.find_power(power),)
    if position.phase.is_movement:
        return lister.movement_orders(powers)
    return lister.other_orders(powers)


class _Lister:
    """Lists the orders of one position. It keeps the work that all the powers share."""

    def __init__(self, position: Position) -> None:
        require_playable(position)
        self.position = position
        referee = Referee(position)
        self._movers: list[_Mover] = []
        self._movers_by_power: dict[str, list[_Mover]] = {}
        self._other_orders: dict[str, dict[str, list[Order]]] = {}
        if position.phase.is_movement:
            self._find_movers(referee.fleets_at_sea)
        elif position.phase.is_retreat:
            self._other_orders = _retreat_orders(referee)
        elif position.phase.is_adjustment:
            self._other_orders = _adjustment_orders(referee)

    def _find_movers(self, fleets_at_sea: set[str]) -> None:
        find_mover = _tables(self.position.board).find_mover
        seas_touching = self.position.board.seas_touching
        for power, kind, location in self.position.units:
            fleets = _NO_FLEETS
            if kind == ARMY and not seas_touching[location].isdisjoint(fleets_at_sea):
                fleets = frozenset(convoys.reachable_fleets(seas_touching, location, fleets_at_sea))
            mover = find_mover(kind, location, fleets)
            self._movers.append(mover)
            self._movers_by_power.setdefault(power, []).append(mover)

    def movement_orders(self, powers: Collection[str]) -> dict[str, tuple[str, ...]]:
        """Each unit's hold and moves, and then its supports and convoys for each other unit."""
        names_by_province = {}
        orders = {}
        for power in powers:
            for mover in self._movers_by_power.get(power, ()):
                names_by_province[mover.province] = mover.name
                orders[mover.name] = mover.own_orders.copy()

        names = set(orders)
        for mover in self._movers:
            if names.isdisjoint(mover.helpers):
                continue
            aid = mover.aid
            for helper in mover.helpers & names:
                orders[helper] += aid[helper] if helper in aid else mover.work_out_aid(helper)
        return {code: tuple(orders[names_by_province[code]]) for code in sorted(names_by_province)}

    def other_orders(self, powers: Collection[str]) -> dict[str, tuple[str, ...]]:
        """The orders of a retreat phase or of an adjustment phase."""
        orders: dict[str, list[Order]] = {}
        for power in powers:
            orders.update(self._other_orders.get(power, ()))
        return {code: tuple(map(str, orders[code])) for code in sorted(orders)}


# Movement


class _Tables:
    """What one board's orders are put together from. A unit is named as in an order: `F STP/SC`.

    Attributes:
        moves: The locations that each unit can move to, by province.
        supporters: The units that can move to each province, and so can give support there.
        shores: The provinces to which a fleet in each sea can carry an army.
        find_mover: Returns the `_Mover` for a kind, a location and the fleets linked to it.
    """

    def __init__(self, board: Board) -> None:
        self.seas_touching = board.seas_touching
        self.moves: dict[str, Mapping[str, tuple[str, ...]]] = {}
        self.supporters: dict[str, list[str]] = {code: [] for code in board.provinces}
        for (kind, location), moves in board.landings.items():
            name = f"{kind} {location}"
            self.moves[name] = moves
            for code in moves:
                self.supporters[code].append(name)
        land = {code for code, province in board.provinces.items() if province.terrain == "land"}
        self.shores = {
            sea: land.intersection(board.landings[FLEET, sea]) for sea in board.convoy_provinces
        }
        self.find_mover = lru_cache(_MOST_MOVERS)(partial(_Mover, self))


_tables = lru_cache(_MOST_BOARDS)(_Tables)


class _Mover:
    """A unit of any power, with the fleets that are linked to it if it is an army.

    Nothing else in a position affects its orders, or the orders with which others can help it.

    Attributes:
        own_orders: Its hold and its moves.
        helpers: The units that may be able to support or convoy it, if they are on the board.
        aid: The supports and convoys of each helper, once they have been worked out.
    """

    def __init__(self, tables: _Tables, kind: str, location: str, fleets: frozenset[str]) -> None:
        self.name = f"{kind} {location}"
        self.province = province_of(location)
        self._tables = tables
        self._fleets = fleets
        self._moves = tables.moves[self.name]
        self._shores = {shore for sea in fleets for shore in tables.shores[sea]} - {location}

        self.own_orders = [f"{self.name} H"]
        self.own_orders += [f"{self.name} - {one}" for one in chain(*self._moves.values())]
        self.own_orders += [f"{self.name} - {shore} VIA" for shore in sorted(self._shores)]

        self.helpers = {f"{FLEET} {sea}" for sea in fleets}
        for code in (self.province, *self._moves, *self._shores):
            self.helpers.update(tables.supporters[code])
        self.helpers.discard(self.name)
        self.aid: dict[str, tuple[str, ...]] = {}

    def work_out_aid(self, helper: str) -> tuple[str, ...]:
        """A helper's supports for this unit, and then its convoys."""
        _, location = helper.split()
        if location in self._fleets:
            # A fleet cannot both convoy an army and support it.
            orders = self._supports(helper, self._shores_without(location))
            convoy = f"{helper} C {self.name} - "
            orders += [convoy + shore for shore in sorted(self._shores_by_fleet[location])]
        else:
            orders = self._supports(helper, self._shores)
        self.aid[helper] = aid = tuple(orders)
        return aid

    def _supports(self, helper: str, shores: Collection[str]) -> list[str]:
        support = f"{helper} S {self.name}"
        within_reach = self._tables.moves[helper]
        moves = self._moves
        orders = [support] if self.province in within_reach else []
        for code in within_reach:
            if code in moves:
                orders.append(f"{support} - {code}")
                for coast in moves[code]:
                    if coast != code:
                        orders.append(f"{support} - {coast}")
            elif code in shores:
                orders.append(f"{support} - {code}")
        return orders

    def _shores_without(self, sea: str) -> set[str]:
        """The shores to which the other fleets can carry the army."""
        tables = self._tables
        others = convoys.reachable_fleets(tables.seas_touching, self.province, self._fleets - {sea})
        shores: set[str] = set()
        for other in others:
            shores |= tables.shores[other]
        shores.discard(self.province)
        return shores

    @cached_property
    def _shores_by_fleet(self) -> dict[str, set[str]]:
        """The shores to which each fleet may convoy the army."""
        seas_touching = self._tables.seas_touching
        return convoys.ends_by_fleet(seas_touching, self.province, self._shores, self._fleets)


# Retreats and adjustments


def _retreat_orders(referee: Referee) -> dict[str, dict[str, list[Order]]]:
    """Each dislodged unit's retreats and its disbandment, by power and then by province."""
    position = referee.position
    orders: dict[str, dict[str, list[Order]]] = {}
    for code, unit in referee.orderable_units.items():
        places = position.board.destinations.get((unit.kind, unit.location), ())
        listed = position.dislodged[unit]
        candidates = [
            Order(unit, "retreat", place) for place in places if listed is None or place in listed
        ]
        retreats = [order for order in candidates if referee.judge(order) == order]
        orders.setdefault(unit.power, {})[code] = [*retreats, Order(unit, "disband")]
    return orders


def _adjustment_orders(referee: Referee) -> dict[str, dict[str, list[Order]]]:
    """The builds and disbandments that can be ordered, by power and then by province."""
    orders: dict[str, dict[str, list[Order]]] = {}
    for power, number in adjustments_due(referee).items():
        by_province = orders[power] = {}
        if number < 0:
            for code, unit in referee.position.by_province.items():
                if unit.power == power:
                    by_province[code] = [Order(unit, "disband")]
        else:
            for code in referee.build_sites(power):
                builds = [Order(unit, "build") for unit in referee.buildable_units(power, code)]
                by_province[code] = [*builds, waiver(power)]
    return orders
