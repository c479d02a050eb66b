"""A board: its provinces, its borders, and which units can cross them.

A *location* is the code of a province, such as `SPA`, or of one of its coasts, such as `SPA/NC`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from warroom.asciimap.picture import Picture
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.diplomacy.model.unit import ARMY, COASTS, FLEET, parse_unit, province_of
from warroom.diplomacy.model.variant_rules import VariantRules
from warroom.names import find_place, folded, match_name
from warroom.text.words import quoted, suggestion

Border: TypeAlias = tuple[str, str]
Terrain: TypeAlias = Literal["land", "sea", "impassable"]
_Key = TypeVar("_Key")
_PROVINCE_NAME = "the name of a province, such as 'Paris'"


def border(one: str, other: str) -> Border:
    """The border between two provinces: their codes in alphabetical order."""
    return (one, other) if one < other else (other, one)


def _group(pairs: Iterable[tuple[_Key, str]]) -> dict[_Key, tuple[str, ...]]:
    """The sorted values for each key."""
    groups: dict[_Key, list[str]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return {key: tuple(sorted(values)) for key, values in groups.items()}


class Province(NamedTuple):
    """A space on the board.

    `name` is the full name if the board has one, and `home` is the power whose country it lies in.
    """

    code: str
    name: str
    terrain: Terrain
    is_center: bool
    home: str | None
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    """What a game is played on. Two boards are equal if they play the same, however drawn.

    Attributes:
        name: None if the map gives none.
        coasts: The locations that each split coast touches.
        crossers: The kinds of unit that can cross a border, where the usual rule is wrong.
        shores: Land that is coastal although it touches no sea.
        picture: Where the boxes and lines of its map are.
    """

    name: str | None
    powers: tuple[str, ...]
    provinces: Mapping[str, Province]
    borders: frozenset[Border]
    coasts: Mapping[str, frozenset[str]]
    crossers: Mapping[Border, str]
    shores: frozenset[str]
    picture: Picture
    variant_rules: VariantRules = field(default_factory=VariantRules)
    is_built_in: bool = False

    def __post_init__(self) -> None:
        provinces = MappingProxyType(dict(sorted(self.provinces.items())))
        object.__setattr__(self, "provinces", provinces)

    # Names

    @cached_property
    def spellings(self) -> dict[str, Province]:
        """The province for each `folded` name, other spelling and code."""
        spellings = {}
        for province in self.provinces.values():
            for name in (*province.spellings, province.name):
                spellings[folded(name)] = province
        # Codes come last, so that one wins over another province's name.
        for province in self.provinces.values():
            spellings[folded(province.code)] = province
        return spellings

    @cached_property
    def power_set(self) -> frozenset[str]:
        """The same as `powers`, for quick tests."""
        return frozenset(self.powers)

    @cached_property
    def has_alphabetical_powers(self) -> bool:
        """True if `powers` is in alphabetical order."""
        return list(self.powers) == sorted(self.powers)

    def find(self, name: str) -> Province:
        """The province with this code, name or other spelling, or the only one that begins so."""
        require_type(name, str, _PROVINCE_NAME)
        return find_place(province_of(name), self.spellings, "province", codes.UNKNOWN_PROVINCE)

    def find_power(self, name: str) -> str:
        """The power with this name or number, or the only one that begins so."""
        if name in self.powers:
            return name
        require_type(name, str, "the name of a power, such as 'France'")
        wanted = name.strip().upper()
        for number, power in enumerate(self.powers, 1):
            if wanted == str(number):
                return power
        matches = match_name(wanted, {power: power for power in self.powers})
        if len(matches) == 1:
            return matches[0]
        message = f"the board has no power {quoted(name)}"
        remedy = suggestion(name, [power.title() for power in self.powers])
        raise WarroomError(Diagnostic(codes.UNKNOWN_POWER, message, remedy))

    def place_in_words(self, location: str) -> str:
        """A location for a sentence: `Paris`, `the North Sea` or `Spain (south coast)`."""
        code, _, coast = location.partition("/")
        province = self.provinces.get(code)
        name = province.name if province else code
        if province and province.terrain == "sea" and name != code:
            name = f"the {name}"
        if coast:
            name += f" ({COASTS.get(coast, coast)} coast)"
        return name

    # Neighbours and coasts

    @cached_property
    def adjacent(self) -> dict[str, tuple[str, ...]]:
        """The neighbours of each province, whether or not any unit can cross."""
        both_ways = [*self.borders, *((other, one) for one, other in self.borders)]
        neighbours = _group(both_ways)
        return {code: neighbours.get(code, ()) for code in self.provinces}

    @cached_property
    def passable_neighbours(self) -> dict[str, list[str]]:
        """The neighbours of each province that are not impassable."""
        return {
            code: [other for other in others if self.provinces[other].terrain != "impassable"]
            for code, others in self.adjacent.items()
        }

    def neighbours(self, province: str) -> tuple[str, ...]:
        """The neighbours of a province that is given by any of its names."""
        return self.adjacent[self.find(province).code]

    @cached_property
    def _coasts_by_province(self) -> dict[str, tuple[str, ...]]:
        return _group((province_of(coast), coast) for coast in self.coasts)

    def coasts_of(self, code: str) -> list[str]:
        """The split coasts of a province, such as `SPA/NC` and `SPA/SC`. Most have none."""
        return list(self._coasts_by_province.get(code, ()))

    def _adjacent_seas(self, code: str) -> set[str]:
        return {other for other in self.adjacent[code] if self.provinces[other].terrain == "sea"}

    @cached_property
    def coastal(self) -> frozenset[str]:
        """The provinces that touch a sea, or that a fleet is said to reach some other way."""
        coastal = {code for code in self.provinces if self._adjacent_seas(code)}
        coastal.update(self.shores, self._coasts_by_province)
        for pair, kinds in self.crossers.items():
            if FLEET in kinds:
                coastal.update(pair)
        return frozenset(coastal)

    def is_coastal(self, province: str) -> bool | None:
        """True if this is land on which a fleet can stand. None if the board has no borders."""
        require_type(province, str, _PROVINCE_NAME)
        code = province if province in self.provinces else self.find(province).code
        if self.provinces[code].terrain != "land":
            return False
        if code in self.coastal:
            return True
        return False if self.borders else None

    # Movement

    def who_crosses(self, pair: Border) -> str:
        """The kinds of unit that can cross a border: `A`, `F`, `AF` or nothing."""
        one, other = pair
        terrains = (self.provinces[one].terrain, self.provinces[other].terrain)
        if "impassable" in terrains:
            return ""
        if pair in self.crossers:
            return self.crossers[pair]
        if "sea" in terrains:
            return FLEET
        # Fleets go along a coast where both provinces touch one sea, or a split coast lists it.
        has_split_coast = one in self._coasts_by_province or other in self._coasts_by_province
        if has_split_coast or self._adjacent_seas(one) & self._adjacent_seas(other):
            return ARMY + FLEET
        return ARMY

    def _coast_allows(self, location: str, other: str) -> bool:
        """False if `location` is a split coast that does not touch `other`."""
        touched = self.coasts.get(location)
        return touched is None or other in touched or province_of(other) in touched

    def _fleet_locations(self, code: str) -> tuple[str, ...]:
        """The split coasts of a province, or just the province if it has none."""
        return self._coasts_by_province.get(code, (code,))

    def _fleet_links(self, one: str, other: str) -> list[tuple[str, str]]:
        """The pairs of locations in two provinces between which a fleet can move."""
        links = []
        for here in self._fleet_locations(one):
            for there in self._fleet_locations(other):
                if self._coast_allows(here, there) and self._coast_allows(there, here):
                    links.append((here, there))
        return links

    @cached_property
    def destinations(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """The locations that a unit can move to, by its kind and location, where there are any."""
        steps = []
        for one, other in self.borders:
            kinds = self.who_crosses((one, other))
            if ARMY in kinds:
                steps += [((ARMY, one), other), ((ARMY, other), one)]
            if FLEET in kinds:
                for here, there in self._fleet_links(one, other):
                    steps += [((FLEET, here), there), ((FLEET, there), here)]
        return _group(steps)

    def moves(self, kind: str, location: str) -> tuple[str, ...]:
        """Where an army or a fleet can go without a convoy, from a place given by any name."""
        code = self.find(location).code
        _, _, coast = location.partition("/")
        unit = parse_unit("", f"{kind} {code}/{coast}" if coast else f"{kind} {code}")
        if unit is None:
            message = f"{quoted(f'{kind} {location}')} is not a valid unit"
            remedy = "write it like F and STP/SC"
            raise WarroomError(Diagnostic(codes.UNREADABLE_UNIT, message, remedy))
        return self.destinations.get((unit.kind, unit.location), ())

    @cached_property
    def landings(self) -> dict[tuple[str, str], dict[str, tuple[str, ...]]]:
        """Like `destinations`, but grouped by province, and for every kind and location."""
        landings = {}
        for kind in (ARMY, FLEET):
            for location in (*self.provinces, *self.coasts):
                targets = self.destinations.get((kind, location), ())
                landings[kind, location] = _group((province_of(one), one) for one in targets)
        return landings

    @cached_property
    def convoy_provinces(self) -> frozenset[str]:
        """The provinces in which a fleet can convoy: the seas, and a variant's ports."""
        seas = (code for code, province in self.provinces.items() if province.terrain == "sea")
        return self.variant_rules.ports.union(seas)

    @cached_property
    def seas_touching(self) -> dict[str, frozenset[str]]:
        """For each province, the `convoy_provinces` from which a fleet can reach it."""
        seas: dict[str, set[str]] = {code: set() for code in self.provinces}
        for sea in self.convoy_provinces:
            for code in self.landings[FLEET, sea]:
                seas[code].add(sea)
        return {code: frozenset(touching) for code, touching in seas.items()}

    # Supply centres

    @cached_property
    def _centers_by_home(self) -> dict[str | None, tuple[str, ...]]:
        return _group((one.home, one.code) for one in self.provinces.values() if one.is_center)

    @cached_property
    def center_codes(self) -> frozenset[str]:
        """The codes of all the supply centres."""
        return frozenset(code for code, province in self.provinces.items() if province.is_center)

    @cached_property
    def home_owners(self) -> Mapping[str, str]:
        """The power to which each home centre belongs."""
        return {code: power for power in self.powers for code in self.home_centers(power)}

    def home_centers(self, power: str) -> list[str]:
        """The supply centres in a power's own country."""
        return list(self._centers_by_home.get(power, ()))

    @cached_property
    def buildable(self) -> dict[str, list[tuple[str, str]]]:
        """The kind and location of each unit that a province could have built in it."""
        buildable = {}
        for code in self.provinces:
            coasts = self.coasts_of(code) or ([code] if self.is_coastal(code) else [])
            buildable[code] = [(ARMY, code), *((FLEET, coast) for coast in coasts)]
        return buildable

    def build_centers(self, power: str, owners: Mapping[str, str]) -> list[str]:
        """The centres in which a power may build if they are empty, given who owns each centre."""
        homes = self._centers_by_home.get(power, ())
        owned_homes = [code for code in homes if owners.get(code) == power]
        rule = self.variant_rules.builds
        if rule == "home centres" or (rule != "any centre" and not owned_homes):
            return owned_homes
        return [code for code, owner in owners.items() if owner == power]

    @cached_property
    def centers_to_win(self) -> int:
        """More than half of the centres, unless the variant says otherwise."""
        return self.variant_rules.victory or len(self.center_codes) // 2 + 1

    # Comparing and pickling

    @cached_property
    def _comparison_key(self) -> tuple[Any, ...]:
        return (
            self.name,
            self.powers,
            frozenset(self.provinces.values()),
            self.borders,
            self.variant_rules,
            frozenset(self.coasts.items()),
            frozenset(self.crossers.items()),
            self.shores,
        )

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return isinstance(other, Board) and self._comparison_key == other._comparison_key

    @cached_property
    def _hash(self) -> int:
        return hash(self._comparison_key)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # A read-only mapping cannot be pickled, and the cached tables need not be.
        values = [getattr(self, one.name) for one in fields(self)]
        return Board, tuple(dict(one) if isinstance(one, Mapping) else one for one in values)
