"""Telling whether two records with one name are of the same game, and which of them to use."""

from typing import NamedTuple

from warroom.diagnostics.diagnostic import errors
from warroom.globalwar.events import Blank, Comment, Unreadable
from warroom.globalwar.reconstruction.game import Game


def _has_same_last_turns(one: Game, other: Game) -> bool:
    """True if two data files have the same players, who last played at the same moments."""
    if one.used_data is None or other.used_data is None:
        return False
    seats = one.used_data.seats
    return seats == other.used_data.seats and any(seat.last_turn for seat in seats)


def is_same_game(one: Game, other: Game) -> bool:
    """True if two records are of one game. Either may lack a file, be cut short or be damaged."""
    if one.log and other.log:
        # Damage changes a few lines, whereas two games have next to none in common.
        ours, theirs = one.log.dated_moves, other.log.dated_moves
        return len(ours & theirs) > min(len(ours), len(theirs)) / 2
    if _has_same_last_turns(one, other):
        return True
    # No two games end with the same armies everywhere.
    return one.is_over and other.is_over and one[-1].agrees_with(other[-1])


class Completeness(NamedTuple):
    """How much a record of a game can tell a league. The first field matters most."""

    is_over: bool
    has_winner: bool
    has_names: bool
    has_log: bool
    minus_errors: int
    moves: int


def completeness(game: Game) -> Completeness:
    """A sort key. Of two records of one game, the greater is the one to use."""
    last = game[-1]
    return Completeness(
        is_over=game.is_over,
        has_winner=last.winner is not None,
        has_names=any(last.roster.players.values()),
        has_log=game.log is not None,
        minus_errors=-len(errors(game.check())),
        moves=sum(not isinstance(one, Blank | Comment | Unreadable) for one in game.events),
    )
