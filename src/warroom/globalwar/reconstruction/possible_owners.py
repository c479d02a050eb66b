"""The players who may hold each country, now and after each campaign so far.

The deal is not logged, so at first anybody may hold any country. Each line that shows who holds a
country narrows its set, for every campaign since the country last changed hands.
"""

from collections.abc import Iterable

from warroom.globalwar.events import COUNTRIES
from warroom.globalwar.reconstruction.player_sets import NOBODY, PlayerSet

ALL_COUNTRIES = range(1, COUNTRIES + 1)


class PossibleOwners:
    """A set of players for each country.

    The lists are indexed by a country's number, so their first item is not used. `now` has the
    present sets, and `history[turn]` has the sets after a campaign.

    After an error, a country may be held by a player who is not in its set. `tolerated` has those
    players. If one of them turns out to hold the country, that is not reported as another error.
    """

    def __init__(self, seated: PlayerSet) -> None:
        self.now = [seated] * (COUNTRIES + 1)
        self.history = [self.now.copy()]
        self.tolerated = [NOBODY] * (COUNTRIES + 1)
        # The campaign in which each country last changed hands.
        self._held_since = [0] * (COUNTRIES + 1)
        # The campaign in which a tolerated player would have taken each country, if that is known.
        self._tolerated_since: list[int | None] = [None] * (COUNTRIES + 1)

    @property
    def campaign(self) -> int:
        """The number of the campaign that is being played."""
        return len(self.history)

    def end_campaign(self) -> None:
        """Add the present sets to the history."""
        self.history.append(self.now.copy())

    def hand_over(self, country: int, players: PlayerSet) -> None:
        """Give a country to one of these players, from this campaign on."""
        self.now[country] = players
        self._held_since[country] = len(self.history)
        self.tolerated[country] = NOBODY
        self._tolerated_since[country] = None

    def add_possibility(self, country: int, players: PlayerSet) -> None:
        """Record that a country may or may not have passed to one of these players."""
        self.hand_over(country, self.now[country] | players)

    def tolerate(
        self, countries: Iterable[int], players: PlayerSet, from_now: bool = False
    ) -> None:
        """Let these players turn out to hold these countries without another error.

        One who does is taken to hold the country from when that is seen. With `from_now`, they are
        taken to have held it from this campaign.
        """
        for country in countries:
            if not players <= self.tolerated[country]:
                self.tolerated[country] |= players
            if from_now:
                self._tolerated_since[country] = self.campaign

    def learn(self, country: int, players: PlayerSet) -> bool:
        """Learn that one of these players holds a country. Returns False if none of them can."""
        if narrowed := self.now[country] & players:
            if narrowed != self.now[country]:
                self._rewrite(country, narrowed, since=self._held_since[country])
            return True
        if tolerated := self.tolerated[country] & players:
            self._rewrite(country, tolerated, since=self._tolerated_since[country] or self.campaign)
            self.hand_over(country, tolerated)
            return True
        return False

    def learn_all(self, countries: Iterable[int], players: PlayerSet) -> list[int]:
        """Learn that these players hold all these countries between them.

        Returns the countries that they cannot hold. If there are any, nothing is learned, and the
        players are only tolerated there.
        """
        undecided = [country for country in countries if not self.now[country] <= players]
        impossible = [
            country
            for country in undecided
            if players.isdisjoint(self.now[country]) and players.isdisjoint(self.tolerated[country])
        ]
        if impossible:
            self.tolerate(impossible, players)
            return impossible
        for country in undecided:
            self.learn(country, players)
        return []

    def _rewrite(self, country: int, players: PlayerSet, since: int) -> None:
        self.now[country] = players
        for owners in self.history[since:]:
            owners[country] = players
