"""A movement phase: matching the orders, resolving them, and finding the retreats."""

from collections.abc import Iterator, Mapping

from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.unit import ARMY, NEUTRAL, Unit, province_of
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.resolver import Field, Resolution


class Movement:
    """`orders` are legal, by province. `ousters` has who dislodged the unit of each province."""

    def __init__(self, referee: Referee, orders: Mapping[str, Order], rules: Rules) -> None:
        self.before, self.orders, self._rules = referee.units, orders, rules
        self._board = referee.position.board
        self.resolution = self._resolve(self._field())
        moves, arrives = self.resolution.field.moves, self.resolution.arrives
        self.ousters = {
            goal: code
            for code, goal in moves.items()
            if arrives[code] and goal in self.before and not arrives.get(goal)
        }
        self.units = [
            Unit(unit.power, unit.kind, orders[code].target or code) if arrives.get(code) else unit
            for code, unit in self.before.items()
            if code not in self.ousters
        ]
        self.retreats = dict(self._retreats()) if self.ousters else {}

    def _field(self) -> Field:
        orders = self.orders
        moves = {c: province_of(o.target) for c, o in orders.items() if o.target and not o.aided}
        powers = {code: unit.power for code, unit in self.before.items()}
        field = Field(self._board.seas_touching, powers, moves)
        offers: dict[str, list[str]] = {}
        for code, (_, action, target, aided, _, _) in orders.items():
            if aided:
                other, goal = province_of(aided), target and province_of(target)
                if moves.get(other) != goal:
                    continue
                if action == "convoy":
                    offers.setdefault(other, []).append(code)
                elif target == goal or target == orders[other].target:
                    field.backers.setdefault(other, []).append(code)
                    field.aims[code] = goal or other
        for code, goal in moves.items():
            order = orders[code]
            is_near = goal in self._board.landings[order.unit.kind, order.unit.location]
            if not is_near or (
                (order.by_convoy or code in offers)
                and self._embarks(order, offers.get(code, []), field)
            ):
                field.escorts[code] = offers.get(code, [])
        if field.escorts:
            self._apply_convoy_rules(field)
        return field

    def _embarks(self, order: Order, fleets: list[str], field: Field) -> bool:
        """Whether an army that could walk goes by convoy."""
        code, way = order.unit.location, self._rules.adjacent_convoy
        is_offered = convoys.has_route(field.waters, code, field.moves[code], fleets)
        is_own = any(field.powers[fleet] == order.unit.power for fleet in fleets)
        return {
            "swap": is_offered and field.moves.get(field.moves[code]) == code,
            "own or offered": is_own or (order.by_convoy and is_offered),
            "own or asked": is_own or order.by_convoy,
            "asked": order.by_convoy,
        }[way]

    def _apply_convoy_rules(self, field: Field) -> None:
        waters, rules = field.waters, self._rules
        field.needs_every_route = rules.needs_every_route
        for army, fleets in field.escorts.items() if rules.needs_every_route else ():
            # A fleet that is on no route breaks none.
            goal = field.moves[army]
            fleets[:] = [f for f in fleets if convoys.is_of_use(waters, army, goal, fleets, f)]
        everyones = {fleet for fleets in field.escorts.values() for fleet in fleets}
        spared = set()
        for army, fleets in field.escorts.items() if rules.spared_support else ():
            backer = field.moves[army]
            aim = field.aims.get(backer)
            is_attack = aim in fleets and self.orders[backer].target is not None
            others = [fleet for fleet in fleets if fleet != aim]
            if {
                "convoying": is_attack,
                "waters": aim in everyones,
                "necessary": is_attack and not convoys.has_route(waters, army, backer, others),
            }[rules.spared_support or ""]:
                spared.add((army, backer))
        field.spared = spared

    def _resolve(self, field: Field) -> Resolution:
        resolution = Resolution(field)
        if self._rules.adjacent_convoy == "swap":
            # The army never asked for its convoy, so it walks if that is broken.
            walkers = [
                army
                for army in field.escorts
                if field.moves[army] in self._board.landings[ARMY, army]
                and not resolution.has_path(army, True)
            ]
            if walkers:
                field.escorts = {a: f for a, f in field.escorts.items() if a not in walkers}
                self._apply_convoy_rules(field)
                return self._resolve(field)
        return resolution

    def _retreats(self) -> Iterator[tuple[Unit, list[str]]]:
        """Not to a province that is held or saw a standoff, or that the attacker walked from."""
        resolution, field = self.resolution, self.resolution.field
        closed = {province_of(unit.location) for unit in self.units}
        closed.update(
            goal
            for code, goal in field.moves.items()
            if goal not in closed and resolution.prevent_strength(code, True)
        )
        for code, ouster in self.ousters.items():
            unit = self.before[code]
            landings = self._board.landings[unit.kind, unit.location]
            is_open = (
                g for g in landings if g not in closed and (g != ouster or ouster in field.escorts)
            )
            # Nobody is there to order a neutral unit's retreat.
            yield unit, [] if unit.power == NEUTRAL else [p for g in is_open for p in landings[g]]
