"""The contents of a game's data file. Its passwords are never read, so they cannot be shown."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from warroom.globalwar.events import COUNTRIES, Count, PlayerNumber
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.position import Position
from warroom.globalwar.model.roster import Roster

_ONE_FOR_EACH_COUNTRY = Meta(min_length=COUNTRIES, max_length=COUNTRIES)


class Seat(Struct, frozen=True):
    """One player's entry in a data file.

    `last_turn` is in days since 1 January 1985. `commendations` has the number held of each kind.
    """

    player: PlayerNumber
    name: str | None
    last_turn: float
    commendations: tuple[Count, Count, Count]


class DataFile(Struct, frozen=True):
    """The state of a game, as its data file has it.

    A game `is_waiting` until it begins. `owners` and `armies` are in the order of the countries.
    """

    is_team_game: bool
    is_waiting: bool
    is_finished: bool
    hides_names: bool
    seats: tuple[Seat, ...]
    owners: Annotated[tuple[PlayerNumber | None, ...], _ONE_FOR_EACH_COUNTRY]
    armies: Annotated[tuple[Count | None, ...], _ONE_FOR_EACH_COUNTRY]

    def without_hidden_names(self) -> "DataFile":
        """A copy without the names, if the game hides them. They are hidden until it is over."""
        if self.is_finished or not self.hides_names:
            return self
        return replace(self, seats=tuple(replace(seat, name=None) for seat in self.seats))

    def names(self) -> dict[int, str | None]:
        """The name of each player, by number."""
        return {seat.player: seat.name for seat in self.seats}

    def winners(self) -> list[int]:
        """The player or partners who hold the whole world of a finished game, if there are any."""
        if not self.is_finished or None in self.owners:
            return []
        survivors = sorted({owner for owner in self.owners if owner is not None})
        most_winners = 2 if self.is_team_game else 1
        return survivors if len(survivors) <= most_winners else []

    def position(self, board: Board) -> Position:
        """The position that the file holds."""
        winners = self.winners()
        teams: tuple[tuple[int, int], ...] | None
        if not self.is_team_game:
            teams = None
        elif len(winners) == 2:
            teams = ((winners[0], winners[1]),)
        else:
            # The file does not list the teams.
            teams = ()
        roster = Roster(self.names(), is_complete=not self.is_waiting, teams=teams)
        winner = winners[0] if winners else None
        return Position(None, winner, self.owners, self.armies, board, roster)
