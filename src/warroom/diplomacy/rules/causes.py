"""Explaining the result of each order of a movement phase, in the words that players use.

These texts are the `cause` of a result, so they appear in JSON as well as in reports. A unit is
identified by the code of its province.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from warroom.diplomacy.model.orders import Result
from warroom.diplomacy.model.unit import Unit, province_of
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.movement import Movement
from warroom.diplomacy.rules.order_table import MovementOrder
from warroom.text.words import series

# The causes of orders that simply work, in any kind of phase. They add nothing to the order itself.
UNEVENTFUL_CAUSES = (
    "holds",
    "moves",
    "moves by convoy",
    "support given",
    "convoy made",
    "retreats",
    "built",
    "disbanded",
    "waived",
)

# Makes a result from a tuple of all its fields, in half the time that `Result(...)` takes.
_new_result: Callable[[tuple[str, str, bool, str, bool, bool]], Result]
_new_result = partial(tuple.__new__, Result)
# A unit as text, such as `A PAR`. Remembering it is faster than writing it again.
_name: Callable[[Unit], str] = lru_cache(maxsize=4096)(str)


class MovementExplainer:
    """Gives the result of each unit's order in a movement phase that has been played.

    With `brief`, a move that overcomes another unit has a cause such as `beats A MUN, 2 against 1`,
    without `moves and` in front of it.
    """

    def __init__(self, movement: Movement, brief: bool = False) -> None:
        self._movement = movement
        self._brief = brief
        self._units = movement.before.by_province
        self._resolution = movement.resolution
        self._matched = movement.resolution.orders

    def results(self) -> list[Result]:
        """The result for each unit, in the position's order."""
        orders = self._movement.orders
        eventful = self._find_eventful_orders()
        results = []
        for unit in self._movement.before.units:
            code = province_of(unit.location)
            order = orders.get(code)
            if order is None or code in eventful:
                results.append(self._result(unit, code, order))
                continue
            result = order.plain_result
            if result is None or result.power != unit.power:
                result = order.plain_result = self._result(unit, code, order)
            results.append(result)
        return results

    def _find_eventful_orders(self) -> set[str]:
        """The units whose result may be more than `holds`, `moves` or `support given`."""
        matched, resolution = self._matched, self._resolution
        eventful = {*self._movement.dislodged_by, *self._movement.dislodged_by.values()}
        eventful.update(matched.convoy_fleets, matched.other_helpers)
        for destination, attackers in resolution.attackers.items():
            if len(attackers) > 1 or not resolution.arrives[attackers[0]]:
                eventful.update(attackers)
            if destination in matched.support_targets:
                eventful.add(destination)
        return eventful

    def _result(self, unit: Unit, code: str, order: MovementOrder | None) -> Result:
        """A unit that has no order holds."""
        is_dislodged = code in self._movement.dislodged_by
        if order is None or order.action == "hold":
            succeeds, cause = (False, "") if is_dislodged else (True, "holds")
        elif order.aided is None:
            succeeds = self._resolution.arrives[code]
            cause = self._describe_arrival(code) if succeeds else self._describe_failed_move(code)
        elif order.action == "support":
            succeeds, cause = self._explain_support(code, order.aided)
        else:
            succeeds, cause = self._explain_convoy(code, order.aided, order.target)

        if is_dislodged:
            dislodgement = self._describe_dislodgement(code)
            cause = f"{cause}; {dislodgement}" if cause else dislodgement
        text = order.text if order else f"{_name(unit)} H"
        return _new_result((unit.power, text, succeeds, cause, order is not None, is_dislodged))

    # Each `_explain` method returns whether the order succeeds, and the cause.

    def _explain_support(self, supporter: str, supported: str) -> tuple[bool, str]:
        if supporter not in self._matched.support_targets:
            return False, self._describe_mismatch(supported)
        if cutting := self._resolution.units_cutting(supporter):
            return False, f"support cut by {self._name_units(cutting)}"
        return True, "support given"

    def _explain_convoy(self, fleet: str, army: str, destination: str | None) -> tuple[bool, str]:
        if self._matched.moves.get(army) != destination:
            return False, self._describe_mismatch(army)
        if army not in self._matched.convoy_fleets:
            return False, f"void: {self._units[army]} went by land"
        if not self._resolution.has_path(army):
            return False, self._describe_broken_convoy(army)
        if fleet in self._movement.dislodged_by or fleet in self._resolution.paradox_fleets:
            return False, f"{self._units[army]} went by another route"
        return True, "convoy made"

    # Each `_describe` method returns a cause, or a part of one.

    def _describe_arrival(self, code: str) -> str:
        """Describe a move that succeeds, and any unit that it overcomes."""
        verb = "moves by convoy" if code in self._matched.convoy_fleets else "moves"
        destination = self._matched.moves[code]
        if destination in self._movement.dislodged_by:
            score = self._score(code, self._resolution.resistance(code))
            victory = f"dislodges {_name(self._units[destination])}, {score}"
        elif len(self._resolution.attackers[destination]) == 1:
            return verb
        else:
            opponents, strength = self._strongest_opponents(code)
            if not opponents:
                return verb
            victory = f"beats {self._name_units(opponents)}, {self._score(code, strength)}"
        return victory if self._brief else f"{verb} and {victory}"

    def _describe_failed_move(self, code: str) -> str:
        if code in self._matched.convoy_fleets and not self._resolution.has_path(code):
            return self._describe_broken_convoy(code)
        destination = self._matched.moves[code]
        attack = self._resolution.attack_strength(code)
        if attack == 0:
            return f"blocked by {_name(self._units[destination])}: no power dislodges its own unit"
        opponents, strength = self._strongest_opponents(code)
        cause = f"bounced with {self._name_units(opponents)}, {attack} against {strength}"
        if code in self._matched.supporters and attack < self._resolution.strength(code):
            defender = self._units[destination].power.title()
            cause += f", as {defender}'s support does not count against its own unit"
        return cause

    def _describe_broken_convoy(self, army: str) -> str:
        """Say why an army that goes by convoy has no path to its destination."""
        matched = self._matched
        fleets = matched.convoy_fleets[army]
        if not fleets:
            return "no convoy: no fleet convoys it"
        if not convoys.has_route(matched.seas_touching, army, matched.moves[army], fleets):
            return "no convoy: the fleets that convoy it do not reach"

        dislodged = [fleet for fleet in fleets if fleet in self._movement.dislodged_by]
        in_paradox = [fleet for fleet in fleets if fleet in self._resolution.paradox_fleets]
        # If the fleets in a paradox were all dislodged too, that is the simpler explanation.
        if any(fleet not in dislodged for fleet in in_paradox):
            return f"convoy broken by a paradox, in which {self._name_units(in_paradox)} must hold"
        verb = "was" if len(dislodged) == 1 else "were"
        return f"convoy broken: {self._name_units(dislodged)} {verb} dislodged"

    def _describe_mismatch(self, aided: str) -> str:
        """Say why a support or a convoy does not match the order of the unit that it is for."""
        unit = _name(self._units[aided])
        if aided in self._matched.moves:
            return f"void: {unit} was ordered to {self._movement.orders[aided].target}"
        return f"void: {unit} was not ordered to move"

    def _describe_dislodgement(self, code: str) -> str:
        attacker = self._movement.dislodged_by[code]
        score = self._score(attacker, self._resolution.resistance(attacker))
        cause = f"dislodged by {_name(self._units[attacker])}, {score}"
        if not self._movement.retreats[self._units[code]]:
            cause += ", and disbanded with no retreat"
        return cause

    def _strongest_opponents(self, code: str) -> tuple[list[str], int]:
        """The units that oppose a move most strongly, if any do, and their strength."""
        destination = self._matched.moves[code]
        highest = self._resolution.resistance(code) if destination in self._units else 0
        opponents = [destination] if highest else []
        for rival in self._resolution.attackers[destination]:
            if rival == code:
                continue
            strength = self._resolution.prevent_strength(rival)
            if strength > highest:
                opponents, highest = [rival], strength
            elif strength == highest > 0:
                opponents.append(rival)
        return opponents, highest

    def _score(self, attacker: str, opposing_strength: int) -> str:
        return f"{self._resolution.attack_strength(attacker)} against {opposing_strength}"

    def _name_units(self, provinces: Sequence[str]) -> str:
        if len(provinces) == 1:
            return _name(self._units[provinces[0]])
        return series([_name(self._units[code]) for code in sorted(provinces)])
