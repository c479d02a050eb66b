"""Following the armies through a log, one event at a time."""

from collections.abc import Callable, Container, Iterable, Sequence
from math import inf
from typing import Any

from warroom.diagnostics import codes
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
from warroom.globalwar.reconstruction.count_checks import CountChecker
from warroom.globalwar.reconstruction.findings import Finding
from warroom.globalwar.reconstruction.possible_owners import ALL_COUNTRIES
from warroom.globalwar.reconstruction.skipped_lines import SkippedLine, examine
from warroom.globalwar.reconstruction.suppression import ANY_SIZE, EarlierError

# In place of a country's number, this means that there is no such country, or that it is unknown.
_NO_COUNTRY = 0
# The tokens that begin some kinds of line, for lines that cannot be read any further.
_BATTLE_TOKENS = (Casualties.token, Conquest.token)
_PEACEFUL_TOKENS = (Deployment.token, Fortification.token, Trade.token, Gift.token, Surrender.token)
_ARMY_MOVING_TOKENS = (Deployment.token, Fortification.token, Trade.token, *_BATTLE_TOKENS)


def _countries_named(event: Event) -> list[int]:
    """The countries whose armies a move affects."""
    if isinstance(event, Attack | Fortification):
        return [event.source, event.target]
    if isinstance(event, Casualties | Trade):
        return [event.country, event.other]
    if isinstance(event, Deployment | Conquest | Gift):
        return [event.country]
    return []


