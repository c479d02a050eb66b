"""The ways to understand a log, which never says who is whose partner."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from warroom.globalwar.reconstruction.player_sets import PlayerSet

Teams: TypeAlias = tuple[tuple[int, int], ...]


class Interpretation(NamedTuple):
    """One answer to each question that a log leaves open.

    `teams` are the pairs of partners, and a normal game has none. With `p_names_commander`, a `P`
    line names the player who takes command. Without it, it names the one whose forces are taken.
    """

    teams: Teams = ()
    p_names_commander: bool = True


def pairings(players: Sequence[int]) -> Iterator[Teams]:
    """Yield every way to divide an even number of players into pairs."""
    if not players:
        yield ()
        return
    first, *others = players
    for partner in others:
        rest = [player for player in others if player != partner]
        for teams in pairings(rest):
            yield ((first, partner), *teams)


class Partnerships:
    """Who is on whose side, for one set of teams. The answers are cached for speed."""

    def __init__(self, teams: Teams) -> None:
        self._partner: dict[int, int] = {}
        for one, other in teams:
            self._partner[one] = other
            self._partner[other] = one
        self._partners: dict[PlayerSet, PlayerSet] = {}
        self._sides: dict[PlayerSet, PlayerSet] = {}

    def partners_of(self, players: PlayerSet) -> PlayerSet:
        """The partners of these players. In a normal game there are none."""
        if players not in self._partners:
            partners = [self._partner[player] for player in players if player in self._partner]
            self._partners[players] = frozenset(partners)
        return self._partners[players]

    def side_of(self, players: PlayerSet) -> PlayerSet:
        """These players together with their partners."""
        if players not in self._sides:
            self._sides[players] = players | self.partners_of(players)
        return self._sides[players]
