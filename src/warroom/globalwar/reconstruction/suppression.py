"""Suppressing the wrong counts that an earlier error explains, so that one cause gives one report.

An error can explain a country's count only until a later line states that count. The suppression
then expires for that country, because its running count is right again.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

# In place of a number of armies, this stands for a miscount by any number.
ANY_SIZE = 0


class EarlierError(NamedTuple):
    """A line that was wrong or unreadable.

    `campaign` is the campaign that it is in, if it makes the counts from then on uncertain.
    """

    line: int
    campaign: int | None = None


class Suppressions:
    """The earlier errors that may explain a wrong count.

    `stated_on` has the line on which each country's count was last stated. The caller keeps that
    list up to date.
    """

    def __init__(self, stated_on: Sequence[int]) -> None:
        self._stated_on = stated_on
        self._by_country: dict[int, EarlierError] = {}
        self._by_size: dict[int, EarlierError] = {}
        self._last_bad_move: EarlierError | None = None

    def _unless_expired(self, error: EarlierError | None, country: int) -> EarlierError | None:
        """The error, or None if the country's count has been stated since."""
        if error is not None and error.line > self._stated_on[country]:
            return error
        return None

    # Recording an error

    def add_countries(self, countries: Iterable[int], error: EarlierError) -> None:
        """Record that an error may have changed these countries by any number of armies."""
        for country in countries:
            # The earliest error is kept, since the count is uncertain from then on.
            if self.error_in(country) is None:
                self._by_country[country] = error

    def add_bad_move(self, error: EarlierError) -> None:
        """Record that an error was in a move, which may have involved a country it did not name."""
        self._last_bad_move = error

    def expect_miscounts(self, sizes: Iterable[int], error: EarlierError) -> None:
        """Record that some country may turn out to have this many armies more than its count."""
        for size in sizes:
            self._by_size[size] = error

    def cancel_miscount(self, size: int) -> None:
        """Stop expecting a miscount of this size."""
        self._by_size.pop(size, None)

    # Explaining a wrong count

    def error_in(self, country: int) -> EarlierError | None:
        """The earlier error that may have changed this very country, if there is one."""
        return self._unless_expired(self._by_country.get(country), country)

    def may_explain(self, country: int) -> bool:
        """True if an earlier error may explain a miscount whose size is not known."""
        if self.error_in(country) is not None:
            return True
        return self._unless_expired(self._last_bad_move, country) is not None

    def take_explanation(self, country: int, excess: int) -> EarlierError | None:
        """The earlier error that explains `excess` extra armies. It then explains no others."""
        for size in (excess, ANY_SIZE):
            if error := self._unless_expired(self._by_size.pop(size, None), country):
                return error
        return None
