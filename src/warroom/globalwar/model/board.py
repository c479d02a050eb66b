"""The board: its countries, numbered as in the log, and the borders between them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from warroom.asciimap.picture import Picture
from warroom.diagnostics import codes
from warroom.names import find_place, folded, match_name

# The numbers of two neighbouring countries, with the lower one first.
Border: TypeAlias = tuple[int, int]
# The name of the built-in board.
WORLD = "world"
# What Risk calls the countries that the game renamed.
_RISK_NAMES = {
    "Borneo": ("Indonesia",),
    "England": ("Iceland",),
    "France": ("Great Britain", "Britain"),
    "Germany": ("Northern Europe", "N. Europe"),
    "Iran": ("Middle East",),
    "Italy": ("Southern Europe", "S. Europe"),
    "Libya": ("Egypt",),
    "Mexico": ("Central America", "C. America"),
    "Spain": ("Western Europe", "W. Europe"),
    "Taimyr": ("Yakutsk",),
    "W. Africa": ("North Africa", "N. Africa"),
    "Yukon": ("Northwest Territory", "Northwest Territories", "NW Territory"),
    "Zaire": ("Congo", "Central Africa"),
}


class BoardCountry(NamedTuple):
    """A country as the board defines it, with no owner or armies.

    `code` is its name in a box on the map, such as `BRAZI`. `continent` is a number from 1.
    """

    number: int
    code: str
    name: str
    continent: int
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Board:
    """The 42 countries and their borders. `board[5]` is the country with that number.

    Two boards are equal if they play the same, however they are drawn or named.
    """

    countries: tuple[BoardCountry, ...]
    borders: frozenset[Border]
    picture: Picture = field(compare=False)
    name: str | None = field(default=None, compare=False)

    @property
    def is_built_in(self) -> bool:
        """True for the world that comes with warroom."""
        return self.name == WORLD

    def __getitem__(self, number: int) -> BoardCountry:
        return self.countries[number - 1]

    def find(self, name: str | int) -> BoardCountry:
        """The country with this number, code or name, or the only one whose name begins so.

        Risk's names are tried only if none of the board's own fits, so `Gre` is Greenland.
        """
        spellings = self._spellings
        if not match_name(folded(str(name)), spellings):
            spellings = self._risk_spellings | spellings
        return find_place(str(name), spellings, "country", codes.UNKNOWN_COUNTRY)

    def neighbours(self, number: int) -> list[int]:
        """The numbers of the countries that border this one, in order."""
        neighbours = []
        for one, other in self.borders:
            if one == number:
                neighbours.append(other)
            elif other == number:
                neighbours.append(one)
        return sorted(neighbours)

    def numbers_around(self, name: str | None) -> set[int]:
        """The numbers of the country that is named and its neighbours, or with no name, of all."""
        if name is None:
            return {country.number for country in self.countries}
        middle = self.find(name).number
        return {middle, *self.neighbours(middle)}

    def continent(self, number: int) -> list[int]:
        """The numbers of the countries in a continent, in order."""
        return [country.number for country in self.countries if country.continent == number]

    def border_codes(self, borders: Iterable[Border]) -> list[tuple[str, str]]:
        """Borders as a picture names them: as pairs of codes, in alphabetical order."""
        pairs = ((self[one].code, self[other].code) for one, other in borders)
        return sorted((min(pair), max(pair)) for pair in pairs)

    @cached_property
    def _risk_spellings(self) -> dict[str, BoardCountry]:
        return {
            folded(name): country
            for country in self.countries
            for name in _RISK_NAMES.get(country.name, ())
        }

    @cached_property
    def _spellings(self) -> dict[str, BoardCountry]:
        spellings = {}
        for country in self.countries:
            for name in (*country.spellings, country.name, country.code):
                spellings[folded(name)] = country
        # Numbers go in last, so that no name can take a number's place.
        for country in self.countries:
            spellings[str(country.number)] = country
        return spellings
