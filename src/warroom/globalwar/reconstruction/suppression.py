"""Which miscounts an earlier fault accounts for, so that one cause gives one report."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

ANY_SIZE = 0


class EarlierError(NamedTuple):
    """A faulty line. It has its `campaign` if the counts since then are in doubt."""

    line: int
    campaign: int | None = None


class Excuses:
    """`stated` has the line on which each count was last stated: no earlier fault bears on it."""

    def __init__(self, stated: Sequence[int]) -> None:
        self._stated = stated
        self._by_country: dict[int, EarlierError] = {}
        self._by_size: dict[int, EarlierError] = {}
        self._last_move = 0

    def note(self, countries: Iterable[int], lapse: EarlierError, is_move: bool = True) -> None:
        """A faulty line may have changed these countries; if it `is_move`, any others too."""
        self._last_move = lapse.line if is_move else self._last_move
        for country in countries:
            if not self.of(country):
                self._by_country[country] = lapse

    def expect(self, sizes: Iterable[int], lapse: EarlierError) -> None:
        """Armies have gone astray, so some country will be found to have so many too many."""
        self._by_size.update(dict.fromkeys(sizes, lapse))

    def withdraw(self, size: int) -> None:
        self._by_size.pop(size, None)

    def of(self, country: int) -> EarlierError | None:
        lapse = self._by_country.get(country)
        return lapse if lapse and lapse.line > self._stated[country] else None

    def has_any_for(self, country: int) -> bool:
        """For a miscount whose size is not known."""
        return bool(self.of(country)) or self._last_move > self._stated[country]

    def take(self, country: int, excess: int) -> EarlierError | None:
        """What accounts for a miscount. It then accounts for no other."""
        lapses = (self._by_size.pop(size, None) for size in (excess, ANY_SIZE))
        return next((one for one in lapses if one and one.line > self._stated[country]), None)
