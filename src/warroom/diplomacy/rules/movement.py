"""Playing a movement phase: moving the units, and finding where the dislodged ones may retreat."""

from collections.abc import Mapping

from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, shared_unit
from warroom.diplomacy.rules.matching import apply_convoy_rules, match_orders
from warroom.diplomacy.rules.order_table import MovementOrder
from warroom.diplomacy.rules.resolver import Resolution


class Movement:
    """A movement phase that has been played.

    Attributes:
        before: The position at the start of the phase.
        orders: The legal orders that were given, by province.
        resolution: Which moves succeed, and the strengths that decided them.
        units_after: The units that were not dislodged, by the province where they now stand.
        dislodged_by: For the province of each dislodged unit, where its attacker came from.
        retreats: The sorted locations to which each dislodged unit may retreat. There may be none.
    """

    def __init__(self, before: Position, orders: Mapping[str, MovementOrder], rules: Rules) -> None:
        self.before = before
        self.orders = orders
        self.resolution = self._resolve(rules)
        self.units_after = before.by_province.copy()
        self.dislodged_by: dict[str, str] = {}
        self._move_units()
        self.retreats: dict[Unit, tuple[str, ...]] = {}
        for code, attacker in self.dislodged_by.items():
            unit = before.by_province[code]
            self.retreats[unit] = self._retreats_of(unit, attacker)

    def _resolve(self, rules: Rules) -> Resolution:
        matched = match_orders(self.before, self.orders, rules)
        resolution = Resolution(matched)
        if rules.adjacent_convoy == "swap":
            # Under this rule an army is put on a convoy without asking for one, so it goes by land
            # if the convoy is broken. That can break other convoys in turn.
            while armies := self._stranded_armies_with_land_route(resolution):
                for army in armies:
                    del matched.convoy_fleets[army]
                apply_convoy_rules(matched, self.orders, rules)
                resolution = Resolution(matched)
        return resolution

    def _stranded_armies_with_land_route(self, resolution: Resolution) -> list[str]:
        """The armies whose convoy is broken, but which border their destination."""
        return [
            army
            for army in resolution.orders.convoy_fleets
            if not self.orders[army].is_overseas and not resolution.has_path(army)
        ]

    def _move_units(self) -> None:
        """A unit is dislodged if another one arrives in its province, and it has not left."""
        units = self.units_after
        arriving = []
        for origin, arrives in self.resolution.arrives.items():
            if arrives:
                arriving.append((self.orders[origin], units.pop(origin).power))
        for order, power in arriving:
            assert order.destination and order.target
            if order.destination in units:
                self.dislodged_by[order.destination] = order.province
            units[order.destination] = shared_unit(power, order.kind, order.target)

    def _retreats_of(self, unit: Unit, attacker: str) -> tuple[str, ...]:
        """A unit retreats to an empty province in which there was no standoff.

        It cannot retreat to where its attacker came from, unless that came by convoy.
        """
        if unit.power == NEUTRAL:
            # There is nobody to order the retreat.
            return ()
        attacker_was_convoyed = attacker in self.resolution.orders.convoy_fleets
        retreats: list[str] = []
        for province, locations in self.before.board.landings[unit.kind, unit.location].items():
            if province in self.units_after or self._had_standoff(province):
                continue
            if province != attacker or attacker_was_convoyed:
                retreats += locations
        return tuple(sorted(retreats))

    def _had_standoff(self, empty_province: str) -> bool:
        for attacker in self.resolution.attackers.get(empty_province, ()):
            if self.resolution.prevent_strength(attacker) > 0:
                return True
        return False
