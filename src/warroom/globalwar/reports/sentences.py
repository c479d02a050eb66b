"""The phrases and sentences that several reports share."""

from warroom.globalwar.events import PLAYERS
from warroom.globalwar.model.position import Position
from warroom.globalwar.model.roster import Roster
from warroom.text.words import count, series

# Reports are wrapped to this many columns.
LINE_WIDTH = 78
_TEAMS = PLAYERS // 2


def with_full_stop(words: str) -> str:
    """End a sentence, unless it ends with a name that has its own full stop, such as `E. U.S.`."""
    return words if words.endswith(".") else f"{words}."


def armies_phrase(number: int | None) -> str:
    """A number of armies in words: `1 army`, `3 armies` or `an unknown number of armies`."""
    if number is None:
        return "an unknown number of armies"
    return count(number, "army", "armies")


def standing_sentence(position: Position, player: int) -> str:
    """How much a player has, such as `Red holds 9 countries with at least 20 armies.`"""
    name = position.roster.name(player)
    if position.roster.wanted:
        return f"{name} has signed up."
    totals = position.totals(player)
    if totals.countries == 0:
        if totals.countries_are_exact:
            return f"{name} holds no country."
        return f"{name} holds no country that is known."

    countries = count(totals.countries, "country", "countries")
    if not totals.countries_are_exact:
        countries = f"at least {countries}"
    armies = armies_phrase(totals.armies)
    if not totals.armies_are_exact:
        armies = f"at least {armies}" if totals.armies else armies_phrase(None)
    return f"{name} holds {countries} with {armies}."


def victory_sentence(roster: Roster, winner: int) -> str:
    """The sentence that names the winner, or the winning team."""
    side = roster.side(winner)
    if len(side) > 1:
        return f"{series(map(roster.name, side))} have won."
    if roster.teams is not None:
        return f"{roster.name(winner)}'s team has won."
    return f"{roster.name(winner)} has won."


def _kind_of_game(roster: Roster) -> str:
    if roster.teams is not None:
        teams = [f"{roster.name(one)} with {roster.name(other)}" for one, other in roster.teams]
        if not teams:
            teams.append("partners unknown")
        elif len(teams) < _TEAMS:
            teams.append("the other partners unknown")
        return f"A team game: {series(teams)}."

    if not roster.players:
        return "No player is known."
    players = count(len(roster.players), "player")
    if not roster.is_complete:
        players = f"at least {players}"
    return f"A normal game of {players}."


def introduction(roster: Roster) -> list[str]:
    """The sentences that say what kind of game this is, and what was assumed about it."""
    if roster.waiting_sentence:
        return [roster.waiting_sentence]
    return [_kind_of_game(roster), *roster.assumptions]
