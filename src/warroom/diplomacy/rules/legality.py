"""Which orders can be given in a position, whatever the others are (DATC 4.B, 4.C and 4.E.1)."""

from functools import cached_property
from typing import NamedTuple

from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, Unit, noun, province_of
from warroom.diplomacy.rules import convoys
from warroom.text.words import series

_ACTIONS = {
    "Movement": ("hold", "move", "support", "convoy"),
    "Retreats": ("retreat", "move", "disband"),
    "Adjustments": ("build", "disband", "waive"),
}


class Illegal(NamedTuple):
    """Why an order is ignored. It has `meanings` if it only fails to say which of those it is."""

    reason: str
    meanings: tuple[Order, ...] = ()


class Referee:
    """Judges single orders, and fills in what they may leave out or get wrong: kinds and coasts."""

    def __init__(self, position: Position) -> None:
        self.position, self._board = position, position.board
        self.units = {province_of(unit.location): unit for unit in position.units}
        self._kind = position.phase.kind or ""
        # The units that can be ordered.
        self.actors = self.units
        if self._kind == "Retreats":
            self.actors = {unit.province: unit for unit in position.dislodged}

    @cached_property
    def fleets(self) -> set[str]:
        """The seas that have one."""
        return {
            c
            for c in self.units.keys() & self._board.convoy_provinces
            if self.units[c].kind == FLEET
        }

    def judge(self, order: Order) -> Order | Illegal:
        written, action = order.unit, order.action
        if action not in _ACTIONS[self._kind]:
            return Illegal(f"nobody can {action} in {self.position.phase.in_words}")
        if action in ("build", "waive"):
            return self._build(order)
        code = province_of(written.location)
        unit = self.actors.get(code)
        if unit is None or unit.power != written.power or unit.power == NEUTRAL:
            return self._no_unit(written.power, code)
        if unit != written:
            order = order._replace(unit=unit)
        if order.aided:
            return self._aid(order, code, province_of(order.aided))
        if order.target is None:
            return order
        if self._kind == "Retreats":
            return self._retreat(order, order.target)
        return self._move(order, code, order.target)

    def _no_unit(self, power: str, code: str) -> Illegal:
        unit, standing = self.actors.get(code), self.units.get(code)
        if standing and standing.power == power and self._kind == "Retreats":
            return Illegal(f"{standing} is not dislodged")
        if unit and unit.power == NEUTRAL:
            return Illegal(f"{unit} is neutral, and takes no orders")
        if unit:
            return Illegal(f"{unit} is {unit.power.title()}'s")
        return Illegal(f"{power.title()} has no unit in {code}")

    def can_be_convoyed(self, unit: Unit, goal: str, without: str | None = None) -> bool:
        place = self._board.provinces.get(goal)
        if unit.kind != ARMY or goal == unit.location or not place or place.terrain != "land":
            return False
        fleets = self.fleets - {without}
        return convoys.has_route(self._board.seas_touching, unit.location, goal, fleets)

    def _landings(self, unit: Unit, target: str) -> tuple[str, ...]:
        """Where a unit can go in the target's province. A coast counts only if it is a real one."""
        landings = self._board.landings[unit.kind, unit.location].get(province_of(target), ())
        if unit.kind == FLEET and target in self._board.coasts:
            return (target,) if target in landings else ()
        return landings

    def _unreachable(self, unit: Unit, target: str) -> Illegal:
        goal = province_of(target)
        place = self._board.provinces.get(goal)
        if place is None:
            return Illegal(f"the board has no {goal}")
        if goal == unit.province:
            return Illegal(f"{unit} is there already")
        if place.terrain == "impassable":
            return Illegal(f"{goal} is impassable")
        if unit.kind == ARMY and place.terrain == "sea":
            return Illegal(f"{goal} is a sea, and {unit} is an army")
        if unit.kind == FLEET and place.terrain == "land" and not self._board.is_coastal(goal):
            return Illegal(f"{goal} is inland, and {unit} is a fleet")
        if goal in self._board.adjacent[unit.province]:
            return Illegal(
                f"{unit} has no way to {target} for a{'n' * (unit.kind == ARMY)} {noun(unit.kind)}"
            )
        by_sea = (
            unit.kind == ARMY
            and self._board.seas_touching[goal]
            and self._board.seas_touching[unit.location]
        )
        fleets = ", and no fleets stand where they could convoy it" * bool(by_sea)
        return Illegal(f"{unit} does not border {goal}{fleets}")

    def _with_one_of(self, order: Order, landings: tuple[str, ...]) -> Order | Illegal:
        if len(landings) > 1:
            meanings = tuple(order._replace(target=coast) for coast in landings)
            return Illegal("it names no coast, and two can be reached", meanings)
        return order if order.target == landings[0] else order._replace(target=landings[0])

    def _move(self, order: Order, code: str, target: str) -> Order | Illegal:
        unit, goal = order.unit, province_of(target)
        landings = self._landings(unit, target)
        if landings and not order.by_convoy:
            return self._with_one_of(order, landings)
        if self.can_be_convoyed(unit, goal):
            return self._with_one_of(order, (goal,))
        if not landings:
            return self._unreachable(unit, target)
        return Illegal(
            "only an army is convoyed" if unit.kind == FLEET else "no fleets could convoy it"
        )

    def _retreat(self, order: Order, target: str) -> Order | Illegal:
        unit, goal = order.unit, province_of(target)
        if not (landings := self._landings(unit, target)):
            return self._unreachable(unit, target)
        if goal in self.units:
            return Illegal(f"{self.units[goal]} is there")
        allowed = self.position.dislodged[unit]
        if landings := tuple(place for place in landings if allowed is None or place in allowed):
            return self._with_one_of(Order(unit, "retreat", target), landings)
        return Illegal(
            f"it may retreat only to {series(allowed, 'or')}" if allowed else "it has no retreat"
        )

    def _aid(self, order: Order, code: str, aided_code: str) -> Order | Illegal:
        aided = self.units.get(aided_code)
        if aided is None:
            return Illegal(f"there is no unit in {aided_code}")
        if aided_code == code:
            return Illegal(f"no unit can {order.action} itself")
        if order.aided != aided.location or order.aided_kind != aided.kind:
            order = order._replace(aided=aided.location, aided_kind=aided.kind)
        goal = province_of(order.target or aided_code)
        if order.action == "convoy":
            return self._convoy(order, aided, goal)
        unit = order.unit
        if goal not in self._board.landings[unit.kind, unit.location]:
            return Illegal(
                f"a unit supports only where it could go: {self._unreachable(unit, goal).reason}"
            )
        if order.target is None:
            return order
        landings = self._landings(aided, order.target)
        if not landings and not self.can_be_convoyed(aided, goal, without=code):
            if self.can_be_convoyed(aided, goal):
                return Illegal(f"{aided} can get there only if {unit} convoys it")
            return self._unreachable(aided, order.target)
        # A support need not name a coast, but one that it names must match.
        return (
            order
            if order.target == goal or order.target in landings
            else order._replace(target=goal)
        )

    def _convoy(self, order: Order, army: Unit, goal: str) -> Order | Illegal:
        fleet = order.unit.location
        if fleet not in self.fleets:
            return Illegal("only a fleet at sea can convoy")
        if army.kind != ARMY:
            return Illegal("only an army is convoyed")
        if not self.can_be_convoyed(army, goal):
            return Illegal(f"no fleets could convoy {army} to {goal}")
        if not convoys.is_of_use(
            self._board.seas_touching, army.location, goal, self.fleets, fleet
        ):
            return Illegal(f"no route from {army.location} to {goal} needs {order.unit}")
        return self._with_one_of(order, (goal,))

    def sites(self, power: str) -> list[str]:
        """The centres in which a power may build."""
        sites = self._board.build_centers(power, self.position.centers or {})
        return [code for code in sites if code not in self.units]

    def _build(self, order: Order) -> Order | Illegal:
        power, kind, location = order.unit
        if order.action == "waive":
            return order
        code = province_of(location)
        if code not in self.sites(power):
            is_open = code in self._board.build_centers(
                power, {**(self.position.centers or {}), code: power}
            )
            if not is_open:
                return Illegal(f"{code} is no home centre of {power.title()}")
            held = self.units.get(code)
            return Illegal(f"{held} is there" if held else f"{power.title()} does not own {code}")
        units = self.buildable(power, code)
        fitting = [unit for unit in units if kind in ("", unit.kind)]
        # A coast means a fleet, unless an army is asked for.
        fitting = [unit for unit in fitting if unit.location == location != code] or fitting
        if len(fitting) == 1:
            return Order(fitting[0], "build")
        if not fitting:
            return Illegal(f"{code} is inland, and cannot have a fleet")
        meanings = tuple(Order(unit, "build") for unit in fitting)
        return Illegal(f"it names no {'coast' if kind else 'kind of unit'}", meanings)

    def buildable(self, power: str, code: str) -> list[Unit]:
        coasts = self._board.coasts_of(code) or [code] * bool(self._board.is_coastal(code))
        return [Unit(power, ARMY, code), *(Unit(power, FLEET, coast) for coast in coasts)]