class ArmyTracker:
    """Applies each event to the running counts, and has `checker` check them.

    Call `follow` and then `finish`. The results are in `counts`, `checker` and
    `mismatched_countries`, which are those whose counts differ from the data file's.

    The common events test for the usual case themselves, in which a count is exact and as the line
    says. For speed, they call the checker only when it is not.
    """

    def __init__(self, board: Board) -> None:
        self.counts = ArmyCounts()
        self.checker = CountChecker(board, self.counts)
        self.mismatched_countries: list[int] = []
        self._board = board
        # These are short names for objects that `counts` and `checker` own.
        self._running = self.counts.running
        self._uncertainties = self.counts.uncertainties
        self._stated_on = self.checker.stated_on
        self._suppressions = self.checker.suppressions

        self._has_begun = False
        self._player: int | None = None
        # The battle that is being fought. It is in doubt if an error came after the last `A` line.
        self._source = _NO_COUNTRY
        self._target = _NO_COUNTRY
        self._is_battle_in_doubt = False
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
                    self._distrust(event)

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
            self._source = self._target = _NO_COUNTRY
        self._player = player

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
        running = self._running
        uncertainties = self._uncertainties
        if running[self._target] == 0:
            self._check_target_was_taken()

        target = self._target = event.target
        source = self._source = event.source
        self._is_battle_in_doubt = False
        if running[target] != event.target_armies or uncertainties[target]:
            self.checker.check_stated_count(target, event.target_armies, event, "target_armies")
        if running[source] != event.source_armies or uncertainties[source]:
            self.checker.check_stated_count(source, event.source_armies, event, "source_armies")
        self._stated_on[target] = self._stated_on[source] = event.line
        if event.source_armies < 2:
            self.checker.warn_empty(source, event, "an attack with any army leaves")

    def _check_target_was_taken(self) -> None:
        """At the end of a battle, warn if its target has no army left but was not conquered."""
        if self._target == _NO_COUNTRY or self._last_casualties is None:
            return
        if self.checker.is_surely_empty(self._target):
            cause = "no conquest follows, so this leaves"
            self.checker.warn_empty(self._target, self._last_casualties, cause)

    def _casualties(self, event: Casualties) -> None:
        running = self._running
        uncertainties = self._uncertainties
        one = event.country
        other = event.other
        source = self._source
        target = self._target
        if not ((one == target and other == source) or (one == source and other == target)):
            self._casualties_without_attack(event)

        running[one] -= event.losses
        running[other] -= event.other_losses
        if running[one] < 0 or uncertainties[one]:
            self.checker.check_removal(one, event.losses, event, "losses")
        if running[other] < 0 or uncertainties[other]:
            self.checker.check_removal(other, event.other_losses, event, "other_losses")
        if running[source] == 0 and source != _NO_COUNTRY and not uncertainties[source]:
            self.checker.warn_empty(source, event, "these losses leave")
        self._last_casualties = event

    def _conquest(self, event: Conquest) -> None:
        target = event.country
        if self._is_battle_in_doubt and target == self._source:
            # The battle was only guessed, as from an `R` line, and its sides were the wrong way.
            self._source, self._target = self._target, self._source
        follows_other_battle = False
        if target != self._target:
            follows_other_battle = self._target != _NO_COUNTRY
            self._conquest_without_attack(event)

        source = self._source
        may_have_defenders = self._running[target] != 0 or self._uncertainties[target] is not None
        if may_have_defenders and source != _NO_COUNTRY:
            self._allow_for_unlogged_losses(source, event)
        if self._uncertainties[target]:
            # The defenders are gone, so no later line can say how many there were.
            self.counts.leave_unknown(target)
        self._running[target] = event.armies
        self._stated_on[target] = event.line
        self._source = self._target = _NO_COUNTRY

        if event.armies == 0:
            self.checker.warn_empty(target, event, "this conquest puts")
        if follows_other_battle:
            self._distrust(event)
        if source != _NO_COUNTRY:
            self._move_out(source, target, event)

    def _allow_for_unlogged_losses(self, source: int, conquest: Conquest) -> None:
        """The last rolls of a battle have no `R` line, so the attacker may have lost any number."""
        self.checker.unlogged_losses[conquest.line] = None
        # Losses only lower a count, so the correction is at most 0 if the count was exact.
        most = inf if self._uncertainties[source] else 0
        uncertainty = Uncertainty(self.counts.campaign, most=most, cause=conquest)
        self.counts.make_uncertain(source, uncertainty)

    # Errors

    def _casualties_without_attack(self, event: Casualties) -> None:
        names = f"{self._board[event.country].name} and {self._board[event.other].name}"
        self._report_missing_attack(event, f"casualties in {names} follow no attack there")
        self._guess_battle(event, target=event.country, source=event.other)

    def _conquest_without_attack(self, event: Conquest) -> None:
        name = self._board[event.country].name
        self._report_missing_attack(event, f"the conquest of {name} follows no attack there")
        self._guess_battle(event, target=event.country, source=_NO_COUNTRY)
        # The armies that moved in came from some country, whose count will be wrong.
        self._suppressions.expect_miscounts([ANY_SIZE], EarlierError(event.line))

    def _report_missing_attack(self, event: Event, message: str) -> None:
        if self._is_battle_in_doubt:
            # The error that put the battle in doubt has been reported already.
            return
        remedy = "a country's number is wrong, or an A line is missing"
        finding = Finding(event, "country", codes.NO_PRECEDING_ATTACK, message, remedy)
        self.checker.findings.append(finding)

    def _guess_battle(self, event: Event, target: int, source: int) -> None:
        """Go on with the battle that an event implies. Either it or the last attack is wrong."""
        error = EarlierError(event.line, self.counts.campaign)
        self._suppressions.add_bad_move(error)
        self._suppressions.add_countries([target, source, self._target, self._source], error)
        self._target = target
        self._source = source
        self._is_battle_in_doubt = True

    def _distrust(self, event: Event) -> None:
        """Allow for a line that may name the wrong countries."""
        for country in _countries_named(event):
            self.counts.make_uncertain(country)
        error = EarlierError(event.line)
        self._suppressions.add_bad_move(error)
        self._suppressions.expect_miscounts([ANY_SIZE], error)

    def _unreadable(self, event: Unreadable) -> None:
        if begins_campaign(event):
            self._campaign(event)
        skipped = examine(event)
        if not skipped.may_be_a_move:
            return
        self._suppress_effects(skipped, EarlierError(event.line, self.counts.campaign))
        for country in self._countries_changed_by(skipped):
            self.counts.make_uncertain(country)
        self._is_battle_in_doubt = True

    def _battle_countries(self) -> set[int]:
        return {self._source, self._target} - {_NO_COUNTRY}

    def _countries_changed_by(self, skipped: SkippedLine) -> frozenset[int]:
        """The countries whose counts an unreadable line has surely changed."""
        if skipped.token == Gift.token:
            # A gift changes only an owner.
            return frozenset()
        if skipped.token in _BATTLE_TOKENS:
            return skipped.changed_countries | self._battle_countries()
        return skipped.changed_countries

    def _suppress_effects(self, skipped: SkippedLine, error: EarlierError) -> None:
        """Expect each wrong count that an unreadable line could cause."""
        self._suppressions.add_countries(skipped.possible_countries, error)
        # Any token but these may be part of the battle, including one that is not valid.
        if skipped.token not in _PEACEFUL_TOKENS:
            self._suppressions.add_countries(self._battle_countries(), error)
        if skipped.token in _ARMY_MOVING_TOKENS:
            self._suppressions.add_bad_move(error)

        # Any of its numbers may be armies that some country gained or lost.
        for number in skipped.numbers:
            if number != 0:
                self._suppressions.expect_miscounts([number, -number], error)
        if skipped.has_lost_its_count:
            self._suppressions.expect_miscounts([ANY_SIZE], error)
