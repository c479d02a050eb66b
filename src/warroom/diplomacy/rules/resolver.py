"""Deciding which moves succeed, by the equations of DATC 5.B.

A unit is identified by the code of its province. The only part of the board that matters here is
which seas each province touches.

Moves depend on each other, so each decision is evaluated both optimistically and pessimistically.
With `optimistic` set, every undecided move is assumed to turn out in the way that gives the highest
strength, or the answer True. Without it, the opposite is assumed. A move is decided once both
evaluations agree. When every move is decided, `optimistic` makes no difference.
"""

from collections.abc import Mapping

from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules import convoys


class MatchedOrders:
    """The orders of a movement phase, without the supports and convoys that are void.

    Attributes:
        units: All the units, whether or not they have orders.
        moves: The province that each moving unit is ordered to.
        supporters: The units that support each unit in what it was ordered to do.
        support_targets: The province into which each supporter gives its support.
        other_helpers: The units that convoy, and those whose support is void.
        convoy_fleets: The fleets that convoy each army that goes by convoy. There may be none.
        spared_supports: Pairs of a convoyed army and a supporter whose support it never cuts.
        needs_every_route: Whether a convoy fails when any one of its routes is broken.
    """

    def __init__(
        self,
        seas_touching: convoys.SeasTouching,
        units: Mapping[str, Unit],
        moves: Mapping[str, str],
    ) -> None:
        self.seas_touching = seas_touching
        self.units = units
        self.moves = moves
        self.supporters: dict[str, list[str]] = {}
        self.support_targets: dict[str, str] = {}
        self.other_helpers: list[str] = []
        self.convoy_fleets: dict[str, list[str]] = {}
        self.spared_supports: set[tuple[str, str]] = set()
        self.needs_every_route = False


