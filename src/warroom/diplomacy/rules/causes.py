"""Explaining the result of each order of a movement phase, in the words that players use.

These texts are the `cause` of a result, so they appear in JSON as well as in reports. A unit is
identified by the code of its province.
"""

from collections.abc import Iterable

from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.unit import province_of
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.movement import Movement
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


class MovementExplainer:
    """Gives the result of each unit's order in a movement phase that has been played.

    With `brief`, a move that overcomes another unit has a cause such as `beats A MUN, 2 against 1`,
    without `moves and` in front of it.
    """

    def __init__(self, movement: Movement, brief: bool = False) -> None:
        self._movement = movement
        self._brief = brief
        self._units = movement.units_before
        self._resolution = movement.resolution
        self._matched = movement.resolution.orders

    def result(self, code: str) -> Result:
        """The result for the unit in a province. A unit that has no order holds."""
        unit = self._units[code]
        is_given = code in self._movement.orders
        order = self._movement.orders[code] if is_given else Order(unit, "hold")
        is_dislodged = code in self._movement.dislodged_by

        if order.aided and order.action == "support":
            succeeds, cause = self._explain_support(code, province_of(order.aided))
        elif order.aided:
            succeeds, cause = self._explain_convoy(code, province_of(order.aided), order.target)
        elif order.target:
            succeeds, cause = self._explain_move(code)
        elif is_dislodged:
            succeeds, cause = False, ""
        else:
            succeeds, cause = True, "holds"

        if is_dislodged:
            dislodgement = self._describe_dislodgement(code)
            cause = f"{cause}; {dislodgement}" if cause else dislodgement
        return Result(unit.power, str(order), succeeds, cause, is_given, is_dislodged)

    # Each `_explain` method returns whether the order succeeds, and the cause.

    def _explain_move(self, code: str) -> tuple[bool, str]:
        if not self._resolution.has_path(code):
            return False, self._describe_broken_convoy(code)
        if self._resolution.arrives[code]:
            return True, self._describe_arrival(code)
        return False, self._describe_bounce(code)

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
            victory = f"dislodges {self._units[destination]}, {score}"
        else:
            opponents, strength = self._strongest_opponents(code)
            if not opponents:
                return verb
            victory = f"beats {self._name_units(opponents)}, {self._score(code, strength)}"
        return victory if self._brief else f"{verb} and {victory}"

    def _describe_bounce(self, code: str) -> str:
        """Describe a move that has a path to its destination, but fails."""
        destination = self._matched.moves[code]
        attack = self._resolution.attack_strength(code)
        if attack == 0:
            return f"blocked by {self._units[destination]}: no power dislodges its own unit"
        opponents, strength = self._strongest_opponents(code)
        cause = f"bounced with {self._name_units(opponents)}, {self._score(code, strength)}"
        if attack < self._resolution.strength(code):
            defender = self._matched.powers[destination].title()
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
        unit = self._units[aided]
        if aided in self._matched.moves:
            return f"void: {unit} was ordered to {self._movement.orders[aided].target}"
        return f"void: {unit} was not ordered to move"

    def _describe_dislodgement(self, code: str) -> str:
        attacker = self._movement.dislodged_by[code]
        score = self._score(attacker, self._resolution.resistance(attacker))
        cause = f"dislodged by {self._units[attacker]}, {score}"
        if not self._movement.retreats[self._units[code]]:
            cause += ", and disbanded with no retreat"
        return cause

    def _strongest_opponents(self, code: str) -> tuple[list[str], int]:
        """The units that oppose a move most strongly, if any do, and their strength."""
        destination = self._matched.moves[code]
        strengths = {destination: self._resolution.resistance(code)}
        for rival in self._resolution.attackers[destination]:
            if rival != code:
                strengths[rival] = self._resolution.prevent_strength(rival)
        highest = max(strengths.values())
        if highest == 0:
            return [], 0
        return [unit for unit, strength in strengths.items() if strength == highest], highest

    def _score(self, attacker: str, opposing_strength: int) -> str:
        return f"{self._resolution.attack_strength(attacker)} against {opposing_strength}"

    def _name_units(self, provinces: Iterable[str]) -> str:
        return series(str(self._units[code]) for code in sorted(provinces))
