"""Checking the running counts of armies against what the log says, and reporting what differs."""

from warroom.diagnostics import codes
from warroom.globalwar.events import COUNTRIES, Casualties, Conquest, Deployment, Event, Trade
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.army_counts import ArmyCounts, Uncertainty
from warroom.globalwar.reconstruction.findings import WHOLE_LINE, Finding
from warroom.globalwar.reconstruction.suppression import EarlierError, Suppressions
from warroom.text.words import count

# Without a limit, a log that is full of errors would take quadratic time.
_MOST_EARLIER_CHOICES = 3


def _describe_expected(running: int, uncertainty: Uncertainty | None, excess: int) -> str:
    """What a count should have been, such as `10`, `10 or 12` or `at most 6`."""
    if uncertainty is None:
        return f"{running:,}"
    if uncertainty.choices:
        return " or ".join(f"{running + choice:,}" for choice in uncertainty.choices)
    if excess > uncertainty.most:
        return f"at most {running + int(uncertainty.most):,}"
    return f"at least {running + int(uncertainty.least):,}"


def _choices_after_contradiction(
    uncertainty: Uncertainty | None, excess: int
) -> tuple[int, ...] | None:
    """The corrections that a stated count may need, given that it contradicts the running count.

    Either the new count is right and needs none, or one of the earlier counts was right. Returns
    None if the earlier count was only known to be in a range, since any correction may then fit.
    """
    if uncertainty is None:
        return (0, -excess)
    if uncertainty.choices:
        recent = uncertainty.choices[:_MOST_EARLIER_CHOICES]
        return (0, *(choice - excess for choice in recent))
    return None


