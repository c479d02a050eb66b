"""What the atlas needs to know about a board."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

from warroom.asciimap.picture import Picture

Terrain: TypeAlias = Literal["land", "sea", "impassable"]
# The keys of two neighbouring places, in alphabetical order.
Border: TypeAlias = tuple[str, str]


def border_of(one: str, other: str) -> Border:
    """Two keys in alphabetical order."""
    return min(one, other), max(one, other)


def place_of(location: str) -> str:
    """The key of the place that a location is in: `SPA` for `SPA/NC`."""
    return location.partition("/")[0]


class Place(NamedTuple):
    """A province or a country.

    Attributes:
        label: What the map calls it, such as `PAR` or `E. Africa`.
        has_centre: True if it needs room for the mark of a supply centre.
        coasts: If its coast is split, the keys of the places that each part touches, by a name
            such as `NC`.
        group: The continent that it is in, if the game has continents.
    """

    label: str
    terrain: Terrain = "land"
    has_centre: bool = False
    coasts: Mapping[str, frozenset[str]] = MappingProxyType({})
    group: str = ""


class Geography(NamedTuple):
    """A board: its places by key, its borders, and the picture whose boxes have the same keys.

    `stored_name` is the name of its finished regions in the package, if it is a built-in board.
    """

    places: Mapping[str, Place]
    borders: frozenset[Border]
    picture: Picture
    stored_name: str | None = None

    def __hash__(self) -> int:
        """This lets it be the key of a cache, although its mappings cannot be hashed."""
        return hash(self.borders)

    @property
    def has_seas(self) -> bool:
        """True if any place is a sea."""
        return any(place.terrain == "sea" for place in self.places.values())
