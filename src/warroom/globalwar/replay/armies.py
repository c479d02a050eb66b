"""Counting each country's armies through a log.

Every change is logged as a difference, and now and then a count is stated. So each country has a
running count, which may be in doubt by some constant until the next statement settles it, for all
the campaigns since the doubt began.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from warroom.core.words import count
from warroom.globalwar import events as e
from warroom.globalwar.board import Board
from warroom.globalwar.replay.faults import Fault, Gap

_ANY_SIZE = 0
_EITHER = "one of the two is wrong, or a line between them is; a later count may fit either"


@dataclass(slots=True)
class _Doubt:
    """The true count is the running one plus a correction, from `least` to `most`.

    `since` is the first campaign that it bears on. After a contradiction the correction is one of
    `choices`. After a trade it is assumed to be 0. After a conquest it is the unlogged losses.
    """

    since: int
    least: float
    most: float = inf
    choices: tuple[int, ...] | None = None
    cause: e.Trade | e.Conquest | None = None

    def allows(self, correction: int) -> bool:
        is_choice = self.choices is None or correction in self.choices
        return is_choice and self.least <= correction <= self.most


class _Lapse(NamedTuple):
    """Where a faulty line may have changed a count. One with a known token surely changed some."""

    line: int
    campaign: int
    is_move: bool


class Armies:
    """`history[n][c]` is country c's count after campaign n, and None where it is not determined.

    `unlogged` gives, by the line of a conquest, the attacker's losses that no `R` states.
    """

    def __init__(self, board: Board) -> None:
        self.faults: list[Fault] = []
        self.misfits: list[int] = []
        self.unlogged: dict[int, int | None] = {}
        self._board = board
        self._counts = [0] * (e.COUNTRIES + 1)
        self._doubts: list[_Doubt | None] = [None, *(_Doubt(0, 0) for _ in board.places)]
        self._stated = [0] * len(self._counts)
        self._lapses: dict[int, _Lapse] = {}
        # The line of each miscount that the opposite one would explain, by its size.
        self._unexplained: dict[int, int] = {}
        self._told_trades: set[int] = set()
        self._target = self._source = self._last_lapse = 0
        self._has_begun = self._is_after_gap = False
        self.history: list[list[Any]] = [self._counts.copy()]

    def follow(self, events: Iterable[e.Event], suspects: Container[int]) -> None:
        """`suspects` are the lines whose owners make no sense, so their countries may be wrong."""
        for event in events:
            if step := _STEPS.get(type(event)):
                step(self, event)
                if event.line in suspects:
                    self._suspect(event)

    def finish(self, campaigns: int, last: Sequence[int | None]) -> None:
        """`last` are the counts after the last event, if a data file gives them."""
        if len(self.history) <= campaigns:
            self.history.append(self._counts.copy())
        for country, armies in enumerate(last, 1):
            if armies is not None and not self._fits(country, armies, None):
                self.misfits.append(country)
        for country in range(1, len(self._counts)):
            self._leave_unsettled(country)

    def _campaign(self, event: e.Event) -> None:
        if self._has_begun:
            self.history.append(self._counts.copy())
        self._has_begun = True

    def _deployment(self, event: e.Deployment) -> None:
        country = event.country
        self._counts[country] += event.armies
        if self._counts[country] != event.total or self._doubts[country]:
            self._settle(country, event.total, event, "total")
        self._stated[country] = event.line

    def _attack(self, event: e.Attack) -> None:
        counts, doubts = self._counts, self._doubts
        target = self._target = event.target
        source = self._source = event.source
        if counts[target] != event.target_armies or doubts[target]:
            self._settle(target, event.target_armies, event, "target_armies")
        if counts[source] != event.source_armies or doubts[source]:
            self._settle(source, event.source_armies, event, "source_armies")
        self._stated[target] = self._stated[source] = event.line
        self._is_after_gap = False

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
            self._doubt(source, _Doubt(len(self.history), -inf, most, cause=event))
        if self._doubts[target]:
            self._leave_unsettled(target)
        counts[target], self._stated[target] = event.armies, event.line
        self._target = self._source = 0
        if is_elsewhere:
            self._suspect(event)
        if source:
            self._move_out(source, event)

    def _fortification(self, event: e.Fortification) -> None:
        self._counts[event.target] += event.armies
        if not self._move_out(event.source, event):
            self._doubt(event.target, _Doubt(len(self.history), -inf))

    def _trade(self, event: e.Trade) -> None:
        for country, field in ((event.country, "armies"), (event.other, "other_armies")):
            self._settle(country, getattr(event, field), event, field)
            cause = None if self._doubts[country] else event
            self._doubt(country, _Doubt(len(self.history), -self._counts[country], cause=cause))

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
            fought = () if gap.token in tuple("DFTGK") else (self._target, self._source)
            self._lapse({*gap.countries(), *fought}, event, gap.token in tuple("DFRVT"))
            for number in gap.numbers:
                self._unexplained[number] = self._unexplained[-number] = event.line
            if gap.is_cut_short:
                self._unexplained[_ANY_SIZE] = event.line
            self._is_after_gap = True

    def _suspect(self, event: e.Event) -> None:
        fields = ("country", "other", "source", "target")
        for country in filter(None, (getattr(event, field, 0) for field in fields)):
            self._doubt(country, _Doubt(len(self.history), -inf))
            self._unexplained[_ANY_SIZE] = self._last_lapse = event.line

    def _lapse(self, countries: set[int], event: e.Event, is_move: bool) -> None:
        self._last_lapse = event.line if is_move else self._last_lapse
        for country in countries:
            earlier = self._lapses.get(country)
            if earlier is None or earlier.line < self._stated[country]:
                self._lapses[country] = _Lapse(event.line, len(self.history), is_move)

    def _lapse_of(self, country: int) -> _Lapse | None:
        lapse = self._lapses.get(country)
        return lapse if lapse and lapse.line > self._stated[country] else None

    def _stray(self, event: e.Casualties | e.Conquest, one: int, other: int) -> None:
        """Casualties or a conquest that the last attack does not account for."""
        if not self._is_after_gap:
            names = " and ".join(self._board[country].name for country in (one, other) if country)
            what = f"casualties in {names} follow" if other else f"the conquest of {names} follows"
            message = f"{what} no attack there"
            remedy = "a country's number is wrong, or an A line is missing"
            self.faults.append(Fault(event, "country", "GW012", message, remedy))
        self._lapse({one, other, self._target, self._source}, event, True)
        if not other:
            # Its armies came from somewhere.
            self._unexplained[_ANY_SIZE] = event.line
        self._target, self._source, self._is_after_gap = one, other, True

    def _move_out(self, source: int, event: e.Conquest | e.Fortification) -> bool:
        self._counts[source] -= event.armies
        if self._counts[source] > 0 and not self._doubts[source]:
            return True
        if self._counts[source] == 0 and not self._doubts[source] and not self._lapse_of(source):
            message = f"this move leaves no army in {self._board[source].name}"
            remedy = "by Risk's rules, which are assumed, one army stays"
            self.faults.append(Fault(event, "armies", "GW019", message, remedy, "warning"))
        if self._afford(source, event, "armies"):
            return True
        if isinstance(event, e.Conquest):
            self._doubt(event.country, _Doubt(len(self.history), -inf))
        return False

    def _afford(self, country: int, event: e.Event, field: str) -> bool:
        """Whether the armies that were just taken from a country can have been there."""
        left, doubt = self._counts[country], self._doubts[country]
        if doubt:
            doubt.least = max(doubt.least, -left)
            if (
                any(map(doubt.allows, doubt.choices))
                if doubt.choices
                else doubt.least <= doubt.most
            ):
                return True
            left += max(doubt.choices) if doubt.choices else int(doubt.most)
        elif left >= 0:
            return True
        if not self._lapse_of(country) and self._last_lapse <= self._stated[country]:
            taken, name = getattr(event, field), self._board[country].name
            has = f"{'at most ' if doubt else ''}{left + taken:,}"
            code, verb = ("GW014", "moves") if field == "armies" else ("GW013", "loses")
            message = f"{name} {verb} {count(taken, 'army', 'armies')}, but has {has}"
            remedy = f"its count was last stated on line {self._stated[country]}"
            self.faults.append(Fault(event, field, code, message, remedy))
        self._doubt(country, _Doubt(len(self.history), -inf))
        return False

    def _settle(self, country: int, armies: int, event: e.Event, field: str) -> None:
        """A line states a count."""
        if not self._fits(country, armies, event):
            self._contradict(country, armies, event, field)
        self._counts[country], self._stated[country] = armies, event.line

    def _fits(self, country: int, armies: int, event: e.Event | None) -> bool:
        correction = armies - self._counts[country]
        doubt, lapse = self._doubts[country], self._lapse_of(country)
        if doubt and doubt.allows(correction) and not (lapse and lapse.is_move):
            if isinstance(doubt.cause, e.Trade) and correction:
                self._correct_trade(country, correction, doubt.cause, event)
            if isinstance(doubt.cause, e.Conquest):
                self.unlogged[doubt.cause.line] = -correction if doubt.most == 0 else None
            if doubt.choices and correction:
                # That line was wrong by itself, so no armies went astray.
                self._unexplained.pop(-correction, None)
        elif lapse:
            self._doubt(country, _Doubt(lapse.campaign, -inf))
        elif doubt or correction:
            return False
        self._correct(country, correction)
        return True

    def _correct_trade(
        self, country: int, correction: int, trade: e.Trade, event: e.Event | None
    ) -> None:
        other = trade.country + trade.other - country
        swap = (trade.other_armies - trade.armies) * (1 if country == trade.country else -1)
        doubt = self._doubts[other]
        if doubt and doubt.cause is trade:
            if correction == swap and doubt.allows(-swap):
                self._correct(other, -swap)
                self._doubts[other] = _Doubt(doubt.since, doubt.least + swap, cause=trade)
            else:
                doubt.cause = None
        if trade.line not in self._told_trades:
            self._told_trades.add(trade.line)
            message = (
                f"{'this' if event else 'the data file'} shows that the armies in "
                f"{self._board[country].name} did not stay there in the trade on line {trade.line}"
            )
            remedy = "they were assumed to; the counts since the trade are corrected"
            self.faults.append(Fault(event or trade, "", "GW020", message, remedy, "warning"))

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
        # Armies that are too many here and as many too few elsewhere are one lost or wrong move.
        # Where only bounds are known, so is no size, and any faulty move since explains it.
        is_explained = choices is None and self._last_lapse > stated
        if not is_explained and all(
            self._unexplained.pop(n, 0) <= stated for n in (-excess, _ANY_SIZE)
        ):
            self._unexplained[excess] = event.line
            if isinstance(event, e.Deployment) and choices:
                # The armies may have gone to another country.
                choices += (-excess - event.armies,)
                self._unexplained[-event.armies] = event.line
            since = f"since line {stated}" if stated else "so far"
            message = (
                f"{self._board[country].name} has {count(armies, 'army', 'armies')} here, "
                f"but the moves {since} leave {expected}"
            )
            self.faults.append(Fault(event, field, "GW010", message, _EITHER))
        self._doubt(country, _Doubt(len(self.history), -inf, choices=choices))

    def _doubt(self, country: int, doubt: _Doubt) -> None:
        """Begin a new doubt, which leaves any earlier one unsettled for good."""
        self._leave_unsettled(country, doubt.since)
        self._doubts[country] = doubt

    def _correct(self, country: int, correction: int) -> None:
        """End a country's doubt."""
        doubt, self._doubts[country] = self._doubts[country], None
        self._counts[country] += correction
        for counts in self.history[doubt.since :] if doubt else ():
            # Only in a faulty log can an earlier count be lost already, or come out below nothing.
            known = counts[country]
            counts[country] = None if known is None or known < -correction else known + correction

    def _leave_unsettled(self, country: int, until: int | None = None) -> None:
        doubt, self._doubts[country] = self._doubts[country], None
        if doubt and not (isinstance(doubt.cause, e.Trade) and doubt.least < 0):
            for counts in self.history[doubt.since : until]:
                counts[country] = None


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
