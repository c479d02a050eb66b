"""The running count of armies in each country, and its history.

The log gives every change as a difference, and now and then it states a count. Between statements,
a running count may therefore be wrong, but only by a constant. The next statement reveals that
constant, and it is then added to the count of every campaign since the uncertainty began.
"""

from dataclasses import dataclass
from math import inf

from warroom.globalwar.events import COUNTRIES, Conquest, Trade


@dataclass(slots=True)
class Uncertainty:
    """What is known about the correction that would turn a running count into the true count.

    Attributes:
        since: The first campaign whose count needs the correction.
        least: The lowest that the correction can be.
        most: The highest that it can be.
        choices: After two lines contradict each other, the only values that it can have.
        cause: The event that began the uncertainty, if it is one of two kinds. After a trade, the
            correction is assumed to be 0 until a line shows otherwise. After a conquest, it is
            minus the attacker's unlogged losses.
    """

    since: int
    least: float = -inf
    most: float = inf
    choices: tuple[int, ...] | None = None
    cause: Trade | Conquest | None = None

    def allows(self, correction: int) -> bool:
        """True if the correction can have this value."""
        if self.choices is not None and correction not in self.choices:
            return False
        return self.least <= correction <= self.most

    @property
    def is_possible(self) -> bool:
        """True if the correction can still have some value."""
        if self.choices:
            return any(self.allows(choice) for choice in self.choices)
        return self.least <= self.most

    @property
    def is_assumed_zero(self) -> bool:
        """True if this follows a trade, and the armies can still have stayed where they were."""
        return isinstance(self.cause, Trade) and self.least < 0


class ArmyCounts:
    """The armies in each country, now and after each campaign so far.

    The lists are indexed by a country's number, so their first item is not used. `running` has the
    present counts, and `uncertainties` has None for each of those that is exact.
    `history[turn][country]` is the count after a campaign, or None if it cannot be known.
    """

    def __init__(self) -> None:
        # The deal is not logged. So each count starts at 0, with a correction of 0 or more.
        self.running = [0] * (COUNTRIES + 1)
        self.uncertainties: list[Uncertainty | None] = [None]
        self.uncertainties += [Uncertainty(since=0, least=0) for _ in range(COUNTRIES)]
        self.history: list[list[int | None]] = [list(self.running)]

    @property
    def campaign(self) -> int:
        """The number of the campaign that is being played."""
        return len(self.history)

    def end_campaign(self) -> None:
        """Add the running counts to the history."""
        self.history.append(list(self.running))

    def make_uncertain(self, country: int, uncertainty: Uncertainty | None = None) -> None:
        """Begin an uncertainty, by default one of any size from this campaign on.

        Any uncertainty that the country already has can then never be resolved.
        """
        if uncertainty is None:
            uncertainty = Uncertainty(self.campaign)
        self.leave_unknown(country, until=uncertainty.since)
        self.uncertainties[country] = uncertainty

    def correct(self, country: int, correction: int) -> None:
        """End a country's uncertainty by adding the correction to every count that needs it."""
        self.running[country] += correction
        uncertainty = self.uncertainties[country]
        if uncertainty is None:
            return
        self.uncertainties[country] = None
        for counts in self.history[uncertainty.since :]:
            count = counts[country]
            # Only in a log with errors can an earlier count be unknown, or come out negative.
            if count is None or count + correction < 0:
                counts[country] = None
            else:
                counts[country] = count + correction

    def leave_unknown(self, country: int, until: int | None = None) -> None:
        """End a country's uncertainty without resolving it.

        Its counts become unknown from when the uncertainty began, up to the campaign before
        `until`. After a trade they are kept instead, as long as they can be what was assumed.
        """
        uncertainty = self.uncertainties[country]
        self.uncertainties[country] = None
        if uncertainty is None or uncertainty.is_assumed_zero:
            return
        for counts in self.history[uncertainty.since : until]:
            counts[country] = None