class Resolution:
    """The outcome of every move, and the strengths that led to it.

    Attributes:
        arrives: Whether each moving unit reaches its destination.
        attackers: The units that are ordered into each province.
        paradox_fleets: The convoying fleets that must hold because they are part of a paradox.
    """

    def __init__(self, orders: MatchedOrders) -> None:
        self.orders = orders
        self.arrives: dict[str, bool] = {}
        self.attackers: dict[str, list[str]] = {}
        self.paradox_fleets: set[str] = set()
        self._units = orders.units
        self._moves = orders.moves
        self._supporters = orders.supporters
        self._convoyed = orders.convoy_fleets
        # The units that are ordered into each other's provinces, if neither is convoyed.
        self._head_to_head: set[str] = set()
        # The undecided moves and convoying fleets that the latest `_try_to_decide` depended on.
        self._awaited_moves: set[str] = set()
        self._awaited_fleets: set[str] = set()

        undecided = self._find_contests()
        while undecided:
            remaining = [unit for unit in undecided if not self._try_to_decide(unit)]
            if len(remaining) == len(undecided):
                self._break_cycle(remaining)
                remaining = [unit for unit in remaining if unit not in self.arrives]
            undecided = remaining

    # Deciding moves

    def _find_contests(self) -> list[str]:
        """Decide the moves that need no counting of strengths, and return the others.

        An unopposed move arrives, and a move without support fails against a unit that stays. Moves
        into a province that its unit may leave come last, since they wait for that move.
        """
        units, moves, attackers = self._units, self._moves, self.attackers
        for unit, destination in moves.items():
            if destination in attackers:
                attackers[destination].append(unit)
            else:
                attackers[destination] = [unit]

        arrives = self.arrives
        contests, following = [], []
        for unit, destination in moves.items():
            is_alone = len(attackers[destination]) == 1 and unit not in self._convoyed
            if destination in moves:
                following.append((unit, destination, is_alone))
            elif destination in units and unit not in self._supporters:
                arrives[unit] = False
            elif is_alone and destination not in units:
                arrives[unit] = True
            else:
                contests.append(unit)

        for unit, destination, is_alone in following:
            if is_alone and arrives.get(destination):
                arrives[unit] = True
                continue
            contests.append(unit)
            is_swap = moves[destination] == unit
            if is_swap and unit not in self._convoyed and destination not in self._convoyed:
                self._head_to_head.add(unit)
        return contests

    def _try_to_decide(self, unit: str) -> bool:
        """Decide a move if the undecided ones cannot affect it. Returns True if it is decided."""
        if self._awaited_moves or self._awaited_fleets:
            self._awaited_moves = set()
            self._awaited_fleets = set()
        succeeds = self._move_succeeds(unit, optimistic=False)
        if not succeeds and self._awaited_moves and self._move_succeeds(unit, optimistic=True):
            return False
        self.arrives[unit] = succeeds
        return True

    def _is_taken_to_arrive(self, unit: str, optimistic: bool) -> bool:
        """Whether a moving unit arrives. If that is undecided, note it and make an assumption."""
        if unit in self.arrives:
            return self.arrives[unit]
        self._awaited_moves.add(unit)
        return optimistic

    def _move_succeeds(self, unit: str, optimistic: bool) -> bool:
        """A move must be stronger than the unit at its destination, and than every rival move."""
        destination = self._moves[unit]
        attack = self.attack_strength(unit, optimistic)
        if attack <= (self.resistance(unit, not optimistic) if destination in self._units else 0):
            return False
        for rival in self.attackers[destination]:
            if rival != unit and attack <= self.prevent_strength(rival, not optimistic):
                return False
        return True

    def _break_cycle(self, undecided: list[str]) -> None:
        """Make progress when the undecided moves depend only on each other.

        If a convoy is part of the cycle, it is a paradox, and by Szykman's rule the convoying
        fleets hold. Otherwise the units move in a ring, and all of them arrive.
        """
        awaited_moves = {}
        awaited_fleets = {}
        for unit in undecided:
            self._try_to_decide(unit)
            awaited_moves[unit] = self._awaited_moves
            awaited_fleets[unit] = self._awaited_fleets

        # The cycle is the smallest set of moves that depends on nothing outside itself.
        cycle = min((_dependencies(unit, awaited_moves) for unit in sorted(undecided)), key=len)
        fleets_in_cycle: set[str] = set()
        for unit in cycle:
            fleets_in_cycle |= awaited_fleets[unit]

        if fleets_in_cycle:
            self.paradox_fleets |= fleets_in_cycle
        else:
            for unit in cycle:
                self.arrives[unit] = True

    # Strengths

    def attack_strength(self, unit: str, optimistic: bool = True) -> int:
        """The strength of a move. No power dislodges its own unit, or helps another to do so."""
        if unit in self._convoyed and not self.has_path(unit, optimistic):
            return 0
        destination = self._moves[unit]
        defending_power = None
        if destination in self._units:
            defender_leaves = (
                destination in self._moves
                and unit not in self._head_to_head
                and self._is_taken_to_arrive(destination, optimistic)
            )
            if not defender_leaves:
                defending_power = self._units[destination].power
                if defending_power == self._units[unit].power:
                    return 0
        return self.strength(unit, optimistic, defending_power) if unit in self._supporters else 1

    def resistance(self, unit: str, optimistic: bool = True) -> int:
        """The strength of the unit that stands at the destination of a move.

        This is DATC's defend strength in a head-to-head battle, and its hold strength otherwise.
        """
        destination = self._moves[unit]
        if destination not in self._units:
            return 0
        if destination in self._moves and unit not in self._head_to_head:
            # A unit that was ordered to move cannot be supported to hold.
            return 0 if self._is_taken_to_arrive(destination, not optimistic) else 1
        return self.strength(destination, optimistic) if destination in self._supporters else 1

    def prevent_strength(self, unit: str, optimistic: bool = True) -> int:
        """The strength with which a move keeps other units out of its destination.

        A unit that loses a head-to-head battle has no effect on where its attacker came from.
        """
        if unit in self._convoyed and not self.has_path(unit, optimistic):
            return 0
        if unit in self._head_to_head and self._is_taken_to_arrive(
            self._moves[unit], not optimistic
        ):
            return 0
        return self.strength(unit, optimistic) if unit in self._supporters else 1

    def strength(self, unit: str, optimistic: bool = True, without_power: str | None = None) -> int:
        """One for the unit, and one for each uncut support that is not from `without_power`."""
        strength = 1
        for supporter in self._supporters.get(unit, ()):
            if without_power and self._units[supporter].power == without_power:
                continue
            if supporter not in self.attackers or not self.units_cutting(supporter, not optimistic):
                strength += 1
        return strength

    def units_cutting(self, supporter: str, optimistic: bool = True) -> list[str]:
        """The units whose attacks cut a support. No power cuts its own support."""
        orders = self.orders
        power = self._units[supporter].power
        cutting = []
        for attacker in self.attackers.get(supporter, ()):
            if self._units[attacker].power == power:
                continue
            if orders.spared_supports and (attacker, supporter) in orders.spared_supports:
                continue
            if attacker == orders.support_targets[supporter]:
                # The unit that a support is aimed at cuts it only by dislodging the supporter.
                cuts = self._is_taken_to_arrive(attacker, optimistic)
            else:
                cuts = attacker not in self._convoyed or self.has_path(attacker, optimistic)
            if cuts:
                cutting.append(attacker)
        return cutting

    # Convoys

    def has_path(self, unit: str, optimistic: bool = True) -> bool:
        """True if a moving unit needs no convoy, or if its convoy is not broken."""
        orders = self.orders
        if unit not in orders.convoy_fleets:
            return True
        ordered = orders.convoy_fleets[unit]
        working = [fleet for fleet in ordered if self._can_convoy(fleet, optimistic)]
        if orders.needs_every_route and working != ordered:
            return False
        return convoys.has_route(orders.seas_touching, unit, orders.moves[unit], working)

    def _can_convoy(self, fleet: str, optimistic: bool) -> bool:
        """True unless a convoying fleet is dislodged, or must hold because of a paradox."""
        if fleet in self.paradox_fleets:
            return False
        attackers = self.attackers.get(fleet)
        if not attackers:
            return True
        if any(attacker not in self.arrives for attacker in attackers):
            self._awaited_fleets.add(fleet)
        return not any(self._is_taken_to_arrive(attacker, not optimistic) for attacker in attackers)


def _dependencies(unit: str, awaited_moves: Mapping[str, set[str]]) -> set[str]:
    """A move, and every move that it depends on, directly or indirectly."""
    found = {unit}
    to_visit = [unit]
    while to_visit:
        new = awaited_moves[to_visit.pop()] - found
        found |= new
        to_visit += new
    return found
