"""The players of a game and their teams, as far as they are known."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from warroom.names import match_name
from warroom.text.characters import printable


class Wanted(NamedTuple):
    """How many players a game needs before it can begin, and how many it has room for."""

    least: int
    most: int


@dataclass(frozen=True)
class Roster:
    """The known players and teams.

    `players` gives each player's name by number, or None if it is unknown or hidden. The roster
    `is_complete` if there can be no other players. `teams` has the known pairs of partners, and is
    None in a normal game. `assumptions` are sentences about what the files leave open.
    `wanted` is None unless the game is waiting for players.
    """

    players: Mapping[int, str | None]
    is_complete: bool = False
    teams: tuple[tuple[int, int], ...] | None = None
    assumptions: tuple[str, ...] = ()
    wanted: Wanted | None = None

    @property
    def waiting_sentence(self) -> str | None:
        """The sentence that says how many players are waited for, if any are."""
        if self.wanted is None:
            return None
        least, most = self.wanted
        wanted = str(least) if least == most else f"{least} to {most}"
        return f"Waiting for players ({len(self.players)} signed up, {wanted} wanted)."

    def name(self, player: int | None) -> str:
        """What to call a player: their name made safe to print, or else `Player 3`."""
        if player is None:
            return "an unknown player"
        return printable(self.players.get(player) or f"Player {player}")

    def find(self, text: str) -> int | None:
        """The one player that a number, a name or the beginning of a name means, or else None."""
        wanted = " ".join(text.casefold().split())
        for player in self.players:
            if wanted in (str(player), f"p{player}", f"player {player}"):
                return player

        # Two players may have the same name, which then means neither of them.
        player_by_name: dict[str, int | None] = {}
        for player in self.players:
            name = self.name(player).casefold()
            player_by_name[name] = None if name in player_by_name else player
        matches = match_name(wanted, player_by_name)
        return matches[0] if len(matches) == 1 else None

    def partner(self, player: int) -> int | None:
        """A player's partner, or None if they have none or it is unknown."""
        if self.teams is None:
            return None
        for one, other in self.teams:
            if player == one:
                return other
            if player == other:
                return one
        return None

    def side(self, player: int) -> list[int]:
        """A player and their partner, if that is known, in the order of their numbers."""
        partner = self.partner(player)
        if partner is None:
            return [player]
        return sorted([player, partner])
