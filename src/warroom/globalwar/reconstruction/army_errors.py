"""Going on after a line that is wrong or unreadable, so that it causes no further reports.

The counts that the line may have changed become uncertain, and `Suppressions` is told which wrong
counts to expect later.
"""

from dataclasses import dataclass

from warroom.diagnostics import codes
from warroom.globalwar.events import (
    Attack,
    Casualties,
    Conquest,
    Deployment,
    Event,
    Fortification,
    Gift,
    Surrender,
    Trade,
    Unreadable,
)
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.army_counts import ArmyCounts
from warroom.globalwar.reconstruction.count_checks import CountChecker
from warroom.globalwar.reconstruction.findings import Finding
from warroom.globalwar.reconstruction.skipped_lines import SkippedLine, examine
from warroom.globalwar.reconstruction.suppression import ANY_SIZE, EarlierError

# The tokens that begin some kinds of line, for lines that cannot be read any further.
_BATTLE_TOKENS = (Casualties.token, Conquest.token)
_PEACEFUL_TOKENS = (Deployment.token, Fortification.token, Trade.token, Gift.token, Surrender.token)
_ARMY_MOVING_TOKENS = (Deployment.token, Fortification.token, Trade.token, *_BATTLE_TOKENS)


@dataclass(slots=True)
class OpenBattle:
    """The battle that the next `R` or `V` line should belong to.

    `source` attacks `target`. Both are None between battles, and `source` is None if only the
    target is known. The battle `is_in_doubt` if an error has come since its `A` line.
    """

    source: int | None = None
    target: int | None = None
    is_in_doubt: bool = False

    @property
    def countries(self) -> set[int]:
        """Those of its two countries that are known."""
        return {country for country in (self.source, self.target) if country is not None}


def _countries_named(event: Event) -> list[int]:
    """The countries whose armies a move affects."""
    if isinstance(event, Attack | Fortification):
        return [event.source, event.target]
    if isinstance(event, Casualties | Trade):
        return [event.country, event.other]
    if isinstance(event, Deployment | Conquest | Gift):
        return [event.country]
    return []


class ErrorRecovery:
    """Has a method for each kind of bad line. They change the counts and the battle in place."""

    def __init__(
        self, board: Board, counts: ArmyCounts, checker: CountChecker, battle: OpenBattle
    ) -> None:
        self._board = board
        self._counts = counts
        self._findings = checker.findings
        self._suppressions = checker.suppressions
        self._battle = battle

    def casualties_without_attack(self, event: Casualties) -> None:
        """Report an `R` line that is not about the open battle, and open one that fits it."""
        names = f"{self._board[event.country].name} and {self._board[event.other].name}"
        self._report_missing_attack(event, f"casualties in {names} follow no attack there")
        self._guess_battle(event, target=event.country, source=event.other)

    def conquest_without_attack(self, event: Conquest) -> None:
        """Report a `V` line that is not about the open battle, and open one with no source."""
        name = self._board[event.country].name
        self._report_missing_attack(event, f"the conquest of {name} follows no attack there")
        self._guess_battle(event, target=event.country, source=None)
        # The armies that moved in came from some country, whose count will be wrong.
        self._suppressions.expect_miscounts([ANY_SIZE], EarlierError(event.line))

    def _report_missing_attack(self, event: Event, message: str) -> None:
        if self._battle.is_in_doubt:
            # The error that put the battle in doubt has been reported already.
            return
        remedy = "a country's number is wrong, or an A line is missing"
        self._findings.append(Finding(event, "country", codes.NO_PRECEDING_ATTACK, message, remedy))

    def _guess_battle(self, event: Event, target: int, source: int | None) -> None:
        """Go on with the battle that an event implies. Either it or the last attack is wrong."""
        battle = self._battle
        earlier_countries = battle.countries
        battle.source, battle.target, battle.is_in_doubt = source, target, True
        error = EarlierError(event.line, self._counts.campaign)
        self._suppressions.add_bad_move(error)
        self._suppressions.add_countries(earlier_countries | battle.countries, error)

    def suspect_move(self, event: Event) -> None:
        """Allow for a move that has been applied, but may name the wrong countries."""
        for country in _countries_named(event):
            self._counts.make_uncertain(country)
        error = EarlierError(event.line)
        self._suppressions.add_bad_move(error)
        self._suppressions.expect_miscounts([ANY_SIZE], error)

    def unreadable_line(self, event: Unreadable) -> None:
        """Allow for whatever an unreadable line may have done to the armies."""
        skipped = examine(event)
        if not skipped.may_be_a_move:
            return
        self._expect_wrong_counts(skipped, EarlierError(event.line, self._counts.campaign))
        for country in self._countries_changed_by(skipped):
            self._counts.make_uncertain(country)
        self._battle.is_in_doubt = True

    def _countries_changed_by(self, skipped: SkippedLine) -> frozenset[int]:
        """The countries whose counts an unreadable line has surely changed."""
        if skipped.token == Gift.token:
            # A gift changes only an owner.
            return frozenset()
        if skipped.token in _BATTLE_TOKENS:
            return skipped.changed_countries | self._battle.countries
        return skipped.changed_countries

    def _expect_wrong_counts(self, skipped: SkippedLine, error: EarlierError) -> None:
        """Expect each wrong count that an unreadable line could cause."""
        self._suppressions.add_countries(skipped.possible_countries, error)
        # Any token but these may be part of the battle, including one that is not valid.
        if skipped.token not in _PEACEFUL_TOKENS:
            self._suppressions.add_countries(self._battle.countries, error)
        if skipped.token in _ARMY_MOVING_TOKENS:
            self._suppressions.add_bad_move(error)

        # Any of its numbers may be armies that some country gained or lost.
        for number in skipped.numbers:
            if number != 0:
                self._suppressions.expect_miscounts([number, -number], error)
        if skipped.has_lost_its_count:
            self._suppressions.expect_miscounts([ANY_SIZE], error)
