"""Which moves succeed, by the equations of DATC 5.B. This knows no text and no board but its seas.

A unit is known by its province. Each question takes `hope`: whether moves that are still open count
for a yes or against it. A move is settled once both answers agree.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from warroom.diplomacy.rules import convoys


@dataclass(slots=True)
class Field:
    """The orders that match, by province.

    `backers` support a unit in what it does, and `aims` has where each one's support goes.
    `escorts` are the fleets of each army that goes by convoy. `spared` pairs an army with a support
    that it never cuts.
    """

    waters: convoys.Waters
    powers: Mapping[str, str]
    moves: Mapping[str, str]
    backers: dict[str, list[str]] = field(default_factory=dict)
    aims: dict[str, str] = field(default_factory=dict)
    escorts: dict[str, list[str]] = field(default_factory=dict)
    spared: Collection[tuple[str, str]] = ()
    needs_every_route: bool = False


class Resolution:
    """`arrives` has each move's outcome. `stopped` are the fleets that a paradox made hold."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.arrives: dict[str, bool] = {}
        self.stopped: set[str] = set()
        self.attackers: dict[str, list[str]] = {}
        self._asked: set[str] = set()
        self._asked_fleets: set[str] = set()
        for unit, goal in field.moves.items():
            self.attackers.setdefault(goal, []).append(unit)
        undecided = list(field.moves)
        while undecided:
            still = [unit for unit in undecided if not self._settle(unit)]
            if len(still) == len(undecided):
                self._break_circle(still)
            undecided = [unit for unit in still if unit not in self.arrives]

    def _settle(self, unit: str) -> bool:
        self._asked, self._asked_fleets = set(), set()
        surely = self._succeeds(unit, False)
        if surely or not self._asked or not self._succeeds(unit, True):
            self.arrives[unit] = surely
        return unit in self.arrives

    def _moves(self, unit: str, hope: bool) -> bool:
        if unit in self.arrives:
            return self.arrives[unit]
        self._asked.add(unit)
        return hope

    def _succeeds(self, unit: str, hope: bool) -> bool:
        goal = self.field.moves[unit]
        attack = self.attack_strength(unit, hope)
        if attack <= self.resistance(unit, not hope):
            return False
        rivals = self.attackers[goal]
        return len(rivals) == 1 or all(
            attack > self.prevent_strength(rival, not hope) for rival in rivals if rival != unit
        )

    def is_head_to_head(self, unit: str) -> bool:
        goal, escorts = self.field.moves[unit], self.field.escorts
        return self.field.moves.get(goal) == unit and unit not in escorts and goal not in escorts

    def attack_strength(self, unit: str, hope: bool) -> int:
        """No power dislodges its own unit, or helps another to."""
        field = self.field
        if not self.has_path(unit, hope):
            return 0
        goal = field.moves[unit]
        defender = field.powers.get(goal)
        if goal in field.moves and not self.is_head_to_head(unit) and self._moves(goal, hope):
            defender = None
        return 0 if defender == field.powers[unit] else self.strength(unit, hope, defender)

    def resistance(self, unit: str, hope: bool) -> int:
        """That of the unit which stands where this one goes."""
        goal = self.field.moves[unit]
        if goal not in self.field.powers:
            return 0
        if goal in self.field.moves and not self.is_head_to_head(unit):
            return 0 if self._moves(goal, not hope) else 1
        return self.strength(goal, hope)

    def prevent_strength(self, unit: str, hope: bool) -> int:
        """A unit that loses head to head has no effect on where its attacker came from."""
        if not self.has_path(unit, hope):
            return 0
        if self.is_head_to_head(unit) and self._moves(self.field.moves[unit], not hope):
            return 0
        return self.strength(unit, hope)

    def strength(self, unit: str, hope: bool, without: str | None = None) -> int:
        strength = 1
        for backer in self.field.backers.get(unit, ()):
            strength += self.field.powers[backer] != without and not self.cutters(backer, not hope)
        return strength

    def cutters(self, backer: str, hope: bool) -> list[str]:
        """An attack from where the support goes cuts it only by dislodging the backer."""
        field = self.field
        return [
            unit
            for unit in self.attackers.get(backer, ())
            if field.powers[unit] != field.powers[backer]
            and (unit, backer) not in field.spared
            and (self._moves if unit == field.aims[backer] else self.has_path)(unit, hope)
        ]

    def _convoys(self, fleet: str, hope: bool) -> bool:
        if fleet in self.stopped:
            return False
        attackers = self.attackers.get(fleet, ())
        if not self.arrives.keys() >= set(attackers):
            self._asked_fleets.add(fleet)
        return not any(self._moves(unit, not hope) for unit in attackers)

    def has_path(self, unit: str, hope: bool) -> bool:
        if unit not in self.field.escorts:
            return True
        ordered = self.field.escorts[unit]
        fleets = [fleet for fleet in ordered if self._convoys(fleet, hope)]
        if self.field.needs_every_route and fleets != ordered:
            return False
        return convoys.has_route(self.field.waters, unit, self.field.moves[unit], fleets)

    def _break_circle(self, undecided: list[str]) -> None:
        """Some moves wait only for each other. It is a paradox if a convoy is at stake in them.

        By Szykman's rule its fleets then hold. Otherwise the units move in a ring, and all arrive.
        """
        waits, fleets = {}, {}
        for unit in undecided:
            self._settle(unit)
            waits[unit], fleets[unit] = self._asked, self._asked_fleets
        # The smallest set that waits for nothing outside itself is the core.
        core = min((_closure(unit, waits) for unit in sorted(undecided)), key=len)
        if at_stake := {fleet for unit in core for fleet in fleets[unit]}:
            self.stopped |= at_stake
        else:
            self.arrives.update(dict.fromkeys(core, True))


def _closure(unit: str, waits: Mapping[str, set[str]]) -> set[str]:
    found, front = {unit}, [unit]
    while front:
        new = waits[front.pop()] - found
        found |= new
        front += new
    return found
