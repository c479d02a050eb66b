"""Whether an order is legal in a position, whatever the other orders are (DATC 4.B, 4.C, 4.E.1)."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from warroom.diplomacy.model.orders import MOVEMENT_ACTIONS, Action, Order
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, Unit, province_of
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.reach import reachable_locations, why_unreachable
from warroom.text.words import series


class Illegal(NamedTuple):
    """The verdict on an order that is ignored.

    `reason` becomes part of the result's cause. If the order is only ambiguous, `meanings` has the
    legal orders that it could mean.
    """

    reason: str
    meanings: tuple[Order, ...] = ()


@lru_cache(maxsize=1024)
def _allowed_actions(phase: Phase) -> tuple[Action, ...]:
    if phase.is_movement:
        return MOVEMENT_ACTIONS
    if phase.is_retreat:
        # Players often write a retreat as a move.
        return ("retreat", "move", "disband")
    if phase.is_adjustment:
        return ("build", "disband", "waive")
    return ()


def _with_target(order: Order, locations: tuple[str, ...]) -> Order | Illegal:
    """The order with the only one of `locations` as its target. With several, it is ambiguous."""
    if len(locations) > 1:
        meanings = tuple(order._replace(target=coast) for coast in locations)
        return Illegal("it names no coast, and two can be reached", meanings)
    if order.target == locations[0]:
        # This is the usual case, and copying an order is slow.
        return order
    return order._replace(target=locations[0])


class Referee:
    """Judges the orders for one position, each on its own."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self._board = position.board
        self._allowed_actions = _allowed_actions(position.phase)
        self._is_retreat_phase = "retreat" in self._allowed_actions
        self._units = position.by_province
        self._orderable_units = self._units
        if self._is_retreat_phase:
            self._orderable_units = {province_of(one.location): one for one in position.dislodged}
        self._build_sites: dict[str, list[str]] = {}

    @cached_property
    def units(self) -> dict[str, Unit]:
        """The units that are not dislodged, by province, in the position's order."""
        return {province_of(unit.location): unit for unit in self.position.units}

    @property
    def orderable_units(self) -> dict[str, Unit]:
        """The units that take orders: the dislodged ones in a retreat phase, or else `units`."""
        return self._orderable_units if self._is_retreat_phase else self.units

    def judge(self, order: Order) -> Order | Illegal:
        """Return the order as it is to be played, or the reason why it is illegal.

        An order may leave out or mistake the kind of a unit, and a coast that does not matter. The
        order that is returned has those corrected.
        """
        action = order.action
        if action not in self._allowed_actions:
            return Illegal(f"nobody can {action} in {self.position.phase.in_words}")
        if action == "waive":
            return order
        if action == "build":
            return self._judge_build(order)

        written_unit = order.unit
        code = province_of(written_unit.location)
        unit = self._orderable_units.get(code)
        if unit is None or unit.power != written_unit.power or unit.power == NEUTRAL:
            return Illegal(self._why_no_unit(written_unit.power, code))
        if unit != written_unit:
            order = order._replace(unit=unit)

        if order.aided:
            return self._judge_support_or_convoy(order, code, province_of(order.aided))
        if order.target is None:
            # A hold or a disbandment needs nothing but its unit.
            return order
        if self._is_retreat_phase:
            return self._judge_retreat(order, order.target)
        return self._judge_move(order, order.target)

    def _why_no_unit(self, power: str, code: str) -> str:
        """The reason why a power has no unit that it can order in a province."""
        standing = self._units.get(code)
        if self._is_retreat_phase and standing and standing.power == power:
            return f"{standing} is not dislodged"
        unit = self._orderable_units.get(code)
        if unit is None:
            return f"{power.title()} has no unit in {code}"
        if unit.power == NEUTRAL:
            return f"{unit} is neutral, and takes no orders"
        return f"{unit} is {unit.power.title()}'s"

    # Moves and retreats

    def _judge_move(self, order: Order, target: str) -> Order | Illegal:
        unit = order.unit
        locations = reachable_locations(self._board, unit, target)
        if locations and not order.by_convoy:
            return _with_target(order, locations)
        destination = province_of(target)
        if self.can_be_convoyed(unit, destination):
            return _with_target(order, (destination,))
        if not locations:
            return Illegal(why_unreachable(self._board, unit, target))

        # The unit could get there by itself, but the order asks for a convoy.
        if unit.kind == FLEET:
            return Illegal("only an army is convoyed")
        return Illegal("no fleets could convoy it")

    def _judge_retreat(self, order: Order, target: str) -> Order | Illegal:
        unit = order.unit
        locations = reachable_locations(self._board, unit, target)
        if not locations:
            return Illegal(why_unreachable(self._board, unit, target))
        if occupant := self._units.get(province_of(target)):
            return Illegal(f"{occupant} is there")

        # If the position does not list the unit's retreats, any empty neighbour is accepted.
        allowed = self.position.dislodged[unit]
        if allowed is not None:
            if not allowed:
                return Illegal("it has no retreat")
            locations = tuple(filter(allowed.__contains__, locations))
            if not locations:
                return Illegal(f"it may retreat only to {series(allowed, 'or')}")
        if order.action != "retreat" or order.by_convoy:
            order = Order(unit, "retreat", target)
        return _with_target(order, locations)

    # Supports and convoys

    @cached_property
    def fleets_at_sea(self) -> set[str]:
        """The provinces of the fleets that can convoy, including any in a variant's ports."""
        occupied_seas = self._units.keys() & self._board.convoy_provinces
        return {code for code in occupied_seas if self._units[code].kind == FLEET}

    def can_be_convoyed(self, unit: Unit, destination: str, without: str | None = None) -> bool:
        """True if the fleets, apart from any in `without`, could convoy a unit to a province."""
        if unit.kind != ARMY or destination == unit.location:
            return False
        province = self._board.provinces.get(destination)
        if province is None or province.terrain != "land":
            return False
        seas_touching = self._board.seas_touching
        # Most convoys need only one fleet, which is quick to find.
        for sea in seas_touching[unit.location] & seas_touching[destination]:
            if sea != without and sea in self._units and self._units[sea].kind == FLEET:
                return True
        fleets = self.fleets_at_sea - {without}
        return convoys.has_route(seas_touching, unit.location, destination, fleets)

    def _judge_support_or_convoy(self, order: Order, code: str, aided_code: str) -> Order | Illegal:
        """Judge an order by which the unit in `code` helps the unit in `aided_code`."""
        aided = self._units.get(aided_code)
        if aided is None:
            return Illegal(f"there is no unit in {aided_code}")
        if aided_code == code:
            return Illegal(f"no unit can {order.action} itself")
        if order.aided != aided.location or order.aided_kind != aided.kind:
            order = order._replace(aided=aided.location, aided_kind=aided.kind)

        # Where the other unit is meant to end up.
        destination = province_of(order.target) if order.target else aided_code
        if order.action == "convoy":
            return self._judge_convoy(order, aided, destination)
        return self._judge_support(order, aided, destination)

    def _judge_support(self, order: Order, supported: Unit, destination: str) -> Order | Illegal:
        supporter = order.unit
        if destination not in self._board.landings[supporter.kind, supporter.location]:
            reason = why_unreachable(self._board, supporter, destination)
            return Illegal(f"a unit supports only where it could go: {reason}")
        target = order.target
        if target is None:
            return order

        locations = reachable_locations(self._board, supported, target)
        # A fleet cannot both convoy an army and support it.
        if not locations and not self.can_be_convoyed(supported, destination, supporter.province):
            if self.can_be_convoyed(supported, destination):
                return Illegal(f"{supported} can get there only if {supporter} convoys it")
            return Illegal(why_unreachable(self._board, supported, target))

        if target == destination or target in locations:
            return order
        # The order names a coast that means nothing for this move, so the coast is dropped.
        return order._replace(target=destination)

    def _judge_convoy(self, order: Order, army: Unit, destination: str) -> Order | Illegal:
        fleet = order.unit
        if fleet.location not in self.fleets_at_sea:
            return Illegal("only a fleet at sea can convoy")
        if army.kind != ARMY:
            return Illegal("only an army is convoyed")
        if not self.can_be_convoyed(army, destination):
            return Illegal(f"no fleets could convoy {army} to {destination}")
        seas_touching = self._board.seas_touching
        if not convoys.is_needed_on_some_route(
            seas_touching, army.location, destination, self.fleets_at_sea, fleet.location
        ):
            return Illegal(f"no route from {army.location} to {destination} needs {fleet}")
        return _with_target(order, (destination,))

    # Builds

    def build_sites(self, power: str) -> list[str]:
        """The position's `build_sites`, which are worked out once for each power."""
        if power not in self._build_sites:
            self._build_sites[power] = self.position.build_sites(power)
        return self._build_sites[power]

    def buildable_units(self, power: str, code: str) -> list[Unit]:
        """The units that a centre can hold: an army, and a fleet on each coast that it has."""
        return [Unit(power, kind, location) for kind, location in self._board.buildable[code]]

    def _judge_build(self, order: Order) -> Order | Illegal:
        written_unit = order.unit
        code = province_of(written_unit.location)
        if code not in self.build_sites(written_unit.power):
            return Illegal(self._why_no_build_site(written_unit.power, code))

        if (written_unit.kind, written_unit.location) in self._board.buildable[code]:
            return order

        candidates = self.buildable_units(written_unit.power, code)
        if written_unit.kind:
            candidates = [unit for unit in candidates if unit.kind == written_unit.kind]
        if written_unit.location != code:
            # A coast means the fleet on that coast, unless the order asks for an army.
            for unit in candidates:
                if unit.location == written_unit.location:
                    return Order(unit, "build")

        if not candidates:
            return Illegal(f"{code} is inland, and cannot have a fleet")
        meanings = tuple(Order(unit, "build") for unit in candidates)
        if len(meanings) == 1:
            return meanings[0]
        missing = "coast" if written_unit.kind else "kind of unit"
        return Illegal(f"it names no {missing}", meanings)

    def _why_no_build_site(self, power: str, code: str) -> str:
        """The reason why a power may not build in a province."""
        owners_if_captured = {**(self.position.centers or {}), code: power}
        if code not in self._board.build_centers(power, owners_if_captured):
            return f"{code} is not a home centre of {power.title()}"
        if occupant := self._units.get(code):
            return f"{occupant} is there"
        return f"{power.title()} does not own {code}"
