"""The contents of a game's data file. Its passwords are never read, so they cannot be shown."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from warroom.globalwar.events import COUNTRIES, PLAYERS, Count, PlayerNumber
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.position import Position
from warroom.globalwar.model.roster import Roster, Wanted

_ONE_FOR_EACH_COUNTRY = Meta(min_length=COUNTRIES, max_length=COUNTRIES)
_FEWEST_PLAYERS = 3
# A data file gives a date as the days since this one.
EPOCH = datetime(1985, 1, 1)
# No valid date is this many days later.
_MOST_DAYS = 100_000


def date_of(day: float) -> datetime | None:
    """A data file's day as a date, to the nearest minute. None if it is not set or not valid."""
    if not 0 < day < _MOST_DAYS:
        return None
    return EPOCH + timedelta(minutes=round(day * 24 * 60))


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
    `day` is that of the last event. `players_wanted` are the least and the most players that a
    waiting game asks for, if the file says.
    """

    is_team_game: bool
    is_waiting: bool
    is_finished: bool
    hides_names: bool
    seats: tuple[Seat, ...]
    owners: Annotated[tuple[PlayerNumber | None, ...], _ONE_FOR_EACH_COUNTRY]
    armies: Annotated[tuple[Count | None, ...], _ONE_FOR_EACH_COUNTRY]
    day: float = 0.0
    players_wanted: tuple[PlayerNumber, PlayerNumber] | None = None

    @property
    def wanted(self) -> Wanted | None:
        """How many players the game is waiting for, or None if it has begun."""
        if not self.is_waiting:
            return None
        if self.is_team_game:
            return Wanted(PLAYERS, PLAYERS)
        if self.players_wanted:
            return Wanted(*self.players_wanted)
        return Wanted(_FEWEST_PLAYERS, PLAYERS)

    @property
    def has_hidden_names(self) -> bool:
        """True if the names may not be shown yet. A game that hides them does so until it ends."""
        return self.hides_names and not self.is_finished

    def without_hidden_names(self) -> "DataFile":
        """A copy without the names, if they may not be shown yet."""
        if not self.has_hidden_names:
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
        roster = Roster(
            self.names(), is_complete=not self.is_waiting, teams=teams, wanted=self.wanted
        )
        winner = winners[0] if winners else None
        return Position(None, winner, self.owners, self.armies, board, roster)
