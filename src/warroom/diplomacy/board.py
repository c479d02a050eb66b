"""A board: its provinces, its borders, and who can cross them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.places import find_place, folded
from warroom.core.words import quoted, suggestion
from warroom.diplomacy.terms import Terms
from warroom.diplomacy.unit import ARMY, COASTS, FLEET, parse_unit, province_of
from warroom.drawing.picture import Picture

Border: TypeAlias = tuple[str, str]
Terrain: TypeAlias = Literal["land", "sea", "impassable"]


def border(one: str, other: str) -> Border:
    return (one, other) if one < other else (other, one)


class Province(NamedTuple):
    """`name` is the full name if the board has one. `home` is the country that it lies in."""

    code: str
    name: str
    terrain: Terrain
    is_center: bool
    home: str | None
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    """Boards come from pictures, never from this constructor. How one is drawn is no part of ==.

    `name` is None if the picture gives none. `borders` holds each pair once, in alphabetical order.
    """

    name: str | None
    powers: tuple[str, ...]
    provinces: Mapping[str, Province]
    borders: frozenset[Border]
    # What each split coast touches; who can cross a border where the usual rule is wrong; and
    # land that is coastal though it touches no sea.
    _coasts: Mapping[str, frozenset[str]]
    _crossers: Mapping[Border, str]
    _shores: frozenset[str]
    _picture: Picture
    _terms: Terms = Terms()  # noqa: RUF009 (it is a tuple)
    _is_built_in: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "provinces", MappingProxyType(dict(sorted(self.provinces.items())))
        )

    def find(self, name: str) -> Province:
        """The province with this code, name or other spelling, or the only one that begins so."""
        return find_place(province_of(name), self._spellings, "province", "DIP012")

    def neighbours(self, province: str) -> tuple[str, ...]:
        """The provinces that border this one, whether or not any unit can cross."""
        return self._neighbours[self.find(province).code]

    def moves(self, kind: str, location: str) -> tuple[str, ...]:
        """Where an army (`A`) or a fleet (`F`) can go from here without a convoy."""
        code, coast = self.find(location).code, location.partition("/")[2]
        unit = parse_unit("", f"{kind} {code}/{coast}" if coast else f"{kind} {code}")
        if unit is None:
            message = f"{quoted(f'{kind} {location}')} is no unit"
            raise WarroomError(Diagnostic("DIP001", message, "write it like F and STP/SC"))
        return self._moves.get((unit.kind, unit.location), ())

    def is_coastal(self, province: str) -> bool | None:
        """Whether this is land on which a fleet can stand. None if the board has no borders."""
        code = province if province in self.provinces else self.find(province).code
        if self.provinces[code].terrain != "land":
            return False
        return code in self._coastal or (False if self.borders else None)

    def _power(self, name: str) -> str:
        """The power with this name or number, or the only one that begins so."""
        wanted = name.strip().upper()
        matches = [power for n, power in enumerate(self.powers, 1) if wanted in (power, str(n))]
        matches = matches or [power for power in self.powers if power.startswith(wanted)]
        if len(matches) == 1:
            return matches[0]
        remedy = suggestion(name, map(str.title, self.powers))
        raise WarroomError(Diagnostic("DIP013", f"the board has no power {quoted(name)}", remedy))

    def _in_words(self, location: str) -> str:
        """`Paris`, `the North Sea`, `Spain (south coast)`."""
        code, _, coast = location.partition("/")
        province = self.provinces.get(code)
        name = province.name if province else code
        if province and province.terrain == "sea" and name != code:
            name = f"the {name}"
        return f"{name} ({COASTS.get(coast, coast)} coast)" if coast else name

    def _coasts_of(self, code: str) -> list[str]:
        return self._split.get(code, [])

    def _homes(self, power: str) -> list[str]:
        return list(self._home_centers.get(power, ()))

    @cached_property
    def _split(self) -> dict[str, list[str]]:
        split: dict[str, list[str]] = {}
        for coast in sorted(self._coasts):
            split.setdefault(province_of(coast), []).append(coast)
        return split

    @cached_property
    def _spellings(self) -> dict[str, Province]:
        provinces = self.provinces.values()
        names = {folded(name): p for p in provinces for name in (*p.spellings, p.name)}
        return names | {folded(p.code): p for p in provinces}

    @cached_property
    def _neighbours(self) -> dict[str, tuple[str, ...]]:
        pairs = [pair for one, other in self.borders for pair in ((one, other), (other, one))]
        return dict.fromkeys(self.provinces, ()) | _grouped(pairs)

    def _seas(self, code: str) -> set[str]:
        return {other for other in self._neighbours[code] if self.provinces[other].terrain == "sea"}

    @cached_property
    def _coastal(self) -> frozenset[str]:
        by_exception = [c for pair, who in self._crossers.items() if FLEET in who for c in pair]
        return self._shores.union(filter(self._seas, self.provinces), self._split, by_exception)

    def _who_crosses(self, pair: Border) -> str:
        terrains = {self.provinces[code].terrain for code in pair}
        if "impassable" in terrains:
            return ""
        if pair in self._crossers:
            return self._crossers[pair]
        if "sea" in terrains:
            return FLEET
        # Fleets go along a coast where both provinces touch one sea, or a split coast lists it.
        is_split = any(code in self._split for code in pair)
        return ARMY + FLEET if is_split or self._seas(pair[0]) & self._seas(pair[1]) else ARMY

    def _touches(self, location: str, other: str) -> bool:
        listed = self._coasts.get(location)
        return listed is None or other in listed or province_of(other) in listed

    @cached_property
    def _moves(self) -> dict[Any, tuple[str, ...]]:
        steps = []
        for pair in self.borders:
            who = self._who_crosses(pair)
            links = [(ARMY, *pair)] if ARMY in who else []
            if FLEET in who:
                here, there = (self._coasts_of(code) or [code] for code in pair)
                links += [
                    (FLEET, a, b)
                    for a in here
                    for b in there
                    if self._touches(a, b) and self._touches(b, a)
                ]
            for kind, a, b in links:
                steps += [((kind, a), b), ((kind, b), a)]
        return _grouped(steps)

    @cached_property
    def _landings(self) -> dict[tuple[str, str], dict[str, tuple[str, ...]]]:
        """For a unit's kind and location, the places that it can move to in each province."""
        places = [*self.provinces, *self._coasts]
        keys = [(kind, place) for kind in (ARMY, FLEET) for place in places]
        return {
            key: _grouped((province_of(to), to) for to in self._moves.get(key, ())) for key in keys
        }

    @cached_property
    def _all_seas(self) -> frozenset[str]:
        """Where a fleet can convoy."""
        return self._terms.ports.union(c for c, p in self.provinces.items() if p.terrain == "sea")

    @cached_property
    def _victory(self) -> int:
        """How many centres win: more than half, unless the board says otherwise."""
        return self._terms.victory or sum(p.is_center for p in self.provinces.values()) // 2 + 1

    def _sites(self, power: str, owners: Mapping[str, str]) -> list[str]:
        """The centres in which a power may build, if they are empty."""
        owned = [code for code, owner in owners.items() if owner == power]
        homes = [code for code in self._homes(power) if code in owned]
        rule = self._terms.builds
        return owned if rule == "any centre" or (homes and rule != "home centres") else homes

    @cached_property
    def _waters(self) -> dict[str, frozenset[str]]:
        """The seas from which a fleet can reach each province."""
        pairs = ((goal, sea) for sea in self._all_seas for goal in self._landings[FLEET, sea])
        seas = _grouped(pairs)
        return {code: frozenset(seas.get(code, ())) for code in self.provinces}

    @cached_property
    def _home_centers(self) -> dict[str | None, tuple[str, ...]]:
        return _grouped((p.home, p.code) for p in self.provinces.values() if p.is_center)

    @cached_property
    def _facts(self) -> tuple[Any, ...]:
        listed = frozenset(self._coasts.items()), frozenset(self._crossers.items()), self._shores
        provinces = frozenset(self.provinces.values())
        return self.name, self.powers, provinces, self.borders, self._terms, *listed

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Board) and self._facts == other._facts)

    @cached_property
    def _hash(self) -> int:
        return hash(self._facts)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        if self._is_built_in:
            from warroom.diplomacy.boards import built_in

            return built_in, (self.name,)
        values = (getattr(self, one.name) for one in fields(self) if not one.kw_only)
        return Board, tuple(dict(v) if isinstance(v, Mapping) else v for v in values)

    def __repr__(self) -> str:
        return f"<Board {self.name or 'with no name'}: {len(self.provinces)} provinces>"


def _grouped(pairs: Iterable[tuple[Any, str]]) -> dict[Any, tuple[str, ...]]:
    groups: dict[Any, list[str]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return {key: tuple(sorted(values)) for key, values in groups.items()}
