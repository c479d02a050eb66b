"""Playing a movement phase: moving the units, and finding where the dislodged ones may retreat."""

from collections.abc import Mapping

from warroom.diplomacy.model.editions import Rules
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.unit import ARMY, NEUTRAL, Unit, province_of
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.matching import apply_convoy_rules, match_orders
from warroom.diplomacy.rules.resolver import Resolution


class Movement:
    """A movement phase that has been played.

    Attributes:
        orders: The legal orders that were given, by province.
        units_before: The units at the start of the phase, by province.
        resolution: Which moves succeed, and the strengths that decided them.
        units_after: The units that were not dislodged, where they now stand.
        dislodged_by: For the province of each dislodged unit, where its attacker came from.
        retreats: The locations to which each dislodged unit may retreat. There may be none.
    """

    def __init__(self, referee: Referee, orders: Mapping[str, Order], rules: Rules) -> None:
        self._board = referee.position.board
        self.orders = orders
        self.units_before = referee.units
        self.resolution = self._resolve(rules)
        self.dislodged_by = self._find_dislodgements()
        self.units_after = self._move_units()
        self.retreats = self._find_retreats()

    def _resolve(self, rules: Rules) -> Resolution:
        matched = match_orders(self._board, self.units_before, self.orders, rules)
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
        armies = []
        for army in resolution.orders.convoy_fleets:
            is_adjacent = resolution.orders.moves[army] in self._board.landings[ARMY, army]
            if is_adjacent and not resolution.has_path(army):
                armies.append(army)
        return armies

    def _find_dislodgements(self) -> dict[str, str]:
        """A unit is dislodged if another one arrives in its province, and it has not left."""
        arrives = self.resolution.arrives
        dislodged_by = {}
        for origin, destination in self.resolution.orders.moves.items():
            if arrives[origin] and destination in self.units_before:
                defender_left = arrives.get(destination, False)
                if not defender_left:
                    dislodged_by[destination] = origin
        return dislodged_by

    def _move_units(self) -> list[Unit]:
        arrives = self.resolution.arrives
        units = []
        for code, unit in self.units_before.items():
            if arrives.get(code):
                target = self.orders[code].target
                assert target is not None
                units.append(Unit(unit.power, unit.kind, target))
            elif code not in self.dislodged_by:
                units.append(unit)
        return units

    def _find_retreats(self) -> dict[Unit, list[str]]:
        if not self.dislodged_by:
            return {}
        closed = self._provinces_closed_to_retreats()
        return {
            self.units_before[code]: self._retreats_of(self.units_before[code], attacker, closed)
            for code, attacker in self.dislodged_by.items()
        }

    def _provinces_closed_to_retreats(self) -> set[str]:
        """The provinces that are occupied, or that a standoff left empty."""
        closed = {province_of(unit.location) for unit in self.units_after}
        for origin, destination in self.resolution.orders.moves.items():
            if destination not in closed and self.resolution.prevent_strength(origin) > 0:
                closed.add(destination)
        return closed

    def _retreats_of(self, unit: Unit, attacker: str, closed: set[str]) -> list[str]:
        """A unit cannot retreat to where its attacker came from, unless that came by convoy."""
        if unit.power == NEUTRAL:
            # There is nobody to order the retreat.
            return []
        attacker_was_convoyed = attacker in self.resolution.orders.convoy_fleets
        retreats: list[str] = []
        for province, locations in self._board.landings[unit.kind, unit.location].items():
            if province in closed:
                continue
            if province != attacker or attacker_was_convoyed:
                retreats += locations
        return retreats