class CountChecker:
    """Compares the running counts with the counts that lines state, and the armies that they use.

    Attributes:
        findings: The problems that were found.
        stated_on: The line on which each country's count was last stated, or 0 if it never was.
        suppressions: The earlier errors that may explain a wrong count.
        unlogged_losses: By the line of a conquest, the attacker's losses that no `R` line states,
            or None if they are unknown.
    """

    def __init__(self, board: Board, counts: ArmyCounts) -> None:
        self.findings: list[Finding] = []
        self.stated_on = [0] * (COUNTRIES + 1)
        self.suppressions = Suppressions(self.stated_on)
        self.unlogged_losses: dict[int, int | None] = {}
        self._board = board
        self._counts = counts
        self._reported_trades: set[Trade] = set()

    # Counts that a line states

    def check_stated_count(self, country: int, armies: int, event: Event, field: str) -> None:
        """Make `armies` a country's count, as a field of an event says, and report any mismatch."""
        if not self.reconcile(country, armies, event):
            self._handle_wrong_count(country, armies, event, field)
        self._counts.running[country] = armies
        self.stated_on[country] = event.line

    def reconcile(self, country: int, armies: int, event: Event | None) -> bool:
        """If a country can have this many armies, correct its counts to fit and return True.

        `event` is the line that states the count, or None if the data file does.
        """
        correction = armies - self._counts.running[country]
        uncertainty = self._counts.uncertainties[country]
        if uncertainty and uncertainty.allows(correction):
            self._learn_from_correction(country, correction, uncertainty, event)
        elif error := self.suppressions.error_in(country):
            # The error changed this country, so the correction applies from its campaign on.
            since = error.campaign or self._counts.campaign
            self._counts.make_uncertain(country, Uncertainty(since))
        elif uncertainty or correction != 0:
            return False
        self._counts.correct(country, correction)
        return True

    def _learn_from_correction(
        self, country: int, correction: int, uncertainty: Uncertainty, event: Event | None
    ) -> None:
        """Draw conclusions about whatever made a count uncertain, now that the count is known."""
        cause = uncertainty.cause
        if isinstance(cause, Trade) and correction != 0:
            self._correct_other_traded_country(cause, country, correction)
            self._warn_about_trade(cause, country, event)
        # The correction is all losses only if the count was exact before the conquest.
        if isinstance(cause, Conquest) and uncertainty.most == 0:
            self.unlogged_losses[cause.line] = -correction
        if uncertainty.choices and correction != 0:
            # The contradicting line was simply a typo, so no armies went to another country.
            self.suppressions.cancel_miscount(correction)

    def _correct_other_traded_country(self, trade: Trade, country: int, correction: int) -> None:
        """If a correction shows that a trade swapped the armies, correct the other country too."""
        if country == trade.country:
            other = trade.other
            gain_if_swapped = trade.other_armies - trade.armies
        else:
            other = trade.country
            gain_if_swapped = trade.armies - trade.other_armies

        uncertainty = self._counts.uncertainties[other]
        if uncertainty is None or uncertainty.cause is not trade:
            return
        if correction == gain_if_swapped and uncertainty.allows(-gain_if_swapped):
            self._counts.correct(other, -gain_if_swapped)
            # The swap is still only an assumption, which a later count may correct.
            least = uncertainty.least + gain_if_swapped
            self._counts.uncertainties[other] = Uncertainty(uncertainty.since, least, cause=trade)
        else:
            # Nothing can be assumed about the other country any more.
            uncertainty.cause = None

    def _warn_about_trade(self, trade: Trade, country: int, event: Event | None) -> None:
        """Warn, once for each trade, that its armies did not stay where they were."""
        if trade in self._reported_trades:
            return
        self._reported_trades.add(trade)
        evidence = "this" if event else "the data file"
        message = (
            f"{evidence} shows that the armies in {self._board[country].name} "
            f"did not stay there in the trade on line {trade.line}"
        )
        remedy = "they were assumed to stay; the counts since the trade have been corrected"
        self.findings.append(
            Finding(event or trade, WHOLE_LINE, codes.CORRECTED_TRADE, message, remedy, "warning")
        )

    def _handle_wrong_count(self, country: int, armies: int, event: Event, field: str) -> None:
        """Report a stated count that cannot be right, unless an earlier error explains it."""
        counts = self._counts
        excess = armies - counts.running[country]
        error = self.suppressions.take_explanation(country, excess)
        if error and error.campaign:
            # That line must have changed this country, so the count is right from its campaign on.
            counts.make_uncertain(country, Uncertainty(error.campaign))
            counts.correct(country, excess)
            return

        choices = _choices_after_contradiction(counts.uncertainties[country], excess)
        # Without choices, the size of the miscount is unknown, so any bad move may explain it.
        may_be_explained = choices is None and self.suppressions.may_explain(country)
        if error is None and not may_be_explained:
            self._report_wrong_count(country, armies, event, field)
            # If a move named the wrong country, another will be short by what this one has extra.
            miscounts = [-excess]
            if isinstance(event, Deployment) and choices:
                # Or this line names the wrong country, and the new armies went to another.
                choices += (-excess - event.armies,)
                miscounts.append(event.armies)
            self.suppressions.expect_miscounts(miscounts, EarlierError(event.line))
        counts.make_uncertain(country, Uncertainty(counts.campaign, choices=choices))

    def _report_wrong_count(self, country: int, armies: int, event: Event, field: str) -> None:
        running = self._counts.running[country]
        uncertainty = self._counts.uncertainties[country]
        expected = _describe_expected(running, uncertainty, excess=armies - running)
        stated_on = self.stated_on[country]
        since = f"since line {stated_on}" if stated_on else "so far"
        message = (
            f"{self._board[country].name} has {count(armies, 'army', 'armies')} here, "
            f"but the moves {since} leave {expected}"
        )
        remedy = "one of the two is wrong, or a line between them is; a later count may fit either"
        self.findings.append(Finding(event, field, codes.WRONG_ARMY_COUNT, message, remedy))

    # Armies that a line takes away

    def check_removal(self, country: int, removed: int, event: Event, field: str) -> bool:
        """Check that a country had the armies that were just subtracted from its running count.

        If it cannot have had them, this reports that, makes its count uncertain and returns False.
        """
        left = self._counts.running[country]
        uncertainty = self._counts.uncertainties[country]
        if uncertainty is None:
            if left >= 0:
                return True
            available = f"{left + removed:,}"
        else:
            # The true count cannot be negative, which puts a floor under the correction.
            uncertainty.least = max(uncertainty.least, -left)
            if uncertainty.is_possible:
                return True
            most = max(uncertainty.choices) if uncertainty.choices else int(uncertainty.most)
            available = f"at most {left + most + removed:,}"

        if not self.suppressions.may_explain(country):
            armies = count(removed, "army", "armies")
            name = self._board[country].name
            if isinstance(event, Casualties):
                code = codes.TOO_MANY_LOSSES
                message = f"{name} loses {armies}, but has {available}"
            else:
                code = codes.TOO_MANY_ARMIES_MOVED
                message = f"{name} moves {armies}, but has {available}"
            remedy = f"its count was last stated on line {self.stated_on[country]}"
            self.findings.append(Finding(event, field, code, message, remedy))
        self._counts.make_uncertain(country)
        return False

    def is_surely_empty(self, country: int) -> bool:
        """True if a country's count is exactly 0, and no earlier error puts that in doubt."""
        if self._counts.running[country] != 0 or self._counts.uncertainties[country]:
            return False
        return self.suppressions.error_in(country) is None

    def warn_empty(self, country: int, event: Event, cause: str) -> None:
        """Warn that a country has no army. `cause` begins the message: `this move leaves`."""
        message = f"{cause} no army in {self._board[country].name}"
        remedy = "by Risk's rules, which are assumed, every country keeps one army"
        self.findings.append(
            Finding(event, WHOLE_LINE, codes.EMPTY_COUNTRY, message, remedy, "warning")
        )
