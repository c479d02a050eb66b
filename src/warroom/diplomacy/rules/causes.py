"""Why each order of a movement phase came out as it did, in players' words."""

from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.unit import province_of
from warroom.diplomacy.rules import convoys
from warroom.diplomacy.rules.movement import Movement
from warroom.text.words import series

# What is said of an order that simply works.
PLAIN = (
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


class Causes:
    def __init__(self, movement: Movement) -> None:
        self._movement, self._units = movement, movement.before
        self._resolution, self._field = movement.resolution, movement.resolution.field

    def _named(self, codes: list[str]) -> str:
        return series(str(self._units[code]) for code in sorted(codes))

    def _score(self, attacker: str, against: int | None = None) -> str:
        against = self._resolution.resistance(attacker, True) if against is None else against
        return f"{self._resolution.attack_strength(attacker, True)} against {against}"

    def _broken_convoy(self, army: str) -> str:
        fleets, field = self._field.escorts[army], self._field
        if not convoys.has_route(field.waters, army, field.moves[army], fleets):
            return "no convoy: " + (
                "the fleets that convoy it do not reach" if fleets else "no fleet convoys it"
            )
        if stopped := [fleet for fleet in fleets if fleet in self._resolution.stopped]:
            lost = [fleet for fleet in stopped if fleet in self._movement.ousters]
            if lost != stopped:
                return f"convoy broken by a paradox, in which {self._named(stopped)} must hold"
        lost = [fleet for fleet in fleets if fleet in self._movement.ousters]
        return f"convoy broken: {self._named(lost)} {'was' if len(lost) == 1 else 'were'} dislodged"

    def _move(self, code: str) -> tuple[bool, str]:
        resolution, field = self._resolution, self._field
        goal = field.moves[code]
        if not resolution.has_path(code, True):
            return False, self._broken_convoy(code)
        foes = {
            r: resolution.prevent_strength(r, True) for r in resolution.attackers[goal] if r != code
        }
        foes[goal] = resolution.resistance(code, True)
        most = max(foes.values())
        strongest = self._named([foe for foe, strength in foes.items() if strength == most > 0])
        if resolution.arrives[code]:
            moves = "moves by convoy" if code in field.escorts else "moves"
            if goal in self._movement.ousters:
                return True, f"{moves} and dislodges {self._units[goal]}, {self._score(code)}"
            return (
                True,
                f"{moves} and beats {strongest}, {self._score(code, most)}" if most else moves,
            )
        attack = resolution.attack_strength(code, True)
        if attack == 0:
            return False, f"blocked by {self._units[goal]}: no power dislodges its own unit"
        cause = f"bounced with {strongest}, {self._score(code, most)}"
        if attack < resolution.strength(code, True):
            cause += (
                f", as {field.powers[goal].title()}'s support does not count against its own unit"
            )
        return False, cause

    def _mismatch(self, other: str) -> str:
        """Why a support or a convoy has nothing to help."""
        theirs = self._movement.orders.get(other)
        if theirs and other in self._field.moves:
            return f"void: {self._units[other]} was ordered to {theirs.target}"
        return f"void: {self._units[other]} was not ordered to move"

    def _support(self, code: str, order: Order, other: str) -> tuple[bool, str]:
        if code not in self._field.aims:
            return False, self._mismatch(other)
        if cutters := self._resolution.cutters(code, True):
            return False, f"support cut by {self._named(cutters)}"
        return True, "support given"

    def _convoy(self, code: str, order: Order, army: str) -> tuple[bool, str]:
        if self._field.moves.get(army) != order.target:
            return False, self._mismatch(army)
        if army not in self._field.escorts:
            return False, f"void: {self._units[army]} went by land"
        if not self._resolution.has_path(army, True):
            return False, self._broken_convoy(army)
        if code in self._movement.ousters or code in self._resolution.stopped:
            return False, f"{self._units[army]} went by another route"
        return True, "convoy made"

    def result(self, code: str) -> Result:
        unit, given = self._units[code], self._movement.orders.get(code)
        order, ouster = given or Order(unit, "hold"), self._movement.ousters.get(code)
        if order.aided:
            helps = self._support if order.action == "support" else self._convoy
            succeeds, cause = helps(code, order, province_of(order.aided))
        elif order.target:
            succeeds, cause = self._move(code)
        else:
            succeeds, cause = not ouster, "" if ouster else "holds"
        if ouster:
            fate = "" if self._movement.retreats[unit] else ", and disbanded with no retreat"
            ousted = f"dislodged by {self._units[ouster]}, {self._score(ouster)}{fate}"
            cause = f"{cause}; {ousted}" if cause else ousted
        return Result(unit.power, str(order), succeeds, cause, given is not None, bool(ouster))
