"""Who may hold each country, and its history.

An owner is a set of players, as bits. What the log says later narrows the set, for all the
campaigns since the country last changed hands.
"""

from collections.abc import Iterable

from warroom.globalwar.events import COUNTRIES, PLAYERS

SEATS = range(1, PLAYERS + 1)
ANYONE = sum(1 << player for player in SEATS)
EVERYWHERE = range(1, COUNTRIES + 1)


def members(players: int) -> list[int]:
    return [player for player in SEATS if players >> player & 1]


class Holders:
    """`history[n][c]` is who may hold country c after campaign n.

    `pardons` are who else may turn up in a country with no new report, after a fault.
    """

    def __init__(self, seated: int) -> None:
        self.now = [seated] * (COUNTRIES + 1)
        self.history = [self.now.copy()]
        self.pardons = [0] * len(self.now)
        self._since = self.pardons.copy()
        self._pardoned_in = self.pardons.copy()

    def end_campaign(self) -> None:
        self.history.append(self.now.copy())

    def hand(self, country: int, players: int) -> None:
        self.now[country], self._since[country] = players, len(self.history)
        self.pardons[country] = self._pardoned_in[country] = 0

    def pardon(self, countries: Iterable[int], players: int, is_from_now: bool = False) -> None:
        """If one does turn up, it has held the country from then, or else `is_from_now`."""
        for country in countries:
            self.pardons[country] |= players
            if is_from_now:
                self._pardoned_in[country] = len(self.history)

    def fits(self, country: int, players: int) -> bool:
        """Learn that one of these holds a country, if that can be."""
        held = self.now[country]
        if held & players:
            if held & ~players:
                self._rewrite(country, held & players, self._since[country])
        elif pardoned := self.pardons[country] & players:
            self._rewrite(country, pardoned, self._pardoned_in[country] or len(self.history))
            self.hand(country, pardoned)
        return bool(self.now[country] & players)

    def _rewrite(self, country: int, players: int, since: int) -> None:
        for holders in (self.now, *self.history[since:]):
            holders[country] = players

    def claim(self, countries: Iterable[int], players: int) -> list[int]:
        """Learn that some players hold all these. If not, learn nothing and give the exceptions."""
        unsure = [country for country in countries if self.now[country] & ~players]
        wrong = [c for c in unsure if not (self.now[c] | self.pardons[c]) & players]
        for country in () if wrong else unsure:
            self.fits(country, players)
        self.pardon(wrong, players)
        return wrong
