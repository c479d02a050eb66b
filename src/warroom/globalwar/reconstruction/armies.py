"""Counting the armies through a log, and finding the counts that do not follow."""

from collections.abc import Callable, Container, Iterable, Sequence
from math import inf
from typing import Any

from warroom.diagnostics import codes
from warroom.globalwar import events as e
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.faults import Fault, Gap
from warroom.globalwar.reconstruction.ledger import Doubt, Ledger
from warroom.globalwar.reconstruction.suppression import ANY_SIZE, EarlierError, Excuses
from warroom.text.words import count

_EITHER = "one of the two is wrong, or a line between them is; a later count may fit either"


class Armies:
    """`unlogged` gives, by the line of a conquest, the attacker's losses that no `R` states."""

    def __init__(self, board: Board) -> None:
        self.faults: list[Fault] = []
        self.misfits: list[int] = []
        self.unlogged: dict[int, int | None] = {}
        self._board = board
        self.ledger = Ledger()
        self._counts, self._doubts = self.ledger.counts, self.ledger.doubts
        self._stated = [0] * len(self._counts)
        self._excuses = Excuses(self._stated)
        self._told_trades: set[int] = set()
        self._target = self._source = 0
        self._has_begun = self._is_after_gap = False
        self._player: int | None = None
        self._last_loss: e.Casualties | None = None

    def follow(self, events: Iterable[e.Event], suspects: Container[int]) -> None:
        """`suspects` are the lines whose owners make no sense, so their countries may be wrong."""
        for event in events:
            if step := _STEPS.get(type(event)):
                step(self, event)
                if event.line in suspects:
                    self._suspect(event)

    def finish(self, campaigns: int, last: Sequence[int | None]) -> None:
        """`last` are the counts after the last event, if a data file gives them."""
        if self.ledger.campaign <= campaigns:
            self.ledger.end_campaign()
        for country, armies in enumerate(last, 1):
            if armies is not None and not self._fits(country, armies, None):
                self.misfits.append(country)
        for country in range(1, len(self._counts)):
            self.ledger.leave_unsettled(country)

    def _campaign(self, event: e.Event) -> None:
        if self._has_begun:
            self.ledger.end_campaign()
        self._has_begun = True
        player = event.player if isinstance(event, e.Campaign) else None
        if player != self._player:
            # Only the caller who was cut off can finish an attack.
            self._end_battle()
            self._target = self._source = 0
        self._player = player

    def _end_battle(self) -> None:
        target, event = self._target, self._last_loss
        is_empty = not (self._counts[target] or self._doubts[target] or self._excuses.of(target))
        if target and event and is_empty:
            self._warn_empty(event, target, "no conquest follows, so this leaves")

    def _warn_empty(self, event: e.Event, country: int, deed: str) -> None:
        message = f"{deed} no army in {self._board[country].name}"
        remedy = "by Risk's rules, which are assumed, every country keeps one army"
        self.faults.append(Fault(event, "", codes.EMPTY_COUNTRY, message, remedy, "warning"))

    def _deployment(self, event: e.Deployment) -> None:
        country = event.country
        self._counts[country] += event.armies
        if self._counts[country] != event.total or self._doubts[country]:
            self._settle(country, event.total, event, "total")
        self._stated[country] = event.line

    def _attack(self, event: e.Attack) -> None:
        counts, doubts = self._counts, self._doubts
        if not counts[self._target]:
            self._end_battle()
        target = self._target = event.target
        source = self._source = event.source
        if counts[target] != event.target_armies or doubts[target]:
            self._settle(target, event.target_armies, event, "target_armies")
        if counts[source] != event.source_armies or doubts[source]:
            self._settle(source, event.source_armies, event, "source_armies")
        self._stated[target] = self._stated[source] = event.line
        self._is_after_gap = False
        if event.source_armies < 2:
            self._warn_empty(event, source, "an attack with any army leaves")

    def _casualties(self, event: e.Casualties) -> None:
        counts, doubts = self._counts, self._doubts
        one, other, target, source = event.country, event.other, self._target, self._source
        if (one != target or other != source) and (one != source or other != target):
            self._stray(event, one, other)
        counts[one] -= event.losses
        counts[other] -= event.other_losses
        if counts[one] < 0 or doubts[one]:
            self._afford(one, event, "losses")
        if counts[other] < 0 or doubts[other]:
            self._afford(other, event, "other_losses")
        if not counts[source] and source and not doubts[source]:
            self._warn_empty(event, source, "these losses leave")
        self._last_loss = event

    def _conquest(self, event: e.Conquest) -> None:
        counts, target = self._counts, event.country
        if target == self._source and self._is_after_gap:
            self._target, self._source = target, self._target
        is_elsewhere = self._target not in (0, target)
        if target != self._target:
            self._stray(event, target, 0)
        source = self._source
        if source and (counts[target] or self._doubts[target]):
            # The last of the fight has no `R`, so the attacker may have lost any number in it.
            self.unlogged[event.line] = None
            most = inf if self._doubts[source] else 0
            self.ledger.doubt(source, Doubt(self.ledger.campaign, -inf, most, cause=event))
        if self._doubts[target]:
            self.ledger.leave_unsettled(target)
        counts[target], self._stated[target] = event.armies, event.line
        self._target = self._source = 0
        if not event.armies:
            self._warn_empty(event, target, "this conquest puts")
        if is_elsewhere:
            self._suspect(event)
        if source:
            self._move_out(source, event)

    def _fortification(self, event: e.Fortification) -> None:
        self._counts[event.target] += event.armies
        if not self._move_out(event.source, event):
            self.ledger.doubt(event.target)

    def _trade(self, event: e.Trade) -> None:
        for country, field in ((event.country, "armies"), (event.other, "other_armies")):
            self._settle(country, getattr(event, field), event, field)
            cause = None if self._doubts[country] else event
            self.ledger.doubt(
                country, Doubt(self.ledger.campaign, -self._counts[country], cause=cause)
            )

    def _gift(self, event: e.Gift) -> None:
        self._settle(event.country, event.armies, event, "armies")

    def _surrender(self, event: e.Surrender) -> None:
        for country, armies in event.countries:
            self._settle(country, armies, event, "countries")

    def _unreadable(self, event: e.Unreadable) -> None:
        gap = Gap.of(event)
        if e.begins_campaign(event):
            self._campaign(event)
        if gap.may_be_a_move:
            fought = set() if gap.token in tuple("DFTGK") else {self._target, self._source}
            lapse = EarlierError(event.line, self.ledger.campaign)
            self._excuses.note(gap.countries() | fought, lapse, gap.token in tuple("DFRVT"))
            changed = gap.changed | fought if gap.token in ("R", "V") else gap.changed
            for country in filter(None, changed if gap.token != "G" else ()):
                self.ledger.doubt(country)
            sizes = [sign * number for number in gap.numbers if number for sign in (1, -1)]
            self._excuses.expect(sizes + [ANY_SIZE] * gap.is_cut_short, lapse)
            self._is_after_gap = True

    def _suspect(self, event: e.Event) -> None:
        fields = ("country", "other", "source", "target")
        for country in filter(None, (getattr(event, field, 0) for field in fields)):
            self.ledger.doubt(country)
        self._excuses.note((), EarlierError(event.line))
        self._excuses.expect([ANY_SIZE], EarlierError(event.line))

    def _stray(self, event: e.Casualties | e.Conquest, one: int, other: int) -> None:
        """Casualties or a conquest that the last attack does not account for."""
        if not self._is_after_gap:
            names = " and ".join(self._board[country].name for country in (one, other) if country)
            what = f"casualties in {names} follow" if other else f"the conquest of {names} follows"
            message = f"{what} no attack there"
            remedy = "a country's number is wrong, or an A line is missing"
            self.faults.append(Fault(event, "country", codes.NO_PRECEDING_ATTACK, message, remedy))
        self._excuses.note(
            {one, other, self._target, self._source}, EarlierError(event.line, self.ledger.campaign)
        )
        if not other:
            # Its armies came from somewhere.
            self._excuses.expect([ANY_SIZE], EarlierError(event.line))
        self._target, self._source, self._is_after_gap = one, other, True

    def _move_out(self, source: int, event: e.Conquest | e.Fortification) -> bool:
        self._counts[source] -= event.armies
        if self._counts[source] > 0 and not self._doubts[source]:
            return True
        if self._counts[source] == 0 and not self._doubts[source] and not self._excuses.of(source):
            self._warn_empty(event, source, "this move leaves")
        if self._afford(source, event, "armies"):
            return True
        if isinstance(event, e.Conquest):
            self.ledger.doubt(event.country)
        return False

    def _afford(self, country: int, event: e.Event, field: str) -> bool:
        """Whether the armies that were just taken from a country can have been there."""
        left, doubt = self._counts[country], self._doubts[country]
        if doubt:
            doubt.least = max(doubt.least, -left)
            if doubt.is_possible:
                return True
            left += max(doubt.choices) if doubt.choices else int(doubt.most)
        elif left >= 0:
            return True
        if not self._excuses.has_any_for(country):
            taken, name = getattr(event, field), self._board[country].name
            has = f"{'at most ' if doubt else ''}{left + taken:,}"
            code, verb = (
                (codes.TOO_MANY_ARMIES_MOVED, "moves")
                if field == "armies"
                else (codes.TOO_MANY_LOSSES, "loses")
            )
            message = f"{name} {verb} {count(taken, 'army', 'armies')}, but has {has}"
            remedy = f"its count was last stated on line {self._stated[country]}"
            self.faults.append(Fault(event, field, code, message, remedy))
        self.ledger.doubt(country)
        return False

    def _settle(self, country: int, armies: int, event: e.Event, field: str) -> None:
        """A line states a count."""
        if not self._fits(country, armies, event):
            self._contradict(country, armies, event, field)
        self._counts[country], self._stated[country] = armies, event.line

    def _fits(self, country: int, armies: int, event: e.Event | None) -> bool:
        correction = armies - self._counts[country]
        doubt, lapse = self._doubts[country], self._excuses.of(country)
        if doubt and doubt.allows(correction):
            if isinstance(doubt.cause, e.Trade) and correction:
                self._correct_trade(country, correction, doubt.cause, event)
            if isinstance(doubt.cause, e.Conquest):
                self.unlogged[doubt.cause.line] = -correction if doubt.most == 0 else None
            if doubt.choices and correction:
                # That line was wrong by itself, so no armies went astray.
                self._excuses.withdraw(correction)
        elif lapse:
            self.ledger.doubt(country, Doubt(lapse.campaign or self.ledger.campaign))
        elif doubt or correction:
            return False
        self.ledger.correct(country, correction)
        return True

    def _correct_trade(
        self, country: int, correction: int, trade: e.Trade, event: e.Event | None
    ) -> None:
        other = trade.country + trade.other - country
        swap = (trade.other_armies - trade.armies) * (1 if country == trade.country else -1)
        doubt = self._doubts[other]
        if doubt and doubt.cause is trade:
            if correction == swap and doubt.allows(-swap):
                self.ledger.correct(other, -swap)
                self._doubts[other] = Doubt(doubt.since, doubt.least + swap, cause=trade)
            else:
                doubt.cause = None
        if trade.line not in self._told_trades:
            self._told_trades.add(trade.line)
            message = (
                f"{'this' if event else 'the data file'} shows that the armies in "
                f"{self._board[country].name} did not stay there in the trade on line {trade.line}"
            )
            remedy = "they were assumed to; the counts since the trade are corrected"
            self.faults.append(
                Fault(event or trade, "", codes.CORRECTED_TRADE, message, remedy, "warning")
            )

    def _contradict(self, country: int, armies: int, event: e.Event, field: str) -> None:
        running, doubt, stated = self._counts[country], self._doubts[country], self._stated[country]
        excess = armies - running
        if doubt is None:
            choices: tuple[int, ...] | None = (0, -excess)
            expected = f"{running:,}"
        elif doubt.choices:
            # Only the newest few are kept, or a log of faults would take quadratic time.
            choices = (0, *(choice - excess for choice in doubt.choices[:3]))
            expected = " or ".join(f"{running + choice:,}" for choice in doubt.choices)
        else:
            choices = None
            bound, limit = ("most", doubt.most) if excess > doubt.most else ("least", doubt.least)
            expected = f"at {bound} {running + int(limit):,}"
        lapse = self._excuses.take(country, excess)
        if lapse and lapse.campaign:
            self.ledger.doubt(country, Doubt(lapse.campaign))
            self.ledger.correct(country, excess)
            return
        if not lapse and (choices or not self._excuses.has_any_for(country)):
            # Armies that are too many here and as many too few elsewhere are one wrong move.
            astray = [-excess]
            if isinstance(event, e.Deployment) and choices:
                # The new armies may have gone to another country.
                choices += (-excess - event.armies,)
                astray.append(event.armies)
            self._excuses.expect(astray, EarlierError(event.line))
            since = f"since line {stated}" if stated else "so far"
            message = (
                f"{self._board[country].name} has {count(armies, 'army', 'armies')} here, "
                f"but the moves {since} leave {expected}"
            )
            self.faults.append(Fault(event, field, codes.WRONG_ARMY_COUNT, message, _EITHER))
        self.ledger.doubt(country, Doubt(self.ledger.campaign, choices=choices))


_STEPS: dict[type[e.Event], Callable[[Armies, Any], None]] = {
    e.Campaign: Armies._campaign,
    e.Deployment: Armies._deployment,
    e.Attack: Armies._attack,
    e.Casualties: Armies._casualties,
    e.Conquest: Armies._conquest,
    e.Fortification: Armies._fortification,
    e.Trade: Armies._trade,
    e.Gift: Armies._gift,
    e.Surrender: Armies._surrender,
    e.Unreadable: Armies._unreadable,
}
