"""The world at one moment."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.roster import Roster


class Country(NamedTuple):
    """One country at one moment. `owner` and `armies` are None if they are unknown."""

    number: int
    name: str
    continent: str
    owner: int | None
    armies: int | None


def with_plus(number: int, is_exact: bool) -> str:
    """A number as text, followed by `+` if the true number may be higher.

    A minimum of 0 says nothing, so it is written as `?`.
    """
    if is_exact:
        return str(number)
    return f"{number}+" if number else "?"


class PlayerTotals(NamedTuple):
    """How many countries and armies a player is known to have. An inexact total is a minimum."""

    countries: int
    armies: int
    countries_are_exact: bool
    armies_are_exact: bool

    @property
    def countries_text(self) -> str:
        """The number of countries, such as `9`, `9+` or `?`."""
        return with_plus(self.countries, self.countries_are_exact)

    @property
    def armies_text(self) -> str:
        """The number of armies, such as `20`, `20+` or `?`."""
        return with_plus(self.armies, self.armies_are_exact)


# The fields are Final and not frozen, because a frozen dataclass is several times slower to make.
@dataclass(slots=True, unsafe_hash=True, repr=False)
class Position:
    """The owner and the armies of every country at one moment.

    `owners` and `armies` are in the order of the countries' numbers, with None for what is unknown.
    `turn` is the number of campaigns so far, or None if that is unknown, as it is for a data file.
    In a team game, `winner` is one member of the winning team.
    """

    turn: Final[int | None]
    winner: Final[int | None]
    owners: Final[tuple[int | None, ...]]
    armies: Final[tuple[int | None, ...]]
    board: Final[Board]
    roster: Final[Roster] = field(compare=False)

    @property
    def moment(self) -> str:
        """What has just happened, in words that can follow `after`, such as `campaign 12`."""
        if self.roster.wanted:
            return "the latest sign-up"
        if self.turn is None:
            return "an unknown campaign"
        if self.turn == 0:
            return "the deal"
        return f"campaign {self.turn}"

    @property
    def countries(self) -> tuple[Country, ...]:
        """All the countries, in the order of their numbers."""
        rows = zip(self.board.countries, self.owners, self.armies, strict=True)
        return tuple(
            Country(country.number, country.name, CONTINENTS[country.continent - 1], owner, armies)
            for country, owner, armies in rows
        )

    def country(self, number: int) -> Country:
        """The country with this number."""
        country = self.board[number]
        continent = CONTINENTS[country.continent - 1]
        index = number - 1
        return Country(number, country.name, continent, self.owners[index], self.armies[index])

    def agrees_with(self, other: "Position") -> bool:
        """True if two positions have the same owners and armies wherever both know them."""
        pairs = zip(self.owners + self.armies, other.owners + other.armies, strict=True)
        return all(ours is None or theirs is None or ours == theirs for ours, theirs in pairs)

    def totals(self, player: int) -> PlayerTotals:
        """How many countries and armies a player is known to have."""
        pairs = zip(self.owners, self.armies, strict=True)
        counts = [armies for owner, armies in pairs if owner == player]
        known_counts = [armies for armies in counts if armies is not None]
        countries_are_exact = None not in self.owners
        armies_are_exact = countries_are_exact and len(known_counts) == len(counts)
        return PlayerTotals(len(counts), sum(known_counts), countries_are_exact, armies_are_exact)

    def continent_owners(self) -> dict[str, int]:
        """The player who holds each continent, by name, for those known to have a single owner."""
        owners_by_continent: dict[int, set[int | None]] = {}
        for country, owner in zip(self.board.countries, self.owners, strict=True):
            owners_by_continent.setdefault(country.continent, set()).add(owner)

        held = {}
        for number, owners in sorted(owners_by_continent.items()):
            owner, *others = owners
            if owner is not None and not others:
                held[CONTINENTS[number - 1]] = owner
        return held
