"""The world: its countries by their numbers in the log, and its borders."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from warroom.asciimap.picture import Picture
from warroom.diagnostics import codes
from warroom.names import find_place, folded

Border: TypeAlias = tuple[int, int]
WORLD = "world"


class Place(NamedTuple):
    """A country, whoever holds it. `code` is its name in a box."""

    number: int
    code: str
    name: str
    continent: int
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Board:
    """`borders` holds each pair once, the lower number first. How it is drawn is no part of ==."""

    places: tuple[Place, ...]
    borders: frozenset[Border]
    picture: Picture = field(compare=False)
    name: str | None = field(default=None, compare=False)

    @property
    def is_built_in(self) -> bool:
        return self.name == WORLD

    def __getitem__(self, number: int) -> Place:
        return self.places[number - 1]

    def find(self, name: str | int) -> Place:
        """The country with this number, code or name, or the only one that begins so."""
        return find_place(str(name), self._spellings, "country", codes.UNKNOWN_COUNTRY)

    def neighbours(self, number: int) -> list[int]:
        return sorted(sum(pair) - number for pair in self.borders if number in pair)

    def continent(self, number: int) -> list[int]:
        return [place.number for place in self.places if place.continent == number]

    def coded(self, borders: Iterable[Border]) -> list[tuple[str, str]]:
        """Borders as a picture has them: by their codes, in alphabetical order."""
        pairs = ((self[one].code, self[other].code) for one, other in borders)
        return sorted((min(pair), max(pair)) for pair in pairs)

    @cached_property
    def _spellings(self) -> dict[str, Place]:
        names = {folded(name): p for p in self.places for name in (*p.spellings, p.name, p.code)}
        return names | {str(place.number): place for place in self.places}
