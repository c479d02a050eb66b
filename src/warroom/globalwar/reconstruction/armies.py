"""Following the armies through a log, one event at a time.

A line may change a country's count, state it, or both. For example:

    A 32 1 1 16 4   states that country 32 has 1 army and country 16 has 4, and opens a battle
    R 32 1 16 0     takes 1 army from country 32
    V 32 3          moves 3 armies from 16 to 32, and closes the battle

This module makes the changes. `army_counts` keeps the counts, `count_checks` compares them with
what is stated, and `army_errors` deals with the lines that make no sense.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from math import inf
from typing import Any

from warroom.globalwar.events import (
    Attack,
    Campaign,
    Casualties,
    Conquest,
    Deployment,
    Event,
    Fortification,
    Gift,
    Surrender,
    Trade,
    Unreadable,
    begins_campaign,
)
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.army_counts import ArmyCounts, Uncertainty
from warroom.globalwar.reconstruction.army_errors import ErrorRecovery, OpenBattle
from warroom.globalwar.reconstruction.count_checks import CountChecker
from warroom.globalwar.reconstruction.possible_owners import ALL_COUNTRIES


class ArmyTracker:
    """Applies each event to the running counts, and has `checker` check them.

    Call `follow` and then `finish`. The results are in `counts`, `checker` and
    `mismatched_countries`, which are those whose counts differ from the data file's.

    Each `if` that guards a call of the checker is only for speed. It skips the usual case, in which
    a count is exact and as the line says.
    """

    def __init__(self, board: Board) -> None:
        self.counts = ArmyCounts()
        self.checker = CountChecker(board, self.counts)
        self.mismatched_countries: list[int] = []
        self._battle = OpenBattle()
        self._recovery = ErrorRecovery(board, self.counts, self.checker, self._battle)
        # These are short names for lists that `counts` and `checker` own.
        self._running = self.counts.running
        self._uncertainties = self.counts.uncertainties
        self._stated_on = self.checker.stated_on

        self._has_begun = False
        self._player: int | None = None
        self._last_casualties: Casualties | None = None

    def follow(self, events: Iterable[Event], suspect_lines: Container[int]) -> None:
        """Apply events. `suspect_lines` have impossible owners, so may name the wrong countries."""
        handlers: dict[type[Event], Callable[[Any], None]] = {
            Campaign: self._campaign,
            Deployment: self._deployment,
            Attack: self._attack,
            Casualties: self._casualties,
            Conquest: self._conquest,
            Fortification: self._fortification,
            Trade: self._trade,
            Gift: self._gift,
            Surrender: self._surrender,
            Unreadable: self._unreadable,
        }
        for event in events:
            if handler := handlers.get(type(event)):
                handler(event)
                if event.line in suspect_lines:
                    self._recovery.suspect_move(event)

    def allows(self, counts: Sequence[int | None]) -> bool:
        """True if the countries may have these counts after the last event followed."""
        for country, armies in enumerate(counts, 1):
            if armies is None:
                continue
            correction = armies - self._running[country]
            uncertainty = self._uncertainties[country]
            if not (uncertainty.allows(correction) if uncertainty else correction == 0):
                return False
        return True

    def compare(self, counts: Sequence[int | None]) -> None:
        """Learn the counts from a data file that was saved after the last event followed."""
        for country, armies in enumerate(counts, 1):
            if armies is not None and not self.checker.reconcile(country, armies, None):
                self.mismatched_countries.append(country)

    def finish(self, campaigns: int) -> None:
        """End the log."""
        if self.counts.campaign <= campaigns:
            self.counts.end_campaign()
        for country in ALL_COUNTRIES:
            self.counts.leave_unknown(country)

    # Moves outside battles

    def _campaign(self, event: Campaign | Unreadable) -> None:
        if self._has_begun:
            self.counts.end_campaign()
        self._has_begun = True
        player = event.player if isinstance(event, Campaign) else None
        if player != self._player:
            # A player who was cut off may call back and finish an attack, but nobody else can.
            self._check_target_was_taken()
            self._battle.source = self._battle.target = None
        self._player = player

    def _unreadable(self, event: Unreadable) -> None:
        if begins_campaign(event):
            self._campaign(event)
        self._recovery.unreadable_line(event)

    def _deployment(self, event: Deployment) -> None:
        country = event.country
        self._running[country] += event.armies
        if self._running[country] != event.total or self._uncertainties[country]:
            self.checker.check_stated_count(country, event.total, event, "total")
        self._stated_on[country] = event.line

    def _fortification(self, event: Fortification) -> None:
        self._running[event.target] += event.armies
        self._move_out(event.source, event.target, event)

    def _move_out(self, source: int, target: int, event: Conquest | Fortification) -> None:
        """Take the armies that moved to `target` away from `source`."""
        self._running[source] -= event.armies
        if self._running[source] > 0 and not self._uncertainties[source]:
            return
        if self.checker.is_surely_empty(source):
            self.checker.warn_empty(source, event, "this move leaves")
        if not self.checker.check_removal(source, event.armies, event, "armies"):
            # If the number of armies is wrong, it is wrong where they arrived too.
            self.counts.make_uncertain(target)

    def _trade(self, event: Trade) -> None:
        self._trade_country(event.country, event.armies, event, "armies")
        self._trade_country(event.other, event.other_armies, event, "other_armies")

    def _trade_country(self, country: int, armies: int, trade: Trade, field: str) -> None:
        """It is not known whether traded armies stay in their country, so that is only assumed."""
        self.checker.check_stated_count(country, armies, trade, field)
        # If the stated count was a contradiction, there is no count to assume.
        cause = None if self._uncertainties[country] else trade
        uncertainty = Uncertainty(self.counts.campaign, least=-armies, cause=cause)
        self.counts.make_uncertain(country, uncertainty)

    def _gift(self, event: Gift) -> None:
        self.checker.check_stated_count(event.country, event.armies, event, "armies")

    def _surrender(self, event: Surrender) -> None:
        for country, armies in event.countries:
            self.checker.check_stated_count(country, armies, event, "countries")

    # Battles

    def _attack(self, event: Attack) -> None:
        running, uncertainties, battle = self._running, self._uncertainties, self._battle
        if battle.target is not None and running[battle.target] == 0:
            self._check_target_was_taken()

        target = battle.target = event.target
        source = battle.source = event.source
        battle.is_in_doubt = False
        if running[target] != event.target_armies or uncertainties[target]:
            self.checker.check_stated_count(target, event.target_armies, event, "target_armies")
        if running[source] != event.source_armies or uncertainties[source]:
            self.checker.check_stated_count(source, event.source_armies, event, "source_armies")
        self._stated_on[target] = self._stated_on[source] = event.line
        if event.source_armies < 2:
            self.checker.warn_empty(source, event, "an attack with any army leaves")

    def _check_target_was_taken(self) -> None:
        """At the end of a battle, warn if its target has no army left but was not conquered."""
        target = self._battle.target
        if target is not None and self._last_casualties and self.checker.is_surely_empty(target):
            cause = "no conquest follows, so this leaves"
            self.checker.warn_empty(target, self._last_casualties, cause)

    def _casualties(self, event: Casualties) -> None:
        running, uncertainties = self._running, self._uncertainties
        one, other = event.country, event.other
        source, target = self._battle.source, self._battle.target
        if not ((one == target and other == source) or (one == source and other == target)):
            self._recovery.casualties_without_attack(event)

        running[one] -= event.losses
        running[other] -= event.other_losses
        if running[one] < 0 or uncertainties[one]:
            self.checker.check_removal(one, event.losses, event, "losses")
        if running[other] < 0 or uncertainties[other]:
            self.checker.check_removal(other, event.other_losses, event, "other_losses")
        if source is not None and running[source] == 0 and not uncertainties[source]:
            self.checker.warn_empty(source, event, "these losses leave")
        self._last_casualties = event

    def _conquest(self, event: Conquest) -> None:
        target, battle = event.country, self._battle
        if battle.is_in_doubt and target == battle.source:
            # The battle was only guessed, as from an `R` line, and its sides were the wrong way.
            battle.source, battle.target = battle.target, battle.source
        follows_other_battle = battle.target is not None and battle.target != target
        if battle.target != target:
            self._recovery.conquest_without_attack(event)
        source = battle.source
        battle.source = battle.target = None

        may_have_defenders = self._running[target] != 0 or self._uncertainties[target] is not None
        if may_have_defenders and source is not None:
            self._allow_for_unlogged_losses(source, event)
        if self._uncertainties[target]:
            # The defenders are gone, so no later line can say how many there were.
            self.counts.leave_unknown(target)
        self._running[target] = event.armies
        self._stated_on[target] = event.line

        if event.armies == 0:
            self.checker.warn_empty(target, event, "this conquest puts")
        if follows_other_battle:
            self._recovery.suspect_move(event)
        if source is not None:
            self._move_out(source, target, event)

    def _allow_for_unlogged_losses(self, source: int, conquest: Conquest) -> None:
        """The last rolls of a battle have no `R` line, so the attacker may have lost any number."""
        self.checker.unlogged_losses[conquest.line] = None
        # Losses only lower a count, so the correction is at most 0 if the count was exact.
        most = inf if self._uncertainties[source] else 0
        uncertainty = Uncertainty(self.counts.campaign, most=most, cause=conquest)
        self.counts.make_uncertain(source, uncertainty)
