"""Who plays, as far as that is known."""

from collections.abc import Mapping
from dataclasses import dataclass

from warroom.text.characters import printable
from warroom.text.words import count, series


@dataclass(frozen=True)
class Roster:
    """`players` gives each one's name, if it is known and may be shown.

    `teams` is None in a normal game, and otherwise the pairs that are known.
    """

    players: Mapping[int, str | None]
    is_complete: bool = False
    teams: tuple[tuple[int, int], ...] | None = None
    assumptions: tuple[str, ...] = ()

    def name(self, player: int | None) -> str:
        if player is None:
            return "an unknown player"
        return printable(self.players.get(player) or f"Player {player}")

    def partner(self, player: int | None) -> int | None:
        return next(
            (sum(team) - player for team in self.teams or () if player and player in team), None
        )

    def side(self, player: int) -> list[int]:
        """A player and any partner."""
        return sorted(filter(None, (player, self.partner(player))))

    def victory(self, winner: int) -> str:
        side = self.side(winner)
        team = " team" if self.teams is not None and len(side) == 1 else ""
        names = series(map(self.name, side)) + ("'s" + team if team else "")
        return f"{names} {'have' if len(side) > 1 else 'has'} won."

    def sentences(self) -> list[str]:
        """What kind of game it is, and what was assumed."""
        number = count(len(self.players), "player")
        number = number if self.is_complete else f"at least {number}"
        if self.teams is None:
            return [
                f"A normal game of {number}." if self.players else "No player is known.",
                *self.assumptions,
            ]
        pairs = [f"{self.name(one)} with {self.name(other)}" for one, other in self.teams]
        unknown = ["the other partners unknown" if pairs else "partners unknown"] * (len(pairs) < 3)
        return [f"A team game: {series(pairs + unknown)}.", *self.assumptions]
