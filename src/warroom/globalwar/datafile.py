"""What a game's data file says. Its passwords are never read, so they cannot be shown."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from warroom.globalwar.board import Board
from warroom.globalwar.events import COUNTRIES, Count, PlayerNumber
from warroom.globalwar.position import Position
from warroom.globalwar.roster import Roster

_ALL = Meta(min_length=COUNTRIES, max_length=COUNTRIES)


class Seat(Struct, frozen=True):
    """`last_turn` counts days from 1 January 1985. `commendations` are those held, of each kind."""

    player: PlayerNumber
    name: str | None
    last_turn: float
    commendations: tuple[Count, Count, Count]


class DataFile(Struct, frozen=True):
    is_team_game: bool
    is_waiting: bool
    is_finished: bool
    hides_names: bool
    seats: tuple[Seat, ...]
    owners: Annotated[tuple[PlayerNumber | None, ...], _ALL]
    armies: Annotated[tuple[Count | None, ...], _ALL]

    def as_shown(self, with_names: bool) -> "DataFile":
        """Hidden names stay hidden until the game is over, unless they are asked for."""
        if with_names or self.is_finished or not self.hides_names:
            return self
        return replace(self, seats=tuple(replace(seat, name=None) for seat in self.seats))

    def names(self) -> dict[int, str | None]:
        return {seat.player: seat.name for seat in self.seats}

    def position(self, board: Board) -> Position:
        holders = sorted(set(filter(None, self.owners)))
        is_won = (
            self.is_finished and None not in self.owners and len(holders) <= 1 + self.is_team_game
        )
        winners = ((holders[0], holders[1]),) if is_won and len(holders) == 2 else ()
        roster = Roster(self.names(), not self.is_waiting, winners if self.is_team_game else None)
        return Position(
            None, holders[0] if is_won else None, self.owners, self.armies, board, roster
        )
