"""Working out a board's provinces and borders from the ABUTS lines of a `.map` file.

    COAST ROM ABUTS apu NAP TUS TYS ven

The first word is the kind of place. The case of a neighbour says who can move there: `apu` is for
armies only, `Apu` for fleets only, and `APU` for any unit that can stand in both places.
"""

from collections.abc import Mapping
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diplomacy.model.board import Terrain
from warroom.diplomacy.model.unit import ARMY, FLEET, province_of
from warroom.diplomacy.variants.board_spec import (
    UNSPECIFIED,
    BoardSpec,
    FileLine,
    Link,
    ProvinceSpec,
)

# The terrain for each kind of place. A PORT is a COAST in which a fleet can convoy.
TERRAINS: dict[str, Terrain] = {
    "LAND": "land",
    "COAST": "land",
    "PORT": "land",
    "WATER": "sea",
    "SHUT": "impassable",
}


class Place(NamedTuple):
    """The ABUTS line of a province or a coast. `neighbours` keep the case of their letters."""

    kind: str
    neighbours: list[str]
    where: FileLine


def add_places(spec: BoardSpec, places: Mapping[str, Place]) -> None:
    """Add the provinces, shores, ports and links that these lines describe to a spec."""
    movement = _Movement(places)
    for location, place in places.items():
        if "/" not in location:
            spec.provinces[location] = ProvinceSpec(TERRAINS[place.kind], place.where)
        if place.kind != "WATER" and movement.admits_fleet(location):
            spec.shores[location] = place.where
        for neighbour in place.neighbours:
            for link in movement.links(location, neighbour):
                spec.links[link] = place.where

    ports = frozenset(location for location, place in places.items() if place.kind == "PORT")
    spec.variant_rules = spec.variant_rules._replace(ports=ports)


def check_uncrossable_borders(spec: BoardSpec, places: Mapping[str, Place]) -> None:
    """Report the listed borders that no unit can cross. They have no link for other checks."""
    listed: dict[tuple[str, str], FileLine] = {}
    for location, place in places.items():
        for neighbour in place.neighbours:
            listed[province_of(location), province_of(neighbour.upper())] = place.where
    crossable = {
        frozenset((province_of(link.origin), province_of(link.destination))) for link in spec.links
    }

    for (one, other), where in listed.items():
        if frozenset((one, other)) in crossable or not spec.check_defined(other, where):
            continue
        if (other, one) not in listed:
            spec.report_one_way_border(Link(UNSPECIFIED, one, other), where)
        elif one < other:
            # The border is listed on both sides, and needs only one warning.
            message = f"no unit can cross between {one} and {other}, so that border is left out"
            spec.warn(codes.INVALID_BORDER, message, "a province on the sea is a COAST", where)


class _Movement:
    """The rules for where units can stand and move among the places of a file."""

    def __init__(self, places: Mapping[str, Place]) -> None:
        self._places = places
        self._split_provinces = {province_of(location) for location in places if "/" in location}

    def _kind(self, location: str) -> str:
        # An undefined place admits any unit, so that it gets a link and is reported with that.
        return self._places[location].kind if location in self._places else "COAST"

    def admits_army(self, location: str) -> bool:
        """True if an army can stand at a location. It cannot stand on one coast."""
        return self._kind(location) in ("LAND", "COAST", "PORT") and "/" not in location

    def admits_fleet(self, location: str) -> bool:
        """True if a fleet can stand at a location. Where coasts are split, it must be on one."""
        if location in self._split_provinces:
            return False
        return self._kind(location) in ("WATER", "COAST", "PORT")

    def links(self, origin: str, neighbour: str) -> list[Link]:
        """The links from a location to one of its neighbours, as that is written in the file."""
        destination = neighbour.upper()
        province = province_of(destination)
        allows_fleets = not neighbour.islower()
        allows_armies = neighbour.isupper() or neighbour.islower()

        links = []
        if "SHUT" in (self._kind(origin), self._kind(province)):
            links.append(Link(UNSPECIFIED, province_of(origin), province))
        if allows_fleets and self.admits_fleet(origin) and self.admits_fleet(destination):
            links.append(Link(FLEET, origin, destination))
        if allows_armies and self.admits_army(origin) and self.admits_army(province):
            links.append(Link(ARMY, origin, province))
        return links
