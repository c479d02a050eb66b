"""Each country's running count of armies, and its history.

Every change is logged as a difference, and now and then a count is stated. So a running count may
be in doubt by some constant until the next statement settles it, for all the campaigns since the
doubt began.
"""

from dataclasses import dataclass
from math import inf
from typing import Any

from warroom.globalwar.events import COUNTRIES, Conquest, Trade


@dataclass(slots=True)
class Doubt:
    """The true count is the running one plus a correction, from `least` to `most`.

    `since` is the first campaign that it bears on. After a contradiction the correction is one of
    `choices`. After a trade it is assumed to be 0. After a conquest it is the unlogged losses.
    """

    since: int
    least: float = -inf
    most: float = inf
    choices: tuple[int, ...] | None = None
    cause: Trade | Conquest | None = None

    def allows(self, correction: int) -> bool:
        is_choice = self.choices is None or correction in self.choices
        return is_choice and self.least <= correction <= self.most

    @property
    def is_possible(self) -> bool:
        return any(map(self.allows, self.choices)) if self.choices else self.least <= self.most


class Ledger:
    """`history[n][c]` is country c's count after campaign n, and None where that is unknown."""

    def __init__(self) -> None:
        self.counts = [0] * (COUNTRIES + 1)
        self.doubts: list[Doubt | None] = [None, *(Doubt(0, 0) for _ in range(COUNTRIES))]
        self.history: list[list[Any]] = [self.counts.copy()]

    @property
    def campaign(self) -> int:
        return len(self.history)

    def end_campaign(self) -> None:
        self.history.append(self.counts.copy())

    def doubt(self, country: int, doubt: Doubt | None = None) -> None:
        """Begin a doubt, by default one of any size from now on. An earlier one stays unsettled."""
        doubt = doubt or Doubt(self.campaign)
        self.leave_unsettled(country, doubt.since)
        self.doubts[country] = doubt

    def correct(self, country: int, correction: int) -> None:
        """End a country's doubt."""
        doubt, self.doubts[country] = self.doubts[country], None
        self.counts[country] += correction
        for counts in self.history[doubt.since :] if doubt else ():
            # Only in a faulty log can an earlier count be lost already, or come out below nothing.
            known = counts[country]
            counts[country] = None if known is None or known < -correction else known + correction

    def leave_unsettled(self, country: int, until: int | None = None) -> None:
        """Its counts become unknown, unless they follow a trade and can be as assumed."""
        doubt, self.doubts[country] = self.doubts[country], None
        if doubt and not (isinstance(doubt.cause, Trade) and doubt.least < 0):
            for counts in self.history[doubt.since : until]:
                counts[country] = None
