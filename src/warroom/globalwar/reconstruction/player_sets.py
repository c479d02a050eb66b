"""Sets of players, which stand for "one of these" where the log does not say which."""

from typing import TypeAlias

from warroom.globalwar.events import PLAYERS

PlayerSet: TypeAlias = frozenset[int]

SEATS = range(1, PLAYERS + 1)
NOBODY: PlayerSet = frozenset()
ANYONE: PlayerSet = frozenset(SEATS)
# `ONLY[3]` is the set of just player 3. Sharing these sets saves time and memory in a long log.
ONLY: dict[int, PlayerSet] = {player: frozenset([player]) for player in SEATS}
